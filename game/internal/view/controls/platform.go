//go:build !js

package controls

import (
	"github.com/atotto/clipboard"

	"deadreckon/game/internal/view/paint"
)

const wheelNotch = 1

// Paste asks for the clipboard's text. The channel yields it, or closes if the system will not tell.
func Paste() <-chan string {
	pasted := make(chan string, 1)
	go func() {
		defer close(pasted)
		if text, err := clipboard.ReadAll(); err == nil {
			pasted <- text
		}
	}()
	return pasted
}

// PasteByKey is Paste for Ctrl+V.
func PasteByKey() <-chan string { return Paste() }

// SetTyping says whether a text field has the keyboard. A desktop composes dead keys and an input method's text unasked.
func SetTyping(bool, paint.Vec) {}

// OnGesture does nothing, since a desktop lets any frame copy.
func OnGesture(*paint.Screen, func(Gesture) bool) {}

func (*Devices) pollPlatform() {}

// Copy puts text on the clipboard, and reports whether it could.
func Copy(text string) bool { return clipboard.WriteAll(text) == nil }

// CanShare reports whether there is a share sheet. A desktop has none.
func CanShare() bool { return false }

// Share opens the share sheet.
func Share(title, link string) {}

// LikelyDevice guesses what the player has, before they have touched anything.
func LikelyDevice() Device { return Keyboard }
