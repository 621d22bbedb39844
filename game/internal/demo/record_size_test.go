package demo

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"io"
	"runtime"
	"slices"
	"testing"
	"time"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/world"
)

// inflateAll returns every part of a demo, read as docs/demo-format.md says.
func inflateAll(t *testing.T, data []byte) string {
	var text bytes.Buffer
	var dictionary []byte
	for data = data[9:]; len(data) > 0; {
		sizes := []uint32{binary.BigEndian.Uint32(data[6:]), binary.BigEndian.Uint32(data[10:])}
		kind := data[4]
		data = data[14:]
		for i, size := range sizes {
			part, err := io.ReadAll(flate.NewReaderDict(bytes.NewReader(data[:size]), dictionary))
			if err != nil && size > 0 {
				t.Fatal(err)
			}
			if text.Write(part); kind == 'H' && i == 1 {
				dictionary = part
			}
			data = data[size:]
		}
	}
	return text.String()
}

// crowds are ways to have eight players.
var crowds = map[string]func(testing.TB, *Recorder, ...func(*host.Options)) *sim.Match{
	"keys": func(t testing.TB, r *Recorder, adjust ...func(*host.Options)) *sim.Match {
		return startMatch(t, r, 8, nil, adjust...)
	},
	"twitch": func(t testing.TB, r *Recorder, adjust ...func(*host.Options)) *sim.Match {
		m := startMatch(t, r, 8, nil, adjust...)
		for i, p := range m.Players {
			p.Play = sim.Twitch.New(uint64(i)).Intent
		}
		return m
	},
	"bots": func(t testing.TB, r *Recorder, adjust ...func(*host.Options)) *sim.Match {
		return startMatch(t, r, 1, func(m *match.Options) { m.Bots = 7 }, adjust...)
	},
}

func TestTenMinutesOfEightPlayersFitInAMegabyte(t *testing.T) {
	for name, start := range crowds {
		length := time.Minute // and scaled up
		if testing.Short() {
			length = 20 * time.Second
		} else if name == "twitch" {
			length = 10 * time.Minute
		}
		var file memory
		r := newRecorder(FromHost, nil, nil, &file)
		start(t, r).Run(length)
		d := file.open(t, r)
		size := float64(file.Len()) * (10 * time.Minute).Seconds() / d.Length().Seconds()
		if t.Logf("%s: %.0f bytes in ten minutes, from %v played", name, size, length); size > 1e6 {
			t.Errorf("%s: ten minutes take %.0f bytes", name, size)
		}
	}
}

// BenchmarkRecording times the recorder inside the host's step, against the rest
// of that step. It also gives the work of the encoder, which runs beside the tick.
func BenchmarkRecording(b *testing.B) {
	for name, start := range crowds {
		b.Run(name, func(b *testing.B) {
			r := newRecorder(FromHost, nil, nil)
			defer r.Close()
			var clock, recording, step, encoding []time.Duration
			var encoder Encoder
			m := start(b, nil, func(o *host.Options) {
				o.Rules.Endless = true // so that every second has its block's end in the same place
				o.Observe = func(h *host.Host) {
					began := time.Now()
					read := time.Now()
					r.observe(h)
					clock, recording = append(clock, read.Sub(began)), append(recording, time.Since(read))
				}
			})
			m.Run(5 * time.Second)
			clock, recording = nil, nil
			for b.Loop() {
				m.Step()
				step = append(step, m.HostTime)
				for len(r.spare) < spareBlocks { // in real time, the encoder is done long before the next tick
					r.wake()
					runtime.Gosched()
				}
				began := time.Now()
				if len(r.block.Frames) == BlockFrames-1 {
					encoder.Block(&r.block.Block)
				}
				encoding = append(encoding, time.Since(began))
			}
			cost := typicalSum(recording) - typicalSum(clock)
			rest := typicalSum(step) - typicalSum(recording) - 2*typicalSum(clock)
			b.ReportMetric(cost/float64(b.N), "ns/tick")
			b.ReportMetric(100*cost/rest, "%-of-step")
			b.ReportMetric(100*(typicalSum(encoding)-typicalSum(clock))/rest, "%-beside-it")
		})
	}
}

// typicalSum adds up ticks' times, but takes each as the median of its place in a
// second, since the machine may have run something else in any one of them.
func typicalSum(times []time.Duration) (sum float64) {
	for place := range world.TickRate {
		var each []time.Duration
		for i := place; i < len(times); i += world.TickRate {
			each = append(each, times[i])
		}
		if slices.Sort(each); len(each) > 0 {
			sum += float64(each[len(each)/2]) * float64(len(each))
		}
	}
	return sum
}
