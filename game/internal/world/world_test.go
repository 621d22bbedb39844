package world

import (
	"math"
	"testing"
	"time"
)

func (w *World) kill(victim, by *Body) { w.hurt(victim, by, Blow{}, victim.Health) }

func TestProjectilesFlyStrikeAndStopAtWalls(t *testing.T) {
	w, a, b := duel(Rules{}, Vec{X: 100, Y: 500}, Vec{X: 400, Y: 500})
	a.Aim = 0
	if !w.Select(a, Plasma) || !w.Fire(a) || w.Fire(a) {
		t.Fatal("want exactly one shot")
	}
	flight := int((300 - 15 - ProjectileRadius) / Plasma.Spec().Speed * TickRate)
	if w.run(flight); b.Health != 100 {
		t.Fatal("struck too soon")
	}
	if w.Step(); b.Health != 100-Plasma.Spec().Damage || !w.happened(Landed) {
		t.Fatalf("health %d", b.Health)
	}

	w, a, b = duel(Rules{}, Vec{X: 400, Y: 100}, Vec{X: 545, Y: 100})
	a.Aim, a.Ammo[Rocket] = 0, 1
	w.Select(a, Rocket)
	w.Fire(a)
	if w.run(120); b.Health != 100 || len(w.projectiles) != 0 || a.Weapon != Rifle {
		t.Errorf("behind a wall: health %d, %d projectiles left, holding weapon %d", b.Health, len(w.projectiles), a.Weapon)
	}
}

func TestABlastHurtsWhatIsNearAndItsOwnerLess(t *testing.T) {
	w, a, b := duel(Rules{}, Vec{X: 460, Y: 100}, Vec{X: 485, Y: 135})
	a.Aim, a.Ammo[Rocket] = 0, 1
	w.Select(a, Rocket)
	w.Fire(a)
	if w.run(20); !(b.Health < a.Health && a.Health < 100) {
		t.Errorf("owner %d, bystander %d", a.Health, b.Health)
	}
}

func TestDeathScoresAndRespawnsSafely(t *testing.T) {
	w, a, b := duel(Rules{}, Vec{X: 120, Y: 120}, Vec{X: 200, Y: 120})
	life := b.Life
	w.kill(b, a)
	if w.run(RespawnTicks - 1); b.Active || a.Tally != (Tally{Score: 1, Kills: 1}) || b.Deaths != 1 {
		t.Fatalf("active %v, tallies %v and %v", b.Active, a.Tally, b.Tally)
	}
	if w.Step(); !b.Active || b.Life == life || b.Health != 100 || b.Pos != (Vec{X: 900, Y: 650}) {
		t.Fatalf("came back as %+v", b)
	}
	w.Teleport(a, Vec{X: 800, Y: 650})
	a.Aim = 0
	if w.Step(); !w.Fire(a) || b.Health != 100 {
		t.Error("hurt while shielded")
	}
	if w.run(shieldTicks); !w.Fire(a) || b.Health == 100 {
		t.Error("still shielded")
	}
}

func TestRoundsEnd(t *testing.T) {
	w, a, b := duel(Rules{Goal: 1}, Vec{X: 100, Y: 500}, Vec{X: 200, Y: 500})
	w.kill(a, b)
	if w.Step(); !w.Round.Over || w.Round.Winner != b.ID || w.Fire(b) {
		t.Errorf("at the goal: %+v", w.Round)
	}

	w, _, _ = duel(Rules{Length: 2 * time.Second}, Vec{X: 100, Y: 500}, Vec{X: 200, Y: 500})
	if w.run(49); w.Round.Over {
		t.Error("over before the time")
	}
	if w.Step(); !w.Round.Over || w.Round.Winner != Nobody {
		t.Errorf("a draw at the time: %+v", w.Round)
	}

	w, a, b = duel(Rules{Mode: Teams, Goal: 1}, Vec{X: 100, Y: 500}, Vec{X: 200, Y: 500})
	if mate := w.AddAvatar("c", Bot); a.Team == b.Team || mate.Opposes(a) || !mate.Opposes(b) {
		t.Fatalf("teams %d, %d, %d", a.Team, b.Team, mate.Team)
	}
	w.kill(a, b)
	if w.Step(); w.Round.WinnerTeam != b.Team {
		t.Errorf("teams: %+v", w.Round)
	}
}

