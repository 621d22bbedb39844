// Package client is one player's side of a match. The caller gives it a way to
// dial, then calls Update once a frame with the time and what the player wants,
// and draws what it returns. It starts no goroutine and reads no clock.
//
// The own avatar is predicted with the host's movement code and corrected
// smoothly. Everything else that moves is reckoned to the host's present tick,
// and a shot is judged against exactly what the last frame showed.
//
// Slices that methods return are valid until the next Update.
package client

import (
	"fmt"
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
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
	options Options
	now     time.Duration
	status  Status
	err     error
	stats   Stats
	meter   meter
	killcam killcam

	conn     *connection // nil between attempts
	redialAt time.Duration
	interest protocol.Interest
	raw      bool

	social
	*match // empty until the first Setup; kept while reconnecting

	effects []world.Event
	kills   []protocol.Kill
	notices []string

	// Scratch space, so that a frame allocates nothing.
	state  protocol.State
	buffer []byte
}

// New returns a client that dials on its first Update.
func New(options Options) *Client {
	c := &Client{options: options, interest: protocol.NoInterest(), match: &match{}}
	c.options.Name = room.CleanName(options.Name)
	c.interest.Spectate = options.Spectate
	c.muted, c.admin = slices.Clone(options.Muted), signer{stretched: options.Admin, proven: true}
	c.stats.Dropped = map[string]int{}
	if len(options.Password) > room.MaxPassword {
		c.status, c.err = Failed, fmt.Errorf("a password is limited to %d bytes", room.MaxPassword)
	}
	return c
}

// Update takes in what the host has sent, acts on the intent, and moves the view to now.
func (c *Client) Update(now time.Duration, intent Intent) {
	slept := now - c.now
	c.now = now
	c.effects, c.kills, c.notices = c.effects[:0], c.kills[:0], c.notices[:0]
	c.debug.forget()
	if c.status == Failed || !c.connect(slept) {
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
	c.rememberOwnPlace()
	c.send()
	c.meter.watchRound(c.round.Over, &c.stats)
}

// Effects returns what happened in the last Update, for flashes and sounds:
// Fired, Landed, Hurt, Destroyed, Took and Spawned. The player's own Fired comes
// at once, with Target set if it hit on this screen. Every projectile has a Landed.
func (c *Client) Effects() []world.Event { return c.effects }

// Kills returns the avatars' deaths that the last Update learned of. None is ever missed or doubled.
func (c *Client) Kills() []protocol.Kill { return c.kills }

// Notices returns the host's messages that arrived in the last Update.
func (c *Client) Notices() []string { return c.notices }

// Tune asks the host to change the match, which it does only for its owner.
func (c *Client) Tune(tune protocol.Tune) { c.Tell(&tune) }

// Interest returns what the client has asked the host for.
func (c *Client) Interest() protocol.Interest { return c.interest }

// SetInterest changes that. It costs nothing if nothing changes.
func (c *Client) SetInterest(interest protocol.Interest) {
	if interest != c.interest {
		c.interest = interest
		c.Tell(&interest)
	}
}

// SetReckoning turns extrapolation off and on. Without it, things stand where their last update put them.
func (c *Client) SetReckoning(on bool) { c.raw = !on }
