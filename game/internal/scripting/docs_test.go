package scripting

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/world"
)

// The tutorial's first three modes are whole files, and the fourth adds to the third. All score, and bots win the last in half its time.
func TestTheModeTutorial(t *testing.T) {
	_, examples := manual(t, "write-a-mode.md")
	examples[3] = strings.Replace(examples[2], "mode Crown {", "mode Crown {"+examples[3], 1)
	for i, example := range examples {
		own := scripts(t, example)
		s := modeStage(t, "foundry", world.Rules{Mode: "crown"}, 5, Options{Scripts: own, Seed: 1})
		if warnings := own.Warnings(Setting{}); len(warnings) > 0 {
			t.Errorf("example %d: %v", i+1, warnings)
		}
		s.until(t, "someone scores", time.Minute, func() bool { return s.w.Round.TeamScores[world.Loners] > 0 })
		if i == len(examples)-1 {
			wasps := false
			s.until(t, "someone wins", s.w.Rules.Length/2, func() bool {
				wasps = wasps || len(s.w.Drones()) > 0
				return s.w.Round.Over
			})
			if o := s.w.Objectives; !wasps || len(o.Marks) != 2 || len(o.Counters) != 1 || !strings.HasSuffix(o.Announcement.Text, " has the crown") {
				t.Errorf("wasps: %v; %+v", wasps, o)
			}
		}
		if len(s.said) > 0 {
			t.Errorf("example %d said %q", i+1, s.said)
		}
	}
}

func TestTheReferenceHasEveryEventAndSetting(t *testing.T) {
	text, _ := manual(t, "yhvml.md")
	var names []string
	for _, event := range events {
		names = append(names, event.Name)
	}
	for _, role := range roles {
		for _, setting := range role.Settings {
			names = append(names, role.Name, setting.Name)
		}
	}
	for _, name := range names {
		if !strings.Contains(text, "`"+name+"`") {
			t.Errorf("the reference leaves out %s", name)
		}
	}
}

func TestTheEditorGrammarKnowsEveryRoleAndEvent(t *testing.T) {
	var grammar struct {
		Patterns []struct {
			Match    string
			Captures map[string]struct{ Name string }
		}
	}
	if err := json.Unmarshal(must(os.ReadFile("../../../assets/editor/yhvml.tmLanguage.json")), &grammar); err != nil {
		t.Fatal(err)
	}
	want := map[string]string{}
	for _, role := range roles {
		want[role.Name+" Zoë {"] = "entity.name.type.yhvml"
	}
	for _, event := range events {
		want["on "+event.Name] = "support.constant.trigger.yhvml"
	}
	for _, pattern := range grammar.Patterns {
		match := regexp.MustCompile(pattern.Match)
		for sample, scope := range want {
			if match.FindString(sample) == sample && pattern.Captures["2"].Name == scope {
				delete(want, sample)
			}
		}
	}
	if len(want) > 0 {
		t.Errorf("it does not colour %q", want)
	}
}
