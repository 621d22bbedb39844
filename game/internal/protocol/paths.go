package protocol

import (
	"math"

	"deadreckon/game/internal/world"
)

// A true path is told after the fact, as straight legs. Each leg begins where the last one
// ended, so it is only a tick and a new velocity, and a path that runs on costs one bit.

const (
	pathSteps = 8  // to a cell; a velocity is whole steps a tick
	pathBits  = 13 // of a place, on each axis
	pathSlack = 3  // steps by which a leg may stray from the truth, on each axis

	// PathError is the most cells by which a Spot is off.
	PathError = math.Sqrt2 * pathSlack / pathSteps
)

// Past says where a thing was on a tick, and in which life, if it was there.
type Past func(id world.ID, tick world.Tick) (pos world.Vec, life uint8, ok bool)

// path is the newest leg of one life of a thing, as both ends have it.
type path struct {
	id       world.ID
	life     uint8
	pos, vel [2]int32
}

func (p *path) step() { p.pos[0], p.pos[1] = p.pos[0]+p.vel[0], p.pos[1]+p.vel[1] }

func (p *path) spot(tick world.Tick) Spot {
	return Spot{p.id, p.life, tick, world.Vec{X: float64(p.pos[0]) / pathSteps, Y: float64(p.pos[1]) / pathSteps}}
}

func inSteps(pos world.Vec) (place [2]float64) {
	for axis, cells := range [...]float64{pos.X, pos.Y} {
		if cells > 0 {
			place[axis] = min(cells*pathSteps, 1<<pathBits-1)
		}
	}
	return place
}

func (w writer) newPath(id world.ID, life uint8, pos world.Vec) path {
	p := path{id: id, life: life}
	w.bodyID(id)
	w.Put(uint32(life), 8)
	for axis, place := range inSteps(pos) {
		p.pos[axis] = int32(math.Round(place))
		w.Put(uint32(p.pos[axis]), pathBits)
	}
	return p
}

func (r reader) newPath() path {
	p := path{id: r.bodyID(), life: r.u8(), pos: [2]int32{int32(r.Get(pathBits)), int32(r.Get(pathBits))}}
	r.Require(p.id != world.Nobody)
	return p
}

// legs takes a path through some places, one for each tick. With ends, the path stops after them.
func (w writer) legs(p *path, places [][2]float64, ends bool) {
	ran := 0 // ticks, less the first of a leg
	for i, place := range places {
		if math.Abs(float64(p.pos[0]+p.vel[0])-place[0]) <= pathSlack && math.Abs(float64(p.pos[1]+p.vel[1])-place[1]) <= pathSlack {
			ran++
		} else {
			vel := longestLeg(p.pos, places[i:])
			w.turn(ran, [2]int32{vel[0] - p.vel[0], vel[1] - p.vel[1]})
			p.vel, ran = vel, 0
		}
		p.step()
	}
	if ends {
		w.turn(ran, [2]int32{})
	} else {
		w.Flag(false)
	}
}

// turn writes a change of velocity after some ticks. No change is the end of the path.
func (w writer) turn(after int, change [2]int32) {
	w.Flag(true)
	w.Golomb(uint32(after), 2)
	order := largeTurn
	if w.Flag(max(change[0], -change[0], change[1], -change[1]) <= 3) {
		order = smallTurn
	}
	w.Signed(change[0], order)
	w.Signed(change[1], order)
}

// The orders of the codes of a change of velocity.
const smallTurn, largeTurn = 1, 4

// legs adds a path's spots on some ticks after one, and reports whether the path goes on.
func (r reader) legs(p *path, tick world.Tick, ticks int, spots *[]Spot) bool {
	run := func(n int) {
		for ticks -= n; n > 0 && r.Require(ticks >= 0); n-- {
			p.step()
			tick++
			*spots = append(*spots, p.spot(tick))
			r.Require(uint32(p.pos[0]+pathSlack)|uint32(p.pos[1]+pathSlack) < 2<<pathBits)
		}
	}
	for r.Flag() {
		run(int(r.Golomb(2, MaxSpan)))
		order := largeTurn
		if r.Flag() {
			order = smallTurn
		}
		x, y := r.Signed(order), r.Signed(order)
		if x == 0 && y == 0 {
			return false
		}
		p.vel[0], p.vel[1] = p.vel[0]+x, p.vel[1]+y
		run(1)
	}
	run(ticks)
	return true
}

// longestLeg returns a velocity that keeps close to the most places in a row.
// Of those that do, it is the nearest to the thing's own, which is the likeliest to last.
func longestLeg(from [2]int32, places [][2]float64) (vel [2]int32) {
	low, high := [2]float64{math.Inf(-1), math.Inf(-1)}, [2]float64{math.Inf(1), math.Inf(1)}
	last := [2]float64{float64(from[0]), float64(from[1])}
	for i, place := range places {
		var next [2]int32
		for axis := range next {
			way, ticks := place[axis]-float64(from[axis]), float64(i+1)
			low[axis], high[axis] = max(low[axis], math.Ceil((way-pathSlack)/ticks)), min(high[axis], math.Floor((way+pathSlack)/ticks))
			if low[axis] > high[axis] {
				return vel
			}
			next[axis] = int32(max(low[axis], min(math.Round(place[axis]-last[axis]), high[axis])))
		}
		vel, last = next, place
	}
	return vel
}
