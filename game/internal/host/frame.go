package host

import (
	"cmp"
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// frame is one tick of the match, as every client's streams read it.
type frame struct {
	now      time.Duration
	steps    uint64
	paused   bool
	world    *world.World
	config   reckon.Config
	sendRate int // 0 is what suits the algorithm

	scene   *reckon.Scene
	things  []reckon.Thing
	looks   []protocol.Look                 // of the avatars and fixtures
	changed []*world.Body                   // whose life or state is not what it was a tick ago
	lives   [reckon.MaxThings]uint8         // of the things, by ID
	stepped bool                            // the scene has had its first step
	was     [world.FirstDrone]protocol.Look // a tick ago, by ID
	effects effectLog
	updates int // of positions, sent to all clients so far

	// Scratch space, so that a step allocates nothing.
	state  protocol.State
	truth  protocol.Truth
	buffer []byte
}

func (f *frame) startRound(w *world.World) { f.world, f.scene, f.stepped = w, reckon.NewScene(), false }

// capture brings the frame up to date with its world.
func (f *frame) capture(peers peerList) {
	w := f.world
	f.things, f.looks, f.changed = w.Things(f.things[:0]), f.looks[:0], f.changed[:0]
	for _, b := range w.Bodies()[:len(w.Avatars())+len(w.Fixtures())] {
		look, was := protocol.LookOf(w, b), &f.was[b.ID]
		if look.Life != was.Life || look.Active != was.Active || look.Shielded != was.Shielded {
			f.changed = append(f.changed, b)
		}
		f.looks, *was = append(f.looks, look), look
	}
	for _, p := range peers {
		f.addQueuedTurn(p)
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

// addQueuedTurn lets the reckoners know of a turn that waits in a player's input buffer.
func (f *frame) addQueuedTurn(p *peer) {
	move, ticks := p.inputs.upcoming()
	if ticks == 0 || f.world.Round.Over {
		return
	}
	if i, found := slices.BinarySearchFunc(f.things, p.self(), func(t reckon.Thing, id world.ID) int { return cmp.Compare(t.ID, id) }); found {
		f.things[i].Next, f.things[i].NextIn = move.Steer().Scale(world.Avatar.Spec().Speed*f.world.Rules.Pace.Scale()), ticks
	}
}
