package controls

import (
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

// Button is a key, or a button of the mouse or a gamepad. The zero Button is none.
type Button int

const (
	firstKey   Button = 1
	firstMouse        = firstKey + Button(ebiten.KeyMax) + 1
	firstPad          = firstMouse + Button(ebiten.MouseButtonMax) + 1
	buttonEnd         = firstPad + Button(ebiten.StandardGamepadButtonMax) + 1
)

// The buttons that have a fixed meaning somewhere. A gamepad's are named as on an Xbox's.
const (
	MouseLeft  = firstMouse + Button(ebiten.MouseButtonLeft)
	mouseRight = firstMouse + Button(ebiten.MouseButtonRight)

	PadA            = firstPad + Button(ebiten.StandardGamepadButtonRightBottom)
	PadB            = firstPad + Button(ebiten.StandardGamepadButtonRightRight)
	padX            = firstPad + Button(ebiten.StandardGamepadButtonRightLeft)
	padY            = firstPad + Button(ebiten.StandardGamepadButtonRightTop)
	padLeftBumper   = firstPad + Button(ebiten.StandardGamepadButtonFrontTopLeft)
	padRightBumper  = firstPad + Button(ebiten.StandardGamepadButtonFrontTopRight)
	padRightTrigger = firstPad + Button(ebiten.StandardGamepadButtonFrontBottomRight)
	padRightStick   = firstPad + Button(ebiten.StandardGamepadButtonRightStick)
	padBack         = firstPad + Button(ebiten.StandardGamepadButtonCenterLeft)
	padStart        = firstPad + Button(ebiten.StandardGamepadButtonCenterRight)
	padUp           = firstPad + Button(ebiten.StandardGamepadButtonLeftTop)
	padDown         = firstPad + Button(ebiten.StandardGamepadButtonLeftBottom)
	padLeft         = firstPad + Button(ebiten.StandardGamepadButtonLeftLeft)
	padRight        = firstPad + Button(ebiten.StandardGamepadButtonLeftRight)
)

// Key returns the button at the place that k has on a US keyboard.
func Key(k ebiten.Key) Button { return firstKey + Button(k) }

// Pad returns a gamepad's button.
func Pad(b ebiten.StandardGamepadButton) Button { return firstPad + Button(b) }

func (b Button) key() (ebiten.Key, bool) {
	return ebiten.Key(b - firstKey), b >= firstKey && b < firstMouse
}

func (b Button) device() Device {
	switch {
	case b >= firstPad:
		return Gamepad
	case b >= firstMouse:
		return Mouse
	}
	return Keyboard
}

var mouseNames = []string{"MouseLeft", "MouseMiddle", "MouseRight", "MouseBack", "MouseForward"}

// name is how settings store b. It does not depend on the keyboard's layout.
func (b Button) name() string {
	if key, ok := b.key(); ok {
		return key.String()
	}
	if b.device() == Mouse {
		return mouseNames[b-firstMouse]
	}
	return ""
}

func parseButton(name string) (Button, bool) {
	if i := slices.Index(mouseNames, name); i >= 0 {
		return firstMouse + Button(i), true
	}
	var key ebiten.Key
	if name == "" || key.UnmarshalText([]byte(name)) != nil {
		return 0, name == ""
	}
	return Key(key), true
}

var labels = map[Button]string{
	Key(ebiten.KeyArrowUp): "↑", Key(ebiten.KeyArrowDown): "↓", Key(ebiten.KeyArrowLeft): "←", Key(ebiten.KeyArrowRight): "→",
	Key(ebiten.KeyEscape): "Esc", Key(ebiten.KeySpace): "Space", Key(ebiten.KeyTab): "Tab", Key(ebiten.KeyEnter): "Enter",
	MouseLeft: "Left click", mouseRight: "Right click",
	PadA: "A", PadB: "B", padX: "X", padY: "Y", padLeftBumper: "LB", padRightBumper: "RB", padRightTrigger: "RT",
	padRightStick: "RS click", padBack: "Back", padStart: "Start",
	padUp: "D-pad ↑", padDown: "D-pad ↓", padLeft: "D-pad ←", padRight: "D-pad →",
}

// usLabels serve where the platform does not tell the layout, as on a page without HTTPS.
var usLabels = map[ebiten.Key]string{
	ebiten.KeyPeriod: ".", ebiten.KeyComma: ",", ebiten.KeySlash: "/", ebiten.KeyMinus: "-", ebiten.KeyEqual: "=",
	ebiten.KeyBracketLeft: "[", ebiten.KeyBracketRight: "]", ebiten.KeySemicolon: ";", ebiten.KeyBackquote: "`",
}

// Label returns what is printed on the button.
func (b Button) Label() string { return b.label(ebiten.KeyName) }

func (b Button) label(layout func(ebiten.Key) string) string {
	if label, ok := labels[b]; ok {
		return label
	}
	key, ok := b.key()
	if !ok {
		return strings.Replace(b.name(), "Mouse", "Mouse ", 1)
	}
	// Every layout prints the digits on the top row, even those that need Shift for them.
	if digit, ok := strings.CutPrefix(b.name(), "Digit"); ok {
		return digit
	}
	if printed := strings.TrimSpace(layout(key)); printed != "" && !strings.HasPrefix(b.name(), "Numpad") {
		return strings.ToUpper(printed)
	}
	if label, ok := usLabels[key]; ok {
		return label
	}
	return b.name()
}
