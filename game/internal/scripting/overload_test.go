package scripting

import (
	"fmt"
	"testing"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/world"
)

// horde returns four bots among a held number of drones, with all of them in play.
func horde(t testing.TB, drones int, options Options) *stage {
	s := newStage(level(t, "foundry"), world.Rules{Mode: world.Horde, Drones: drones, Endless: true}, 4, options)
	s.run(3 * time.Second)
	return s
}

// outcome is what a policy did with a budget, after the horde had entered.
type outcome struct {
	behavior.Stats
	asked time.Duration // a step, on average
}

func (o outcome) overShare() float64 { return float64(o.OverBudgetSteps) / float64(o.Steps) }

func overload(t testing.TB, policy behavior.Policy, budget, length time.Duration, seed uint64) outcome {
	s := horde(t, 500, Options{Policy: policy, Seed: seed})
	before := s.Stats()
	s.SetBudget(budget)
	s.run(length)
	o := outcome{Stats: s.Stats()}
	o.Steps -= before.Steps
	o.asked = s.meter.Duration(o.Spent-before.Spent) / time.Duration(o.Steps)
	if len(s.said) > 0 {
		t.Errorf("%v: scripts said %q", policy, s.said)
	}
	return o
}

func TestHalfTheBudget(t *testing.T) {
	const length, seed = 10 * time.Second, 1
	ample := overload(t, behavior.LLF, DefaultBudget, length, seed)
	if ample.Deferred+ample.MissedDeadlines+ample.OverBudgetSteps > 0 {
		t.Errorf("with enough budget: %+v", ample)
	}
	llf, fifo, off := overload(t, behavior.LLF, ample.asked/2, length, seed),
		overload(t, behavior.FIFO, ample.asked/2, length, seed), overload(t, behavior.Off, ample.asked/2, length, seed)
	// A first search for a route costs a third of this budget, and cannot be stopped. By the seed, that is 2% to 6% of the steps.
	if llf.overShare() > 0.08 || off.overShare() < 0.5 {
		t.Errorf("steps over budget: llf %.3f, off %.3f", llf.overShare(), off.overShare())
	}
	if fifo.MissedDeadlines == 0 || llf.MissedDeadlines >= fifo.MissedDeadlines {
		t.Errorf("missed deadlines: llf %d, fifo %d", llf.MissedDeadlines, fifo.MissedDeadlines)
	}
	if llf.LongestWait >= world.TickRate {
		t.Errorf("under llf a ready behaviour waited %d steps", llf.LongestWait)
	}
}

// BenchmarkOverload gives 500 drones a share of what they ask for, for a minute of play.
func BenchmarkOverload(b *testing.B) {
	const length, seed = time.Minute, 1
	asked := overload(b, behavior.Off, DefaultBudget, length, seed).asked
	for _, percent := range []time.Duration{50, 75, 150} {
		for _, policy := range behavior.Policies() {
			b.Run(fmt.Sprintf("%d%%/%v", percent, policy), func(b *testing.B) {
				var o outcome
				for b.Loop() {
					o = overload(b, policy, asked*percent/100, length, seed)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64((asked * percent / 100).Microseconds()), "budget-µs")
				b.ReportMetric(100*o.overShare(), "%over")
				b.ReportMetric(float64(o.MissedDeadlines), "missed")
				b.ReportMetric(float64(o.Completed), "completed")
				b.ReportMetric(float64(world.Duration(o.LongestWait).Milliseconds()), "longest-wait-ms")
			})
		}
	}
}

// BenchmarkUnitRate times the second phase alone, and shows how many units fit in a millisecond.
func BenchmarkUnitRate(b *testing.B) {
	for _, drones := range []int{0, 500, 1000} {
		b.Run(fmt.Sprint(drones), func(b *testing.B) {
			s := horde(b, drones, Options{})
			before, took := s.Stats(), time.Duration(0)
			for b.Loop() {
				start := time.Now()
				s.Step()
				took += time.Since(start)
				s.finishStep()
			}
			b.ReportMetric(float64(took.Nanoseconds())/float64(b.N), "ns/op")
			b.ReportMetric(float64(s.Stats().Spent-before.Spent)/took.Seconds()/1000, "units/ms")
		})
	}
}

// A crowd at a door, or a script stopped at any point, must not make the game's own scripts fault.
func TestNoFaultsInACrowdAtAnyBudget(t *testing.T) {
	for _, budget := range []time.Duration{20 * time.Microsecond, 150 * time.Microsecond, DefaultBudget} {
		s := newStage(level(t, "drydock"), world.Rules{Drones: 600, Endless: true}, 2, Options{Budget: budget, Seed: 1})
		s.w.Place(s.w.AddAvatar("bait in the airlock", world.Puppet), world.Middle(), true)
		if s.run(15 * time.Second); len(s.said) > 0 {
			t.Errorf("budget %v: %q", budget, s.said)
		}
	}
}

func TestPolicyAndBudgetChangeInMidMatch(t *testing.T) {
	s := horde(t, 200, Options{})
	s.SetBudget(20 * time.Microsecond)
	s.run(time.Second)
	short := s.Stats()
	s.SetPolicy(behavior.Off)
	s.run(time.Second)
	if off := s.Stats(); short.Deferred == 0 || off.Deferred != short.Deferred || off.OverBudgetSteps-short.OverBudgetSteps < 55 {
		t.Errorf("under llf %+v, and then off %+v", short, off)
	}
}
