package world

import (
	"math"

	"github.com/solarlune/resolv"

	"deadreckon/levels"
)

// maxSubstep is the longest move between two collision tests. It is below the
// smallest radius, so no centre ever gets inside a block.
const maxSubstep = 4

// Walk returns where one tick of steering takes an avatar, and the velocity that it tried. A client predicts with it just what Step does.
func (t *Terrain) Walk(from, steer Vec, motion Motion, pace Pace) (to, intent Vec) {
	return t.walk(Avatar.Spec(), from, steer, motion, pace)
}

func (t *Terrain) walk(kind *KindSpec, from, steer Vec, motion Motion, pace Pace) (to, intent Vec) {
	if steer == (Vec{}) && !motion.Pushed() {
		return from, Vec{}
	}
	by := shortened(steer, 1).Scale(max(kind.Speed+float64(motion.Faster), 0) * pace.Scale() / TickRate)
	by = by.Add(Vec{X: float64(motion.Push[0]), Y: float64(motion.Push[1])}.Scale(pace.Scale() / TickRate))
	return t.Slide(from, by, kind.Width), by.Scale(TickRate)
}

// Slide moves a round body, sliding along walls and closed doors.
func (t *Terrain) Slide(from, by Vec, width float64) Vec { return t.slide(from, by, width/2, true) }

// SlideOnWalls is Slide as if all doors were open. Reckoners use it, because
// host and client agree on the walls at every instant but not on the doors.
func (t *Terrain) SlideOnWalls(from, by Vec, width float64) Vec {
	return t.slide(from, by, width/2, false)
}

func (t *Terrain) slide(at, by Vec, radius float64, doors bool) Vec {
	length := by.Len()
	if !Finite(at) || !(length <= MaxReach) {
		return at
	}
	substeps := max(math.Ceil(length/maxSubstep), 1)
	by, length = by.Scale(1/substeps), length/substeps
	for ; substeps > 0; substeps-- {
		if room := t.clearance(at) - radius; room > length {
			open := min(math.Floor(room/length), substeps)
			at, substeps = at.Add(by.Scale(open)), substeps-open+1
			continue
		}
		next, free := t.separate(at.Add(by), radius, doors)
		if !free {
			break // a gap narrower than the body
		}
		at = next
	}
	return at
}

// separate pushes a body out of the blocks that it overlaps. It takes the
// deepest first, so that a seam between two blocks does not catch.
func (t *Terrain) separate(at Vec, radius float64, doors bool) (_ Vec, free bool) {
	for range 4 {
		push, depth := t.deepest(at, radius, doors)
		if depth <= 1e-6 {
			return at, true
		}
		at = at.Add(push.Scale(depth))
	}
	return at, false
}

func (t *Terrain) deepest(at Vec, radius float64, doors bool) (push Vec, depth float64) {
	col, row := tileAt(at)
	for _, i := range t.near[row][col] {
		if b := &t.blocks[i]; b.door == Nobody || doors && !b.isOpen {
			if axis, overlap := t.overlap(b, at, radius); overlap > depth {
				push, depth = axis, overlap
			}
		}
	}
	return push, depth
}

// overlap is the separating axis test of a circle and a box, on resolv's
// projections. Its whole-shape tests allocate and share buffers between
// goroutines, and they miss a shape that is wholly inside another.
func (t *Terrain) overlap(b *block, at Vec, radius float64) (axis Vec, depth float64) {
	if at.X+radius <= b.Min.X || at.X-radius >= b.Max.X || at.Y+radius <= b.Min.Y || at.Y-radius >= b.Max.Y {
		return Vec{}, 0
	}
	centre := resolv.Vector(at)
	nearest := resolv.NewVector(min(max(at.X, b.Min.X), b.Max.X), min(max(at.Y, b.Min.Y), b.Max.Y))
	outward := resolv.Vector(Vec(centre.Sub(nearest)).Unit())
	if nearest == centre {
		outward, nearest = b.nearestFace(centre)
	}
	t.probe.SetPositionVec(centre)
	t.probe.SetRadius(radius)
	return Vec(outward), outward.Dot(nearest) - t.probe.Project(outward).Min
}

// nearestFace returns the outward normal of the face nearest to a point inside b, and a point on that face.
func (b *block) nearestFace(p resolv.Vector) (normal, on resolv.Vector) {
	switch left, right, top, bottom := p.X-b.Min.X, b.Max.X-p.X, p.Y-b.Min.Y, b.Max.Y-p.Y; min(left, right, top, bottom) {
	case left:
		return resolv.NewVector(-1, 0), b.Min
	case right:
		return resolv.NewVector(1, 0), b.Max
	case top:
		return resolv.NewVector(0, -1), b.Min
	}
	return resolv.NewVector(0, 1), b.Max
}

// Fits reports whether a body can stand at a place.
func (t *Terrain) Fits(at Vec, width float64) bool {
	if !(at.X >= 0 && at.X <= levels.Width && at.Y >= 0 && at.Y <= levels.Height) {
		return false
	}
	if t.clearance(at) >= width/2 {
		return true
	}
	_, depth := t.deepest(at, width/2, true)
	return depth < 0.05
}

// Nearest returns at if a body fits there, and otherwise a place close by where it does.
func (t *Terrain) Nearest(at Vec, width float64) Vec {
	if t.Fits(at, width) {
		return at
	}
	if !Finite(at) {
		at = Vec{}
	}
	at = Vec{X: min(max(at.X, 0), levels.Width), Y: min(max(at.Y, 0), levels.Height)}
	if out, _ := t.separate(at, width/2, true); t.Fits(out, width) {
		return out
	}
	best, bestDistance := at, math.Inf(1)
	t.work.Repeated += 4 * nodeCount
	for n := range node(nodeCount) {
		if distance := n.pos().Dist(at); distance < bestDistance && t.Fits(n.pos(), width) {
			best, bestDistance = n.pos(), distance
		}
	}
	return t.Slide(best, at.Sub(best), width)
}
