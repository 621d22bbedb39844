package viewer

import (
	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/tuner"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// shortcut gives one of play's actions a meaning in the viewer, so that rebinding a key moves both.
type shortcut struct {
	action controls.Action
	does   string // empty for a second way to do something
	act    func()
}

func (v *Viewer) shortcuts() []shortcut {
	skip := func(seconds float64) func() { return func() { v.seek(v.at + seconds*world.TickRate) } }
	previousKill, nextKill := func() { v.toKill(false) }, func() { v.toKill(true) }
	return []shortcut{
		{controls.Pause, "Pause or play", v.flipPause},
		{controls.Use, "", v.flipPause},
		{controls.Weapon5, "Play backward", v.flipReverse},
		{controls.StepTick, "Step one tick", func() { v.step(1) }},
		{controls.Slower, "Slower", func() { v.changeSpeed(-1) }},
		{controls.Faster, "Faster", func() { v.changeSpeed(1) }},
		{controls.MoveLeft, "Back 5 s", skip(-5)},
		{controls.MoveRight, "On 5 s", skip(5)},
		{controls.MoveDown, "Back 30 s", skip(-30)},
		{controls.MoveUp, "On 30 s", skip(30)},
		{controls.FireLeft, "Previous kill", previousKill},
		{controls.FireRight, "Next kill", nextKill},
		{controls.PreviousWeapon, "", previousKill},
		{controls.NextWeapon, "", nextKill},
		{controls.FireDown, "Killcam", v.flipKillcam},
		{controls.NextObserver, "Watch as the next", func() { v.watchNext(1) }},
		{controls.Weapon4, "Side by side", v.flipSideBySide},
		{controls.NextAlgorithm, "Next algorithm", v.nextAlgorithm},
		{controls.NextNetwork, "Next network", func() { v.nextNetwork(len(v.panes)-1, 1) }},
		{controls.AllOverlays, "Overlays off or on", v.flipOverlays},
		{controls.Tuning, "View", v.program.Pages.Opener(v.viewPage)},
		{controls.Help, "", v.program.Pages.Opener(v.keysPage)},
	}
}

func (v *Viewer) keys() {
	in := v.program.Input
	for _, s := range v.shortcuts() {
		switch {
		case !in.Pressed(s.action):
		case s.action == controls.FireDown:
			s.act()
		default:
			v.fromKillcam(s.act, s.action == controls.FireLeft || s.action == controls.FireRight || s.action == controls.PreviousWeapon || s.action == controls.NextWeapon)
		}
	}
	for n := choice.Number(1); n <= choice.Last; n++ {
		if in.Pressed(controls.Overlay1 + controls.Action(n-1)) {
			v.Overlays.Toggle(n)
		}
	}
	if in.Repeated(controls.Key(ebiten.KeyComma)) {
		v.fromKillcam(func() { v.step(-1) }, false)
	}
	if in.Device == controls.Gamepad {
		v.pad()
	} else if in.Pressed(controls.Menu) {
		v.back()
	}
	for i := range in.Pointers {
		if p := &in.Pointers[i]; p.Began && !p.Taken && len(v.panes) == 1 {
			v.panes[0].overlays.Click(p.At)
			v.scores = false
		}
	}
}

func (v *Viewer) pad() {
	in := v.program.Input
	dx, dy := in.Arrow(true)
	v.seek(v.at + float64(dx)*5*world.TickRate)
	v.changeSpeed(-dy)
	switch {
	case in.Take(controls.PadA):
		v.fromKillcam(v.flipPause, false)
	case in.Take(controls.PadB):
		v.back()
	case in.Pressed(controls.Fire):
		v.flipKillcam()
	case in.Pressed(controls.Menu):
		v.fromKillcam(v.program.Pages.Opener(v.viewPage), false)
	}
}

// back leaves the killcam, or else the viewer.
func (v *Viewer) back() {
	if v.killcam.Killcam != nil {
		v.flipKillcam()
	} else {
		v.program.Close()
	}
}

func (v *Viewer) flipOverlays() { v.Overlays, v.hidden = v.Overlays.Flip(v.hidden) }

// nextAlgorithm changes the only view, or the second.
func (v *Viewer) nextAlgorithm() {
	v.change(len(v.panes)-1, func(view *demo.Viewpoint) {
		config := view.Config(v.demo, v.frame())
		view.Reckon = new(config.Switch(ui.Next(reckon.Algorithms(), config.Algorithm, 1)))
		v.program.Pages.Toasts.Say(tuner.DescribeAlgorithm(view.Reckon.Algorithm))
	})
}

const asRecorded = "recorded"

func networkName(view demo.Viewpoint) string {
	if view.Network == nil {
		return asRecorded
	}
	return tuner.NetworkName(*view.Network)
}

func (v *Viewer) nextNetwork(side, by int) {
	v.change(side, func(view *demo.Viewpoint) {
		next := ui.Next(append([]string{asRecorded}, transport.Presets()...), networkName(*view), by)
		if conditions, isPreset := transport.Preset(next); isPreset {
			view.Network = &conditions
		} else {
			view.Network = nil
		}
	})
}

// Greeting names the main keys on the device in use.
func (v *Viewer) Greeting() string {
	in := v.program.Input
	if in.Device == controls.Gamepad {
		return in.ConfirmLabel() + " pause  ·  " + in.Hints(controls.Hint{Action: controls.NextWeapon, Does: "next kill"},
			controls.Hint{Action: controls.Fire, Does: "killcam"}, controls.Hint{Action: controls.Menu, Does: "view"})
	}
	return in.Hints(controls.Hint{Action: controls.Pause, Does: "pause"}, controls.Hint{Action: controls.NextObserver, Does: "watch as"},
		controls.Hint{Action: controls.Help, Does: "keys"})
}
