// Package controls turns keyboard, mouse, gamepad and touch into one vocabulary.
//
// [Devices.Poll] is the only code that reads hardware. [Input] works on what it
// reports, so tests can play any device. Whoever handles a button or a finger
// first may take it, which hides it from those who ask later in the frame.
package controls

import (
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/view/paint"
)

const (
	deadZone    = 0.25
	repeatAfter = 350 * time.Millisecond
	repeatEvery = 70 * time.Millisecond
)

// Input is the state of every device.
type Input struct {
	Bindings Bindings
	Device   Device    // the one used last
	Pointers []Pointer // fingers, and the mouse while its left button is down
	Cursor   paint.Vec
	Hovered  bool // the mouse moved in this frame
	Wheel    float64
	Typed    []rune
	// Composing is what an input method shows but has not committed.
	Composing string

	buttons       [buttonEnd]buttonState
	tapped        [Menu + 1]bool // by on-screen buttons
	left, right   paint.Vec
	stickArrow    buttonState // the left stick, as a menu's arrow key
	stickWay      paint.Vec
	wheelFraction float64
	unfocused     bool
	started       bool
	sticks        [2]stick
	aim           paint.Vec
	byCursor      bool
	leftovers
}

// Pointer is one press of a finger or the mouse, up to and including the frame in which it ends.
type Pointer struct {
	ID           PointerID
	Start, At    paint.Vec
	Began, Ended bool
	Taken        bool
	Double       bool // it closely follows another press in the same place
}

// Gesture is one event of a browser, while that is still being dispatched: the end of a click or tap, a key, or a shortcut.
type Gesture struct {
	Pointer *Pointer
	Key     Button
	Command rune // as Input.Command gives it
}

// PointerID tells apart the pointers that are down at once.
type PointerID int

// MousePointer is the ID of the mouse.
const MousePointer PointerID = -1

type buttonState struct {
	held, pressed, repeated bool
	stale                   bool // pressed on an earlier screen, so it does not repeat
	untilRepeat             time.Duration
}

// update holds a button only if it saw the press, so one that was let go unseen cannot stick.
func (b *buttonState) update(down, pressed bool, dt time.Duration) {
	b.held, b.pressed, b.repeated = pressed || b.held && down, pressed, pressed
	if pressed {
		b.untilRepeat, b.stale = repeatAfter, false
	} else if b.untilRepeat -= min(dt, repeatEvery); b.held && !b.stale && b.untilRepeat <= 0 {
		b.repeated, b.untilRepeat = true, repeatEvery
	}
}

// Update starts a frame that lasted dt.
func (in *Input) Update(d *Devices, dt time.Duration) {
	lostFocus := d.Unfocused && !in.unfocused
	in.unfocused = d.Unfocused
	in.Hovered = in.started && d.Cursor != in.Cursor && len(d.Touches) == 0
	in.Cursor, in.Wheel, in.started = d.Cursor, d.Wheel, true
	in.left, in.right = beyondDeadZone(d.Left), beyondDeadZone(d.Right)
	clear(in.tapped[:])
	for b := range buttonEnd {
		in.buttons[b].update(slices.Contains(d.Down, b) && !lostFocus, slices.Contains(d.Pressed, b), dt)
	}
	way := mainDirection(in.left)
	in.stickArrow.update(way != paint.Vec{}, way != paint.Vec{} && way != in.stickWay, dt)
	in.stickWay = way
	in.updatePointers(d)
	in.updateText(d)
	in.dropLeftovers(d, dt)

	switch {
	case len(d.Touches) > 0:
		in.Device = Touchscreen
	case len(d.Pressed) > 0:
		in.Device = d.Pressed[0].device()
	case in.left != paint.Vec{} || in.right != paint.Vec{}:
		in.Device = Gamepad
	case in.Hovered:
		in.Device = Mouse
	}
}

// updatePointers drops a cancelled touch without ending it, so that it chooses nothing.
func (in *Input) updatePointers(d *Devices) {
	in.Pointers = slices.DeleteFunc(in.Pointers, func(p Pointer) bool {
		return p.Ended || slices.Contains(d.Cancelled, ebiten.TouchID(p.ID))
	})
	for i := range in.Pointers {
		in.Pointers[i].Began, in.Pointers[i].Ended = false, true
	}
	follow := func(id PointerID, at paint.Vec) {
		if p := in.Pointer(id); p != nil {
			p.At, p.Ended = at, false
		} else {
			in.Pointers = append(in.Pointers, Pointer{ID: id, Start: at, At: at, Began: true})
		}
	}
	for _, touch := range d.Touches {
		follow(PointerID(touch.ID), touch.At)
	}
	if in.buttons[MouseLeft].held {
		follow(MousePointer, in.Cursor)
	}
}

// Pointer returns the pointer with that ID, or nil.
func (in *Input) Pointer(id PointerID) *Pointer {
	if i := slices.IndexFunc(in.Pointers, func(p Pointer) bool { return p.ID == id }); i >= 0 {
		return &in.Pointers[i]
	}
	return nil
}

// TakePress returns a free pointer that went down inside area in this frame, or nil.
func (in *Input) TakePress(area paint.Rect) *Pointer { return in.takePress(area.Contains) }

func (in *Input) takePress(inside func(paint.Vec) bool) *Pointer {
	for i := range in.Pointers {
		if p := &in.Pointers[i]; p.Began && !p.Taken && inside(p.At) {
			p.Taken = true
			return p
		}
	}
	return nil
}

