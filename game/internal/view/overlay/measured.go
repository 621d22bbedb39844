package overlay

import (
	"fmt"
	"math"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/world"
)

// measured is how wrong the view has been and what it has cost. The Network card and the
// end screen both draw this one value, so two of their figures with one name are equal.
type measured struct {
	label   string // what it was measured under
	seconds float64
	stats   display.Stats

	// The errors are in cells, and NaN if they are not known.
	mean, near, aligned, lateMS float64
	errorSeconds                float64
}

// measured takes the errors from the true positions. A guest that was not sent those throughout gets them from the host, at the end.
func (o *Overlays) measured() measured {
	t := o.overlays[choice.Network].(*network).totals
	m := measured{label: t.label, seconds: (t.now - t.began) / world.TickRate, stats: t.stats, errorSeconds: t.truthTicks / world.TickRate,
		mean: math.NaN(), near: known(t.tally.Near), aligned: math.NaN()}
	if s := t.tally.Summary(world.TickRate); s.Sightings > 0 {
		m.mean, m.aligned, m.lateMS = s.MeanError, s.AlignedError, s.ShownDelayMS
	}
	s, partial := o.source.Summary, math.IsNaN(m.mean) || m.errorSeconds < 0.9*m.seconds
	if s != nil && partial && s.MeanError > 0 && s.Setting == describeConfig(t.config, 0) {
		m.mean, m.near, m.aligned, m.lateMS, m.errorSeconds = s.MeanError, s.NearError, s.AlignedError, s.ShownDelay.Seconds()*1000, s.Length.Seconds()
		if m.near == 0 { // nothing near was sampled
			m.near = math.NaN()
		}
	}
	return m
}

// span says how long the figures cover.
func (m measured) span() string {
	if !math.IsNaN(m.mean) && math.Abs(m.errorSeconds-m.seconds) > 1+0.1*m.seconds {
		return fmt.Sprintf("for %.0f s; errors %.0f s", math.Ceil(m.seconds), math.Ceil(m.errorSeconds))
	}
	return fmt.Sprintf("for %.0f s", math.Ceil(m.seconds))
}

// rate writes some of the bytes as a rate. A few packets make none.
func (m measured) rate(bytes int) string {
	if m.seconds < 0.5 {
		return "–"
	}
	return short(math.Round(float64(bytes) / m.seconds))
}

func (m measured) alignedText() string {
	if math.IsNaN(m.aligned) {
		return "–"
	}
	return fmt.Sprintf("%s, %.0f ms late", steady(m.aligned), m.lateMS)
}

func (m measured) hits() string {
	if m.stats.HitsShown == 0 {
		return "–"
	}
	return fmt.Sprintf("%d of %d", min(m.stats.HitsCounted, m.stats.HitsShown), m.stats.HitsShown)
}
