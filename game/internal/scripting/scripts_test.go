package scripting

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

func (s *stage) scriptsOfAvatars() (names []string) {
	for _, b := range s.w.Avatars() {
		names = append(names, b.Name+":"+s.entity(b.ID).Kind().Name())
	}
	return names
}

func TestWhichBotsAPersonsScriptsRun(t *testing.T) {
	own := scripts(t, "entity MyBot {} entity Other {}")
	s := newStage(level(t, "open"), world.Rules{}, 2, Options{Scripts: own})
	expect := func(want ...string) {
		t.Helper()
		if got := s.scriptsOfAvatars(); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	expect("MyBot:MyBot", "bot:Bot")
	s.Reload(nil)
	expect("bot:Bot", "bot:Bot")
	s = newStage(level(t, "open"), world.Rules{}, 2, Options{Scripts: own, Skill: "Other"})
	expect("bot:Other", "bot:Other")
	s.Reload(nil) // the entity that -skill named has gone
	expect("bot:Bot", "bot:Bot")
}

func TestAReloadMidMatchLeavesNothingStuck(t *testing.T) {
	s, door, _ := airlock(t)
	s.w.Use(s.person(door.Pos.Add(east.Scale(-80))))
	pickup := s.fixtures(world.Pickup)[0]
	s.w.SetActive(pickup, false)
	s.run(time.Second)
	s.Reload(scripts(t, `entity Turret { behavior Hello on start { print("new", species); } }`))
	s.until(t, "the door shuts and the pickup is back", 16*time.Second, func() bool { return door.Active && pickup.Active })
	if len(s.said) != 2 || !strings.HasSuffix(s.said[0], ": new turret") {
		t.Errorf("scripts said %q", s.said)
	}
}

func TestCompileNamesEveryMistake(t *testing.T) {
	_, err := Compile(map[string][]byte{
		"a.yhv": []byte("entity Same {}"), "b.yhv": []byte("entity Same {}"),
		"c.yhv": []byte(`entity C { behavior B on input("fire") { stear(pos); health = 1; } behavior W on when(fire()) {} }`),
	})
	for _, want := range []string{"b.yhv: entity Same is also in a.yhv", `no input "fire"`, "did you mean steer?", "can only read it", "may only look"} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("no %q in:\n%v", want, err)
		}
	}
}

func TestALevelsUnknownScript(t *testing.T) {
	l := *level(t, "open")
	l.Fixtures = []levels.Fixture{{Name: "gate", Kind: levels.Door, Script: "Portal", Box: levels.Rect{X: 50, Y: 75, W: 25, H: 75}}}
	if err := scripts(t, "entity Portal {}").CheckLevel(&l); err != nil {
		t.Error(err)
	}
	const want = `door "gate" at (50, 75) has the unknown script "Portal"`
	s := newStage(&l, world.Rules{}, 0, Options{})
	s.step()
	if err := (*Scripts)(nil).CheckLevel(&l); !strings.Contains(fmt.Sprint(err), want) || !strings.Contains(fmt.Sprint(s.said), want) {
		t.Errorf("got %v, and in play %q", err, s.said)
	}
}

func TestBadScriptsCostOnlyTheirOwnEntities(t *testing.T) {
	for want, script := range map[string]string{
		"runaway: 1000000":  "behavior B on clock(50) { while (true) {} }",
		"runaway calls":     "behavior B on start { PBehCall(B, B); }",
		"out of memory":     "list<list<entity>> l; behavior B on start { while (true) append(l, enemies(2000, 999)); }",
		"NaN or infinite":   "behavior B on clock(50) { steer(vec(sqrt(-1), 0)); }",
		"so it has no pos":  "entity e; behavior B on clock(50) { aim(e.pos); }",
		"unknown weapon":    `behavior B on clock(50) { select("laser"); }`,
		"condition or":      "bool f() { while (true) route(pos); } behavior B on when(f()) {}",
		"\x20[2J and on.":   "behavior B on clock(1) { print(\"\x1b[2J and\\non.\"); }",
		"gave up after use": `behavior B on clock(50) { for (int i = 0; i < 99; i++) use(); fail("gave up after use"); }`,
	} {
		s := newStage(level(t, "open"), world.Rules{Mode: world.Horde, Drones: 20, Endless: true}, 3,
			Options{Scripts: scripts(t, "entity Gnat { "+script+" }"), Budget: time.Millisecond, Seed: 1})
		s.run(8 * time.Second)
		if len(s.said) == 0 || !strings.Contains(s.said[0], want) || len(s.said) > messageBurst+8*5 {
			t.Errorf("%s: said %.300q", script, s.said)
		}
		if stats := s.Stats(); s.w.Round.TeamScores[world.Blue] == 0 || stats.OverBudgetSteps > 5 {
			t.Errorf("%s: the bots scored %d; %+v", script, s.w.Round.TeamScores[world.Blue], stats)
		}
	}
}

