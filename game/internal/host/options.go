package host

import (
	"cmp"
	"errors"
	"log/slog"
	"time"

	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/reckon"
)

// MaxBots leaves an avatar for every client.
const MaxBots = world.MaxAvatars - room.MaxClients

// DefaultSendRate is the most rounds of packets that a client gets in a second.
const DefaultSendRate = 30

// Options describe a match.
type Options struct {
	Levels   []*levels.Level // played in turn
	Playlist []Entry         // if given, in place of Levels
	Rules    world.Rules
	Reckon   reckon.Config // without regions and walls, which come from the level
	Seed     uint64

	Bots       int
	BotsByMode bool // each round has its mode's own number instead, until an admin sets one
	KeepBots   bool // otherwise each person after the first takes a built-in bot's place
	Behaviours

	Password   string
	AdminKey   string // without one, only the owner may use the console
	Entropy    string // random and secret, for the salt and the nonces that those two are proved with
	MaxClients int    // 0 is room.MaxClients
	SendRate   int    // 0 is what suits the algorithm
	NoDebug    bool   // refuse guests the true positions, rivals and inspector
	NoRewind   bool
	Unattended bool // play on with no client
	FirstTick  world.Tick

	// Director runs with the inputs of every step. It may add and place puppets.
	Director func(*world.World)
	// Witness runs after every step, while the world still lists its events.
	Witness func(*world.World)
	// Observe runs with Witness, for what needs more than the world.
	Observe func(*Host)
	// Finished is given the result of each round that is played to its end.
	Finished func(Result)
	// Reload starts reading the configuration again, and must not block.
	Reload func() Pending
	// Stopwatch reads real time, to measure the step's phases. Without it, a seed repeats exactly.
	Stopwatch func() time.Duration
	// Calendar reads the date, for bans. Without it, the match began in 1970.
	Calendar func() time.Time
	Log      *slog.Logger
}

// prepare fills in the defaults, and finds what would stop a later round.
func (o *Options) prepare() (rotation, error) {
	o.MaxClients = cmp.Or(o.MaxClients, room.MaxClients)
	r := newRotation(o)
	if len(r.entries) == 0 {
		return r, errors.New("a match needs a level")
	}
	for _, entry := range r.entries {
		if _, err := encodeLevel(entry.Level); err != nil {
			return r, err
		}
	}
	return r, o.Reckon.Validate()
}

// Reconfigure takes new options, but for the seed, the entropy and the functions; after an error nothing has changed.
// The levels, rules and scripts apply from the next round, which starts now if nobody is playing.
func (h *Host) Reconfigure(options Options) error {
	rotation, err := options.prepare()
	if err != nil {
		return err
	}
	if old := h.rotation; rotation.sameOrder(old) && len(h.peers) > 0 {
		rotation.next = old.next
	}
	old := h.options
	options.Seed, options.Director, options.Witness, options.Observe = old.Seed, old.Director, old.Witness, old.Observe
	options.Finished, options.Reload, options.Stopwatch, options.Calendar = old.Finished, old.Reload, old.Stopwatch, old.Calendar
	h.options, h.rotation = options, rotation
	h.secrets.set(options.Password, options.AdminKey)
	if options.AdminKey != old.AdminKey {
		h.admins.logOut(h)
	}
	if len(h.peers) == 0 {
		h.startRound(h.world.Tick)
		return nil
	}
	h.bots.fill(h)
	h.setReckoning(options.Reckon)
	for _, p := range h.peers {
		h.sendSetup(p)
		welcome(h, p)
	}
	return nil
}
