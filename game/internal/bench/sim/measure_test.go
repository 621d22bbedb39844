package sim

import (
	"reflect"
	"testing"
	"time"

	"deadreckon/game/internal/match"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

func algorithm(a reckon.Algorithm) func(*match.Options) {
	return func(m *match.Options) { m.Algorithm = a }
}

func horde(drones int) func(*match.Options) {
	return func(m *match.Options) { m.Mode, m.Drones = world.Horde, drones }
}

func TestEPADRIsCloserThanSDRWhereItMatters(t *testing.T) {
	epadr := measured(t, options(t, ""), 8, "average", time.Minute)
	sdr := measured(t, options(t, "", algorithm(reckon.SDR)), 8, "average", time.Minute)
	if ratio := epadr.NearMeanError / sdr.NearMeanError; !(ratio <= 0.75) {
		t.Errorf("near error %.2f against %.2f: ratio %.2f", epadr.NearMeanError, sdr.NearMeanError, ratio)
	}
}

func TestWhatIsSeenIsHit(t *testing.T) {
	for _, a := range reckon.Algorithms() {
		for network, least := range map[string]float64{"none": 0.99, "poor": 0.95} {
			r := measured(t, options(t, "", algorithm(a)), 8, network, 40*time.Second)
			if r.HitAgreement < least || r.HitsShown < 50 || r.Disconnects > 0 {
				t.Errorf("%s on %s: %.3f of %d hits counted, %d disconnects", a, network, r.HitAgreement, r.HitsShown, r.Disconnects)
			}
		}
	}
}

func TestASeedRepeats(t *testing.T) {
	run := func(seed uint64) Result {
		r := measured(t, options(t, "", horde(40), func(m *match.Options) { m.Seed, m.Bots = seed, 2 }), 3, "poor", 10*time.Second)
		r.Timing = Timing{}
		return r
	}
	if first, again, other := run(7), run(7), run(8); !reflect.DeepEqual(first, again) || first.Summary == other.Summary {
		t.Errorf("seed 7: %+v\nagain: %+v\nseed 8: %+v", first, again, other)
	}
}
