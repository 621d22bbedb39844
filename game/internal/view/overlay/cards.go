package overlay

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/net/measure"
)

var (
	small   = paint.Style{Size: paint.Tiny, Color: paint.Muted}
	faint   = small.In(paint.Faint)
	value   = small.In(paint.Ink).Aligned(paint.Right)
	bold    = paint.Style{Size: paint.Tiny, Color: paint.Ink, Font: paint.Bold}
	title   = paint.Style{Size: paint.Small, Color: paint.Ink, Font: paint.Bold}
	caption = paint.Style{Size: paint.Tiny, Font: paint.Bold, Align: paint.Center}
)

const (
	rowHeight     = 15
	headingHeight = 22
	ruleHeight    = 5

	// repaintEvery is about as fast as numbers can be read.
	repaintEvery = 160 * time.Millisecond
)

func (o *Overlays) drawDock(c *paint.Canvas) {
	d, now := &o.dock, o.Clock()
	var stalest *slot // one card a frame is repainted, so that no frame is much slower than the rest
	for i, s := range d.slots {
		if s.number != 0 && !d.places[i].Empty() && now.Sub(s.painted) >= repaintEvery && (stalest == nil || s.painted.Before(stalest.painted)) {
			stalest = s
		}
	}
	for i, s := range d.slots {
		if place := d.places[i]; !place.Empty() && (!s.fresh || !c.Fits(&s.layer, place) || s == stalest) {
			s.painted, s.fresh = now, true
			c.Record(&s.layer, place, func() { o.paintCard(c, s, place) })
		}
	}
	for _, blank := range d.blanks {
		c.Fill(blank, paint.Night)
	}
	for i, s := range d.slots {
		if d.tabs[i].Empty() {
			continue
		}
		tab, style := d.tabs[i].Inset(1, cardMargin), small
		if c.Round(tab, 5, paint.Raised); !d.places[i].Empty() {
			style = small.In(paint.Ink)
			c.Outline(tab, 5, 1, paint.Accent)
		}
		c.Label(s.name, tab, style.Aligned(paint.Center))
	}
	for i, s := range d.slots {
		if !d.places[i].Empty() {
			c.Show(&s.layer, d.places[i])
		}
	}
}

func (o *Overlays) paintCard(c *paint.Canvas, s *slot, place paint.Rect) {
	c.Fill(place.Inset(-1, -1), paint.Night)
	if s.number == 0 && o.dock.strip {
		o.dock.legend.draw(c, place.Inset(cardPad, stripPad))
		return
	}
	place = place.Inset(cardMargin, cardMargin)
	c.Panel(place)
	switch r := place.Inset(cardPad, cardPad-4); {
	case s.number == 0:
		o.dock.legend.draw(c, r.Inset(0, 3))
	case o.ready():
		o.dock.painting = s
		o.overlays[s.number].cards()[s.index].draw(c, r, o)
	}
}

// drawHeading draws the first line of the card that is being painted.
func (o *Overlays) drawHeading(c *paint.Canvas, line paint.Rect, name, detail string) {
	drawKey(c, o.dock.painting.number, line.CutLeft(15).Center())
	line.CutLeft(6)
	line.CutLeft(c.Label(name, line, title) + 8)
	c.Label(detail, line, small.Aligned(paint.Right))
}

// section is a part of a card.
type section struct {
	height  float64 // at least
	stretch float64 // its share of the spare height
	draw    func(c *paint.Canvas, r paint.Rect)
}

// drawSections stacks sections in r. If they do not fit they go on pages, which a click on the
// card turns; it then returns a suffix for the heading, such as " · 1/2 ►".
func (o *Overlays) drawSections(c *paint.Canvas, r paint.Rect, sections []section) (suffix string) {
	var pages [][]section
	used := math.Inf(1)
	for _, s := range sections {
		if used += s.height; used > r.H+0.01 {
			pages, used = append(pages, nil), s.height
		}
		pages[len(pages)-1] = append(pages[len(pages)-1], s)
	}
	number := o.dock.painting.page % len(pages)
	var need, shares float64
	for _, s := range pages[number] {
		need, shares = need+s.height, shares+s.stretch
	}
	spare, squeeze := max(0, r.H-need)/max(shares, 1), min(1, r.H/need)
	for _, s := range pages[number] {
		if part := r.CutTop(s.height + min(spare*s.stretch, 3*s.height)); squeeze > 0.7 {
			s.draw(c, part)
		}
	}
	if len(pages) == 1 {
		return ""
	}
	return fmt.Sprintf(" · %d/%d ►", number+1, len(pages))
}

// drawPair draws a figure at the right of r, and its name at the left.
func drawPair(c *paint.Canvas, r paint.Rect, name, figure string) {
	r.CutRight(c.Label(figure, r, value) + 2)
	c.Label(name, r, small)
}

// drawKey draws an overlay's number as a key cap.
func drawKey(c *paint.Canvas, n choice.Number, at paint.Vec) {
	c.Round(paint.Around(at, 15, 15), 3, paint.Edge)
	c.Text(strconv.Itoa(int(n)), at, caption.In(paint.Ink))
}

// drawRule takes a thin line off the top of r.
func drawRule(c *paint.Canvas, r *paint.Rect) {
	line := r.CutTop(ruleHeight)
	c.Fill(paint.R(line.X, line.Y+2, line.W, 1), paint.Edge)
}

// drawTop says what the top of a plot stands for.
func drawTop(c *paint.Canvas, plot paint.Rect, text string) {
	if plot.H < 13 {
		return
	}
	tag := paint.R(plot.X, plot.Y, faint.Width(text)+6, 13)
	c.Fill(tag, paint.Night.Fade(0.7))
	c.Label(text, tag, faint.Aligned(paint.Center))
}

// refusal says why there is no debug stream.
func (o *Overlays) refusal() string {
	if o.Recorded {
		return "A guest's demo does not hold the truth."
	}
	return "This host does not share its debug stream."
}

// drawExcuse says why a card is empty.
func drawExcuse(c *paint.Canvas, r paint.Rect, text string) {
	r = r.Inset(10, 0)
	r.CutTop((r.H - faint.Height(text, r.W)) / 2)
	c.Paragraph(text, r, faint.Aligned(paint.Center))
}

// short writes a number with no more digits than can be taken in at a glance.
func short(x float64) string {
	switch {
	case x >= 1e6:
		return short(x/1e6) + "M"
	case x >= 1e4:
		return short(x/1e3) + "k"
	case x >= 100:
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(math.Round(x*10)/10, 'f', -1, 64)
}

// steady is short with a decimal that does not come and go.
func steady(x float64) string {
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return "–"
	case x >= 99.95:
		return short(x)
	}
	return strconv.FormatFloat(x, 'f', 1, 64)
}

// ceiling returns the first of 1, 2, 5, 10, 20… times least that is not below x: a graph's top, which seldom moves.
func ceiling(x, least float64) float64 {
	for i := 0; least < x; i++ {
		least *= [...]float64{2, 2.5, 2}[i%3]
	}
	return least
}

// known returns a mean's value, or NaN if it is empty.
func known(m measure.Mean) float64 {
	if m.Count() == 0 {
		return math.NaN()
	}
	return m.Value()
}
