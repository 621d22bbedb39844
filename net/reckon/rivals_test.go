package reckon

import (
	"math"
	"testing"
	"time"
)

func countUpdates(t *testing.T, c Config, ticks int, path func(seconds float64) Vec) (count int) {
	r := newRig(t, c)
	for tick := range ticks {
		at := float64(tick) / TickRate
		count += len(r.step(Thing{Width: 30, Pos: path(at), Vel: path(at).Sub(path(at - 1.0/TickRate)).Scale(TickRate)}))
	}
	return count
}

func TestSecondOrderPaysOnCurvesAndCostsNothingOnCorners(t *testing.T) {
	circle := func(s float64) Vec { return polar(40*s, 250) }
	zigzag := func(s float64) Vec { return Vec{100 * s, 150 * math.Abs(math.Mod(s+2, 2)-1)} }
	if first, second := countUpdates(t, quiet(SDR, 5), 1200, circle), countUpdates(t, quiet(SDR2, 5), 1200, circle); 2*second > first {
		t.Errorf("on a circle SDR sent %d and SDR2 %d", first, second)
	}
	if first, second := countUpdates(t, quiet(SDR, 5), 1200, zigzag), countUpdates(t, quiet(SDR2, 5), 1200, zigzag); second != first {
		t.Errorf("on a zigzag SDR sent %d and SDR2 %d", first, second)
	}
}

func TestFixedSendsOnceASecond(t *testing.T) {
	if got := countUpdates(t, DefaultConfig(Fixed), 600, func(s float64) Vec { return polar(200*s, 100) }); got < 10 || got > 12 {
		t.Errorf("sent %d updates in ten seconds", got)
	}
}

func TestBlendingLeavesTheOldLineSmoothly(t *testing.T) {
	kink := func(a Algorithm) float64 {
		r, thing := cruising(t, atPaperPace(a))
		r.drive(thing, north, 64)
		before := r.copyOf(0).Shown
		r.drive(thing, north, 1)
		change := r.copyOf(0).Shown.Sub(before).Scale(TickRate).Dist(east)
		if r.drive(thing, north, 59); r.copyOf(0).Shown.Dist(thing.Pos) > 1e-9 {
			t.Errorf("%s ends at %v, not %v", a, r.copyOf(0).Shown, thing.Pos)
		}
		return change
	}
	if linear, blended := kink(SDR), kink(PVB); blended > 0.6*linear {
		t.Errorf("velocity jumps by %v when blended and by %v when not", blended, linear)
	}
}

func TestExactPredictsWallsAndNothingElse(t *testing.T) {
	c := quiet(Exact, 0)
	c.Move = wall
	r, thing, sent := newRig(t, c), Thing{Width: 30, Pos: Vec{400, 0}}, 0
	r.weather.delay = 5
	for range 100 {
		next := wall(thing.Pos, Vec{3, 1}, thing.Width)
		thing.Pos, thing.Vel = next, next.Sub(thing.Pos).Scale(TickRate)
		sent += len(r.step(thing))
	}
	if miss := r.copyOf(0).Shown.Dist(thing.Pos); sent != 1 || miss > 1e-9 {
		t.Errorf("sliding along a wall took %d updates and is off by %v", sent, miss)
	}
	if tick, _ := r.drive(&thing, Vec{0, 95}, 5); tick != 1 {
		t.Errorf("a slight change was sent on tick %d", tick)
	}
}

func TestSnapshotShowsThePast(t *testing.T) {
	for _, w := range []weather{{}, {delay: 4}, {delay: 4, loss: 0.2}} {
		r, thing := newRig(t, DefaultConfig(Snapshot)), &Thing{Width: 30}
		r.weather = w
		r.drive(thing, Vec{180, 0}, 200)
		for range 100 {
			r.drive(thing, Vec{180, 0}, 1)
			// Read precedes Step on a tick, so an arrival looks a tick younger.
			want := thing.Pos.X - 3*float64(6+max(0, w.delay-1))
			if got := r.copyOf(0).Shown.X; math.Abs(got-want) > 0.5 {
				t.Fatalf("%+v: shown at %v, want %v", w, got, want)
			}
		}
		if bytes := sum(r.bytes[200:]); bytes > 34*5 {
			t.Errorf("%+v: 33 snapshots took %d bytes", w, bytes)
		}
	}
}

