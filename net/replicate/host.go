package replicate

import (
	"slices"
	"time"

	"deadreckon/net/link"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// Host streams one scene to any number of clients.
type Host struct {
	// Rate, if not 0, is the most ticks a second on which a client is sent packets.
	Rate int

	config reckon.Config
	scene  *reckon.Scene
	peers  []*Peer
}

// NewHost returns a host with no clients. They must be given the same Config.
func NewHost(config reckon.Config) (*Host, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	return &Host{config: config, scene: reckon.NewScene()}, nil
}

// Peer is the host's end of one client. Set its fields at any time between two steps.
type Peer struct {
	// Self is the client's own body, which is not sent to it. It starts as Nobody.
	Self reckon.ID
	// Eye is where the client looks from. It follows Self while that is in the scene.
	Eye reckon.Vec
	// Hidden, if set, says which things this client must not know of.
	Hidden func(reckon.ID) bool

	end hostEnd
	err error
}

// Join starts streaming down a pipe.
func (h *Host) Join(pipe transport.Pipe) (*Peer, error) {
	p := &Peer{Self: reckon.Nobody, Hidden: h.config.Hidden}
	config := h.config
	config.Hidden = func(id reckon.ID) bool { return p.Hidden != nil && p.Hidden(id) }
	sender, err := newSender(config, h.scene, pipe)
	if err != nil {
		return nil, err
	}
	p.end = newHostEnd(pipe, sender)
	p.end.prompt = 8 // so that the client learns the round trip, and sets its clock, even if nothing moves
	h.peers = append(h.peers, p)
	return p, nil
}

// Step sends each client what it needs of one tick's truth. Call it once a tick;
// now is the time by any steady clock. A client that has gone is dropped, and
// its Err says why. The error is about the things, such as an ID out of range;
// the others have been sent all the same.
func (h *Host) Step(now time.Duration, tick reckon.Tick, things []reckon.Thing) error {
	h.scene.Step(tick, things)
	h.peers = slices.DeleteFunc(h.peers, func(p *Peer) bool {
		p.end.read(now)
		if p.err = p.end.err(now); p.err != nil {
			p.Close()
			return true
		}
		if self, ok := h.scene.Thing(p.Self); ok {
			p.Eye = self.Pos
		}
		p.end.sender.Step(p.Eye, p.Self)
		p.end.write(now, tick, h.Rate)
		return false
	})
	return h.scene.Err()
}

// Send queues a message for the client, to arrive once and in order.
func (p *Peer) Send(message []byte) error { return p.end.conn.Queue(message) }

// Receive returns the client's next message, valid until the next call.
func (p *Peer) Receive() ([]byte, bool) { return p.end.conn.Message() }

// Bill returns the bytes sent to the client, and those that have arrived from it.
func (p *Peer) Bill() measure.Bill { return p.end.bill }

// Stats returns the round trip and the loss.
func (p *Peer) Stats() link.Stats { return p.end.conn.Stats() }

// Err returns why the client was dropped, or nil.
func (p *Peer) Err() error { return p.err }

// Close ends the connection.
func (p *Peer) Close() error { return p.end.pipe.Close() }
