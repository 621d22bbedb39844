package arena

import (
	"slices"
	"testing"

	"deadreckon/game/internal/match"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
)

// awaitTexts plays until the HUD has all of some texts at once, and returns what it has then.
func (s *stage) awaitTexts(t *testing.T, want ...string) (texts []string) {
	t.Helper()
	s.canvas.OnText = func(text string, _ paint.Rect) { texts = append(texts, text) }
	defer func() {
		if t.Failed() {
			t.Logf("the HUD has %q", texts)
		}
	}()
	s.until(t, want[0], func() bool {
		texts = nil
		s.draw(Options{HUD: true})
		return !slices.ContainsFunc(want, func(text string) bool { return !slices.Contains(texts, text) })
	})
	return texts
}

func TestThePlayerIsToldWhatTheyWaitFor(t *testing.T) {
	s := newStage(t, false, func(m *match.Options) { m.Level, m.Mode, m.Bots = "open", "lastman", 0 })
	s.awaitTexts(t, "Waiting for players", "1 of 2 are here. Practise until then", "4:00")
	w := s.match.Host.World()
	w.AddAvatar("Ann", world.Person)
	w.AddAvatar("Bob", world.Person)
	s.awaitTexts(t, "2", "Standing", "Lives", "4:00")
	s.awaitTexts(t, "Go")
	you := w.Body(s.state.Setup.You)
	w.Respawn(you, 3*world.TickRate, nil)
	s.awaitTexts(t, "Out of the arena", "Back in 2")
	w.Eliminate(you)
	s.awaitTexts(t, "You are out", "You are out, and watching Ann")
}

func TestTheWeaponBarHasOnlyWhatTheModeAllows(t *testing.T) {
	s := newStage(t, false, func(m *match.Options) { m.Level, m.Bots = "open", 0 })
	s.awaitTexts(t, "rifle", "rail")
	w := s.match.Host.World()
	w.TakeWeapon(w.Body(s.state.Setup.You), world.Rifle)
	w.GiveWeapon(w.Body(s.state.Setup.You), world.Claw)
	if texts := s.awaitTexts(t, "claw", "plasma"); slices.Contains(texts, "rifle") || slices.Contains(texts, "255") {
		t.Errorf("the HUD has %q", texts)
	}
}
