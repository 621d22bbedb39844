package host

import (
	"cmp"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/replicate"
)

// peer is one client on one pipe. It implements room.Client.
type peer struct {
	member  *room.Member
	local   bool
	wire    *replicate.Peer
	goodbye *protocol.Goodbye // set when it is to leave

	interest   protocol.Interest
	setupRound int // the round whose level it has been sent
	account    *account
	debug      debugFeeds
	cues       motionCues
	words      wordStream

	// Of its stance.
	uses     uint8            // presses of the use key that have been played
	sample   protocol.Sample  // the last
	lastShot world.ShotNumber // to be judged

	fired [256]firedShot // by number
	// While lag compensation is off: the hits that it saw, and those that the world's projectiles made.
	unjudged []unjudged
	wounds   []world.Event
}

func (p *peer) avatar() *world.Body { return p.member.Avatar() }
func (p *peer) self() world.ID      { return p.member.AvatarID() }

func (p *peer) LastHeard() time.Duration { return p.wire.LastHeard() }
func (p *peer) RTT() time.Duration       { return p.wire.Stats().RTT }
func (p *peer) Dismiss(why room.Refusal) { p.goodbye = new(protocol.Goodbye(why)) }

// Tell queues a reliable message.
func (p *peer) Tell(m room.Message) { p.queue(protocol.Encode(m)) }

// queue gives up on a client that has fallen a whole backlog behind.
func (p *peer) queue(message []byte) {
	if p.wire.Send(message) != nil {
		p.timeOut()
	}
}

func (p *peer) timeOut() {
	if p.goodbye == nil {
		p.goodbye = &protocol.Goodbye{Reason: protocol.TimedOut, Text: "the host heard nothing for too long"}
	}
}

type peerList []*peer

func (peers peerList) broadcast(m protocol.Message) {
	message := protocol.Encode(m)
	for _, p := range peers {
		p.queue(message)
	}
}

// withAvatar returns the peer that plays an avatar, or nil.
func (peers peerList) withAvatar(id world.ID) *peer {
	for _, p := range peers {
		if p.self() == id {
			return p
		}
	}
	return nil
}

// sendSetup starts a client's stream afresh.
func (h *Host) sendSetup(p *peer) {
	setup := protocol.Setup{Round: h.round, Rules: h.world.Rules, SendRate: h.options.SendRate, NoRewind: h.options.NoRewind, Local: p.local, Debug: h.mayDebug(p)}
	if p.setupRound != h.round {
		setup.Level, p.setupRound = h.levelBytes, h.round
	}
	if p.wire.Self = p.self(); p.wire.SetUp(protocol.Encode(&setup)) != nil {
		p.timeOut()
	}
}

// placeEye puts a client's eye at the avatar that it observes as, or with none in the middle of the level.
func (h *Host) placeEye(p *peer) {
	b := p.avatar()
	if p.interest.Eye < world.MaxAvatars && (b == nil || b.Out || h.mayDebug(p)) {
		b = cmp.Or(h.world.Body(p.interest.Eye), b)
	}
	if p.wire.Eye, p.wire.Follow = world.Middle(), world.Nobody; b != nil {
		p.wire.Eye, p.wire.Follow = b.Pos, b.ID
	}
}
