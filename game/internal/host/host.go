// Package host runs one match. The caller hands it pipes and the time, and
// calls Step sixty times a second; it starts no goroutine and reads no clock.
//
// A step has the three phases of Wang, Li and Hu: the players' inputs, the
// behaviours of everything else, and "rendering", which for a host is telling
// each client what it needs to know. Clients send only inputs, and every one of
// them has a reckoner of its own.
package host

import (
	"log/slog"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/reckon"
)

// MaxBots leaves an avatar for every client.
const MaxBots = world.MaxAvatars - protocol.MaxClients

// DefaultSendRate is the most rounds of packets that a client gets in a second.
const DefaultSendRate = 30

// Options describe a match.
type Options struct {
	Levels []*levels.Level // played in turn; at least one
	Rules  world.Rules
	Reckon reckon.Config // without regions and walls, which come from the level
	Seed   uint64

	Bots     int
	KeepBots bool // otherwise each person after the first takes a bot's place
	Behaviours

	Password   string
	MaxClients int  // 0 is protocol.MaxClients
	SendRate   int  // 0 is DefaultSendRate
	NoDebug    bool // refuse guests the true positions, rivals and inspector
	NoRewind   bool
	FirstTick  world.Tick

	// Director runs with the inputs of every step. It may add and place puppets.
	Director func(*world.World)
	// Witness runs after every step, while the world still lists its events.
	Witness func(*world.World)
	// Stopwatch reads real time, to measure the step's phases. Without it, a seed repeats exactly.
	Stopwatch func() time.Duration
	Log       *slog.Logger
}

// Host is one match. It is not safe for concurrent use.
type Host struct {
	options Options
	log     *slog.Logger
	now     time.Duration
	steps   uint64
	paused  bool

	round      int
	world      *world.World
	levelBytes []byte
	reckoning  reckon.Config
	latitude   world.Latitude
	behaviours behaviours

	lobby     lobby
	peers     []*peer
	roster    roster
	effects   effectLog
	scene     *reckon.Scene
	yardstick yardstick

	dropped  map[string]int
	updates  int
	verdicts [world.VerdictCount]int

	// Scratch space, so that a step allocates nothing.
	things []reckon.Thing
	looks  []protocol.Look
	input  protocol.Input
	state  protocol.State
	truth  protocol.Truth
	buffer []byte
}

// New starts a match.
func New(options Options) (*Host, error) {
	if err := options.Reckon.Validate(); err != nil {
		return nil, err
	}
	if options.MaxClients == 0 {
		options.MaxClients = protocol.MaxClients
	}
	if options.SendRate == 0 {
		options.SendRate = DefaultSendRate
	}
	h := &Host{options: options, log: options.Log, dropped: map[string]int{}, lobby: newLobby()}
	if h.log == nil {
		h.log = slog.New(slog.DiscardHandler)
	}
	return h, h.startRound(options.FirstTick)
}

// Step runs one tick. Now is the time on the caller's clock.
func (h *Host) Step(now time.Duration) {
	began := h.stopwatch()
	h.steps++
	h.Receive(now)
	switch {
	case len(h.peers) == 0:
		return // with nobody to see it, the match waits
	case h.paused:
		h.keepAlive()
		return
	}

	for _, p := range h.peers {
		h.applyInput(p)
	}
	if h.options.Director != nil {
		h.options.Director(h.world)
	}
	inputsDone := h.stopwatch()

	h.stepBehaviours()
	behavioursDone := h.stopwatch()

	wasOver := h.world.Round.Over
	h.world.Step()
	h.behaviours.cast.Notice(h.world.Events())
	if h.options.Witness != nil {
		h.options.Witness(h.world)
	}
	if h.world.Round.Over && !wasOver {
		h.summarise()
	}
	h.replicate()
	h.world.Flush()
	if h.options.Stopwatch != nil {
		h.behaviours.cast.Timed(inputsDone-began, h.stopwatch()-behavioursDone)
	}

	if round := h.world.Round; round.Over && h.world.Tick.Since(round.Ends) >= 0 {
		if err := h.startRound(h.world.Tick); err != nil {
			h.log.Error("cannot start the next round", "cause", err)
		}
	}
}

func (h *Host) stopwatch() time.Duration {
	if h.options.Stopwatch == nil {
		return 0
	}
	return h.options.Stopwatch()
}

// World returns the present round. Whatever the caller changes in it reaches the clients.
func (h *Host) World() *world.World { return h.world }

// Idle reports whether nobody is in the match or at its door, so that steps do nothing.
func (h *Host) Idle() bool { return len(h.peers) == 0 && len(h.lobby.waiting) == 0 }

// Close tells every client that the host is stopping, and closes their pipes.
func (h *Host) Close() {
	goodbye := protocol.Goodbye{Reason: protocol.HostStopped, Text: "the host has stopped"}
	for _, p := range h.peers {
		h.hangUp(p.pipe, goodbye)
	}
	for _, v := range h.lobby.waiting {
		h.hangUp(v.pipe, goodbye)
	}
	h.peers, h.lobby.waiting = nil, nil
}
