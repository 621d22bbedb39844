package behavior

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// oneJob is a budget with room for one job a step.
const oneJob = 1500

func TestWhatIsPutOff(t *testing.T) {
	for policy, want := range map[Policy]string{
		LLF:  "0:long 1:soon 2:later 3:hidden 8:long",
		EDF:  "0:soon 1:later 2:long 3:hidden 10:long",
		FIFO: "0:hidden 1:later 2:soon 3:long 11:long",
		Off:  "0:hidden 0:later 0:soon 0:long 8:long",
	} {
		r := newRig(t, policy, oneJob)
		long := r.job("long", Presentation, 101*ms, waits(80*ms))
		long.Steps = 9 // it has the latest deadline, and the least laxity
		r.spawnJobs(r.job("hidden", NonPresentation, 20*ms), r.job("later", Mixed, 70*ms), r.job("soon", Presentation, 50*ms), long)
		r.expect(20, want)
		if over := r.Stats().OverBudgetSteps; (over > 0) != (policy == Off) {
			t.Errorf("%v: %d steps over budget", policy, over)
		}
	}
}

func TestWaitingMakesUrgent(t *testing.T) {
	r := newRig(t, LLF, oneJob)
	r.spawnJobs(r.job("old", Presentation, 51*ms))
	for range 6 {
		r.spawnJobs(r.job("new", Presentation, 31*ms))
		r.Step()
	}
	r.expect(1, "0:new 1:new 2:old 3:new 4:new 5:new 6:new")
	r.expectMissed(0)
}

func TestLateOnesDoNotDragOthers(t *testing.T) {
	r := newRig(t, LLF, oneJob)
	r.spawnJobs(r.job("a", Mixed, 11*ms), r.job("b", Mixed, 11*ms), r.job("c", Mixed, 21*ms), r.job("d", Mixed, 31*ms))
	r.expect(5, "0:a 1:c 2:d 3:b")
	r.expectMissed(1)
}

// grind spends a number of units, in slices that can be stopped.
func grind(r *rig, name string, units int) *Behavior {
	return &Behavior{Name: name, Trigger: OnStart(), Body: func(t *Task) {
		for r.lines = append(r.lines, name); t.Stage < units/10; t.Stage++ {
			if !t.Afford(10) {
				return
			}
		}
		r.lines = append(r.lines, name+" done")
	}}
}

func TestOutrunningAShareCannotBreakTheStep(t *testing.T) {
	r := newRig(t, LLF, 5000)
	tick := &Behavior{Name: "tick", Trigger: OnClock(10 * ms), Body: func(t *Task) { t.Afford(200) }}
	r.spawn(grind(r, "big", 100_000), tick)
	r.steps(30)
	if s := r.Stats(); s.OverBudgetSteps > 0 || s.MissedDeadlines > 0 || s.Deferred < 19 || !slices.Contains(r.lines, "big done") {
		t.Errorf("%+v", s)
	}
}

func TestTiesDoNotThrash(t *testing.T) {
	r := newRig(t, LLF, 1000)
	e := r.spawn(grind(r, "a", 5000), grind(r, "b", 5000))
	for i := range 2 {
		e.kindState.profiles[i].learnCost(0, 5000)
	}
	r.steps(20)
	// Taking turns would end both in the last steps.
	if a, b := slices.Index(r.lines, "a done"), slices.Index(r.lines, "b done"); a < 0 || b < 0 || slices.Contains(r.lines[:a-2], "b") {
		t.Errorf("ran %v", r.lines)
	}
}

func TestNoClassStarves(t *testing.T) {
	r := newRig(t, LLF, oneJob)
	shown := r.job("shown", Presentation, 0)
	shown.Trigger = OnClock(10 * ms)
	r.spawnJobs(r.job("first", Presentation, 0), shown, r.job("hidden", NonPresentation, 0))
	r.steps(100)
	if !slices.Contains(r.lines, "60:hidden") || r.Stats().LongestWait != 60 {
		t.Errorf("waited %d steps: %v", r.Stats().LongestWait, r.lines)
	}
}

func TestCostlyConditionsTakeHalfTheBudgetInTurn(t *testing.T) {
	r := newRig(t, LLF, 4000)
	asked := map[*Entity]int{}
	k := r.kind(
		&Behavior{Name: "never", Body: r.stages(), Trigger: When(func(t *Task) bool { t.Spend(500); asked[t.Entity()]++; return false })},
		&Behavior{Name: "tick", Trigger: OnClock(100 * ms), Body: func(*Task) {}})
	for range 20 {
		r.Spawn(k, "e", nil)
	}
	r.steps(50)
	for _, times := range asked {
		if times != 10 || len(asked) != 20 {
			t.Fatalf("asked %v", asked)
		}
	}
	if s := r.Stats(); s.OverBudgetSteps+s.MissedDeadlines > 0 || s.Completed != 80 {
		t.Errorf("%+v", s)
	}
}

