package sim

import (
	"time"

	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// Conditions say how a result was made.
type Conditions struct {
	Flags      []string           `json:"flags"` // that repeat it, with the same command
	Seed       uint64             `json:"seed"`
	Pilot      PilotStyle         `json:"pilot"`
	Level      string             `json:"level"` // the first
	Mode       world.Mode         `json:"mode"`
	Pace       world.Pace         `json:"pace"`
	Algorithm  reckon.Algorithm   `json:"algorithm"`
	Predict    reckon.Predictor   `json:"predict"`    // the one in force; "" if the algorithm takes none
	Parameters map[string]float64 `json:"parameters"` // all of the algorithm's, by flag; times are in seconds
	Network    Network            `json:"network"`
}

// Network is a simulated network. A 0 or "" means that it has no such fault.
type Network struct {
	RTT      float64 `json:"rtt_ms"`
	Jitter   float64 `json:"jitter_ms"`
	Loss     float64 `json:"loss"`
	Dup      float64 `json:"dup"`
	Burst    float64 `json:"burst"`
	Capacity int     `json:"capacity"`
	Queue    float64 `json:"queue_ms"`
	Downlink string  `json:"downlink"`
	Uplink   string  `json:"uplink"`
}

// Describe returns the conditions that a match's settings give. The caller adds the flags, seed and pilot.
func Describe(level string, rules world.Rules, config reckon.Config, c transport.Conditions) Conditions {
	parameters := map[string]float64{}
	spec, _ := reckon.Lookup(config.Algorithm)
	for _, p := range spec.Params {
		parameters[p.Name] = p.Get(config)
	}
	if c.Queue == 0 && c.Queues() {
		c.Queue = transport.DefaultQueue
	}
	return Conditions{Level: level, Mode: rules.Mode, Pace: rules.Pace, Algorithm: config.Algorithm, Predict: config.Predictor(), Parameters: parameters,
		Network: Network{milliseconds(c.RTT), milliseconds(c.Jitter), c.Loss, c.Dup, c.Burst, c.Capacity, milliseconds(c.Queue), c.Downlink.Name(), c.Uplink.Name()}}
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
