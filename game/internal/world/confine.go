package world

// The bounds on a confined world, besides its drones. Only a script or a level that is made for it can reach them.
const (
	// maxProjectiles are those that the world flies, which leaves out players' own.
	maxProjectiles = 256
	// maxEvents in one step end the firing, the giving and the mending of turrets, which a loop could repeat, and the touching of doors.
	maxEvents = 256
)

// Confine bounds the drones that are in play at once, whoever asks for them, and what a step can be made to cost.
// A wave's other drones enter as there is room.
func (w *World) Confine(drones int) {
	w.mostDrones, w.Rules.Drones = drones, min(w.Rules.Drones, drones)
}

func (w *World) confined() bool { return w.mostDrones > 0 }

func (w *World) roomForDrone() bool { return !w.confined() || len(w.Drones()) < w.mostDrones }

// droneIDLimit leaves some IDs for the dead. Each client has tables by ID.
func (w *World) droneIDLimit() int {
	if w.confined() {
		return min(w.mostDrones+w.mostDrones/2, MaxDrones)
	}
	return MaxDrones
}

func (w *World) roomForEvent() bool { return !w.confined() || len(w.events) < maxEvents }

func (w *World) roomForShot(weapon Weapon) bool {
	return !w.confined() || w.roomForEvent() && (weapon.Instant() || len(w.projectiles)+weapon.Spec().Pellets <= maxProjectiles)
}
