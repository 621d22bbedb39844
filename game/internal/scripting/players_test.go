package scripting

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/world"
)

var left, right = world.Vec{X: 400, Y: 400}, world.Vec{X: 500, Y: 400}

// duel puts two people face to face in a mode M with these members, and lets it greet them.
func duel(t *testing.T, members string) (s *stage, ann, bob *world.Body) {
	s = ownMode(t, "mode M { entity ann, bob; behavior Meet(entity who) on join { ann = avatars()[0]; bob = avatars()[1]; }\n"+members+" }", 0)
	ann, bob = s.person(left), s.person(right)
	ann.Name, bob.Name, ann.Aim, bob.Aim = "Ann", "Bob", 0, math.Pi
	s.run(100 * time.Millisecond)
	return s, ann, bob
}

func TestAKitOutlastsADeathButNotAReload(t *testing.T) {
	s, ann, _ := duel(t, `behavior Arm(entity who) on join {
		take(who); give(who, "rail"); give(who, "rocket", 2); setMaxHealth(who, 300); setSpeed(who, 90);
	}`)
	if ann.Weapon != world.Rocket || ann.Ammo.Left(world.Rocket) != 2 || ann.Health != 300 || s.w.Select(ann, world.Rifle) {
		t.Errorf("armed: %v with %v, health %d", ann.Weapon, ann.Ammo, ann.Health)
	}
	s.w.Harm(ann, 999)
	s.run(3 * time.Second)
	for range 20 {
		s.w.Fire(ann)
		s.run(1200 * time.Millisecond)
	}
	ann.Steer = world.Vec{Y: 1}
	if s.step(); ann.Weapon != world.Rail || !ann.Ammo.Has(world.Rail) || ann.Ammo.Has(world.Rocket) || ann.Health != 300 || math.Abs(ann.Thing().Intent.Len()-90) > 1e-6 {
		t.Errorf("after a death: %v with %v, health %d, speed %v", ann.Weapon, ann.Ammo, ann.Health, ann.Thing().Intent)
	}
	s.Reload(scripts(t, "mode M {}"))
	if ann.Weapon != world.Rifle || ann.Ammo != (world.Ammo{}) || ann.Health != 100 || ann.TopSpeed() != 180 {
		t.Errorf("after a reload: %v with %v, health %d, speed %v", ann.Weapon, ann.Ammo, ann.Health, ann.TopSpeed())
	}
}

func TestWhatIsTakenCannotBeFiredOrPickedUp(t *testing.T) {
	own := scripts(t, `mode M { behavior B(entity who) on join { take(who); } }`)
	s := modeStage(t, "foundry", world.Rules{Mode: "m"}, 0, Options{Scripts: own})
	b := s.person(world.Middle())
	s.run(100 * time.Millisecond)
	for _, pickup := range s.fixtures(world.Pickup) {
		s.w.Teleport(b, pickup.Pos)
		if s.run(100 * time.Millisecond); s.w.Fire(b) || !pickup.Active {
			t.Errorf("at the %s it has %v", pickup.Fixture.Item, b.Ammo)
		}
	}
}

func TestDamageCanBeChangedOrCancelled(t *testing.T) {
	s, ann, bob := duel(t, `behavior Judge(entity attacker, entity victim, int amount, string weapon) on damage {
		print(attacker == ann, amount, weapon);
		setDamage(victim == bob ? amount * 3 : 0);
	}
	behavior Died(entity killer, entity victim, string weapon) on kill { print(killer == ann, "killed with", weapon); }`)
	s.w.Fire(ann)
	s.w.Fire(bob)
	if s.step(); bob.Health != 100-3*18 || ann.Health != 100 {
		t.Errorf("in the same step, Ann has %d and Bob %d", ann.Health, bob.Health)
	}
	s.expectSaid(t, "M: true 18 rifle", "M: false 18 rifle")
	s.run(300 * time.Millisecond)
	s.w.Fire(ann)
	s.expectSaid(t, "M: true 18 rifle", "M: true killed with rifle")
	if bob.Active || ann.Kills != 1 {
		t.Errorf("Bob has %d, and Ann %+v", bob.Health, ann.Tally)
	}
}

