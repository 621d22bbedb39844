package display

import "deadreckon/game/internal/world"

// Path is where an avatar was shown on each tick of the last two seconds.
type Path struct {
	points [2 * world.TickRate]point // by tick
	last   struct {                  // frame
		point
		fraction float64
		life     uint8
	}
}

type point struct {
	known bool
	tick  world.Tick
	at    world.Vec
}

// Add takes the avatar in one frame, and interpolates the whole ticks since the frame before.
func (p *Path) Add(avatar *Thing, tick world.Tick, fraction float64) {
	ticks := tick.Since(p.last.tick)
	if p.last.known && p.last.life == avatar.Life && ticks < len(p.points) {
		span := float64(ticks) + fraction - p.last.fraction
		for i := 1; i <= ticks; i++ {
			passed := p.last.tick.Add(i)
			p.points[passed%world.Tick(len(p.points))] = point{true, passed, p.last.at.Lerp(avatar.Pos, (float64(i)-p.last.fraction)/span)}
		}
	}
	p.last.point, p.last.fraction, p.last.life = point{true, tick, avatar.Pos}, fraction, avatar.Life
}

// At returns where the avatar was shown at a tick.
func (p *Path) At(tick world.Tick) (_ world.Vec, known bool) {
	const lag = 6 // ticks by which the screen may be behind the host on a fast network
	if ahead := tick.Since(p.last.tick); ahead > 0 && ahead <= lag {
		return p.last.at, p.last.known
	}
	point := &p.points[tick%world.Tick(len(p.points))]
	return point.at, point.known && point.tick == tick
}
