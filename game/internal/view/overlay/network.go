package overlay

import (
	"math"
	"slices"
	"strings"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

const (
	sliceTicks  = 20
	graphSlices = 45 // 15 seconds
	quoteSlices = 6  // the figure beside a graph is the mean of the last 2 seconds
	maxBands    = 4  // in the table; any more are counted with the last
)

type series uint8

const (
	errorSeries series = iota
	updateSeries
	byteSeries
	rttSeries
	lossSeries
	seriesCount
)

var graphs = [seriesCount]struct {
	name, unit string
	least      float64 // the lowest top
	color      paint.Color
}{
	errorSeries:  {"error now", "cells", 10, paint.Orange},
	updateSeries: {"updates", "/s", 10, paint.Sky},
	byteSeries:   {"wire now", "B/s", 1000, paint.Green},
	rttSeries:    {"round trip", "ms", 100, paint.Yellow},
	lossSeries:   {"loss", "%", 10, paint.Pink},
}

// network is overlay 4: how wrong the view is, and what it costs.
type network struct {
	plain
	slices []slice // oldest first
	totals *totals // nil before the first frame

	// The slice under way.
	errors measure.Mean
	opened float64 // ticks
	before display.Stats
}

// slice is a third of a second of each graph. An unknown figure is NaN.
type slice struct {
	basis   int
	series  [seriesCount]float64
	samples int // behind the error; after a loss, a guest's come many at once
}

// totals are the figures since the basis last changed. They stand still once the round is over.
type totals struct {
	basis                   int
	label                   string
	config                  reckon.Config
	began, now              float64       // ticks
	before, stats           display.Stats // the source's totals at the start; what has been added
	tally                   measure.Tally
	bands                   [maxBands]band
	truthTicks, markedTicks float64 // for which the host has told of true positions, and of its updates
}

type band struct {
	errors  measure.Mean
	worst   float64
	updates int
}

func (n *network) cards() []card {
	return []card{{name: "Network", height: 366, stretch: 1, draw: n.draw}}
}

func (n *network) update(o *Overlays) {
	now, config := o.now.ticks, &o.basis.config
	if n.totals != nil && o.source.Round.Over {
		return
	}
	if t := n.totals; t == nil || t.basis != o.basis.serial || now < t.began || !o.basis.inForce && now != t.began {
		stats := o.source.Stats
		n.totals = &totals{basis: o.basis.serial, label: o.basis.label, config: *config, began: now, now: now, before: stats}
		n.errors, n.opened, n.before = measure.Mean{}, now, stats
		return
	}
	t := n.totals
	if interest := o.source.Interest; interest.Truth {
		if t.truthTicks += now - t.now; interest.Marks || o.source.Setup.Local {
			t.markedTicks += now - t.now
		}
	}
	t.now, t.stats = now, o.source.Stats.Since(t.before)
	for _, sample := range o.source.Debug.Samples {
		off := t.tally.Add(nil, sighting(sample, config.Radius))
		b := &t.bands[bandAt(config, sample.Distance)]
		b.errors.Add(off)
		b.worst = max(b.worst, off)
		n.errors.Add(off)
	}
	for _, mark := range o.source.Debug.Updates {
		if !mark.Lost {
			t.bands[min(mark.Band, maxBands-1)].updates++
		}
	}
	if now-n.opened >= sliceTicks {
		stats, seconds := o.source.Stats, (now-n.opened)/world.TickRate
		grown := stats.Since(n.before)
		n.slices = append(slices.Delete(n.slices, 0, max(0, len(n.slices)+1-graphSlices)), slice{t.basis, [...]float64{
			errorSeries: known(n.errors), updateSeries: float64(grown.Updates) / seconds, byteSeries: float64(grown.Bill.Total()) / seconds,
			rttSeries: stats.RTT.Seconds() * 1000, lossSeries: stats.Loss * 100,
		}, n.errors.Count()})
		n.errors, n.opened, n.before = measure.Mean{}, now, stats
	}
}

func bandAt(config *reckon.Config, distance float64) (band int) {
	for band < min(len(config.Bands), maxBands)-1 && distance > config.Bands[band].Reach*config.Radius {
		band++
	}
	return band
}

// quote returns the mean of a graph's newest slices, as far as they have the present basis.
func (n *network) quote(s series, count int) float64 {
	sum, weights := 0.0, 0.0
	for _, each := range n.slices[max(0, len(n.slices)-count):] {
		weight := 1.0
		if s == errorSeries {
			weight = float64(each.samples)
		}
		if each.basis == n.totals.basis && !math.IsNaN(each.series[s]) {
			sum, weights = sum+weight*each.series[s], weights+weight
		}
	}
	return sum / weights // NaN if there is none
}

func (n *network) draw(c *paint.Canvas, r paint.Rect, o *Overlays) {
	if n.totals == nil {
		return
	}
	if o.Recorded && o.source.Stats.Ticks == 0 {
		o.drawHeading(c, r.CutTop(headingHeight), "Network", "")
		drawExcuse(c, r, "A demo holds no packets. Watch a host's demo as a player to compute them again.")
		return
	}
	detail := o.source.Stats.Transport
	if o.Network != "" && o.Network != "none" {
		detail += " · " + o.Network
	}
	heading, about, m := r.CutTop(headingHeight), r.CutTop(rowHeight), o.measured()
	sections := []section{
		{float64(seriesCount) * 13, 1, n.drawGraphs},
		{5*rowHeight + ruleHeight, 0, func(c *paint.Canvas, r paint.Rect) { drawTotals(c, r, m) }},
		{(maxBands+1)*rowHeight + ruleHeight, 0, func(c *paint.Canvas, r paint.Rect) { n.drawBands(c, r, o) }},
	}
	o.drawHeading(c, heading, "Network", detail+o.drawSections(c, r, sections))
	age := "not yet measured"
	if m.seconds > 0 {
		age = m.span()
	}
	about.CutRight(c.Label(age, about, faint.Aligned(paint.Right)) + 6)
	c.Label(m.label, about, bold)
}

func (n *network) drawGraphs(c *paint.Canvas, r paint.Rect) {
	for s := range seriesCount {
		n.drawGraph(c, r.CutTop(r.H/float64(seriesCount-s)), s)
	}
}

// drawGraph greys out what was measured on other settings.
func (n *network) drawGraph(c *paint.Canvas, r paint.Rect, s series) {
	const twoLines = 27
	g, quote, tall := &graphs[s], steady(n.quote(s, quoteSlices)), r.H >= twoLines
	if middle := r.Center().Y; tall {
		side := r.CutLeft(74)
		c.Text(g.name, paint.V(side.X, middle-7), small)
		c.Text(g.unit, paint.V(side.X+3+c.Text(quote, paint.V(side.X, middle+6), title.In(g.color)), middle+7), faint)
	} else {
		c.Label(g.name, r.CutLeft(64), small)
		c.Label(quote, r.CutLeft(34), bold.In(g.color).Aligned(paint.Right))
		c.Label(g.unit, r.CutLeft(32).Inset(3, 0), faint)
	}
	r = r.Inset(0, 1.5)
	top := g.least
	for i := range n.slices {
		top = max(top, ceiling(n.slices[i].series[s], g.least))
	}
	c.Fill(r, paint.Night.Fade(0.6))
	place := func(i int) paint.Vec {
		return paint.V(r.X+r.W*float64(graphSlices-len(n.slices)+i)/(graphSlices-1), r.Y+r.H-1-(r.H-2)*n.slices[i].series[s]/top)
	}
	for i := 1; i < len(n.slices); i++ {
		color := g.color
		if n.slices[i].basis != n.totals.basis {
			color = paint.Faint.Fade(0.6)
		}
		if from, to := place(i-1), place(i); !math.IsNaN(from.Y+to.Y) && n.slices[i-1].basis == n.slices[i].basis {
			c.Under(from, to, r.Y+r.H, color.Fade(0.16))
			c.Line(from, to, 1.4, color)
		}
	}
	if tall {
		drawTop(c, r, short(top))
	}
}

// drawTotals draws the errors, the hits and the bill, three to a line.
func drawTotals(c *paint.Canvas, r paint.Rect, m measured) {
	stats, rate := m.stats, m.rate
	drawRule(c, &r)
	line := r.CutTop(rowHeight)
	drawPair(c, line.CutLeft(line.W*0.37), "near error", steady(m.near))
	line.CutLeft(14)
	drawPair(c, line, "aligned", m.alignedText())
	line = r.CutTop(rowHeight)
	drawPair(c, line.CutLeft(line.W*0.37), "hits", m.hits())
	line.CutLeft(14)
	drawPair(c, line, "bytes/s", "↓ "+rate(stats.Bill.Down.Total())+"  ↑ "+rate(stats.Bill.Up.Total()))
	for i, item := range measure.Items() {
		if i%3 == 0 {
			line = r.CutTop(rowHeight)
			line.W += 12
		}
		cell := line.CutLeft(line.W / float64(3-i%3))
		cell.CutRight(12)
		drawPair(c, cell, itemName(item), rate(stats.Bill.Of(item)))
	}
}

func itemName(item measure.Item) string { return strings.ReplaceAll(item.String(), "_", " ") }

func (n *network) drawBands(c *paint.Canvas, r paint.Rect, o *Overlays) {
	if drawRule(c, &r); !o.source.Setup.Debug {
		drawExcuse(c, r, o.refusal())
		return
	}
	row := func(style paint.Style, name string, cells ...string) {
		line := r.CutTop(rowHeight)
		c.Label(name, line.CutLeft(52), style.Aligned(paint.Left))
		for i, share := range [...]float64{0.29, 0.27, 0.38, 1} { // of what is left
			c.Label(cells[i], line.CutLeft(line.W*share), style.Aligned(paint.Right))
		}
	}
	row(faint, "band", "threshold", "error", "worst", "updates/s")
	config := n.totals.config
	inForce := config.Rings()
	for i, b := range n.totals.bands[:min(len(config.Bands), maxBands)] {
		threshold, worst := "–", "–"
		if ring := inForce[min(i, len(inForce)-1)]; priced(config) {
			threshold = "priced"
		} else if ring.Threshold > 0 {
			threshold = short(ring.Threshold)
		}
		if b.errors.Count() > 0 {
			worst = steady(b.worst)
		}
		row(value, bandName(config, i), threshold, steady(known(b.errors)), worst, steady(float64(b.updates)*world.TickRate/n.totals.markedTicks))
	}
}
