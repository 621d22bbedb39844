// Package host runs one match. The caller hands it pipes and the time, and
// calls Step sixty times a second; it starts no goroutine and reads no clock.
//
// A step has the three phases of Wang, Li and Hu: the players' inputs, the
// behaviours of everything else, and "rendering", which for a host is telling
// each client what it needs to know. Clients send only inputs, and every one of
// them has a reckoner of its own.
package host

import (
	"cmp"
	"log/slog"
	"time"

	"deadreckon/game/internal/protocol"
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

	rotation   rotation
	round      int
	roundBegan world.Tick
	concluded  int // the last round whose result has been given out
	world      *world.World
	levelBytes []byte
	reckoning  reckon.Config
	tunings    int // counts the changes of reckoning
	behaviours Scheduler

	lobby    lobby
	peers    []*peer
	bots     bots
	balance  balance
	roster   roster
	election election
	admins   admins
	secrets  secrets
	bans     bans
	killcams killcams

	dropped map[string]int
	buffer  []byte // scratch space, so that a step allocates nothing

	netcode
}

// New starts a match.
func New(options Options) (*Host, error) {
	rotation, err := options.prepare()
	if err != nil {
		return nil, err
	}
	h := &Host{options: options, log: cmp.Or(options.Log, slog.New(slog.DiscardHandler)), rotation: rotation,
		dropped: map[string]int{}, secrets: secrets{entropy: options.Entropy}}
	h.secrets.set(options.Password, options.AdminKey)
	h.startRound(options.FirstTick)
	return h, nil
}

// Step runs one tick. Now is the time on the caller's clock.
func (h *Host) Step(now time.Duration) {
	began := h.stopwatch()
	h.steps++
	h.Receive(now)
	tendPeople(h)
	switch {
	case len(h.peers) == 0 && !h.options.Unattended:
		return // with nobody to see it, the match waits
	case h.paused:
		h.replicate()
		return
	}

	for _, p := range h.peers {
		p.applyInput(h)
	}
	if h.options.Director != nil {
		h.options.Director(h.world)
	}
	inputsDone := h.stopwatch()

	h.behaviours.step(h)
	behavioursDone := h.stopwatch()

	h.world.Step()
	h.behaviours.notice(h)
	if h.options.Witness != nil {
		h.options.Witness(h.world)
	}
	h.killcams.explain(h)
	if h.options.Observe != nil {
		h.options.Observe(h)
	}
	if h.world.Round.Over && h.concluded != h.round { // a script may have ended it before the world's step
		h.concluded = h.round
		for _, p := range h.peers {
			p.summarise(h)
		}
		if h.options.Finished != nil {
			h.options.Finished(resultOf(h))
		}
	}
	h.replicate()
	h.world.Flush()
	if h.options.Stopwatch != nil {
		h.behaviours.runner.Timed(inputsDone-began, h.stopwatch()-behavioursDone)
	}

	if round := h.world.Round; round.Over && h.world.Tick.Since(round.Ends) >= 0 {
		h.startRound(h.world.Tick)
	}
}

// tendPeople does what people have asked for, and what is due to them. It runs in a pause too.
func tendPeople(h *Host) {
	h.admins.step(h)
	h.election.step(h)
	if h.steps%seatEvery != 0 {
		return
	}
	h.balance.step(h)
	for _, p := range h.peers {
		p.grantProfile(h)
	}
}

func (h *Host) date() time.Time {
	if h.options.Calendar == nil {
		return time.Unix(0, 0).Add(h.now)
	}
	return h.options.Calendar()
}

func (h *Host) stopwatch() time.Duration {
	if h.options.Stopwatch == nil {
		return 0
	}
	return h.options.Stopwatch()
}

// World returns the present round. Whatever the caller changes in it reaches the clients.
func (h *Host) World() *world.World { return h.world }

// NextRound cuts the end screen short.
func (h *Host) NextRound() { h.world.SkipIntermission() }

// Idle reports whether nobody is connected, so that steps do nothing.
func (h *Host) Idle() bool {
	return !h.options.Unattended && len(h.peers)+len(h.lobby.waiting)+len(h.admins.callers) == 0
}

// Close tells every client that the host is stopping, and closes their pipes.
func (h *Host) Close() {
	goodbye := protocol.Goodbye{Reason: protocol.HostStopped, Text: "the host has stopped"}
	for _, p := range h.peers {
		hangUp(h.now, p.pipe, goodbye)
	}
	for _, v := range h.lobby.waiting {
		hangUp(h.now, v.pipe, goodbye)
	}
	for _, c := range h.admins.callers {
		hangUp(h.now, c.pipe, goodbye)
	}
	h.peers, h.lobby.waiting, h.admins.callers = nil, nil, nil
}
