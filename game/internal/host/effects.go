package host

import (
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

const effectRing = 4096 // divides the range of a Serial

// effectLog is the recent events that clients show, shared by all of them.
type effectLog struct {
	ring  [effectRing]protocol.Effect
	fatal [effectRing]bool
	next  protocol.Serial
}

func (l *effectLog) add(events []world.Event) {
	for i, e := range events {
		// A drone's death says all that there is to see of the blow that caused it.
		fatal := e.Kind == world.Hurt && e.Victim.IsDrone() && i+1 < len(events) && events[i+1].Kind == world.Destroyed
		if e.Kind <= world.Took {
			l.ring[l.next%effectRing], l.fatal[l.next%effectRing] = protocol.Effect{Event: e, Serial: l.next}, fatal
			l.next++
		}
	}
}

// effectFeed is one client's place in the log. Effects are not reliable
// messages: none waits for an older one, and a stale one is not worth sending.
type effectFeed struct {
	next   protocol.Serial
	due    []protocol.Serial
	urgent bool // one of them should not wait for the next packet
}

func (f *effectFeed) collect(h *Host, p *peer) {
	self, eye := p.self(), h.eyePos(p)
	for ; f.next != h.effects.next; f.next++ {
		e := &h.effects.ring[f.next%effectRing]
		mine := self != world.Nobody && (e.Actor == self || e.Target == self)
		near := e.At.Dist(eye) <= h.reckoning.Radius
		switch {
		case e.Kind == world.Fired && mine: // the client showed it at once
		case e.Kind == world.Hurt && !mine && (!near || e.Weapon.Melee() || h.effects.fatal[f.next%effectRing]):
		case len(f.due) < effectRing:
			f.due = append(f.due, f.next)
			// A horde's blows are too many to each deserve a packet.
			duel := mine && e.Kind != world.Landed && e.Actor < world.FirstDrone && e.Target < world.FirstDrone
			f.urgent = f.urgent || duel || near && e.Kind == world.Fired && h.threatens(e.Actor, p)
		}
	}
}

// threatens reports whether a shooter is an avatar that can hurt the client, who will want to dodge.
func (h *Host) threatens(shooter world.ID, p *peer) bool {
	b := h.world.Body(shooter)
	return b != nil && b.Kind == world.Avatar && p.avatar != nil && b.Opposes(p.avatar)
}

// pick appends up to limit effects that are due, and their serials.
func (f *effectFeed) pick(h *Host, effects []protocol.Effect, serials []protocol.Serial, limit int) ([]protocol.Effect, []protocol.Serial) {
	taken := 0
	for ; taken < len(f.due) && len(effects) < min(limit, protocol.MaxEffects); taken++ {
		serial := f.due[taken]
		if e := h.effects.ring[serial%effectRing]; e.Serial == serial && h.world.Tick.Since(e.Tick) <= protocol.EffectTicks {
			effects, serials = append(effects, e), append(serials, serial)
		}
	}
	f.due = slices.Delete(f.due, 0, taken)
	f.urgent = f.urgent && len(f.due) > 0
	return effects, serials
}

func (f *effectFeed) lost(serials []protocol.Serial) { f.due = append(f.due, serials...) }
