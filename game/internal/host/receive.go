package host

import (
	"errors"
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
)

// maxDatagrams is how many are read from one pipe at a time, so that a flood cannot delay the tick.
const maxDatagrams = 16

var (
	errUnknownChannel = errors.New("unknown channel")
	errNotOwner       = errors.New("not the owner")
)

// Receive reads what has arrived. Step does so too; calling it in between only makes round trips more exact.
func (h *Host) Receive(now time.Duration) {
	h.now = now
	h.lobby.waiting = slices.DeleteFunc(h.lobby.waiting, h.greet)
	for _, p := range h.peers {
		h.drain(p)
	}
	for i := len(h.peers) - 1; i >= 0; i-- {
		if p := h.peers[i]; p.gone != "" {
			h.peers = slices.Delete(h.peers, i, i+1)
			h.dismiss(p)
		}
	}
}

func (h *Host) drain(p *peer) {
	for range maxDatagrams {
		datagram, ok := p.pipe.Receive(h.now)
		if !ok {
			break
		}
		if err := h.read(p, datagram); err != nil {
			h.dropped[err.Error()]++
		} else {
			p.heard = h.now
		}
	}
	if p.gone == "" && (p.pipe.Err() != nil || h.now-p.heard >= protocol.Timeout) {
		p.gone = protocol.TimedOut
	}
}

func (h *Host) read(p *peer, datagram []byte) error {
	if len(datagram) == 0 {
		return protocol.ErrMalformed
	}
	switch channel, body := datagram[0], datagram[1:]; channel {
	case protocol.GameChannel:
		return h.readGame(p, body)
	case protocol.DebugChannel:
		return p.debug.read(h.now, body)
	case protocol.HelloChannel: // sent before our first packet arrived
		_, err := protocol.ParseHello(body)
		return err
	case protocol.GoodbyeChannel:
		_, err := protocol.ParseGoodbye(body)
		if err == nil {
			p.gone = protocol.Left
		}
		return err
	}
	return errUnknownChannel
}

func (h *Host) readGame(p *peer, packet []byte) error {
	_, payload, err := p.link.Open(h.now, packet)
	if err != nil {
		return err
	}
	for message, ok := p.link.Message(); ok; message, ok = p.link.Message() {
		if err := h.obey(p, message); err != nil {
			h.dropped[err.Error()]++
		}
	}
	if err := h.input.Parse(payload); err != nil {
		return err
	}
	if h.input.Epoch == p.epoch && (p.stream == nil || p.stream.epoch != p.epoch) {
		h.startStream(p)
	}
	p.playhead.take(&h.input)
	h.checkGlimpse(p, h.input.Glimpse)
	return nil
}

func (h *Host) obey(p *peer, data []byte) error {
	message, err := protocol.Decode(data)
	switch m := message.(type) {
	case nil:
		return err
	case *protocol.Interest:
		p.interest = *m
	case *protocol.Tune:
		if !p.owner {
			return errNotOwner
		}
		return h.tune(*m)
	default:
		return protocol.ErrMalformed
	}
	return nil
}

// tune changes the match as its owner may. Decoding has validated the reckoning.
func (h *Host) tune(tune protocol.Tune) error {
	if err := h.tuneBehaviours(tune); err != nil {
		return err
	}
	if tune.Reckon != nil {
		h.setReckoning(*tune.Reckon)
	}
	if tune.NoRewind != nil {
		h.options.NoRewind = *tune.NoRewind
		h.fitLatitude()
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
