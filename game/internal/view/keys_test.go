//go:build !js

package view

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/settings"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/probe"
)

// rebind uses the Keys page to put a button in a slot of one of its first actions. Delete clears the slot.
func (p player) rebind(action controls.Action, slot int, button controls.Button) {
	p.t.Helper()
	if p.tapAt(p.state().Items[controls.Slots*int(action)+slot].At).Page != action.Title() {
		p.t.Fatalf("the slot of %s opened %q", action.Title(), p.state().Page)
	}
	var s probe.State
	if button == controls.MouseLeft {
		s = p.tap("Left click")
	} else {
		s = p.press(button)
	}
	if s.Page != "Keys" { // it was refused
		p.tap("Cancel")
	}
}

func storedBindings() controls.Bindings {
	saved, _ := settings.Open(settings.UserStore())
	return controls.LoadBindings(saved.Keys)
}

// twoOnTheKeysPage runs a test with two windows that share their settings.
func twoOnTheKeysPage(t *testing.T, test func(t *testing.T, windows []player)) {
	solo(t, 1000, 750, func(p player) {
		windows := []player{p, newWindow(p.t, 1000, 750)}
		for _, w := range windows {
			w.tap("Settings")
			w.tap("Keys")
		}
		test(p.t, windows)
	})
}

func TestTwoWindowsKeepEachOthersKeys(t *testing.T) {
	twoOnTheKeysPage(t, func(t *testing.T, windows []player) {
		f5, f6 := controls.Key(ebiten.KeyF5), controls.Key(ebiten.KeyF6)
		windows[0].rebind(controls.Fire, 0, f5)
		windows[1].rebind(controls.MoveUp, 1, f6)
		if got := storedBindings(); !got.Has(controls.Fire, f5) || !got.Has(controls.MoveUp, f6) {
			t.Errorf("after a change in each, these are stored: %v", got.Changes())
		}
		windows[1].rebind(controls.Use, 0, f5)
		if got := storedBindings(); !got.Has(controls.Use, f5) || !got.Has(controls.Fire, controls.Key(ebiten.KeyE)) {
			t.Errorf("Use took the key that the other window gave Fire, and these are stored: %v", got.Changes())
		}
	})
}

func TestNoOrderOfChangesInTwoWindowsLeavesAnActionWithoutAKey(t *testing.T) {
	buttons := []controls.Button{controls.MouseLeft}
	for _, key := range []ebiten.Key{ebiten.KeyDelete, ebiten.KeyW, ebiten.KeyE, ebiten.KeySpace, ebiten.KeyI, ebiten.KeyH, ebiten.KeyF5, ebiten.KeyF6} {
		buttons = append(buttons, controls.Key(key))
	}
	twoOnTheKeysPage(t, func(t *testing.T, windows []player) {
		random := rand.New(rand.NewPCG(1, 2))
		for step := range 200 {
			switch w := windows[random.IntN(2)]; random.IntN(12) {
			case 0:
				w.tap("Defaults")
			case 1: // a save of something else
				w.settings.Shake = !w.settings.Shake
				w.frame(controls.Devices{})
			default:
				w.rebind(controls.Action(random.IntN(int(controls.Use)+1)), random.IntN(controls.Slots), buttons[random.IntN(len(buttons))])
			}
			for action, binding := range storedBindings() {
				leftSo := func(w player) bool { return w.input.Bindings[action] == binding }
				if binding == (controls.Binding{}) && !slices.ContainsFunc(windows, leftSo) {
					t.Fatalf("after step %d, %q has no key, though it has one in both windows", step, controls.Action(action).Title())
				}
			}
		}
	})
}