func TestWavesGrowUntilTheyAreBeaten(t *testing.T) {
	w, a, _ := duel(Rules{Mode: Horde, Goal: 4}, Vec{X: 100, Y: 500}, Vec{X: 200, Y: 500})
	var sizes [5]int
	kinds := map[Kind]bool{}
	for !w.Round.Over {
		w.Step()
		for _, drone := range w.Drones() {
			sizes[w.Round.Wave]++
			kinds[drone.Kind] = true
			w.kill(drone, a)
		}
	}
	if w.Round.WinnerTeam != Blue || len(kinds) != 3 || !(0 < sizes[1] && sizes[1] < sizes[2] && sizes[2] < sizes[3] && sizes[3] < sizes[4]) {
		t.Errorf("%+v, waves of %v, %d kinds", w.Round, sizes, len(kinds))
	}
}

func TestTheHordeWinsWhenTheLivesAreSpent(t *testing.T) {
	w, a, _ := duel(Rules{Mode: Horde}, Vec{X: 100, Y: 500}, Vec{X: 200, Y: 500})
	for range w.Round.Lives {
		w.kill(a, nil)
		w.run(RespawnTicks)
	}
	if w.Round.WinnerTeam != Swarm {
		t.Errorf("%+v", w.Round)
	}
}

func TestHeldDronesAreReplacedAndTheirIDsRest(t *testing.T) {
	w, a, _ := duel(Rules{Mode: Horde, Drones: 50}, Vec{X: 100, Y: 500}, Vec{X: 200, Y: 500})
	dead := w.Drones()[0]
	id := dead.ID
	w.kill(dead, a)
	if w.run(2); len(w.Drones()) != 50 || w.Body(id) != nil {
		t.Errorf("%d drones; the dead one's ID has %v", len(w.Drones()), w.Body(id))
	}
}

func TestADoorNeverClosesOnAnyone(t *testing.T) {
	w, a, _ := duel(Rules{}, Vec{X: 470, Y: 340}, Vec{X: 200, Y: 500})
	door := w.Body(testDoor)
	a.Steer = Vec{X: 1}
	if w.run(10); a.Pos.X > 485.01 || !w.happened(Touched) {
		t.Fatalf("at %v against a closed door", a.Pos)
	}
	w.SetActive(door, false)
	if w.run(10); w.SetActive(door, true) {
		t.Errorf("closed on an avatar at %v", a.Pos)
	}
	if w.run(10); !w.SetActive(door, true) {
		t.Errorf("would not close behind an avatar at %v", a.Pos)
	}
}

func TestPickupsGiveOnlyWhatIsOfUse(t *testing.T) {
	w, a, _ := duel(Rules{}, Vec{X: 100, Y: 500}, Vec{X: 200, Y: 500})
	if w.Give(w.Body(testHealth), a) {
		t.Error("health for the healthy")
	}
	if a.Health = 70; !w.Give(w.Body(testHealth), a) || a.Health != 100 {
		t.Errorf("health %d", a.Health)
	}
	for i, want := range []bool{true, true, false} {
		if w.Give(w.Body(testRocket), a) != want || int(a.Ammo[Rocket]) != min(i+1, 2)*Rocket.Spec().Pack {
			t.Errorf("after pack %d: ammunition %v", i+1, a.Ammo)
		}
	}
}

func TestSteeringCannotCheatOrPoison(t *testing.T) {
	w, a, b := duel(Rules{Pace: PaperPace}, Vec{X: 100, Y: 500}, Vec{X: 200, Y: 600})
	a.Steer, b.Steer, b.Aim = Vec{X: 1000}, Vec{X: math.NaN()}, math.Inf(1)
	if w.run(60); math.Abs(a.Pos.X-130) > 1e-6 || b.Pos != (Vec{X: 200, Y: 600}) || w.Fire(b) {
		t.Errorf("at %v and %v", a.Pos, b.Pos)
	}
}

