// Package lab measures a way to replicate movement on a recorded trace.
//
// [Measure] plays the trace through a real host and client, with
// every player observing every other, so each byte that it counts was encoded
// and decoded. It runs in virtual time and repeats exactly. Package
// [deadreckon/net/lab/trace] reads the files.
package lab

import (
	"fmt"
	"slices"

	"deadreckon/net/lab/trace"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// Setup is what surrounds a measurement. The zero value measures the whole
// trace on a perfect network.
type Setup struct {
	Network transport.Conditions
	Seed    uint64 // of the network's losses and delays
	Rate    int    // the most ticks a second on which packets leave; 0 is all

	// Observer, if set, is where the only observer stands, in the trace's cells.
	// If no two players are ever present together, the default is the trace's middle.
	Observer *reckon.Vec
	// Near, if above 0, is the distance in cells within which a player counts as near, in place of R/2.
	Near float64
	// ErrorEvery is the ticks from one measurement of the error to the next; 0 is 1.
	ErrorEvery int
	// Budget, if not 0, bounds the work, in pairs of players times ticks. A
	// larger trace is sampled, as [SampleOf] tells.
	Budget int

	Progress func(done float64) // if set, is called often, with a fraction from 0 to 1
	Watch    func(Sighting)     // if set, is called for every player shown, on every tick
}

// Sighting is one player as an observer showed it on one tick.
type Sighting struct {
	Frame            int
	Observer, Player reckon.ID  // as in the trace; an observer that is no player is reckon.Nobody
	True, Shown      reckon.Vec // in the trace's cells
	Updated          bool       // an update was sent since the last sighting
	Near             bool
	Continues        bool // the same life of the player was shown on the tick before
}

// Measure scores a configuration on a trace. The Config's lengths are in cells.
func Measure(t *trace.Trace, config reckon.Config, setup Setup) (Score, error) {
	if err := Validate(config); err != nil {
		return Score{}, err
	}
	if err := setup.Network.Validate(); err != nil {
		return Score{}, err
	}
	return newTrial(t, config, setup).run()
}

// Validate reports why a configuration cannot be measured on a trace.
func Validate(config reckon.Config) error {
	if needsMove(config.Algorithm) && config.Move == nil {
		return fmt.Errorf("%s runs the game's own movement code, which a trace does not have; measure it with deadreckon sim", config.Algorithm)
	}
	return config.Validate()
}

// Algorithms lists those that need nothing but a trace.
func Algorithms() []reckon.Algorithm {
	return slices.DeleteFunc(reckon.Algorithms(), needsMove)
}

func needsMove(a reckon.Algorithm) bool {
	spec, _ := reckon.Lookup(a)
	return spec.NeedsMove
}