// Every built-in, with the most awkward arguments that the checker lets through, on every kind of body.
func TestBuiltinsTakeAnyArguments(t *testing.T) {
	awkward := map[behavior.Type][]string{
		floatType: {"0", "-1", "1e308"}, intType: {"0", "-1", "9007199254740991"}, boolType: {"true", "false"},
		vecType:    {"vec(0, 0)", "vec(1e308, -1e308)", "vec(1e-320, 0)", "vec(WIDTH, HEIGHT)"},
		stringType: {`""`, `"rail"`, `"blue"`, `"Gem"`, `"Lava"`, `"Wasp"`}, entityType: {"none", "self", "old", "made"},
	}
	members := `entity old, made;
		behavior Keep on clock(1) { if (old == none) old = nearestEnemy(); }
		behavior Make on clock(300) { if (!isBot) made = spawn(["Gem", "Lava", "Wasp"][int(random(0, 3))], pos); }`
	for i, b := range environment().Builtins {
		members += fmt.Sprintf("\nbehavior B%d on clock(200) {", i)
		for choice := range 24 {
			var args []string
			for _, param := range b.Params {
				args, choice = append(args, awkward[param][choice%len(awkward[param])]), choice/len(awkward[param])
			}
			use := b.Name + "(" + strings.Join(args, ", ") + ");"
			if b.Property {
				use = fmt.Sprintf("string(%s.%s);", awkward[entityType][choice%3], b.Name)
			}
			members += " if (chance(0.2)) " + use
		}
		members += "}"
	}
	files := map[string][]byte{}
	for _, name := range []string{"entity Bot", "entity Gnat", "entity Door", "entity Turret", "entity Pickup", "mode M", "marker Gem", "hazard Lava", "drone Wasp"} {
		files[name] = []byte(name + " {" + members + "}")
	}
	s := modeStage(t, "foundry", world.Rules{Mode: "m", Drones: 10, Endless: true}, 3, Options{Scripts: must(Compile(files))})
	s.run(2 * time.Second)
	s.w.RemoveAvatar(s.w.Avatars()[0])
	s.run(3 * time.Second)
	if change := protocol.ObjectivesChange(&world.Objectives{}, &s.w.Objectives); change == nil {
		t.Error("the scripts showed nothing")
	} else if _, err := protocol.Decode(protocol.Encode(change)); err != nil {
		t.Errorf("a client would refuse %+v", change)
	}
	for _, b := range s.w.Bodies() {
		if !world.Finite(b.Pos) || !world.Finite(world.Vec{X: b.Aim}) {
			t.Errorf("%s is at %v, aiming %v", b.Kind.Spec().Name, b.Pos, b.Aim)
		}
	}
}

func TestAReportSurvivesJSON(t *testing.T) {
	s := horde(t, 1000, Options{Policy: behavior.EDF, Budget: 200 * time.Microsecond})
	s.Report(0)
	s.run(2 * time.Second)
	sent := s.Report(0)
	text, err := json.Marshal(sent)
	var got Report
	if err != nil || json.Unmarshal(text, &got) != nil || !reflect.DeepEqual(got, sent) || len(text) > 6000 {
		t.Fatalf("%d bytes, %v: %s", len(text), err, text)
	}
	if len(got.Cost) != HistorySteps || slices.Max(got.Deferred) == 0 || slices.Max(got.Asked) <= 200 ||
		!slices.ContainsFunc(got.Entity.Behaviors, func(b Behavior) bool { return slices.Contains(b.Timeline, behavior.PutOff) }) {
		t.Errorf("it shows no overload: %s", text)
	}
}

func TestALiveRunnerMeasuresItsRate(t *testing.T) {
	var s *stage
	// This machine takes a microsecond for each unit, which is far below the nominal rate.
	stopwatch := func() time.Duration {
		return time.Duration(s.Stats().Spent) * time.Microsecond
	}
	s = newStage(level(t, "open"), world.Rules{Drones: 150}, 2, Options{Stopwatch: stopwatch})
	s.run(10 * time.Second)
	if got := s.meter.Units(DefaultBudget); got < 8000 || got > 8700 {
		t.Errorf("a budget of %v is %d units", DefaultBudget, got)
	}
}

func manual(t *testing.T, page string) (text string, examples []string) {
	text = string(must(os.ReadFile("../../../docs/" + page)))
	for _, match := range regexp.MustCompile("(?s)```c\n(.*?)```").FindAllStringSubmatch(text, -1) {
		examples = append(examples, match[1])
	}
	if len(examples) == 0 {
		t.Fatalf("%s has no examples", page)
	}
	return text, examples
}

func TestTheReferenceIsWhole(t *testing.T) {
	text, examples := manual(t, "yhvml.md")
	for _, b := range environment().Builtins {
		if !regexp.MustCompile("[` ]" + b.Name + "[`(]").MatchString(text) {
			t.Errorf("the reference leaves out %s", b.Name)
		}
	}
	for _, example := range examples {
		r, err := NewSandbox("example.yhv", []byte(example), SandboxOptions{Seed: 1, Print: func(string) {}, Warn: func(string) {}, Fault: func(f behavior.Fault) { t.Error(f) }})
		if err != nil {
			t.Fatal(err)
		}
		for range 120 {
			r.Step()
		}
	}
}

// Each of the tutorial's bots is a whole file. The first walks, the second scores, and the last beats an easy bot.
func TestTheTutorial(t *testing.T) {
	_, examples := manual(t, "write-a-bot.md")
	var mine, easy []world.Tally
	for _, example := range examples {
		s := newStage(level(t, "foundry"), world.Rules{Endless: true}, 2, Options{Scripts: scripts(t, example), Skill: "easy", Seed: 1})
		bot := s.w.Avatars()[0]
		start := bot.Pos
		s.until(t, "it walks", 3*time.Second, func() bool { return bot.Pos.Dist(start) > 100 })
		if s.run(3 * time.Minute); bot.Name != "MyBot" || s.Stats().Faults > 0 {
			t.Errorf("%s said %q", bot.Name, s.said)
		}
		mine, easy = append(mine, bot.Tally), append(easy, s.w.Avatars()[1].Tally)
	}
	if last := len(mine) - 1; mine[1].Kills == 0 || mine[last].Score <= easy[last].Score {
		t.Errorf("the tutorial's bots made %+v against %+v", mine, easy)
	}
}
