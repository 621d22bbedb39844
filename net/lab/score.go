package lab

import (
	"fmt"

	"deadreckon/net/measure"
)

// Score is what one algorithm costs on one trace, and how wrong it is.
// Distances are in cells. Updates and payload are for each ordered pair of
// present players; packets and the wire are for each observer.
type Score struct {
	measure.Rates // all that one observer receives and sends, headers and acks included

	Updates          int     `json:"updates"`
	UpdatesPerSecond float64 `json:"updates_per_s"`
	BytesPerSecond   float64 `json:"payload_bytes_per_s"`
	MeanError        float64 `json:"mean_error"`
	NearMeanError    float64 `json:"near_mean_error"` // within R/2, or Setup.Near; only if NearSeen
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

	Jumps     *measure.Histogram `json:"-"` // shown movement in one tick
	TrueJumps *measure.Histogram `json:"-"` // true movement in the same ticks
}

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

// String gives the band's distances.
func (b BandScore) String() string {
	if b.To == nil {
		return fmt.Sprintf("beyond %g", b.From)
	}
	return fmt.Sprintf("%g to %g", b.From, *b.To)
}
