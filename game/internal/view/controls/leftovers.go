package controls

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/view/paint"
)

// This file keeps what was meant for one screen from acting on the next.

const (
	doubleGap = 400 * time.Millisecond // at most, from a release to the next press of a double click or tap
	mouseSlop = 12                     // points between those presses
	thumbSlop = 40

	// ReactionTime is how long a player may go on fighting after the fight has left the screen.
	ReactionTime = time.Second
)

// leftovers is what Input remembers of the gestures under way.
type leftovers struct {
	pressAt    paint.Vec     // where the latest click or tap began
	pressLeft  time.Duration // until a press there no longer continues it
	pressStale bool          // the screen that it was meant for has gone

	repeatingKey Button // the key that the system repeats: the last one pressed, while it is down
	keyStale     bool   // it was pressed on an earlier screen
	lastTyped    rune
	ignoreLeft   time.Duration // until input counts again, after Interrupt
}

// NewScreen says that another page or screen has appeared. It gets neither the rest of a double click
// or tap, nor the repeats of what is already held down. Held keys still steer.
func (in *Input) NewScreen() {
	in.pressStale, in.keyStale, in.stickArrow.stale = true, true, true
	for b := range in.buttons {
		in.buttons[b].stale = true
	}
}

// Interrupt says that the fight has gone without warning. All input is ignored until the player can have noticed.
func (in *Input) Interrupt() { in.ignoreLeft = ReactionTime }

// Ignore says that a gesture has been acted on between frames, so that no frame does so again.
func (in *Input) Ignore(p Pointer) {
	in.pressAt, in.pressLeft, in.pressStale = p.Start, doubleGap, true
}

// Ignores reports whether a press that no frame has seen yet is left over from an earlier screen.
func (in *Input) Ignores(p Pointer) bool {
	return in.ignoreLeft > 0 || in.pressStale && in.continues(p)
}

// Settling reports whether a press might be ignored just now, or be taken as part of the last.
func (in *Input) Settling() bool { return in.ignoreLeft > 0 || in.pressLeft > 0 }

func (in *Input) continues(p Pointer) bool {
	slop := float64(thumbSlop)
	if p.ID == MousePointer {
		slop = mouseSlop
	}
	return in.pressLeft > 0 && p.Start.Dist(in.pressAt) <= slop
}

func (in *Input) dropLeftovers(d *Devices, dt time.Duration) {
	dt = min(dt, 100*time.Millisecond) // a click made during a stall arrives only after it
	in.pressLeft, in.ignoreLeft = max(in.pressLeft-dt, 0), max(in.ignoreLeft-dt, 0)
	for i := range in.Pointers {
		p := &in.Pointers[i]
		if p.Began {
			p.Double, p.Taken = in.continues(*p), in.Ignores(*p)
			if !p.Taken {
				in.pressAt, in.pressStale = p.Start, false
			}
		}
		if p.Double && p.Taken || p.Start == in.pressAt {
			in.pressLeft = doubleGap
		}
	}
	in.dropRepeatedText(d)
	if in.ignoreLeft > 0 {
		for b := range in.buttons {
			in.buttons[b].pressed, in.buttons[b].repeated = false, false
		}
		in.Typed, in.Wheel, in.stickArrow.repeated = nil, 0, false
		in.NewScreen()
	}
}

// dropRepeatedText drops what the system types for a key that was held before the screen appeared.
func (in *Input) dropRepeatedText(d *Devices) {
	stale := in.repeatingKey != 0 && in.keyStale
	fresh := slices.DeleteFunc(slices.Clone(d.Pressed), func(b Button) bool {
		return b.device() != Keyboard || b == Key(ebiten.KeyShiftLeft) || b == Key(ebiten.KeyShiftRight)
	})
	last := in.lastTyped
	if len(in.Typed) > 0 {
		in.lastTyped = in.Typed[len(in.Typed)-1]
	}
	if len(fresh) > 0 {
		// The old key's last repeat can share a frame with the new one's letter.
		for stale && len(in.Typed) > len(fresh) && in.Typed[0] == last {
			in.Typed = in.Typed[1:]
		}
		in.repeatingKey, in.keyStale = fresh[len(fresh)-1], false
	} else if stale {
		in.Typed = nil
	}
	if !slices.Contains(d.Down, in.repeatingKey) {
		in.repeatingKey = 0
	}
}
