package reckon

import (
	"math"
	"testing"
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

// slide pushes a thing along the wall for some ticks, and returns the updates sent.
func slide(r *rig, thing *Thing, intent Vec, ticks int) (sent int) {
	for range ticks {
		next := pillar(thing.Pos, intent.Scale(1.0/TickRate), thing.Width)
		thing.Pos, thing.Vel, thing.Intent = next, next.Sub(thing.Pos).Scale(TickRate), intent
		sent += len(r.step(*thing))
	}
	return sent
}

func TestExactSendsTheInputWithTheState(t *testing.T) {
	c := quiet(Exact, 0)
	c.Move = pillar
	r, thing := newRig(t, c), &Thing{Width: 30, Pos: Vec{-65, 5}}
	if sent := slide(r, thing, Vec{180, 0}, 110); sent != 1 || thing.Pos.X < 65 || r.copyOf(0).Shown.Dist(thing.Pos) > 0.5 {
		t.Errorf("one push round a pillar, to %v, took %d updates and is shown at %v", thing.Pos, sent, r.copyOf(0).Shown)
	}
}

func TestExactRepeatsNewsOnlyOnALossyLink(t *testing.T) {
	for loss, want := range map[float64]bool{0: false, 0.3: true} {
		r, people, repeated := newRig(t, DefaultConfig(Exact)), newCrowd(4, 1), false
		r.weather = weather{loss: loss, delay: 5}
		for range 5 * TickRate {
			for _, u := range r.step(people.step()...) {
				repeated = repeated || u.Cause == TopUp
			}
		}
		if repeated != want {
			t.Errorf("at a loss of %v, repeated is %v", loss, repeated)
		}
	}
}

func TestSnapshotRunsOnBrieflyAndThenGoesBack(t *testing.T) {
	r, thing := newRig(t, DefaultConfig(Snapshot)), &Thing{Width: 30}
	r.drive(thing, Vec{180, 0}, 60)
	last := r.copyOf(0).Line.Pos.X
	r.weather.loss = 1
	for _, step := range []struct {
		ticks int
		want  float64
	}{{40, 45}, {60, 0}} {
		if r.drive(thing, Vec{}, step.ticks); math.Abs(r.copyOf(0).Shown.X-last-step.want) > 1e-6 {
			t.Errorf("shown %v beyond the last snapshot, want %v", r.copyOf(0).Shown.X-last, step.want)
		}
	}
}

func TestSnapshotShowsARestWhoseFirstSamplesWereAllLost(t *testing.T) {
	r, thing := newRig(t, DefaultConfig(Snapshot)), &Thing{Width: 30}
	r.drive(thing, Vec{180, 0}, 60)
	r.weather.loss = 1
	r.drive(thing, Vec{180, 0}, 6)
	r.drive(thing, Vec{}, 12)
	r.weather.loss = 0
	if r.drive(thing, Vec{}, 30); r.copyOf(0).Shown != thing.Pos {
		t.Errorf("at rest at %v, it is shown at %v", thing.Pos, r.copyOf(0).Shown)
	}
}
