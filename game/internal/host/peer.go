package host

import (
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
	"deadreckon/net/transport"
)

// peer is one client on one pipe.
type peer struct {
	*member
	pipe  transport.Pipe
	info  transport.Info
	link  *link.Conn
	login login
	proof int // which of its hello's was right
	heard time.Duration
	// staying is set by a ban on a housemate. It is spared once it is heard again, which a closed window never is.
	staying bool

	gone    room.Reason       // set when it is to be dismissed
	goodbye *protocol.Goodbye // what it is then told, if the host has put it out

	interest   protocol.Interest
	epoch      protocol.Epoch // of the newest Setup
	setupRound int            // the round whose level it has been sent

	peerNetcode
}

func newPeer(m *member, v visitor, hello protocol.Hello, now time.Duration) *peer {
	p := &peer{member: m, pipe: v.pipe, info: v.pipe.Info(), link: protocol.NewLink(), login: login{binding: v.binding},
		heard: now, interest: protocol.NoInterest()}
	p.interest.Spectate = hello.Spectate
	m.client, m.token, m.owner, m.joinedAt, m.expelled = p, hello.Token, v.owner, now, false
	m.origin, m.wished = origin(p.info.Remote), room.Profile{Name: room.CleanName(hello.Name), Emblem: hello.Emblem}
	return p
}

func (p *peer) hear(now time.Duration) {
	if p.heard = now; p.staying && p.gone == "" {
		p.staying, p.person.spared = false, p.origin
	}
}

// drop has a client dismissed, and told why.
func (p *peer) drop(goodbye protocol.Goodbye) { p.gone, p.goodbye = goodbye.Reason, &goodbye }

// hangUp says goodbye several times, since nothing acknowledges it.
func hangUp(now time.Duration, pipe transport.Pipe, goodbye protocol.Goodbye) {
	datagram := goodbye.Datagram()
	for range 3 {
		pipe.Send(now, datagram)
	}
	pipe.Close()
}

// tell queues a reliable message. A client that has fallen a whole backlog behind is as good as gone.
func (p *peer) tell(m protocol.Message) { p.tellEncoded(protocol.Encode(m)) }

func (p *peer) tellEncoded(message []byte) {
	if p.link.Queue(message) != nil {
		p.gone = protocol.TimedOut
	}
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

// eyePos returns the place of the avatar that a client observes as, or with none the middle of the level.
func (h *Host) eyePos(p *peer) world.Vec {
	if p.interest.Eye < world.MaxAvatars && (p.avatar == nil || h.mayDebug(p)) {
		if other := h.world.Body(p.interest.Eye); other != nil {
			return other.Pos
		}
	}
	if p.avatar != nil {
		return p.avatar.Pos
	}
	return world.Middle()
}
