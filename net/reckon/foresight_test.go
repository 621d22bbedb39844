package reckon

import (
	"slices"
	"testing"
	"time"
)

// bill runs a crowd past an observer in its midst, and returns the bytes with
// the packets' headers, and the mean error within R/2.
func bill(t *testing.T, c Config, w weather, things, seconds int) (bytes int, near float64) {
	r, people, count := newRig(t, c), newCrowd(things, 7), 0
	r.weather, r.eye = w, Vec{500, 375}
	for range seconds * TickRate {
		r.step(people.step()...)
		for shown := range r.receiver.Copies() {
			if truth := people.things[shown.ID].Pos; truth.Dist(r.eye) <= c.Radius/2 {
				near, count = near+shown.Shown.Dist(truth), count+1
			}
		}
	}
	return sum(r.bytes) + usualOverhead*r.packets, near / float64(count)
}

func TestForesightBeatsEPADROnTheWholeBill(t *testing.T) {
	for _, w := range []weather{{}, {delay: 3, jitter: 1, loss: 0.02}, {delay: 6, jitter: 2, loss: 0.1}} {
		theirBytes, theirError := bill(t, quiet(EPADR, 0), w, 16, 30)
		if bytes, near := bill(t, DefaultConfig(Foresight), w, 16, 30); bytes > theirBytes || near > 0.6*theirError {
			t.Errorf("%+v: %d bytes for a near error of %.1f, against EPADR's %d for %.1f", w, bytes, near, theirBytes, theirError)
		}
	}
}

func TestThePriceTracesTheFrontier(t *testing.T) {
	lastBytes, lastError := 1<<30, 0.0
	for _, price := range []float64{0.3, 1, 3, 9} {
		c := DefaultConfig(Foresight)
		c.Price = price
		bytes, near := bill(t, c, weather{delay: 3}, 16, 20)
		if bytes >= lastBytes || near <= lastError {
			t.Errorf("a price of %v gives %d bytes and %.1f, after %d and %.1f", price, bytes, near, lastBytes, lastError)
		}
		lastBytes, lastError = bytes, near
	}
}

// turnBid returns the bid on the tick that a thing at some distance turns.
func turnBid(t *testing.T, distance, surcharge float64) float64 {
	r, thing := newRig(t, DefaultConfig(Foresight)), &Thing{Width: 30, Pos: Vec{distance, -180}}
	r.sender.Surcharge(surcharge)
	r.weather.delay = 3
	r.drive(thing, Vec{0, 180}, 60)
	r.burst = 0
	r.drive(thing, Vec{180, 0}, 1)
	return r.sender.Bid()
}

func TestBidsFollowNearnessAndSurcharge(t *testing.T) {
	near, far, dear := turnBid(t, 50, 1), turnBid(t, 600, 1), turnBid(t, 50, 4)
	if near < 1 || far <= 0 || far > near/4 || dear > near/3 {
		t.Errorf("a turn bids %.2f near, %.2f far, and %.2f near at four times the price", near, far, dear)
	}
}

func TestOtherSendersBidAllOrNothing(t *testing.T) {
	r := newRig(t, quiet(SDR, 10))
	r.burst = 0
	r.step(Thing{Width: 30})
	before := r.sender.Bid()
	if r.send(); before != 1 || r.sender.Bid() != 0 {
		t.Errorf("bid %v, and %v once it was sent", before, r.sender.Bid())
	}
}

