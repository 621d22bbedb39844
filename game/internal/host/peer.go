package host

import (
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
	"deadreckon/net/replicate"
	"deadreckon/net/transport"
)

// peer is one client on one pipe. It implements room.Client.
type peer struct {
	member   *room.Member
	owner    bool
	pipe     transport.Pipe
	overhead int // the transport's bytes on each datagram
	link     *link.Conn
	heard    time.Duration
	goodbye  *protocol.Goodbye // set when it is to leave

	interest   protocol.Interest
	eye        world.Vec      // where its distances are measured from
	epoch      protocol.Epoch // of the newest Setup
	setupRound int            // the round whose level it has been sent
	account    *account

	// What comes in.
	inputs inputBuffer
	moves  moveHistory
	newest link.Seq // of its packets

	// What goes out.
	stream     *stream // nil until it has echoed this round's first Setup
	acks       replicate.Acks
	own        ownFeed
	sent       sentLines
	outage     outage
	lastSent   uint64 // step
	toldPaused bool
	debug      debugFeed
}

func (p *peer) avatar() *world.Body { return p.member.Avatar() }
func (p *peer) self() world.ID      { return p.member.AvatarID() }

func (p *peer) LastHeard() time.Duration { return p.heard }
func (p *peer) RTT() time.Duration       { return p.link.Stats().RTT }
func (p *peer) Dismiss(why room.Refusal) { p.goodbye = new(protocol.Goodbye(why)) }

// Tell queues a reliable message.
func (p *peer) Tell(m room.Message) { p.queue(protocol.Encode(m)) }

// queue gives up on a client that has fallen a whole backlog behind.
func (p *peer) queue(message []byte) {
	if p.link.Queue(message) != nil {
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

// sendSetup starts a new epoch for a client. Its stream follows when the client echoes it.
func (h *Host) sendSetup(p *peer) {
	p.epoch++
	setup := protocol.Setup{Epoch: p.epoch, Tick: h.world.Tick, Round: h.round, Rules: h.world.Rules, Reckon: h.reckoning,
		NoRewind: h.options.NoRewind, You: p.self(), Owner: p.owner, Debug: h.mayDebug(p)}
	if p.setupRound != h.round {
		setup.Level, p.setupRound = h.levelBytes, h.round
	}
	p.Tell(&setup)
}

// eyePos returns the place of the avatar that a client observes as, or with none the middle of the level.
func (h *Host) eyePos(p *peer) world.Vec {
	own := p.avatar()
	if p.interest.Eye < world.MaxAvatars && (own == nil || h.mayDebug(p)) {
		if other := h.world.Body(p.interest.Eye); other != nil {
			return other.Pos
		}
	}
	if own != nil {
		return own.Pos
	}
	return world.Middle()
}
