package reckon

import (
	"math"
	"strings"
	"testing"
)

// errorInWidths shows a crowd, sampled at a tick rate, in units in which a body has some width.
func errorInWidths(t *testing.T, c Config, rate int, width float64) float64 {
	c.TickRate = rate
	r, people, k, total, count := newRig(t, c), newCrowd(12, 3), width/30, 0.0, 0
	r.weather, r.eye = weather{delay: rate / 20}, Vec{500, 375}.Scale(k)
	things := make([]Thing, len(people.things))
	for range 60 * rate {
		for range TickRate / rate {
			people.step()
		}
		for i, thing := range people.things {
			things[i] = Thing{ID: thing.ID, Width: width, Pos: thing.Pos.Scale(k), Vel: thing.Vel.Scale(k)}
		}
		r.step(things...)
		for shown := range r.receiver.Copies() {
			total, count = total+shown.Shown.Dist(things[shown.ID].Pos)/width, count+1
		}
	}
	return total / float64(count)
}

func TestMetresAndCellsGiveTheSameError(t *testing.T) {
	forEachAlgorithm(t, func(t *testing.T, c Config) {
		byHand := c
		byHand.Grain, byHand.Radius = 0.005, 325.0/30*0.5 // not quite the grain that InUnits picks
		cells := errorInWidths(t, c, 20, 30)
		for _, metres := range []float64{errorInWidths(t, c.InUnits(0.6), 20, 0.6), errorInWidths(t, byHand, 20, 0.5)} {
			if math.Abs(metres/cells-1) > 0.05 {
				t.Errorf("%.3f widths in metres, and %.3f in cells", metres, cells)
			}
		}
	})
}

func TestLinesAndDurationsFollowTheTickRate(t *testing.T) {
	c := DefaultConfig(Fixed).InUnits(0.6)
	c.TickRate = 20
	r, thing, sent := newRig(t, c), Thing{Width: 0.6, Vel: Vec{5, 0}}, 0
	r.now = 0
	for range 10*20 - 1 {
		thing.Pos.X += 0.25
		sent += len(r.step(thing))
	}
	shown := r.copyOf(0)
	line, _ := r.sender.Line(0)
	if sent != 10 || line != shown.Line || line.PosAt(r.now).Dist(thing.Pos) > 0.01 || shown.Vel.Dist(thing.Vel) > 0.01 || math.Abs(shown.Width-0.6) > 0.01 {
		t.Errorf("%d updates in ten seconds; %+v is shown as %+v", sent, thing, shown)
	}
}

func TestTheSceneReportsWhatItCannotUse(t *testing.T) {
	r := newRig(t, DefaultConfig(SDR))
	for want, things := range map[string][]Thing{
		"thing 4096 is left out": {{ID: MaxThings, Width: 30}},
		"two things have ID 7":   {{ID: 7, Width: 30}, {ID: 7, Width: 30}},
		"set Config.Grain":       {{Width: 0.6}},
	} {
		if r.step(things...); r.scene.Err() == nil || !strings.Contains(r.scene.Err().Error(), want) {
			t.Errorf("got %v, want %q", r.scene.Err(), want)
		}
	}
	if r.step(Thing{Width: 30}); r.scene.Err() != nil {
		t.Errorf("a good step gave %v", r.scene.Err())
	}
}

func TestHeightAndHeadingAreShownAndOtherwiseFree(t *testing.T) {
	forEachAlgorithm(t, func(t *testing.T, c Config) {
		run := func(c Config, posed bool) (bytes int, height, heading float64) {
			const ticks = 600
			r := newRig(t, c)
			for tick := range ticks {
				s := float64(tick) / TickRate
				thing := Thing{Width: 30, Pos: Vec{10 * s, 0}, Vel: Vec{10, 0}}
				if posed {
					thing.Height, thing.Climb, thing.Heading = 200*math.Sin(s), 200*math.Cos(s), s
				}
				r.step(thing)
				height += math.Abs(r.copyOf(0).Height-thing.Height) / ticks
				heading += math.Abs(shortWay(r.copyOf(0).Heading-thing.Heading)) / ticks
			}
			return sum(r.bytes), height, heading
		}
		flat, _, _ := run(c, false)
		if ignored, _, _ := run(c, true); ignored != flat {
			t.Errorf("poses that were not asked for cost %d bytes", ignored-flat)
		}
		tall, turning := c, c
		tall.Height, turning.Heading = true, 0.1
		limit := 0.25
		if c.Algorithm == Fixed {
			limit = 0.7 // it hears once a second
		}
		if _, height, _ := run(tall, true); height > 30 {
			t.Errorf("the height is off by %.1f", height)
		}
		if _, _, heading := run(turning, true); heading > limit {
			t.Errorf("the heading is off by %.2f", heading)
		}
	})
}