func TestForesightNeverExceedsItsBudget(t *testing.T) {
	for _, budget := range []int{minBudget, 500, 2000} {
		c := DefaultConfig(Foresight)
		c.Budget, c.Price = budget, 0.1
		r, people := newRig(t, c), newCrowd(budget/4, 1)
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
	c.PacketRate, c.Price = 10, 0.1
	r := newRig(t, c)
	r.meanError(newCrowd(100, 1), 10*TickRate)
	if limit := 10*c.PacketRate + burstPackets; r.packets > limit {
		t.Errorf("asked for %d packets, above %d", r.packets, limit)
	}
}

func TestForesightFillsAPacketThatLeavesAnyway(t *testing.T) {
	r := newRig(t, quiet(Foresight, 20))
	r.step(Thing{Width: 30})
	if got := r.step(Thing{Width: 30, Pos: Vec{5, 0}}); got != nil {
		t.Fatalf("a small error asked for a packet: %v", got)
	}
	if r.send(); len(r.updates) != 1 || r.updates[0].Cause != TopUp {
		t.Errorf("a packet left with %v", r.updates)
	}
}

func TestForesightTellsOfAQueuedTurnBeforeItHappens(t *testing.T) {
	worst := func(warned bool) (worst float64) {
		c := DefaultConfig(Foresight)
		c.Converge = 0
		r, thing := newRig(t, c), &Thing{Width: 30, Pos: Vec{-200, 0}}
		r.weather.delay = 3
		r.drive(thing, Vec{180, 0}, 60)
		for tick := range 20 {
			vel := Vec{180, 0}
			if thing.NextIn = 0; tick >= 10 {
				vel = Vec{-180, 0}
			} else if warned {
				thing.Next, thing.NextIn = Vec{-180, 0}, 10-tick
			}
			r.drive(thing, vel, 1)
			worst = max(worst, r.copyOf(0).Shown.Dist(thing.Pos))
		}
		return worst
	}
	if with, without := worst(true), worst(false); with > 2 || without < 12 {
		t.Errorf("a reversal was off by %.1f when queued, and by %.1f when not", with, without)
	}
}

func TestForesightRepeatsNearNewsOnALossyLink(t *testing.T) {
	r, thing := newRig(t, DefaultConfig(Foresight)), &Thing{Width: 30}
	r.weather = weather{delay: 10, loss: 0.3}
	for i := range 40 {
		r.drive(thing, polar(float64(90*i), 180), 12)
	}
	r.weather.loss = 0
	r.drive(thing, Vec{}, 3*TickRate)
	r.weather.loss = 1
	r.drive(thing, Vec{0, 180}, 1)
	r.weather.loss = 0
	if tick, u := r.drive(thing, Vec{0, 180}, 15); tick == 0 || u.Cause == Repair {
		t.Errorf("before the loss could be known it sent %v, on tick %d", u.Cause, tick)
	}
}

func TestForesightClosesAGapAtASteadySpeed(t *testing.T) {
	for offset, want := range map[float64]int{15: 6, 50: 19, 100: 26, 300: 10} {
		c := quiet(Foresight, 2)
		c.Converge = time.Second / 6
		r, thing := newRig(t, c), Thing{Width: 30}
		r.step(thing)
		thing.Pos.X = offset
		ticks, longest := 0, 0.0
		for r.step(thing); r.copyOf(0).Converging; ticks++ {
			before := r.copyOf(0).Shown
			r.step(thing)
			longest = max(longest, r.copyOf(0).Shown.Dist(before))
		}
		if ticks != want || offset <= 2*glideCells && longest > 2.71 {
			t.Errorf("a gap of %v took %d ticks in steps of up to %.1f, want %d ticks", offset, ticks, longest, want)
		}
	}
}

// zigzag reverses a thing after each of some legs, and returns the copy's mean error and longest step in the last twenty.
func zigzag(t *testing.T, legs []int) (mean, longest float64) {
	r, thing, ticks := newRig(t, DefaultConfig(Foresight)), &Thing{Width: 30}, 0
	r.weather.delay = 6
	r.drive(thing, Vec{}, 10)
	for i, leg := range legs {
		for range leg {
			before := r.copyOf(0).Shown
			if r.drive(thing, polar(float64(180*i), 180), 1); i >= len(legs)-20 {
				shown := r.copyOf(0).Shown
				mean, longest, ticks = mean+shown.Dist(thing.Pos), max(longest, shown.Dist(before)), ticks+1
			}
		}
	}
	return mean / float64(ticks), longest
}

func TestForesightExpectsAStraferToTurnBack(t *testing.T) {
	strafes := slices.Repeat([]int{10, 12, 13, 9, 11}, 4)
	known, longest := zigzag(t, slices.Repeat(strafes, 2))
	unknown, _ := zigzag(t, slices.Concat(slices.Repeat([]int{40}, 20), strafes))
	if known > 0.75*unknown || longest > 5.8 {
		t.Errorf("off by %.1f in steps of up to %.1f once the rhythm is known, and by %.1f while it is learnt", known, longest, unknown)
	}
}

func TestForesightFollowsAStraferWhoRunsOn(t *testing.T) {
	if mean, _ := zigzag(t, slices.Concat(slices.Repeat([]int{10}, 30), []int{40, 0, 30}, make([]int, 19))); mean > 1 {
		t.Errorf("off by %.1f, long after the expected turn did not come", mean)
	}
}

// A whole line leaves out a cruising speed that the observer is known to have.
func TestForesightAgreesOnLinesWhileSpeedsChangeUnderLoss(t *testing.T) {
	r, thing := newRig(t, DefaultConfig(Foresight)), &Thing{Width: 30}
	for round := range 12 {
		r.weather = weather{delay: 5, jitter: 4, loss: 0.3, dup: 0.1, falseLoss: 0.05}
		speed := float64(100 + 60*(round%3))
		for leg := range 30 {
			r.drive(thing, polar(float64(135*leg), speed), 11)
		}
		r.weather = weather{delay: 5}
		r.drive(thing, polar(0, speed), 45)
		r.drive(thing, polar(180, speed), 45)
		if sent, _ := r.sender.Line(0); r.copyOf(0).Line != sent {
			t.Fatalf("round %d: the observer holds %+v, and was sent %+v", round, r.copyOf(0).Line, sent)
		}
	}
}

func TestForesightSendsNothingForASlideAlongAWall(t *testing.T) {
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
