package reckon

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"deadreckon/net/bitpack"
)

func TestHeadingsRoundTrip(t *testing.T) {
	for way := range headings {
		var w bitWriter
		w.heading(way)
		if r := (bitReader{bitpack.NewReader(w.Bytes())}); r.heading() != way || r.Failed() || !r.Done() || w.Len() != headingBits(way) {
			t.Errorf("heading %d read back wrongly: %+v", way, r)
		}
	}
}

func TestLattices(t *testing.T) {
	for n := 0; n <= maxSpiral; n += 1 + n/1000 {
		if back, ok := spiralNumber(spiral(n)); !ok || back != n {
			t.Fatalf("point %d is %v, which is numbered %d", n, spiral(n), back)
		}
	}
	for way := range headings {
		if got, want := heading(way).cells().Scale(grain), polar(float64(way)*360/headings, sineOne); got.Dist(want) > math.Sqrt(0.5) {
			t.Errorf("heading %d is %v, want %v", way, got, want)
		}
	}
}

// recorded returns payloads from a short run, with the rig that has read them.
func recorded(t testing.TB, a Algorithm) (*rig, [][]byte) {
	r, people := newRig(t, DefaultConfig(a)), newCrowd(4, 1)
	r.weather.delay = 1
	var payloads [][]byte
	for tick := range 70 {
		if r.step(people.step()[:4-tick/60]...); len(r.transit) > 0 {
			payloads = append(payloads, r.transit[0].payload)
		}
	}
	return r, payloads
}

// FuzzRead covers every format, with a receiver that already holds things.
func FuzzRead(f *testing.F) {
	for i, a := range Algorithms() {
		_, payloads := recorded(f, a)
		for _, payload := range append(payloads[:min(4, len(payloads)-1)], payloads[len(payloads)-1]) {
			f.Add(uint8(i), int32(0), payload, payload[:len(payload)/2])
		}
	}
	f.Fuzz(func(t *testing.T, algorithm uint8, age int32, first, second []byte) {
		r, _ := recorded(t, builtIn[int(algorithm)%len(builtIn)])
		for i, payload := range [][]byte{first, second} {
			before := slices.Collect(r.receiver.Copies())
			err := r.receiver.Read(r.packet, r.now.Add(i+int(age)), payload)
			if err != nil && !reflect.DeepEqual(before, slices.Collect(r.receiver.Copies())) {
				t.Fatalf("the copies changed although %v", err)
			}
			r.receiver.Step(r.now.Add(i + 1))
			for c := range r.receiver.Copies() {
				if !(c.Shown.Len() < math.Inf(1)) || c.ID >= MaxThings {
					t.Fatalf("got %+v", c)
				}
			}
		}
	})
}

func TestATruncatedPayloadIsRefused(t *testing.T) {
	forEachAlgorithm(t, func(t *testing.T, c Config) {
		r := newRig(t, c)
		r.weather.delay = 5
		r.step(Thing{Width: 30, Pos: Vec{700, 700}, Vel: Vec{180, 0}})
		payload := r.transit[0].payload
		for size := 2; size < len(payload); size++ {
			if r.receiver.Read(0, r.now, payload[:size]) == nil {
				t.Errorf("%d of %d bytes were accepted", size, len(payload))
			}
		}
	})
}

func TestPublishedPayloads(t *testing.T) {
	type packet struct {
		payload string
		want    Line
	}
	for algorithm, packets := range map[Algorithm][]packet{
		EPADR: {{"\xa3\x53\x99\xc2\x2c\x0b\xd0\x40\x00", Line{At: 1, Pos: Vec{103, 600}, Vel: Vec{180, 0}}}},
		Snapshot: {
			{"\xb0\xa3\x53\x9b\x44\x58\x00", Line{At: 3, Pos: Vec{109, 600}}},
			{"\xb0\xb0\x4b", Line{At: 6, Pos: Vec{118, 600}}},
		},
		Foresight: {
			{"\xa0\x35\x3c\x4d\x84\x58\x4b\x44\x00", Line{At: 1, Pos: Vec{108, 600}, Vel: Vec{180, 0}}},
		},
	} {
		r := newRig(t, DefaultConfig(algorithm))
		for i, p := range packets {
			if err := r.receiver.Read(Packet(i), p.want.At, []byte(p.payload)); err != nil {
				t.Fatal(err)
			}
			if got := r.copyOf(1); got.Line != p.want || got.Life != 2 || got.Tag != 0 || got.Width != 30 {
				t.Errorf("%s: % x gave %+v", algorithm, p.payload, got)
			}
		}
	}
}
