// Package overlay makes the netcode visible: traces, rings and update markers
// on the arena, and cards for the network, the scheduler and the rivals.
//
// Each overlay is one file, one entry in newOverlays, and one row of the table in package choice.
//
// Cards never cover the arena. [Overlays.Layout] docks them around it and
// returns the room that is left, or on a small screen stacks them behind tabs.
// A card is painted a few times a second and copied in between, since its
// hundreds of letters would otherwise cost more than the match itself.
//
// Everything ages on the match's clock, so a pause holds the picture still.
// Overlays gather even while hidden, so one that is turned on in a pause is not blank.
package overlay

import (
	"reflect"
	"strconv"
	"strings"
	"time"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
	"deadreckon/net/transport"
)

// overlay is what each overlay does. One embeds [plain], and replaces the methods that it needs.
// A new value is made for each round.
type overlay interface {
	// update runs on every frame, even while the overlay is hidden. The rest run only while it is shown.
	update(o *Overlays)
	// drawFloor and drawAbove draw in cells, under the bodies and over them.
	drawFloor(c *paint.Canvas, o *Overlays)
	drawAbove(c *paint.Canvas, o *Overlays)
	// legend explains the signs that those two draw.
	legend(spec reckon.Spec) []entry
	cards() []card
}

// plain is an overlay that does nothing.
type plain struct{}

func (plain) update(*Overlays)                   {}
func (plain) drawFloor(*paint.Canvas, *Overlays) {}
func (plain) drawAbove(*paint.Canvas, *Overlays) {}
func (plain) legend(reckon.Spec) []entry         { return nil }
func (plain) cards() []card                      { return nil }

// Overlays draws over one match. In each frame call Update and Layout, draw the
// arena with DrawFloor and DrawAbove, then call Draw.
type Overlays struct {
	Shown      choice.Set
	Network    string               // the name of the simulated network, if there is one
	Conditions transport.Conditions // of that network
	Hint       string               // the keys that change the scheduler's budget and policy
	Recorded   bool                 // a replay fills the state
	Clock      func() time.Time     // paces the repainting of cards, and times a resting pointer
	Attention  *Attention           // nil, as in a lesson, keeps every label on show

	// In a pause the host measures nothing and may hear nothing, so these stand in for its answers.
	Asked  *reckon.Config                // the reckoning that the host will use next; may be nil
	Report func(inspect world.ID) []byte // the scheduler's report; nil unless paused

	source  *display.State
	level   *levels.Level
	now     moment
	view    paint.Viewport
	basis   basis
	focus   focus
	history history
	labels  labels
	contest *contest

	overlays []overlay // by Number
	dock     dock
}

// basis is what figures are being measured on. They start afresh when it changes.
type basis struct {
	serial     int
	config     reckon.Config
	label      string // the algorithm and its flags
	conditions transport.Conditions
	rate       int // 0 is what suits the algorithm
	observer   world.ID
	inForce    bool // false until the host has taken up config; nothing is measured until then
}

// moment is a time in the match, in ticks since the round was first seen.
type moment struct {
	origin world.Tick
	ticks  float64
}

func (m moment) of(tick world.Tick) float64 { return float64(tick.Since(m.origin)) }

// New returns the overlays of a first launch.
func New() *Overlays {
	o := &Overlays{Shown: choice.Default, Clock: time.Now, focus: focus{inspected: world.Nobody, compared: world.Nobody}}
	o.restart()
	return o
}

func (o *Overlays) restart() {
	o.overlays, o.history, o.contest = newOverlays(), history{}, nil
	clear(o.labels.until[:])
}

// newOverlays returns one of each, by number.
func newOverlays() []overlay {
	return []overlay{
		choice.Traces: new(traces),
		new(rings),
		new(markers),
		new(network),
		new(scheduler),
		new(rivals),
	}
}

// Jump makes the next Update forget all earlier frames, as after a seek in a recording.
func (o *Overlays) Jump() { o.level = nil }

