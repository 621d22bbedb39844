package reckon

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func drawWeather(t *rapid.T) weather {
	share := rapid.SampledFrom([]float64{0, 0.02, 0.1, 0.5, 1})
	return weather{
		loss: share.Draw(t, "loss"), dup: share.Draw(t, "dup"), falseLoss: share.Draw(t, "falseLoss"),
		delay: rapid.IntRange(0, 10).Draw(t, "delay"), jitter: rapid.SampledFrom([]int{0, 2, 10, 30}).Draw(t, "jitter"),
	}
}

// failing lets a rig fail a property, which then shrinks.
type failing struct {
	testing.TB
	property *rapid.T
}

func (f failing) Fatalf(format string, args ...any) { f.property.Fatalf(format, args...) }

// churn makes things vanish, return, respawn and jump, and returns those present.
func churn(c *crowd, absent []bool, random *rand.Rand, jumpy bool) []Thing {
	things := c.step()
	for i := range things {
		switch random.IntN(150) {
		case 0:
			absent[i] = !absent[i]
		case 1:
			things[i].Life++
			things[i].Pos = Vec{1000 * random.Float64(), 750 * random.Float64()}
		}
		if jumpy { // an update on every tick, to fill the windows
			things[i].Pos = things[i].Pos.Add(polar(360*random.Float64(), 70))
		}
	}
	return slices.DeleteFunc(slices.Clone(things), func(t Thing) bool { return absent[t.ID] })
}

func TestLinesAgreeWithinASecondOfHealing(t *testing.T) {
	forEachAlgorithm(t, func(outer *testing.T, c Config) {
		rapid.Check(outer, func(t *rapid.T) {
			seed, n := rapid.Uint64().Draw(t, "seed"), rapid.IntRange(1, 12).Draw(t, "things")
			r, people, absent := newRig(failing{outer, t}, c), newCrowd(n, seed), make([]bool, n)
			r.random, r.burst = rand.New(rand.NewPCG(seed, 0)), 3
			r.eager = rapid.Bool().Draw(t, "eager")
			r.room = rapid.SampledFrom([]int{40, 1000}).Draw(t, "room")
			for range rapid.IntRange(1, 4).Draw(t, "spells") {
				r.weather, r.self = drawWeather(t), ID(rapid.IntRange(0, 20).Draw(t, "self"))
				jumpy := rapid.Bool().Draw(t, "jumpy")
				for range rapid.IntRange(1, 120).Draw(t, "ticks") {
					r.step(churn(people, absent, r.random, jumpy)...)
				}
			}
			r.weather, r.burst = weather{}, n
			for range TickRate {
				r.step(churn(people, absent, r.random, false)...)
			}
			for range TickRate / 3 { // Foresight may keep news of a far thing for the next packet
				r.step(slices.DeleteFunc(slices.Clone(people.step()), func(t Thing) bool { return absent[t.ID] })...)
			}
			for _, thing := range people.things {
				sent, told := r.sender.Line(thing.ID)
				got, shown := r.receiver.Copy(thing.ID)
				if want := !absent[thing.ID] && thing.ID != r.self; told != want || shown != want || got.Line != sent || want && got.Life != thing.Life {
					t.Fatalf("%+v, present %v:\nthe sender has %+v, %v\nthe receiver has %+v, %v", thing, want, sent, told, got, shown)
				}
			}
		})
	})
}

func TestALostStopLeavesNoGhost(t *testing.T) {
	forEachAlgorithm(t, func(outer *testing.T, c Config) {
		c.Heartbeat = 0
		rapid.Check(outer, func(t *rapid.T) {
			r, thing := newRig(failing{outer, t}, c), &Thing{Width: 30}
			r.drive(thing, polar(rapid.Float64Range(0, 360).Draw(t, "heading"), 180), 70)
			r.weather = drawWeather(t)
			r.drive(thing, Vec{}, rapid.IntRange(TickRate, 200).Draw(t, "ticks"))
			r.weather = weather{}
			r.drive(thing, Vec{}, 2*TickRate) // one to heal, and one to converge
			before := r.copyOf(0)
			r.drive(thing, Vec{}, 10)
			if after := r.copyOf(0); after.Shown != before.Shown || after.Shown.Dist(thing.Pos) > 1 {
				t.Fatalf("at rest at %v, it was shown at %v and then %v", thing.Pos, before.Shown, after.Shown)
			}
		})
	})
}

