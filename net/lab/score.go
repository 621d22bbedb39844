// Package lab measures ways to replicate movement on recorded traces.
//
// [Measure] plays a trace through package reckon's real Sender and Receiver,
// with every player watching every other, so each byte that it counts was
// encoded and decoded. [Compare] does that for every registered algorithm over
// a range of settings, and [Recommend] picks one.
// [RunPaper] repeats the experiments of Zhou, Wei,
// Zhang and Wu, "Error-predictable adaptive dead reckoning algorithm" (2008).
// All of it runs in virtual time and repeats exactly. Package trace reads the
// files, and package report draws the results.
package lab

import (
	"cmp"
	"fmt"
	"slices"

	"deadreckon/net/lab/trace"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// Score is what one algorithm costs on one trace, and how wrong it is.
// Distances are in cells. Updates and payload are for each ordered pair of
// present players; packets and the wire are for each observer.
type Score struct {
	Wire
	Updates          int     `json:"updates"`
	UpdatesPerSecond float64 `json:"updates_per_s"`
	BytesPerSecond   float64 `json:"payload_bytes_per_s"`
	MeanError        float64 `json:"mean_error"`
	NearMeanError    float64 `json:"near_mean_error"` // within R/2; only if NearSeen
	NearSeen         bool    `json:"near_seen"`       // somebody was shown so near
	P99Error         float64 `json:"p99_error"`
	MaxError         float64 `json:"max_error"`
	P99Jump          float64 `json:"p99_jump"` // shown movement in one tick
	MaxJump          float64 `json:"max_jump"`
	AlignedError     float64 `json:"aligned_error"`  // the mean error with the best constant delay taken out
	ShownDelayMS     float64 `json:"shown_delay_ms"` // that delay

	Bytes            int     `json:"payload_bytes"`
	PacketsPerSecond float64 `json:"packets_per_s"` // that carry payload, per observer
	PairSeconds      float64 `json:"pair_seconds"`
	NearShare        float64 `json:"near_share"`   // of PairSeconds
	UnseenShare      float64 `json:"unseen_share"` // of PairSeconds: a first sight was on its way, so there was no error to measure

	Bands  []BandScore    `json:"bands"`  // nearest first
	Causes map[string]int `json:"causes"` // updates, by cause

	Jumps     *Distribution `json:"-"` // shown movement in one tick
	TrueJumps *Distribution `json:"-"` // true movement in the same ticks
}

// Wire is all that one observer receives and sends, headers and acks included, in bytes a second.
type Wire = measure.Rates

// Distribution holds any number of distances in fixed memory, each to half a percent.
type Distribution struct{ values measure.Histogram }

// Quantile returns the least distance that a fraction q of all do not exceed.
func (d *Distribution) Quantile(q float64) float64 { return d.values.Quantile(q) }

// BandScore is the part of a Score that falls in one band of distance.
type BandScore struct {
	From             float64  `json:"from"`
	To               *float64 `json:"to"` // nil in the last band
	Share            float64  `json:"share"`
	Updates          int      `json:"updates"`
	UpdatesPerSecond float64  `json:"updates_per_s"`
	MeanError        float64  `json:"mean_error"` // only if Seen
	Seen             bool     `json:"seen"`       // somebody was shown in this band
}

// Setup is what surrounds a measurement. The zero value is a perfect network.
type Setup struct {
	Network  transport.Conditions
	Seed     uint64             // of the network's losses and delays
	Progress func(done float64) // if set, is called often, with a fraction from 0 to 1

	// Rate, if not 0, is the most ticks a second on which packets leave. Compare takes each Setting's instead.
	Rate int
	// Budget, if not 0, bounds the work of one measurement, in pairs of players
	// times ticks. A larger trace is sampled; see SampleOf.
	Budget int
}

func tickRate(config reckon.Config) int { return cmp.Or(config.TickRate, reckon.TickRate) }

func needsLevel(a reckon.Algorithm) bool {
	spec, _ := reckon.Lookup(a)
	return spec.NeedsMove
}

func measurable(config reckon.Config) error {
	if needsLevel(config.Algorithm) && config.Move == nil {
		return fmt.Errorf("%s runs the game's own movement code, which a trace does not have; measure it with deadreckon sim", config.Algorithm)
	}
	return config.Validate()
}

// Measure scores an algorithm on a trace; the Config's lengths are in cells. If no
// two players are ever present together, an observer stands in the middle of the trace.
func Measure(t *trace.Trace, config reckon.Config, setup Setup) (Score, error) {
	return newTrial(t, config, setup).run()
}

// Algorithms lists those that can be measured on a trace.
func Algorithms() []reckon.Algorithm {
	return slices.DeleteFunc(reckon.Algorithms(), needsLevel)
}
