package view

import (
	"math"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/overlay"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/world"
)

// aimReach is how far ahead a stick or a key aims, in cells.
const aimReach = 200

func (p *play) handleKeys(perform func(controls.Action)) {
	in := &p.app.input
	for action := range controls.Menu + 1 {
		if in.Pressed(action) {
			perform(action)
		}
	}
	p.app.menus.WindowKeys()
	if notches := in.WheelNotches(); notches != 0 {
		p.Client.Cycle(notches > 0)
	}
}

// perform acts on the keys that do the same in a match and in the tour.
func (p *play) perform(action controls.Action) {
	if slot, ok := action.Weapon(); ok && slot < len(world.Arsenal()) {
		p.Client.Select(world.Arsenal()[slot])
	}
	if n, ok := action.Overlay(); ok && choice.Number(n) <= choice.Last {
		p.toggleOverlay(choice.Number(n))
	}
	switch action {
	case controls.Help:
		p.app.menus.Open(p.app.menus.HelpPage)
	case controls.Scoreboard:
		p.scores = !p.scores && p.app.input.Device == controls.Touchscreen
	case controls.NextWeapon, controls.PreviousWeapon:
		if p.steering() {
			p.Client.Cycle(action == controls.PreviousWeapon)
		} else {
			p.Client.NextObserver()
		}
	case controls.AllOverlays:
		p.flipOverlays()
	case controls.Inspect:
		p.overlays.Click(p.view.Viewport().ToScreen(p.aimedAt()))
	case controls.NextObserver:
		p.nextObserver()
	case controls.Pause, controls.StepTick, controls.Slower, controls.Faster:
		p.changeTime(action)
	}
}

func (p *play) changeTime(action controls.Action) {
	switch {
	case action == controls.Pause && (p.Server != nil || p.Client.Owns()):
		p.SetPaused(!p.Paused())
	case action == controls.Pause:
		p.app.toasts.Say("Only the host can pause")
	case !p.IsSolo():
		p.app.toasts.Say("Time can be changed only in solo play")
	case action == controls.StepTick:
		p.Step()
		p.stepped = true
	case action == controls.Slower:
		p.SetSpeed(p.Speed() / 2)
	default:
		p.SetSpeed(p.Speed() * 2)
	}
}

// handlePointers acts on taps on the weapon bar, and on what the overlays can inspect. A thumb there may go on to steer.
func (p *play) handlePointers() {
	for i := range p.app.input.Pointers {
		pointer := &p.app.input.Pointers[i]
		if !pointer.Began || pointer.Taken {
			continue
		}
		if weapon, ok := p.view.WeaponAt(pointer.At); ok && p.steering() {
			p.Client.Select(weapon)
			pointer.Taken = pointer.ID == controls.MousePointer
		} else if p.overlays.Click(pointer.At) {
			pointer.Taken = pointer.ID == controls.MousePointer
		}
	}
}

// attention tells the overlays whether the player is at leisure to read labels, and where they point.
func (p *play) attention() *overlay.Attention {
	in := &p.app.input
	a := &overlay.Attention{Paused: p.Paused() && !p.autoPaused, Pointer: in.Cursor, Pointing: in.Device == controls.Mouse || in.Device == controls.Keyboard}
	if in.Device == controls.Touchscreen && len(in.Pointers) == 1 {
		a.Pointer, a.Pointing = in.Pointers[0].At, true
	}
	a.Pointing = a.Pointing && !p.fighting && !p.app.menus.Showing()
	return a
}

func (p *play) steer(intent *client.Intent, self world.Vec) {
	in, viewport := &p.app.input, p.view.Viewport()
	steering := in.Steer(viewport.ToScreen(self), p.field)
	intent.Move, intent.Fire, intent.Use = steering.Move, steering.Fire, in.Held(controls.Use) || in.Pressed(controls.Use)
	if p.aimsByCursor = steering.ByCursor; p.aimsByCursor {
		intent.Aim = viewport.ToWorld(in.Cursor)
	} else if steering.Aim != (world.Vec{}) {
		intent.Aim = self.Add(steering.Aim.Scale(aimReach))
	}
}

// pose returns where the player's avatar is, and the way it faces.
func (p *play) pose() (at, facing world.Vec) {
	if own := p.Client.Thing(p.Client.Setup.You); own != nil {
		return own.Pos, world.Heading(own.Aim)
	}
	at = p.Client.Eye
	return at, world.Vec{X: 1}
}

// aimedAt returns where the body that lies most nearly along the player's aim is.
func (p *play) aimedAt() (at world.Vec) {
	eye, facing := p.pose()
	best := math.Inf(-1)
	for _, thing := range p.Client.Things() {
		if along := thing.Pos.Sub(eye).Unit().Dot(facing); !thing.Own && along > best {
			at, best = thing.Pos, along
		}
	}
	return at
}
