package host

import (
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/replicate"
)

// channels are the host's ends of the game's.
type channels struct {
	moves   *replicate.Moves[protocol.Move, protocol.Own]
	stances *replicate.StanceReceiver[protocol.Stance]
	shots   *replicate.ActionReceiver[protocol.Shot]
	judge   *replicate.ProjectileJudge
	looks   *replicate.StateSender[protocol.Look]
	private *replicate.StateSender[protocol.Private]
	events  *replicate.EventSender[protocol.Effect]
}

func (h *Host) openChannels() (err error) {
	if h.wire, err = replicate.NewHost(h.reckoning); err != nil {
		return err
	}
	wire := h.wire
	wire.Timeout, wire.Admit = protocol.Timeout, h.judgeHello
	wire.Obstacles = func(from, by world.Vec, width float64) world.Vec { // doors too
		return h.world.Terrain.Slide(from, by.Scale(min(world.MaxReach/2/by.Len(), 1)), width)
	}
	h.channels = channels{
		moves: replicate.PlayMoves(wire, func(own protocol.Own, move protocol.Move) (protocol.Own, world.Vec) {
			var cues *protocol.Cues
			if move.Obeys {
				cues = &h.peers.withAvatar(own.ID).cues.Cues
			}
			return own.Walk(move, cues, h.world.Terrain, h.world.Rules.Pace)
		}),
		stances: replicate.ReceiveStance[protocol.Stance](wire),
		shots:   replicate.ReceiveActions[protocol.Shot](wire),
		looks:   replicate.SendStates[protocol.Look](wire),
		private: replicate.SendStates[protocol.Private](wire),
		events:  replicate.SendEvents[protocol.Effect](wire),
	}
	h.judge = replicate.JudgeProjectiles(wire, h.shots)
	h.judge.Fixed, h.judge.Stops = h.turret, func(p *replicate.Projectile, flown float64) bool { return h.world.DoorAt(p.At(flown), p.Heading) }
	replicate.SendExtras(wire, h.ridingTruth)
	h.looks.News, h.looks.Urgency = h.lookNews, h.lookUrgency
	h.looks.Where = func(id world.ID) world.Vec { return h.world.Body(id).Pos }
	h.private.Private, h.private.Urgency = true, h.privateUrgency
	return nil
}