// Update takes in a new frame. It returns the state's Interest, changed to ask for what the shown overlays need.
func (o *Overlays) Update(state *display.State) protocol.Interest {
	if o.source = state; state.Level == nil {
		return state.Interest
	}
	tick, fraction := state.Tick, state.Fraction
	if state.Level != o.level {
		o.level, o.now.origin = state.Level, tick
		o.restart()
	}
	o.now.ticks = o.now.of(tick) + fraction
	o.updateBasis()
	o.labels.update(o)
	o.focus.update(state, o.Shown)
	o.updateHistory()
	for _, each := range o.overlays[1:] {
		each.update(o)
	}

	interest := o.Shown.Ask(state.Interest, o.focus.compared, o.focus.inspected)
	if interest.Standby = state.Setup.Local && !interest.Truth; interest.Standby {
		interest.Truth = true // it crosses no network
	}
	return interest
}

func (o *Overlays) eachShown(do func(overlay)) {
	for n := choice.Number(1); n <= choice.Last && o.ready(); n++ {
		if o.Shown.Has(n) {
			do(o.overlays[n])
		}
	}
}

func (o *Overlays) updateBasis() {
	b, actual := &o.basis, settings(o.source.Setup.Reckon)
	config := actual
	if o.Asked != nil {
		config = settings(*o.Asked)
	}
	observer, rate := o.source.Observer, o.source.Setup.SendRate
	inForce := o.Asked == nil || reflect.DeepEqual(config, actual)
	if b.inForce != inForce || b.rate != rate || b.observer != observer || b.conditions != o.Conditions || !reflect.DeepEqual(config, b.config) {
		*b = basis{b.serial + 1, config, describeConfig(config, rate), o.Conditions, rate, observer, inForce}
		o.dock.repaint()
	}
}

// settings returns a Config without what the level and the transport add to it.
func settings(c reckon.Config) reckon.Config {
	c.Move, c.Hidden, c.Regions, c.Overhead = nil, nil, nil, 0
	return c
}

// describeConfig returns the algorithm's name and the flags that change it, like "sdr -threshold 2".
func describeConfig(c reckon.Config, rate int) string {
	words := c.Flags()[1:]
	if rate != 0 && rate != replicate.UsualRate(c) {
		words = append(words, "-rate", strconv.Itoa(rate))
	}
	return strings.Join(words, " ")
}

// ready reports whether there is a round to draw on.
func (o *Overlays) ready() bool { return o.source != nil && o.source.Level != nil }

// Click acts on a click or a tap at a point. On the arena it picks what to
// inspect or compare, and may still be a shot. It reports whether it fell on a card instead.
func (o *Overlays) Click(point paint.Vec) bool {
	if o.dock.click(point) {
		return true
	}
	if o.ready() && o.view.Visible().Contains(point) {
		const slack = 14 // points
		o.focus.pick(o.source, o.Shown, o.view.ToWorld(point), slack/o.view.Scale)
		o.dock.repaint()
	}
	return false
}

// DrawFloor draws what lies under the bodies. The canvas is in cells.
func (o *Overlays) DrawFloor(c *paint.Canvas) {
	o.eachShown(func(each overlay) { each.drawFloor(c, o) })
}

// DrawAbove draws what lies over the bodies. The canvas is in cells.
func (o *Overlays) DrawAbove(c *paint.Canvas) {
	o.eachShown(func(each overlay) { each.drawAbove(c, o) })
}

// Draw draws the cards, and notes where the arena is for Click.
func (o *Overlays) Draw(c *paint.Canvas, view paint.Viewport) {
	o.view = view
	o.drawDock(c)
}

// lifetime returns the ticks for which a trail or a marker lasts: about the same length of path at any pace.
func (o *Overlays) lifetime(kind world.Kind) float64 {
	ticks := 100 / o.source.Setup.Rules.Pace.Scale()
	if kind.IsDrone() {
		return ticks / 2.5
	}
	return ticks
}

func sighting(s display.Sample, radius float64) measure.Sighting {
	return measure.Sighting{ID: s.ID, Life: s.Life, Tick: s.Tick, Shown: measure.Flat(s.Shown), True: measure.Flat(s.True), Near: measure.Near(s.Distance, radius)}
}
