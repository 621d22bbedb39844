package host

import (
	"math"

	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// A script may close a ring by setting its radius again and again. The host then reckons the radius as it
// would a body: it tells the clients the rate, and speaks again only when they are too far off.

const (
	// A change is gradual if its steps keep within these.
	largestStep = 4 // cells
	longestRest = world.TickRate / 2

	radiusSlack = largestStep + 1 // cells by which a client may be off
)

// radiusAt is a mark's radius on a tick.
type radiusAt struct {
	cells float64
	tick  world.Tick
}

// radiusTrend follows the radius of the mark with one ID.
type radiusTrend struct {
	since, told, last radiusAt     // the rate is measured from since; told is where the clients' present line began
	line              world.Resize // that the clients follow, if any
}

// follow takes the mark as it is on a tick, and reports whether its line has changed.
func (t *radiusTrend) follow(m *world.Mark, now world.Tick) (changed bool) {
	was, at := t.line, radiusAt{m.Radius, now}
	step := at.cells - t.last.cells
	steady := m.Resize == world.Resize{} && math.Abs(step) <= largestStep && now.Since(t.last.tick) <= longestRest && step*(t.last.cells-t.since.cells) >= 0
	if !steady {
		*t = radiusTrend{since: at, told: at, last: at}
		return t.line != was
	}
	if step != 0 {
		t.last = at
	}
	shown := world.Mark{Resize: t.line}
	if shown.Advance(now, 0); t.last.tick.Since(t.since.tick) < longestRest || t.line != (world.Resize{}) && math.Abs(shown.Radius-m.Radius) <= radiusSlack {
		return false
	}
	if t.told == t.last { // it has stopped
		*t = radiusTrend{since: at, told: at, last: at}
		return true
	}
	rate, to := (t.last.cells-t.since.cells)/float64(t.last.tick.Since(t.since.tick)), 1.0
	if rate > 0 {
		to = levels.Width
	}
	t.since, t.told = t.told, t.last
	t.line = world.Resize{From: t.last.cells, To: to, Began: t.last.tick, Ends: t.last.tick.Add(int((to - t.last.cells) / rate))}
	return true
}
