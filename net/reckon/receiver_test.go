package reckon

import "testing"

func TestAFarOffTickIsNotBelieved(t *testing.T) {
	forEachAlgorithm(t, func(t *testing.T, c Config) {
		for _, off := range []int{600, 30000, -30000} {
			r, twin, people := newRig(t, c), newRig(t, c), newCrowd(4, 1)
			r.weather.delay, twin.weather.delay = 1, 1
			for tick := range 12 * TickRate {
				things := people.step()
				twin.step(things...)
				if r.step(things...); tick < TickRate && tick > 20 && len(r.transit) > 0 {
					if p := r.transit[0]; r.receiver.Read(p.packet, p.sent.Add(off), p.payload) != nil {
						t.Fatal("a real payload was refused")
					}
				}
				for got := range r.receiver.Copies() {
					if want := twin.copyOf(got.ID); got != want {
						t.Fatalf("%+d: on tick %d it shows %+v, not %+v", off, tick, got, want)
					}
				}
			}
		}
	})
}

func TestPayloadsReadBeforeTheClockCatchesUpAreKept(t *testing.T) {
	forEachAlgorithm(t, func(t *testing.T, c Config) {
		r := newRig(t, c)
		r.step(Thing{Width: 30})
		r.now += 10 * TickRate
		r.step(Thing{ID: 1, Width: 30})
		if _, lingers := r.receiver.Copy(0); lingers {
			t.Error("the removal was lost")
		}
		r.copyOf(1)
	})
}

func TestAReceiverWhoseClockIsFarBehindFollowsTheStream(t *testing.T) {
	r, thing := newRig(t, quiet(SDR, 1)), Thing{Width: 30}
	r.receiver.Step(r.now.Add(-10000))
	r.bytes = []int{0}
	for range quorum {
		r.now++
		thing.Pos.X += 10
		r.scene.Step(r.now, []Thing{thing})
		r.sender.Step(Vec{}, Nobody)
		r.send()
		r.deliver()
	}
	if got := r.copyOf(0).Line.Pos; got != thing.Pos {
		t.Errorf("its line starts at %v, not %v", got, thing.Pos)
	}
}

func TestACopyRecoversWhenTheClockIsPutBack(t *testing.T) {
	forEachAlgorithm(t, func(t *testing.T, c Config) {
		r, thing := newRig(t, c), &Thing{Width: 30}
		r.drive(thing, Vec{180, 0}, 59)
		r.receiver.Step(r.now.Add(200))
		thing.Pos.Y = 100
		r.drive(thing, Vec{}, 170)
		if miss := r.copyOf(0).Shown.Dist(thing.Pos); miss > 1 {
			t.Errorf("it is off by %v", miss)
		}
	})
}

func TestACopyGoesRoundAWallAndNeverThroughIt(t *testing.T) {
	for _, a := range []Algorithm{EPADR, SDR, PVB, Fixed, Foresight} {
		for _, side := range []float64{-8, -1, 0.5, 3} {
			c := DefaultConfig(a)
			c.Move, c.Threshold = pillar, 60
			r, thing := newRig(t, c), &Thing{Width: 30, Pos: Vec{-200, side}}
			slide(r, thing, Vec{180, 0}, 40)
			for tick := range 240 {
				before, intent := r.copyOf(0).Shown, Vec{180, 0}
				if tick < 12 {
					intent = Vec{60, 170} // the truth steps aside, and the copy runs on into the pillar
				}
				slide(r, thing, intent, 1)
				if now := r.copyOf(0).Shown; now.Dist(before) > 25 || now.Len() < 64.9 {
					t.Fatalf("%s, %v: on tick %d it went from %v to %v", a, side, tick, before, now)
				}
			}
			if miss := r.copyOf(0).Shown.Dist(thing.Pos); miss > 60 {
				t.Errorf("%s, %v: it ends %v away", a, side, miss)
			}
		}
	}
}
