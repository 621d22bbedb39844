package host

import (
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

// applyInput is a player's part of the first phase: it plays one command from the input buffer.
func (h *Host) applyInput(p *peer) {
	w, in, b := h.world, &p.inputs, p.avatar()
	move, slipped := in.advance(w.Tick + 1)
	if b == nil {
		in.shots = in.shots[:0]
		return
	}
	if mispredicted := p.moves.replay(w, b, in); mispredicted || slipped {
		p.own.correct(w.Tick)
	}
	p.moves.add(w, b, in.played, move)
	if steer := move.Steer(); steer != b.Steer {
		b.Steer = steer
		// It waited behind about as many commands as now wait behind it, and may wait for a packet too.
		h.scheduler.runner.InputShown(max(in.heard.Since(in.played), 0) + p.sendInterval(h.options.SendRate))
	}
	if in.started {
		b.Aim = in.facing.Angle()
		w.Select(b, in.weapon)
	}
	if in.uses != in.usesDone {
		in.usesDone = in.uses
		w.Use(b)
	}
	for len(in.shots) > 0 && in.shots[0].Command.Since(in.played) <= 0 && h.shoot(p, in.shots[0].Shot) {
		in.lastFired = in.shots[0].Number
		in.shots = slices.Delete(in.shots, 0, 1)
	}
}

// shoot fires a client's shot, unless its weapon is not ready yet. A hit that it claims is judged with lag compensation.
func (h *Host) shoot(p *peer, shot world.Shot) (fired bool) {
	w, b := h.world, p.avatar()
	shot.View, shot.Life = protocol.ShortTick(shot.View).Near(w.Tick), protocol.WholeLife(shot.Life, b.Life)
	if target := w.Body(shot.Target); target != nil {
		shot.TargetLife = protocol.WholeLife(shot.TargetLife, target.Life)
	}
	verdict := w.Shoot(b, shot, world.Tolerance{NoRewind: h.options.NoRewind, Explains: func(target *world.Body, shot world.Shot) bool {
		return p.sent.couldHaveShown(w, target, shot)
	}})
	switch {
	case verdict == world.TooSoon:
		return false
	case shot.Target == world.Nobody:
		return true
	case verdict == world.Counted:
		h.killcams.noteHit(b, shot)
	default:
		h.frame.effects.put(world.Event{Kind: protocol.Refused, Tick: w.Tick, Actor: b.ID, Target: world.Nobody, Weapon: shot.Weapon, Amount: int(verdict)}, false)
	}
	h.verdicts[verdict]++
	return true
}
