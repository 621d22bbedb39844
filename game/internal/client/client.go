// Package client is one player's side of a match. The caller gives it a way to
// dial, then calls Update once a frame with the time and what the player wants,
// and draws its display.State. It starts no goroutine and reads no clock.
//
// The own avatar is predicted with the host's movement code and reconciled
// smoothly. Everything else that moves is reckoned to the host's present tick,
// and a shot is judged against exactly what the last frame showed.
//
// Its slices are valid until the next Update.
package client

import (
	"fmt"
	"slices"
	"time"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// Options say who joins, and how.
type Options struct {
	// Dial returns a new pipe to the host. It is called again after each break.
	Dial     func() transport.Pipe
	Name     string
	Password string
	// OtherPassword is a second reading of the same text, which is offered in the same try.
	OtherPassword string
	Token         string // a secret of this client's own, by which the host knows it again
	Identity      string // one that the person's other tabs and later visits share; may be ""
	Spectate      bool
	Memory
}

// Memory is what a player should not lose by reloading the page.
type Memory struct {
	Muted []room.PersonID // oldest first
	Admin room.Key        // from a login on this host
}

// Intent is what the player wants in one frame.
type Intent struct {
	Move world.Vec // a direction; zero stands still
	Aim  world.Vec // a place in the level
	Fire bool
	Use  bool // acts when it turns true
}

// Client is one player's connection and view. It is not safe for concurrent use.
type Client struct {
	display.State // as of the last Update; callers only read it

	options Options
	now     time.Duration
	meter   meter

	conn     *connection // nil between attempts
	redialAt time.Duration
	raw      bool

	social
	*roundState

	// Scratch space, so that a frame allocates nothing.
	incoming protocol.State
	buffer   []byte
}

// roundState is what the client keeps for one round, besides the display.Match that it shows.
type roundState struct {
	epoch          protocol.Epoch
	receiver, next reckon.Receiver // of epoch; of the newest Setup, until its first packet

	own     prediction
	looks   [world.FirstDrone]look
	copies  []*shownCopy // by ID
	flights []flight
	played  playedEffects
	debug   debugState
}

// New returns a client that dials on its first Update.
func New(options Options) *Client {
	c := &Client{options: options, roundState: new(roundState)}
	c.Interest = protocol.NoInterest()
	c.options.Name = room.CleanName(options.Name)
	c.Interest.Spectate = options.Spectate
	c.muted, c.admin = slices.Clone(options.Muted), signer{stretched: options.Admin, proven: true}
	c.Stats.Dropped = map[string]int{}
	if len(options.Password) > room.MaxPassword {
		c.Status, c.Err = display.Failed, fmt.Errorf("a password is limited to %d bytes", room.MaxPassword)
	}
	c.refresh()
	return c
}

// Update takes in what the host has sent, acts on the intent, and moves the view to now.
func (c *Client) Update(now time.Duration, intent Intent) {
	defer c.refresh()
	slept := now - c.now
	c.now = now
	c.Effects, c.Kills, c.Notices = c.Effects[:0], c.Kills[:0], c.Notices[:0]
	c.Debug.Clear()
	if c.Status == display.Failed || !c.connect(slept) {
		return
	}
	c.receive()
	if c.conn == nil || !c.conn.ready {
		return
	}
	c.sendChat()
	c.act(intent)
	c.advance(protocol.MoveToward(intent.Move))
	c.compose(min(slept, time.Second))
	if own := c.Own(); own != nil {
		c.OwnPath.Add(own, c.Tick, c.Fraction)
	}
	c.send()
	c.meter.watchRound(c.Round.Over, &c.Stats)
}

// refresh sets the fields of State that follow from the connection and the interest.
func (c *Client) refresh() {
	c.Observer, c.Eye = c.observer()
	c.showRivals()
	c.Paused, c.Silence, c.Stats.Stats, c.Stats.Transport = false, 0, link.Stats{}, ""
	if conn := c.conn; conn != nil {
		c.Paused, c.Silence, c.Stats.Stats, c.Stats.Transport = conn.paused, c.now-conn.heard, conn.link.Stats(), conn.pipe.Info().Kind
	}
}

// Tune asks the host to change the match, which it does only for its owner.
func (c *Client) Tune(tune protocol.Tune) { c.Tell(&tune) }

// SetInterest asks the host for another view or other debug data. It costs nothing if nothing changes.
func (c *Client) SetInterest(interest protocol.Interest) {
	if interest != c.Interest {
		c.Interest = interest
		c.Tell(&interest)
		c.refresh()
	}
}

// SetReckoning turns extrapolation off and on. Without it, things stand where their last update put them.
func (c *Client) SetReckoning(on bool) { c.raw = !on }
