package ui

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"deadreckon/game/internal/view/paint"
)

// Lengths that every screen shares, in points.
const (
	Margin     = 8 // between a panel and the screen's edge
	LineHeight = 22
)

// The styles of text on a page.
var (
	Plain        = paint.Style{Size: 14, Color: paint.Ink}
	Lesser       = paint.Style{Size: paint.Small, Color: paint.Muted}
	HeadingStyle = paint.Style{Size: paint.Small, Color: paint.Accent, Font: paint.Bold}
)

// Sentence gives an error a capital letter and a full stop.
func Sentence(err error) string { return Capital(strings.TrimSuffix(err.Error(), ".")) + "." }

// Capital gives text a capital letter.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// OnOff names the state of a switch.
func OnOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

// Percent writes a fraction to three digits.
func Percent(fraction float64) string { return fmt.Sprintf("%.3g%%", 100*fraction) }

// Duration writes a short time to three digits.
func Duration(d time.Duration) string {
	if d >= time.Second {
		return fmt.Sprintf("%.3g s", d.Seconds())
	}
	return fmt.Sprintf("%.3g ms", d.Seconds()*1000)
}
