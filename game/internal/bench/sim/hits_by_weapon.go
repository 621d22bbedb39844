package sim

import (
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/world"
)

// pairedWithin is the ticks within which a shooter's screen and the host both have a hit, if they ever do.
const pairedWithin = 5 * world.TickRate

// WeaponHits is one weapon's hits. Each pellet counts, and each body in a blast but the shooter's own.
type WeaponHits struct {
	Shown       int `json:"shown"`
	Counted     int `json:"counted"` // of those
	AlreadyDead int `json:"already_dead"`
	Unseen      int `json:"unseen"` // wounds that the shooter's screen never showed
}

// hitLedger pairs the wounds that clients make in the world with the hits on their screens. It takes no verdict's word for either.
type hitLedger struct {
	unpaired map[hitName]unpaired
	totals   [world.WeaponCount]WeaponHits
}

type hitName struct {
	shooter, target world.ID
	world.Blow
}

type unpaired struct {
	shown bool
	tick  world.Tick
}

// noteWounds takes the host's step.
func (l *hitLedger) noteWounds(w *world.World) {
	for _, e := range w.Events() {
		if b := w.Body(e.Actor); e.Kind == world.Hurt && e.Actor != e.Target && b != nil && b.Kind == world.Avatar && b.Control == world.Person {
			l.pair(hitName{e.Actor, e.Target, e.Blow()}, unpaired{false, w.Tick})
		}
	}
}

// observe takes the clients' frames.
func (l *hitLedger) observe(m *Match) {
	now := m.Host.World().Tick
	for _, p := range m.Players {
		for _, hit := range p.Hits {
			l.totals[hit.Weapon].Shown++
			l.pair(hitName{p.Setup.You, hit.Target, hit.Blow}, unpaired{true, now})
		}
	}
	if now%world.TickRate == 0 {
		l.giveUp(now.Add(-pairedWithin))
	}
}

func (l *hitLedger) pair(name hitName, half unpaired) {
	if other, waits := l.unpaired[name]; waits && other.shown != half.shown {
		l.totals[name.Weapon].Counted++
		delete(l.unpaired, name)
	} else {
		l.unpaired[name] = half
	}
}

// giveUp closes the halves up to a tick.
func (l *hitLedger) giveUp(until world.Tick) {
	for name, half := range l.unpaired {
		if until.Since(half.tick) < 0 {
			continue
		}
		if delete(l.unpaired, name); !half.shown {
			l.totals[name.Weapon].Unseen++
		}
	}
}

// result has every weapon that avatars carry.
func (l *hitLedger) result(h *host.Host) map[string]WeaponHits {
	l.giveUp(h.World().Tick)
	hits := map[string]WeaponHits{}
	for _, weapon := range world.Arsenal() {
		l.totals[weapon].AlreadyDead = h.VerdictsOf(weapon)[world.AlreadyDead]
		hits[weapon.Spec().Name] = l.totals[weapon]
	}
	return hits
}
