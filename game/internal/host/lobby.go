package host

import (
	"fmt"
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

const (
	maxWaiting = 128 // pipes that have yet to say hello
	maxRepeats = 128 // hellos that can wait in one pipe
	maxAbsent  = 256 // members who are remembered for their return
)

// visitor is a pipe that has yet to say hello.
type visitor struct {
	pipe  transport.Pipe
	owner bool
	since uint64 // step
}

// lobby is everyone who is not in the match: those who have yet to say hello, and those who may come back.
type lobby struct {
	waiting  []visitor
	guessers guessers
	absent   []*member // longest gone first
	lastID   protocol.MemberID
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
	v.since = h.steps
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
		if hello.Version != protocol.Version {
			h.log.Info("refused", "from", v.pipe.Info().Remote, "reason", protocol.WrongVersion)
			hangUp(h.now, v.pipe, wrongVersion(hello.Version))
		} else if hello.Console {
			h.admins.admit(h, v.pipe)
		} else if m := h.lobby.find(h, hello.Token); m != nil && m.client != nil && abandoned(h.now, v.pipe) {
			h.dropped["late hello"]++ // it must not take the player from the pipe that was dialled after it
			v.pipe.Close()
		} else if refusal := h.lobby.vet(h, v, hello); refusal != nil {
			h.log.Info("refused", "name", protocol.CleanName(hello.Name), "from", v.pipe.Info().Remote, "reason", refusal.Reason)
			hangUp(h.now, v.pipe, *refusal)
		} else {
			h.lobby.join(h, v, hello)
		}
		return true
	}
	if v.pipe.Err() == nil && int(h.steps-v.since) < world.Ticks(protocol.Timeout) {
		return false
	}
	h.dropped["no hello"]++
	v.pipe.Close()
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

// vet returns why a visitor may not join, or nil.
func (l *lobby) vet(h *Host, v visitor, hello protocol.Hello) *protocol.Goodbye {
	known, from := l.find(h, hello.Token), origin(v.pipe.Info().Remote)
	// A ban forgets those whom it is meant for, so a known member only shares their address.
	if ban, banned := h.bans.find(from, h.date()); banned && known == nil && !v.owner {
		return new(ban.goodbye(h.date()))
	}
	if h.options.Password != "" && !v.owner {
		if refusal := l.checkPassword(h, from, hello.Password, known != nil); refusal != nil {
			return refusal
		}
	}
	if len(h.peers) >= h.options.MaxClients && (known == nil || known.client == nil) {
		return &protocol.Goodbye{Reason: protocol.MatchFull, Text: fmt.Sprintf("the match is full (%d players)", h.options.MaxClients)}
	}
	return nil
}

// find returns the member with a token, present or absent, or nil.
func (l *lobby) find(h *Host, token string) *member {
	for _, p := range h.peers {
		if sameSecret(p.token, token) {
			return p.member
		}
	}
	if at := slices.IndexFunc(l.absent, func(m *member) bool { return sameSecret(m.token, token) }); at >= 0 {
		return l.absent[at]
	}
	return nil
}

// join lets a visitor in. With a known token it is the same member on a new pipe.
func (l *lobby) join(h *Host, v visitor, hello protocol.Hello) {
	m, verb := l.find(h, hello.Token), "resumed"
	if m == nil {
		l.lastID++
		m, verb = &member{id: l.lastID, token: hello.Token, seat: seat{id: world.Nobody}}, "joined"
	}
	old := m.client
	p := newPeer(m, v, hello, h.now)
	if old != nil {
		hangUp(h.now, old.pipe, protocol.Goodbye{Reason: protocol.Replaced, Text: "this player has joined again from elsewhere"})
		h.peers[slices.Index(h.peers, old)] = p
	} else {
		l.forget(m)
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
	for _, other := range h.peers {
		if other.listed.ID != 0 {
			p.tell(&other.listed)
		}
	}
	h.election.introduce(h, p)
	h.log.Info(verb, "name", p.name, "transport", p.info.Kind, "from", p.info.Remote, "clients", len(h.peers))
}

func welcome(h *Host, p *peer) {
	p.tell(&protocol.Welcome{You: p.id, Choices: protocol.Choices{Levels: h.rotation.levelNames(), Modes: modeNames(h)},
		Challenge: h.admins.challenge(h, &p.admin)})
}

func (l *lobby) forget(m *member) {
	l.absent = slices.DeleteFunc(l.absent, func(other *member) bool { return other == m })
}

// expel puts a member out, and forgets it.
func (l *lobby) expel(m *member, goodbye protocol.Goodbye) {
	m.token = "" // no hello has that
	l.forget(m)
	if m.client != nil {
		m.client.drop(goodbye)
	}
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
	p.client, p.listed = nil, protocol.Member{}
	h.broadcast(&protocol.Member{ID: p.id, Avatar: world.Nobody})
	if l := &h.lobby; p.token != "" {
		if l.absent = append(l.absent, p.member); len(l.absent) > maxAbsent {
			l.absent = slices.Delete(l.absent, 0, 1)
		}
	}
	h.paused = h.paused && !p.owner
	h.log.Info("left", "name", p.name, "reason", p.gone)
}
