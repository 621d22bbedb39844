package host

import (
	"fmt"
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

const (
	maxWaiting = 128 // pipes that have yet to say hello

	maxAbsent = 256 // players whose score is kept for their return
)

// visitor is a pipe that has yet to say hello.
type visitor struct {
	pipe  transport.Pipe
	owner bool
	since uint64 // step
}

// absence is what a player who has gone had in a round.
type absence struct {
	token   string
	round   int
	account account
}

// lobby is everyone who is not in the match: those at the door, and those who may come back.
type lobby struct {
	waiting  []visitor
	guessers map[string]guesses
	absent   []absence
}

func newLobby() lobby { return lobby{guessers: map[string]guesses{}} }

// Admit takes a guest's pipe. The guest joins once it has said hello.
func (h *Host) Admit(pipe transport.Pipe) { h.admit(visitor{pipe: pipe}) }

// AdmitOwner takes the pipe of the host's own player, who needs no password and may change the match.
func (h *Host) AdmitOwner(pipe transport.Pipe) { h.admit(visitor{pipe: pipe, owner: true}) }

func (h *Host) admit(v visitor) {
	if len(h.lobby.waiting) == maxWaiting {
		// The oldest goes, so that silent pipes cannot keep a real player out.
		h.dropped["no hello"]++
		h.lobby.waiting[0].pipe.Close()
		h.lobby.waiting = slices.Delete(h.lobby.waiting, 0, 1)
	}
	v.since = h.steps
	h.lobby.waiting = append(h.lobby.waiting, v)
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
		if refusal, refused := h.vet(v, hello); refused {
			h.log.Info("refused", "name", protocol.CleanName(hello.Name), "from", v.pipe.Info().Remote, "reason", refusal.Reason)
			h.hangUp(v.pipe, refusal)
		} else {
			h.join(v, hello)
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

func (h *Host) vet(v visitor, hello protocol.Hello) (_ protocol.Goodbye, refused bool) {
	if hello.Version != protocol.Version {
		return protocol.Goodbye{Reason: protocol.WrongVersion, Text: fmt.Sprintf(
			"the host speaks protocol version %d and this game speaks %d; both need the same release", protocol.Version, hello.Version)}, true
	}
	if h.options.Password != "" && !v.owner {
		if refusal, refused := h.checkPassword(household(v.pipe.Info().Remote), hello); refused {
			return refusal, true
		}
	}
	if len(h.peers) >= h.options.MaxClients && h.peerWith(hello.Token) == nil {
		return protocol.Goodbye{Reason: protocol.MatchFull, Text: fmt.Sprintf("the match is full (%d players)", h.options.MaxClients)}, true
	}
	return protocol.Goodbye{}, false
}

func (h *Host) peerWith(token string) *peer {
	for _, p := range h.peers {
		if sameSecret(p.token, token) {
			return p
		}
	}
	return nil
}

// join lets a visitor in. With a known token it is the same player on a new pipe.
func (h *Host) join(v visitor, hello protocol.Hello) {
	p := newPeer(v, hello, h.now)
	verb := "resumed"
	if old := h.peerWith(hello.Token); old != nil {
		p.name, p.avatar, p.account = old.name, old.avatar, old.account
		old.pipe.Close()
		h.peers[slices.Index(h.peers, old)] = p
	} else {
		var returning bool
		if p.account, returning = h.lobby.reclaim(hello.Token, h.round); !returning {
			verb, p.account = "joined", account{since: h.world.Tick}
		}
		p.name = h.uniqueName(protocol.CleanName(hello.Name))
		h.peers = append(h.peers, p)
	}
	h.seat(p)
	h.balanceBots()
	h.sendSetup(p)
	h.roster.introduce(p)
	if h.behaviours.problem != "" {
		p.tell(protocol.NewNotice(h.behaviours.problem, true))
	}
	h.log.Info(verb, "name", p.name, "transport", p.info.Kind, "from", p.info.Remote, "clients", len(h.peers))
}

// dismiss takes a client out of the match, and keeps its score in case it returns.
func (h *Host) dismiss(p *peer) {
	if p.gone == protocol.Left {
		p.pipe.Close()
	} else {
		h.hangUp(p.pipe, protocol.Goodbye{Reason: protocol.TimedOut, Text: "the host heard nothing for too long"})
	}
	p.interest.Spectate = true
	h.seat(p)
	h.balanceBots()
	if len(h.lobby.absent) == maxAbsent {
		h.lobby.absent = slices.Delete(h.lobby.absent, 0, 1)
	}
	h.lobby.absent = append(h.lobby.absent, absence{p.token, h.round, p.account})
	h.paused = h.paused && !p.owner
	h.log.Info("left", "name", p.name, "reason", p.gone)
}

// absentWith returns the index of a token's absence, or -1.
func (l *lobby) absentWith(token string) int {
	return slices.IndexFunc(l.absent, func(a absence) bool { return sameSecret(a.token, token) })
}

func (l *lobby) reclaim(token string, round int) (_ account, found bool) {
	i := l.absentWith(token)
	if i < 0 {
		return account{}, false
	}
	a := l.absent[i]
	l.absent = slices.Delete(l.absent, i, i+1)
	return a.account, a.round == round
}

// hangUp says goodbye several times, since nothing acknowledges it.
func (h *Host) hangUp(pipe transport.Pipe, goodbye protocol.Goodbye) {
	datagram := goodbye.Datagram()
	for range 3 {
		pipe.Send(h.now, datagram)
	}
	pipe.Close()
}