func TestAHazardsDamageCanBeCancelledButAScriptsOwnIsNotOffered(t *testing.T) {
	s := ownMode(t, `hazard Lava {} mode M {
		behavior Proof(entity attacker, entity victim, int amount, string weapon) on damage { if (weapon == "") setDamage(0); }
		behavior Sting(entity who) on join { hurt(who, 7); }
	}`, 0)
	b := s.person(world.Vec{X: 150, Y: 150})
	if s.run(3 * time.Second); b.Health != 93 {
		t.Errorf("health %d; said %q", b.Health, s.said)
	}
}

func TestDamageWaitsForAnOverloadedMode(t *testing.T) {
	for loops, want := range map[int]int{300: 100, 100_000: 82} {
		own := scripts(t, fmt.Sprintf(`mode M { behavior Slow on damage { for (int i = 0; i < %d; i++) {} setDamage(0); } }`, loops))
		s := modeStage(t, "open", world.Rules{Mode: "m"}, 0, Options{Scripts: own, Policy: behavior.LLF, Budget: 5 * time.Microsecond})
		ann, bob := s.person(left), s.person(right)
		s.run(time.Second)
		ann.Aim = 0
		s.w.Fire(ann)
		if s.step(); bob.Health != 100 {
			t.Errorf("%d loops: the damage did not wait", loops)
		}
		if s.run(300 * time.Millisecond); bob.Health != want {
			t.Errorf("%d loops: health %d, want %d", loops, bob.Health, want)
		}
	}
}

func TestMisusesOfThePlayersRulesAreFaults(t *testing.T) {
	for code, want := range map[string]string{
		`behavior B on roundStart { setDamage(0); }`:                 "belongs in a behavior that starts on damage",
		`behavior B on damage { wait(20); setDamage(0); }`:           "already done",
		`behavior B(entity e) on join { setTeam(e, "blue"); }`:       `sides = "teams"`,
		`behavior B on roundStart { endRound("blue"); }`:             `sides = "teams"`,
		`behavior B(entity e) on join { give(e, "rifle", 3); }`:      "never runs out",
		`behavior B(entity e) on join { give(e, "sword"); }`:         "there are rifle, plasma, scatter, rocket, rail, claw",
		`behavior B(entity e) on join { announce(e, "Hi", "mud"); }`: "unknown color",
	} {
		s, ann, _ := duel(t, code)
		s.w.Fire(ann)
		if s.run(100 * time.Millisecond); !strings.Contains(fmt.Sprint(s.said), want) {
			t.Errorf("%s: said %q", code, s.said)
		}
	}
	_, err := Compile(map[string][]byte{"m.yhv": []byte(`mode M { behavior B(entity e) on join { respawn(e, "soon"); } }`)})
	if want := "respawn takes (entity) or (entity, float) or (entity, vec) or (entity, float, vec), but has (entity, string)"; !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("got %v", err)
	}
}

func TestAScriptsOwnNamesHideThoseThatControlPlayers(t *testing.T) {
	s := ownMode(t, `mode M {
		int kills = 2, maxHealth = 3;
		int push(int n) { return n + kills + maxHealth; }
		behavior respawn { print(push(1)); }
		behavior B on roundStart { PBehCall(respawn); }
	}`, 0)
	s.expectSaid(t, "M: 6")
}

func TestARespawnCanBeTimedPlacedAndHeldBack(t *testing.T) {
	s, ann, bob := duel(t, `behavior Died(entity killer, entity victim) on kill {
		if (victim == ann) respawn(ann, 5000, vec(700, 200));
		else { eliminate(bob); wait(9000); respawn(bob); }
	}
	behavior Back(entity who) on spawn { if (who.deaths > 0) print(who == ann, bob.eliminated); }`)
	s.w.Harm(ann, 999)
	s.w.Harm(bob, 999)
	if took := s.until(t, "Ann is back", 6*time.Second, func() bool { return ann.Active }); took < 5*time.Second || ann.Pos != (world.Vec{X: 700, Y: 200}) || !s.w.Shielded(ann) {
		t.Errorf("after %v, at %v", took, ann.Pos)
	}
	if took := s.until(t, "Bob is back", 5*time.Second, func() bool { return bob.Active }); took < 3900*time.Millisecond {
		t.Errorf("Bob is back %v after Ann", took)
	}
	s.expectSaid(t, "M: true true", "M: false false")
}

