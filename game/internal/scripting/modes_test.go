package scripting

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"deadreckon/assets"
	"deadreckon/game/internal/world"
)

func modeStage(t testing.TB, levelName string, rules world.Rules, bots int, options Options) *stage {
	return newStage(level(t, levelName), options.Scripts.Rules(rules), bots, options)
}

func (s *stage) marksOf(shape world.Shape) (marks []world.Mark) {
	for _, m := range s.w.Objectives.Marks {
		if m.Shape == shape {
			marks = append(marks, m)
		}
	}
	return marks
}

// walk steers an avatar to a place.
func (s *stage) walk(t *testing.T, b *world.Body, to world.Vec) {
	t.Helper()
	s.until(t, fmt.Sprint(b.Name, " gets to ", to), 20*time.Second, func() bool {
		b.Steer, _ = s.w.Terrain.Route(b.Pos, to, 30)
		return b.Pos.Dist(to) < 5
	})
	b.Steer = world.Vec{}
	s.run(100 * time.Millisecond)
}

func TestTheShippedModesAreShortAndClean(t *testing.T) {
	own := map[string][]byte{}
	for _, f := range stockFiles() {
		own[f.name] = must(assets.Scripts.ReadFile(f.name))
		if lines := strings.Count(string(f.source), "\n"); f.mode != nil && lines >= 150 {
			t.Errorf("%s has %d lines", f.name, lines)
		}
	}
	if warnings := must(Compile(own)).Warnings(Setting{}); len(warnings) > 0 {
		t.Error(warnings)
	}
}

func TestTheRulesOfCaptureTheFlag(t *testing.T) {
	s := modeStage(t, "harbor", world.Rules{Mode: "ctf", Goal: 2}, 0, Options{})
	ann, bob := s.w.AddAvatar("Ann", world.Person), s.w.AddAvatar("Bob", world.Person)
	s.run(2 * time.Second)
	blueHome, orangeHome, middle := world.Vec{X: 100, Y: 375}, world.Vec{X: 900, Y: 375}, world.Middle()
	expect := func(news string, blueCarrier, orangeCarrier world.ID, score int) {
		t.Helper()
		flags := s.marksOf(world.ShapeFlag)
		if got := s.w.Objectives.Announcement.Text; got != news || flags[0].Carrier != blueCarrier || flags[1].Carrier != orangeCarrier ||
			s.w.Round.TeamScores[world.Blue] != score || len(s.said) > 0 {
			t.Fatalf("want %q; got %q, flags %+v, round %+v, said %q", news, got, flags, s.w.Round, s.said)
		}
	}
	const nobody = world.Nobody
	s.walk(t, ann, orangeHome)
	expect("Ann has the orange flag", nobody, ann.ID, 0)
	s.walk(t, bob, blueHome)
	s.walk(t, bob, middle)
	s.walk(t, ann, blueHome)
	expect("Bob has the blue flag", bob.ID, ann.ID, 0) // her own flag is away

	s.w.Harm(bob, 100)
	s.run(100 * time.Millisecond)
	expect("Bob dropped the blue flag", nobody, ann.ID, 0)
	if at := s.marksOf(world.ShapeFlag)[0].At; at.Dist(middle) > 6 {
		t.Errorf("it fell at %v", at)
	}
	if took := s.until(t, "it goes home, and she scores", 17*time.Second, func() bool { return ann.Score == 1 }); took < 14*time.Second {
		t.Errorf("it lay for %v", took)
	}
	s.step()
	expect("Ann scores for blue", nobody, nobody, 1)

	s.walk(t, bob, blueHome)
	s.walk(t, bob, middle)
	s.w.RemoveAvatar(bob)
	s.run(100 * time.Millisecond)
	expect("Bob dropped the blue flag", nobody, nobody, 1)
	s.walk(t, ann, middle)
	expect("Ann returned the blue flag", nobody, nobody, 1)
	s.walk(t, ann, orangeHome)
	s.walk(t, ann, blueHome.Add(world.Vec{X: 50}))
	ann.Steer = world.Vec{X: -1}
	s.run(time.Second)
	if !s.w.Round.Over || s.w.Rules.Verdict(s.w.Round, "") != "Blue wins, 2 to 0" {
		t.Errorf("%+v", s.w.Round)
	}
}

