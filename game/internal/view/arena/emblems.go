package arena

import (
	"math"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
)

// shapes are the emblems' outlines, in the order of room.EmblemShapes. Each
// is a union of convex parts, with about the area of a circle of radius 1.
var shapes = [...][][]paint.Vec{
	{regular(4, 1.2, 45)},                         // square
	{regular(3, 1.4, -90)},                        // triangle
	{regular(3, 1.25, -90), regular(3, 1.25, 90)}, // star
	{regular(4, 1.25, 0)},                         // diamond
	{oblong(1.1, 0.44), oblong(0.44, 1.1)},        // cross
	{regular(24, 1, 0)},                           // circle
	{regular(3, 1.4, 90)},                         // wedge
	{hourglassHalf(-1), hourglassHalf(1)},         // hourglass
}

func regular(corners int, radius, degrees float64) (outline []paint.Vec) {
	for i := range corners {
		outline = append(outline, world.Heading(degrees*math.Pi/180+2*math.Pi*float64(i)/float64(corners)).Scale(radius))
	}
	return outline
}

func oblong(x, y float64) []paint.Vec {
	return []paint.Vec{{X: -x, Y: -y}, {X: x, Y: -y}, {X: x, Y: y}, {X: -x, Y: y}}
}

func hourglassHalf(way float64) []paint.Vec {
	return []paint.Vec{{X: -1.02, Y: 0.95 * way}, {X: 1.02, Y: 0.95 * way}, {Y: -0.4 * way}}
}

// EmblemOf returns an avatar's emblem. A host that deals none gets one by the ID.
func EmblemOf(state *display.State, id world.ID) room.Emblem {
	if emblem := state.Player(id).Emblem; emblem.Complete() {
		return emblem
	}
	n := uint8(len(shapes))
	return room.Emblem{Color: 1 + uint8(id)%n, Shape: 1 + (uint8(id)+uint8(id)/n)%n}
}

// ShapeOf returns the convex parts of an emblem's shape, around (0, 0) and for a radius of 1.
func ShapeOf(e room.Emblem) [][]paint.Vec { return shapes[(e.Shape-1)%uint8(len(shapes))] }

// emblemColor is grey for an emblem whose color is left to the host.
func emblemColor(e room.Emblem) paint.Color {
	if e.Color == 0 || int(e.Color) > len(paint.PlayerColors) {
		return paint.Muted
	}
	return paint.PlayerColors[e.Color-1]
}

// DrawEmblem draws an emblem by itself.
func DrawEmblem(c *paint.Canvas, at paint.Vec, radius float64, e room.Emblem) {
	if e.Shape == 0 {
		c.Ring(at, radius*0.8, radius/4, emblemColor(e))
		return
	}
	drawShape(c, at, radius, e, emblemColor(e))
}

func drawShape(c *paint.Canvas, at paint.Vec, radius float64, e room.Emblem, color paint.Color) {
	var room [24]paint.Vec
	for _, part := range ShapeOf(e) {
		corners := room[:len(part)]
		for i, corner := range part {
			corners[i] = at.Add(corner.Scale(radius))
		}
		c.Polygon(color, corners...)
	}
}

// badge is how a player looks everywhere: their shape in their own color. In
// team play the team's color surrounds that, since the team matters most.
type badge struct {
	emblem     room.Emblem
	hull, core paint.Color
}

func badgeOf(state *display.State, id world.ID) badge {
	emblem := EmblemOf(state, id)
	return badge{emblem, ColorOf(state, id, world.Avatar), emblemColor(emblem)}
}

// drawIcon draws the badge at the size of a line of text.
func (b badge) drawIcon(c *paint.Canvas, at paint.Vec, opacity float64) {
	const radius = 5.5
	if drawShape(c, at, radius, b.emblem, b.hull.Fade(opacity)); b.core != b.hull {
		c.Disc(at, radius*0.58, paint.Night.Fade(opacity))
		c.Disc(at, radius*0.44, b.core.Fade(opacity))
	}
}
