// Package arena shows a match and makes it heard: the level, the bodies, the
// effects, and the readouts around them.
//
// A [View] only reads a [display.State], from a client or a replay.
// Update turns the frame's events into
// particles, sounds and messages, and Draw paints. Particles run on the match's
// clock, so they freeze and slow with it; messages run on the wall's.
package arena

import (
	"time"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/sound"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/reckon"
)

// Options say what a frame shows.
type Options struct {
	HUD        bool // the readouts, the feed and the messages
	Scoreboard bool
	Quiet      bool // no feed and no messages, as under the end screen
	Shake      bool
	Laser      bool // a line along the aim, for a stick or a thumb
	Bright     bool // no dimming beyond R

	MenuButton bool           // keep the left end of the top bar free: see [View.MenuButton]
	Waiting    bool           // the player has no avatar only until the next round
	Foot       float64        // points at the foot of [View.Field] that messages must leave free
	Badge      string         // a line to show at the top, such as "Paused"
	Reckoning  *reckon.Config // to show in place of the host's present one; may be nil

	// Across, if positive, shows about that many cells along the area's shorter side, around the observer.
	Across float64

	// If set, these draw in cells: under the bodies, and over them but under every readout.
	Floor, Above func(*paint.Canvas)
}

// View draws one player's screen. Call Update and then Draw, once a frame.
type View struct {
	state   *display.State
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

	news    news
	covered bool // a menu or the scoreboard hides the news

	jumped bool
}

// New returns a view that plays its sounds on speaker, which may be nil.
func New(speaker *sound.Speaker) *View {
	v := &View{speaker: speaker}
	v.layout.view.Scale = 1
	return v
}

// Update takes in a new frame, which Draw goes on reading. elapsed is the real time since the last call.
func (v *View) Update(state *display.State, elapsed time.Duration) {
	v.state = state
	wall := min(elapsed.Seconds(), longestFrame)
	v.news.age(wall)
	if state.Level == nil {
		return
	}
	observer, eye := state.Observer, state.Eye
	if state.Level != v.level || v.jumped {
		v.restart(eye)
	}
	if v.jumped {
		v.news, v.jumped, wall = caughtUp(state), false, 1
		v.news.briefing.playing, v.news.briefing.team = v.role()
		v.news.streaks.Follow(&state.Match)
	}
	step := v.stepClock()
	v.watch(observer, eye, wall)
	v.particles.step(step)
	v.stepMotions(step)
	v.heal(wall)
	for _, event := range state.Effects {
		v.show(event)
	}
	for _, hit := range state.Hits {
		v.markHit(hit.At)
	}
	v.gatherNews()
	v.followBriefing(wall)
}

// longestFrame is the most seconds by which one frame moves an animation.
const longestFrame = 0.25

// Jump makes the next Update forget all earlier frames, as after a seek in a recording.
func (v *View) Jump() { v.jumped = true }

func (v *View) restart(eye paint.Vec) {
	v.level, v.sight.eye = v.state.Level, eye
	v.tick, v.fraction = v.state.Tick, v.state.Fraction
	v.particles.live, v.wounds = v.particles.live[:0], v.wounds[:0]
	clear(v.motions[:])
	v.announceRound()
}

// stepClock returns the seconds of match time since the last frame.
func (v *View) stepClock() float64 {
	tick, fraction := v.state.Tick, v.state.Fraction
	step := max(0, min(longestFrame, (float64(tick.Since(v.tick))+fraction-v.fraction)/world.TickRate))
	v.tick, v.fraction, v.seconds = tick, fraction, v.seconds+step
	return step
}

// watch keeps the bright region on the observer, and lifts the dimness while there is none alive.
func (v *View) watch(observer world.ID, eye paint.Vec, seconds float64) {
	const fadeSeconds = 0.3
	v.sight.eye, v.sight.radius = eye, v.state.Setup.Reckon.Radius
	if v.state.Thing(observer) == nil {
		seconds = -seconds
	}
	v.sight.depth = paint.Clamp(v.sight.depth + seconds/fadeSeconds)
}

// Viewport returns where the last Draw put the world, shake aside.
func (v *View) Viewport() paint.Viewport { return v.layout.view }

// Field returns the room that the last Draw left between the bars.
func (v *View) Field() paint.Rect { return v.layout.field }

// MenuButton returns the place in the top bar that [Options.MenuButton] keeps free.
func (v *View) MenuButton() paint.Rect {
	bar := v.layout.top
	return bar.CutLeft(menuWidth).Inset(1, 1)
}

// Arrange lays the view out without drawing it.
func (v *View) Arrange(screen paint.Screen, area paint.Rect, options Options) {
	v.covered = options.Quiet || options.Scoreboard
	if v.layout = arrange(screen, area, options.HUD, v.sight.eye); options.Across > 0 {
		v.layout = closeUp(screen, area, options.HUD, v.sight.eye, options.Across)
	}
}

// Draw arranges the view, and paints all of area.
func (v *View) Draw(c *paint.Canvas, area paint.Rect, options Options) {
	v.Arrange(c.Screen(), area, options)
	if v.state == nil || v.state.Level == nil {
		c.Fill(area, paint.Night)
		v.drawStatus(c, area, options)
		return
	}
	view := v.layout.view
	if options.Shake {
		view.Origin = c.Screen().Snap(view.Origin.Add(v.shake()))
	}
	c.FillAround(area, view.Visible(), paint.Night)
	c.Reserve(v.layout.top)
	c.Reserve(v.layout.bottom)
	v.drawWorld(c, view, options)
	if options.HUD {
		v.drawHUD(c, options)
	}
	field := v.layout.field
	field.CutBottom(options.Foot)
	switch {
	case options.Scoreboard:
		v.drawScoreboard(c, field)
	case v.drawStatus(c, field, options):
	case options.HUD && !options.Quiet:
		v.drawNews(c, field, area, options.Badge)
	}
}

func (v *View) drawWorld(c *paint.Canvas, view paint.Viewport, options Options) {
	seen := v.sight
	if options.Reckoning != nil {
		seen.radius = options.Reckoning.Radius
	}
	if options.Bright {
		seen.depth = 0
	}
	c.Clip(view.Visible())
	c.EnterWorld(view)
	v.ground.draw(c, view, v.state.Level, seen)
	v.particles.draw(c, seen, true)
	v.drawMarks(c, true)
	v.drawFixtures(c, seen)
	if options.Floor != nil {
		options.Floor(c)
	}
	v.drawBodies(c, seen, options.Laser)
	v.drawMarks(c, false)
	if options.Above != nil {
		options.Above(c)
	}
	v.particles.draw(c, seen, false)
	v.drawWounds(c)
	c.LeaveWorld()
	v.drawTags(c, view, seen)
	v.drawMarkLabels(c, view)
	c.Unclip()
}
