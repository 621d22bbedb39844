package lab

import (
	"errors"

	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

type bandTally struct {
	ticks, updates int
	errors         measure.Mean
}

// tally adds up a trial: what every measurement has, and the lab's figures by band and by cause.
type tally struct {
	measure.Tally
	bill      measure.Bill
	carried   int // packets with positions
	trueJumps measure.Histogram

	edges                                 []float64 // the outer radius of each band but the last
	bands                                 []bandTally
	causes                                map[reckon.Cause]int
	observerTicks, nearTicks, unseenTicks int
}

func newTally(config reckon.Config) *tally {
	t := &tally{bands: make([]bandTally, len(config.Bands)), causes: map[reckon.Cause]int{}}
	for _, band := range config.Bands[:len(config.Bands)-1] {
		t.edges = append(t.edges, band.Reach*config.Radius)
	}
	return t
}

// pair counts one tick of a pair at some distance, and returns its band.
func (t *tally) pair(distance float64, near bool) *bandTally {
	band := 0
	for band < len(t.edges) && distance > t.edges[band] {
		band++
	}
	if t.bands[band].ticks++; near {
		t.nearTicks++
	}
	return &t.bands[band]
}

func (t *tally) update(u reckon.Update) {
	t.bands[min(max(u.Band, 0), len(t.bands)-1)].updates++
	t.causes[u.Cause]++
}

func (t *tally) score(tickRate float64) (Score, error) {
	if t.Errors.Count() == 0 {
		return Score{}, errors.New("no observer was ever shown anything: the network loses too much, or is slower than the trace is long")
	}
	ticks, updates := 0, 0
	for _, band := range t.bands {
		ticks, updates = ticks+band.ticks, updates+band.updates
	}
	share := func(part int) float64 { return float64(part) / float64(ticks) }
	perSecond := func(count, ticks int) float64 { return float64(count) * tickRate / float64(max(ticks, 1)) }
	figures, payload := t.Summary(tickRate), t.bill.Of(measure.Positions)
	s := Score{
		Updates: updates, UpdatesPerSecond: perSecond(updates, ticks),
		Bytes: payload, BytesPerSecond: perSecond(payload, ticks), PacketsPerSecond: perSecond(t.carried, t.observerTicks),
		Rates:     t.bill.Rates(float64(t.observerTicks) / tickRate),
		MeanError: figures.MeanError, NearMeanError: figures.NearMeanError, NearSeen: t.Near.Count() > 0, P99Error: figures.P99Error, MaxError: figures.MaxError,
		AlignedError: figures.AlignedError, ShownDelayMS: figures.ShownDelayMS,
		P99Jump: figures.P99Jump, MaxJump: t.Jumps.Max(), Jumps: new(t.Jumps), TrueJumps: new(t.trueJumps),
		PairSeconds: float64(ticks) / tickRate, NearShare: share(t.nearTicks), UnseenShare: share(t.unseenTicks),
		Causes: map[string]int{},
	}
	for i, band := range t.bands {
		b := BandScore{Share: share(band.ticks), Updates: band.updates, UpdatesPerSecond: perSecond(band.updates, band.ticks), MeanError: band.errors.Value(), Seen: band.errors.Count() > 0}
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
