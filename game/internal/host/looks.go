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
	known [world.FirstDrone]protocol.LookParts
	start int // where the last pick ran out of room
}

// pick appends up to limit looks that the client should be told. On a congested link it tells of turns only nearby.
func (l *lookFeed) pick(f *frame, p *peer, congested bool, looks []protocol.Look, limit int) []protocol.Look {
	first := l.start
	l.start = 0
	for n := range f.looks {
		i := (first + n) % len(f.looks)
		look := f.looks[i]
		if look.Parts = l.news(f, p, look, congested); look.Parts == 0 {
			continue
		}
		if len(looks) >= min(limit, protocol.MaxLooks) {
			l.start = i
			break
		}
		if look.Parts&protocol.LookFacing == 0 {
			look.Facing = l.sent[look.ID].Facing
		}
		l.sent[look.ID] = look
		l.known[look.ID] |= look.Parts
		looks = append(looks, look)
	}
	return looks
}

// news returns the parts of a look that the client lacks.
func (l *lookFeed) news(f *frame, p *peer, look protocol.Look, congested bool) protocol.LookParts {
	sent := &l.sent[look.ID]
	parts := protocol.WholeLook &^ l.known[look.ID]
	if parts > protocol.LookFacing|protocol.LookHealth || look.Life != sent.Life || look.Weapon != sent.Weapon || look.Active != sent.Active || look.Shielded != sent.Shielded {
		return protocol.WholeLook
	}
	if look.Health != sent.Health {
		parts |= protocol.LookHealth
	}
	turned := int(int8(look.Facing - sent.Facing))
	if turned = max(turned, -turned); turned > nearTurn && look.ID != p.self() && look.Active {
		distance, radius := f.world.Body(look.ID).Pos.Dist(p.eye), f.config.Radius
		if distance <= radius/2 || distance <= radius && turned > middleTurn || turned > farTurn && !congested {
			parts |= protocol.LookFacing
		}
	}
	return parts
}

func (l *lookFeed) lost(looks []protocol.Look) {
	for _, look := range looks {
		l.known[look.ID] &^= look.Parts
	}
}
