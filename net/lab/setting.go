package lab

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"deadreckon/net/reckon"
)

// DefaultConverge is a T that suits people, who run about ten body widths a second.
const DefaultConverge = 100 * time.Millisecond

// Setting is an algorithm with the few knobs that the lab turns. A zero
// Threshold, Scale, Interval or Radius leaves the algorithm's default.
type Setting struct {
	Algorithm reckon.Algorithm
	Converge  time.Duration // T; 0 snaps
	Threshold float64       // one for all distances, in cells
	Scale     float64       // multiplies the threshold of each band
	Interval  time.Duration // of fixed and snapshot; snapshot shows things two intervals behind
	Radius    float64       // R, in cells
}

// Config returns the whole configuration. It has no heartbeats: in the lab
// every loss is found and repaired.
func (s Setting) Config() reckon.Config {
	c := reckon.DefaultConfig(s.Algorithm)
	c.Heartbeat, c.Converge, c.Threshold, c.Radius = 0, s.Converge, s.Threshold, cmp.Or(s.Radius, c.Radius)
	for i := range c.Bands {
		c.Bands[i].Widths *= cmp.Or(s.Scale, 1)
	}
	if s.Interval != 0 {
		c.Interval = s.Interval
		if s.Algorithm == reckon.Snapshot {
			c.Delay = 2 * s.Interval
		}
	}
	return c
}

// Validate reports a knob that is out of range, or that the algorithm lacks.
func (s Setting) Validate() error {
	if !(s.Scale >= 0) || math.IsInf(s.Scale, 0) {
		return fmt.Errorf("-scale must be above 0, not %g", s.Scale)
	}
	config := s.Config()
	if err := measurable(config); err != nil {
		return err
	}
	periodic := reckon.DefaultConfig(s.Algorithm).Interval > 0
	switch {
	case periodic && (s.Threshold != 0 || s.Scale != 0):
		return fmt.Errorf("%s has no threshold; set its -interval", s.Algorithm)
	case !periodic && s.Interval != 0:
		return fmt.Errorf("%s has no interval; set its -threshold", s.Algorithm)
	case s.Scale != 0 && len(config.Rings()) == 1:
		return fmt.Errorf("-scale needs thresholds by distance, which %s has not", s)
	}
	return nil
}

// String names the setting, as in "sdr 45" or "epadr ×1.5".
func (s Setting) String() string {
	switch {
	case s.Threshold != 0:
		return fmt.Sprintf("%s %g", s.Algorithm, s.Threshold)
	case s.Scale != 0:
		return fmt.Sprintf("%s ×%g", s.Algorithm, s.Scale)
	case s.Interval != 0:
		return fmt.Sprintf("%s %v", s.Algorithm, s.Interval)
	}
	return string(s.Algorithm)
}

// Flags returns the flags of deadreckon lab score that give the setting.
func (s Setting) Flags() string {
	flags := "-algo " + string(s.Algorithm)
	add := func(given bool, name string, value string) {
		if given {
			flags += " -" + name + " " + value
		}
	}
	add(s.Threshold != 0, "threshold", fmt.Sprint(s.Threshold))
	add(s.Scale != 0, "scale", fmt.Sprint(s.Scale))
	add(s.Interval != 0, "interval", s.Interval.String())
	add(s.Radius != 0, "radius", fmt.Sprint(s.Radius))
	add(s.Converge != DefaultConverge, "converge", s.Converge.String())
	return flags
}

// MarshalText gives a Setting in JSON as its flags.
func (s Setting) MarshalText() ([]byte, error) { return []byte(s.Flags()), nil }
