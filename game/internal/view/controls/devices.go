package controls

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"deadreckon/game/internal/view/paint"
)

// Device is a kind of thing to play with.
type Device uint8

// The devices.
const (
	Keyboard Device = iota
	Mouse
	Gamepad
	Touchscreen
)

// Devices is what the hardware reports in one frame. Positions are in points.
type Devices struct {
	Unfocused   bool
	Down        []Button
	Pressed     []Button // in this frame, even if released again
	Typed       []rune   // by plain keys
	Entered     []rune   // through a browser's own text field: keys, dead keys, an input method or a paste
	Composing   string
	Cursor      paint.Vec
	Wheel       float64 // notches away from the player
	Left, Right paint.Vec
	Touches     []Touch
	Cancelled   []ebiten.TouchID // touches that the system took over, as for a call
}

// Touch is a finger on the screen.
type Touch struct {
	ID ebiten.TouchID
	At paint.Vec
}

// Poll reads the hardware.
func (d *Devices) Poll(screen paint.Screen) {
	*d = Devices{
		Unfocused: !ebiten.IsFocused(),
		Down:      d.Down[:0],
		Pressed:   d.Pressed[:0],
		Typed:     ebiten.AppendInputChars(d.Typed[:0]),
		Cursor:    screen.Point(ebiten.CursorPosition()),
		Touches:   d.Touches[:0],
	}
	_, turned := ebiten.Wheel()
	d.Wheel = turned / wheelNotch
	for key := range ebiten.KeyMax + 1 {
		d.note(Key(key), ebiten.IsKeyPressed(key), inpututil.IsKeyJustPressed(key))
	}
	for button := range ebiten.MouseButtonMax + 1 {
		d.note(firstMouse+Button(button), ebiten.IsMouseButtonPressed(button), inpututil.IsMouseButtonJustPressed(button))
	}
	d.pollPlatform()
	for _, id := range ebiten.AppendTouchIDs(nil) {
		if !slices.Contains(d.Cancelled, id) {
			d.Touches = append(d.Touches, Touch{id, screen.Point(ebiten.TouchPosition(id))})
		}
	}
	for _, id := range ebiten.AppendGamepadIDs(nil) {
		if !d.Unfocused && ebiten.IsStandardGamepadLayoutAvailable(id) {
			d.pollGamepad(id)
		}
	}
}

func (d *Devices) pollGamepad(id ebiten.GamepadID) {
	for button := range ebiten.StandardGamepadButtonMax + 1 {
		d.note(Pad(button), ebiten.IsStandardGamepadButtonPressed(id, button), inpututil.IsStandardGamepadButtonJustPressed(id, button))
	}
	stick := func(x, y ebiten.StandardGamepadAxis) paint.Vec {
		return paint.V(ebiten.StandardGamepadAxisValue(id, x), ebiten.StandardGamepadAxisValue(id, y))
	}
	d.Left = d.Left.Add(stick(ebiten.StandardGamepadAxisLeftStickHorizontal, ebiten.StandardGamepadAxisLeftStickVertical))
	d.Right = d.Right.Add(stick(ebiten.StandardGamepadAxisRightStickHorizontal, ebiten.StandardGamepadAxisRightStickVertical))
}

func (d *Devices) note(button Button, down, pressed bool) {
	if down {
		d.Down = append(d.Down, button)
	}
	if pressed {
		d.Pressed = append(d.Pressed, button)
	}
}