func TestTheRulesOfKingOfTheHill(t *testing.T) {
	s := modeStage(t, "summit", world.Rules{Mode: "hill"}, 0, Options{})
	ann, bob := s.w.AddAvatar("Ann", world.Person), s.w.AddAvatar("Bob", world.Person)
	hill := func() world.Mark { return s.w.Objectives.Marks[0] }
	s.w.Teleport(ann, world.Middle())
	if s.run(10500 * time.Millisecond); ann.Score != 10 || s.w.Round.TeamScores[world.Blue] != 10 || hill().Color != world.ColorBlue {
		t.Errorf("alone for ten seconds: %+v, %+v", s.w.Round, hill())
	}
	s.w.Teleport(bob, world.Middle())
	if s.run(10 * time.Second); ann.Score != 10 || bob.Score != 0 || hill().Label != "Contested" {
		t.Errorf("contested: %+v, %+v", s.w.Round, hill())
	}
	if s.run(20 * time.Second); hill().At.Dist(world.Middle()) < 200 || len(s.w.Objectives.Marks) != 1 || s.w.Objectives.Counters[0].Value != 40 || len(s.said) > 0 {
		t.Errorf("after 40 s: %+v, said %q", s.w.Objectives, s.said)
	}
}

// deafBot is the game's bot, except that it takes no orders.
func deafBot() *Contestant {
	source := strings.ReplaceAll(string(must(assets.Scripts.ReadFile("scripts/bot.yhv"))), "hasOrder", "false")
	return must(NewContestant("deaf.yhv", []byte(source)))
}

// contest plays a round of three against three, and returns it and its length.
func contest(t testing.TB, mode world.Mode, levelName string, seed uint64, blue, orange *Contestant) (world.Round, time.Duration) {
	options := Options{Seed: seed}
	for range 3 {
		options.Lineup = append(options.Lineup, Seat{"b", blue, world.Blue}, Seat{"o", orange, world.Orange})
	}
	s := modeStage(t, levelName, world.Rules{Mode: mode}, 0, options)
	for !s.w.Round.Over {
		s.step()
	}
	if len(s.said) > 0 {
		t.Errorf("%s on %s: %q", mode, levelName, s.said)
	}
	return s.w.Round, world.Duration(int(s.w.Tick))
}

func TestBotsPlayTheObjective(t *testing.T) {
	normal, _ := StockContestant("normal")
	for _, test := range []struct {
		mode  world.Mode
		level string
	}{{"ctf", "harbor"}, {"ctf", "foundry"}, {"hill", "summit"}, {"hill", "warren"}} {
		round, _ := contest(t, test.mode, test.level, 1, deafBot(), normal)
		if goal := stockSpec(test.mode).Goal; round.TeamScores[world.Orange] < goal {
			t.Errorf("%s on %s, against bots that only fight: %v of %d", test.mode, test.level, round.TeamScores, goal)
		}
	}
}

func stockSpec(mode world.Mode) world.ModeSpec {
	return (*Scripts)(nil).Rules(world.Rules{Mode: mode}).Spec()
}

// BenchmarkObjectives plays 20 rounds of each pairing, with the sides swapped in every other.
func BenchmarkObjectives(b *testing.B) {
	const rounds = 20
	stock := func(skill string) *Contestant { c, _ := StockContestant(skill); return c }
	for _, mode := range []world.Mode{"ctf", "hill"} {
		for _, levelName := range stockSpec(mode).Levels {
			for _, pair := range []struct {
				name        string
				ours, rival *Contestant
			}{{"normal-deaf", stock("normal"), deafBot()}, {"normal-normal", stock("normal"), stock("normal")}, {"hard-easy", stock("hard"), stock("easy")}} {
				b.Run(fmt.Sprintf("%s/%s/%s", mode, levelName, pair.name), func(b *testing.B) {
					figures := map[string]float64{"ns/op": 0, "%won": 0, "%blue-won": 0, "%drawn": 0}
					for seed := range uint64(rounds) {
						sides, us, them := [2]*Contestant{pair.ours, pair.rival}, world.Blue, world.Orange
						if seed%2 == 1 {
							sides[0], sides[1], us, them = sides[1], sides[0], them, us
						}
						round, took := contest(b, mode, levelName, 100+seed, sides[0], sides[1])
						for name, holds := range map[string]bool{"%won": round.WinnerTeam == us, "%blue-won": round.WinnerTeam == world.Blue, "%drawn": round.WinnerTeam == world.Loners} {
							if holds {
								figures[name] += 100
							}
						}
						figures["score"] += float64(round.TeamScores[us])
						figures["rival-score"] += float64(round.TeamScores[them])
						figures["seconds"] += took.Seconds()
					}
					for name, sum := range figures {
						b.ReportMetric(sum/rounds, name)
					}
				})
			}
		}
	}
}