func TestCostIsLearnedForEachStretch(t *testing.T) {
	r := newRig(t, LLF, 0)
	r.spawn(&Behavior{Name: "b", Trigger: OnStart(), Body: func(t *Task) {
		t.Spend([]Units{100, 5000}[t.Stage])
		t.Stage = 1 - t.Stage
		t.Wait(0)
	}})
	r.steps(2)
	for range 4 {
		if report := r.Step(); report.Predicted != report.Spent {
			t.Errorf("predicted %d, spent %d", report.Predicted, report.Spent)
		}
	}
}

func TestStepsAreLearned(t *testing.T) {
	r := newRig(t, LLF, 0)
	b := &Behavior{Name: "b", Trigger: OnClock(200 * ms), Deadline: 101 * ms, Body: r.stages(waits(60 * ms))}
	e := r.spawn(b)
	e.Inspect(e.kind.behaviors[0])
	r.steps(21)
	first := e.Inspect(e.kind.behaviors[0]).Laxity
	r.steps(20)
	if second := e.Inspect(e.kind.behaviors[0]).Laxity; first != 90*ms || second != 30*ms {
		t.Errorf("laxity at the start of the first run %v, of the second %v", first, second)
	}
}

func TestDeadlines(t *testing.T) {
	for name, test := range map[string]struct {
		missed int
		make   func(*rig) []*Behavior
	}{
		"an endless patrol is never late": {0, func(r *rig) []*Behavior {
			return []*Behavior{{Trigger: OnStart(), Body: waits(900 * ms)}}
		}},
		"nor is one that was called": {0, func(r *rig) []*Behavior {
			patrol := &Behavior{Body: waits(900 * ms)}
			return []*Behavior{{Trigger: OnStart(), Body: r.stages(calls(patrol))}, patrol}
		}},
		"a wait counts against a declared deadline": {1, func(r *rig) []*Behavior {
			return []*Behavior{{Trigger: OnStart(), Deadline: 100 * ms, Body: r.stages(waits(90 * ms))}}
		}},
		"steps × γ just under the deadline": {0, func(r *rig) []*Behavior {
			return []*Behavior{{Trigger: OnStart(), Deadline: 101 * ms, Body: r.stages(waits(90 * ms))}}
		}},
		"a callee inherits an earlier deadline": {2, func(r *rig) []*Behavior {
			callee := &Behavior{Deadline: time.Second, Body: r.stages(waits(200 * ms))}
			return []*Behavior{{Trigger: OnStart(), Deadline: 100 * ms, Body: r.stages(calls(callee))}, callee}
		}},
		"a clock that fires during a wait misses nothing": {0, func(r *rig) []*Behavior {
			return []*Behavior{{Trigger: OnClock(20 * ms), Body: r.stages(waits(100 * ms))}}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, LLF, 0)
			r.spawn(test.make(r)...)
			r.steps(300)
			r.expectMissed(test.missed)
		})
	}
}

func TestAClockThatFiresWhilePutOff(t *testing.T) {
	r := newRig(t, LLF, oneJob)
	tick := r.job("tick", NonPresentation, 0)
	tick.Trigger = OnClock(20 * ms)
	jobs := []*Behavior{tick}
	for range 5 {
		jobs = append(jobs, r.job("x", Presentation, 0))
	}
	r.spawnJobs(jobs...)
	r.expect(7, "0:x 1:x 2:x 3:x 4:x 5:tick 6:tick")
	r.expectMissed(2) // the run that was late, and the firing that started nothing
}

func TestInputIsNeverPutOff(t *testing.T) {
	r := newRig(t, LLF, 1)
	key := r.job("key", NonPresentation, 0)
	key.Trigger = OnInput("use")
	e := r.spawnJobs(r.job("a", Presentation, 0), r.job("b", Presentation, 0), key)
	e.Input("use", nil)
	e.Input("other", nil)
	r.expect(3, "0:key 0:a 1:b")
}

func TestOrderHoldsUnderOverload(t *testing.T) {
	r := newRig(t, LLF, oneJob)
	a, b := r.job("a", Presentation, 20*ms), r.job("b", NonPresentation, 0)
	e := r.spawnJobs(a, b, r.job("c", Presentation, 0))
	e.RunAfter(a, e, b)
	r.expect(4, "0:b 1:c 2:a")
}

func TestMeterFollowsTheMachine(t *testing.T) {
	var m Meter
	if got := m.Units(ms); got != nominalRate {
		t.Errorf("at first a millisecond is %d units", got)
	}
	for range 500 {
		m.Observe(Report{Spent: 50_000}, 5*ms)
	}
	m.Observe(Report{Spent: 50_000}, 10*time.Second) // the process was stopped
	if got := m.Units(ms); got < 9000 || got > 10_500 {
		t.Errorf("a millisecond is %d units, want about 10,000", got)
	}
}

