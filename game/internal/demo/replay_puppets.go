package demo

import (
	"deadreckon/game/internal/world"
)

// Puppets returns a host's Director that moves puppets along a demo's avatars, over and over.
func Puppets(d *Demo) func(*world.World) {
	var (
		current *world.World
		puppets [world.MaxAvatars]*world.Body
		lives   [world.MaxAvatars]uint8
		frame   int
	)
	return func(w *world.World) {
		if w != current {
			current, puppets = w, [world.MaxAvatars]*world.Body{}
		}
		for id := range world.ID(world.MaxAvatars) {
			b, puppet := d.Frame(frame).Body(id), puppets[id]
			if puppet != nil && (b == nil || puppet.Name != d.Player(id, frame).Name) {
				w.RemoveAvatar(puppet)
				puppet = nil
			}
			if puppet == nil && b != nil {
				puppet = w.AddAvatar(d.Player(id, frame).Name, world.Puppet)
			}
			if puppets[id] = puppet; puppet != nil {
				w.Place(puppet, b.Pos, frame == 0 || b.Life != lives[id])
				puppet.Aim, lives[id] = b.Aim, b.Life
			}
		}
		frame = (frame + 1) % d.Frames
	}
}