func TestPushesAddUpAndARepeatedOneIsSteady(t *testing.T) {
	s, ann, bob := duel(t, `behavior Wind on clock(100) { push(bob, vec(0, 40)); }
		behavior Gust on roundStart { wait(1000); push(ann, vec(-400, 0)); push(bob, vec(400, 0)); }`)
	s.run(300 * time.Millisecond)
	for range 2 * world.TickRate {
		if s.step(); math.Abs(bob.Vel.Y-40) > 1e-6 {
			t.Fatalf("the wind blows at %v", bob.Vel)
		}
	}
	if math.Abs(ann.Pos.X-300) > 1e-6 || math.Abs(bob.Pos.X-600) > 1e-6 {
		t.Errorf("a quarter of a second at 400 leads to %v and %v", ann.Pos, bob.Pos)
	}
}

func TestEachPelletAddsItsKnockback(t *testing.T) {
	s, ann, bob := duel(t, `behavior Arm(entity who) on join { setMaxHealth(who, 500); give(who, "scatter"); }
		behavior Shove(entity attacker, entity victim, int amount) on damage { push(victim, vec(0, amount * 4)); }`)
	s.w.Teleport(bob, left.Add(world.Vec{X: 50}))
	s.w.Fire(ann)
	if s.run(time.Second); bob.Health != 500-7*15 || math.Abs(bob.Pos.Y-left.Y-7*15) > 2 {
		t.Errorf("%d damage moves it %.1f cells", 500-bob.Health, bob.Pos.Y-left.Y)
	}
}

func TestEveryLifeIsAnnouncedOnceWhateverComesBeforeTheRound(t *testing.T) {
	for _, settings := range []string{"", "countdown = 1;", "warmup = 1;", "players = 2; countdown = 1;"} {
		source := `mode M { ` + settings + ` behavior B(entity who) on spawn { print("spawn"); } }`
		s := ownMode(t, source, 0)
		s.person(left)
		s.person(right)
		s.run(3 * time.Second)
		s.expectSaid(t, "M: spawn", "M: spawn")
		s.Reload(scripts(t, source))
		s.expectSaid(t, "M: spawn", "M: spawn")

		var printed []string
		box := must(NewSandbox("m.yhv", []byte(source), SandboxOptions{Bots: 1, Print: func(text string) { printed = append(printed, text) }}))
		for range 2 * world.TickRate {
			box.Step()
		}
		if fmt.Sprint(printed) != "[spawn]" {
			t.Errorf("with %s, a sandbox prints %q", settings, printed)
		}
	}
}

func TestTheGamesOwnScriptsCanBeFrozen(t *testing.T) {
	s := ownMode(t, `mode M {
		behavior A on roundStart { for (int i = 0; i < 30; i++) setSpeed(spawn(["gnat", "spitter", "brute"][i % 3], randomPlace()), 0); }
		behavior B(entity who) on join { setSpeed(who, who == avatars()[0] ? 180 : 0); take(who); give(who, "claw"); }
	}`, 12)
	s.run(10 * time.Second)
	s.expectSaid(t)
}

func TestPlayersWhoAreTogetherCanWinOrLoseByName(t *testing.T) {
	for team, want := range map[string]string{"blue": "You all win", "swarm": "You all lose"} {
		s := ownMode(t, `mode M { sides = "together"; goal = 0; behavior B on roundStart { endRound("`+team+`"); } }`, 0)
		if s.expectSaid(t); s.w.Rules.Verdict(s.w.Round, "") != want {
			t.Errorf("%s: %+v", team, s.w.Round)
		}
	}
}

func TestOnlyALongMoveBeginsALife(t *testing.T) {
	s, ann, bob := duel(t, `behavior B on roundStart { wait(500); moveTo(ann, ann.pos + vec(0, 50)); moveTo(bob, bob.pos + vec(0, 200)); }`)
	annLife, bobLife := ann.Life, bob.Life
	if s.run(time.Second); ann.Life != annLife || ann.Pos.Y != 450 || bob.Life == bobLife || bob.Pos.Y != 600 {
		t.Errorf("Ann is at %v in life %d, and Bob at %v in life %d", ann.Pos, ann.Life-annLife, bob.Pos, bob.Life-bobLife)
	}
}

