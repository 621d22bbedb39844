package replicate

import (
	"time"

	"deadreckon/net/link"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// Pair is both ends of one observer's stream, joined by a simulated network in
// virtual time. The observer knows the host's clock exactly. On a perfect
// network a packet is read and acknowledged on the tick that it is sent, and
// the bill counts the packets that the ends would have sent.
type Pair struct {
	Sender   reckon.Sender
	Receiver reckon.Receiver
	// Rate, if not 0, is the most ticks a second on which packets are sent.
	Rate int

	host     hostEnd
	client   clientEnd
	network  *transport.Impaired // nil if it is perfect
	info     transport.Info
	tickRate int
	steps    int
	carried  int
	packet   reckon.Packet // the last one over a perfect network
}

// NewPair returns a pair that observes a scene. The seed decides the network's luck.
func NewPair(config reckon.Config, scene *reckon.Scene, network transport.Conditions, seed uint64) (*Pair, error) {
	if err := network.Validate(); err != nil {
		return nil, err
	}
	hostPipe, clientPipe := transport.Loopback()
	sender, err := newSender(config, scene, hostPipe)
	if err != nil {
		return nil, err
	}
	receiver, err := reckon.NewReceiver(config)
	if err != nil {
		return nil, err
	}
	p := &Pair{Sender: sender, Receiver: receiver, info: hostPipe.Info(), tickRate: tickRate(config)}
	if network != (transport.Conditions{}) {
		p.network = transport.Impair(clientPipe, network, seed)
		p.host = newHostEnd(hostPipe, sender)
		p.client = newClientEnd(p.network, receiver)
	}
	return p, nil
}

// Step runs one tick for an observer at eye whose own body is self. Call it
// after each step of the scene. The Receiver's copies then stand at that tick.
func (p *Pair) Step(tick reckon.Tick, eye reckon.Vec, self reckon.ID) (err error) {
	now := tickTime(p.steps, p.tickRate)
	p.steps++
	if p.network == nil {
		p.Sender.Step(eye, self)
		err = p.handOver(now, tick)
	} else {
		p.host.read(now)
		p.Sender.Step(eye, self)
		p.carried += p.host.write(now, tick, p.Rate)
		err = p.client.read(now, nil)
		p.client.write(now)
	}
	p.Receiver.Step(tick)
	return err
}

// handOver stands in for the links and the pipes, which would take most of a measurement's time.
func (p *Pair) handOver(now time.Duration, tick reckon.Tick) error {
	host, client := &p.host, &p.client
	host.start(now)
	client.start(now)
	due := host.hostDue(now, p.Sender.Bid() >= 1, p.Rate)
	for n := 0; due && n < maxBurst; n++ {
		p.packet++
		host.buf = p.Sender.Append(host.buf[:0], p.packet, link.MaxDatagram-headerSize-stampSize)
		if err := deliver(p.Receiver, p.packet, tick, host.buf); err != nil {
			return err
		}
		p.Sender.Acked(p.packet)
		host.bill.Down.Packet(headerSize+stampSize, p.info.Overhead)
		host.bill.Down.Add(measure.Positions, len(host.buf))
		host.sentAt, client.owesAck = now, true
		p.carried += min(len(host.buf), 1)
		due = len(host.buf) > 0 && p.Sender.Bid() >= 1
	}
	if client.ackDue(now) || client.quietFor(now, keepAlive) {
		client.up.Packet(headerSize, p.info.UpOverhead())
		client.sentAt, client.owesAck = now, false
	}
	return nil
}

// Bill returns all that either end has sent, whether or not it arrived.
func (p *Pair) Bill() measure.Bill { return measure.Bill{Down: p.host.bill.Down, Up: p.client.up} }

// Carried returns how many packets have carried positions.
func (p *Pair) Carried() int { return p.carried }

// SetConditions changes the network. A pair that began on a perfect one has no
// links, and stays perfect; begin with a round trip of a nanosecond instead.
func (p *Pair) SetConditions(network transport.Conditions) {
	if p.network != nil {
		p.network.SetConditions(network)
	}
}
