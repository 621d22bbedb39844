package reckon

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

const (
	maxRows     = 64 // of bands or motions
	maxTickRate = 1000
)

// Validate reports the first setting that is out of range. A parameter is called by its flag's name.
func (c Config) Validate() error {
	if err := c.validateStream(); err != nil {
		return err
	}
	name := cmp.Or(c.Predict, c.spec().Predict, PredictNone)
	if _, known := lookupPredictor(name); !known {
		return fmt.Errorf("unknown predictor %q: choose one of %v", name, Predictors())
	}
	return nil
}

// validateStream checks all that a Receiver depends on.
func (c Config) validateStream() error {
	spec, ok := lookup(c.Algorithm)
	if !ok {
		return fmt.Errorf("%w %q: choose one of %v", ErrUnknownAlgorithm, c.Algorithm, Algorithms())
	}
	for _, p := range slices.Concat(standardParams, spec.Params) {
		if p.Name == "interval" && c.Interval == 0 && !spec.Has(p.Name) {
			continue
		}
		if err := p.check(p.Get(c)); err != nil {
			return err
		}
	}
	switch rate := c.units().rate; {
	case c.TickRate < 0 || c.TickRate > maxTickRate:
		return fmt.Errorf("tick rate is %d: it must be from 1 to %d a second, or 0 for %d", c.TickRate, maxTickRate, TickRate)
	case c.Grain != 0 && !within(c.Grain, 1e-12, maxLength):
		return fmt.Errorf("grain is %v: it must be from 1e-12 to %v, or 0 for a quarter", c.Grain, maxLength)
	case !within(c.Heading, 0, math.Pi):
		return fmt.Errorf("heading is %v: it must be an error of up to π radians, or 0 to send no headings", c.Heading)
	case c.PacketRate < 0 || c.PacketRate > max(rate, TickRate):
		return fmt.Errorf("packet rate is %d: it must be from 1 to %d a second, or 0 for no limit", c.PacketRate, max(rate, TickRate))
	case c.Overhead < 0 || c.Overhead > math.MaxUint16:
		return fmt.Errorf("overhead is %d: it must be from 0 to %d bytes", c.Overhead, math.MaxUint16)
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
