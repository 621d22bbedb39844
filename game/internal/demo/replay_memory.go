package demo

import (
	"slices"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// Memory keeps what a live client's screen showed lately, for its killcam. So
// that shows nobody anywhere that the player had not already seen them.
type Memory struct {
	sampler Sampler
	level   *levels.Level
	ring    [killcamFrames + world.TickRate]Frame
	count   int
	shown   *world.Objectives
}

// Follow takes the client's last Update. If that told of the player's death, it returns the killcam.
func (m *Memory) Follow(c *display.State) (killcam *Killcam) {
	if c.Level != m.level {
		m.level, m.count, m.shown = c.Level, 0, nil
	}
	if m.level == nil {
		return nil
	}
	if o := c.Objectives; m.shown == nil || !o.Same(m.shown) {
		m.shown = new(o.Clone())
	}
	m.sampler.Sample(c, func(tick world.Tick) *Frame {
		f := &m.ring[m.count%len(m.ring)]
		*f = Frame{Tick: tick, Bodies: f.Bodies[:0], Events: f.Events[:0], Objectives: m.shown}
		m.count++
		return f
	}, func(kills []Kill) {
		for _, kill := range slices.Backward(kills) { // after a stall, there may be several deaths
			if kill.Victim == c.Setup.You {
				killcam = m.killcam(c, kill)
				break
			}
		}
	})
	return killcam
}

func (m *Memory) killcam(c *display.State, kill Kill) *Killcam {
	var frames []Frame
	for n := max(m.count-len(m.ring), 0); n < m.count; n++ {
		f := &m.ring[n%len(m.ring)]
		frames, *f = append(frames, *f), Frame{} // its slices go with it
	}
	m.count = 0
	setup := c.Setup
	start := Note{Round: &Round{Number: setup.Round, Rules: setup.Rules, Level: m.level}, Settings: &Settings{Reckon: setup.Reckon, You: setup.You}}
	for _, p := range c.Players() {
		start.Players = append(start.Players, PlayerOf(p))
	}
	notes := []Note{start, {Frame: len(frames) - 1, Kills: []Kill{kill}}}
	d, err := New(FromGuest, notes, len(frames), func(n int) *Frame { return &frames[n] })
	if err != nil {
		return nil // the client has checked all the same things
	}
	return NewKillcam(d, d.Kills[0])
}
