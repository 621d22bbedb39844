package overlay

import (
	"fmt"
	"math"
	"strconv"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/view/paint"
	"deadreckon/levels"
	"deadreckon/net/reckon"
)

var (
	ringColor   = paint.Sky
	regionColor = paint.Pink
)

const tagHeight = 15

// rings is overlay 2: the observer's policy by distance, and the level's regions.
type rings struct {
	epoch   protocol.Epoch
	level   *levels.Level
	rings   []labelledRing // the last has no outer edge
	regions []string       // their labels
	side    paint.Vec      // of the observer, on which the labels stand
}

type labelledRing struct {
	radius float64
	label  string
}

// prepare words the labels, whenever the reckoning has changed.
func (r *rings) prepare(cl *client.Client) {
	setup := cl.Setup()
	if r.epoch == setup.Epoch && r.level == cl.Level() {
		return
	}
	r.epoch, r.level, r.rings, r.regions = setup.Epoch, cl.Level(), labelRings(setup.Reckon), nil
	for _, region := range r.level.Regions {
		r.regions = append(r.regions, fmt.Sprintf("EPFactor %d", region.EPFactor))
	}
}

func labelRings(config reckon.Config) []labelledRing {
	inForce := config.Rings()
	if len(inForce) == 1 { // R still bounds sight and shots
		return []labelledRing{{config.Radius, "R · " + describe(inForce[0]) + " at any distance"}, {math.Inf(1), ""}}
	}
	var labelled []labelledRing
	for i, ring := range inForce {
		labelled = append(labelled, labelledRing{ring.Radius, bandName(config, i) + " · " + describe(ring)})
	}
	return labelled
}

func describe(ring reckon.Ring) string {
	switch {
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

func (r *rings) draw(c *paint.Canvas, cl *client.Client) {
	r.prepare(cl)
	point := c.Point()
	for i, region := range r.level.Regions {
		box := paint.Rect(region.Box)
		drawRegion(c, box)
		drawTag(c, r.regions[i], paint.V(box.Center().X, box.Y), regionColor)
	}
	_, eye := cl.Observer()
	r.side = paint.V(inward(r.side.X, eye.X-levels.Width/2), inward(r.side.Y, eye.Y-levels.Height/2))
	// A label stands where its ring is furthest toward the middle, or where the ring leaves the floor.
	room := levels.Height/2 + r.side.Y*(levels.Height/2-eye.Y) - levels.TileSize - (tagHeight*1.5+4)*point
	at := eye
	for _, ring := range r.rings {
		if math.IsInf(ring.radius, 1) {
			at.Y += r.side.Y * (tagHeight + 3) * point
		} else {
			c.Ring(eye, ring.radius, 1.2*point, ringColor.Fade(0.5))
			down := min(ring.radius, room)
			at = eye.Add(paint.V(r.side.X*math.Sqrt(max(0, ring.radius*ring.radius-down*down)), r.side.Y*down))
		}
		drawTag(c, ring.label, at, ringColor)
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

// drawTag draws a label on the arena, moved if it would leave it or go under a bar.
func drawTag(c *paint.Canvas, label string, at paint.Vec, color paint.Color) {
	if label == "" {
		return
	}
	point := c.Point()
	width := (small.Width(label) + 10) * point
	at.X = max(width/2, min(levels.Width-width/2, at.X))
	clearance := levels.TileSize + tagHeight/2*point
	at.Y = max(clearance, min(levels.Height-clearance, at.Y))
	c.Round(paint.Around(at, width, tagHeight*point), 4*point, paint.Plate.Fade(0.9))
	c.Text(label, at, small.In(color.Fade(0.85)).Aligned(paint.Center))
}
