package replicate

import (
	"cmp"
	"time"

	"deadreckon/net/bitpack"
	"deadreckon/net/link"
	"deadreckon/net/measure"
)

// poll reads a client's pipe, and drops the client if it has gone.
func (p *Peer) poll() {
	h := p.host
	p.startClock()
	for n := h.maxDatagrams(); n > 0 && p.err == nil; n-- {
		datagram, ok := p.pipe.Receive(h.now)
		if !ok {
			break
		}
		if err := p.read(datagram); err != nil {
			h.Dropped[err.Error()]++
		} else {
			p.hear(h.now)
		}
	}
	if err := p.pipe.Err(); p.err == nil && (err != nil || h.now-p.heard >= h.timeout()) {
		p.Dismiss(Refusal{ReasonTimeout, "the host heard nothing for too long"})
		p.err = cmp.Or(err, ErrSilent)
	}
}

func (p *Peer) hear(now time.Duration) {
	if gap := now - p.heard; gap >= p.gap || gap > 0 && now-p.gapAt > oldestSighting {
		p.gap, p.gapAt = gap, now
	}
	p.heard = now
}

func (p *Peer) read(datagram []byte) error {
	switch {
	case len(datagram) == 0:
		return errMalformed
	case link.IsPacket(datagram):
		p.bill.Up.Packet(len(datagram), p.pipe.Info().UpOverhead())
		return p.readPacket(p.host.now-p.pipe.Waited(), datagram)
	case datagram[0] == helloDatagram: // sent before our first packet arrived
		return nil
	case datagram[0] == goodbyeDatagram:
		_, err := parseGoodbye(datagram[1:])
		if err == nil {
			p.end(ErrLeft)
		}
		return err
	}
	return errUnknownDatagram
}

// readPacket undoes Client.sendPacket.
func (p *Peer) readPacket(arrived time.Duration, packet []byte) error {
	h := p.host
	seq, payload, err := p.link.Open(arrived, packet)
	if err != nil {
		return err
	}
	p.bill.Up.Itemize(measure.Messages, p.link.ReliableBytesReceived())
	p.bill.Up.Itemize(measure.Inputs, len(payload))
	r, in := &h.reader, arrival{newest: p.inputs.heard, first: !p.inputs.started}
	*r = bitpack.NewReader(payload)
	hasInputs, echoes, echoed := r.Flag(), r.Flag(), p.epoch
	if echoes {
		echoed = epoch(r.Get(8))
	}
	if hasInputs {
		in.newest = bitpack.Widen(r.Get(h.rate.stampBits()), h.rate.stampBits(), p.inputs.played) // which has kept pace through an outage
		for _, c := range h.inputs {
			c.readInput(r, in.newest)
		}
	}
	if r.Failed() || len(r.Rest()) > 0 {
		return errMalformed
	}
	p.outage.hear(h.now)
	if echoes && echoed == p.epoch && p.inScene && (p.stream == nil || p.stream.name.epoch != p.epoch) {
		p.startStream(p.epoch, h.config)
	}
	if in.latest = in.first || int16(seq-p.newest) > 0; in.latest {
		p.newest = seq
	}
	if in.first {
		p.inputs.start(h.rate, in.newest, h.tick+1)
	}
	for i := 0; hasInputs && i < len(h.inputs); i++ {
		h.inputs[i].takeInput(p, in)
	}
	p.inputs.hear(in.newest, h.tick+1, h.Paused)
	return nil
}
