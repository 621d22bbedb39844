package sim

import (
	"slices"
	"testing"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// A runner gets through a door, which shuts, while a watcher hears nothing. On each frame in turn, the watcher then fires at the copy.
func TestACopyGlidesThroughADoorThatHasShutAndCanBeHitOnItsWay(t *testing.T) {
	for _, a := range some([]reckon.Algorithm{reckon.EPADR, reckon.Snapshot, reckon.Foresight}) {
		hitsInDoorway := 0
		for fireAt := range 30 {
			m := start(t, options(t, "foundry", algorithm(a)), 2, preset("good"))
			m.holdAll()
			m.Run(time.Second / 4)
			w, watcher, runner := m.Host.World(), m.Players[0], m.Players[1]
			door := w.Fixtures()[slices.IndexFunc(w.Fixtures(), func(b *world.Body) bool { return b.Kind == world.Door })]
			w.SetActive(door, false)
			w.Teleport(m.avatar(runner), door.Pos.Sub(world.Vec{X: 31}))
			w.Teleport(m.avatar(watcher), door.Pos.Add(world.Vec{X: float64(fireAt%2*180 - 90)})) // on either side
			m.Run(3 * time.Second)

			watcher.SetConditions(outage)
			runner.hold(client.Intent{Move: world.Vec{X: 1}})
			m.Run(world.Duration(22))
			runner.hold(client.Intent{})
			m.until(t, time.Second, "the door's shutting", func() bool { return w.SetActive(door, true) })
			watcher.SetConditions(preset("good"))

			id, inDoorway := runner.Setup.You, false
			for frame := range world.TickRate {
				before := watcher.Thing(id).Pos
				if watcher.hold(client.Intent{Aim: before, Fire: frame == fireAt}); frame == fireAt {
					inDoorway = !w.Terrain.Fits(before, 30)
				}
				m.Step()
				at := watcher.Thing(id).Pos
				if at.Dist(before) > 25 || !watcher.Terrain.Fits(at, 30) || watcher.Thing(door.ID).Active && !w.Terrain.Fits(at, 30) {
					t.Fatalf("%s: the copy went from %v to %v, with the door at %v shown shut: %v", a, before, at, door.Pos, watcher.Thing(door.ID).Active)
				}
			}
			if at := watcher.Thing(id).Pos; at.X < door.Pos.X || !watcher.Thing(door.ID).Active {
				t.Fatalf("%s: in the end the copy is at %v, and the door at %v is shown shut: %v", a, at, door.Pos, watcher.Thing(door.ID).Active)
			}
			if v := m.Host.Verdicts(); v[world.Counted] != watcher.Stats.HitsShown {
				t.Errorf("%s, frame %d: %d hits were shown, with the verdicts %v", a, fireAt, watcher.Stats.HitsShown, v)
			} else if inDoorway {
				hitsInDoorway += v[world.Counted]
			}
		}
		if hitsInDoorway < 3 {
			t.Errorf("%s: only %d hits were on a copy in the doorway", a, hitsInDoorway)
		}
	}
}
