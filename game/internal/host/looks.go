package host

import (
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/replicate"
)

// How far a body may turn before a client is told, in 256ths of a turn: about
// 7° within R/2, 14° within R and 28° beyond, since aim matters up close.
const (
	nearTurn   = 5
	middleTurn = 10
	farTurn    = 20
)

// publishLooks gives the wire the looks of the avatars and the fixtures, and what each player alone is told.
func (h *Host) publishLooks() {
	w := h.world
	for id := range world.ID(world.MaxAvatars) {
		if w.Body(id) == nil {
			h.looks.Remove(id)
		}
	}
	for _, b := range w.Bodies()[:len(w.Avatars())+len(w.Fixtures())] {
		h.looks.Set(b.ID, protocol.LookOf(w, b))
	}
	for _, p := range h.peers {
		if b := p.avatar(); b != nil {
			h.private.Set(b.ID, protocol.Private{Ammo: protocol.AmmoOf(b, p.lastShot), Cue: p.cues.Get(p.cues.Newest), Return: protocol.ReturnOf(b)})
		}
	}
}

// lookUrgency is told of each change. Turns and wounds bid nothing.
func (h *Host) lookUrgency(id world.ID, was, now protocol.Look) replicate.Urgency {
	if was.Gear.Weapon = now.Gear.Weapon; was.Gear == now.Gear {
		return replicate.Whenever
	}
	b := h.world.Body(id)
	if b.Kind != world.Door {
		return replicate.Soon
	}
	for _, p := range h.peers { // their own prediction depends on it
		if b.Pos.Dist(p.wire.Eye) <= h.reckoning.Radius/2 {
			p.wire.Correct()
		}
	}
	return replicate.Urgent
}

// privateUrgency is told of each change. A pickup or a spent shot rests on where the client has its avatar, so that is told too.
func (h *Host) privateUrgency(id world.ID, was, now protocol.Private) replicate.Urgency {
	if was.Ammo.Shots != now.Ammo.Shots {
		h.peers.withAvatar(id).wire.Correct()
	}
	if was.Cue != now.Cue || was.Ammo.Shots.Rules() != now.Ammo.Shots.Rules() {
		return replicate.Urgent
	}
	return replicate.Whenever
}

// lookNews returns the fields that a client should be told. On a congested link it tells of turns only nearby.
func (h *Host) lookNews(to *replicate.Peer, id world.ID, told, now protocol.Look) (fields replicate.Fields) {
	if now.Gear != told.Gear {
		return protocol.WholeLook
	}
	if now.Health != told.Health {
		fields = protocol.LookHealth
	}
	turned := int(int8(now.Facing - told.Facing))
	if turned = max(turned, -turned); turned > nearTurn && id != to.Self && now.Gear.Active {
		distance, radius := h.world.Body(id).Pos.Dist(to.Eye), h.reckoning.Radius
		if distance <= radius/2 || distance <= radius && turned > middleTurn || turned > farTurn && !to.Congested() {
			fields |= protocol.LookFacing
		}
	}
	return fields
}
