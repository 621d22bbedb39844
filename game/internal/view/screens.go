package view

import (
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/view/viewer"
)

// front says which page or screen has the input.
type front struct {
	page   *ui.Menu
	viewer *viewer.Viewer
	match  *liveMatch
	result *result
	tuning bool
}

// followFront tells the input when another page or screen has appeared, whatever brought it.
func (a *app) followFront() {
	now := front{match: a.match, result: a.match.result, tuning: a.match.tuning}
	if a.menus.Showing() {
		now = front{page: a.menus.Top().Front()}
	} else if a.watching() {
		now = front{viewer: a.replays.viewer}
	}
	if now != a.front {
		a.front = now
		a.input.NewScreen()
	}
}

// answer gives a browser's gesture to the page or the panel that has the input.
func (a *app) answer(g controls.Gesture) bool {
	switch {
	case a.menus.Showing():
		return a.menus.Top().Answer(g, &a.input, ui.Everything)
	case a.front.tuning && !(a.chatKeyFirst() && a.input.Bindings.Has(controls.Chat, g.Key)):
		return a.match.side.Answer(g, &a.input, ui.Arrows)
	}
	return false
}
