package viewer

import (
	"math"
	"slices"

	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
)

// drawNames ties a name to each mark.
func (k *killcamView) drawNames(c *paint.Canvas, area paint.Rect) {
	if !k.Slowed(k.share) {
		return
	}
	viewport, sides := k.view.Viewport(), k.sides()
	radius := world.Avatar.Spec().Width / 2 * viewport.Scale
	var names []markName
	for _, mark := range k.Marks {
		names = append(names, markName{mark: viewport.ToScreen(mark.At), side: sides[mark.Witness], width: strong.Width(witnesses[mark.Witness].name) + 10})
	}
	c.Clip(area)
	plates := placeNames(names, radius, area)
	for i, plate := range plates {
		at := names[i].mark
		c.Line(at.Add(plate.Center().Sub(at).Unit().Scale(radius)), plate.Center(), 1, witnesses[k.Marks[i].Witness].color)
	}
	for i, plate := range plates {
		w := &witnesses[k.Marks[i].Witness]
		c.Round(plate, 4, paint.Night)
		c.Label(w.name, plate, strong.In(w.color).Aligned(paint.Center))
		c.Reserve(plate)
	}
	c.Unclip()
}

// markName is a name that needs a place, in points.
type markName struct {
	mark  paint.Vec
	side  float64 // of the marks' middle, on which it had best stand; in radians
	width float64
}

// placeNames stands names round their marks' middle, so that all can be read when the marks agree.
// One that an edge pushes onto a mark or another name goes further round, and then further out.
func placeNames(names []markName, radius float64, area paint.Rect) (plates []paint.Rect) {
	const height, turns, laps = 18, 16, 3
	var middle paint.Vec
	var taken []paint.Rect
	for _, name := range names {
		middle = middle.Add(name.mark.Scale(1 / float64(len(names))))
		taken = append(taken, paint.Around(name.mark, 2*radius, 2*radius))
	}
	reach := 0.0
	for _, name := range names {
		reach = max(reach, name.mark.Dist(middle)+radius+30)
	}
	for _, name := range names {
		var plate paint.Rect
		for try := range turns * laps {
			turn := (try%turns + 1) / 2 * (1 - try%2*2) // 0, -1, 1, -2, 2 and so on
			way := world.Heading(name.side + float64(turn)*2*math.Pi/turns)
			plate = paint.Around(middle.Add(way.Scale(reach+float64(try/turns)*2*height)), name.width, height)
			plate.X = max(area.X, min(plate.X+way.X*plate.W/3, area.Max().X-plate.W))
			plate.Y = max(area.Y, min(plate.Y, area.Max().Y-plate.H))
			if !slices.ContainsFunc(taken, plate.Inset(-2, -2).Overlaps) {
				break
			}
		}
		plates, taken = append(plates, plate), append(taken, plate)
	}
	return plates
}

// sides deals three directions to the witnesses, so that the lines to their names cross as little as can be.
func (k *killcamView) sides() (best [len(witnesses)]float64) {
	most := math.Inf(-1)
	for deal := range 2 * len(best) {
		var sides [len(best)]float64
		for witness := range sides {
			thirds := deal + witness*(1-2*(deal/len(best))) // round one way, then the other
			sides[witness] = math.Pi/2 + float64(thirds)*2*math.Pi/3
		}
		outward := 0.0
		for _, mark := range k.Marks {
			outward += mark.At.Sub(k.Marks[0].At).Dot(world.Heading(sides[mark.Witness]))
		}
		if outward > most {
			best, most = sides, outward
		}
	}
	return best
}
