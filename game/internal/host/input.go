package host

import (
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// applyInput is a player's part of the first phase.
func (h *Host) applyInput(p *peer) {
	if p.interest.Spectate == (p.avatar != nil) && h.steps%seatEvery == 0 {
		h.reseat(p)
	}
	head, b := &p.playhead, p.avatar
	move := head.advance()
	if b == nil {
		head.shots = head.shots[:0]
		return
	}
	if steer := move.Steer(); steer != b.Steer {
		b.Steer = steer
		// It waited behind as many commands as now wait behind it, and may wait for a packet too.
		h.behaviours.cast.InputShown(max(head.depth(), 0) + h.sendInterval())
	}
	if head.started {
		b.Aim = head.facing.Angle()
		h.world.Select(b, head.weapon)
	}
	if head.uses != head.usesDone {
		head.usesDone = head.uses
		h.world.Use(b)
	}
	for len(head.shots) > 0 && head.shots[0].Command.Since(head.played()) <= 0 {
		shot := head.shots[0].Shot
		shot.View = protocol.ShortTick(shot.View).Near(h.world.Tick)
		verdict := h.world.Shoot(b, shot, h.latitude)
		if verdict == world.TooSoon {
			break
		}
		if shot.Target != world.Nobody {
			h.verdicts[verdict]++
		}
		head.shots, head.lastFired = slices.Delete(head.shots, 0, 1), shot.Number
	}
}

// fitLatitude works out how far off a copy within R may rightly be.
func (h *Host) fitLatitude() {
	latitude := world.Latitude{Converge: h.reckoning.Converge, NoRewind: h.options.NoRewind}
	if h.reckoning.Algorithm == reckon.Fixed {
		latitude.Interval = h.reckoning.Interval
	}
	for _, ring := range h.reckoning.Rings() {
		if latitude.Threshold = max(latitude.Threshold, ring.Threshold); ring.Radius >= h.world.Rules.Reach {
			break
		}
	}
	h.latitude = latitude
}

// sendInterval returns the least ticks between two rounds of packets to a client.
func (h *Host) sendInterval() int {
	return (world.TickRate + h.options.SendRate - 1) / h.options.SendRate
}
