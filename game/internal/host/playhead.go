package host

import (
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

const (
	playheadRing = 64
	maxDepth     = 40  // commands waiting; beyond it the playhead jumps to the newest
	spareDepth   = 1   // commands to keep in hand at the worst moment
	depthWindow  = 120 // ticks over which that moment is sought
	skipEvery    = 8   // ticks between dropped commands while moving
	coastTicks   = 10  // how long the last move goes on when commands stop coming
)

// playhead turns commands that arrive in bursts into exactly one a tick, so
// sending faster buys no speed. When it runs dry it waits, which deepens its
// buffer to what the network needs; a depth that proves needless is worked off.
type playhead struct {
	started      bool
	next, newest protocol.Command
	ring         [playheadRing]struct {
		command protocol.Command
		move    protocol.Move
	}
	move    protocol.Move // the last one played
	starved int           // ticks in a row

	age, shallowest, excess int // within the window; the least depth in it; commands to drop

	facing         protocol.Facing
	weapon         world.Weapon
	uses, usesDone uint8

	shots               []protocol.Shot
	lastShot, lastFired world.ShotNumber // queued; ruled on
}

// take files an input. Inputs may come late or out of order.
func (p *playhead) take(in *protocol.Input) {
	if !p.started {
		p.started, p.next, p.newest, p.uses, p.usesDone = true, in.Newest, in.Newest, in.Uses, in.Uses
	}
	if in.Newest.Since(p.newest) >= 0 {
		p.newest, p.facing, p.weapon = in.Newest, in.Facing, in.Weapon
	}
	if int8(in.Uses-p.uses) > 0 { // two inputs may share a command, so that does not order them
		p.uses = in.Uses
	}
	if p.depth() > maxDepth {
		p.next = p.newest - spareDepth
	}
	for i, move := range in.Moves {
		if command := in.Newest - protocol.Command(len(in.Moves)-1-i); command.Since(p.next) >= 0 {
			slot := &p.ring[command%playheadRing]
			slot.command, slot.move = command, move
		}
	}
	for _, shot := range in.Shots {
		if int8(shot.Number-p.lastShot) > 0 && len(p.shots) < protocol.MaxShots && shot.Command.Since(p.newest) <= 0 {
			p.shots, p.lastShot = append(p.shots, shot), shot.Number
		}
	}
}

func (p *playhead) depth() int { return p.newest.Since(p.next) + 1 }

// played returns the number of the last command played.
func (p *playhead) played() protocol.Command { return p.next - 1 }

// advance returns this tick's move.
func (p *playhead) advance() protocol.Move {
	if !p.started {
		return protocol.Still
	}
	p.measure()
	if p.depth() <= 0 {
		if p.starved++; p.starved > coastTicks {
			p.move = protocol.Still
		}
		return p.move
	}
	p.starved = 0
	p.play()
	// Dropping a command while still costs nothing; while moving, the client must correct a little.
	if p.excess > 0 && p.depth() > 0 && (p.move == protocol.Still || p.age%skipEvery == 0) {
		p.excess--
		p.play()
	}
	return p.move
}

func (p *playhead) play() {
	if slot := p.ring[p.next%playheadRing]; slot.command == p.next {
		p.move = slot.move
	}
	p.next++
}

func (p *playhead) measure() {
	spare := p.depth() - 1
	if p.age == 0 || spare < p.shallowest {
		p.shallowest = spare
	}
	if spare <= spareDepth {
		p.excess = 0
	}
	if p.age++; p.age == depthWindow {
		p.age, p.excess = 0, max(p.shallowest-spareDepth, 0)
	}
}
