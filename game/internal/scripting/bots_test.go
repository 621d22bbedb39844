package scripting

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// stuckWatch finds the longest time that a living bot stays within its own width of one place.
type stuckWatch struct {
	anchors [world.MaxAvatars]world.Vec
	since   [world.MaxAvatars]world.Tick
	longest time.Duration
	where   world.Vec
}

func (s *stuckWatch) look(w *world.World) {
	for _, b := range w.Avatars() {
		if !b.Active || b.Pos.Dist(s.anchors[b.ID]) > 2*b.Radius() {
			s.anchors[b.ID], s.since[b.ID] = b.Pos, w.Tick
		}
		if d := world.Duration(w.Tick.Since(s.since[b.ID])); d > s.longest {
			s.longest, s.where = d, b.Pos
		}
	}
}

func TestBotsPlayEveryLevelAndMode(t *testing.T) {
	var fired [world.Rail + 1]int
	for _, name := range levels.Names() {
		for _, mode := range world.Modes() {
			t.Run(fmt.Sprint(name, "/", mode), func(t *testing.T) {
				const easy, hard, bots = 0, 2, 6
				s := newStage(level(t, name), world.Rules{Mode: mode}, bots, Options{Seed: 1})
				taken, deadline := 0, s.w.Round.Ends
				s.onEvents = func(events []world.Event) {
					for _, e := range events {
						if e.Kind == world.Fired && e.Weapon <= world.Rail {
							fired[e.Weapon]++
						} else if e.Kind == world.Took {
							taken++
						}
					}
				}
				var stuck stuckWatch
				for !s.w.Round.Over {
					s.step()
					stuck.look(s.w)
				}
				var scores [3]int
				for _, b := range s.w.Avatars() {
					scores[s.actors[b.ID].skill] += b.Score
				}
				if s.w.Tick == deadline {
					t.Error("the clock ended the round, and not its goal")
				}
				if stuck.longest > 3*time.Second {
					t.Errorf("a bot was stuck for %v at %v", stuck.longest, stuck.where)
				}
				if !slices.IsSorted(scores[:]) || scores[hard] < 3*scores[easy]/2 {
					t.Errorf("easy, normal and hard scored %v", scores)
				}
				if stats := s.Stats(); taken == 0 || len(s.said) > 0 || stats.Deferred+stats.MissedDeadlines > 0 {
					t.Errorf("%d pickups taken; %+v; scripts said %q", taken, stats, s.said)
				}
			})
		}
	}
	if slices.Contains(fired[:], 0) {
		t.Errorf("shots by weapon: %v", fired)
	}
}

func TestAHardBotWinsADuel(t *testing.T) {
	for _, name := range levels.Names() {
		s := newStage(level(t, name), world.Rules{Goal: 10}, 3, Options{Seed: 2})
		s.w.RemoveAvatar(s.w.Avatars()[1]) // the normal one
		s.until(t, "the round ends", 4*time.Minute, func() bool { return s.w.Round.Over })
		if winner := s.w.Round.Winner; winner == world.Nobody || skills[s.actors[winner].skill] != "hard" {
			t.Errorf("%s: %+v against %+v", name, s.w.Avatars()[0].Tally, s.w.Avatars()[1].Tally)
		}
	}
}

func TestBotsMissLikePeople(t *testing.T) {
	firstShot := map[string]time.Duration{}
	for _, skill := range skills {
		bare := *level(t, "open")
		bare.Fixtures = nil
		s := newStage(&bare, world.Rules{Endless: true}, 1, Options{Skill: skill, Seed: 1})
		dodger := s.w.AddAvatar("dodger", world.Puppet)
		at, shots, hits := world.Middle(), 0, 0
		s.w.Teleport(s.w.Avatars()[0], at.Add(world.Vec{X: 200}))
		s.onEvents = func(events []world.Event) {
			for _, e := range events {
				if e.Kind == world.Fired {
					shots++
				} else if e.Kind == world.Hurt {
					hits++
				}
			}
			at = at.Add(world.Heading(float64(s.w.Tick / 30 * 2)).Scale(3)) // it turns twice a second
			s.w.Place(dodger, at, false)
		}
		firstShot[skill] = s.until(t, "a shot", 5*time.Second, func() bool { return shots > 0 })
		s.run(time.Minute)
		if share := float64(hits) / float64(shots); share < 0.1 || share > 0.85 {
			t.Errorf("a %s bot hit with %d shots of %d", skill, hits, shots)
		}
	}
	if firstShot["hard"] < 180*time.Millisecond || firstShot["easy"] <= firstShot["hard"] {
		t.Errorf("first shots after %v", firstShot)
	}
}

