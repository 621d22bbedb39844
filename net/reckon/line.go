package reckon

import "math"

// Line is what an observer believes: the thing was at Pos on tick At, and carries on from there.
type Line struct {
	At       Tick
	Pos, Vel Vec
	Accel    Vec // units a second squared; zero but for SDR2
	TickRate int `json:",omitempty"` // 0 is 60
}

// PosAt returns where the line is on a tick, walls aside.
func (l Line) PosAt(now Tick) Vec { return l.after(float64(now.Since(l.At))) }

func (l Line) after(ticks float64) Vec {
	t := ticks * (1.0 / TickRate)
	if l.TickRate != 0 {
		t = ticks / float64(l.TickRate)
	}
	return l.Pos.Add(l.Vel.Add(l.Accel.Scale(t / 2)).Scale(t))
}

func (l Line) velAt(now Tick) Vec {
	return l.Vel.Add(l.Accel.Scale(float64(now.Since(l.At)) / TickRate))
}

const (
	grain    = 4         // steps to a cell on the wire
	maxGrain = 1<<30 - 1 // so that the difference of two values fits 32 bits
)

// point is a Vec as the wire carries it. Both sides keep these, never floats,
// so their lines are equal on any two machines.
type point struct{ x, y int32 }

func quantise(v Vec) point { return point{toGrain(v.X), toGrain(v.Y)} }

func toGrain(cells float64) int32 {
	if math.IsNaN(cells) {
		return 0
	}
	return int32(math.Round(max(-maxGrain, min(maxGrain, cells*grain))))
}

func clampGrain(n int64) int32 { return int32(max(-maxGrain, min(maxGrain, n))) }

func (p point) cells() Vec { return Vec{float64(p.x) / grain, float64(p.y) / grain} }

func (p point) add(q point) point {
	return point{clampGrain(int64(p.x) + int64(q.x)), clampGrain(int64(p.y) + int64(q.y))}
}

func (p point) sub(q point) point { return point{p.x - q.x, p.y - q.y} }

// wireLine is a straight Line as the wire carries it.
type wireLine struct {
	at       Tick
	pos, vel point
}

func (w *wireLine) line() Line { return Line{At: w.at, Pos: w.pos.cells(), Vel: w.vel.cells()} }

// straightAt is Line.PosAt, made cheap for the inner loop.
func (w *wireLine) straightAt(now Tick) Vec {
	t := float64(now.Since(w.at)) * (1.0 / TickRate)
	return Vec{(float64(w.pos.x) + float64(w.vel.x)*t) / grain, (float64(w.pos.y) + float64(w.vel.y)*t) / grain}
}
