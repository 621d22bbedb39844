package reckon

import "math"

// Measure is what a Motion looks at.
type Measure string

// The measures. Turn and SpeedChange need both velocities to be other than
// zero, and count only once they have settled.
const (
	Toggle      Measure = "toggle" // exactly one of this tick's and the last tick's velocity is zero
	Turn        Measure = "turn"   // degrees between the true and the reckoned velocity
	SpeedChange Measure = "speed"  // the true speed over the reckoned speed
	Custom      Measure = "custom" // Motion.Match, which counts at once
)

// Motion is a row of EPADR's table for error prediction.
type Motion struct {
	Name     string
	EPFactor int
	Measure  Measure
	Min, Max float64 // the range of a Turn or SpeedChange, both ends included
	Cause    Cause   // what Watch reports; OtherMotion if left out

	// Match decides a Custom motion. Only the Sender calls it. The truth is as in Situation.
	Match func(truth Thing, reckoned Line) bool `json:"-"`
}

// paperMotions lists the smaller turns first, so that they win the shared ends.
func paperMotions() []Motion {
	return []Motion{
		{Name: "start or stop", EPFactor: 4, Measure: Toggle, Cause: StartStop},
		{Name: "small turn", EPFactor: 1, Measure: Turn, Min: 40, Max: 80, Cause: SmallTurn},
		{Name: "medium turn", EPFactor: 2, Measure: Turn, Min: 80, Max: 120, Cause: MediumTurn},
		{Name: "large turn", EPFactor: 3, Measure: Turn, Min: 120, Max: 180, Cause: LargeTurn},
	}
}

const (
	restSpeed  = 1    // cells a second; anything slower is zero
	steadyTurn = 300  // degrees a second that a settling turn may still move
	slack      = 1e-9 // keeps a value on a boundary from falling off it by rounding
)

func cosDegrees(angle float64) float64 { return math.Cos(angle * math.Pi / 180) }

// motionRow is a Motion with its range as the inner loop wants it: cosines for a turn.
type motionRow struct {
	Motion
	low, high             float64
	toggle, turn, instant bool // Measure, without comparing strings; instant needs no settling
}

// motionTable classifies motions.
type motionTable struct {
	*tracker
	rows []motionRow
	rest float64 // restSpeed, in cells per 60 ticks
	// A thing that has not toggled is smooth if the cosine of its turn is above this.
	smoothCos float64
	// Only toggles and turns are listed, so smoothCos can be trusted.
	plain bool
}

func newMotionTable(motions []Motion, k *tracker) motionTable {
	table := motionTable{tracker: k, plain: true, rest: restSpeed / k.units.span(1)}
	for _, m := range motions {
		row := motionRow{m, m.Min - slack, m.Max + slack, m.Measure == Toggle, m.Measure == Turn, m.Measure == Toggle || m.Measure == Custom}
		switch m.Measure {
		case Turn:
			row.low, row.high = cosDegrees(m.Max)-slack, cosDegrees(m.Min)+slack
			table.smoothCos = max(table.smoothCos, row.high)
		case SpeedChange, Custom:
			table.plain = false
		}
		if row.Cause == noCause {
			row.Cause = OtherMotion
		}
		table.rows = append(table.rows, row)
	}
	return table
}

// smooth is the class of a motion that matches no row; row i is class i+1.
const smooth = 0

// surelySmooth settles the common case without a square root.
func (m *motionTable) surelySmooth(t *track, reckoned Vec) bool {
	along := t.heading.Dot(reckoned)
	return m.plain && !t.toggled && (t.speed == 0 || along > 0 && along*along > m.smoothCos*m.smoothCos*reckoned.Dot(reckoned))
}

func (m *motionTable) classify(t *track, reckoned *wireLine) uint8 {
	velocity := reckoned.vel.cells()
	speed, along := velocity.Len(), t.heading.Dot(velocity)
	bothMove := t.speed > 0 && speed >= m.rest
	for i := range m.rows {
		row, matches := &m.rows[i], false
		switch {
		case row.toggle:
			matches = t.toggled
		case row.turn:
			matches = bothMove && within(along, row.low*speed, row.high*speed)
		case row.Measure == SpeedChange:
			matches = bothMove && within(t.speed, row.low*speed, row.high*speed)
		default:
			matches = row.Match != nil && row.Match(m.judged(t), m.units.line(reckoned.line()))
		}
		if matches {
			return uint8(i + 1)
		}
	}
	return smooth
}
