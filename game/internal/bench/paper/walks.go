package paper

import (
	"math"
	"math/rand/v2"
	"time"

	"deadreckon/net/lab/trace"
	"deadreckon/net/reckon"
)

// The paper's world and pace. It does not say how long its walks were.
const (
	worldWidth, worldHeight = 1000, 750
	walkSpeed               = 30 // cells a second
	walkLength              = 3 * time.Minute
	degree                  = math.Pi / 180
)

func worldMiddle() reckon.Vec { return reckon.Vec{X: worldWidth / 2, Y: worldHeight / 2} }

// walker steers an avatar through the paper's world.
type walker struct {
	random  *rand.Rand
	pos     reckon.Vec
	heading float64
	rows    []trace.Row
}

// walk repeats a manoeuvre from the paper's starting place until the time is up.
func walk(seed uint64, manoeuvre func(*walker)) (*trace.Trace, error) {
	const ticks = int(walkLength * reckon.TickRate / time.Second)
	w := &walker{random: rand.New(rand.NewPCG(seed, 2008)), pos: reckon.Vec{X: 100, Y: 600}}
	w.heading = w.between(0, 360*degree)
	for w.step(0); len(w.rows) < ticks; {
		manoeuvre(w)
	}
	return trace.New(w.rows[:ticks])
}

func (w *walker) between(low, high float64) float64 { return low + (high-low)*w.random.Float64() }

func towards(heading, distance float64) reckon.Vec {
	return reckon.Vec{X: math.Cos(heading), Y: math.Sin(heading)}.Scale(distance)
}

func (w *walker) bearing(to reckon.Vec) float64 { return math.Atan2(to.Y-w.pos.Y, to.X-w.pos.X) }

func inWorld(p reckon.Vec, margin float64) bool {
	return p.X >= margin && p.X <= worldWidth-margin && p.Y >= margin && p.Y <= worldHeight-margin
}

func (w *walker) step(speed float64) {
	w.pos = w.pos.Add(towards(w.heading, speed/reckon.TickRate))
	w.rows = append(w.rows, trace.Row{At: time.Duration(len(w.rows)) * time.Second / reckon.TickRate, Player: "avatar", Pos: w.pos})
}

// leg goes straight, unless that would leave the world. One leg in ten ends in a pause.
func (w *walker) leg(heading, seconds float64) {
	if !inWorld(w.pos.Add(towards(heading, seconds*walkSpeed)), trace.Body/2) {
		return
	}
	w.heading = heading
	for range int(seconds * reckon.TickRate) {
		w.step(walkSpeed)
	}
	if w.random.IntN(10) == 0 {
		for range int(w.between(0.5, 2) * reckon.TickRate) {
			w.step(0)
		}
	}
}

// brokenLine adds a leg of 1 to 6 s in any direction.
func brokenLine(w *walker) { w.leg(w.between(0, 360*degree), w.between(1, 6)) }

// continualTurning turns at 20° to 120° a second, either way, for 0.5 to 3 s.
// Near the world's edge it turns inward.
func continualTurning(w *walker) {
	rate := w.between(20, 120) * degree * float64(2*w.random.IntN(2)-1)
	for range int(w.between(0.5, 3) * reckon.TickRate) {
		if !inWorld(w.pos.Add(towards(w.heading, 2*trace.Body)), trace.Body) {
			rate = math.Copysign(120*degree, math.Sin(w.bearing(worldMiddle())-w.heading))
		}
		w.heading += rate / reckon.TickRate
		w.step(walkSpeed)
	}
}

// wandering picks a place up to 500 cells from the observer, and makes for it
// in legs of 1 to 4 s that stray up to 80° from the way.
func wandering(w *walker) {
	goal := worldMiddle().Add(towards(w.between(0, 360*degree), w.between(0, 500)))
	for inWorld(goal, trace.Body) && w.pos.Dist(goal) > 2*trace.Body {
		w.leg(w.bearing(goal)+w.between(-80, 80)*degree, w.between(1, 4))
	}
}
