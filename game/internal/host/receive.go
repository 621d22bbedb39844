package host

import (
	"errors"
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/net/replicate"
)

var errNotOwner = errors.New("not the owner")

// Receive reads what has arrived. Step does so too.
func (h *Host) Receive(now time.Duration) {
	h.now = now
	h.room.SetTime(now)
	h.wire.Paused = h.paused
	h.wire.Poll(now)
	h.visitors = slices.DeleteFunc(h.visitors, func(v visitor) bool { return v.wire.Err() != nil })
	for _, p := range h.peers {
		h.hear(p)
	}
	for i := len(h.peers) - 1; i >= 0; i-- {
		if p := h.peers[i]; p.goodbye != nil {
			h.peers = slices.Delete(h.peers, i, i+1)
			h.leave(p)
		}
	}
}

// hear acts on a client's messages and its sample, and notes whether it has gone.
func (h *Host) hear(p *peer) {
	for message, ok := p.wire.Receive(); ok; message, ok = p.wire.Receive() {
		if err := h.takeMessage(p, message); err != nil {
			h.wire.Dropped[err.Error()]++
		}
	}
	if sample := h.stances.Of(p.wire).Sample; sample != p.sample {
		p.sample = sample
		p.account.compare(h.world, sample, p.wire.Eye, h.reckoning.Radius)
	}
	if err := p.wire.Err(); errors.Is(err, replicate.ErrLeft) {
		p.goodbye = &protocol.Goodbye{Reason: room.Left}
	} else if err != nil {
		p.timeOut()
	}
}

// takeMessage acts on a client's reliable message. An error is counted as a reason for dropping.
func (h *Host) takeMessage(p *peer, data []byte) error {
	m, err := protocol.Decode(data)
	if err != nil {
		return err
	}
	switch m := m.(type) {
	case *protocol.Interest:
		p.interest = *m
		p.member.SetSpectating(m.Spectate)
	case *protocol.Tune:
		if !h.room.Owns(p.member) || !p.local && (m.Scheduler != nil || m.Budget != nil) { // the scripts' time is the server's to give
			return errNotOwner
		}
		return h.tune(p, m)
	case *protocol.LastSeen:
		h.killcams.noteView(VictimView{p.self(), m.At})
	default:
		if !h.room.Receive(p.member, m) {
			return protocol.ErrMalformed
		}
	}
	return nil
}
