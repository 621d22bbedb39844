package overlay

import (
	"time"

	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
)

// Attention is what a player in a fight is looking at. Labels would hide the fight, so they show only when that suggests it.
type Attention struct {
	Paused   bool
	Pointing bool      // the player neither moves nor fires, and has a mouse or a finger on the screen
	Pointer  paint.Vec // in points
}

const (
	glimpseTicks = 3 * world.TickRate // as a round starts
	changeTicks  = 4 * world.TickRate // after the player turns an overlay on, or what it shows changes
	fadeTicks    = world.TickRate / 2
	restTime     = 400 * time.Millisecond // longer than a pointer stops while it aims
)

// labels is when the words on the arena show.
type labels struct {
	shown   choice.Set
	basis   int
	until   [choice.Last + 1]float64 // by overlay, the tick at which all of its labels have gone
	restsAt paint.Vec
	since   time.Time
}

func (l *labels) update(o *Overlays) {
	const settling, tremor = world.TickRate, 8 // ticks in which a round's settings arrive; points
	for n := choice.Number(1); n <= choice.Last; n++ {
		if o.now.ticks > settling && (!l.shown.Has(n) || n == choice.Rings && l.basis != o.basis.serial) {
			l.until[n] = o.now.ticks + changeTicks
		}
	}
	l.shown, l.basis = o.Shown, o.basis.serial
	if a := o.Attention; a != nil && (!a.Pointing || a.Pointer.Dist(l.restsAt) > tremor) {
		l.restsAt, l.since = a.Pointer, o.Clock()
	}
}

// labelled returns the opacity of an overlay's labels.
func (o *Overlays) labelled(n choice.Number) float64 {
	if o.Attention == nil || o.Attention.Paused {
		return 1
	}
	return o.fadeBy(o.labels.until[n])
}

func (o *Overlays) fadeBy(tick float64) float64 { return paint.Clamp((tick - o.now.ticks) / fadeTicks) }

// pointedAt returns the place on the arena, in cells, where the pointer has come to rest.
func (o *Overlays) pointedAt() (at paint.Vec, ok bool) {
	if a := o.Attention; a != nil && a.Pointing && o.Clock().Sub(o.labels.since) >= restTime && o.view.Visible().Contains(a.Pointer) {
		return o.view.ToWorld(a.Pointer), true
	}
	return at, false
}
