// Package host runs one match: it joins a world, its scripts and a room of people
// to the network. The caller hands it pipes and the time, and calls Step sixty
// times a second; it starts no goroutine and reads no clock.
//
// A step has the three phases of Wang, Li and Hu: the players' inputs, the
// behaviours of everything else, and "rendering", which for a host is telling
// each client what it needs to know. Clients send only inputs, and every one of
// them has a reckoner of its own.
//
// Where to look:
//   - joining and leaving: handshake.go, peer.go, receive.go
//   - the input buffer: inputbuffer.go, and replay.go for inputs that come late
//   - what a client needs to reconcile its prediction: own.go
//   - lag compensation: lagcomp.go
//   - what is sent: frame.go, stream.go, looks.go, effects.go, roster.go
//   - when it is sent: bids.go, outage.go
package host

import (
	"cmp"
	"log/slog"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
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
	reckoning  reckon.Config // fitted to the level
	revision   int           // counts the changes of reckoning
	scheduler  Scheduler

	visitors []visitor
	consoles []*console
	peers    peerList
	accounts map[*room.Member]*account // of this round

	frame      frame
	roster     roster
	objectives objectiveStream
	killcams   killcams

	verdicts [world.VerdictCount]int
	dropped  map[string]int
	input    protocol.Input // scratch space, so that a step allocates nothing
}

// New starts a match.
func New(options Options) (*Host, error) {
	err := options.validate()
	if err != nil {
		return nil, err
	}
	h := &Host{options: options, log: cmp.Or(options.Log, slog.New(slog.DiscardHandler)), reckoning: options.Reckon, dropped: map[string]int{}}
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
	h.room.Step(h.paused)
	switch {
	case len(h.peers) == 0 && !h.options.Unattended:
		return // with nobody to see it, the match waits
	case h.paused:
		h.replicate()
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

	h.world.Step()
	h.scheduler.runner.Notice(h.world.Events())
	h.objectives.publish(&h.world.Objectives, h.peers)
	h.sendKillcams()
	if h.options.Observe != nil {
		h.options.Observe(h)
	}
	if h.world.Round.Over && h.concluded != h.round { // a script may have ended it before the world's step
		h.concludeRound()
	}
	h.replicate()
	h.world.Flush()
	if h.options.Stopwatch != nil {
		h.scheduler.runner.Timed(inputsDone-began, h.stopwatch()-behavioursDone)
	}

	if round := h.world.Round; round.Over && h.world.Tick.Since(round.Ends) >= 0 {
		h.StartRound()
	}
}

// replicate is the third phase. In a pause it is the only one, so that whoever joins or changes the reckoning still sees the match.
func (h *Host) replicate() {
	f := &h.frame
	f.now, f.steps, f.paused, f.config, f.sendRate = h.now, h.steps, h.paused, h.reckoning, h.options.SendRate
	for _, p := range h.peers {
		p.eye = h.eyePos(p)
	}
	f.capture(h.peers)
	h.roster.publish(f, h.room, h.peers)
	for _, p := range h.peers {
		p.serve(f)
		if h.mayDebug(p) && !p.outage.on && p.debug.step(f, p, h.scheduler.JSON) != nil {
			h.dropped["report too large"]++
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
func (h *Host) Close() {
	goodbye := protocol.Goodbye{Reason: protocol.HostStopped, Text: "the host has stopped"}
	for _, p := range h.peers {
		hangUp(h.now, p.pipe, goodbye)
		h.room.Leave(p.member, goodbye.Reason)
	}
	for _, v := range h.visitors {
		hangUp(h.now, v.pipe, goodbye)
	}
	for _, c := range h.consoles {
		hangUp(h.now, c.pipe, goodbye)
	}
	h.peers, h.visitors, h.consoles = nil, nil, nil
}
