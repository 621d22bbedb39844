package scripting

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/world"
)

const confinedDrones = 500

// confinedStage has a full horde, whose drones all run one script.
func confinedStage(t testing.TB, script, others string, options Options) *stage {
	for _, name := range []string{"Gnat", "Spitter", "Brute"} {
		others += "\nentity " + name + " {" + strings.ReplaceAll(script, "Gnat", name) + "}"
	}
	options.Scripts = scripts(t, others)
	if options.Confinement == nil {
		options.Confinement = new(Confinement)
	}
	s := newStage(level(t, "foundry"), world.Rules{Mode: world.Horde, Drones: confinedDrones, Endless: true}, 4, options)
	s.w.Confine(confinedDrones)
	return s
}

func (s *stage) stopped() bool {
	return slices.ContainsFunc(s.said, func(text string) bool { return strings.Contains(text, "are stopped") })
}

// greed is a script for every drone, and what else its file has.
type greed struct{ name, script, others string }

func timeWasters() []greed {
	all := slices.Clone(unstoppable)
	for _, each := range greedyDrones {
		all = append(all, greed{each.name, each.script, ""})
	}
	return all
}

const bigString = `string big(string end) { string s = "x"; for (int i = 0; i < 15; i++) s += s; return s + end; }`

// unstoppable are scripts whose work the budget alone does not put off.
var unstoppable = []greed{
	{"costly initial values", "int n = slow();", "int slow() { for (int i = 0; i < 4000; i++) {} return 0; }" +
		`entity Pickup { behavior Kill on clock(17) { for (entity e in enemies(2000, 20)) despawn(e); } }`},
	{"initial values in one costly call", "string s = wide();", `string wide() {
		list<int> a = [123456789]; list<list<int>> b; list<list<list<int>>> c;
		for (int i = 0; i < 40; i++) { append(a, 123456789); append(b, a); append(c, b); }
		return string(c); }`},
	{"long returns", "behavior B on clock(17) { deep(600); }", "int deep(int n) { if (n == 0) return 0; n = deep(n - 1);" + strings.Repeat("n += 1;", 20000) + "return 0; }"},
	{"long comparisons", "", bigString + `entity Pickup { string a = big("a"); string b = big("b"); int n; behavior B on clock(17) {` + strings.Repeat("if (a == b) n++;", 12000) + "} }"},
	{"a storm of events", "behavior Die on start { hurt(self, 10000); }", "entity Pickup {" + repeat("behavior B%d on kill { wait(5000); }", 128) + "}"},
}

func TestConfinedScriptsKeepToTheirTimeUnderEveryPolicy(t *testing.T) {
	for i, each := range timeWasters() {
		for _, policy := range []behavior.Policy{behavior.Off, behavior.Policies()[i%3]} {
			s := confinedStage(t, each.script, each.others, Options{Policy: policy, Budget: time.Second})
			const steps = 100
			var longest behavior.Units
			for range steps {
				before := s.Stats().Spent
				s.step()
				longest = max(longest, s.Stats().Spent-before)
			}
			if longest > mostWork*5/4 { // the last built-in cannot be stopped
				t.Errorf("%s, %v: one step took %d units", each.name, policy, longest)
			}
			if took := s.meter.Duration(s.Stats().Spent - longest); took > steps*ConfinedBudget+mostOwed {
				t.Errorf("%s, %v: %d steps took %v", each.name, policy, steps, took)
			}
		}
	}
}

func TestConfinedScriptsThatAreSlowByTheClockSitOutSteps(t *testing.T) {
	// Each print takes far longer than its units say.
	var clock time.Duration
	s := confinedStage(t, "", `entity Turret { behavior B on clock(17) { print("slow"); } }`,
		Options{Stopwatch: func() time.Duration { return clock }, Print: func(string) { clock += 10 * time.Millisecond }})
	const steps = 600
	s.run(world.Duration(steps))
	if allowed := steps * ConfinedBudget; clock < allowed || clock > allowed+2*mostOwed {
		t.Errorf("they took %v, and may take %v", clock, allowed)
	}
}

func TestAStallOfTheMachineCostsConfinedScriptsNoStep(t *testing.T) {
	var clock time.Duration
	s := confinedStage(t, "", `entity MyBot { behavior B on start { print("stall"); } }`,
		Options{Stopwatch: func() time.Duration { return clock }, Print: func(string) { clock += 5 * time.Second }})
	if s.run(time.Second); clock == 0 || s.Stats().Steps != world.TickRate {
		t.Errorf("after a stall of %v, they had %d steps", clock, s.Stats().Steps)
	}
}

func TestANewRoundIsNoNewAllowance(t *testing.T) {
	var clock time.Duration
	options := Options{Confinement: new(Confinement), Stopwatch: func() time.Duration { return clock }, Print: func(text string) {
		if strings.HasSuffix(text, "slow") {
			clock += 5 * time.Millisecond
		}
	}}
	for range 100 {
		confinedStage(t, "", `int slow() { print("slow"); return 0; } entity Turret { int n = slow(); }`, options).step()
	}
	if allowed := 100*ConfinedBudget + 3*mostOwed; clock == 0 || clock > allowed {
		t.Errorf("100 rounds of one step took %v, and may take %v", clock, allowed)
	}
}

func TestConfinedScriptsMakeLittleGarbage(t *testing.T) {
	s := confinedStage(t, `behavior B on clock(17) { for (int i = 0; i < 20; i++) big(""); }`, bigString, Options{})
	const steps = 300
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	s.run(world.Duration(steps))
	runtime.ReadMemStats(&after)
	if each := (after.TotalAlloc - before.TotalAlloc) / steps; each < 100<<10 || each > 1200<<10 {
		t.Errorf("a step allocates %d KiB", each>>10)
	}
}

