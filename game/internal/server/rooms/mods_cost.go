package rooms

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"deadreckon/game/internal/host"
)

// Each room's scripts have their bounds, but what they make of the world costs time too, in physics and in
// replication. So the rooms that play visitors' mods share one allowance, which covers the whole of their steps.
const (
	// modShare is that allowance, as a share of the machine's cores.
	modShare = 0.25
	// barredFor is how long a room that has lost its mod may take no other.
	barredFor = 2 * time.Minute
	// A step of over stall counts as only that long, unless there was another within stallsApart. One alone may be the whole machine's.
	stall       = 100 * time.Millisecond
	stallsApart = time.Minute
)

// cost is how much of a core a room's steps take.
type cost struct {
	took    atomic.Int64 // nanoseconds in this second
	cores   float64      // over the last few seconds; under the lock of Rooms
	stalled time.Time    // when the last stall ended; only for note
}

// note is called after each step.
func (c *cost) note(took time.Duration) {
	if took > stall {
		if time.Since(c.stalled) > took+stallsApart {
			took = stall
		}
		c.stalled = time.Now()
	}
	c.took.Add(int64(took))
}

// measure is called once a second.
func (c *cost) measure() { c.cores += (time.Duration(c.took.Swap(0)).Seconds() - c.cores) / 3 }

// shedMods takes the mod from the dearest rooms, until the rest are within the allowance. Call it once a second, under the lock.
func (r *Rooms) shedMods(now time.Time) {
	var modded []*entry
	excess := -modShare * float64(runtime.GOMAXPROCS(0))
	for _, e := range r.all() {
		if e.cost.measure(); e.mod != nil && now.After(e.barredUntil) {
			modded, excess = append(modded, e), excess+e.cost.cores
		}
	}
	slices.SortStableFunc(modded, func(a, b *entry) int { return cmp.Compare(b.cost.cores, a.cost.cores) })
	for _, e := range modded {
		if excess <= 0 {
			return
		}
		e.log.Warn("mod stopped for its cost", "mod", e.mod.Name(), "percent_of_a_core", int(100*e.cost.cores))
		excess, e.barredUntil = excess-e.cost.cores, now.Add(barredFor)
		r.totals.ModsStopped++
		lost := fmt.Sprintf("The mod %q took too much of the server's time, so this room plays without it.", e.mod.Name())
		go e.match.Do(func(h *host.Host) { // which may wait for a room that is stuck
			if err := r.setMod(e, h, nil, lost); err != nil {
				e.log.Error("the room has failed", "cause", err)
				r.close(e, Failed)
			}
		})
	}
}
