package host

import (
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

const (
	playheadRing = 64
	coastTicks   = 30 // how long a move goes on beyond the newest command heard

	// The playhead waits for nine in ten of the last lagSamples inputs. It leaves out those
	// that took maxWait ticks longer than the quickest of the last half: they met a stall.
	lagSamples = 24
	maxWait    = 8

	// While the avatar moves, a change of lag costs the client a correction of
	// one step. So the lag then changes only every shiftEvery ticks, and falls by
	// a single tick only once that has been possible for lowerAfter.
	shiftEvery = 4
	lowerAfter = 2 * world.TickRate
)

// playhead plays exactly one of a client's commands each tick, so sending faster
// buys no speed. It runs a fixed lag behind the client's numbering, just enough
// for most changes of move to arrive in time. Where it has heard nothing yet, it
// takes the move to be unchanged.
type playhead struct {
	started bool
	heard   protocol.Command // the newest
	moves   [playheadRing]protocol.Move
	played  protocol.Command
	lag     protocol.Command // the tick less the command played on it

	lags     [lagSamples]protocol.Command // that would have played each input's newest command on arrival
	samples  int
	shift    int  // what is still to be added to lag
	tooLong  int  // ticks for which shift has been negative
	unsteady bool // the lag changed while the avatar moved; for the caller to clear

	facing         protocol.Facing
	weapon         world.Weapon
	uses, usesDone uint8

	shots               []protocol.Shot
	lastShot, lastFired world.ShotNumber // queued; ruled on
}

// take files an input that can first be played on a tick. It is the latest unless a later packet has overtaken it.
// While the ticks stand still, its timing means nothing.
func (p *playhead) take(in *protocol.Input, tick world.Tick, latest, paused bool) {
	if !p.started {
		p.started, p.heard, p.played, p.usesDone = true, in.Newest, in.Newest-1, in.Uses
		p.lag, latest = protocol.Command(tick)-in.Newest, true
		for _, change := range in.Changes {
			p.moves[p.heard%playheadRing] = change.Move
		}
	}
	if latest {
		p.facing, p.weapon, p.uses = in.Facing, in.Weapon, in.Uses
	}
	if in.Newest.Since(p.heard) > 0 {
		if p.fill(in); !paused {
			p.sample(protocol.Command(tick) - in.Newest)
		}
	}
	for _, shot := range in.Shots {
		if int8(shot.Number-p.lastShot) > 0 && len(p.shots) < protocol.MaxShots && shot.Command.Since(p.heard) <= 0 {
			p.shots, p.lastShot = append(p.shots, shot), shot.Number
		}
	}
}

// fill notes the move of each command from the newest heard to the input's.
func (p *playhead) fill(in *protocol.Input) {
	move, changes := p.moves[p.heard%playheadRing], in.Changes
	for back := min(in.Newest.Since(p.heard), playheadRing) - 1; back >= 0; back-- {
		command := in.Newest - protocol.Command(back)
		for ; len(changes) > 0 && changes[0].Command.Since(command) <= 0; changes = changes[1:] {
			if changes[0].Command.Since(p.heard) > 0 {
				move = changes[0].Move
			}
		}
		p.moves[command%playheadRing] = move
	}
	p.heard = in.Newest
}

func (p *playhead) sample(lag protocol.Command) {
	p.lags[p.samples%lagSamples] = lag
	p.samples++
	var room [lagSamples]int
	shifts := room[:min(p.samples, lagSamples)] // newest first
	for i := range shifts {
		shifts[i] = p.lags[(p.samples-1-i)%lagSamples].Since(p.lag)
	}
	quickest := slices.Min(shifts[:min(len(shifts), lagSamples/2)])
	slices.Sort(shifts)
	n, _ := slices.BinarySearch(shifts, quickest+maxWait+1)
	p.shift = shifts[n-1-n/10]
}

// moveAt returns the move of a command, as far as it is known.
func (p *playhead) moveAt(command protocol.Command) protocol.Move {
	switch ahead := command.Since(p.heard); {
	case ahead > coastTicks || ahead <= -playheadRing:
		return protocol.Still
	case ahead > 0:
		command = p.heard
	}
	return p.moves[command%playheadRing]
}

// advance returns the move for a tick.
func (p *playhead) advance(tick world.Tick) protocol.Move {
	if !p.started {
		return protocol.Still
	}
	if p.tooLong++; p.shift >= 0 {
		p.tooLong = 0
	}
	still := p.moveAt(p.played) == protocol.Still && p.moveAt(p.played+1) == protocol.Still
	step := 0
	switch {
	case max(p.shift, -p.shift) > maxWait:
		step, still = p.shift, false
	case still || tick%shiftEvery == 0 && (p.shift != -1 || p.tooLong > lowerAfter):
		step = min(max(p.shift, -1), 1)
	}
	p.lag, p.shift = p.lag+protocol.Command(step), p.shift-step
	p.unsteady = p.unsteady || step != 0 && !still
	p.played = protocol.Command(tick) - p.lag
	return p.moveAt(p.played)
}

// upcoming returns the next change of move that has been heard and not played, and in how many ticks it is due, or 0.
func (p *playhead) upcoming() (protocol.Move, int) {
	now := p.moveAt(p.played)
	for ahead := 1; ahead <= min(p.heard.Since(p.played), maxWait); ahead++ {
		if move := p.moveAt(p.played + protocol.Command(ahead)); move != now {
			return move, ahead
		}
	}
	return now, 0
}
