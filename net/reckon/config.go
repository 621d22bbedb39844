package reckon

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// Mover is the game's movement code, static walls included. It returns where a
// body of the given width ends when it tries to move from one place by a step.
type Mover func(from, by Vec, width float64) Vec

// Config tunes an algorithm. Start from DefaultConfig, and give a Sender and
// its Receiver the same one. All but its functions survives encoding/json.
// Lengths are in the game's own units; the defaults suit a body 30 units wide,
// and InUnits converts them.
type Config struct {
	Algorithm Algorithm
	// Predict chooses the line to send; empty is the algorithm's default. Only a Sender needs it.
	Predict Predictor `json:",omitempty"`

	TickRate int     `json:",omitempty"` // ticks a second; 0 is 60
	Grain    float64 `json:",omitempty"` // the step of a position; 0 is a quarter

	// Height replicates Thing.Height too, and counts it in the error. Heading, if
	// above 0, replicates Thing.Heading, and is the error in radians that sends it.
	Height  bool    `json:",omitempty"`
	Heading float64 `json:",omitempty"`

	// Threshold applies at every distance and turns the policy off. Zero means the
	// policy for an algorithm that has one. For the rest it means 30 units, or the
	// thing's own width once Grain is changed; for Exact, two grains.
	Threshold float64
	Scale     float64 `json:",omitempty"` // multiplies the thresholds of Bands; 0 is 1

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
	PacketRate int           // the most packets a second that Foresight asks for; 0 is no limit
	Overhead   int           `json:",omitempty"` // the bytes that an empty packet costs; 0 is 50

	// Price multiplies the error that a packet of Foresight's must remove; 0 is 1.
	Price float64 `json:",omitempty"`

	Params map[string]float64 `json:",omitempty"` // a registered algorithm's own parameters

	// Move, if set, keeps copies out of walls. Exact and Foresight also predict with it.
	Move Mover `json:"-"`
	// Hidden, if set, tells a Sender which things its observer must not know of.
	// It is asked on every tick. A thing that becomes hidden is removed.
	Hidden func(ID) bool `json:"-"`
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

// usualBody is the width, in cells, that the defaults suit.
const usualBody = 30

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
	if defaults := c.spec().Defaults; defaults != nil {
		defaults(&c)
	}
	return c
}

// spec returns the zero Spec for an unknown algorithm.
func (c Config) spec() Spec {
	s, _ := lookup(c.Algorithm)
	return s
}

// Switch returns another algorithm's defaults, with what c says about the game:
// its units, walls, regions and radius. T, K, settling and the motions are kept
// too, and the bands if both algorithms start with the same. Thresholds and rates are not.
// A Predict that is set is kept, even through an algorithm that ignores it.
func (c Config) Switch(a Algorithm) Config {
	next, usual := DefaultConfig(a), DefaultConfig(c.Algorithm)
	next.TickRate, next.Grain, next.Height, next.Heading, next.Overhead = c.TickRate, c.Grain, c.Height, c.Heading, c.Overhead
	next.Radius, next.Regions, next.Motions, next.Move, next.Hidden = c.Radius, c.Regions, c.Motions, c.Move, c.Hidden
	keepChanged(&next.Predict, c.Predict, usual.Predict)
	keepChanged(&next.Converge, c.Converge, usual.Converge)
	keepChanged(&next.Levels, c.Levels, usual.Levels)
	keepChanged(&next.Settle, c.Settle, usual.Settle)
	if slices.Equal(next.Bands, usual.Bands) {
		next.Bands = c.Bands
	}
	return next
}

func keepChanged[T comparable](field *T, value, usual T) {
	if value != usual {
		*field = value
	}
}

// Ring is a band as it applies to a body of one width.
type Ring struct {
	Radius, Threshold float64 // Threshold is 0 if the algorithm has none
	EPFactor          int     // 0 if the algorithm does not predict errors
}

// Rings returns the rings in force, nearest first, for a body 120 grains wide:
// 30 units by default. The last one's radius is +Inf. Foresight's thresholds are
// those at which a lone thing pays for a packet; it multiplies them by the price,
// and widens them in a crowd.
func (c Config) Rings() []Ring { return c.rings(usualBody * c.units().cell) }

func (c Config) rings(width float64) (rings []Ring) {
	policy := newPolicy(c)
	for _, z := range policy.zones {
		rings = append(rings, Ring{z.radius, z.threshold(width), z.epFactor})
	}
	if policy.flat {
		return rings[len(rings)-1:]
	}
	return rings
}

// ErrorBound is how far an algorithm, by design, lets a copy within R leave the
// truth. Delay and loss in the network add to it.
type ErrorBound struct {
	Distance float64       // from a line that left the true path
	Converge time.Duration // for this long a copy may cut the corner between two lines; a large gap may take three times as long
	Interval time.Duration // a line may be this old before another is due
	Delay    time.Duration // a copy is shown this far behind the news
}

// ErrorBound returns the bounds for a body of some width.
func (c Config) ErrorBound(width float64) ErrorBound {
	bound := ErrorBound{Converge: c.Converge, Interval: seconds(c.Param("interval")), Delay: seconds(c.Param("delay"))}
	for _, ring := range c.rings(width) {
		if bound.Distance = max(bound.Distance, ring.Threshold); ring.Radius >= c.Radius {
			break
		}
	}
	return bound
}

// inTicks converts a duration to ticks, taking a sixth of a second at 60 Hz as exactly ten.
func (c Config) inTicks(d time.Duration) float64 {
	return math.Round(d.Seconds()*float64(c.units().rate)*1000) / 1000
}

// wholeTicks rounds a duration to ticks, and only zero to zero.
func (c Config) wholeTicks(d time.Duration) int {
	if d == 0 {
		return 0
	}
	return max(1, int(math.Round(c.inTicks(d))))
}

// PriceFactor returns the price, or 1 for an algorithm that has none. Divide other bids by it.
func (c Config) PriceFactor() float64 { return cmp.Or(c.Param("price"), 1) }
