package scripting

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// ownMode plays a source's mode M on open ground, with a region "Lava" at the top left. Every print goes to said.
func ownMode(t *testing.T, source string, bots int) *stage {
	l := *level(t, "open")
	l.Fixtures, l.Regions = nil, []levels.Region{{Name: "Lava", Box: levels.Rect{X: 100, Y: 100, W: 200, H: 100}, EPFactor: 1}}
	own := scripts(t, source)
	return newStage(&l, own.Rules(world.Rules{Mode: "m"}), bots, Options{Scripts: own})
}

func (s *stage) expectSaid(t *testing.T, want ...string) {
	t.Helper()
	if s.run(50 * time.Millisecond); !slices.Equal(s.said, want) {
		t.Errorf("said %q\nwant %q", s.said, want)
	}
	s.said = nil
}

func TestEvents(t *testing.T) {
	s := ownMode(t, `mode M {
		goal = 1;
		behavior A on roundStart { print("start"); mark("", vec(600, 600), 10, ""); }
		behavior B(entity who) on join { print("join", who.name); }
		behavior C(entity who) on leave { print("leave", who.name); }
		behavior D(entity killer, entity victim) on kill { print("kill", killer, victim); addScore(killer, 1); }
		behavior E(entity who, entity what) on touch { print("touch", who, what); }
		behavior F(entity who, string region) on enter { print("enter", who, region); }
		behavior G(entity who, string region) on exit { print("exit", who, region); }
		behavior H on roundEnd { print("end", timeLeft()); addScore(avatars()[0], 5); }
	}`, 0)
	ann, bob := s.w.AddAvatar("Ann", world.Person), s.w.AddAvatar("Bob", world.Person)
	s.w.Teleport(ann, world.Vec{X: 150, Y: 150})
	s.w.Teleport(bob, world.Vec{X: 600, Y: 580})
	s.expectSaid(t, "M: start", "M: join Ann", "M: join Bob", "M: touch Bob Mark", "M: enter Ann Lava")
	s.w.Teleport(ann, world.Vec{X: 600, Y: 560})
	s.expectSaid(t, "M: touch Ann Bob", "M: touch Bob Ann", "M: exit Ann Lava")
	s.expectSaid(t) // they still touch

	ann.Aim, bob.Health = world.Angle(bob.Pos.Sub(ann.Pos)), 1
	s.w.Fire(ann)
	s.expectSaid(t, "M: kill Ann Bob", "M: end 0")
	s.w.RemoveAvatar(bob)
	s.expectSaid(t, "M: leave Bob")
	if s.w.Round.Winner != ann.ID || ann.Tally != (world.Tally{Score: 1, Kills: 1}) {
		t.Errorf("%+v, and Ann has %+v", s.w.Round, ann.Tally)
	}
}

func TestAHazardCoversItsRegion(t *testing.T) {
	s := ownMode(t, `mode M {} hazard Lava { damage = 10; }`, 0)
	in, out := s.person(world.Vec{X: 295, Y: 195}), s.person(world.Vec{X: 305, Y: 150})
	s.step()
	if s.run(3 * time.Second); in.Health != 70 || out.Health != 100 || s.marksOf(world.ShapeHazard)[0].Box != (world.Vec{X: 200, Y: 100}) {
		t.Errorf("health %d inside and %d outside; %+v", in.Health, out.Health, s.w.Objectives.Marks)
	}
	if s.run(8 * time.Second); in.Deaths != 1 {
		t.Errorf("%d deaths", in.Deaths)
	}
}

func TestADeclaredDroneComesFromTheNests(t *testing.T) {
	own := scripts(t, `drone Wasp { like = "spitter"; speed = 300; health = 7; weapon = "plasma"; share = 0.5; color = "green"; }`)
	s := newStage(level(t, "open"), world.Rules{Mode: world.Horde, Drones: 200, Endless: true}, 0, Options{Scripts: own})
	s.w.Place(s.w.AddAvatar("bait", world.Puppet), world.Middle(), true)
	fired, fastest := false, 0.0
	s.onEvents = func(events []world.Event) {
		fired = fired || slices.ContainsFunc(events, func(e world.Event) bool { return e.Kind == world.Fired && e.Weapon == world.Plasma })
		for _, b := range s.w.Drones() {
			fastest = max(fastest, b.Vel.Len())
		}
	}
	s.run(3 * time.Second)
	wasps := func() (n int) {
		for _, b := range s.w.Drones() {
			if breed, ok := s.w.Objectives.Breed(b.ID); ok && breed == (world.Breed{Name: "wasp", Color: world.ColorGreen}) && b.Kind == world.Spitter && b.Health == 7 {
				n++
			}
		}
		return n
	}
	if n := wasps(); n < 80 || n > 120 || !fired || fastest < 250 || len(s.said) > 0 {
		t.Errorf("%d wasps of 200, the fastest at %.0f; fired: %v; said %q", n, fastest, fired, s.said)
	}
	if s.Reload(nil); wasps() > 0 {
		t.Error("wasps outlive their script")
	}
	s.run(time.Second)
}