func TestABotAimsByALateView(t *testing.T) {
	own := scripts(t, `mode Trial { behavior Begin on roundStart { spawn("Eye", vec(WIDTH, HEIGHT) / 2); } }
		marker Eye { behavior Watch(entity who) on input("use") { print(round(who.shownPos.x - who.pos.x), round(who.shownVel.x)); } }`)
	s := newStage(bare(t), own.Rules(world.Rules{Mode: "trial"}), 0, Options{Scripts: own})
	runner := s.person(world.Middle())
	look := func(steer world.Vec, d time.Duration, want string) {
		t.Helper()
		runner.Steer = steer
		s.run(d)
		s.w.Use(runner)
		s.finishStep()
		if s.step(); len(s.said) == 0 || s.said[len(s.said)-1] != want {
			t.Errorf("scripts said %q, want %q last", s.said, want)
		}
	}
	look(world.Vec{X: 1}, 250*time.Millisecond, "Eye: 0 180")
	look(world.Vec{X: -1}, 17*time.Millisecond, "Eye: 12 180") // two ticks after it turned round
	look(world.Vec{X: -1}, 50*time.Millisecond, "Eye: 0 -180")
}

func TestEveryKindOfDroneFindsAndHurtsAPlayer(t *testing.T) {
	for _, name := range levels.Names() {
		s := newStage(level(t, name), world.Rules{Mode: world.Horde, Drones: 40, Endless: true}, 0, Options{Seed: 1})
		s.w.Place(s.w.AddAvatar("bait", world.Puppet), world.At(s.w.Level.Spawns[0].At), true)
		hurtBy := map[world.Weapon]bool{}
		s.onEvents = func(events []world.Event) {
			for _, e := range events {
				if e.Kind == world.Hurt && e.Victim == world.Avatar {
					hurtBy[e.Weapon] = true
				}
			}
		}
		s.until(t, name+": a bite, a dart and a slam", 30*time.Second, func() bool { return len(hurtBy) == 3 })
	}
}

func TestDronesKeepApart(t *testing.T) {
	s := newStage(level(t, "open"), world.Rules{Mode: world.Horde, Drones: 60, Endless: true}, 0, Options{Seed: 1})
	s.w.Place(s.w.AddAvatar("bait", world.Puppet), world.Middle(), true)
	s.run(15 * time.Second)
	crowded := 0
	for _, b := range s.w.Drones() {
		if len(s.w.Near(nil, b.Pos, b.Radius()/2, 2)) > 1 {
			crowded++
		}
	}
	if crowded > 12 {
		t.Errorf("%d of 60 drones sit on top of another", crowded)
	}
}

func TestASeedRepeats(t *testing.T) {
	play := func() string {
		s := horde(t, 100, Options{Seed: 7, Budget: 30 * time.Microsecond})
		s.run(5 * time.Second)
		return fmt.Sprint(s.Stats(), s.w.Things(nil))
	}
	if first, second := play(), play(); first != second {
		t.Error("two runs of one seed differ")
	}
}

func TestABotFightsWithWhateverItIsGiven(t *testing.T) {
	for _, weapon := range weaponNames(playersWeapons) {
		s := trialStage(t, level(t, "foundry"), 4, 1, fmt.Sprintf(`behavior Arm(entity who) on join { take(who); give(who, %q); }`, weapon))
		kills, suicides := 0, 0
		s.onEvents = func(events []world.Event) {
			for _, e := range events {
				if e.Kind == world.Destroyed && e.Actor == e.Target {
					suicides++
				} else if e.Kind == world.Destroyed && e.Victim == world.Avatar && e.Weapon.Spec().Name == weapon {
					kills++
				}
			}
		}
		var stuck stuckWatch
		for range world.Ticks(2 * time.Minute) {
			s.step()
			stuck.look(s.w)
		}
		if kills < 15 || suicides > kills/10 || stuck.longest > 3*time.Second || len(s.said) > 0 {
			t.Errorf("%s: %d kills and %d suicides; stuck for %v; scripts said %q", weapon, kills, suicides, stuck.longest, s.said)
		}
	}
}