func TestARemovedThingNeverComesBack(t *testing.T) {
	forEachAlgorithm(t, func(outer *testing.T, c Config) {
		rapid.Check(outer, func(t *rapid.T) {
			r, people := newRig(failing{outer, t}, c), newCrowd(1, rapid.Uint64().Draw(t, "seed"))
			r.weather = drawWeather(t)
			for range rapid.IntRange(1, 60).Draw(t, "ticks") {
				people.things[0].Pos.X += 70
				r.step(people.step()...)
			}
			r.weather = weather{}
			for range TickRate {
				r.step()
				if c, ok := r.receiver.Copy(0); ok {
					t.Fatalf("it is shown after its removal: %+v", c)
				}
			}
		})
	})
}

func TestAppearancesArePlacedOutright(t *testing.T) {
	forEachAlgorithm(t, func(t *testing.T, c Config) {
		r, thing := newRig(t, c), Thing{ID: MaxThings - 1, Life: 255, Tag: 200, Width: 12.5, Pos: Vec{10, 10}}
		for _, change := range []func(){
			func() {},
			func() { thing.Life++ },
			func() { thing.Tag++ },
			func() { thing.Width++ },
			func() { r.weather.loss = 1; r.step(); r.weather.loss = 0 },
		} {
			change()
			thing.Pos.X += 300
			r.step(thing)
			got := r.copyOf(thing.ID)
			if got.Converging || got.Shown.Dist(thing.Pos) > 6 || got.Life != thing.Life || got.Tag != thing.Tag || got.Width != thing.Width {
				t.Errorf("%+v is shown as %+v", thing, got)
			}
			r.drive(&thing, Vec{}, 10)
		}
	})
}

func TestFarFastAndBrokenThings(t *testing.T) {
	forEachAlgorithm(t, func(t *testing.T, c Config) {
		r, thing := newRig(t, c), &Thing{Width: 30, Pos: Vec{-2e8, 2e8}}
		r.drive(thing, Vec{5000, -9000}, 30)
		r.drive(thing, Vec{-7000, 100}, 30)
		r.drive(thing, Vec{}, 90)
		if miss := r.copyOf(0).Shown.Dist(thing.Pos); miss > 75 {
			t.Errorf("far from the origin it is off by %v", miss)
		}
		bad := []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e300, -1e12, 0, 5}
		pick := func() float64 { return bad[r.random.IntN(len(bad))] }
		for range 2000 {
			r.step(Thing{Pos: Vec{pick(), pick()}, Vel: Vec{pick(), pick()}, Width: 30}, Thing{ID: 1, Pos: Vec{pick(), 0}, Width: pick()}, Thing{ID: Nobody})
			for shown := range r.receiver.Copies() {
				if sent, _ := r.sender.Line(shown.ID); !(shown.Shown.Len() < math.Inf(1)) || shown.Line != sent {
					t.Fatalf("nonsense gave %+v for %+v", shown, sent)
				}
			}
		}
		thing.Pos = Vec{5, 5}
		r.drive(thing, Vec{}, 3*TickRate)
		if miss := r.copyOf(0).Shown.Dist(thing.Pos); miss > 1 {
			t.Errorf("after the nonsense it is off by %v", miss)
		}
	})
}

