package host

import (
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
	"deadreckon/net/transport"
)

// peer is one client on one pipe.
type peer struct {
	pipe  transport.Pipe
	info  transport.Info
	link  *link.Conn
	name  string
	token string
	owner bool
	heard time.Duration
	gone  protocol.Reason // set when it is to be dismissed

	avatar   *world.Body // nil for a spectator
	interest protocol.Interest
	playhead playhead
	account  account

	benchedUntil uint64 // the step before which a spectator may not play

	epoch      protocol.Epoch // of the newest Setup
	setupRound int            // the round whose level it has been sent
	stream     *stream        // nil until it has echoed this round's first Setup
	lastSent   uint64         // step
	debug      debugFeed
}

func newPeer(v visitor, hello protocol.Hello, now time.Duration) *peer {
	p := &peer{pipe: v.pipe, info: v.pipe.Info(), link: link.New(), token: hello.Token, owner: v.owner,
		heard: now, interest: protocol.NoInterest()}
	p.interest.Spectate = hello.Spectate
	return p
}

// tell queues a reliable message. A client that has fallen a whole backlog behind is as good as gone.
func (p *peer) tell(m protocol.Message) { p.tellEncoded(protocol.Encode(m)) }

func (p *peer) tellEncoded(message []byte) {
	if p.link.Queue(message) != nil {
		p.gone = protocol.TimedOut
	}
}

func (p *peer) self() world.ID {
	if p.avatar == nil {
		return world.Nobody
	}
	return p.avatar.ID
}

func (h *Host) broadcast(m protocol.Message) {
	message := protocol.Encode(m)
	for _, p := range h.peers {
		p.tellEncoded(message)
	}
}

// sendSetup starts a new epoch for a client. Its stream follows when the client echoes it.
func (h *Host) sendSetup(p *peer) {
	p.epoch++
	setup := protocol.Setup{Epoch: p.epoch, Tick: h.world.Tick, Round: h.round, Rules: h.world.Rules, Reckon: h.reckoning,
		NoRewind: h.options.NoRewind, You: p.self(), Owner: p.owner, Debug: h.mayDebug(p)}
	if p.setupRound != h.round {
		setup.Level, p.setupRound = h.levelBytes, h.round
	}
	p.tell(&setup)
}

// eye returns the avatar that a client observes as, or nil if it looks from the middle of the level.
func (h *Host) eye(p *peer) *world.Body {
	if p.interest.Eye < world.MaxAvatars && (p.avatar == nil || h.mayDebug(p)) {
		if other := h.world.Body(p.interest.Eye); other != nil {
			return other
		}
	}
	return p.avatar
}

func (h *Host) eyePos(p *peer) world.Vec {
	if eye := h.eye(p); eye != nil {
		return eye.Pos
	}
	return world.Middle()
}
