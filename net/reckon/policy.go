package reckon

import (
	"cmp"
	"math"
)

// zone is a Band made ready for the inner loop.
type zone struct {
	radius, radiusSq float64
	cells, widths    float64 // one of the two is zero
	slope            float64 // of widths over squared distance, from the last zone's edge to this one's
	epFactor         int
}

func (z *zone) threshold(width float64) float64 { return z.cells + z.widths*width }

// ramp is threshold without its steps: across a zone it rises from the last zone's to its own.
func (z *zone) ramp(width, distanceSq float64) float64 {
	if z.slope == 0 {
		return z.threshold(width)
	}
	return (z.widths - z.slope*(z.radiusSq-distanceSq)) * width
}

// policy picks thresholds by distance. With the policy off its zones are all
// alike, and still tell updates apart by band.
type policy struct {
	zones []zone
	flat  bool // the policy is off
}

// newPolicy works in the game's units.
func newPolicy(c Config) policy {
	spec, cell := c.spec(), c.units().cell
	p, flat := policy{make([]zone, max(1, len(c.Bands))), true}, zone{epFactor: 1}
	switch {
	case !spec.Has("threshold") && !spec.Has("scale"):
	case c.Threshold > 0:
		flat.cells = c.Threshold
	case spec.Has("scale"):
		p.flat = false
	case spec.grains > 0:
		flat.cells = spec.grains / grain * cell
	case cell == 1:
		flat.cells = usualBody
	default:
		flat.widths = 1
	}
	for i, b := range c.Bands {
		z := flat
		if !p.flat {
			z = zone{widths: b.Widths * cmp.Or(c.Scale, 1), epFactor: b.EPFactor}
		}
		if !spec.Has("settle") {
			z.epFactor = 0
		}
		z.radius = b.Reach * c.Radius
		z.radiusSq = z.radius * z.radius
		p.zones[i] = z
	}
	last := &p.zones[len(p.zones)-1]
	last.radius, last.radiusSq = math.Inf(1), math.Inf(1)
	return p
}

// inCells converts the policy's lengths.
func (p policy) inCells(u units) policy {
	for i := range p.zones {
		z := &p.zones[i]
		z.radius, z.cells = z.radius/u.cell, z.cells/u.cell
		if z.radiusSq = z.radius * z.radius; i > 0 && i < len(p.zones)-1 && z.radiusSq > p.zones[i-1].radiusSq {
			z.slope = (z.widths - p.zones[i-1].widths) / (z.radiusSq - p.zones[i-1].radiusSq)
		}
	}
	return p
}

// band returns the index of the zone at a squared distance. It counts rather
// than searches, because a branch here cannot be predicted.
func (p *policy) band(distanceSq float64) (band int) {
	for i := range len(p.zones) - 1 { // the last has no edge
		beyond := 0
		if distanceSq > p.zones[i].radiusSq {
			beyond = 1
		}
		band += beyond
	}
	return band
}
