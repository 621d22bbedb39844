package reckon

import "math"

// zone is a Band made ready for the inner loop.
type zone struct {
	radius, radiusSq float64
	cells, widths    float64 // one of the two is zero
	near             bool    // within R/2, with the policy on
	epFactor         int
}

func (z *zone) threshold(width float64) float64 { return z.cells + z.widths*width }

// policy picks thresholds by distance. With the policy off its zones are all
// alike, and still tell updates apart by band.
type policy struct{ zones []zone }

func newPolicy(c Config) policy {
	zones := make([]zone, max(1, len(c.Bands)))
	for i, b := range c.Bands {
		z := zone{radius: b.Reach * c.Radius, widths: b.Widths, epFactor: b.EPFactor, near: b.Reach <= 0.5 && i < len(c.Bands)-1}
		if c.Algorithm == Foresight && i < len(c.Bands)-1 {
			z.widths *= nearLeeway
		}
		if flat := c.flatThreshold(); flat > 0 || c.periodic() {
			z.cells, z.widths, z.epFactor, z.near = flat, 0, 1, false
		}
		if c.Algorithm != EPADR {
			z.epFactor = 0
		}
		z.radiusSq = z.radius * z.radius
		zones[i] = z
	}
	last := &zones[len(zones)-1]
	last.radius, last.radiusSq = math.Inf(1), math.Inf(1)
	return policy{zones}
}

// band returns the index of the zone at a squared distance. It counts rather
// than searches, because a branch here cannot be predicted.
func (p policy) band(distanceSq float64) (band int) {
	for i := range p.zones {
		beyond := 0
		if distanceSq > p.zones[i].radiusSq {
			beyond = 1
		}
		band += beyond
	}
	return band
}
