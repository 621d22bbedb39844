// Package lab measures ways to replicate movement on recorded traces.
//
// [Measure] plays a trace through package reckon's real Sender and Receiver,
// with every player watching every other, so each byte that it counts was
// encoded and decoded. [Compare] does that for every algorithm over a range of
// settings and recommends one. [RunPaper] repeats the experiments of Zhou, Wei,
// Zhang and Wu, "Error-predictable adaptive dead reckoning algorithm" (2008).
// All of it runs in virtual time and repeats exactly. Package trace reads the
// files, and package report draws the results.
package lab

import (
	"errors"
	"slices"

	"deadreckon/net/lab/trace"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// Score is what one algorithm costs on one trace, and how wrong it is.
// Distances are in cells, and rates are per ordered pair of present players.
type Score struct {
	Updates          int     `json:"updates"`
	UpdatesPerSecond float64 `json:"updates_per_s"`
	BytesPerSecond   float64 `json:"payload_bytes_per_s"`
	MeanError        float64 `json:"mean_error"`
	NearMeanError    float64 `json:"near_mean_error"` // within R/2; 0 if nobody comes so near
	P99Error         float64 `json:"p99_error"`
	MaxError         float64 `json:"max_error"`
	P99Jump          float64 `json:"p99_jump"` // shown movement in one tick
	MaxJump          float64 `json:"max_jump"`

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

// BandScore is the part of a Score that falls in one band of distance.
type BandScore struct {
	From             float64  `json:"from"`
	To               *float64 `json:"to"` // nil in the last band
	Share            float64  `json:"share"`
	Updates          int      `json:"updates"`
	UpdatesPerSecond float64  `json:"updates_per_s"`
	MeanError        float64  `json:"mean_error"`
}

// Setup is what surrounds a measurement. The zero value is a perfect network.
type Setup struct {
	Network  transport.Conditions
	Seed     uint64             // of the network's losses and delays
	Progress func(done float64) // if set, is called often, with a fraction from 0 to 1
}

func measurable(config reckon.Config) error {
	if config.Algorithm == reckon.Exact {
		return errors.New("exact runs the game's own movement code, which a trace does not have; measure it with deadreckon sim")
	}
	return config.Validate()
}

// Measure scores an algorithm on a trace. If no two players are ever present
// together, an observer stands in the middle of the trace.
func Measure(t *trace.Trace, config reckon.Config, setup Setup) (Score, error) {
	return newTrial(t, config, setup).run()
}

// Algorithms lists those that can be measured on a trace.
func Algorithms() []reckon.Algorithm {
	return slices.DeleteFunc(reckon.Algorithms(), func(a reckon.Algorithm) bool { return a == reckon.Exact })
}
