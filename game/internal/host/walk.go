package host

import (
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

const (
	// retraceTicks is how late a change of move may arrive and still count from its own command.
	retraceTicks = world.TickRate / 4
	walkTicks    = coastTicks + 2
)

// walk is an avatar's last steps, for as long as nothing but its player's moves
// has placed it. When a change of move arrives late, the steps since are taken
// again, so a lost input costs its player no correction.
type walk struct {
	life  uint8
	steps []step // oldest first; the last leads to where the avatar is
}

type step struct {
	command  protocol.Command
	move     protocol.Move
	from, to world.Vec
}

func (k *walk) leadsTo(b *world.Body) bool {
	return len(k.steps) > 0 && b.Active && b.Life == k.life && b.Pos == k.steps[len(k.steps)-1].to
}

// mend brings the steps into line with what the playhead now knows. It reports
// whether the avatar is somewhere other than its client will have predicted.
func (k *walk) mend(w *world.World, b *world.Body, head *playhead) (astray bool) {
	if !k.leadsTo(b) || w.Round.Over || head.heard.Since(k.steps[0].command) >= playheadRing {
		astray, k.steps = len(k.steps) > 0, k.steps[:0]
		return astray
	}
	first := slices.IndexFunc(k.steps, func(s step) bool { return s.move != head.moveAt(s.command) })
	if first < 0 {
		return false
	}
	if tooOld := len(k.steps) - retraceTicks; first < tooOld {
		k.steps, first, astray = slices.Delete(k.steps, 0, tooOld), 0, true
	}
	var room [retraceTicks]world.Vec
	path, at := room[:0], k.steps[first].from
	for i := first; i < len(k.steps); i++ {
		k.steps[i] = stepFrom(w, at, k.steps[i].command, head.moveAt(k.steps[i].command))
		at = k.steps[i].to
		path = append(path, at)
	}
	w.Retrace(b, path)
	return astray
}

// add notes the step that the world is about to take.
func (k *walk) add(w *world.World, b *world.Body, command protocol.Command, move protocol.Move) {
	if !b.Active || w.Round.Over {
		return
	}
	if len(k.steps) == walkTicks {
		k.steps = slices.Delete(k.steps, 0, 1)
	}
	k.life, k.steps = b.Life, append(k.steps, stepFrom(w, b.Pos, command, move))
}

func stepFrom(w *world.World, at world.Vec, command protocol.Command, move protocol.Move) step {
	s := step{command, move, at, at}
	if move != protocol.Still {
		s.to = w.Terrain.Walk(at, move.Steer(), world.Avatar, w.Rules.Pace)
	}
	return s
}

// own returns what to tell a client of its avatar. If it can, it names a command
// that the host has heard, since the place after a guessed one may yet be retraced.
func (k *walk) own(b *world.Body, head *playhead) protocol.Own {
	own := protocol.Own{Present: true, Alive: b.Active, Command: head.played, Life: b.Life, Pos: b.Pos, Shot: head.lastFired, Ammo: b.Ammo}
	if k.leadsTo(b) {
		for i, s := range slices.Backward(k.steps) {
			if s.command.Since(head.heard) <= 0 {
				own.Command, own.Pos, own.Age = s.command, s.to, uint8(len(k.steps)-1-i)
				break
			}
		}
	}
	return own
}
