package host

import (
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

const (
	// replayTicks is how late a change of move may arrive and still count from its own command.
	replayTicks  = world.TickRate / 4
	historyTicks = coastTicks + 2
)

// moveHistory is an avatar's last steps, for as long as nothing but its player's moves
// has placed it. When a change of move arrives late, the steps since are taken
// again, so a lost input costs its player no correction.
type moveHistory struct {
	life  uint8
	steps []step // oldest first; the last leads to where the avatar is
}

type step struct {
	command  protocol.Command
	move     protocol.Move
	from, to world.Vec
}

// leadsTo reports whether the last step ends where an avatar is, so that nothing else has moved it.
func (m *moveHistory) leadsTo(b *world.Body) bool {
	return len(m.steps) > 0 && b.Active && b.Life == m.life && b.Pos == m.steps[len(m.steps)-1].to
}

// replay takes again the steps whose move the input buffer had guessed wrongly. It reports
// whether the avatar is somewhere other than its client will have predicted.
func (m *moveHistory) replay(w *world.World, b *world.Body, inputs *inputBuffer) (mispredicted bool) {
	if !m.leadsTo(b) || w.Round.Over || inputs.heard.Since(m.steps[0].command) >= inputRing {
		mispredicted, m.steps = len(m.steps) > 0, m.steps[:0]
		return mispredicted
	}
	first := slices.IndexFunc(m.steps, func(s step) bool { return s.move != inputs.moveAt(s.command) })
	if first < 0 {
		return false
	}
	if tooOld := len(m.steps) - replayTicks; first < tooOld {
		m.steps, first, mispredicted = slices.Delete(m.steps, 0, tooOld), 0, true
	}
	var scratch [replayTicks]world.Vec
	path, at := scratch[:0], m.steps[first].from
	for i := first; i < len(m.steps); i++ {
		m.steps[i] = stepFrom(w, at, m.steps[i].command, inputs.moveAt(m.steps[i].command))
		at = m.steps[i].to
		path = append(path, at)
	}
	w.Retrace(b, path)
	return mispredicted
}

// add notes the step that the world is about to take.
func (m *moveHistory) add(w *world.World, b *world.Body, command protocol.Command, move protocol.Move) {
	if !b.Active || w.Round.Over {
		return
	}
	if len(m.steps) == historyTicks {
		m.steps = slices.Delete(m.steps, 0, 1)
	}
	m.life, m.steps = b.Life, append(m.steps, stepFrom(w, b.Pos, command, move))
}

func stepFrom(w *world.World, at world.Vec, command protocol.Command, move protocol.Move) step {
	s := step{command, move, at, at}
	if move != protocol.Still {
		s.to = w.Terrain.Walk(at, move.Steer(), world.Avatar, w.Rules.Pace)
	}
	return s
}
