// Package overlay makes the netcode visible: traces, rings and update markers
// on the arena, and cards for the network, the scheduler and the rivals.
//
// Cards never cover the arena. [Overlays.Layout] docks them around it and
// returns the room that is left, or on a small screen stacks them behind tabs.
// A card is painted a few times a second and copied in between, since its
// hundreds of letters would otherwise cost more than the match itself.
//
// Everything ages on the match's clock, so a pause holds the picture still.
package overlay

import (
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/reckon"
)

// Overlays draws over one client's match. In each frame call Update and Layout,
// draw the arena with DrawFloor and DrawAbove, then call Draw.
type Overlays struct {
	Shown   Set
	Network string           // the name of the simulated network, if there is one
	Hint    string           // the keys that change the scheduler's budget and policy
	Clock   func() time.Time // paces the repainting of cards

	client    *client.Client
	level     *levels.Level
	algorithm reckon.Algorithm
	now       moment
	view      paint.Viewport

	focus     focus
	traces    traces
	rings     rings
	markers   markers
	network   network
	scheduler scheduler

	dock    dock
	painted [cardCount]painted
}

// moment is a time in the match, in ticks since the round was first seen.
type moment struct {
	origin world.Tick
	ticks  float64
}

func (m moment) of(tick world.Tick) float64 { return float64(tick.Since(m.origin)) }

// New returns the overlays of a first launch.
func New() *Overlays {
	return &Overlays{Shown: Default, Clock: time.Now, focus: focus{inspected: world.Nobody, compared: world.Nobody}}
}

// Update takes in what the client's last Update found, and asks the host for what the shown overlays need.
func (o *Overlays) Update(cl *client.Client) {
	if o.client = cl; cl.Level() == nil {
		return
	}
	tick, fraction := cl.Tick()
	if cl.Level() != o.level {
		o.level, o.now.origin = cl.Level(), tick
		o.traces, o.markers, o.network, o.scheduler = traces{}, markers{}, network{}, scheduler{}
	}
	o.now.ticks, o.algorithm = o.now.of(tick)+fraction, cl.Setup().Reckon.Algorithm

	o.focus.update(cl, o.Shown)
	o.subscribe()
	o.traces.update(cl, &o.focus, o.now, o.Shown.Has(Traces))
	o.markers.update(cl, &o.focus, o.now)
	o.network.update(cl, o.now)
	o.scheduler.update(cl)
}

func (o *Overlays) subscribe() {
	interest := o.client.Interest()
	interest.Truth = o.Shown&Of(Traces, Updates, Network, Rivals) != 0
	interest.Scheduler, interest.Inspect, interest.Rivals = o.Shown.Has(Scheduler), world.Nobody, world.Nobody
	if interest.Scheduler {
		interest.Inspect = o.focus.inspected
	}
	if o.Shown.Has(Rivals) {
		interest.Rivals = o.focus.compared
	}
	o.client.SetInterest(interest)
}

// ready reports whether there is a round to draw on.
func (o *Overlays) ready() bool { return o.client != nil && o.client.Level() != nil }

// Click acts on a click or a tap at a point. On the arena it picks what to
// inspect or compare, and may still be a shot. It reports whether it fell on a card instead.
func (o *Overlays) Click(point paint.Vec) bool {
	if o.dock.click(point) {
		return true
	}
	if o.ready() && o.view.Visible().Contains(point) {
		const slack = 14 // points
		o.focus.pick(o.client, o.Shown, o.view.ToWorld(point), slack/o.view.Scale)
	}
	return false
}

// DrawFloor draws what lies under the bodies. The canvas is in cells.
func (o *Overlays) DrawFloor(c *paint.Canvas) {
	if !o.ready() {
		return
	}
	if o.Shown.Has(Rings) {
		o.rings.draw(c, o.client)
	}
	if o.Shown.Has(Traces) {
		o.traces.drawTrails(c, o.now.ticks)
	}
	if o.Shown.Has(Updates) {
		o.markers.draw(c, o.now.ticks)
	}
}

// DrawAbove draws what lies over the bodies. The canvas is in cells.
func (o *Overlays) DrawAbove(c *paint.Canvas) {
	if !o.ready() {
		return
	}
	if o.Shown.Has(Traces) {
		o.traces.drawTruth(c, o.client, o.now)
	}
	if o.Shown.Has(Scheduler) {
		drawBrackets(c, o.client.Thing(o.focus.inspected))
	}
	if o.Shown.Has(Rivals) {
		drawRivals(c, o.client)
	}
}

// Draw draws the cards, and notes where the arena is for Click.
func (o *Overlays) Draw(c *paint.Canvas, view paint.Viewport) {
	o.view = view
	o.drawDock(c)
}

// afterglow returns the ticks for which a trail or a marker lasts: about the same length of path at any pace.
func afterglow(cl *client.Client, kind world.Kind) float64 {
	ticks := 100 / cl.Setup().Rules.Pace.Scale()
	if kind.IsDrone() {
		return ticks / 2.5
	}
	return ticks
}
