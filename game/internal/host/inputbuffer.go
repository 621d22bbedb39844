package host

import (
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

const (
	inputRing  = 64 // commands
	coastTicks = 30 // how long a move goes on beyond the newest command heard

	// The buffer waits for nine in ten of the last lagSamples inputs. It leaves out those
	// that took maxWait ticks longer than the quickest of the last half: they met a stall.
	lagSamples = 24
	maxWait    = 8

	// While the avatar moves, a change of lag costs the client a correction of
	// one step. So the lag then changes only every shiftEvery ticks, and falls by
	// a single tick only once that has been possible for lowerAfter.
	shiftEvery = 4
	lowerAfter = 2 * world.TickRate
)

// inputBuffer is a client's input buffer, which absorbs jitter. It plays exactly
// one command each tick, so sending faster buys no speed. It runs a fixed lag
// behind the client's numbering, just enough for most changes of move to arrive
// in time. Where it has heard nothing yet, it takes the move to be unchanged.
type inputBuffer struct {
	started bool
	heard   protocol.Command // the newest that has arrived
	moves   [inputRing]protocol.Move
	played  protocol.Command
	lag     protocol.Command // the tick less the command played on it

	lags    [lagSamples]protocol.Command // that would have played each input's newest command on arrival
	samples int
	shift   int // what is still to be added to lag
	tooLong int // ticks for which shift has been negative

	facing         protocol.Facing
	weapon         world.Weapon
	uses, usesDone uint8 // presses of the use key: heard; played

	shots               []protocol.Shot
	lastShot, lastFired world.ShotNumber // the last to be queued; the last to be judged
}

// add files an input that can first be played on a tick. It is the latest unless a later packet has overtaken it.
// While the ticks stand still, its timing means nothing.
func (b *inputBuffer) add(in *protocol.Input, tick world.Tick, latest, paused bool) {
	if !b.started {
		b.started, b.heard, b.played, b.usesDone = true, in.Newest, in.Newest-1, in.Uses
		b.lag, latest = protocol.Command(tick)-in.Newest, true
		for _, change := range in.Changes {
			b.moves[b.heard%inputRing] = change.Move
		}
	}
	if latest {
		b.facing, b.weapon, b.uses = in.Facing, in.Weapon, in.Uses
	}
	if in.Newest.Since(b.heard) > 0 {
		if b.fill(in); !paused {
			b.sample(protocol.Command(tick) - in.Newest)
		}
	}
	for _, shot := range in.Shots {
		if int8(shot.Number-b.lastShot) > 0 && len(b.shots) < protocol.MaxShots && shot.Command.Since(b.heard) <= 0 {
			b.shots, b.lastShot = append(b.shots, shot), shot.Number
		}
	}
}

// fill notes the move of each command from the newest heard to the input's.
func (b *inputBuffer) fill(in *protocol.Input) {
	move, changes := b.moves[b.heard%inputRing], in.Changes
	for back := min(in.Newest.Since(b.heard), inputRing) - 1; back >= 0; back-- {
		command := in.Newest - protocol.Command(back)
		for ; len(changes) > 0 && changes[0].Command.Since(command) <= 0; changes = changes[1:] {
			if changes[0].Command.Since(b.heard) > 0 {
				move = changes[0].Move
			}
		}
		b.moves[command%inputRing] = move
	}
	b.heard = in.Newest
}

// sample notes the lag that one input needed, and works out how far the lag in use should shift.
func (b *inputBuffer) sample(lag protocol.Command) {
	b.lags[b.samples%lagSamples] = lag
	b.samples++
	var scratch [lagSamples]int
	shifts := scratch[:min(b.samples, lagSamples)] // newest first
	for i := range shifts {
		shifts[i] = b.lags[(b.samples-1-i)%lagSamples].Since(b.lag)
	}
	quickest := slices.Min(shifts[:min(len(shifts), lagSamples/2)])
	slices.Sort(shifts)
	n, _ := slices.BinarySearch(shifts, quickest+maxWait+1)
	b.shift = shifts[n-1-n/10]
}

// moveAt returns the move of a command, as far as it is known.
func (b *inputBuffer) moveAt(command protocol.Command) protocol.Move {
	switch ahead := command.Since(b.heard); {
	case ahead > coastTicks || ahead <= -inputRing:
		return protocol.Still
	case ahead > 0:
		command = b.heard
	}
	return b.moves[command%inputRing]
}

// advance returns the move for a tick, and whether the lag has changed while the avatar moves, which its client cannot predict.
func (b *inputBuffer) advance(tick world.Tick) (move protocol.Move, slipped bool) {
	if !b.started {
		return protocol.Still, false
	}
	if b.tooLong++; b.shift >= 0 {
		b.tooLong = 0
	}
	still := b.moveAt(b.played) == protocol.Still && b.moveAt(b.played+1) == protocol.Still
	step := 0
	switch {
	case max(b.shift, -b.shift) > maxWait:
		step, still = b.shift, false
	case still || tick%shiftEvery == 0 && (b.shift != -1 || b.tooLong > lowerAfter):
		step = min(max(b.shift, -1), 1)
	}
	b.lag, b.shift = b.lag+protocol.Command(step), b.shift-step
	b.played = protocol.Command(tick) - b.lag
	return b.moveAt(b.played), step != 0 && !still
}

// upcoming returns the next change of move that has been heard and not played, and in how many ticks it is due, or 0.
func (b *inputBuffer) upcoming() (protocol.Move, int) {
	now := b.moveAt(b.played)
	for ahead := 1; ahead <= min(b.heard.Since(b.played), maxWait); ahead++ {
		if move := b.moveAt(b.played + protocol.Command(ahead)); move != now {
			return move, ahead
		}
	}
	return now, 0
}
