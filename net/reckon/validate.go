package reckon

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// Limits on a Config.
const (
	maxDuration = time.Minute
	maxLength   = 1e9
	maxLevels   = 16
	maxRows     = 64
	minBudget   = 64 // the largest record must fit
	maxBudget   = 10_000_000
)

// Validate reports the first setting that is out of range, by name.
func (c Config) Validate() error {
	if !slices.Contains(Algorithms(), c.Algorithm) {
		return fmt.Errorf("unknown algorithm %q: choose one of %v", c.Algorithm, Algorithms())
	}
	for _, d := range []struct {
		name  string
		value time.Duration
	}{{"converge", c.Converge}, {"settle", c.Settle}, {"heartbeat", c.Heartbeat}, {"interval", c.Interval}, {"delay", c.Delay}} {
		if d.value < 0 || d.value > maxDuration {
			return fmt.Errorf("%s is %v: it must be from 0 to %v", d.name, d.value, maxDuration)
		}
	}
	switch {
	case !within(c.Threshold, 0, maxLength):
		return fmt.Errorf("threshold is %v: it must be from 0 to %v cells", c.Threshold, maxLength)
	case !within(c.Radius, 0, maxLength) || c.Radius == 0:
		return fmt.Errorf("radius is %v: it must be above 0 and at most %v cells", c.Radius, maxLength)
	case c.Levels < 0 || c.Levels > maxLevels:
		return fmt.Errorf("levels is %d: it must be from 0 to %d", c.Levels, maxLevels)
	case c.periodic() && c.Interval == 0:
		return fmt.Errorf("%s needs an interval above 0", c.Algorithm)
	case c.Budget != 0 && (c.Budget < minBudget || c.Budget > maxBudget):
		return fmt.Errorf("budget is %d: it must be from %d to %d bytes a second, or 0 for no limit", c.Budget, minBudget, maxBudget)
	case c.PacketRate < 0 || c.PacketRate > TickRate:
		return fmt.Errorf("packet rate is %d: it must be from 1 to %d a second, or 0 for no limit", c.PacketRate, TickRate)
	}
	return errors.Join(validateBands(c.Bands), validateMotions(c.Motions), validateRegions(c.Regions))
}

// within is false for NaN.
func within(x, low, high float64) bool { return x >= low && x <= high }

func validateBands(bands []Band) error {
	if len(bands) == 0 || len(bands) > maxRows {
		return fmt.Errorf("there are %d bands: there must be from 1 to %d", len(bands), maxRows)
	}
	inner := 0.0
	for i, b := range bands {
		switch {
		case i < len(bands)-1 && !(b.Reach > inner && b.Reach <= maxLength):
			return fmt.Errorf("band %d reaches %v: it must reach beyond %v", i+1, b.Reach, inner)
		case !(b.Widths > 0 && b.Widths <= maxLength):
			return fmt.Errorf("band %d has a threshold of %v widths: it must be above 0", i+1, b.Widths)
		case b.EPFactor < 1:
			return fmt.Errorf("band %d has EPFactor %d: it must be at least 1", i+1, b.EPFactor)
		}
		inner = b.Reach
	}
	return nil
}

func validateMotions(motions []Motion) error {
	if len(motions) > maxRows {
		return fmt.Errorf("there are %d motions: the limit is %d", len(motions), maxRows)
	}
	for _, m := range motions {
		switch {
		case m.EPFactor < 0:
			return fmt.Errorf("motion %q has EPFactor %d: it must not be negative", m.Name, m.EPFactor)
		case !slices.Contains([]Measure{Toggle, Turn, SpeedChange, Custom}, m.Measure):
			return fmt.Errorf("motion %q has the unknown measure %q", m.Name, m.Measure)
		case m.Measure == Turn && !(within(m.Min, 0, m.Max) && m.Max <= 180):
			return fmt.Errorf("motion %q spans %v° to %v°: it needs 0 ≤ min ≤ max ≤ 180", m.Name, m.Min, m.Max)
		case m.Measure == SpeedChange && !within(m.Min, 0, m.Max):
			return fmt.Errorf("motion %q spans %v to %v: it needs 0 ≤ min ≤ max", m.Name, m.Min, m.Max)
		}
	}
	return nil
}

func validateRegions(regions []Region) error {
	for i, r := range regions {
		switch {
		case !(r.Min.X <= r.Max.X && r.Min.Y <= r.Max.Y):
			return fmt.Errorf("region %d runs from %v to %v: its minimum must not exceed its maximum", i+1, r.Min, r.Max)
		case r.EPFactor < 1:
			return fmt.Errorf("region %d has EPFactor %d: it must be at least 1", i+1, r.EPFactor)
		}
	}
	return nil
}
