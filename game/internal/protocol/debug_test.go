package protocol

import (
	"math"
	"math/rand/v2"
	"testing"

	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

var (
	sampleMarks   = []reckon.Update{{ID: 300, Pos: world.Vec{X: 9, Y: 8.25}, Cause: reckon.TopUp, Band: 3, Lost: true}}
	sampleMotions = []Motion{
		{sampleTick - 7, reckon.Thing{ID: 2, Life: 9, Width: 30, Pos: world.Vec{X: 3, Y: 4}, Vel: world.Vec{X: -127.25}, Intent: world.Vec{X: -127.25, Y: 127.25}, Next: world.Vec{Y: 180}, NextIn: 3}},
		{sampleTick, reckon.Thing{ID: 300, Tag: uint8(world.Gnat), Width: 12, Pos: world.Vec{X: 900, Y: 0.5}}},
	}
)

// running is a thing that runs east.
func running(_ world.ID, tick world.Tick) (world.Vec, uint8, bool) {
	return world.Vec{X: 1.5 + 3*float64(tick.Since(sampleTick)), Y: 700}, 2, true
}

func sampleTruth() []byte {
	return new(TruthWriter).Append(nil, sampleTick, []world.ID{300}, running, sampleMarks, sampleMotions)
}

func TestATruthTravels(t *testing.T) {
	var r TruthReader
	err := r.Read(sampleTruth(), sampleTick.Add(-100))
	same(t, r.Truth, Truth{[]Spot{{300, 2, sampleTick, world.Vec{X: 1.5, Y: 700}}}, sampleMarks, sampleMotions}, err)
}

func TestAStraightPathCostsABitAndNeedsTheTruthsBefore(t *testing.T) {
	var w TruthWriter
	var data []byte
	for i := range 3 {
		data = w.Append(nil, sampleTick.Add(7*i), []world.ID{1, 2, 3, 4, 5, 6, 7, 8}, running, nil, nil)
	}
	if len(data) > 2 {
		t.Errorf("eight straight paths take %d bytes", len(data))
	}
	if new(TruthReader).Read(data, sampleTick) == nil {
		t.Error("it is read without those before it")
	}
}

// Things run, curve, shake, jump, die and come back, and are wanted or not by turns.
func TestEveryTickOfAPathIsWithinPathError(t *testing.T) {
	type state struct {
		pos   world.Vec
		life  uint8
		alive bool
	}
	const things, ticks = 5, 2000
	for seed := range uint64(20) {
		random, start := rand.New(rand.NewPCG(seed, 0)), world.Tick(0).Add(-ticks/2)
		var truth [things][ticks]state
		for id := range truth {
			now, angle, speed, bend := state{world.Middle(), 0, true}, 0.0, 0.0, 0.0
			for tick := range ticks {
				switch random.IntN(200) {
				case 0:
					now.alive, now.life = !now.alive || random.IntN(2) == 0, now.life+1
				case 1:
					now.pos = world.Vec{X: 1000 * random.Float64(), Y: 600 * random.Float64()}
				case 2, 3, 4, 5, 6, 7, 8, 9:
					angle, speed, bend = 7*random.Float64(), float64(random.IntN(4))*random.Float64()*2, math.Pow(random.Float64(), 8)*3
				}
				angle += bend
				now.pos = now.pos.Add(world.Heading(angle).Scale(speed))
				now.pos = world.Vec{X: max(0, min(now.pos.X, 1000)), Y: max(0, min(now.pos.Y, 1000))}
				truth[id][tick] = now
			}
		}
		past := func(id world.ID, tick world.Tick) (world.Vec, uint8, bool) {
			s := truth[id][tick.Since(start)]
			return s.pos, s.life, s.alive
		}
		var w TruthWriter
		var r TruthReader
		spots := 0
		for tick := 0; tick < ticks; tick += random.IntN(15) + MaxSpan*(random.IntN(50)/49) {
			var ids []world.ID
			for id := range world.ID(things) {
				if random.IntN(30) > 0 {
					ids = append(ids, id)
				}
			}
			if err := r.Read(w.Append(nil, start.Add(tick), ids, past, nil, nil), start.Add(tick+20)); err != nil {
				t.Fatalf("seed %d, tick %d: %v", seed, tick, err)
			}
			for _, spot := range r.Spots {
				if pos, life, alive := past(spot.ID, spot.Tick); !alive || life != spot.Life || pos.Dist(spot.Pos) > PathError+1e-9 {
					t.Fatalf("seed %d: %+v was truly at %v in life %d, alive %v", seed, spot, pos, life, alive)
				}
			}
			spots += len(r.Spots)
		}
		if spots < things*ticks/4 {
			t.Errorf("seed %d: %d spots", seed, spots)
		}
	}
}

// FuzzTruths reads two in a row, since the second is coded against the first.
func FuzzTruths(f *testing.F) {
	var w TruthWriter
	f.Add(w.Append(nil, sampleTick, []world.ID{3}, running, nil, nil), w.Append(nil, sampleTick.Add(9), []world.ID{3, 4}, running, sampleMarks, sampleMotions))
	f.Fuzz(func(t *testing.T, first, second []byte) {
		var r TruthReader
		for _, data := range [][]byte{first, second} {
			if r.Read(data, 0) != nil {
				continue
			}
			for _, spot := range r.Spots {
				if int(spot.ID) >= world.MaxBodies || spot.Pos.Len() > 2*world.MaxReach || len(r.Spots) > MaxPaths*(MaxSpan+1) {
					t.Fatalf("%+v passes, one of %d", spot, len(r.Spots))
				}
			}
			for _, m := range r.Motions {
				if int(m.ID) >= world.MaxBodies || !world.Kind(m.Tag).Moves() || m.NextIn < 0 {
					t.Fatalf("%+v passes", m)
				}
			}
		}
	})
}

func FuzzReports(f *testing.F) {
	var codec ReportCodec
	f.Add([]byte(`{"Cost":[1,2,3]}`))
	f.Add(codec.Post(make([]byte, maxReport+1))[1:])
	f.Fuzz(func(t *testing.T, data []byte) {
		if report, _ := codec.Parse(data); len(report) > maxReport {
			t.Errorf("%d bytes become %d", len(data), len(report))
		}
		if report, err := codec.Parse(codec.Post(data)[1:]); len(data) <= maxReport && (err != nil || string(report) != string(data)) {
			t.Errorf("%q arrives as %q, %v", data, report, err)
		}
	})
}
