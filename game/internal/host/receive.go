package host

import (
	"errors"
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/net/link"
)

// maxDatagrams is how many are read from one pipe at a time, so that a flood cannot delay the tick.
const maxDatagrams = 16

var (
	errUnknownChannel = errors.New("unknown channel")
	errNotOwner       = errors.New("not the owner")
)

// Receive reads what has arrived. Step does so too.
func (h *Host) Receive(now time.Duration) {
	h.now = now
	h.room.SetTime(now)
	h.visitors = slices.DeleteFunc(h.visitors, h.readHellos)
	for _, p := range h.peers {
		h.readPipe(p)
	}
	for i := len(h.peers) - 1; i >= 0; i-- {
		if p := h.peers[i]; p.goodbye != nil {
			h.peers = slices.Delete(h.peers, i, i+1)
			h.leave(p)
		}
	}
}

func (h *Host) readPipe(p *peer) {
	for range maxDatagrams {
		datagram, ok := p.pipe.Receive(h.now)
		if !ok {
			break
		}
		if err := h.readDatagram(p, datagram); err != nil {
			h.dropped[err.Error()]++
		} else {
			p.heard = h.now
		}
	}
	if p.pipe.Err() != nil || h.now-p.heard >= protocol.Timeout {
		p.timeOut()
	}
}

func (h *Host) readDatagram(p *peer, datagram []byte) error {
	if len(datagram) == 0 {
		return protocol.ErrMalformed
	}
	arrived := h.now - p.pipe.Waited()
	switch channel, body := datagram[0], datagram[1:]; {
	case link.IsCompact(datagram):
		return h.readGame(p, arrived, datagram)
	case channel == protocol.DebugChannel:
		return p.debug.read(arrived, body)
	case channel == protocol.HelloChannel: // sent before our first packet arrived
		_, err := protocol.ParseHello(body)
		return err
	case channel == protocol.GoodbyeChannel:
		_, err := protocol.ParseGoodbye(body)
		if err == nil {
			p.goodbye = &protocol.Goodbye{Reason: protocol.Left}
		}
		return err
	}
	return errUnknownChannel
}

func (h *Host) readGame(p *peer, arrived time.Duration, packet []byte) error {
	seq, payload, err := p.link.Open(arrived, packet)
	if err != nil {
		return err
	}
	for message, ok := p.link.Message(); ok; message, ok = p.link.Message() {
		if err := h.takeMessage(p, message); err != nil {
			h.dropped[err.Error()]++
		}
	}
	in := &h.input
	if err := in.Parse(payload, p.inputs.heard, h.world.Tick); err != nil {
		return err
	}
	p.outage.hear(h.now)
	if in.HasEpoch && in.Epoch == p.epoch && (p.stream == nil || p.stream.epoch != p.epoch) {
		if err := p.startStream(&h.frame, p.epoch, h.reckoning); err != nil {
			h.log.Error("cannot reckon for a client", "cause", err)
		}
	}
	latest := !p.inputs.started || int16(seq-p.newest) > 0
	if latest {
		p.newest = seq
	}
	p.inputs.add(in, h.world.Tick+1, latest, h.paused)
	p.account.compare(h.world, in.Sample, p.eye, h.reckoning.Radius)
	return nil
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
		if !p.owner {
			return errNotOwner
		}
		return h.tune(m)
	case *protocol.LastSeen:
		h.killcams.noteView(VictimView{p.self(), m.At})
	default:
		if !h.room.Receive(p.member, m) {
			return protocol.ErrMalformed
		}
	}
	return nil
}
