// Package arena shows a match and makes it heard: the level, the bodies, the
// effects, and the readouts around them.
//
// A [View] only reads its client. Update turns the frame's events into
// particles, sounds and messages, and Draw paints. Particles run on the match's
// clock, so they freeze and slow with it; messages run on the wall's.
package arena

import (
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/sound"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// Options say what a frame shows.
type Options struct {
	HUD        bool // the readouts, the feed and the messages
	Scoreboard bool
	Shake      bool
	Laser      bool // a line along the aim, for a stick or a thumb
	Bright     bool // no dimming beyond R

	// If set, these draw in cells: under the bodies, and over them but under every readout.
	Floor, Above func(*paint.Canvas)
}

// View draws one client's match. Call Update and then Draw, once a frame.
type View struct {
	client  *client.Client
	speaker *sound.Speaker
	level   *levels.Level // of the round that the rest belongs to
	layout  layout
	ground  ground
	sight   sight

	tick      world.Tick
	fraction  float64
	seconds   float64 // on the match's clock
	particles particles
	motions   [world.MaxBodies]motion
	wounds    []wound
	trauma    float64 // from 0 to 1; the screen shakes by its square

	names []paint.Rect // of this frame
	news  news
}

// New returns a view that plays its sounds on speaker, which may be nil.
func New(speaker *sound.Speaker) *View {
	v := &View{speaker: speaker}
	v.layout.view.Scale = 1
	return v
}

// Update takes in what the client's last Update found. elapsed is the real time since the last call.
func (v *View) Update(cl *client.Client, elapsed time.Duration) {
	v.client = cl
	wall := min(elapsed.Seconds(), longestFrame)
	v.news.age(wall)
	if cl.Level() == nil {
		return
	}
	observer, eye := cl.Observer()
	if cl.Level() != v.level {
		v.startRound(eye)
	}
	step := v.stepClock()
	v.watch(observer, eye, wall)
	v.particles.step(step)
	v.stepMotions(step)
	v.heal(wall)
	for _, event := range cl.Effects() {
		v.show(event)
	}
	v.gatherNews()
}

// longestFrame is the most seconds by which one frame moves an animation.
const longestFrame = 0.25

func (v *View) startRound(eye paint.Vec) {
	v.level, v.sight.eye = v.client.Level(), eye
	v.tick, v.fraction = v.client.Tick()
	v.particles.live, v.wounds = v.particles.live[:0], v.wounds[:0]
	clear(v.motions[:])
	v.announceRound()
}

// stepClock returns the seconds of match time since the last frame.
func (v *View) stepClock() float64 {
	tick, fraction := v.client.Tick()
	step := max(0, min(longestFrame, (float64(tick.Since(v.tick))+fraction-v.fraction)/world.TickRate))
	v.tick, v.fraction, v.seconds = tick, fraction, v.seconds+step
	return step
}

// watch keeps the bright region on the observer, and lifts the dimness while there is none alive.
func (v *View) watch(observer world.ID, eye paint.Vec, seconds float64) {
	const fadeSeconds = 0.3
	v.sight.eye, v.sight.radius = eye, v.client.Setup().Reckon.Radius
	if v.client.Thing(observer) == nil {
		seconds = -seconds
	}
	v.sight.depth = paint.Clamp(v.sight.depth + seconds/fadeSeconds)
}

// Viewport returns where the last Draw put the world, shake aside.
func (v *View) Viewport() paint.Viewport { return v.layout.view }

// Draw paints all of area.
func (v *View) Draw(c *paint.Canvas, area paint.Rect, options Options) {
	v.layout = arrange(c.Screen(), area, options.HUD, v.sight.eye)
	if v.client == nil || v.client.Level() == nil {
		c.Fill(area, paint.Night)
		v.drawStatus(c, area)
		return
	}
	view := v.layout.view
	if options.Shake {
		view.Origin = c.Screen().Snap(view.Origin.Add(v.shake()))
	}
	fillAround(c, area, view.Visible())
	v.drawWorld(c, view, options)
	if options.HUD {
		v.drawHUD(c)
	}
	if options.Scoreboard {
		v.drawScoreboard(c, v.layout.field)
	} else if options.HUD {
		v.drawNews(c, v.layout.field, area)
	}
	v.drawStatus(c, v.layout.field)
}

// fillAround fills what the world leaves of area. Painting under it would cost a whole screen's pixels.
func fillAround(c *paint.Canvas, area, hole paint.Rect) {
	c.Fill(area.CutTop(hole.Y-area.Y), paint.Night)
	c.Fill(area.CutBottom(area.H-hole.H), paint.Night)
	c.Fill(area.CutLeft(hole.X-area.X), paint.Night)
	c.Fill(area.CutRight(area.W-hole.W), paint.Night)
}

func (v *View) drawWorld(c *paint.Canvas, view paint.Viewport, options Options) {
	seen := v.sight
	if options.Bright {
		seen.depth = 0
	}
	c.Clip(view.Visible())
	c.EnterWorld(view)
	v.ground.draw(c, view, v.client.Level(), seen)
	v.particles.draw(c, seen, true)
	v.drawFixtures(c, seen)
	if options.Floor != nil {
		options.Floor(c)
	}
	v.drawBodies(c, seen, options.Laser)
	v.particles.draw(c, seen, false)
	if options.Above != nil {
		options.Above(c)
	}
	v.drawWounds(c)
	c.LeaveWorld()
	v.drawTags(c, view, seen)
	c.Unclip()
}
