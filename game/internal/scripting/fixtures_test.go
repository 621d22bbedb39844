package scripting

import (
	"io/fs"
	"strings"
	"testing"
	"time"

	"deadreckon/assets"
	"deadreckon/game/internal/world"
)

var east = world.Vec{X: 1}

func endless(t *testing.T, name string) *stage {
	s := newStage(level(t, name), world.Rules{Endless: true}, 0, Options{})
	s.step()
	return s
}

func airlock(t *testing.T) (s *stage, west, east *world.Body) {
	s = endless(t, "drydock")
	doors := s.fixtures(world.Door)
	if doors[0].Pos.X > doors[1].Pos.X {
		return s, doors[1], doors[0]
	}
	return s, doors[0], doors[1]
}

func TestTheUseKeyOpensAndShutsADoor(t *testing.T) {
	s, door, far := airlock(t)
	user := s.person(door.Pos.Add(east.Scale(-80)))
	s.w.Use(user)
	s.until(t, "the door opens", 100*time.Millisecond, func() bool { return !door.Active })
	if s.run(time.Second); door.Active || !far.Active {
		t.Fatalf("closed: this door %v, the far one %v", door.Active, far.Active)
	}
	s.w.Use(user)
	s.until(t, "the door shuts", 200*time.Millisecond, func() bool { return door.Active })
}

func TestAnAirlockOpensOneDoorAtATime(t *testing.T) {
	s, westDoor, eastDoor := airlock(t)
	a, b := s.person(westDoor.Pos.Add(east.Scale(-60))), s.person(eastDoor.Pos.Add(east.Scale(60)))
	a.Steer, b.Steer = east, east.Scale(-1)
	s.until(t, "both are through", 4*time.Second, func() bool {
		if !westDoor.Active && !eastDoor.Active {
			t.Fatal("both doors are open")
		}
		return a.Pos.X > eastDoor.Pos.X && b.Pos.X < westDoor.Pos.X
	})
}

func TestAJammedAirlockGivesWay(t *testing.T) {
	s, westDoor, eastDoor := airlock(t)
	s.w.Use(s.person(westDoor.Pos.Add(east.Scale(-60))))
	s.run(200 * time.Millisecond)
	s.person(westDoor.Pos)
	s.person(eastDoor.Pos.Add(east.Scale(30))).Steer = east.Scale(-1)
	if took := s.until(t, "the other door opens", 2*time.Second, func() bool { return !eastDoor.Active }); took < time.Second {
		t.Errorf("it gave way after only %v", took)
	}
}

func TestOnlyOneOfTwoGetsAPickup(t *testing.T) {
	for budget := time.Nanosecond; budget < 2*time.Microsecond; budget += 50 { // wherever the script is stopped
		s := endless(t, "open")
		s.SetBudget(budget)
		pickup, taken := s.fixtures(world.Pickup)[0], 0
		s.person(pickup.Pos).Health, s.person(pickup.Pos).Health = 10, 10
		s.onEvents = func(events []world.Event) {
			for _, e := range events {
				if e.Kind == world.Took {
					taken++
				}
			}
		}
		if s.run(time.Second); taken != 1 || pickup.Active {
			t.Fatalf("budget %v: taken %d times", budget, taken)
		}
		s.until(t, "it is back", 16*time.Second, func() bool { return pickup.Active })
	}
}

func TestATurretFiresAndIsRepaired(t *testing.T) {
	s := endless(t, "citadel")
	turret := s.fixtures(world.Turret)[0]
	intruder := s.person(turret.Pos.Add(east.Scale(100)))
	s.until(t, "the turret hits", 3*time.Second, func() bool { return intruder.Health < 100 })
	intruder.Aim = world.Angle(east.Scale(-1))
	s.until(t, "the turret falls", 3*time.Second, func() bool { s.w.Fire(intruder); return !turret.Active })
	s.until(t, "the turret is repaired", 21*time.Second, func() bool { return turret.Active })
}

func TestTheGamesScriptsUseTheWholeModel(t *testing.T) {
	var all string
	for _, file := range must(fs.Glob(assets.Scripts, "scripts/*.yhv")) {
		all += string(must(assets.Scripts.ReadFile(file)))
	}
	for _, feature := range []string{"on start", "on clock(", "on input(", "on collision", "on when(", "external behavior",
		"PBehCall(Strafe, Shoot)", "Lock(", "conflict(Travel, Fight)", "conflict(Pass, partners.Pass)"} {
		if !strings.Contains(all, feature) {
			t.Errorf("no script has %s", feature)
		}
	}
}
