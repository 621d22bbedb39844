package lab

import (
	"errors"

	"deadreckon/net/reckon"
)

type mean struct {
	sum   float64
	count int
}

func (m *mean) add(x float64) { m.sum += x; m.count++ }
func (m mean) value() float64 { return ratio(m.sum, float64(m.count)) }

// ratio is zero where there is nothing to divide by.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

type bandTally struct {
	ticks, updates int
	errors         mean
}

// tally adds up a trial.
type tally struct {
	edges      []float64 // the outer radius of each band but the last
	nearRadius float64

	traffic                               traffic
	bands                                 []bandTally
	causes                                map[reckon.Cause]int
	observerTicks, nearTicks, unseenTicks int
	all, near                             mean
	errors, jumps, trueJumps              *Distribution
}

func newTally(config reckon.Config) tally {
	t := tally{
		nearRadius: config.Radius / 2, bands: make([]bandTally, len(config.Bands)), causes: map[reckon.Cause]int{},
		errors: new(Distribution), jumps: new(Distribution), trueJumps: new(Distribution),
	}
	for _, band := range config.Bands[:len(config.Bands)-1] {
		t.edges = append(t.edges, band.Reach*config.Radius)
	}
	return t
}

// pair counts one tick of a pair at some distance.
func (t *tally) pair(distance float64) (band int, near bool) {
	for band < len(t.edges) && distance > t.edges[band] {
		band++
	}
	t.bands[band].ticks++
	if near = distance <= t.nearRadius; near {
		t.nearTicks++
	}
	return band, near
}

func (t *tally) miss(distance float64, band int, near bool) {
	t.all.add(distance)
	t.errors.add(distance)
	t.bands[band].errors.add(distance)
	if near {
		t.near.add(distance)
	}
}

func (t *tally) update(u reckon.Update) {
	t.bands[u.Band].updates++
	t.causes[u.Cause]++
}

func perSecond(count, ticks int) float64 {
	return ratio(float64(count)*reckon.TickRate, float64(ticks))
}

func (t *tally) score() (Score, error) {
	if t.all.count == 0 {
		return Score{}, errors.New("no observer was ever shown anything: the network loses too much, or is slower than the trace is long")
	}
	ticks, updates := 0, 0
	for _, band := range t.bands {
		ticks, updates = ticks+band.ticks, updates+band.updates
	}
	share := func(part int) float64 { return float64(part) / float64(ticks) }
	s := Score{
		Updates: updates, UpdatesPerSecond: perSecond(updates, ticks),
		Bytes: t.traffic.bytes, BytesPerSecond: perSecond(t.traffic.bytes, ticks), PacketsPerSecond: perSecond(t.traffic.packets, t.observerTicks),
		MeanError: t.all.value(), NearMeanError: t.near.value(), P99Error: t.errors.Quantile(0.99), MaxError: t.errors.Quantile(1),
		P99Jump: t.jumps.Quantile(0.99), MaxJump: t.jumps.Quantile(1), Jumps: t.jumps, TrueJumps: t.trueJumps,
		PairSeconds: float64(ticks) / reckon.TickRate, NearShare: share(t.nearTicks), UnseenShare: share(t.unseenTicks),
		Causes: map[string]int{},
	}
	for i, band := range t.bands {
		b := BandScore{Share: share(band.ticks), Updates: band.updates, UpdatesPerSecond: perSecond(band.updates, band.ticks), MeanError: band.errors.value()}
		if i > 0 {
			b.From = t.edges[i-1]
		}
		if i < len(t.edges) {
			b.To = &t.edges[i]
		}
		s.Bands = append(s.Bands, b)
	}
	for cause, count := range t.causes {
		s.Causes[cause.String()] = count
	}
	return s, nil
}
