//go:build e2e

package e2e

import (
	"testing"

	"deadreckon/game/internal/view/probe"
	"deadreckon/game/internal/view/tour"
)

// runAbout dashes to and fro until the present side of the switch has been tried.
func (w *window) runAbout() {
	w.t.Helper()
	w.waitFor("enough running", func(s probe.State) bool {
		key := "d"
		if s.Self.At.X > 500 {
			key = "a"
		}
		return w.hold(key, "a dash", func(now probe.State) bool { return now.Tried || now.Tick > s.Tick+30 }).Tried
	})
}

func TestEachSceneOfTheTourToItsEnd(t *testing.T) {
	w := openWindow(t)
	w.click("Tour")
	w.click("Start")
	for _, lesson := range tour.Lessons() {
		w.waitFor("the scene "+lesson.Name, func(s probe.State) bool { return s.Lesson == lesson.Name && playing(s) })
		for _, on := range []bool{false, true} {
			if w.state().Done {
				t.Errorf("%s was done before it was tried", lesson.Name)
			}
			if on {
				w.press("e")
			}
			if lesson.Name == "rewind" {
				w.shootNearest("ten hits", func(s probe.State) bool { return s.Tried })
			} else {
				w.runAbout()
			}
		}
		w.waitFor("the end of "+lesson.Name, func(s probe.State) bool { return s.Done })
		w.screenshot("tour-" + lesson.Name)
		w.press("Return")
	}
	w.waitFor("the title", func(s probe.State) bool { return s.Scene == "title" })
}