func TestASmallBudgetDoesNotFeedOnItself(t *testing.T) {
	var m Meter
	const budget, overhead = 100 * time.Microsecond, 300 * time.Microsecond
	for range 5000 {
		spent := m.Units(budget)
		m.Observe(Report{Spent: spent, PutOff: 500}, overhead+new(Meter).Duration(spent))
	}
	if got := m.Units(budget); got < 9000 {
		t.Errorf("the budget has shrunk from 15,000 units to %d", got)
	}
}

func TestMeterAveragesACoarseClock(t *testing.T) {
	var m Meter
	for i := range 1000 {
		m.Observe(Report{Spent: 5000}, time.Duration(i%10/9)*ms)
	}
	if got := m.Units(ms); got < 45_000 || got > 55_000 {
		t.Errorf("a millisecond is %d units, want about 50,000", got)
	}
}

// crowd has n behaviours that are ready in every step, with mixed classes and deadlines.
func crowd(t testing.TB, n int, budget Units) *Runtime {
	r := newRig(t, LLF, budget)
	random := rand.New(rand.NewPCG(1, 2))
	var kinds []*Kind
	for i := range 16 {
		kinds = append(kinds, r.kind(&Behavior{Trigger: OnClock(10 * ms), Effects: Class(1 + i%3),
			Deadline: time.Duration(20+random.IntN(300)) * ms, Body: func(t *Task) { t.Spend(100 - turnCost) }}))
	}
	for range n {
		r.Spawn(kinds[random.IntN(len(kinds))], "e", nil)
	}
	r.steps(200)
	return r.Runtime
}

func TestAStepAllocatesNothing(t *testing.T) {
	for _, budget := range []Units{0, 10_000} {
		r := crowd(t, 200, budget)
		if allocations := testing.AllocsPerRun(100, func() { r.Step() }); allocations > 0 {
			t.Errorf("budget %d: %v allocations a step", budget, allocations)
		}
	}
}

// BenchmarkScale compares the cost of a behaviour among 10,000 and among 1,000, with half of them put off.
func BenchmarkScale(b *testing.B) {
	const few, many = 1000, 10_000
	small, large := crowd(b, few, few*50), crowd(b, many, many*50)
	fastest := func(r *Runtime, steps int, best time.Duration) time.Duration {
		start := time.Now()
		for range steps {
			r.Step()
		}
		return min(best, time.Since(start))
	}
	const batch = 2 * many // behaviours; short enough to fit between two interruptions
	smallTime, largeTime := time.Hour, time.Hour
	for b.Loop() {
		smallTime, largeTime = fastest(small, batch/few, smallTime), fastest(large, batch/many, largeTime)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(smallTime)/batch, "ns/behaviour@1k")
	b.ReportMetric(float64(largeTime)/batch, "ns/behaviour@10k")
	b.ReportMetric(float64(largeTime)/float64(smallTime), "ratio")
}

// 1/60 s is no whole number of nanoseconds, and six of them are not under 100 ms.
func TestTheFourthConstraintIsStrictAtSixtyStepsASecond(t *testing.T) {
	for _, test := range []struct {
		deadline      time.Duration
		steps, missed int
	}{{100 * ms, 5, 0}, {100 * ms, 6, 1}, {101 * ms, 6, 0}, {50 * ms, 3, 1}, {time.Second, 59, 0}, {time.Second, 60, 1}} {
		r := newRig(t, LLF, 0)
		r.Runtime = New(Config{})
		r.spawn(&Behavior{Trigger: OnStart(), Deadline: test.deadline, Body: func(t *Task) {
			if t.Stage++; t.Stage < test.steps {
				t.Wait(0)
			}
		}})
		if r.steps(100); r.Stats().MissedDeadlines != test.missed {
			t.Errorf("%+v: %d missed", test, r.Stats().MissedDeadlines)
		}
	}
}

func TestAHeavyStretchEndsUnderLastingOverload(t *testing.T) {
	r := newRig(t, LLF, 10_000)
	var jobs []*Behavior
	for range 20 {
		job := r.job("light", Presentation, 0)
		job.Trigger, jobs = OnClock(10*ms), append(jobs, job)
	}
	r.spawnJobs(jobs...)
	r.spawn(grind(r, "heavy", 50_000))
	if r.steps(150); !slices.Contains(r.lines, "heavy done") {
		t.Errorf("%+v", r.Stats())
	}
}

func TestEachEventStartsACopy(t *testing.T) {
	r := newRig(t, LLF, 0)
	sum := 0.0
	e := r.spawn(&Behavior{Name: "add", Trigger: OnEvent("number"), Body: func(t *Task) { sum += t.Args[0].X }})
	for range maxEvents + 1 {
		e.Signal("number", Number(2))
		e.Signal("other", Number(1000))
	}
	if r.Step(); sum != 2*maxEvents || len(r.faults) != 1 {
		t.Errorf("the sum is %v, with faults %v", sum, r.faults)
	}
}
