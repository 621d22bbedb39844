package replicate

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"deadreckon/net/bitpack"
	"deadreckon/net/reckon"
)

// Setup is what a client must know before it can read its stream. It gets one on joining,
// and another whenever the host's Config, the scene or its own body changes.
type Setup struct {
	Config   reckon.Config
	Self     reckon.ID
	Tick     reckon.Tick // on which it was sent
	NewScene bool        // the client has forgotten all things, states and events
	Note     []byte      // from [Peer.SetUp]
}

var errBadSetup = errors.New("the host's Setup cannot be read")

// digest stands for the channels and their types, which both ends must share.
func (cs *channels) digest() uint32 { return crc32.ChecksumIEEE([]byte(strings.Join(cs.names, "\n"))) }

// SetUp sends the client a Setup now, with a note of the game's own, such as a level. It keeps
// its order among the messages. Step sends one whenever it is needed, with the last note.
func (p *Peer) SetUp(note []byte) error {
	h := p.host
	w := bitpack.NewWriter([]byte{setupMessage, wireVersion})
	w.Put(h.digest(), 32)
	w.Put(uint32(p.epoch+1), 8)
	w.Put(uint32(p.Self), 16)
	w.Put(uint32(h.tick), 32)
	if w.Flag(!p.inScene); w.Flag(h.shift != 0) {
		w.Put(uint32(h.shift), 32)
	}
	config, _ := json.Marshal(h.config) // SetConfig has tried it
	if err := p.conn().Queue(slices.Concat(w.Bytes(), config, []byte{'\n'}, note)); err != nil {
		return fmt.Errorf("a Setup with a note of %d bytes cannot be sent: %w", len(note), err)
	}
	p.epoch++
	h.ticking, p.revision, p.toldSelf, p.inScene, p.note = true, h.revision, p.Self, true, slices.Clone(note)
	return nil
}

// keepSetUp sends a Setup if the last one is out of date.
func (p *Peer) keepSetUp() {
	if begun := p.revision != 0; (begun || !p.MessagesOnly) && (p.revision != p.host.revision || p.toldSelf != p.Self) {
		if err := p.SetUp(p.note); err != nil {
			p.Dismiss(Refusal{ReasonTimeout, err.Error()})
		}
	}
}

// readSetup returns an error that wraps ErrMismatch if this program cannot play the host's game.
func (c *Client) readSetup(message []byte) error {
	r := bitpack.NewReader(message)
	version, digest, epoch := r.Get(8), r.Get(32), epoch(r.Get(8))
	s := Setup{Self: reckon.ID(r.Get(16)), Tick: reckon.Tick(r.Get(32)), NewScene: r.Flag()}
	var shift reckon.Tick
	if r.Flag() {
		shift = reckon.Tick(r.Get(32))
	}
	config, note, _ := bytes.Cut(r.Rest(), []byte{'\n'})
	switch err := json.Unmarshal(config, &s.Config); {
	case version != wireVersion:
		return fmt.Errorf("the host's network code is version %d, and this game's is %d; %w", version, wireVersion, ErrMismatch)
	case err != nil || !c.ready && !s.NewScene:
		return errBadSetup
	case digest != c.digest():
		return fmt.Errorf("the host's channels are not this game's, which are %q; open the same types at both ends, or %w", c.names, ErrMismatch)
	case rateOf(s.Config) != c.rate:
		return fmt.Errorf("the host's TickRate is %d, and this game's %d; give both the same, or %w", rateOf(s.Config), c.rate, ErrMismatch)
	}
	s.Config.Move, s.Note, s.Tick, c.shift = c.move, note, s.Tick+shift, shift
	if _, err := reckon.NewReceiver(s.Config); errors.Is(err, reckon.ErrUnknownAlgorithm) {
		return fmt.Errorf("the host uses the algorithm %.32q, which this game does not have; %w", s.Config.Algorithm, ErrMismatch)
	} else if err != nil {
		return errBadSetup
	}
	if c.OnSetup != nil {
		if err := c.OnSetup(&s); err != nil {
			return err
		}
	}
	return c.takeSetup(epoch, s)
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
		for _, forget := range c.onScene {
			forget()
		}
	} else if setup.Self != c.setup.Self && c.moves != nil {
		c.moves.forget()
	}
	if !c.ready {
		c.ready, c.base = true, setup.Tick-c.shift
		c.newest, c.tick = c.base, c.base
	}
	setup.Note = nil
	c.setup, c.setupEpoch, c.urgent = setup, epoch, true
	return nil
}
