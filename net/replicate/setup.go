package replicate

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"deadreckon/net/reckon"
)

// Setup is what a client must know before it can read its stream. It gets one on joining,
// and another whenever the host's Config, the scene or its own body changes.
type Setup struct {
	Config   reckon.Config
	Self     reckon.ID
	Tick     reckon.Tick // on which it was sent
	NewScene bool        // the client has forgotten all things, states and events
	Note     []byte      `json:"-"` // from [Peer.SetUp]
}

// build is what the two ends of a connection must share.
type build struct {
	Version  int
	Channels []string
}

type wireSetup struct {
	build
	Epoch epoch
	Setup
}

// SetUp sends the client a Setup now, with a note of the game's own, such as a level. It keeps
// its order among the messages. Step sends one whenever it is needed, with the last note.
func (p *Peer) SetUp(note []byte) error {
	h := p.host
	p.epoch++
	setup := wireSetup{build{wireVersion, h.names}, p.epoch, Setup{Config: h.config, Self: p.Self, Tick: h.tick, NewScene: !p.inScene}}
	p.revision, p.toldSelf, p.inScene, p.note = h.revision, p.Self, true, slices.Clone(note)
	body, _ := json.Marshal(setup) // SetConfig has tried it
	return p.conn().Queue(slices.Concat([]byte{setupMessage}, body, []byte{'\n'}, note))
}

// keepSetUp sends a Setup if the last one is out of date.
func (p *Peer) keepSetUp() {
	if !p.MessagesOnly && (p.revision != p.host.revision || p.toldSelf != p.Self) {
		if err := p.SetUp(p.note); err != nil {
			p.Dismiss(Refusal{ReasonTimeout, err.Error()})
		}
	}
}

// readSetup returns an error that wraps ErrMismatch if this program cannot play the host's game.
func (c *Client) readSetup(message []byte) error {
	body, note, _ := bytes.Cut(message, []byte{'\n'})
	var s wireSetup
	switch err := json.Unmarshal(body, &s); {
	case s.Version != 0 && s.Version != wireVersion:
		return fmt.Errorf("the host's network code is version %d, and this game's is %d; %w", s.Version, wireVersion, ErrMismatch)
	case err != nil || !c.ready && !s.NewScene:
		return errMalformed
	case !slices.Equal(s.Channels, c.names):
		return fmt.Errorf("the host opens the channels %.500q, and this game %q; open the same at both ends, or %w", s.Channels, c.names, ErrMismatch)
	case rateOf(s.Config) != c.rate:
		return fmt.Errorf("the host's TickRate is %d, and this game's %d; give both the same, or %w", rateOf(s.Config), c.rate, ErrMismatch)
	}
	s.Config.Move, s.Note = c.move, note
	if _, err := reckon.NewReceiver(s.Config); errors.Is(err, reckon.ErrUnknownAlgorithm) {
		return fmt.Errorf("the host uses the algorithm %.32q, which this game does not have; %w", s.Config.Algorithm, ErrMismatch)
	} else if err != nil {
		return errMalformed
	}
	if c.OnSetup != nil {
		if err := c.OnSetup(&s.Setup); err != nil {
			return err
		}
	}
	return c.takeSetup(s.Epoch, s.Setup)
}

// takeSetup prepares the next epoch. Its stream follows when the host hears the client echo it.
func (c *Client) takeSetup(epoch epoch, setup Setup) (err error) {
	if c.next, err = reckon.NewReceiver(setup.Config); err != nil {
		return err
	}
	if setup.NewScene {
		c.receiver, c.copies = nil, c.copies[:0]
		for _, channel := range c.news {
			channel.forget()
		}
	} else if setup.Self != c.setup.Self && c.moves != nil {
		c.moves.forget()
	}
	if !c.ready {
		c.ready, c.base, c.newest, c.tick = true, setup.Tick, setup.Tick, setup.Tick
	}
	setup.Note = nil
	c.setup, c.setupEpoch, c.urgent = setup, epoch, true
	return nil
}
