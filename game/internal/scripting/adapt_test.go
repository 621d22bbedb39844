package scripting

import (
	"testing"
	"time"

	"deadreckon/game/internal/world"
)

// soloStage has five bots, and a person who has just had a run of kills or deaths.
func soloStage(t *testing.T, mode world.Mode, options Options, kills, deaths int) (*stage, *world.Body) {
	s := newStage(bare(t), world.Rules{Mode: mode}, 5, options)
	person := s.person(world.Middle())
	s.run(100 * time.Millisecond)
	person.Kills, person.Deaths = kills, deaths
	s.w.Award(person, kills)
	s.step()
	return s, person
}

func (s *stage) isMixed() bool {
	for _, b := range s.w.Avatars() {
		if a := s.actors[b.ID]; a.prowess() != float64(int(b.ID)%len(skills)) {
			return false
		}
	}
	return true
}

func TestFormMovesTheBotsAndOutlastsTheRound(t *testing.T) {
	for _, mode := range []world.Mode{world.Deathmatch, world.Teams} {
		rival := func(form *Form, kills, deaths int) float64 {
			s, person := soloStage(t, mode, Options{Skill: AdaptiveSkill, Form: form}, kills, deaths)
			a := s.actors[0]
			if !a.body.Opposes(person) {
				a = s.actors[1]
			}
			if a.skill != int(a.body.ID) {
				t.Errorf("%s: a stored script would read the skill %d", mode, a.skill)
			}
			return a.prowess()
		}
		var good, bad Form
		newcomer, winning, losing := rival(nil, 0, 0), rival(&good, 1, 0), rival(&bad, 0, 2)
		if !(losing < newcomer && newcomer < winning) {
			t.Errorf("%s: prowess is %v at first, %v after kills and %v after deaths", mode, newcomer, winning, losing)
		}
		if won, lost := rival(&good, 0, 0), rival(&bad, 0, 0); !(lost < newcomer && newcomer < won && won < winning) {
			t.Errorf("%s: the next round begins at %v after kills, and %v after deaths", mode, won, lost)
		}
		if most, least := rival(nil, 15, 0), rival(nil, 0, 50); most != mostProwess || least != leastProwess {
			t.Errorf("%s: prowess goes from %v to %v", mode, least, most)
		}
	}
}

func TestBotsFollowOnlyAnOpponentWhoIsAlone(t *testing.T) {
	if s, _ := soloStage(t, world.Deathmatch, Options{Skill: MixedSkill}, 3, 0); !s.isMixed() {
		t.Error("mixed bots follow")
	}
	if s, _ := soloStage(t, world.Horde, Options{Skill: AdaptiveSkill}, 3, 0); !s.isMixed() {
		t.Error("allies against the horde follow")
	}
	s, person := soloStage(t, world.Deathmatch, Options{Skill: AdaptiveSkill}, 3, 0)
	before, friend := *s.options.Form, s.person(world.Middle())
	person.Deaths += 5
	if s.step(); !s.isMixed() {
		t.Error("bots follow one of two people")
	}
	s.w.RemoveAvatar(friend)
	if s.run(50 * time.Millisecond); s.isMixed() || *s.options.Form != before {
		t.Errorf("once the friend has left the form is %+v, and was %+v", *s.options.Form, before)
	}
}

func TestTheDeficitShrinksWithThePersonsOwnWork(t *testing.T) {
	s, person := soloStage(t, world.Teams, Options{Skill: AdaptiveSkill}, 0, 0)
	for _, b := range s.w.Avatars() {
		b.Kills, b.Score = 10, 10
	}
	deficit := func(kills int) float64 {
		person.Kills, person.Score = kills, kills
		return s.deficit(person)
	}
	if idle, weak, fair, strong := deficit(0), deficit(5), deficit(10), deficit(20); !(idle > weak && weak > 0) || fair != 0 || strong != 0 {
		t.Errorf("the deficit is %v with no kills, %v with half the bots', %v with as many and %v with twice", idle, weak, fair, strong)
	}
}

func TestThreeKillsBeforeAnyBotsMakeTheRivalsHard(t *testing.T) {
	s, person := soloStage(t, world.Deathmatch, Options{Skill: AdaptiveSkill}, 0, 0)
	for range 3 {
		person.Kills++
		s.w.Award(person, 1)
		s.step()
	}
	if level := s.options.Form.level; level < 3.5 {
		t.Errorf("the form is %v", level)
	}
}

func TestWithNoGoalBotsFollowWhoHasDiedLeast(t *testing.T) {
	s, person := soloStage(t, world.Deathmatch, Options{Skill: AdaptiveSkill}, 0, 0)
	s.w.Rules.Script = &world.ModeSpec{Sides: world.Alone}
	s.w.Rules = s.w.Rules.WithDefaults()
	prowess := func(own, rivals int) float64 {
		for _, b := range s.w.Avatars() {
			b.Deaths = rivals
		}
		person.Deaths = own
		if lead := s.w.Lead(person); lead != rivals-own {
			t.Errorf("%d deaths against %d are a lead of %d", own, rivals, lead)
		}
		return s.actors[1].prowess()
	}
	if behind, level, ahead := prowess(3, 2), prowess(2, 2), prowess(1, 2); !(behind < level && level < ahead) {
		t.Errorf("prowess is %v against a person who is a life behind, %v when level and %v when ahead", behind, level, ahead)
	}
}