func TestRuleBuiltins(t *testing.T) {
	s := ownMode(t, `mode M {
		sides = "together";
		behavior Go(entity who) on join {
			moveTo(who, vec(500, 500));
			print(hurt(who, 30), hurt(who, 30), who.health, heal(who, 999), who.health, heal(who, 1), who.pos);
			entity mine = spawn("Mine", vec(700, 300)), gem = mark("Gem", vec(-5, 9), 8, "pink");
			print(mine.species, mine.health, carry(who, gem), carry(mine, gem), who.carrying == gem, gem.pos, len(markers()));
			drop(gem);
			despawn(mine);
			counter("Left", 3, "red"); counter("Gone", 1, ""); counter("Left", 2, "red"); hideCounter("Gone");
			addTeamScore("blue", 4);
			wait(0);
			print(exists(mine), gem.carrier, teamScore("blue"), who.score);
			endRound(who);
		}
	}
	drone Mine { speed = 0; health = 500; }`, 0)
	s.w.AddAvatar("Ann", world.Person)
	s.expectSaid(t, "M: true true 40 true 100 false (500, 500)", "M: mine 500 true false true (500, 500) 1", "M: false none 4 0")
	if o := s.w.Objectives; !slices.Equal(o.Counters, []world.Counter{{Label: "Left", Value: 2, Color: world.ColorRed}}) ||
		o.Marks[0].At != (world.Vec{X: 500, Y: 500}) || s.w.Rules.Verdict(s.w.Round, "") != "You all win" {
		t.Errorf("%+v, %+v", o, s.w.Round)
	}
}

func TestAFaultyModeIsReportedAndTheRoundStillEnds(t *testing.T) {
	for want, body := range map[string]string{
		"runaway":                "while (true) {}",
		"64 markers":             `while (true) mark("", pos, 1, "");`,
		"6 counters":             `for (int i = 0; true; i++) counter("n" + i, i, "");`,
		"unknown color":          `announce("hello", "mauve");`,
		"unknown team":           `addTeamScore("green", 1);`,
		`cannot spawn "Dragon"`:  `spawn("Dragon", pos);`,
		"needs a marker":         `setLabel(self, "me");`,
		"can be despawned":       `despawn(avatars()[0]);`,
		"runaway: 1000000 units": `while (true) { hurt(avatars()[0], 1); heal(avatars()[0], 1); despawn(spawn("gnat", pos)); announce("x", ""); }`,
	} {
		s := ownMode(t, `mode M { minutes = 0.05; behavior B on clock(100) { `+body+` } }`, 2)
		most := 0
		s.onEvents = func(events []world.Event) { most = max(most, len(events)) }
		s.until(t, "the round ends", 4*time.Second, func() bool { return s.w.Round.Over })
		if len(s.said) != 1 || !strings.Contains(s.said[0], want) || !strings.HasPrefix(s.said[0], "own.yhv:1:") || most > 2*world.MaxDrones+10 {
			t.Errorf("%s: said %q, with %d events in a step", body, s.said, most)
		}
	}
}

func TestABotCannotChangeTheRules(t *testing.T) {
	cheat := must(NewContestant("cheat.yhv", []byte(`entity Bot { behavior B on start { addScore(self, 9); } } entity Door { behavior B on start { print("ran"); } }`)))
	twin := must(NewContestant("twin.yhv", []byte(`entity Bot { behavior B on start { print(team); } }`)))
	s := newStage(level(t, "drydock"), world.Rules{Mode: world.Teams}, 0, Options{Lineup: []Seat{{"A", cheat, world.Orange}, {"B", twin, world.Orange}}})
	s.expectSaid(t, "cheat.yhv:1:36: Bot.B: a bot cannot call addScore: it belongs in a mode", "B: orange")
}

func TestAReloadStartsTheModeAfresh(t *testing.T) {
	const source = `mode M { behavior B on roundStart { mark("%s", pos, 9, ""); counter("%[1]s", 1, ""); addTeamScore("blue", 1); } }`
	s := ownMode(t, fmt.Sprintf(source, "old"), 0)
	s.step()
	s.Reload(scripts(t, fmt.Sprintf(source, "new")))
	s.step()
	if o := s.w.Objectives; len(o.Marks) != 1 || o.Marks[0].Label != "new" || len(o.Counters) != 1 || s.w.Round.TeamScores[world.Blue] != 2 {
		t.Errorf("%+v, %+v", o, s.w.Round)
	}
}

