package overlay

import (
	"fmt"
	"math"
	"slices"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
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
	errorSeries:  {"error", "cells", 10, paint.Orange},
	updateSeries: {"updates", "/s", 10, paint.Sky},
	byteSeries:   {"received", "B/s", 1000, paint.Green},
	rttSeries:    {"round trip", "ms", 100, paint.Yellow},
	lossSeries:   {"loss", "%", 10, paint.Pink},
}

// network is overlay 4: what the view is worth and what it costs.
type network struct {
	slices  []slice // oldest first
	open    slice
	opened  float64 // ticks
	atStart client.Stats
	running bool
}

// slice is a third of a second.
type slice struct {
	series         [seriesCount]mean
	payload, debug mean // bytes over seconds
	bands          [maxBands]band
}

type band struct {
	errors  mean
	worst   float64
	updates mean // over seconds
}

func (n *network) update(cl *client.Client, now moment) {
	if !n.running || now.ticks < n.opened {
		n.running, n.opened, n.atStart = true, now.ticks, cl.Stats()
	}
	config := &cl.Setup().Reckon
	for _, sample := range cl.Samples() {
		wrong := sample.True.Dist(sample.Shown)
		b := &n.open.bands[bandAt(config, sample.Distance)]
		b.errors.add(mean{wrong, 1})
		b.worst = max(b.worst, wrong)
		n.open.series[errorSeries].add(mean{wrong, 1})
	}
	for _, mark := range cl.Marks() {
		if !mark.Lost {
			n.open.bands[min(mark.Band, maxBands-1)].updates.sum++
		}
	}
	if now.ticks-n.opened >= sliceTicks {
		n.close(cl.Stats(), (now.ticks-n.opened)/world.TickRate, cl.Interest().Truth)
		n.opened = now.ticks
	}
}

func bandAt(config *reckon.Config, distance float64) (band int) {
	for band < min(len(config.Bands), maxBands)-1 && distance > config.Bands[band].Reach*config.Radius {
		band++
	}
	return band
}

func (n *network) close(stats client.Stats, seconds float64, marked bool) {
	s, was := &n.open, n.atStart
	s.series[updateSeries] = mean{float64(stats.Updates - was.Updates), seconds}
	s.series[byteSeries] = mean{float64(stats.WireBytes - was.WireBytes), seconds}
	s.series[rttSeries] = mean{stats.RTT.Seconds() * 1000, 1}
	s.series[lossSeries] = mean{stats.Loss * 100, 1}
	s.payload = mean{float64(stats.PayloadBytes - was.PayloadBytes), seconds}
	s.debug = mean{float64(stats.DebugBytes - was.DebugBytes), seconds}
	for i := range s.bands {
		if marked {
			s.bands[i].updates.count = seconds
		}
	}
	n.slices = append(slices.Delete(n.slices, 0, max(0, len(n.slices)+1-graphSlices)), *s)
	n.open, n.atStart = slice{}, stats
}

// total sums the newest slices.
func (n *network) total(count int) (total slice) {
	for _, s := range n.slices[max(0, len(n.slices)-count):] {
		for i := range s.series {
			total.series[i].add(s.series[i])
		}
		total.payload.add(s.payload)
		total.debug.add(s.debug)
		for i, b := range s.bands {
			total.bands[i].errors.add(b.errors)
			total.bands[i].updates.add(b.updates)
			total.bands[i].worst = max(total.bands[i].worst, b.worst)
		}
	}
	return total
}

func (n *network) draw(c *paint.Canvas, r paint.Rect, cl *client.Client, preset string) {
	config, recent := &cl.Setup().Reckon, n.total(quoteSlices)
	detail := string(config.Algorithm) + " · " + cl.Stats().Transport
	if preset != "" && preset != "none" {
		detail += " · " + preset
	}
	drawHeading(c, &r, Network, "Network", detail)

	table := r.CutBottom((maxBands+1)*rowHeight + 5)
	c.Label(fmt.Sprintf("positions %s B/s · debug %s B/s, not counted", steady(recent.payload.value()), steady(recent.debug.value())), r.CutBottom(rowHeight), faint)
	for s := range seriesCount {
		n.drawGraph(c, r.CutTop(r.H/float64(seriesCount-s)).Inset(0, 2), s, recent.series[s].value())
	}
	drawRule(c, &table)
	if cl.Setup().Debug {
		drawBands(c, table, config, n.total(graphSlices))
	} else {
		drawExcuse(c, table, refused)
	}
}

func (n *network) drawGraph(c *paint.Canvas, r paint.Rect, s series, quote float64) {
	g := &graphs[s]
	side := r.CutLeft(72)
	middle := side.Center().Y
	c.Text(g.name, paint.V(side.X, middle-7), small)
	c.Text(g.unit, paint.V(side.X+3+c.Text(steady(quote), paint.V(side.X, middle+7), title.In(g.color)), middle+8), faint)

	top := g.least
	for i := range n.slices {
		top = max(top, ceiling(n.slices[i].series[s].value(), g.least))
	}
	c.Fill(r, paint.Night.Fade(0.6))
	place := func(i int) paint.Vec {
		return paint.V(r.X+r.W*float64(graphSlices-len(n.slices)+i)/(graphSlices-1), r.Y+r.H-1-(r.H-2)*n.slices[i].series[s].value()/top)
	}
	for i := 1; i < len(n.slices); i++ {
		if from, to := place(i-1), place(i); !math.IsNaN(from.Y + to.Y) {
			c.Under(from, to, r.Y+r.H, g.color.Fade(0.16))
			c.Line(from, to, 1.4, g.color)
		}
	}
	drawTop(c, r, short(top))
}

func drawBands(c *paint.Canvas, r paint.Rect, config *reckon.Config, total slice) {
	row := func(style paint.Style, name string, cells ...string) {
		line := r.CutTop(rowHeight)
		c.Label(name, line.CutLeft(56), style.Aligned(paint.Left))
		for i, share := range [...]float64{0.28, 0.28, 0.4, 1} { // of what is left
			c.Label(cells[i], line.CutLeft(line.W*share), style.Aligned(paint.Right))
		}
	}
	row(faint, "band", "threshold", "error", "worst", "updates/s")
	inForce := config.Rings()
	for i, b := range total.bands[:min(len(config.Bands), maxBands)] {
		threshold, worst := "–", "–"
		if ring := inForce[min(i, len(inForce)-1)]; ring.Threshold > 0 {
			threshold = short(ring.Threshold)
		}
		if b.errors.count > 0 {
			worst = steady(b.worst)
		}
		row(value, bandName(*config, i), threshold, steady(b.errors.value()), worst, steady(b.updates.value()))
	}
}
