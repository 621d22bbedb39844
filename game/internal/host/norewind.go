package host

import (
	"slices"

	"deadreckon/game/internal/world"
)

const (
	maxUnjudged = 256
	// woundTicks is how long a wound may wait for the claim that matches it.
	woundTicks = 2 * world.TickRate
)

// unjudged is a hit that a shooter saw, while the world's own projectile may yet make it or miss.
type unjudged struct {
	sighted
	life uint8
}

// compareWounds follows the world's step while lag compensation is off. A hit counts if the true projectile has wounded the same body.
func (h *Host) compareWounds(p *peer) {
	w := h.world
	p.wounds = slices.DeleteFunc(p.wounds, func(e world.Event) bool { return w.Tick.Since(e.Tick) > woundTicks })
	for _, e := range w.Events() {
		if e.Kind == world.Hurt && e.Actor == p.self() && !e.Weapon.Instant() {
			p.wounds = append(p.wounds, e)
		}
	}
	p.unjudged = slices.DeleteFunc(p.unjudged, func(hit unjudged) bool {
		verdict := w.StillThere(hit.target, hit.life)
		if i := slices.IndexFunc(p.wounds, func(e world.Event) bool { return e.Blow() == hit.Blow && e.Target == hit.target }); i >= 0 {
			verdict, p.wounds = world.Counted, slices.Delete(p.wounds, i, i+1)
		} else if verdict == world.Counted && w.Flying(hit.shooter, hit.Blow) {
			return false
		} else if verdict == world.Counted {
			verdict = world.Missed
		}
		h.rule(hit.sighted, verdict)
		return true
	})
}
