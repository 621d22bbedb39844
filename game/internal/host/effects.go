package host

import (
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/replicate"
)

// effect is an event that clients may show.
type effect struct {
	world.Event
	fatal bool // a wound that killed a drone
}

// publishEffects sends each client the effects of this step that it should see.
func (h *Host) publishEffects() {
	events := h.world.Events()
	for i, e := range events {
		var next world.Event
		if i+1 < len(events) {
			next = events[i+1]
		}
		if e.Kind == world.Fired && e.Weapon.Instant() && next.Kind == world.Hurt && next.Actor == e.Actor && next.Weapon == e.Weapon {
			e.Target = next.Target
		}
		if e.Kind <= world.Took && h.roomForEffect() {
			// A drone's death says all that there is to see of the blow that caused it.
			h.effects = append(h.effects, effect{e, e.Kind == world.Hurt && e.Victim.IsDrone() && next.Kind == world.Destroyed})
		}
	}
	for _, p := range h.peers {
		h.sendEffects(p)
	}
	h.effects = h.effects[:0]
}

// sendEffects leaves out, on a congested link, what is far away and the blows of others.
func (h *Host) sendEffects(p *peer) {
	self, radius, congested := p.self(), h.reckoning.Radius, p.wire.Congested()
	quota := h.effectQuota()
	for i := range h.effects {
		e := &h.effects[i].Event
		mine := involves(e, self)
		offset := e.At.Sub(p.wire.Eye)
		near := offset.Dot(offset) <= radius*radius
		switch {
		case e.Kind == protocol.Refused && !mine:
		case (e.Kind == world.Fired || e.Kind == world.Landed) && e.Actor == self: // the client showed it at once
		case e.Kind == world.Hurt && !mine && (!near || congested || e.Weapon.Melee() || h.effects[i].fatal):
		case congested && !mine && !near && !wantsPlace(e, p):
		case quota.take(mine):
			flash := e.Kind == world.Fired && e.Weapon.Instant()
			h.events.Send(p.wire, protocol.Effect{Event: *e, Exact: wantsPlace(e, p), OnYou: e.Kind == world.Landed && mine},
				replicate.Delivery{Urgency: h.effectUrgency(e, p, near), Once: flash && !mine && !near, Ago: h.world.Tick.Since(e.Tick)})
		}
	}
}

// involves reports whether an avatar did or suffered an event. It is false for a spectator's Nobody.
func involves(e *world.Event, avatar world.ID) bool {
	return avatar != world.Nobody && (e.Actor == avatar || e.Target == avatar)
}

// wantsPlace reports whether the client needs an effect's true place, and not just that of its own copy of the body.
func wantsPlace(e *world.Event, p *peer) bool {
	switch {
	case e.Weapon.Spec().Splash > 0:
		return true
	case e.Kind != world.Fired:
		return false
	case e.Weapon.Instant():
		return e.Target == p.self() && p.avatar() != nil
	}
	return protocol.CouldReach(e, p.wire.Eye)
}

func (h *Host) effectUrgency(e *world.Event, p *peer, near bool) replicate.Urgency {
	self := p.self()
	mine := involves(e, self)
	horde := e.Actor >= world.FirstDrone && e.Actor != world.Nobody || e.Target >= world.FirstDrone && e.Target != world.Nobody
	switch {
	case e.Kind == protocol.Refused || !mine && !near:
		return replicate.Distant
	case horde:
		return replicate.Minor
	case mine && e.Target == self:
		return replicate.Critical
	case mine:
		return replicate.Urgent
	case e.Kind == world.Fired && !e.Weapon.Instant() && protocol.AimedAt(e, p.wire.Eye) && h.threatens(e.Actor, p):
		return replicate.Urgent
	}
	return replicate.Soon
}

func (h *Host) threatens(shooter world.ID, p *peer) bool {
	b := h.world.Body(shooter)
	return b != nil && p.avatar() != nil && b.Opposes(p.avatar())
}