func TestNothingIsShownInsideAWall(t *testing.T) {
	forEachAlgorithm(t, func(t *testing.T, c Config) {
		c.Move = wall
		r, thing := newRig(t, c), Thing{Width: 30, Pos: Vec{300, 0}}
		r.weather = weather{delay: 8, loss: 0.3}
		for range 200 {
			next := wall(thing.Pos, Vec{3, 1}, thing.Width)
			thing.Pos, thing.Vel = next, next.Sub(thing.Pos).Scale(TickRate)
			r.step(thing)
			if got, _ := r.receiver.Copy(0); got.Shown.X > wallX-15 {
				t.Fatalf("shown at %v", got.Shown)
			}
		}
		if got := r.copyOf(0); got.Shown.Dist(thing.Pos) > 65 {
			t.Errorf("shown at %v, far from %v", got.Shown, thing.Pos)
		}
	})
}

func TestShortRoomServesTheWorstFirst(t *testing.T) {
	r, things := newRig(t, quiet(SDR, 10)), newCrowd(3, 1).things
	r.step(things...)
	things[0].Pos.X, things[1].Pos.X, things[2].Pos.X = things[0].Pos.X+20, things[1].Pos.X+60, things[2].Pos.X+40
	r.room = 6
	for _, want := range []ID{1, 2, 0} {
		if got := r.step(things...); len(got) != 1 || got[0].ID != want {
			t.Fatalf("sent %v, want only %d", got, want)
		}
	}
}

func TestShortRoomStarvesNothing(t *testing.T) {
	forEachAlgorithm(t, func(t *testing.T, c Config) {
		r, people := newRig(t, c), newCrowd(1000, 1)
		r.room = 200
		heard := make([]int, len(people.things))
		for tick := range 6 * TickRate {
			for i := range 100 { // enough to fill every packet, and always the worst
				people.things[i].Pos = polar(float64(tick*77), 5000)
			}
			for i := 100; i < len(people.things); i++ {
				people.things[i].Pos.X += 1.5
			}
			for _, u := range r.step(people.things...) {
				heard[u.ID] = tick
			}
		}
		if oldest := slices.Min(heard); oldest < 2*TickRate {
			t.Errorf("thing %d was last sent on tick %d", slices.Index(heard, oldest), oldest)
		}
	})
}

func TestWatchReportsALossWhereItWasSent(t *testing.T) {
	r, thing := cruising(t, quiet(EPADR, 45))
	r.weather = weather{loss: 1, delay: 2}
	_, sent := r.drive(thing, Vec{}, 1)
	r.weather = weather{}
	sent.Lost = true
	if tick, lost := r.drive(thing, Vec{}, 4); tick != 4 || lost != sent {
		t.Errorf("got %+v after %d ticks, want %+v", lost, tick, sent)
	}
	if _, u := r.drive(thing, Vec{}, 1); u.Cause != Repair {
		t.Errorf("then came %+v", u)
	}
}

func TestAnEventWaitsForTheNextPacket(t *testing.T) {
	r, thing := cruising(t, quiet(EPADR, 45))
	r.burst = 0
	r.drive(thing, Vec{}, 3)
	r.burst = 1
	if tick, u := r.drive(thing, Vec{}, 1); tick != 1 || u.Cause != StartStop {
		t.Errorf("got %v on tick %d", u.Cause, tick)
	}
}

func TestALossFoundJustBeforeAppendIsRepaired(t *testing.T) {
	forEachAlgorithm(t, func(t *testing.T, c Config) {
		c.Threshold = 30
		r, thing := newRig(t, c), &Thing{Width: 30}
		r.weather.delay = 1
		r.drive(thing, Vec{}, 10)
		r.weather.loss = 1
		r.drive(thing, Vec{300, 0}, 1)
		r.weather.loss = 0
		r.drive(thing, Vec{300, 0}, 1)
		r.eager = true
		r.drive(thing, Vec{0, 300}, 5)
		r.weather.delay = 0
		r.drive(thing, Vec{0, 300}, 5)
		if sent, _ := r.sender.Line(0); r.copyOf(0).Line != sent {
			t.Errorf("the receiver has %+v, not %+v", r.copyOf(0).Line, sent)
		}
	})
}
