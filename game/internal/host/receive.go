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
	h.lobby.waiting = slices.DeleteFunc(h.lobby.waiting, h.greet)
	for _, p := range h.peers {
		p.drain(h)
	}
	for i := len(h.peers) - 1; i >= 0; i-- {
		if p := h.peers[i]; p.gone != "" {
			h.peers = slices.Delete(h.peers, i, i+1)
			h.dismiss(p)
		}
	}
}

func (p *peer) drain(h *Host) {
	for range maxDatagrams {
		datagram, ok := p.pipe.Receive(h.now)
		if !ok {
			break
		}
		if err := p.read(h, datagram); err != nil {
			h.dropped[err.Error()]++
		} else {
			p.hear(h.now)
		}
	}
	if p.gone == "" && (p.pipe.Err() != nil || h.now-p.heard >= protocol.Timeout) {
		p.gone = protocol.TimedOut
	}
}

func (p *peer) read(h *Host, datagram []byte) error {
	if len(datagram) == 0 {
		return protocol.ErrMalformed
	}
	arrived := h.now - p.pipe.Waited()
	switch channel, body := datagram[0], datagram[1:]; {
	case link.IsCompact(datagram):
		return p.readGame(h, arrived, datagram)
	case channel == protocol.DebugChannel:
		return p.debug.read(arrived, body)
	case channel == protocol.HelloChannel: // sent before our first packet arrived
		_, err := protocol.ParseHello(body)
		return err
	case channel == protocol.GoodbyeChannel:
		_, err := protocol.ParseGoodbye(body)
		if err == nil {
			p.gone = protocol.Left
		}
		return err
	}
	return errUnknownChannel
}

func (p *peer) readGame(h *Host, arrived time.Duration, packet []byte) error {
	seq, payload, err := p.link.Open(arrived, packet)
	if err != nil {
		return err
	}
	for message, ok := p.link.Message(); ok; message, ok = p.link.Message() {
		if err := h.takeMessage(p, message); err != nil {
			h.dropped[err.Error()]++
		}
	}
	in, head := &h.input, &p.playhead
	if err := in.Parse(payload, head.heard, h.world.Tick); err != nil {
		return err
	}
	p.outage.hear(h.now)
	if in.HasEpoch && in.Epoch == p.epoch && (p.stream == nil || p.stream.epoch != p.epoch) {
		p.startStream(h, p.epoch, h.reckoning)
	}
	latest := !head.started || int16(seq-p.newest) > 0
	if latest {
		p.newest = seq
	}
	head.take(in, h.world.Tick+1, latest, h.paused)
	p.account.compare(h.world, in.Sample, p.eye, h.reckoning.Radius)
	return nil
}

// tune changes the match as its owner may. Decoding has validated the reckoning.
func (h *Host) tune(tune protocol.Tune) error {
	if err := h.behaviours.tune(&h.options.Behaviours, tune); err != nil {
		return err
	}
	if tune.Reckon != nil {
		h.setReckoning(*tune.Reckon)
	}
	if tune.NoRewind != nil {
		h.options.NoRewind = *tune.NoRewind
	}
	if tune.Paused != nil {
		h.paused = *tune.Paused
	}
	if tune.Reckon != nil || tune.NoRewind != nil {
		for _, p := range h.peers {
			h.sendSetup(p)
		}
	}
	return nil
}
