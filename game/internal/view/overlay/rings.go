package overlay

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/levels"
	"deadreckon/net/reckon"
)

var (
	ringColor   = paint.Sky
	regionColor = paint.Pink
)

// rings is overlay 2: the observer's policy by distance, and the level's regions.
type rings struct {
	plain
	basis    int
	rings    []labelledRing // the last has no outer edge
	predicts bool           // the algorithm predicts errors, so the level's regions apply
	side     paint.Vec      // of the observer, on which the labels stand
}

type labelledRing struct {
	radius float64
	label  string
}

func (r *rings) update(o *Overlays) {
	if r.basis != o.basis.serial {
		r.basis, r.rings = o.basis.serial, labelRings(o.basis.config)
		r.predicts = o.basis.config.Rings()[0].EPFactor > 0
	}
}

func (r *rings) legend(reckon.Spec) []entry {
	entries := []entry{{text: "threshold band", sign: func(c *paint.Canvas, at paint.Vec) { c.Ring(at, 6, 1.2, ringColor) }}}
	if r.predicts {
		entries = append(entries, entry{text: "region", sign: func(c *paint.Canvas, at paint.Vec) { drawRegion(c, paint.Around(at, 14, 11)) }})
	}
	return entries
}

func labelRings(config reckon.Config) []labelledRing {
	inForce := config.Rings()
	if len(inForce) == 1 { // R still bounds the bright region
		return []labelledRing{{config.Radius, "R · " + describe(config, inForce[0]) + " at any distance"}, {math.Inf(1), ""}}
	}
	var labelled []labelledRing
	for i, ring := range inForce {
		labelled = append(labelled, labelledRing{ring.Radius, bandName(config, i) + " · " + describe(config, ring)})
	}
	return labelled
}

// priced reports whether the host scales the thresholds by a price, by the crowd and by the link, so that no figure for them would be true.
func priced(config reckon.Config) bool { return config.Param("price") > 0 }

func describe(config reckon.Config, ring reckon.Ring) string {
	switch {
	case priced(config):
		return "priced"
	case ring.Threshold == 0:
		return "no threshold"
	case ring.EPFactor == 0:
		return short(ring.Threshold) + " cells"
	}
	return fmt.Sprintf("%s cells · EPFactor %d", short(ring.Threshold), ring.EPFactor)
}

// bandName names a band by its outer edge, as the paper does.
func bandName(config reckon.Config, band int) string {
	if last := len(config.Bands) - 1; band >= last && last > 0 {
		return "beyond " + bandName(config, last-1)
	} else if band >= last {
		return "all"
	}
	switch reach := config.Bands[band].Reach; {
	case reach == 1:
		return "R"
	case 1/reach == math.Round(1/reach):
		return "R/" + short(1/reach)
	default:
		return strconv.FormatFloat(reach, 'g', 2, 64) + "R"
	}
}

func (r *rings) drawFloor(c *paint.Canvas, o *Overlays) {
	point := c.Point()
	eye := o.source.Eye
	r.side = paint.V(inward(r.side.X, eye.X-levels.Width/2), inward(r.side.Y, eye.Y-levels.Height/2))
	regions := o.level.Regions
	if !r.predicts {
		regions = nil
	}
	for _, region := range regions {
		drawRegion(c, paint.Rect(region.Box))
	}
	for _, ring := range r.rings {
		if !math.IsInf(ring.radius, 1) {
			c.Ring(eye, ring.radius, 1.2*point, ringColor.Fade(0.5))
		}
	}
	all, glimpse := o.labelled(choice.Rings), o.fadeBy(glimpseTicks)
	switch at, pointing := o.pointedAt(); {
	case all > 0:
		r.drawLabels(c, eye, r.rings, all)
		for _, region := range regions {
			box := paint.Rect(region.Box)
			drawTag(c, regionLabel(region), regionColor, all, paint.V(box.Center().X, box.Y), paint.V(box.Center().X, box.Max().Y))
		}
	case glimpse > 0: // two are enough to show that the rings differ
		r.drawLabels(c, eye, r.rings[:min(len(r.rings), 2)], glimpse)
	case pointing:
		r.drawLabelAt(c, at, eye, regions)
	}
}

// drawLabelAt labels the ring at a place, or else the region, clear of the crosshair or the finger that is there.
func (r *rings) drawLabelAt(c *paint.Canvas, at, eye paint.Vec, regions []levels.Region) {
	const slack, clearance = 12, 40 // points
	rise := paint.V(0, clearance*c.Point())
	places := []paint.Vec{at.Sub(rise), at.Add(rise), at.Sub(rise.Scale(1.5)), at.Add(rise.Scale(1.5))}
	for _, ring := range r.rings {
		if math.Abs(at.Dist(eye)-ring.radius) <= slack*c.Point() {
			c.Ring(eye, ring.radius, 2*c.Point(), ringColor)
			drawTag(c, ring.label, ringColor, 1, places...)
			return
		}
	}
	for _, region := range regions {
		if paint.Rect(region.Box).Contains(at) {
			drawTag(c, regionLabel(region), regionColor, 1, places...)
			return
		}
	}
}

func regionLabel(region levels.Region) string { return "EPFactor " + strconv.Itoa(region.EPFactor) }

// drawLabels stands each label where its ring is furthest toward the middle, or as near to that as is free.
func (r *rings) drawLabels(c *paint.Canvas, eye paint.Vec, rings []labelledRing, opacity float64) {
	const tagHeight, tinyWorld = 16, 2 // points; cells in a point
	point, radius := c.Point(), 0.0
	for _, ring := range rings {
		if radius += (tagHeight + 2) * point; !math.IsInf(ring.radius, 1) {
			radius = ring.radius
		}
		var places [36]paint.Vec
		for i := range places {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(places)))
			places[i] = eye.Add(paint.V(r.side.X*sin, r.side.Y*cos).Scale(radius))
		}
		label := ring.label
		if point > tinyWorld {
			label, _, _ = strings.Cut(label, " · EPFactor")
		}
		drawTag(c, label, ringColor, opacity, places[:]...)
	}
}

// inward returns the sign that points to the middle from an offset, and keeps the last one near it so that labels do not flicker.
func inward(last, offset float64) float64 {
	const sway = 25 // cells
	if last != 0 && math.Abs(offset) < sway {
		return last
	}
	return math.Copysign(1, -offset)
}

func drawRegion(c *paint.Canvas, box paint.Rect) {
	c.Outline(box, 0, 4*c.Point(), regionColor.Fade(0.1))
	c.Outline(box, 0, c.Point(), regionColor.Fade(0.4))
}

func drawTag(c *paint.Canvas, label string, color paint.Color, opacity float64, places ...paint.Vec) {
	if label != "" {
		c.Caption(label, small.In(color.Fade(0.85*opacity)), paint.Plate.Fade(0.9*opacity), places...)
	}
}
