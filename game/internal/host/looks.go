package host

import (
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

// How far a body may turn before a client is told, in 256ths of a turn: about
// 7° within R/2, 14° within R and 28° beyond, since aim matters up close.
const (
	nearTurn   = 5
	middleTurn = 10
	farTurn    = 20
)

// lookFeed replicates appearance as the reckoner replicates position: it
// compares with the newest look sent and not found lost.
type lookFeed struct {
	sent  [world.FirstDrone]protocol.Look
	known [world.FirstDrone]bool
	start int // where the last pick ran out of room
}

// pick appends up to limit looks that the client should be told, and their IDs.
func (f *lookFeed) pick(h *Host, p *peer, looks []protocol.Look, ids []world.ID, limit int) ([]protocol.Look, []world.ID) {
	eye := h.eyePos(p)
	for n := range h.looks {
		i := (f.start + n) % len(h.looks)
		look := h.looks[i]
		if f.known[look.ID] && !h.differs(look, f.sent[look.ID], eye, p.self()) {
			continue
		}
		if len(looks) == min(limit, protocol.MaxLooks) {
			f.start = i
			break
		}
		turned := f.sent[look.ID]
		turned.Facing = look.Facing
		onlyTurned := f.known[look.ID] && turned == look
		f.sent[look.ID], f.known[look.ID] = look, true
		look.Turn = onlyTurned
		looks, ids = append(looks, look), append(ids, look.ID)
	}
	return looks, ids
}

func (h *Host) differs(look, sent protocol.Look, eye world.Vec, self world.ID) bool {
	turned := int(int8(look.Facing - sent.Facing))
	if sent.Facing = look.Facing; look != sent {
		return true
	}
	if turned = max(turned, -turned); turned <= nearTurn || look.ID == self {
		return false
	}
	distance := h.world.Body(look.ID).Pos.Dist(eye)
	return distance <= h.reckoning.Radius/2 || distance <= h.reckoning.Radius && turned > middleTurn || turned > farTurn
}

func (f *lookFeed) lost(ids []world.ID) {
	for _, id := range ids {
		f.known[id] = false
	}
}