func TestNearFindsExactlyWhatIsNear(t *testing.T) {
	w, _, _ := duel(Rules{Drones: 300}, Vec{X: 100, Y: 500}, Vec{X: 200, Y: 500})
	for i, drone := range w.Drones() {
		drone.Steer = Heading(float64(i))
	}
	w.run(150)
	for _, radius := range []float64{0, 20, 130, 1e9} {
		for _, from := range w.Drones()[:20] {
			want := 0
			for _, b := range w.Bodies() {
				if b.Kind != Door && b.Pos.Dist(from.Pos) <= radius {
					want++
				}
			}
			if got := len(w.Near(nil, from.Pos, radius, MaxBodies)); got != want {
				t.Fatalf("%d within %v of %v, want %d", got, radius, from.Pos, want)
			}
		}
	}
}

func TestNobodyInheritsAWinnersID(t *testing.T) {
	w, a, b := duel(Rules{Goal: 1}, Vec{X: 100, Y: 500}, Vec{X: 400, Y: 500})
	w.kill(b, a)
	if w.Step(); w.Round.Winner != a.ID {
		t.Fatalf("round %+v", w.Round)
	}
	w.RemoveAvatar(a)
	if late := w.AddAvatar("late", Bot); late.ID == w.Round.Winner {
		t.Error("a newcomer has won the round")
	}
}

func TestEveryModeHasItsWordsAndEnds(t *testing.T) {
	for _, name := range Modes() {
		w, _, _ := duel(Rules{Mode: name, Length: 2 * time.Second}, Vec{X: 100, Y: 500}, Vec{X: 200, Y: 500})
		w.run(TickRate)
		if spec := w.Rules.Spec(); !w.Rules.Valid() || spec.Title == "" || spec.Summary == "" || spec.Unit == "" || spec.Goal <= 0 ||
			w.Rules.GoalText() == "" || !w.Round.Over || w.Rules.Verdict(w.Round, "") == "" {
			t.Errorf("%s: %+v, %+v", name, spec, w.Round)
		}
	}
}

func TestRulesFromElsewhereAreChecked(t *testing.T) {
	spec := ModeSpec{Name: "tag", Title: "Tag", Sides: Alone}
	loud := spec
	loud.Title = "\x1b[31m"
	for _, test := range []struct {
		rules Rules
		want  bool
	}{{Rules{Mode: "tag", Script: &spec}, true}, {Rules{Mode: "tag"}, false}, {Rules{Mode: Teams, Script: &spec}, false}, {Rules{Mode: "tag", Script: &loud}, false}} {
		if test.rules.WithDefaults().Valid() != test.want {
			t.Errorf("%+v: want %v", test.rules, test.want)
		}
	}
}

func TestWeaponsCycleOverWhatCanBeFired(t *testing.T) {
	ammo := Ammo{Rocket: 1}
	if ammo.Next(Plasma, 1) != Rocket || ammo.Next(Rocket, -1) != Plasma || ammo.Next(ammo.Next(Rifle, -1), 1) != Rifle || WeaponCount > 16 {
		t.Errorf("after plasma comes %d, of %d weapons", ammo.Next(Plasma, 1), WeaponCount)
	}
}

func TestAReturningPlayerKeepsIDAndTeam(t *testing.T) {
	w := New(testLevel(), Rules{Mode: Teams}, 0, 1)
	back, twin := w.AddAvatarAs("back", Person, 7, Orange), w.AddAvatarAs("twin", Person, 7, Loners)
	if back.ID != 7 || back.Team != Orange || twin.ID != 0 || twin.Team != Blue {
		t.Errorf("%+v and %+v", back, twin)
	}
	if life := back.Life; !w.SetTeam(back, Blue) || back.Life == life || back.Pos.X > 500 || w.SetTeam(back, Swarm) {
		t.Errorf("after changing sides: %+v", back)
	}
}
