package overlay

import (
	"math"
	"strconv"
	"time"

	"deadreckon/game/internal/view/paint"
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

	// repaintEvery is about as fast as numbers can be read.
	repaintEvery = 160 * time.Millisecond
)

// painted is a card as it was last painted.
type painted struct {
	layer paint.Layer
	at    time.Time
	fresh bool // false once the dock has changed
}

func (o *Overlays) drawDock(c *paint.Canvas) {
	d, now := &o.dock, o.Clock()
	stalest := legendCard // which only changes with the dock
	for k := range legendCard {
		if at := o.painted[k].at; !d.slots[k].Empty() && now.Sub(at) >= repaintEvery && (stalest == legendCard || at.Before(o.painted[stalest].at)) {
			stalest = k
		}
	}
	for k, slot := range d.slots {
		p := &o.painted[k]
		// One card a frame is repainted, so that no frame is much slower than the rest.
		if !slot.Empty() && (!p.fresh || !c.Fits(&p.layer, slot) || card(k) == stalest && stalest != legendCard) {
			p.at, p.fresh = now, true
			c.Record(&p.layer, slot, func() { o.paintCard(c, card(k), slot) })
		}
	}
	for _, blank := range d.blanks {
		c.Fill(blank, paint.Night)
	}
	d.drawTabs(c)
	for k, slot := range d.slots {
		if !slot.Empty() {
			c.Show(&o.painted[k].layer, slot)
		}
	}
}

func (d *dock) drawTabs(c *paint.Canvas) {
	for k, tab := range d.tabs {
		if tab.Empty() {
			continue
		}
		tab, style := tab.Inset(2, cardMargin), small
		if c.Round(tab, 5, paint.Raised); !d.slots[k].Empty() {
			style = small.In(paint.Ink)
			c.Outline(tab, 5, 1, paint.Accent)
		}
		c.Label(cards[k].name, tab, style.Aligned(paint.Center))
	}
}

func (o *Overlays) paintCard(c *paint.Canvas, k card, slot paint.Rect) {
	c.Fill(slot.Inset(-1, -1), paint.Night)
	if k == legendCard && o.dock.strip {
		o.dock.legend.draw(c, slot.Inset(cardPad, stripPad))
		return
	}
	slot = slot.Inset(cardMargin, cardMargin)
	c.Panel(slot)
	switch r := slot.Inset(cardPad, cardPad-3); {
	case k == legendCard:
		o.dock.legend.draw(c, r.Inset(0, 3))
	case !o.ready():
	case k == networkCard:
		o.network.draw(c, r, o.client, o.Network)
	case k == rivalsCard:
		drawRivalTable(c, r, o.client, o.focus.compared)
	case k == schedulerCard:
		o.scheduler.draw(c, r, o.client, o.Hint)
	case k == inspectorCard:
		o.scheduler.drawInspector(c, r, o.client, o.focus.inspected)
	}
}

// drawHeading takes a card's first line off r.
func drawHeading(c *paint.Canvas, r *paint.Rect, n Number, name, detail string) {
	line := r.CutTop(headingHeight)
	drawKey(c, n, line.CutLeft(15).Center())
	line.CutLeft(6)
	line.CutLeft(c.Label(name, line, title) + 8)
	c.Label(detail, line, small.Aligned(paint.Right))
}

// drawKey draws an overlay's number as a key cap.
func drawKey(c *paint.Canvas, n Number, at paint.Vec) {
	c.Round(paint.Around(at, 15, 15), 3, paint.Edge)
	c.Text(strconv.Itoa(int(n)), at, caption.In(paint.Ink))
}

// drawRule takes a thin line off the top of r.
func drawRule(c *paint.Canvas, r *paint.Rect) {
	line := r.CutTop(5)
	c.Fill(paint.R(line.X, line.Y+2, line.W, 1), paint.Edge)
}

// drawTop says what the top of a plot stands for.
func drawTop(c *paint.Canvas, plot paint.Rect, text string) {
	tag := paint.R(plot.X, plot.Y, faint.Width(text)+6, 13)
	c.Fill(tag, paint.Night.Fade(0.7))
	c.Label(text, tag, faint.Aligned(paint.Center))
}

const refused = "This host does not share its debug stream."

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
	case math.IsNaN(x):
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

// mean gathers a sum and its count. With nothing in it, its value is NaN.
type mean struct{ sum, count float64 }

func (m *mean) add(other mean) { m.sum, m.count = m.sum+other.sum, m.count+other.count }
func (m mean) value() float64  { return m.sum / m.count }
