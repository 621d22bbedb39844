package scripting

import (
	"fmt"
	"testing"
	"time"

	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// bare returns a level with only its outer walls.
func bare(t testing.TB) *levels.Level {
	l := *level(t, "open")
	l.Fixtures = nil
	for row := 1; row < levels.Rows-1; row++ {
		clear(l.Walls[row][1 : levels.Cols-1])
	}
	return &l
}

// trialStage plays a mode, with Lava declared, whose behaviours are given.
func trialStage(t testing.TB, l *levels.Level, bots int, seed uint64, behaviors string) *stage {
	own := scripts(t, "hazard Lava { radius = 60; damage = 4; }\nmode Trial { goal = 1000;\n"+behaviors+"}")
	return newStage(l, own.Rules(world.Rules{Mode: "trial"}), bots, Options{Scripts: own, Seed: seed})
}

func (s *stage) inHazard(b *world.Body) bool {
	for _, a := range s.markers {
		if b.Active && a.hurts() && a.marker.Covers(b.Pos, 0) {
			return true
		}
	}
	return false
}

func TestFightingBotsKeepOutOfHazards(t *testing.T) {
	for _, name := range []string{"open", "foundry"} {
		s := trialStage(t, level(t, name), 6, 1, `behavior Lay on roundStart {
			for (int i = 0; i < 6; i++) spawn("Lava", vec(300 + 200 * (i % 3), 250 + 250 * (i / 3)));
		}`)
		inside, ticks := 0, world.Ticks(time.Minute)
		for range ticks {
			s.step()
			for _, b := range s.w.Avatars() {
				if s.inHazard(b) {
					inside++
				}
			}
		}
		kills := 0
		for _, b := range s.w.Avatars() {
			kills += b.Deaths
		}
		share := float64(inside) / float64(6*ticks)
		if share > 0.005 || kills < 15 || len(s.said) > 0 {
			t.Errorf("%s: bots spent %.1f%% of their time in lava, and killed %d; scripts said %q", name, 100*share, kills, s.said)
		}
	}
}

func TestABotLeavesAHazardByTheShortestWay(t *testing.T) {
	for bots := 1; bots <= 2; bots++ { // alone, and in a fight
		s := trialStage(t, bare(t), bots, 1, `behavior Lay on start {
			wait(2000);
			setRadius(spawn("Lava", avatars()[0].pos + vec(150, 0)), 200);
		}`)
		bot := s.w.Avatars()[0]
		s.run(1500 * time.Millisecond)
		for i, b := range s.w.Avatars() {
			s.w.Teleport(b, world.Vec{X: 400, Y: 250 + 250*float64(i)})
		}
		s.until(t, "the lava comes", time.Second, func() bool { return s.inHazard(bot) })
		s.until(t, "it has gone the 50 cells", 900*time.Millisecond, func() bool { return bot.Active && !s.inHazard(bot) })
	}
}

func TestABotCrossesAHazardOnlyIfItMust(t *testing.T) {
	for _, bridge := range []bool{true, false} {
		s := trialStage(t, bare(t), 1, 1, fmt.Sprintf(`behavior Lay on roundStart {
			for (int y = %d; y < HEIGHT; y += 40) spawn("Lava", vec(500, y));
		}
		behavior Send on clock(200) { order(avatars()[0], vec(850, 600), 0); }`, map[bool]int{true: 160}[bridge]))
		bot, burnt := s.w.Avatars()[0], 0
		s.w.Teleport(bot, world.Vec{X: 150, Y: 600})
		s.until(t, "it arrives", 15*time.Second, func() bool {
			if s.inHazard(bot) {
				burnt++
			}
			return bot.Pos.Dist(world.Vec{X: 850, Y: 600}) < 20
		})
		if bridge != (burnt == 0) || burnt > world.TickRate {
			t.Errorf("with a way round (%v), it was in lava for %d ticks", bridge, burnt)
		}
	}
}

func TestAFleeingBotKeepsAwayAndShoots(t *testing.T) {
	const gap = 200
	for _, name := range []string{"open", "foundry", "citadel"} {
		s := trialStage(t, level(t, name), 1, 1, fmt.Sprintf(`behavior Warn on clock(200) { if (len(avatars()) > 1) flee(avatars()[0], avatars()[1].pos, %d); }`, gap))
		bot, chaser := s.w.Avatars()[0], s.w.AddAvatar("chaser", world.Puppet)
		at, caught, near, hits, ticks := s.w.Terrain.Nearest(world.Middle(), 30), 0, 0, 0, world.Ticks(time.Minute)
		s.onEvents = func(events []world.Event) {
			for _, e := range events {
				if e.Kind == world.Hurt && e.Actor == bot.ID {
					hits++
				}
			}
		}
		for range ticks {
			way, _ := s.w.Terrain.Route(at, bot.Pos, 30)
			at = at.Add(way.Scale(1.8)) // at 60% of a player's speed
			s.w.Place(chaser, at, false)
			if s.step(); bot.Pos.Dist(at) < 50 {
				caught++
			} else if bot.Pos.Dist(at) < gap*3/4 {
				near++
			}
		}
		if caught > ticks/50 || near > ticks/4 || hits < 10 || len(s.said) > 0 {
			t.Errorf("%s: of %d ticks it was caught for %d and near for %d, and it hit %d times; scripts said %q", name, ticks, caught, near, hits, s.said)
		}
	}
}

func TestFleeAndOrderReplaceEachOtherAndLapse(t *testing.T) {
	s := trialStage(t, bare(t), 1, 1, `behavior Tell on start {
		wait(100);
		entity bot = avatars()[0];
		order(bot, vec(1, 2), 3);
		flee(bot, vec(4, 5), 6);
		print(bot.hasOrder, bot.fleeing, bot.orderRadius);
		order(bot, vec(1, 2), 3);
		print(bot.hasOrder, bot.fleeing, bot.orderRadius);
		flee(bot, vec(4, 5), 6);
		wait(2100);
		print(bot.hasOrder, bot.fleeing);
	}`)
	s.run(3 * time.Second)
	if got, want := fmt.Sprint(s.said), "[Trial: false true 6 Trial: true false 3 Trial: false false]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// BenchmarkBotsAmongHazards is a step of eight bots among 64 hazards that never keep still.
func BenchmarkBotsAmongHazards(b *testing.B) {
	s := trialStage(b, level(b, "foundry"), 8, 1, `behavior Lay on roundStart { for (int i = 0; i < 64; i++) spawn("Lava", randomPlace()); }
	behavior Stir on clock(200) { for (entity lava in markers()) setRadius(lava, random(10, 90)); }`)
	for b.Loop() {
		s.step()
	}
}

func TestBotsKeepInsideAClosingRing(t *testing.T) {
	own := scripts(t, `hazard Storm { outside = true; radius = 700; damage = 4; }
		mode Trial { goal = 1000; behavior Close on roundStart { setRadius(spawn("Storm", vec(400, 350)), 120, 30000); } behavior Spare on damage { setDamage(0); } }`)
	for _, name := range []string{"open", "foundry"} {
		s := newStage(level(t, name), own.Rules(world.Rules{Mode: "trial"}), 6, Options{Scripts: own, Seed: 1})
		outside, ticks := 0, world.Ticks(40*time.Second)
		for range ticks {
			s.step()
			for _, b := range s.w.Avatars() {
				if s.inHazard(b) {
					outside++
				}
			}
		}
		if share := float64(outside) / float64(6*ticks); share > 0.02 || len(s.said) > 0 {
			t.Errorf("%s: bots spent %.1f%% of their time outside; scripts said %q", name, 100*share, s.said)
		}
	}
}
