// Package client is one player's side of a match. The caller gives it a way to
// dial, then calls Update once a frame with the time and what the player wants,
// and draws its display.State. It starts no goroutine and reads no clock.
//
// Package replicate predicts the own avatar, and reckons everything else that moves
// to the host's present. A shot is judged against exactly what the last frame showed.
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
	"deadreckon/net/replicate"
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
	Room          room.Code // on a server of rooms; with none, the server picks a public one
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

	conn     *connection // nil between attempts
	redialAt time.Duration
	raw      bool

	social
	*roundState
}

// roundState is what the client keeps for one round, besides the display.Match that it shows.
type roundState struct {
	own     ownAvatar
	aims    [world.FirstDrone]float64 // each turns smoothly toward its look's facing
	copies  []*shownCopy              // by ID
	targets []replicate.Target        // of the player's projectiles in this frame
	blasts  []blast
	debug   debugState

	out    bool     // the player was eliminated, as of the last frame
	killer world.ID // the last

	heldDoors []world.ID // closed, but shown open while a copy passes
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
	c.Effects, c.Hits, c.Kills, c.Notices = c.Effects[:0], c.Hits[:0], c.Kills[:0], c.Notices[:0]
	c.Debug.Clear()
	if c.Status == display.Failed || !c.connect(slept) {
		return
	}
	if !c.check(c.conn.wire.Poll(now)) {
		return
	}
	told := c.takeEffects()
	if c.conn.wire.Joined() {
		c.sendChat()
		c.act(intent)
	}
	if !c.check(c.step(protocol.MoveToward(intent.Move))) || !c.conn.wire.Joined() {
		return
	}
	c.timeEffects(told)
	c.Objectives.Advance(c.Tick, c.Fraction)
	c.watchWhileOut()
	c.compose(min(slept, time.Second))
	if own := c.Own(); own != nil {
		c.OwnPath.Add(own, c.Tick, c.Fraction)
	}
}

// refresh sets the fields of State that follow from the connection and the interest.
func (c *Client) refresh() {
	c.Observer, c.Eye = c.observer()
	c.Paused, c.Silence, c.Stats.Path, c.Stats.Transport = false, 0, replicate.Path{}, ""
	if conn := c.conn; conn != nil {
		c.count()
		c.Paused, c.Silence, c.Stats.Path, c.Stats.Transport = conn.wire.Paused(), conn.counted.Silence, conn.counted.Path, conn.pipe.Info().Kind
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
