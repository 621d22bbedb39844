package scripting

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/world"
)

// repeat writes a format once for each number below n.
func repeat(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// greedyDrones are scripts that the compiler allows, and that ask for far more than a step has.
var greedyDrones = []struct{ name, script string }{
	{"a forgotten wait", "behavior Fly on start { while (true) steer(vec(1, 0)); }"},
	{"many forgotten waits", repeat("behavior B%d on start { while (true) steer(vec(1, 0)); }", 20)},
	{"just short of a runaway", "behavior Fly on clock(17) { for (int i = 0; i < 50000; i++) steer(vec(1, 0)); }"},
	{"an endless resolution", "behavior A on start { wait(1e9); } behavior B on start { wait(1e9); } behavior C on conflict(A, B) { while (true) {} }"},
	{"a resolution that waits", "behavior A on start { wait(1e9); } behavior B on start { wait(1e9); } behavior C on conflict(A, B) { while (true) { for (int i = 0; i < 90000; i++) {} wait(0); } }"},
	{"a conflict over a long list", `list<Gnat> seen;
		behavior A on start { wait(1e9); } behavior B { } behavior C on conflict(A, seen.B) { PBehCall(B); }
		behavior Fill on start { seen = Gnat(find("Gnat")).seen; while (len(seen) < 10000) append(seen, self); }`},
	{"costly conditions", "bool slow() { for (int i = 0; i < 4000; i++) {} return false; }" + repeat("behavior B%d on when(slow()) {}", 8)},
	{"128 clocks", repeat("behavior B%d on clock(17) {}", 128)},
	{"128 clocks that wait", repeat("behavior B%d on clock(17) { wait(500); }", 128)},
	{"128 sleepers", repeat("behavior B%d on start { wait(1e9); }", 128)},
	{"searches", "behavior B on clock(17) { for (int i = 0; i < 20; i++) { route(randomPlace()); enemies(2000, 256); } }"},
}

// The healthy bot's behaviours write nothing that shows, so they are the first to be put off.
const healthyBot = `entity MyBot {
	int beats;
	behavior Beat on clock(100) { beats++; print("clock"); }
	behavior Odd on when(beats % 2 == 1) { print("condition"); }
}`

func greedyStage(t testing.TB, script string, options Options) *stage {
	source := healthyBot
	for _, name := range []string{"Gnat", "Spitter", "Brute"} {
		source += "\nentity " + name + " {" + strings.ReplaceAll(script, "Gnat", name) + "}"
	}
	options.Scripts = scripts(t, source)
	s := newStage(level(t, "open"), world.Rules{Mode: world.Horde, Drones: 1000, Endless: true}, 1, options)
	for i := range 1000 {
		s.attach(s.w.AddDrone(droneKinds[i%7/5+i%7/6], nil, world.Vec{X: float64(50 + i%40*20), Y: float64(50 + i/40*20)}))
	}
	return s
}

func TestGreedyScriptsKeepToTheBudgetAndStarveNobody(t *testing.T) {
	for _, greedy := range greedyDrones {
		t.Run(greedy.name, func(t *testing.T) {
			var now world.Tick
			last, longest := map[string]world.Tick{"MyBot: clock": 0, "MyBot: condition": 0}, map[string]int{}
			s := greedyStage(t, greedy.script, Options{Print: func(text string) { last[text] = now }})
			s.step() // this one pays for making a thousand entities at once
			var most behavior.Units
			for range 40 {
				before := s.Stats().Spent
				now = s.w.Tick
				s.step()
				most = max(most, s.Stats().Spent-before)
				for text, tick := range last {
					longest[text] = max(longest[text], s.w.Tick.Since(tick))
				}
			}
			if gap := world.Duration(longest["MyBot: clock"]); gap >= 300*time.Millisecond {
				t.Errorf("the healthy bot's clock(100) waited %v", gap)
			}
			if gap := world.Duration(longest["MyBot: condition"]); gap >= 400*time.Millisecond {
				t.Errorf("its condition, which comes true every 200 ms, waited %v", gap)
			}
			if budget := s.meter.Units(DefaultBudget); most > budget+budget/10 {
				t.Errorf("a step took %d units of %d", most, budget)
			}
		})
	}
}

// BenchmarkGreedy shows that the units charged are the time taken: on a live host, a step should take about its budget at most.
func BenchmarkGreedy(b *testing.B) {
	for _, greedy := range greedyDrones {
		b.Run(greedy.name, func(b *testing.B) {
			began := time.Now()
			s := greedyStage(b, greedy.script, Options{Stopwatch: func() time.Duration { return time.Since(began) }})
			s.run(3 * time.Second)
			var took []time.Duration
			for b.Loop() {
				s.step()
				took = append(took, s.took)
			}
			slices.Sort(took)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(took[len(took)/2])/float64(DefaultBudget), "median/budget")
			b.ReportMetric(float64(took[len(took)*9/10])/float64(DefaultBudget), "p90/budget")
		})
	}
}

func heapInUse() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestMemoryCannotBeHiddenInAnotherEntity(t *testing.T) {
	const prelude = `
		string big() { string s = "x"; for (int i = 0; i < 15; i++) s += s; return s; }
		entity Pickup { list<string> notes; list<list<string>> files; string last;
			behavior Prepare on start { for (int i = 0; i < 3000; i++) append(notes, ""); }
			behavior Collect on clock(17) { if (last != "") notes[int(now() / 17)] = last; }
		}`
	for name, hoard := range map[string]string{
		"in its items":     "p.notes[i] = big();",
		"by appending":     "append(p.notes, big());",
		"in nested lists":  `list<string> l = [""]; append(p.files, l); l[0] = big();`,
		"that it collects": "p.last = big();",
	} {
		before := heapInUse()
		own := scripts(t, prelude+`entity Bot { behavior Hoard on start {
			wait(100);
			for (int i = 0; i < 3000; i++) { Pickup p = Pickup(pickups()[0]); `+hoard+` wait(0); }
		} }`)
		s := newStage(level(t, "foundry"), world.Rules{Endless: true}, 8, Options{Scripts: own})
		s.run(8 * time.Second) // time enough for 15 MB at the least
		if grown := heapInUse() - before; grown > 5<<20 || !strings.Contains(fmt.Sprint(s.said), "out of memory") {
			t.Errorf("%s: the heap grew by %d KiB, and scripts said %.300q", name, grown>>10, s.said)
		}
		runtime.KeepAlive(s)
	}
}

func TestAnEntityThatHasGoneKeepsNoString(t *testing.T) {
	s := newStage(level(t, "foundry"), world.Rules{Endless: true}, 0, Options{Scripts: scripts(t, `
		marker Box { string note; int count; }
		entity Pickup { behavior Stash on start {
			Box box = Box(spawn("Box", pos));
			despawn(box);
			box.note = "kept";
			box.count = 2;
			print(len(box.note), box.count);
		} }`)})
	if s.step(); len(s.said) == 0 || !strings.HasSuffix(s.said[0], ": 0 2") {
		t.Errorf("said %q", s.said)
	}
}