// Take reports whether any of the buttons was pressed in this frame, and hides that press until its release.
func (in *Input) Take(buttons ...Button) (pressed bool) {
	for _, b := range buttons {
		if in.buttons[b].pressed {
			in.buttons[b], pressed = buttonState{}, true
		}
	}
	return pressed
}

// TakeBindable takes the first key or mouse button that was pressed in this frame, but for Esc and the left button.
func (in *Input) TakeBindable() (Button, bool) {
	for b := range firstPad {
		if b != MouseLeft && b != Key(ebiten.KeyEscape) && in.Take(b) {
			return b, true
		}
	}
	return 0, false
}

// Repeated reports whether b was pressed in this frame, or has been held long enough to repeat.
func (in *Input) Repeated(b Button) bool { return in.buttons[b].repeated }

// Shortcut reports whether Control, Alt or Command is down, which makes a key the system's or the browser's.
func (in *Input) Shortcut() bool {
	return slices.ContainsFunc([]ebiten.Key{
		ebiten.KeyControlLeft, ebiten.KeyControlRight, ebiten.KeyMetaLeft, ebiten.KeyMetaRight, ebiten.KeyAltLeft,
	}, func(key ebiten.Key) bool {
		return in.buttons[Key(key)].held && !slices.ContainsFunc(in.Bindings[:], func(slots Binding) bool {
			return slices.Contains(slots[:], Key(key))
		})
	})
}

func (in *Input) buttonsOf(a Action) [Slots + 1]Button {
	return [...]Button{in.Bindings[a][0], in.Bindings[a][1], actions[a].pad}
}

func (in *Input) free(b Button) bool {
	p := in.Pointer(MousePointer)
	return b != MouseLeft || p == nil || !p.Taken
}

// Held reports whether a button of the action is down.
func (in *Input) Held(a Action) bool {
	buttons := in.buttonsOf(a)
	return slices.ContainsFunc(buttons[:], func(b Button) bool { return in.buttons[b].held && in.free(b) })
}

// Pressed reports whether a button of the action went down in this frame.
func (in *Input) Pressed(a Action) bool {
	buttons := in.buttonsOf(a)
	return in.tapped[a] ||
		slices.ContainsFunc(buttons[:], func(b Button) bool { return in.buttons[b].pressed && in.free(b) }) && !in.Shortcut()
}

// WheelNotches returns the whole notches that the wheel has turned. A touchpad's fractions add up.
func (in *Input) WheelNotches() int {
	in.wheelFraction += in.Wheel
	notches := int(in.wheelFraction)
	in.wheelFraction -= float64(notches)
	return notches
}

// Tap presses an action for this frame, on behalf of something on screen.
func (in *Input) Tap(a Action) { in.tapped[a] = true }

// Label names the button for an action on the device in use. It is empty if there is none.
func (in *Input) Label(a Action) string {
	switch in.Device {
	case Touchscreen:
		return ""
	case Gamepad:
		return actions[a].pad.Label()
	}
	return in.Bindings[a].Label()
}

// ConfirmLabel names the button that chooses in a menu, on the device in use.
func (in *Input) ConfirmLabel() string {
	return [...]string{Keyboard: "Enter", Mouse: "Enter", Gamepad: PadA.Label(), Touchscreen: ""}[in.Device]
}

// Hint says what an action does.
type Hint struct {
	Action Action
	Does   string
}

// Hints joins "key does" for each action that has a button on the device in use.
func (in *Input) Hints(hints ...Hint) string {
	var parts []string
	for _, hint := range hints {
		if label := in.Label(hint.Action); label != "" {
			parts = append(parts, label+" "+hint.Does)
		}
	}
	return strings.Join(parts, "  ·  ")
}

// Arrow returns the way that the arrow keys or the D-pad, or if asked the left stick, move a menu's focus.
func (in *Input) Arrow(stickToo bool) (dx, dy int) {
	if stickToo && in.stickArrow.repeated {
		return int(in.stickWay.X), int(in.stickWay.Y)
	}
	one := func(key ebiten.Key, pad Button) int {
		if in.Repeated(Key(key)) || in.Repeated(pad) {
			return 1
		}
		return 0
	}
	return one(ebiten.KeyArrowRight, padRight) - one(ebiten.KeyArrowLeft, padLeft),
		one(ebiten.KeyArrowDown, padDown) - one(ebiten.KeyArrowUp, padUp)
}

// TakeArrows keeps the arrow keys from moving the avatar, at the cost of their repeating, and the D-pad from its actions.
func (in *Input) TakeArrows() {
	for _, key := range []ebiten.Key{ebiten.KeyArrowUp, ebiten.KeyArrowDown, ebiten.KeyArrowLeft, ebiten.KeyArrowRight} {
		in.buttons[Key(key)] = buttonState{}
	}
	for _, b := range []Button{padUp, padDown, padLeft, padRight} {
		in.buttons[b].pressed = false
	}
}

func beyondDeadZone(stick paint.Vec) paint.Vec {
	return stick.Unit().Scale(paint.Clamp((stick.Len() - deadZone) / (0.9 - deadZone)))
}

func mainDirection(stick paint.Vec) paint.Vec {
	switch {
	case stick.Len() < 0.5:
		return paint.Vec{}
	case stick.X*stick.X > stick.Y*stick.Y:
		return paint.V(stick.X, 0).Unit()
	}
	return paint.V(0, stick.Y).Unit()
}
