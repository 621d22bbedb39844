package world

import (
	"math"
	"time"

	"deadreckon/levels"
)

// Ticks returns the whole number of ticks nearest to d.
func Ticks(d time.Duration) int { return int(math.Round(d.Seconds() * TickRate)) }

// Duration returns the time that a number of ticks takes.
func Duration(ticks int) time.Duration {
	return time.Duration(ticks/TickRate)*time.Second + time.Duration(ticks%TickRate)*time.Second/TickRate
}

// Heading returns the unit vector at an angle, in radians clockwise from east.
func Heading(angle float64) Vec {
	sin, cos := math.Sincos(angle)
	return Vec{X: cos, Y: sin}
}

// Angle returns the direction of v, as Heading takes it.
func Angle(v Vec) float64 { return math.Atan2(v.Y, v.X) }

// Turn returns the shortest rotation from one angle to another, within ±π.
func Turn(from, to float64) float64 {
	return to - from - 2*math.Pi*math.RoundToEven((to-from)/(2*math.Pi))
}

// At returns a level's point as a vector.
func At(p levels.Point) Vec { return Vec{X: p.X, Y: p.Y} }

// Finite reports whether v is free of NaN and infinities.
func Finite(v Vec) bool { return v.X-v.X == 0 && v.Y-v.Y == 0 }

// Middle returns the centre of every level.
func Middle() Vec { return Vec{X: levels.Width / 2, Y: levels.Height / 2} }

// MaxReach is longer than any straight line in a level.
const MaxReach = levels.Width + levels.Height
