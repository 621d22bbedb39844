package viewer

import (
	"math"
	"slices"
	"time"

	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/view/arena"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
)

var witnesses = [...]struct {
	name  string
	color paint.Color
}{
	demo.Victim:  {"you", paint.Sky},
	demo.Shooter: {"shooter saw", paint.Orange},
	demo.Host:    {"host", paint.Ink},
}

// killcamView draws a killcam, live or in the viewer.
type killcamView struct {
	*demo.Killcam // nil while there is none

	view  *arena.View
	area  paint.Rect
	share float64   // of its playing time that has passed
	pan   paint.Vec // cells from the victim to the middle of the picture
}

func (k *killcamView) start(killcam *demo.Killcam) {
	if k.Killcam = killcam; k.view == nil {
		k.view = arena.New(nil)
	}
	const same = 4 // cells; marks that are this close show no lag
	if !slices.ContainsFunc(k.Marks, func(m demo.Mark) bool { return m.At.Dist(k.Marks[0].At) > same }) {
		k.Marks = nil
	}
	k.pan = paint.Vec{}
	k.view.Jump()
	k.show(0, 0)
}

func (k *killcamView) show(share float64, elapsed time.Duration) {
	k.share = share
	k.Replay.Advance(k.Moment(share))
	k.Replay.Eye = k.Replay.Eye.Add(k.pan)
	k.view.Update(&k.Replay.State, elapsed)
}

// draw keeps the words at the top, since thumbs rest below. It leaves some points free at each end of the title.
func (k *killcamView) draw(c *paint.Canvas, title string, left, right float64) {
	const pad, titleHeight = 10, 34
	area, sentence := k.area, paint.Style{Size: paint.Body, Color: paint.Ink}
	if c.Screen().Compact() {
		sentence.Size = paint.Small
	}
	textHeight, legend := 0.0, k.legend(area.W-2*pad)
	if k.Sentence != "" {
		textHeight = sentence.Height(k.Sentence, area.W-2*pad)
	}
	plate := area.CutTop(titleHeight + textHeight + float64(len(legend))*captionHeight + pad/2)

	across := k.frame(area)
	k.view.Draw(c, area, arena.Options{Bright: true, Across: across, Above: k.drawMarks})
	k.drawNames(c, area)

	c.Fill(plate, paint.Plate)
	c.Meter(paint.R(plate.X, plate.Max().Y-2, plate.W, 2), min(k.share, 1), paint.Danger)
	plate = plate.Inset(pad, 0)
	line := plate.CutTop(titleHeight)
	line.CutLeft(left)
	line.CutRight(right)
	c.Label(title, line, paint.Style{Size: paint.Body, Color: paint.Danger.Mix(paint.Ink, 0.35), Font: paint.Bold})
	c.Paragraph(k.Sentence, plate.CutTop(textHeight), sentence)
	for _, marks := range legend {
		line := plate.CutTop(captionHeight)
		for _, mark := range marks {
			drawMark(c, mark.Witness, line.CutLeft(keyWidth).Center().Sub(paint.V(3, 0)), 5, 1)
			line.CutLeft(c.Label(mark.Label, line, lesser) + keyGap)
		}
	}
}

// frame holds the killer in the picture too, as far as the marks stay large enough to tell apart. It returns the cells across area's shorter side.
func (k *killcamView) frame(area paint.Rect) (across float64) {
	const border = 70 // points
	var reach paint.Vec
	half := k.ToKiller.Scale(0.5)
	// Each new scale paints the ground again, so there are only a few.
	for _, scale := range [...]float64{1.7, 1.2, 0.8} {
		reach, across = paint.V(max(area.W/2-border, 0), max(area.H/2-border, 0)).Scale(1/scale), min(area.W, area.H)/scale
		if math.Abs(half.X) <= reach.X && math.Abs(half.Y) <= reach.Y {
			break
		}
	}
	k.pan = paint.V(min(max(half.X, -reach.X), reach.X), min(max(half.Y, -reach.Y), reach.Y))
	return across
}

const keyWidth, keyGap = 20, 14

// legend breaks the marks into lines of a width.
func (k *killcamView) legend(width float64) (lines [][]demo.Mark) {
	left := 0.0
	for _, mark := range k.Marks {
		needs := keyWidth + lesser.Width(mark.Label)
		if needs > left {
			lines, left = append(lines, nil), width
		}
		lines[len(lines)-1], left = append(lines[len(lines)-1], mark), left-needs-keyGap
	}
	return lines
}

func (k *killcamView) opacity() float64 {
	if k.Slowed(k.share) {
		return 1
	}
	return 0.35
}

func (k *killcamView) drawMarks(c *paint.Canvas) {
	if kill := &k.Kill; kill.From != nil && kill.Seen != nil && k.Slowed(k.share) {
		c.Dashes(kill.From.Vec(), kill.Seen.Vec(), 1.5*c.Point(), 8*c.Point(), paint.Orange)
		c.Disc(kill.From.Vec(), 3*c.Point(), paint.Orange)
	}
	if at, flying := k.Projectile(k.share); flying {
		c.Disc(at, 5*c.Point(), paint.Orange)
	}
	for _, mark := range k.Marks {
		drawMark(c, mark.Witness, mark.At, world.Avatar.Spec().Width/2, k.opacity())
	}
}

// drawMark draws a ring for the victim, a cross-hair for the shooter and a square for the host.
func drawMark(c *paint.Canvas, witness demo.Witness, at paint.Vec, radius, opacity float64) {
	color, width := witnesses[witness].color.Fade(opacity), min(2*c.Point(), radius/3)
	switch witness {
	case demo.Victim:
		c.Ring(at, radius*1.15, width*1.25, color)
	case demo.Shooter:
		c.Ring(at, radius*0.9, width, color)
		for quarter := range 4 {
			way := world.Heading(float64(quarter) * math.Pi / 2)
			c.Line(at.Add(way.Scale(radius*0.35)), at.Add(way.Scale(radius*1.4)), width, color)
		}
	case demo.Host:
		c.Box(paint.Box{At: at, Along: paint.V(1, 0), W: 2 * radius, H: 2 * radius, Stroke: width * 0.75}, color)
	}
}
