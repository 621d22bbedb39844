package view

import (
	"math"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/world"
)

// aimReach is how far ahead a stick or a key aims, in cells.
const aimReach = 200

// pose returns where the player's avatar is, and the way it faces.
func (m *liveMatch) pose() (at, facing world.Vec) {
	if own := m.Client.Thing(m.Client.Setup().You); own != nil {
		return own.Pos, world.Heading(own.Aim)
	}
	_, at = m.Client.Observer()
	return at, world.Vec{X: 1}
}

func (a *app) steer(intent *client.Intent, self world.Vec) {
	m, in := a.match, &a.input
	viewport := m.view.Viewport()
	steering := in.Steer(viewport.ToScreen(self), m.field)
	intent.Move, intent.Fire, intent.Use = steering.Move, steering.Fire, in.Held(controls.Use) || in.Pressed(controls.Use)
	if m.byCursor = steering.ByCursor; m.byCursor {
		intent.Aim = viewport.ToWorld(in.Cursor)
	} else if steering.Aim != (world.Vec{}) {
		intent.Aim = self.Add(steering.Aim.Scale(aimReach))
	}
}

// aimedAt returns where the body that lies most nearly along the player's aim is.
func (m *liveMatch) aimedAt() (at world.Vec) {
	eye, facing := m.pose()
	best := math.Inf(-1)
	for _, thing := range m.Client.Things() {
		if along := thing.Pos.Sub(eye).Unit().Dot(facing); !thing.Own && along > best {
			at, best = thing.Pos, along
		}
	}
	return at
}

// pointAtMatch handles taps on the weapon bar, and on what the overlays can inspect.
func (a *app) pointAtMatch() {
	m := a.match
	for i := range a.input.Pointers {
		p := &a.input.Pointers[i]
		if !p.Began || p.Taken {
			continue
		}
		if weapon, ok := m.view.WeaponAt(p.At); ok && m.steering() {
			m.Client.Select(weapon)
			p.Taken = true
		} else if m.overlays.Click(p.At) {
			p.Taken = true
		}
	}
}
