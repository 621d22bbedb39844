package host

import (
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/replicate"
)

// applyInput is a player's part of the first phase.
func (h *Host) applyInput(p *peer) {
	w, b := h.world, p.avatar()
	if b != nil {
		h.steer(p, b)
		stance := h.stances.Of(p.wire)
		b.Aim = stance.Facing.Angle()
		w.Select(b, stance.Weapon)
		if stance.Uses != p.uses {
			p.uses = stance.Uses
			w.Use(b)
		}
	}
	h.shots.Play(p.wire, func(shot protocol.Shot, number replicate.ActionNumber) bool {
		if shot.Number = world.ShotNumber(number); b != nil && !h.shoot(p, world.Shot(shot)) {
			return false
		}
		p.lastShot = shot.Number
		return true
	})
	h.judge.Play(p.wire, func(report replicate.Report) { h.land(p, &report) })
}

// steer plays a client's move. The world takes the step itself, so that it moves every body alike.
func (h *Host) steer(p *peer, b *world.Body) {
	played := h.moves.Play(p.wire, p.cues.own(h.world, b))
	if len(played.Retraced) > 0 && b.Active {
		var scratch [world.TickRate]world.Vec
		path := scratch[:0]
		for _, own := range played.Retraced {
			path = append(path, own.Pos)
		}
		h.world.Retrace(b, path)
	}
	p.cues.obeyed = played.Body.Cue
	h.world.Drive(b, played.Body.Cue.Motion)
	if steer := played.Move.Heading.Steer(); steer != b.Steer {
		b.Steer = steer
		h.scheduler.runner.InputShown(played.Latency)
	}
}
