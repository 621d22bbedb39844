package host

import (
	"cmp"
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
)

// netcode is what the host keeps to read inputs and replicate the world.
type netcode struct {
	frame    frame
	updates  int
	verdicts [world.VerdictCount]int
	input    protocol.Input // scratch space
}

// frame is one tick of the match, as every client's streams read it.
type frame struct {
	now     time.Duration
	steps   uint64
	paused  bool
	world   *world.World
	config  reckon.Config
	scene   *reckon.Scene
	things  []reckon.Thing
	looks   []protocol.Look
	changed []*world.Body           // whose life or state is not what it was a tick ago
	lives   [reckon.MaxThings]uint8 // of the things, by ID
	stepped bool                    // the scene has had its first step
	was     [world.FirstDrone]protocol.Look
	effects effectLog

	// Scratch space, so that a step allocates nothing.
	state  protocol.State
	truth  protocol.Truth
	buffer []byte
}

// peerNetcode is what the host keeps for one client.
type peerNetcode struct {
	playhead   playhead
	walk       walk
	newest     link.Seq // of its packets
	stream     *stream  // nil until it has echoed this round's first Setup
	acks       replicate.Acks
	own        ownFeed
	told       toldLines
	outage     outage
	eye        world.Vec // where its distances are measured from
	lastSent   uint64    // step
	toldPaused bool
	debug      debugFeed
}

// startNetcode begins a round.
func (n *netcode) startNetcode() { n.frame.scene, n.frame.stepped = reckon.NewScene(), false }

// restartNetcode brings a client into a new round.
func (p *peer) restartNetcode(now world.Tick) {
	p.stream, p.account, p.told, p.walk, p.outage = nil, account{since: now}, toldLines{}, walk{}, outage{}
	p.acks.Forget()
}

// noteTuning follows a change of the reckoning.
func (h *Host) noteTuning() {
	for _, p := range h.peers {
		p.account.mixed = p.account.errors.All.Count() > 0
	}
}

// capture brings the frame up to date with the world.
func (f *frame) capture(h *Host) {
	w := h.world
	f.now, f.steps, f.paused, f.world, f.config = h.now, h.steps, h.paused, w, h.reckoning
	f.things, f.looks, f.changed = w.Things(f.things[:0]), f.looks[:0], f.changed[:0]
	for _, b := range w.Bodies()[:len(w.Avatars())+len(w.Fixtures())] {
		look, was := protocol.LookOf(w, b), &f.was[b.ID]
		if look.Life != was.Life || look.Active != was.Active || look.Shielded != was.Shielded {
			f.changed = append(f.changed, b)
		}
		f.looks, *was = append(f.looks, look), look
	}
	for _, p := range h.peers {
		p.eye = h.eyePos(p)
		f.foretell(p)
	}
	if !f.paused || !f.stepped {
		f.scene.Step(w.Tick, f.things)
		f.stepped = true
		for i := range f.things {
			f.lives[f.things[i].ID] = f.things[i].Life
		}
	}
	if !f.paused {
		f.effects.add(w.Events())
	}
}

// foretell lets the reckoners know of a turn that a player has made and the host has yet to play.
func (f *frame) foretell(p *peer) {
	move, ticks := p.playhead.upcoming()
	if ticks == 0 || f.world.Round.Over {
		return
	}
	if i, found := slices.BinarySearchFunc(f.things, p.self(), func(t reckon.Thing, id world.ID) int { return cmp.Compare(t.ID, id) }); found {
		f.things[i].Next, f.things[i].NextIn = move.Steer().Scale(world.Avatar.Spec().Speed*f.world.Rules.Pace.Scale()), ticks
	}
}