func TestAModesFileCountsOnlyInThatMode(t *testing.T) {
	own := must(Compile(map[string][]byte{
		"a.yhv": []byte(`mode A {} entity Bot { behavior B on start { print("a"); } }`),
		"b.yhv": []byte(`mode CTF { title = "Mine"; } entity Bot { behavior B on start { print("b"); } }`),
	}))
	for mode, want := range map[world.Mode][]string{"a": {"bot: a"}, "ctf": {"bot: b"}, "hill": nil, world.Deathmatch: nil} {
		modeStage(t, "open", world.Rules{Mode: mode}, 1, Options{Scripts: own}).expectSaid(t, want...)
	}
	if got := fmt.Sprint(namesOf(own.Modes(), func(s world.ModeSpec) string { return s.Title })); got != "[Deathmatch Teams Horde Gun game King of the hill Infection Last one standing A Mine]" {
		t.Errorf("the modes are %s", got)
	}
}

func TestMistakesInDeclarations(t *testing.T) {
	for source, want := range map[string]string{
		`drone Wasp { sped = 3; }`:                    "no setting sped; did you mean speed?",
		`drone Wasp { speed = 9000; }`:                "1:22: speed must be from 0 to 400",
		`drone Wasp { like = "wasp"; }`:               "there are gnat, spitter, brute",
		`drone Wasp { health = 1; health = 2; }`:      "set twice",
		`drone Wasp { speed = random(1, 2); }`:        "a setting must be made of",
		`drone Gnat {}`:                               "`entity Gnat`",
		`entity E { speed = 1; }`:                     "needs a type",
		`dron Wasp {}`:                                `"entity" or "mode" or "drone"`,
		`mode Horde {}`:                               "built into the game",
		`mode A {} mode B {}`:                         "1:16: a file may declare one mode",
		`mode A { levels = "open moon"; }`:            `cannot have "moon"`,
		`mode A { behavior B(int n) on kill {} }`:     "behavior B(entity killer, entity victim, string weapon) on kill",
		`mode A { behavior B on kil {} }`:             "did you mean kill?",
		`mode A { entity e = mark("", pos, 1, ""); }`: "may only look",
		repeat("drone D%d {}", world.MaxBreeds+1):     "too many kinds of drone",
	} {
		if _, err := Compile(map[string][]byte{"own.yhv": []byte(source)}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.60s: got %v, want %q", source, err, want)
		}
	}
}

// Just the lines marked "//! text" get a warning, which has that text.
func TestWarnings(t *testing.T) {
	const source = `entity Wasp {} //! write ` + "`drone Wasp`" + `
		entity Gate { behavior A on start { setActive(true); } }
		entity Turret {
			behavior A on clock(9) { steer(pos); } //! steer has no effect in a turret
			behavior B on collision { fire(); } //! never fires for a turret
			behavior C { } //! C never runs
			behavior D { } behavior E on start { SetBehState(D, active); used(); }
			void used() {}
			void unused() {} //! no entity calls it
		}
		entity MyBot {
			behavior A on input("use") { } //! never fires for a bot
			behavior B on start { route(pos); } //! only gives a value
			behavior C on start { while (true) wait(9);
				fire(); } //! never reached
			behavior D on start { heal(self, 9); } //! a bot cannot call heal
			behavior E on kill { select("laser"); } //! unknown weapon "laser"
			behavior F on start { list<int> l = [1]; remove(l, 0); fire(); while (true) { if (alive) break; } use(); }
		}
		drone Hornet { //! appears only with
			behavior A on kill {} } //! never fires for a drone
		drone Rare { share = 0; } //! never appears
		marker Gem {} //! nothing spawns it
		marker Coin {}
		hazard Acid {} //! never appears unless
		hazard Lava {}
		mode M {
			behavior A on roundStart { spawn("Coin", pos); spawn("Gnat", pos); }
			behavior B on roundStart { spawn("Wasp", pos); } //! cannot spawn "Wasp"
			behavior C on roundStart { announce("x", "gold"); } //! unknown color
		}`
	l := &levels.Level{Fixtures: []levels.Fixture{{Kind: levels.Door, Script: "Gate"}}, Regions: []levels.Region{{Name: "lava"}}}
	got := map[int][]string{}
	for _, warning := range scripts(t, source).Warnings(Setting{Levels: []*levels.Level{l}}) {
		got[warning.Line] = append(got[warning.Line], warning.Message)
	}
	for i, line := range strings.Split(source, "\n") {
		if _, want, marked := strings.Cut(line, "//! "); marked != (len(got[i+1]) > 0) || len(got[i+1]) > 1 || marked && !strings.Contains(got[i+1][0], want) {
			t.Errorf("%s\ngot %q", line, got[i+1])
		}
	}
}
