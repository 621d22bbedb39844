package host

import (
	"fmt"
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

const (
	maxWaiting = 128 // pipes that have yet to say hello
	maxRepeats = 128 // hellos that can wait in one pipe
)

// visitor is a pipe that has yet to say hello.
type visitor struct {
	pipe    transport.Pipe
	owner   bool
	binding room.Binding
	since   uint64 // step
}

// lobby is everyone who is not in the match: those who have yet to say hello, and those who may come back.
type lobby struct {
	waiting []visitor
	absent  []*member // longest gone first
	lastID  room.MemberID
}

// Admit takes a guest's pipe. The guest joins once it has said hello.
func (h *Host) Admit(pipe transport.Pipe) { h.lobby.admit(h, visitor{pipe: pipe}) }

// AdmitOwner takes the pipe of the host's own player, who needs no password and may change the match.
func (h *Host) AdmitOwner(pipe transport.Pipe) { h.lobby.admit(h, visitor{pipe: pipe, owner: true}) }

func (l *lobby) admit(h *Host, v visitor) {
	if len(l.waiting) == maxWaiting {
		// The oldest goes, so that silent pipes cannot keep a real player out.
		h.dropped["no hello"]++
		l.waiting[0].pipe.Close()
		l.waiting = slices.Delete(l.waiting, 0, 1)
	}
	v.since, v.binding = h.steps, h.secrets.bind(v.pipe)
	l.waiting = append(l.waiting, v)
}

// greet reads a visitor's pipe, and reports whether it has left the lobby one way or the other.
func (h *Host) greet(v visitor) bool {
	for range maxDatagrams {
		datagram, ok := v.pipe.Receive(h.now)
		if !ok {
			break
		}
		if len(datagram) == 0 || datagram[0] != protocol.HelloChannel {
			h.dropped["before hello"]++
			continue
		}
		hello, err := protocol.ParseHello(datagram[1:])
		if err != nil {
			h.dropped[err.Error()]++
			continue
		}
		if h.lobby.answer(h, v, hello) {
			return true
		}
	}
	if v.pipe.Err() == nil && int(h.steps-v.since) < world.Ticks(protocol.Timeout) {
		return false
	}
	h.dropped["no hello"]++
	v.pipe.Close()
	return true
}

// answer acts on a hello. It reports false if the visitor must say hello again.
func (l *lobby) answer(h *Host, v visitor, hello protocol.Hello) bool {
	who, m := h.recognise(hello)
	locked := h.options.Password != "" && !v.owner
	var refusal *protocol.Goodbye
	switch {
	case hello.Version != protocol.Version:
		refusal = new(wrongVersion(hello.Version))
	case hello.Console:
		h.admins.admit(h, v)
	case m != nil && m.client != nil && abandoned(h.now, v.pipe):
		h.dropped["late hello"]++ // it must not take the player from the pipe that was dialled after it
		v.pipe.Close()
	case locked && hello.HasPassword && len(hello.Proofs) == 0:
		v.pipe.Send(h.now, protocol.ChallengeDatagram(h.secrets.challenge(v.binding)))
		return false
	case h.mayHaveJustHidden(who, hello, h.now-world.Duration(int(h.steps-v.since))):
		return false
	default:
		refusal = l.enter(h, v, hello, who, m, locked)
	}
	if refusal != nil {
		h.log.Info("refused", "name", room.CleanName(hello.Name), "from", v.pipe.Info().Remote, "reason", refusal.Reason)
		hangUp(h.now, v.pipe, *refusal)
	}
	return true
}

// wrongVersion says which side must be updated.
func wrongVersion(theirs int) protocol.Goodbye {
	text := "your game is older than the host's; update it, or open the host's link in a browser and reload the page"
	if theirs > protocol.Version {
		text = "the host's game is older than yours; ask its owner to update it, or open the host's link in a browser"
	}
	return protocol.Goodbye{Reason: protocol.WrongVersion, Text: text}
}

// abandoned reports whether the client has closed a pipe. It skips what is waiting, which is the hello again.
func abandoned(now time.Duration, pipe transport.Pipe) bool {
	for range maxRepeats {
		if _, ok := pipe.Receive(now); !ok {
			break
		}
	}
	return pipe.Err() != nil
}

// enter lets a visitor in, or returns why not. Who and m are nil if they are new.
func (l *lobby) enter(h *Host, v visitor, hello protocol.Hello, who *person, m *member, locked bool) (refusal *protocol.Goodbye) {
	from, proof := origin(v.pipe.Info().Remote), 0
	if refusal = h.bans.refusal(who, from, h.date()); refusal != nil && !v.owner {
		return refusal
	}
	if locked {
		guesser := from
		if who != nil { // one who has been let in before does not pay for a housemate's typos
			guesser = string(who.id)
		}
		if proof, refusal = h.secrets.checkPassword(h.now, guesser, v.binding, hello); refusal != nil {
			return refusal
		}
	}
	if len(h.peers) >= h.options.MaxClients && (m == nil || m.client == nil) {
		return &protocol.Goodbye{Reason: room.MatchFull, Text: fmt.Sprintf("the match is full (%d players)", h.options.MaxClients)}
	}
	verb := "resumed"
	if m == nil {
		m, verb = l.newMember(h, who, hello), "joined"
	}
	p := l.join(h, v, hello, m, proof)
	h.log.Info(verb, "name", p.name, "transport", p.info.Kind, "from", p.info.Remote, "clients", len(h.peers))
	return nil
}

// join gives a member a new pipe.
func (l *lobby) join(h *Host, v visitor, hello protocol.Hello, m *member, proof int) *peer {
	old := m.client
	p := newPeer(m, v, hello, h.now)
	p.proof = proof
	if old != nil {
		hangUp(h.now, old.pipe, protocol.Goodbye{Reason: protocol.Replaced, Text: "this player has joined again from elsewhere"})
		h.peers[slices.Index(h.peers, old)] = p
	} else {
		l.absent = slices.DeleteFunc(l.absent, func(other *member) bool { return other == m })
		h.peers = append(h.peers, p)
		if m.avatar == nil { // otherwise it is still on the end screen
			m.takeName(h)
		}
	}
	if m.round != h.round {
		m.round, m.kept, m.account = h.round, kept{}, account{since: h.world.Tick}
	}
	if hello.Spectate {
		m.stand(h)
	} else {
		m.sit(h)
	}
	h.bots.fill(h)
	if !m.emblem.Complete() || m.listed.ID == 0 {
		m.takeEmblem(h)
	}
	h.sendSetup(p)
	h.roster.introduce(p)
	h.behaviours.introduce(p)
	welcome(h, p)
	m.admin = false // until it logs in on this pipe
	for _, other := range h.peers {
		if other.listed.ID != 0 {
			p.tell(&other.listed)
		}
	}
	h.election.introduce(h, p)
	return p
}

func welcome(h *Host, p *peer) {
	p.tell(&room.Welcome{You: p.id, Choices: room.Choices{Levels: h.rotation.levelNames(), Modes: modeNames(h)},
		Challenge: p.login.challenge(h), Proof: p.proof, Said: p.said, WasAdmin: p.admin})
}

// dismiss follows a client's removal from the peers. Its member is remembered, in case it returns.
func (h *Host) dismiss(p *peer) {
	switch {
	case p.goodbye != nil:
		hangUp(h.now, p.pipe, *p.goodbye)
	case p.gone == protocol.Left:
		p.pipe.Close()
	default:
		hangUp(h.now, p.pipe, protocol.Goodbye{Reason: protocol.TimedOut, Text: "the host heard nothing for too long"})
	}
	p.stand(h)
	h.bots.fill(h)
	p.client, p.listed = nil, room.MemberInfo{}
	h.broadcast(&room.MemberInfo{ID: p.id, Avatar: world.Nobody})
	h.lobby.remember(p.member, h.now)
	p.bequeathName(h)
	h.paused = h.paused && !p.owner
	h.log.Info("left", "name", p.name, "reason", p.gone)
}
