// Package measure defines the figures by which replication is judged, so that
// each means the same in every command and on every screen.
//
// An error is the distance from where an observer showed a thing to where it
// truly was on the same tick. It is near if the thing was within half of the
// observer's radius. A jump is the distance that a shown thing moved in one
// tick. The aligned error is the mean error once the best constant delay is
// taken out, which is fair to algorithms that show the past on purpose.
//
// [Errors] keeps the two means and is small. [Tally] keeps all the figures.
// [Bill] counts bytes on the wire. Nothing here does I/O or reads a clock.
package measure

import (
	"math"

	"deadreckon/net/reckon"
)

// Point is a place. Z is its height, and 0 in a flat world.
type Point struct{ X, Y, Z float64 }

// Flat returns the Point at v with no height.
func Flat(v reckon.Vec) Point { return Point{X: v.X, Y: v.Y} }

// Dist returns the distance from p to q.
func (p Point) Dist(q Point) float64 {
	x, y, z := p.X-q.X, p.Y-q.Y, p.Z-q.Z
	return math.Sqrt(x*x + y*y + z*z)
}

func (p Point) lerp(q Point, t float64) Point {
	return Point{p.X + (q.X-p.X)*t, p.Y + (q.Y-p.Y)*t, p.Z + (q.Z-p.Z)*t}
}

// Near reports whether a thing at some distance from an observer counts as near.
func Near(distance, radius float64) bool { return distance <= radius/2 }

// Errors is the mean error of all things, and of the near ones. The zero value is empty.
type Errors struct{ All, Near Mean }

// Add counts one error.
func (e *Errors) Add(distance float64, near bool) {
	if e.All.Add(distance); near {
		e.Near.Add(distance)
	}
}

// Sighting is one thing as one observer showed it on one tick.
type Sighting struct {
	ID          reckon.ID
	Life        uint8
	Tick        reckon.Tick
	Shown, True Point
	Near        bool
}

// Screen remembers where one observer last showed each thing. The zero value is ready.
type Screen struct{ last []lastShown }

type lastShown struct {
	at    Point
	tick  reckon.Tick
	life  uint8
	known bool
}

// Move notes a sighting. If the observer showed the same life of the thing on
// the tick before, it returns how far the thing has moved on the screen.
func (s *Screen) Move(seen Sighting) (jump float64, ok bool) {
	if missing := int(seen.ID) + 1 - len(s.last); missing > 0 {
		s.last = append(s.last, make([]lastShown, missing)...)
	}
	last := &s.last[seen.ID]
	if ok = last.known && last.life == seen.Life && seen.Tick.Since(last.tick) == 1; ok {
		jump = seen.Shown.Dist(last.at)
	}
	*last = lastShown{seen.Shown, seen.Tick, seen.Life, true}
	return jump, ok
}

// Tally adds up the sightings of any number of observers of one world. The zero
// value is empty. It takes 70 KB, and 1.5 KB more for each thing.
type Tally struct {
	Errors Histogram
	Near   Mean
	Jumps  Histogram

	paths   []*path // by ID
	aligned Alignment
}

// Add counts one sighting, and returns its error. Sightings must come in the
// order of their ticks. Jumps are counted only if the observer's screen is not nil.
func (t *Tally) Add(screen *Screen, seen Sighting) (distance float64) {
	distance = seen.Shown.Dist(seen.True)
	if t.Errors.Add(distance); seen.Near {
		t.Near.Add(distance)
	}
	if screen != nil {
		if jump, ok := screen.Move(seen); ok {
			t.Jumps.Add(jump)
		}
	}
	t.aligned.Add(seen.Shown, t.path(seen.ID, seen.Life, seen.Tick, seen.True).was)
	return distance
}

// Truth notes where a thing truly is, whether or not anybody shows it. It is
// optional: it lets the aligned error look back beyond a thing's first sighting.
func (t *Tally) Truth(id reckon.ID, life uint8, tick reckon.Tick, at Point) {
	t.path(id, life, tick, at)
}

func (t *Tally) path(id reckon.ID, life uint8, tick reckon.Tick, at Point) *path {
	if missing := int(id) + 1 - len(t.paths); missing > 0 {
		t.paths = append(t.paths, make([]*path, missing)...)
	}
	if t.paths[id] == nil {
		t.paths[id] = new(path)
	}
	t.paths[id].add(life, tick, at)
	return t.paths[id]
}

// Summary is a Tally's figures, under the names that they have in JSON.
type Summary struct {
	MeanError     float64 `json:"mean_error"`
	NearMeanError float64 `json:"near_mean_error"` // 0 if nothing came near
	P99Error      float64 `json:"p99_error"`
	MaxError      float64 `json:"max_error"`
	P99Jump       float64 `json:"p99_jump"`
	AlignedError  float64 `json:"aligned_error"`
	ShownDelayMS  float64 `json:"shown_delay_ms"` // the delay that AlignedError takes out

	// An error of no sightings is 0, and says nothing.
	Sightings     int `json:"sightings"`
	NearSightings int `json:"near_sightings"`
}

// Summary returns the figures so far, for a world of so many ticks a second.
func (t *Tally) Summary(tickRate float64) Summary {
	share, delay := t.aligned.Best()
	return Summary{
		MeanError: t.Errors.Mean(), NearMeanError: t.Near.Value(), P99Error: t.Errors.Quantile(0.99), MaxError: t.Errors.Max(),
		P99Jump: t.Jumps.Quantile(0.99), AlignedError: share * t.Errors.Mean(), ShownDelayMS: 1000 * delay / tickRate,
		Sightings: t.Errors.Count(), NearSightings: t.Near.Count(),
	}
}
