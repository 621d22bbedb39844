package sim

import (
	"slices"

	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
)

// delays measures, on the host's own clock and in milliseconds, how late inputs are played and effects are shown.
type delays struct {
	input      measure.Mean // from a change of steering on a client to the host's playing it
	nearEffect measure.Mean // from the host's tick to the screen, for others' effects within R

	steering []steering // by player
}

// steering is the changes that one client has made and the host has yet to play, oldest first.
type steering struct {
	begun        bool
	last, played world.Vec // the newest on the client, and on the host
	waiting      []change
}

type change struct {
	to world.Vec
	at world.Tick
}

// observe follows each step.
func (d *delays) observe(m *Match) {
	const tickMS = 1000.0 / world.TickRate
	w := m.Host.World()
	d.steering = append(d.steering, make([]steering, max(len(m.Players)-len(d.steering), 0))...)
	for i, p := range m.Players {
		s, you := &d.steering[i], p.Setup.You
		b := w.Body(you)
		if b == nil || p.Setup.Round != m.Host.Round() {
			s.waiting = s.waiting[:0]
			continue
		}
		// A change that was overtaken before the host could play it waited as long as the one that overtook it.
		if played := slices.IndexFunc(s.waiting, func(c change) bool { return c.to == b.Steer }); played >= 0 && b.Steer != s.played {
			for _, c := range s.waiting[:played+1] {
				d.input.Add(float64(w.Tick.Since(c.at)) * tickMS)
			}
			s.waiting = slices.Delete(s.waiting, 0, played+1)
		}
		s.played = b.Steer
		if move := p.Move(); move != s.last {
			if s.begun {
				s.waiting = append(s.waiting, change{move, w.Tick})
			}
			s.last = move
		}
		s.begun = true
		// The host may never see a turn and its undoing, if both were lost.
		s.waiting = slices.DeleteFunc(s.waiting, func(c change) bool { return w.Tick.Since(c.at) > 2*world.TickRate })

		for _, e := range p.Effects {
			// A client makes up its own shots, spawns, and most ends of projectiles.
			told := e.Kind == world.Fired && e.Actor != you || e.Kind == world.Hurt || e.Kind == world.Destroyed || e.Kind == world.Took
			if told && e.At.Dist(b.Pos) <= p.Setup.Reckon.Radius {
				d.nearEffect.Add(float64(w.Tick.Since(e.Tick)) * tickMS)
			}
		}
	}
}
