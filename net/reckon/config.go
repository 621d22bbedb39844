package reckon

import (
	"math"
	"time"
)

// Algorithm names a way to replicate movement.
type Algorithm string

// The algorithms.
const (
	EPADR     Algorithm = "epadr"     // error prediction, graded convergence and a policy by distance
	SDR       Algorithm = "sdr"       // first-order dead reckoning, from the DIS standard
	SDR2      Algorithm = "sdr2"      // SDR with acceleration
	Bands     Algorithm = "bands"     // SDR with EPADR's thresholds by distance
	PVB       Algorithm = "pvb"       // SDR with projective velocity blending
	Fixed     Algorithm = "fixed"     // position and velocity at a fixed interval
	Snapshot  Algorithm = "snapshot"  // delta-coded positions, interpolated in the past
	Exact     Algorithm = "exact"     // an update whenever the shared movement code goes astray
	Foresight Algorithm = "foresight" // coarse corrections to what the observer believes
)

// Algorithms lists every algorithm, the default first.
func Algorithms() []Algorithm {
	return []Algorithm{EPADR, SDR, SDR2, Bands, PVB, Fixed, Snapshot, Exact, Foresight}
}

// Mover is the game's movement code, static walls included. It returns where a
// body of the given width ends when it tries to move from one place by a step.
type Mover func(from, by Vec, width float64) Vec

// Config tunes an algorithm. Start from DefaultConfig, and give a Sender and
// its Receiver the same one. All but its functions survives encoding/json.
type Config struct {
	Algorithm Algorithm

	// Threshold, in cells, applies at every distance and turns the policy off.
	// Zero means the policy for EPADR, Bands and Foresight, and the algorithm's
	// own default for the rest. Fixed and Snapshot have no threshold.
	Threshold float64

	Converge time.Duration // T, the time a copy takes to reach a new line; 0 snaps
	Levels   int           // K, the level of convergence at which EPADR places a thing outright
	Settle   time.Duration // a turn counts once it has been steady for longer than this
	Radius   float64       // R, the radius of the observer's sensitive region

	Bands   []Band   // the policy, nearest first
	Motions []Motion // EPADR's table; the first row that matches wins
	Regions []Region

	Heartbeat  time.Duration // the longest silence about a thing; 0 sends no heartbeats
	Interval   time.Duration // the time between the updates of Fixed and Snapshot
	Delay      time.Duration // how far Snapshot shows things behind its newest news
	Budget     int           // Foresight's most payload bytes in any second; 0 is no limit
	PacketRate int           // packets a second that Foresight asks for among over 64 things; 0 is no limit

	// Move, if set, keeps copies out of walls. Exact and Foresight also predict with it.
	Move Mover `json:"-"`
}

// Band is one row of the policy by distance.
type Band struct {
	Reach    float64 // its outer edge, included, as a multiple of R; ignored in the last band, which has none
	Widths   float64 // the threshold, as a multiple of the thing's width
	EPFactor int     // the least EPFactor that sends an update
}

// Region is a rectangle with its own EPFactor threshold. For a thing inside it,
// edges included, the lower of the region's and the band's applies.
type Region struct {
	Min, Max Vec
	EPFactor int
}

func (r Region) contains(p Vec) bool {
	return p.X >= r.Min.X && p.X <= r.Max.X && p.Y >= r.Min.Y && p.Y <= r.Max.Y
}

const (
	avatarWidth    = 30  // the body that Rings describes
	sdrThreshold   = 30  // the SDR family's default
	exactThreshold = 0.5 // just clear of what rounding to the wire's grain can cause
)

// DefaultConfig returns the paper's parameters, but for T, which suits things
// six times as fast as the paper's. At the paper's pace, set Converge to a second.
func DefaultConfig(a Algorithm) Config {
	c := Config{
		Algorithm: a,
		Converge:  time.Second / 6,
		Levels:    3,
		Settle:    100 * time.Millisecond,
		Radius:    325,
		Bands:     []Band{{0.25, 0.5, 1}, {0.5, 0.7, 2}, {1, 1, 3}, {0, 2, 4}},
		Motions:   paperMotions(),
		Heartbeat: 2 * time.Second,
	}
	switch a {
	case Fixed:
		c.Interval = time.Second
	case Snapshot:
		c.Interval, c.Delay = time.Second/20, 100*time.Millisecond
	case Foresight:
		c.Budget, c.PacketRate, c.Heartbeat = 16000, 10, 0
	}
	return c
}

// Ring is a band as it applies to a body 30 cells across.
type Ring struct {
	Radius, Threshold float64 // in cells; Threshold is 0 if the algorithm has none
	EPFactor          int     // 0 if the algorithm does not predict errors
}

// Rings returns the rings in force, nearest first. The last one's radius is +Inf.
// Foresight scales these thresholds further, by how each thing moves.
func (c Config) Rings() []Ring {
	var rings []Ring
	for _, z := range newPolicy(c).zones {
		rings = append(rings, Ring{z.radius, z.threshold(avatarWidth), z.epFactor})
	}
	if threshold := c.flatThreshold(); threshold > 0 || c.periodic() {
		return rings[len(rings)-1:]
	}
	return rings
}

func (c Config) periodic() bool { return c.Algorithm == Fixed || c.Algorithm == Snapshot }

// flatThreshold returns the one threshold for all distances, or 0 if there is none.
func (c Config) flatThreshold() float64 {
	switch {
	case c.periodic():
		return 0
	case c.Threshold > 0:
		return c.Threshold
	case c.Algorithm == SDR, c.Algorithm == SDR2, c.Algorithm == PVB:
		return sdrThreshold
	case c.Algorithm == Exact:
		return exactThreshold
	}
	return 0
}

// inTicks converts a duration to ticks, taking a sixth of a second as exactly ten.
func inTicks(d time.Duration) float64 {
	return math.Round(d.Seconds()*TickRate*1000) / 1000
}

// wholeTicks rounds a duration to ticks, and only zero to zero.
func wholeTicks(d time.Duration) int {
	if d == 0 {
		return 0
	}
	return max(1, int(math.Round(inTicks(d))))
}