func TestSnapshotIsSilentAboutRestAndStartsOnTime(t *testing.T) {
	r, thing := newRig(t, DefaultConfig(Snapshot)), &Thing{Width: 30}
	r.drive(thing, Vec{180, 0}, 60)
	r.drive(thing, Vec{}, 10)
	if tick, _ := r.drive(thing, Vec{}, 300); tick != 0 {
		t.Errorf("sent on tick %d of a rest", tick)
	}
	start := thing.Pos.X
	for tick := 1; tick < 20; tick++ {
		r.drive(thing, Vec{180, 0}, 1)
		if got, want := r.copyOf(0).Shown.X-start, 3*float64(max(0, tick-6)); math.Abs(got-want) > 2.5 {
			t.Errorf("on tick %d it has gone %v, want %v", tick, got, want)
		}
	}
}

func TestForesightBeatsEPADR(t *testing.T) {
	for _, things := range []int{2, 30} {
		for _, w := range []weather{{}, {delay: 3, jitter: 1, loss: 0.02}} {
			run := func(a Algorithm) (bytes int, miss float64) {
				c := quiet(a, 0)
				c.Converge = 100 * time.Millisecond
				r := newRig(t, c)
				r.weather, r.eye = w, Vec{500, 375}
				miss = r.meanError(newCrowd(things, 7), 60*TickRate)
				return sum(r.bytes), miss
			}
			theirBytes, theirError := run(EPADR)
			if bytes, miss := run(Foresight); 2*bytes > theirBytes || miss > theirError {
				t.Errorf("%d things, %+v: %d bytes for an error of %.1f, against EPADR's %d for %.1f", things, w, bytes, miss, theirBytes, theirError)
			}
		}
	}
}

func TestForesightNeverExceedsItsBudget(t *testing.T) {
	for _, budget := range []int{minBudget, 500, 2000} {
		c := DefaultConfig(Foresight)
		c.Budget = budget
		r, people := newRig(t, c), newCrowd(budget, 1)
		r.weather, r.burst = weather{delay: 3, loss: 0.1}, 10
		for tick := range 5 * TickRate {
			r.step(people.step()...)
			if spent := sum(r.bytes[max(0, tick+1-TickRate):]); spent > budget {
				t.Fatalf("spent %d of %d bytes in the second to tick %d", spent, budget, tick)
			}
		}
		if spent := sum(r.bytes); spent < 4*budget {
			t.Errorf("spent only %d bytes in five seconds of %d", spent, budget)
		}
	}
}

func TestForesightKeepsItsPacketRate(t *testing.T) {
	c := DefaultConfig(Foresight)
	r := newRig(t, c)
	r.meanError(newCrowd(100, 1), 10*TickRate)
	if limit := 10*c.PacketRate + burstPackets; r.packets > limit {
		t.Errorf("asked for %d packets, above %d", r.packets, limit)
	}
}

func TestForesightTopsUpAPacketThatLeavesAnyway(t *testing.T) {
	r := newRig(t, quiet(Foresight, 20))
	r.step(Thing{Width: 30})
	if got := r.step(Thing{Width: 30, Pos: Vec{18, 0}}); got != nil {
		t.Fatalf("an error within the threshold asked for a packet: %v", got)
	}
	if r.send(); len(r.updates) != 1 || r.updates[0].Cause != TopUp {
		t.Errorf("a packet left with %v", r.updates)
	}
}

func TestForesightSendsBeforeTheErrorShows(t *testing.T) {
	r, thing := newRig(t, quiet(Foresight, 30)), &Thing{Width: 30}
	r.drive(thing, Vec{180, 0}, 200)
	if tick, u := r.drive(thing, Vec{0, 180}, 10); tick != 1 || u.Cause != Foreseen {
		t.Errorf("a right angle gave %v on tick %d", u.Cause, tick)
	}
}

func TestForesightLetsAWallDoTheTalking(t *testing.T) {
	updates := func(move Mover) (count int) {
		c := quiet(Foresight, 20)
		c.Move = move
		r, thing := newRig(t, c), Thing{Width: 30, Pos: Vec{400, 0}}
		for range 60 {
			next := wall(thing.Pos, Vec{2, 2}, thing.Width)
			thing.Pos, thing.Vel = next, next.Sub(thing.Pos).Scale(TickRate)
			count += len(r.step(thing))
		}
		if miss := r.copyOf(0).Shown.Dist(thing.Pos); miss > 20 {
			t.Errorf("it is shown %v cells off", miss)
		}
		return count
	}
	if with, without := updates(wall), updates(nil); with != 1 || without < 2 {
		t.Errorf("a slide took %d updates with the walls known and %d without", with, without)
	}
}
