package host

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/reckon"
)

// Options describe a match.
type Options struct {
	room.Options
	Behaviours
	Reckon reckon.Config // without regions and walls, which come from the level
	Seed   uint64

	SendRate   int  // 0 is what suits the algorithm
	NoDebug    bool // refuse guests the true positions, rivals and inspector
	NoRewind   bool // no lag compensation
	Unattended bool // play on with no client
	FirstTick  world.Tick

	// LevelsFor, if set, names the levels that suit a mode, in place of those that it lists.
	LevelsFor func(world.ModeSpec) []string
	// Director runs with the inputs of every step. It may add and place puppets.
	Director func(*world.World)
	// Observe runs after every step, while the world still lists its events.
	Observe func(*Host)
	// Finished is given the result of each round that is played to its end.
	Finished func(room.Result)
	// Stopwatch reads real time, to measure the step's phases. Without it, a seed repeats exactly.
	Stopwatch func() time.Duration

	confined bool // see Confine
}

// AddObserver makes Observe call one more function.
func (o *Options) AddObserver(observe func(*Host)) {
	earlier := o.Observe
	o.Observe = func(h *Host) {
		if earlier != nil {
			earlier(h)
		}
		observe(h)
	}
}

// CheckLevel refuses a level that cannot be sent to clients.
func CheckLevel(level *levels.Level) error {
	if level == nil {
		return errors.New("one of the match's levels is missing")
	}
	_, err := encodeLevel(level)
	return err
}

// validate finds what would stop a later round.
func (o *Options) validate() error {
	for _, entry := range o.Entries() {
		if err := CheckLevel(entry.Level); err != nil {
			return err
		}
	}
	return o.Reckon.Validate()
}

// Reconfigure takes new options, but for the seed, the entropy and the functions that watch or direct it; after an error nothing has changed.
// The levels, rules and scripts apply from the next round, which starts now if nobody is playing.
func (h *Host) Reconfigure(options Options) error {
	if err := options.validate(); err != nil {
		return err
	}
	if err := h.room.Reconfigure(options.Options); err != nil {
		return err
	}
	old := h.options
	options.Seed, options.Director, options.Observe, options.Finished, options.Stopwatch = old.Seed, old.Director, old.Observe, old.Finished, old.Stopwatch
	options.confined = options.confined || old.confined
	h.options = options
	h.SetReckoning(options.Reckon)
	for _, p := range h.peers {
		h.room.Welcome(p.member)
	}
	if len(h.peers) == 0 {
		h.StartRound()
	}
	return nil
}

// ReconfigureAdmission takes only what says who may join, and what they may see.
func (h *Host) ReconfigureAdmission(options Options) {
	h.room.ReconfigureAdmission(options.Options)
	h.options.NoDebug = options.NoDebug
	for _, p := range h.peers {
		h.sendSetup(p)
		h.room.Welcome(p.member)
	}
}

// Reckoning returns the algorithm and its parameters, with the level's regions and walls.
func (h *Host) Reckoning() reckon.Config { return h.reckoning }

// SetReckoning changes those to a valid configuration, and starts every client's stream afresh.
func (h *Host) SetReckoning(config reckon.Config) {
	h.reckoning = fitToLevel(config, h.world)
	h.revision++
	if err := h.wire.SetConfig(h.reckoning); err != nil {
		h.log.Error("cannot change the reckoning", "cause", err)
	}
	for _, a := range h.accounts {
		*a = account{since: h.world.Tick}
	}
	for _, p := range h.peers {
		h.sendSetup(p)
	}
}

func fitToLevel(config reckon.Config, w *world.World) reckon.Config {
	config.Move, config.Regions = w.Terrain.SlideOnWalls, nil
	for _, region := range w.Level.Regions {
		box := region.Box
		config.Regions = append(config.Regions, reckon.Region{EPFactor: region.EPFactor,
			Min: world.Vec{X: box.X, Y: box.Y}, Max: world.Vec{X: box.X + box.W, Y: box.Y + box.H}})
	}
	return config
}

// SetPaused stops or starts the match's clock.
func (h *Host) SetPaused(paused bool) { h.paused = paused }

// tune changes the match as its owner may. Decoding has validated the reckoning.
func (h *Host) tune(by *peer, tune *protocol.Tune) error {
	if err := h.scheduler.tune(&h.options.Behaviours, tune); err != nil {
		return err
	}
	if tune.Paused != nil {
		h.paused = *tune.Paused
	}
	if tune.NoRewind != nil {
		h.options.NoRewind = *tune.NoRewind
	}
	switch {
	case tune.Reckon == nil && tune.NoRewind == nil:
	case !by.local && tune.Reckon == nil:
		h.wanted = cmp.Or(h.wanted, new(h.reckoning))
	case !by.local:
		config := onlyTunables(*tune.Reckon, h.reckoning)
		if config.Validate() != nil {
			return protocol.ErrMalformed
		}
		h.wanted = &config
	case tune.Reckon != nil:
		h.SetReckoning(*tune.Reckon)
	default:
		for _, p := range h.peers {
			h.sendSetup(p)
		}
	}
	return nil
}

// onlyTunables takes from a stranger's configuration what flags could set, and keeps the rest as it is.
func onlyTunables(asked, present reckon.Config) reckon.Config {
	config := present.Switch(asked.Algorithm)
	config.Predict, config.Bands = asked.Predict, slices.Clone(config.Bands)
	for i := range min(len(config.Bands), len(asked.Bands)) {
		config.Bands[i].Widths = asked.Bands[i].Widths
	}
	spec, _ := reckon.Lookup(asked.Algorithm)
	for _, param := range reckon.Params() { // in the order in which they apply
		if spec.Has(param.Name) {
			param.Set(&config, param.Get(asked))
		}
	}
	return config
}

// retuneEvery is how often, in ticks, a room's owner may have every stream start afresh.
const retuneEvery = world.TickRate / 10

func (h *Host) retune() {
	if h.wanted != nil && h.steps%retuneEvery == 0 {
		h.SetReckoning(*h.wanted)
		h.wanted = nil
	}
}