// hoards each stay within what one entity may hold.
var hoards = []greed{
	{"strings", `string s; behavior B on start { s = big("") + big(""); }`, bigString},
	{"lists", "list<int> l; behavior B on start { while (len(l) < 5000) append(l, 1); }", ""},
	{"stacks", "behavior B on start { deep(600); }", "void deep(int n) { if (n == 0) wait(1e9); else deep(n - 1); }"},
	{"variables", repeat("behavior B%d on start { wide(); }", 20), "void wide() {" + repeat("int v%d = int(now());", 55) + "wait(1e9); }"},
	{"borrowed lists", "behavior B on start { wait(900); nest(12); }", "void nest(int n) { for (entity e in neighbors(2000, 256)) { if (n == 0) wait(1e9); nest(n - 1); } }"},
	{"entities that have gone", "", "marker Box {" + repeat("int v%d;", 128) + `}
		entity Pickup { list<entity> kept; behavior B on clock(17) { for (int i = 0; i < 10; i++) { entity e = spawn("Box", pos); append(kept, e); despawn(e); } } }`},
}

func TestConfinedScriptsMemoryIsBoundedAllTogether(t *testing.T) {
	for _, hoard := range hoards {
		s := confinedStage(t, hoard.script, hoard.others, Options{})
		before, most := heapInUse(), 0
		for steps := 0; !s.stopped() && steps < 300; steps++ {
			if s.step(); steps%4 == 0 {
				most = max(most, heapInUse()-before)
			}
		}
		const drones = 2 << 20 // their bodies
		if !strings.Contains(fmt.Sprint(s.said), "stopped until the next round: out of memory") || most > confinedMemory*5/4+drones {
			t.Errorf("%s: the heap grew by %d KiB, and scripts said %.300q", hoard.name, most>>10, s.said)
		}

		// The game's own scripts take over, in far less.
		s.run(2 * time.Second)
		moving := slices.ContainsFunc(s.w.Drones(), func(b *world.Body) bool { return b.Steer != world.Vec{} })
		if left := heapInUse() - before; !moving || left > confinedMemory/2+drones {
			t.Errorf("%s: afterwards the drones move: %v; the heap has grown by %d KiB", hoard.name, moving, left>>10)
		}
		runtime.KeepAlive(s)
	}
}

func TestTheGamesOwnScriptsPlayTheLargestHordeAsIfUnconfined(t *testing.T) {
	rules := world.Rules{Mode: world.Horde, Drones: confinedDrones, Endless: true}
	free := newStage(level(t, "foundry"), rules, 15, Options{})
	confined := newStage(level(t, "foundry"), rules, 15, Options{Confinement: new(Confinement)})
	confined.w.Confine(confinedDrones)
	confined.run(20 * time.Second)
	free.run(20 * time.Second)
	got, want := confined.Stats(), free.Stats()
	if got.Steps != want.Steps || got.Deferred > 0 || got.Spent > want.Spent*11/10 || len(confined.said) > 0 || len(confined.w.Drones()) < confinedDrones-20 {
		t.Errorf("confined: %+v, with %d drones, and said %q; free: %+v", got, len(confined.w.Drones()), confined.said, want)
	}
}

// The race detector gives this test most of its point.
func TestMatchesThatShareScriptsAndRoutesPlayAsEachDoesAlone(t *testing.T) {
	foundry := level(t, "foundry")
	play := func() string {
		s := newStage(foundry, world.Rules{Drones: 30, Endless: true}, 4, Options{Seed: 7})
		s.run(5 * time.Second)
		return fmt.Sprint(s.Stats(), s.w.Things(nil))
	}
	var together [3]string
	var playing sync.WaitGroup
	for i := range together {
		playing.Go(func() { together[i] = play() })
	}
	playing.Wait()
	runtime.GC() // so that the routes are found afresh
	if alone := play(); together != [3]string{alone, alone, alone} {
		t.Errorf("together: %.200q; alone: %.200q", together, alone)
	}
}

// BenchmarkConfined shows that the bound on time holds by the clock, with the scheduler off.
func BenchmarkConfined(b *testing.B) {
	for _, each := range append(timeWasters(), hoards...) {
		b.Run(each.name, func(b *testing.B) {
			began := time.Now()
			s := confinedStage(b, each.script, each.others, Options{Policy: behavior.Off, Stopwatch: func() time.Duration { return time.Since(began) }})
			var total, longest time.Duration
			for b.Loop() {
				from := time.Now()
				s.Step()
				took := time.Since(from)
				s.w.Step()
				from = time.Now()
				s.Notice(s.w.Events())
				took += time.Since(from)
				s.w.Flush()
				total, longest = total+took, max(longest, took)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(total.Seconds()*1000/float64(b.N), "mean-ms")
			b.ReportMetric(longest.Seconds()*1000, "longest-ms")
		})
	}
}

func TestTheGamesOwnScriptsOweNothingForAMachineThatKeepsStalling(t *testing.T) {
	var clock time.Duration
	stalling := func() time.Duration {
		clock += 150 * time.Millisecond
		return clock
	}
	for name, own := range map[string]*Scripts{"alone": nil, "beside a mode that is not being played": scripts(t, "mode Other {}")} {
		s := newStage(level(t, "foundry"), world.Rules{Endless: true}, 5, Options{Scripts: own, Confinement: new(Confinement), Stopwatch: stalling})
		if s.run(time.Second); s.Stats().Steps != world.TickRate {
			t.Errorf("%s, they ran in %d steps", name, s.Stats().Steps)
		}
	}
}
