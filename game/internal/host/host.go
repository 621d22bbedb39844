// Package host runs one match: it joins a world, its scripts and a room of people
// to the network. The caller hands it pipes and the time, and calls Step sixty
// times a second; it starts no goroutine and reads no clock.
//
// A step has the three phases of Wang, Li and Hu: the players' inputs, the
// behaviours of everything else, and "rendering", which for a host is telling
// each client what it needs to know. Package replicate does the netcode.
//
// Where to look:
//   - joining and leaving: handshake.go, peer.go, receive.go
//   - playing a client's moves and shots: input.go, cues.go, shots.go
//   - what is sent, and how urgently: channels.go, looks.go, effects.go, roster.go
package host

import (
	"cmp"
	"log/slog"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
)

// Host is one match. It is not safe for concurrent use.
type Host struct {
	options Options
	log     *slog.Logger
	now     time.Duration
	steps   uint64
	paused  bool

	room       *room.Room
	round      int
	concluded  int // the last round whose result has been given out
	world      *world.World
	levelBytes []byte
	reckoning  reckon.Config  // fitted to the level
	wanted     *reckon.Config // by a room's owner, and not yet in force
	revision   int            // counts the changes of reckoning
	scheduler  Scheduler

	wire *replicate.Host
	channels
	visitors []visitor
	consoles []*console
	peers    peerList
	accounts map[*room.Member]*account // of this round

	things     []reckon.Thing // of this step
	effects    []effect       // the same
	roster     roster
	objectives objectiveStream
	killcams   killcams

	verdicts [world.WeaponCount]Verdicts
	updates  int // of positions, sent to all clients so far
	debug    debugScratch
}

// New starts a match.
func New(options Options) (*Host, error) {
	err := options.validate()
	if err != nil {
		return nil, err
	}
	h := &Host{options: options, log: cmp.Or(options.Log, slog.New(slog.DiscardHandler)), reckoning: options.Reckon}
	if err := h.openChannels(); err != nil {
		return nil, err
	}
	if h.room, err = room.New(options.Options, h); err != nil {
		return nil, err
	}
	h.startRound(options.FirstTick)
	return h, nil
}

// Step runs one tick. Now is the time on the caller's clock.
func (h *Host) Step(now time.Duration) {
	began := h.stopwatch()
	h.steps++
	h.Receive(now)
	h.serveConsoles()
	h.retune()
	h.room.Step(h.paused)
	switch {
	case len(h.peers) == 0 && !h.options.Unattended:
		if len(h.consoles) > 0 {
			h.replicate(true)
		}
		return // with nobody to see it, the match waits
	case h.paused:
		h.replicate(true)
		return
	}

	for _, p := range h.peers {
		if h.room.Reseat(p.member) {
			h.sendSetup(p)
		}
		h.applyInput(p)
	}
	if h.options.Director != nil {
		h.options.Director(h.world)
	}
	inputsDone := h.stopwatch()

	h.stepScripts()
	behavioursDone := h.stopwatch()

	for _, p := range h.peers {
		if b := p.avatar(); b != nil {
			p.cues.give(h.world, b)
		}
	}
	h.world.Step()
	h.scheduler.runner.Notice(h.world.Events())
	h.objectives.publish(h.world, h.peers)
	for _, p := range h.peers {
		if h.options.NoRewind || len(p.unjudged) > 0 {
			h.compareWounds(p)
		}
	}
	h.sendKillcams()
	if h.options.Observe != nil {
		h.options.Observe(h)
	}
	if h.world.Round.Over && h.concluded != h.round { // a script may have ended it before the world's step
		h.concludeRound()
	}
	h.replicate(false)
	h.world.Flush()
	if h.options.Stopwatch != nil {
		h.scheduler.runner.Timed(inputsDone-began, h.stopwatch()-behavioursDone)
	}

	if round := h.world.Round; round.Over && h.world.Tick.Since(round.Ends) >= 0 {
		h.StartRound()
	}
}

// replicate is the third phase. In a pause it is the only one, so that whoever joins or changes the reckoning still sees the match.
func (h *Host) replicate(paused bool) {
	w := h.world
	for _, p := range h.peers {
		h.placeEye(p)
		if b := p.avatar(); b != nil {
			h.moves.Place(p.wire, p.cues.own(w, b))
		}
	}
	h.roster.publish(w, h.steps, h.room, h.peers)
	h.publishLooks()
	if !paused {
		h.publishEffects()
	}
	h.things, h.wire.Paused, h.wire.Rate = w.Things(h.things[:0]), paused, h.options.SendRate
	if err := h.wire.Step(h.now, w.Tick, h.things); err != nil {
		h.wire.Dropped[err.Error()]++
	}
	for _, p := range h.peers {
		if h.mayDebug(p) && p.wire.Streaming() {
			h.sendDebug(p)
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

// Room returns the match's people, for their console and bans.
func (h *Host) Room() *room.Room { return h.room }

// Idle reports whether nobody is connected, so that steps do nothing.
func (h *Host) Idle() bool {
	return !h.options.Unattended && len(h.peers)+len(h.visitors)+len(h.consoles) == 0
}

// Close tells every client that the host is stopping, and closes their pipes.
func (h *Host) Close() { h.CloseWith(protocol.Stopped) }

// CloseWith is Close for another reason.
func (h *Host) CloseWith(goodbye protocol.Goodbye) {
	h.wire.Close(goodbye.Refusal())
	for _, p := range h.peers {
		h.room.Leave(p.member, goodbye.Reason)
	}
	h.peers, h.visitors, h.consoles = nil, nil, nil
}
