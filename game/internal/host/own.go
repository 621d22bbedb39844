package host

import (
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

const (
	// ownEvery is how often, in ticks, a client is told where its avatar is although it should know.
	ownEvery = world.TickRate * 2 / 3
	// correctionTicks is how long every packet tells it, after something that it could not predict.
	correctionTicks = world.TickRate / 2
)

// ownFeed decides when to tell a client the truth about its own avatar, with which it
// reconciles its prediction. Mostly that prediction is exact, so this is rare.
type ownFeed struct {
	alive   bool
	life    uint8
	ammo    world.Ammo
	changed bool // it has died or entered, and no packet has left since

	sentAt, mispredictedAt world.Tick
}

// correct follows something that the client could not predict: for a while, every packet carries its avatar.
func (o *ownFeed) correct(now world.Tick) { o.mispredictedAt = now }

func (o *ownFeed) watch(f *frame, b *world.Body) {
	if b == nil {
		o.changed = false
		return
	}
	o.changed = o.changed || b.Active != o.alive || b.Life != o.life
	if o.changed || b.Ammo != o.ammo {
		o.correct(f.world.Tick)
	}
	o.alive, o.life, o.ammo = b.Active, b.Life, b.Ammo
}

func (o *ownFeed) due(now world.Tick) bool {
	return now.Since(o.mispredictedAt) <= correctionTicks || now.Since(o.sentAt) >= ownEvery
}

// ownState returns what to tell a client of its avatar. If it can, it names a command
// that the host has heard, since the place after a guessed one may yet be replayed.
func ownState(b *world.Body, inputs *inputBuffer, moves *moveHistory) protocol.Own {
	own := protocol.Own{Present: true, Alive: b.Active, Command: inputs.played, Life: b.Life, Pos: b.Pos, Shot: inputs.lastFired, Ammo: b.Ammo}
	if moves.leadsTo(b) {
		for i, s := range slices.Backward(moves.steps) {
			if s.command.Since(inputs.heard) <= 0 {
				own.Command, own.Pos, own.Age = s.command, s.to, uint8(len(moves.steps)-1-i)
				break
			}
		}
	}
	return own
}