func TestARoundWaitsWarmsUpAndCountsDown(t *testing.T) {
	s := ownMode(t, `mode M {
		players = 2; warmup = 4; countdown = 3; minutes = 0.1; goal = 0;
		behavior A on roundStart { print("start", timeLeft(), int(startsIn() / 100)); }
		behavior B(entity who) on join { print("join"); addScore(who, 1); push(who, vec(99, 0)); }
		behavior C on kill { print("kill"); }
		behavior D on timeUp { print("time"); endRound(avatars()[1]); }
	}`, 0)
	ann := s.person(left)
	if s.run(20 * time.Second); s.w.Round.Phase != world.Waiting || s.w.Round.Over {
		t.Fatalf("alone: %+v", s.w.Round)
	}
	bob := s.person(right)
	s.run(time.Second)
	if !s.w.Harm(ann, 999) || s.w.Round.Phase != world.WarmUp {
		t.Errorf("with two: %+v", s.w.Round)
	}
	if took := s.until(t, "the countdown", 4*time.Second, func() bool { return s.w.Round.Phase == world.Countdown }); took < 2900*time.Millisecond {
		t.Errorf("the warm-up ended after %v more", took)
	}
	s.expectSaid(t, "M: start 6000 30", "M: join", "M: join")
	stood := ann.Pos
	ann.Steer = world.Vec{X: 1}
	if s.run(2 * time.Second); ann.Pos != stood || ann.Tally != (world.Tally{}) || s.w.Fire(ann) || s.w.Harm(ann, 1) {
		t.Errorf("in the countdown Ann went from %v to %v, and has %+v", stood, ann.Pos, ann.Tally)
	}
	s.run(time.Second)
	s.w.Award(ann, 50)
	if took := s.until(t, "the end", 7*time.Second, func() bool { return s.w.Round.Over }); took < 5900*time.Millisecond || s.w.Round.Winner != bob.ID || ann.Pos == stood {
		t.Errorf("after %v: %+v", took, s.w.Round)
	}
	s.expectSaid(t, "M: time")
}

func TestAModeSaysWhatWins(t *testing.T) {
	for settings, want := range map[string]string{
		`goal = 7; objective = "Gather {goal} gems";`: "Gather 7 gems",
		`goal = 0; unit = "gems";`:                    "Most gems when the time is up",
		`goal = 0; sides = "together";`:               "Hold out until the time is up",
		`goal = 1;`:                                   "The first score wins",
	} {
		s := ownMode(t, "mode M { "+settings+" }", 0)
		s.person(left)
		if s.run(time.Second); s.w.Rules.GoalText() != want || s.w.Round.Over {
			t.Errorf("%s: %q, %+v", settings, s.w.Rules.GoalText(), s.w.Round)
		}
	}
}

func TestAModeWithNoGoalCannotBeGivenOne(t *testing.T) {
	s := modeStage(t, "open", world.Rules{Mode: "lastman", Goal: 3}, 0, Options{})
	ann, _ := s.person(left), s.person(right)
	s.run(4 * time.Second)
	s.w.Award(ann, 3)
	if s.run(time.Second); s.w.Round.Over {
		t.Errorf("%+v", s.w.Round)
	}
}

func TestARingHurtsOutsideAndClosesGradually(t *testing.T) {
	s := ownMode(t, `hazard Ring { outside = true; radius = 300; } mode M {
		behavior B on roundStart { setRadius(spawn("Ring", vec(400, 400)), 50, 10000); }
	}`, 0)
	inside, between := s.person(left), s.person(left.Add(world.Vec{X: 175}))
	took := s.until(t, "the ring passes", 6*time.Second, func() bool { return between.Health < 100 })
	if s.run(6 * time.Second); took < 5*time.Second || took > 5300*time.Millisecond || inside.Health != 100 || s.w.Objectives.Marks[0].Radius != 50 {
		t.Errorf("it passed after %v, and is now %+v; inside, health is %d", took, s.w.Objectives.Marks[0], inside.Health)
	}
}
