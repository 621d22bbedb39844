package host

import (
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
	"deadreckon/net/transport"
)

const maxRepeats = 128 // hellos that can wait in one pipe

// visitor is a pipe that has yet to say hello.
type visitor struct {
	wire  *replicate.Peer
	pipe  transport.Pipe
	visit *room.Visit
	since uint64 // step
}

// Admit takes a guest's pipe. The guest joins once it has said hello.
func (h *Host) Admit(pipe transport.Pipe) { h.admit(pipe, false) }

// AdmitLocal takes the pipe of the host's own player, who needs no password and may change the match.
func (h *Host) AdmitLocal(pipe transport.Pipe) { h.admit(pipe, true) }

func (h *Host) admit(pipe transport.Pipe, local bool) {
	info := pipe.Info()
	visit := h.room.Arrive(room.Source{Remote: info.Remote, Transport: info.Kind, Fingerprint: info.Fingerprint, Local: local})
	wire, _ := h.wire.Join(pipe) // Step reports a wrong use too
	h.visitors = append(h.visitors, visitor{wire, pipe, visit, h.steps})
}

// judgeHello is the wire's Admit.
func (h *Host) judgeHello(wire *replicate.Peer, body []byte) error {
	hello, err := protocol.ParseHello(body)
	if err != nil {
		h.wire.Dropped[err.Error()]++
		return replicate.ErrNotYet
	}
	at := slices.IndexFunc(h.visitors, func(v visitor) bool { return v.wire == wire })
	if err = h.answerHello(h.visitors[at], hello); err == nil {
		h.visitors = slices.Delete(h.visitors, at, at+1)
	}
	return err
}

func (h *Host) answerHello(v visitor, hello protocol.Hello) error {
	request := room.Request{Profile: room.Profile{Name: hello.Name, Emblem: hello.Emblem}, Token: hello.Token,
		Person: hello.Person(), Spectate: hello.Spectate, Proofs: hello.Proofs}
	challenge, locked := h.room.PasswordChallenge(v.visit)
	var refusal *room.Refusal
	switch {
	case hello.Version != protocol.Version:
		refusal = wrongVersion(hello.Version)
	case hello.Room != "" && h.room.Code() == "":
		refusal = &room.Refusal{Reason: protocol.RoomGone, Text: "this host has no rooms; leave out the code to join its one match"}
	case hello.Console:
		h.openConsole(v)
	case h.room.Replaces(request) && abandoned(h.now, v.pipe):
		h.wire.Dropped["late hello"]++ // it must not take the player from the pipe that was dialled after it
		return replaced.Refusal()
	case locked && hello.HasPassword && len(hello.Proofs) == 0:
		_ = v.wire.Post(protocol.Challenge(challenge)) // it is short
		return replicate.ErrNotYet
	case h.room.MustWait(request, world.Duration(int(h.steps-v.since))):
		return replicate.ErrNotYet
	default:
		refusal = h.join(v, request)
	}
	if refusal != nil {
		h.log.Info("refused", "name", room.CleanName(hello.Name), "from", v.visit.Remote, "reason", refusal.Reason)
		return protocol.Goodbye(*refusal).Refusal()
	}
	return nil
}

var replaced = protocol.Goodbye{Reason: protocol.Replaced, Text: "this player has joined again from elsewhere"}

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
	p := &peer{wire: v.wire, local: v.visit.Local, interest: protocol.NoInterest()}
	p.wire.Watch = func(update reckon.Update) { h.noteUpdate(p, update) }
	if p.member, refusal = h.room.Join(v.visit, request, p); refusal != nil {
		return refusal
	}
	if at := slices.IndexFunc(h.peers, func(old *peer) bool { return old.member == p.member }); at >= 0 {
		h.peers[at].wire.Dismiss(replaced.Refusal())
		h.peers[at] = p
	} else {
		h.peers = append(h.peers, p)
	}
	p.account = h.accountOf(p.member)
	h.sendSetup(p)
	h.roster.introduce(p)
	h.scheduler.introduce(p)
	h.objectives.introduce(h.world, p)
	h.room.Introduce(p.member)
	return nil
}

// leave follows a peer's removal from the list.
func (h *Host) leave(p *peer) {
	p.wire.Dismiss(p.goodbye.Refusal())
	if forgotten := h.room.Leave(p.member, p.goodbye.Reason); forgotten != nil {
		delete(h.accounts, forgotten)
	}
	h.paused = h.paused && !p.local
}
