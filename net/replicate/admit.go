package replicate

import (
	"errors"
	"slices"

	"deadreckon/net/link"
)

// ErrNotYet is what [Host.Admit] returns to put off its decision.
var ErrNotYet = errors.New("not yet")

const maxVisitors = 128

// await keeps a peer until its hello has been judged.
func (h *Host) await(p *Peer) {
	h.visitors = append(h.visitors, p)
	if len(h.visitors) > maxVisitors {
		// The oldest goes, so that silent pipes cannot keep a real player out.
		h.turnAway(h.visitors[0])
		h.visitors = slices.Delete(h.visitors, 0, 1)
	}
}

func (h *Host) admit(p *Peer) {
	p.admitted, p.heard, p.overhead = true, h.now, p.pipe.Info().Overhead
	p.lastSent = h.steps - int(h.rate) // so that its first packet does not wait
	p.conn()
	h.peers = append(h.peers, p)
}

func (h *Host) turnAway(p *Peer) {
	if !p.admitted && p.err == nil {
		h.Dropped["no hello"]++
		p.end(errors.Join(ErrSilent, p.pipe.Err()))
	}
}

func (h *Host) readHellos(p *Peer) {
	p.startClock()
	for n := h.maxDatagrams(); n > 0 && !p.admitted && p.err == nil; n-- {
		datagram, ok := p.pipe.Receive(h.now)
		if !ok {
			break
		}
		if len(datagram) == 0 || datagram[0] != helloDatagram {
			h.Dropped["before hello"]++
		} else {
			h.judge(p, datagram[1:])
		}
	}
	if p.pipe.Err() != nil || h.now-p.heard >= h.timeout() {
		h.turnAway(p)
	}
}

func (h *Host) judge(p *Peer, hello []byte) {
	var err error
	if h.Admit != nil {
		err = h.Admit(p, hello)
	}
	refusal, explained := errors.AsType[Refusal](err)
	switch {
	case p.err != nil || errors.Is(err, ErrNotYet):
	case err == nil:
		h.admit(p)
	case explained:
		p.Dismiss(refusal)
	default:
		p.Dismiss(Refusal{ReasonRefused, err.Error()})
	}
}

// conn returns the link, which is too large to make for every pipe that knocks.
func (p *Peer) conn() *link.Conn {
	if p.link == nil {
		p.link = link.New()
	}
	return p.link
}
