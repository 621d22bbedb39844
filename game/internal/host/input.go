package host

import (
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

// applyInput is a player's part of the first phase.
func (p *peer) applyInput(h *Host) {
	if p.interest.Spectate == (p.avatar != nil) && h.steps%seatEvery == 0 {
		h.reseat(p)
	}
	w, head, b := h.world, &p.playhead, p.avatar
	move := head.advance(w.Tick + 1)
	if b == nil {
		head.shots = head.shots[:0]
		return
	}
	if p.walk.mend(w, b, head) || head.unsteady {
		p.own.doubt(w.Tick)
	}
	head.unsteady = false
	p.walk.add(w, b, head.played, move)
	if steer := move.Steer(); steer != b.Steer {
		b.Steer = steer
		// It waited behind about as many commands as now wait behind it, and may wait for a packet too.
		h.behaviours.runner.InputShown(max(head.heard.Since(head.played), 0) + p.sendInterval(h.options.SendRate))
	}
	if head.started {
		b.Aim = head.facing.Angle()
		w.Select(b, head.weapon)
	}
	if head.uses != head.usesDone {
		head.usesDone = head.uses
		w.Use(b)
	}
	for len(head.shots) > 0 && head.shots[0].Command.Since(head.played) <= 0 && p.shoot(h, head.shots[0].Shot) {
		head.lastFired = head.shots[0].Number
		head.shots = slices.Delete(head.shots, 0, 1)
	}
}

// shoot fires a client's shot, unless its weapon is not ready yet.
func (p *peer) shoot(h *Host, shot world.Shot) (fired bool) {
	w, b := h.world, p.avatar
	shot.View, shot.Life = protocol.ShortTick(shot.View).Near(w.Tick), protocol.WholeLife(shot.Life, b.Life)
	if target := w.Body(shot.Target); target != nil {
		shot.TargetLife = protocol.WholeLife(shot.TargetLife, target.Life)
	}
	verdict := w.Shoot(b, shot, world.Tolerance{NoRewind: h.options.NoRewind, Explains: func(target *world.Body, shot world.Shot) bool {
		return p.told.explains(w, target, shot)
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
