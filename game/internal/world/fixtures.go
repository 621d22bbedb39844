package world

import "deadreckon/levels"

const (
	healthPack = 50
	doorTouch  = 2 // cells; collision keeps bodies from ever overlapping a closed door
)

// SetActive closes or opens a door, offers or hides a pickup, or repairs or
// shuts down a turret. It reports false if b is no fixture, or is a door that
// would close on someone.
func (w *World) SetActive(b *Body, active bool) bool {
	switch {
	case b.Fixture == nil:
		return false
	case b.Active == active:
		return true
	case b.Kind == Door && active && len(w.atDoor(b, 0)) > 0:
		return false
	case b.Kind == Turret && active && !w.roomForEvent(): // a loop could kill it again and again
		return false
	case b.Kind == Turret && active:
		w.beginLife(b, b.Pos)
	}
	b.Active, b.changedAt = active, w.Tick
	w.Terrain.SetDoor(b.ID, active)
	return true
}

// atDoor lists the moving bodies within margin of a door's box.
func (w *World) atDoor(door *Body, margin float64) []*Body {
	solid := &w.Terrain.blocks[w.Terrain.doors[door.ID]]
	box := door.Fixture.Box
	around := w.Near(w.nearby[:0], door.Pos, Vec{X: box.W, Y: box.H}.Len()/2+widestRadius+margin, MaxBodies)
	w.nearby = around[:0]
	for _, b := range around {
		if _, depth := w.Terrain.overlap(solid, b.Pos, b.Radius()+margin); depth > 0 && b.Kind.Moves() {
			w.nearby = append(w.nearby, b)
		}
	}
	return w.nearby
}

// CanTake reports whether b is a living avatar with a use for a pickup's item.
func (b *Body) CanTake(pickup *Body) bool {
	if pickup.Kind != Pickup || pickup.Fixture == nil || b.Kind != Avatar || !b.Active {
		return false
	}
	if weapon, ok := ItemWeapon(pickup.Fixture.Item); ok {
		return int(b.Ammo[weapon]) < 2*weapon.Spec().Pack // what a mode has given or taken counts as more
	}
	return pickup.Fixture.Item == levels.Health && b.Health < b.MaxHealth()
}

// Give hands a pickup's item to a living avatar, and reports whether it had any use for it.
func (w *World) Give(pickup, to *Body) bool {
	if !to.CanTake(pickup) || !w.roomForEvent() {
		return false
	}
	if weapon, ok := ItemWeapon(pickup.Fixture.Item); ok {
		pack := uint8(weapon.Spec().Pack)
		to.Ammo[weapon] = min(to.Ammo[weapon]+pack, 2*pack)
	} else {
		w.Heal(to, healthPack)
	}
	w.record(Event{Kind: Took, Actor: to.ID, Target: pickup.ID, At: pickup.Pos})
	return true
}

func (w *World) touchFixtures() {
	for _, fixture := range w.Fixtures() {
		switch {
		case !fixture.Active:
		case fixture.Kind == Door && w.roomForEvent():
			for _, b := range w.atDoor(fixture, doorTouch) {
				w.record(Event{Kind: Touched, Actor: b.ID, Target: fixture.ID})
			}
		case fixture.Kind == Pickup:
			for _, b := range w.avatars {
				if b.Active && b.Pos.Dist(fixture.Pos) < b.Radius()+fixture.Radius() {
					w.record(Event{Kind: Touched, Actor: b.ID, Target: fixture.ID})
				}
			}
		}
	}
}
