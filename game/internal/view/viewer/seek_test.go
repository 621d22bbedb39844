package viewer

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

// record plays one round of clients on the average network, and calls each after every step.
func record(t testing.TB, match match.Options, clients int, length time.Duration, each func(*sim.Match)) []byte {
	match.Length, match.Goal = 2*time.Hour, 10000
	options, err := match.HostOptions()
	if err != nil {
		t.Fatal(err)
	}
	var kept demo.Kept
	recorder := kept.Record(demo.FromHost)
	recorder.Attach(&options)
	m, err := sim.NewMatch(options)
	if err != nil {
		t.Fatal(err)
	}
	average, _ := transport.Preset("average")
	for range clients {
		m.Join(client.Options{}, average)
	}
	for range world.Ticks(length) {
		m.Step()
		each(m)
	}
	recorder.Close()
	return kept.Rounds()[0].Bytes()
}

func TestALiveKillcamFitsTheWaitAndNeverHidesALivingPlayer(t *testing.T) {
	var live LiveKillcam
	var shown, reachedShot, ended, deaths int
	record(t, match.Default(), 6, 40*time.Second, func(m *sim.Match) {
		p := m.Players[0]
		was, showing := live.killcam.share, live.Showing()
		if live.Follow(&p.State, time.Second/60); showing && !live.Showing() {
			ended++
		}
		if deaths = p.Player(p.Setup.You).Deaths; live.Showing() {
			if shown++; was < 1 && live.killcam.share >= 1 {
				reachedShot++
			}
			if p.Thing(p.Setup.You) != nil {
				t.Fatal("the killcam covers the screen of a player who is alive")
			}
		}
	})
	if deaths < 2 || ended < deaths-1 || reachedShot < ended || shown < ended*world.RespawnTicks*3/4 {
		t.Errorf("%d deaths: %d killcams reached the shot in %d frames, and %d ended", deaths, reachedShot, shown, ended)
	}
}

// BenchmarkSeek times all that the viewer does for a seek but the drawing, with every overlay and side by side.
// The hordes are short, so that many seeks land near the last one, which costs more.
func BenchmarkSeek(b *testing.B) {
	for _, test := range []struct {
		drones int
		length time.Duration
	}{{0, time.Hour}, {300, time.Minute}, {2000, time.Minute}} {
		b.Run(fmt.Sprint("drones=", test.drones), func(b *testing.B) {
			match := match.Default()
			if match.Bots = 0; test.drones > 0 {
				match.Mode, match.Drones = "horde", test.drones
			}
			data := record(b, match, 8, test.length, func(*sim.Match) {})
			began := time.Now()
			d, err := demo.Open(data)
			if err != nil {
				b.Fatal(err)
			}
			opening, random := time.Since(began), rand.New(rand.NewPCG(1, 1))
			alone, beside := newRig(d), newRig(d)
			alone.watchNext(1)
			beside.flipSideBySide()
			var times []time.Duration
			for b.Loop() {
				for _, r := range []*rig{alone, beside} {
					r.Overlays, began = choice.All, time.Now()
					r.seek(float64(random.IntN(d.Frames)))
					r.run(1)
					times = append(times, time.Since(began))
				}
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "ms-median")
			b.ReportMetric(times[len(times)-1].Seconds()*1000, "ms-at-worst")
			b.ReportMetric(opening.Seconds()*1000, "ms-to-open")
			b.ReportMetric(float64(len(data))/1e6, "MB")
		})
	}
}
