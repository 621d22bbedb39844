package controls

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// updateText leaves out the letter of a shortcut such as Ctrl+A, which some platforms report as typed.
func (in *Input) updateText(d *Devices) {
	in.Typed, in.Composing = d.Entered, d.Composing
	if !in.commandHeld() {
		in.Typed = slices.Concat(d.Typed, d.Entered)
	}
}

func (in *Input) anyHeld(keys ...ebiten.Key) bool {
	return slices.ContainsFunc(keys, func(key ebiten.Key) bool { return in.buttons[Key(key)].held })
}

// commandHeld reports whether Control or Command is down. With Alt it is not a command: Windows reports AltGr as both.
func (in *Input) commandHeld() bool {
	return in.anyHeld(ebiten.KeyControlLeft, ebiten.KeyControlRight, ebiten.KeyMetaLeft, ebiten.KeyMetaRight) &&
		!in.anyHeld(ebiten.KeyAltLeft, ebiten.KeyAltRight)
}

// Shifted reports whether Shift is down.
func (in *Input) Shifted() bool { return in.anyHeld(ebiten.KeyShiftLeft, ebiten.KeyShiftRight) }

// Command returns the capital letter that was pressed with Control or Command in this frame, or 0.
// It is the letter printed on the key, or on a layout without Latin letters, the one that a US keyboard has there.
func (in *Input) Command() rune {
	for b := firstKey; b < firstMouse && in.commandHeld(); b++ {
		if !in.buttons[b].pressed {
			continue
		}
		if letter := latinLetter(b.Label(), b.name()); letter != 0 {
			return letter
		}
	}
	return 0
}

// latinLetter returns the first of a key's names that is a capital letter, or 0.
func latinLetter(names ...string) rune {
	for _, name := range names {
		if len(name) == 1 && name >= "A" && name <= "Z" {
			return rune(name[0])
		}
	}
	return 0
}
