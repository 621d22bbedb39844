package display

import (
	"time"

	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

// Debug is what the overlays show of the netcode and the scheduler.
type Debug struct {
	// With Interest.Truth: what has arrived since the last frame, oldest first. It lags by the path's delay.
	Samples []Sample
	Updates []reckon.Update // sent, or found lost

	// With Interest.Scheduler: the scheduler's report as JSON, if one has arrived since the last frame.
	Report []byte

	// With Interest.Rivals: every algorithm's copy of one avatar, once the host sends them.
	Rivals       []Rival
	RivalSubject world.ID // that avatar, if there are Rivals
}

// Sample is where a thing truly was at a tick, and where it was shown at that same tick.
type Sample struct {
	ID          world.ID
	Life        uint8
	Tick        world.Tick
	True, Shown world.Vec
	Distance    float64 // from the observer, as the host measures it
}

// Rival is one algorithm's copy of an avatar. Its totals run from when that avatar
// or the reckoning last changed. The errors need Interest.Truth.
type Rival struct {
	Algorithm reckon.Algorithm
	Present   bool
	Pos       world.Vec

	Tally   *measure.Tally
	Bytes   int
	Packets int // that carried something of its own, at no more than 30 a second
	Elapsed time.Duration
}

// Clear drops what belonged to the last frame.
func (d *Debug) Clear() { d.Samples, d.Updates, d.Report = d.Samples[:0], d.Updates[:0], d.Report[:0] }
