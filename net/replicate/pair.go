package replicate

import (
	"cmp"
	"fmt"
	"math"

	"deadreckon/net/measure"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// Pair is a host and one client with no channels, joined by a simulated network in virtual
// time. They have already shaken hands, never time out, and share the host's clock exactly.
type Pair struct {
	// Sender and Receiver are those of the present stream. They are set by Step, and replaced after an outage.
	Sender   reckon.Sender
	Receiver reckon.Receiver
	// Rate and Watch are as in [Host] and [Peer].
	Rate  int
	Watch func(reckon.Update)

	peer    *Peer
	client  *Client
	network *transport.Impaired // nil while it has always been perfect
	seed    uint64
	steps   int
}

// NewPair returns a pair that observes a scene. The seed decides the network's luck.
func NewPair(config reckon.Config, scene *reckon.Scene, network transport.Conditions, seed uint64) (*Pair, error) {
	if err := cmp.Or(network.Validate(), config.Validate()); err != nil {
		return nil, err
	}
	far, near := transport.Loopback()
	h, c := newHost(config, scene), newClient(config, near)
	h.Timeout, c.Timeout, c.answered = math.MaxInt64, math.MaxInt64, true
	peer, _ := h.Join(far)
	peer.MessagesOnly = true // so that it sends no Setup
	if peer.startStream(0, config); h.misuse != nil {
		return nil, h.misuse
	}
	if err := c.takeSetup(0, Setup{Config: config, Self: reckon.Nobody}); err != nil {
		return nil, err
	}
	c.fitReceiver()
	c.urgent = false
	p := &Pair{Sender: peer.stream.positions, Receiver: c.receiver, peer: peer, client: c, seed: seed}
	p.SetConditions(network)
	return p, nil
}

// Step runs one tick for an observer at eye whose own body is self. Call it
// after each step of the scene. The Receiver's copies then stand at that tick.
func (p *Pair) Step(tick reckon.Tick, eye reckon.Vec, self reckon.ID) error {
	h, c := p.peer.host, p.client
	if p.steps == 0 {
		c.base, c.newest = tick, tick
	}
	now := h.rate.time(p.steps)
	p.steps++
	h.Rate, h.tick, c.tick = p.Rate, tick, tick
	p.peer.Eye, p.peer.Self, p.peer.Follow, p.peer.Watch = eye, self, reckon.MaxThings, p.Watch // it follows no thing
	h.Poll(now)
	h.serve()
	if err := c.Poll(now); err != nil {
		return err
	}
	c.send()
	p.Sender, p.Receiver = p.peer.stream.positions, c.receiver
	p.Receiver.Step(tick)
	if c.unreadable > 0 {
		c.unreadable = 0
		return fmt.Errorf("by tick %d the receiver has refused what its sender wrote", tick)
	}
	return nil
}

// Bill returns all that either end has sent, whether or not it arrived.
func (p *Pair) Bill() measure.Bill {
	return measure.Bill{Down: p.peer.bill.Down, Up: p.client.stats.Bill.Up}
}

// Carried returns how many packets have carried positions.
func (p *Pair) Carried() int { return p.peer.carried }

// SetConditions changes the network.
func (p *Pair) SetConditions(network transport.Conditions) {
	if p.network != nil {
		p.network.SetConditions(network)
	} else if network != (transport.Conditions{}) {
		p.network = transport.Impair(p.client.pipe, network, p.seed)
		p.client.pipe = p.network
	}
}
