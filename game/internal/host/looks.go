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

// pick appends up to limit looks that the client should be told. A thrifty feed tells of turns only nearby.
func (l *lookFeed) pick(f *frame, p *peer, thrifty bool, looks []protocol.Look, limit int) []protocol.Look {
	first := l.start
	l.start = 0
	for n := range f.looks {
		i := (first + n) % len(f.looks)
		look := f.looks[i]
		if look.Parts = l.news(f, p, look, thrifty); look.Parts == 0 {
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
func (l *lookFeed) news(f *frame, p *peer, look protocol.Look, thrifty bool) protocol.LookParts {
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
		if distance <= radius/2 || distance <= radius && turned > middleTurn || turned > farTurn && !thrifty {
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

const (
	// ownEvery is how often, in ticks, a client is told where its avatar is although it should know.
	ownEvery = world.TickRate * 2 / 3
	// ownDoubtTicks is how long every packet tells it, after something that it could not predict.
	ownDoubtTicks = world.TickRate / 2
)

// ownFeed decides when to tell a client of its own avatar. Mostly the client predicts it exactly.
type ownFeed struct {
	alive   bool
	life    uint8
	ammo    world.Ammo
	changed bool // it has died or entered, and no packet has left since

	sentAt, doubtedAt world.Tick
}

func (o *ownFeed) doubt(now world.Tick) { o.doubtedAt = now }

func (o *ownFeed) watch(f *frame, b *world.Body) {
	if b == nil {
		o.changed = false
		return
	}
	o.changed = o.changed || b.Active != o.alive || b.Life != o.life
	if o.changed || b.Ammo != o.ammo {
		o.doubt(f.world.Tick)
	}
	o.alive, o.life, o.ammo = b.Active, b.Life, b.Ammo
}

func (o *ownFeed) due(now world.Tick) bool {
	return now.Since(o.doubtedAt) <= ownDoubtTicks || now.Since(o.sentAt) >= ownEvery
}
