package host

import (
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

// A script may change its objectives on every tick. Changes are merged while
// they would cost each client more than this.
const (
	objectiveBytesPerTick = 16
	objectiveBurstTicks   = world.TickRate
)

// objectiveStream is what every client has been told of the round's objectives.
type objectiveStream struct {
	told world.Objectives
	owed int // bytes sent and not yet paid for by waiting
}

func (s *objectiveStream) publish(now *world.Objectives, peers peerList) {
	if s.owed = max(s.owed-objectiveBytesPerTick, 0); s.told.Revision == now.Revision || s.owed > objectiveBurstTicks*objectiveBytesPerTick {
		return
	}
	if change := protocol.ObjectivesChange(&s.told, now); change != nil {
		s.owed += len(protocol.Encode(change))
		peers.broadcast(change)
	}
	s.told = now.Clone()
}

// introduce tells a newcomer all but the last announcement, which is old news.
func (s *objectiveStream) introduce(p *peer) {
	told := &s.told
	if told.Revision == 0 {
		return
	}
	all := protocol.ObjectivesChange(&world.Objectives{Announcement: told.Announcement}, told)
	if all == nil {
		all = new(protocol.Objectives)
	}
	all.Reset = true
	p.Tell(all)
}
