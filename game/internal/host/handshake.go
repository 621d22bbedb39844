package host

import (
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

const (
	maxVisitors = 128
	maxRepeats  = 128 // hellos that can wait in one pipe
)

// visitor is a pipe that has yet to say hello.
type visitor struct {
	pipe  transport.Pipe
	visit *room.Visit
	since uint64 // step
}

// Admit takes a guest's pipe. The guest joins once it has said hello.
func (h *Host) Admit(pipe transport.Pipe) { h.admit(pipe, false) }

// AdmitOwner takes the pipe of the host's own player, who needs no password and may change the match.
func (h *Host) AdmitOwner(pipe transport.Pipe) { h.admit(pipe, true) }

func (h *Host) admit(pipe transport.Pipe, owner bool) {
	if len(h.visitors) == maxVisitors {
		// The oldest goes, so that silent pipes cannot keep a real player out.
		h.dropped["no hello"]++
		h.visitors[0].pipe.Close()
		h.visitors = slices.Delete(h.visitors, 0, 1)
	}
	info := pipe.Info()
	visit := h.room.Arrive(room.Source{Remote: info.Remote, Transport: info.Kind, Fingerprint: info.Fingerprint, Owner: owner})
	h.visitors = append(h.visitors, visitor{pipe, visit, h.steps})
}

// readHellos reads a visitor's pipe, and reports whether it has stopped being a visitor, one way or another.
func (h *Host) readHellos(v visitor) (done bool) {
	waited := world.Duration(int(h.steps - v.since))
	for range maxDatagrams {
		datagram, ok := v.pipe.Receive(h.now)
		if !ok {
			break
		}
		if len(datagram) == 0 || datagram[0] != protocol.HelloChannel {
			h.dropped["before hello"]++
		} else if hello, err := protocol.ParseHello(datagram[1:]); err != nil {
			h.dropped[err.Error()]++
		} else if h.answerHello(v, hello, waited) {
			return true
		}
	}
	if v.pipe.Err() == nil && waited < protocol.Timeout {
		return false
	}
	h.dropped["no hello"]++
	v.pipe.Close()
	return true
}

// answerHello reports false if the visitor must say hello again.
func (h *Host) answerHello(v visitor, hello protocol.Hello, waited time.Duration) (done bool) {
	request := room.Request{Profile: room.Profile{Name: hello.Name, Emblem: hello.Emblem}, Token: hello.Token,
		Person: hello.Person(), Spectate: hello.Spectate, Proofs: hello.Proofs}
	challenge, locked := h.room.PasswordChallenge(v.visit)
	var refusal *room.Refusal
	switch {
	case hello.Version != protocol.Version:
		refusal = wrongVersion(hello.Version)
	case hello.Console:
		h.openConsole(v)
	case h.room.Replaces(request) && abandoned(h.now, v.pipe):
		h.dropped["late hello"]++ // it must not take the player from the pipe that was dialled after it
		v.pipe.Close()
	case locked && hello.HasPassword && len(hello.Proofs) == 0:
		v.pipe.Send(h.now, protocol.ChallengeDatagram(challenge))
		return false
	case h.room.MustWait(request, waited):
		return false
	default:
		refusal = h.join(v, request)
	}
	if refusal != nil {
		h.log.Info("refused", "name", room.CleanName(hello.Name), "from", v.visit.Remote, "reason", refusal.Reason)
		hangUp(h.now, v.pipe, protocol.Goodbye(*refusal))
	}
	return true
}

// wrongVersion says which side must be updated.
func wrongVersion(theirs int) *room.Refusal {
	text := "your game is older than the host's; update it, or open the host's link in a browser and reload the page"
	if theirs > protocol.Version {
		text = "the host's game is older than yours; ask its owner to update it, or open the host's link in a browser"
	}
	return &room.Refusal{Reason: protocol.WrongVersion, Text: text}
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

// join makes a visitor a peer and brings it up to date, unless the room refuses it.
func (h *Host) join(v visitor, request room.Request) (refusal *room.Refusal) {
	p := &peer{pipe: v.pipe, overhead: v.pipe.Info().Overhead, link: protocol.NewLink(), owner: v.visit.Owner, heard: h.now, interest: protocol.NoInterest()}
	if p.member, refusal = h.room.Join(v.visit, request, p); refusal != nil {
		return refusal
	}
	if at := slices.IndexFunc(h.peers, func(old *peer) bool { return old.member == p.member }); at >= 0 {
		hangUp(h.now, h.peers[at].pipe, protocol.Goodbye{Reason: protocol.Replaced, Text: "this player has joined again from elsewhere"})
		h.peers[at] = p
	} else {
		h.peers = append(h.peers, p)
	}
	p.account = h.accountOf(p.member)
	h.sendSetup(p)
	h.roster.introduce(p)
	h.scheduler.introduce(p)
	h.objectives.introduce(p)
	h.room.Introduce(p.member)
	return nil
}

// leave follows a peer's removal from the list.
func (h *Host) leave(p *peer) {
	if p.goodbye.Reason == protocol.Left {
		p.pipe.Close()
	} else {
		hangUp(h.now, p.pipe, *p.goodbye)
	}
	if forgotten := h.room.Leave(p.member, p.goodbye.Reason); forgotten != nil {
		delete(h.accounts, forgotten)
	}
	h.paused = h.paused && !p.owner
}

// hangUp says goodbye several times, since nothing acknowledges it.
func hangUp(now time.Duration, pipe transport.Pipe, goodbye protocol.Goodbye) {
	datagram := goodbye.Datagram()
	for range 3 {
		pipe.Send(now, datagram)
	}
	pipe.Close()
}
