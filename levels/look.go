package levels

import (
	"encoding/hex"
	"image/color"
	"slices"
	"strings"
)

// Look is how a level asks to be drawn. A color whose A is 0, or an empty
// Pattern, was not given.
type Look struct {
	Floor, Wall, Accent color.RGBA
	Pattern             Pattern
}

// Pattern names a way to draw the floor.
type Pattern string

// Patterns lists the floors.
func Patterns() []Pattern { return []Pattern{"chart", "plates", "planks", "flagstones", "hexagons"} }

var colorProperties = []string{"floor_color", "wall_color", "accent_color"}

// colors is in the order of colorProperties.
func (l *Look) colors() []*color.RGBA { return []*color.RGBA{&l.Floor, &l.Wall, &l.Accent} }

// readLook only warns, since older maps may use these names for something else.
func (b *builder) readLook(properties []tiledProperty) {
	look := &b.level.Look
	for i, into := range look.colors() {
		text := property(properties, colorProperties[i])
		rgb, err := hex.DecodeString(strings.TrimPrefix(text, "#"))
		if n := len(rgb); err == nil && (n == 3 || n == 4) {
			*into = color.RGBA{rgb[n-3], rgb[n-2], rgb[n-1], 0xFF} // Tiled puts the opacity first
		} else if text != "" {
			b.warnf("the map's %s is %.40q, and has no effect; give it the type color, or a value such as #203040", colorProperties[i], text)
		}
	}
	if floor := Pattern(fold(property(properties, "floor"))); slices.Contains(Patterns(), floor) {
		look.Pattern = floor
	} else if floor != "" {
		b.warnf("the map's floor is %.40q, and has no effect; the floors are %s", floor, list(Patterns()))
	}
}

// The binary form has no field for a Look, and the first release refuses any
// other layout. But it drops control characters from names. So a Look follows
// the level's name, each half of a byte as one of the characters from lookDigit up.
const (
	lookDigit = 0x10
	lookBytes = 3*4 + 1 // each color's R, G, B and A; the pattern's number from 1, or 0
)

func (l Look) suffix() string {
	if l == (Look{}) {
		return ""
	}
	var data, digits []byte
	for _, c := range l.colors() {
		data = append(data, c.R, c.G, c.B, c.A)
	}
	for _, b := range append(data, byte(slices.Index(Patterns(), l.Pattern)+1)) {
		digits = append(digits, lookDigit|b>>4, lookDigit|b&0xF)
	}
	return string(digits)
}

// lookIn reads the suffix of a name. What it does not know is left out.
func lookIn(name []byte) (look Look) {
	digits := slices.DeleteFunc(slices.Clone(name), func(b byte) bool { return b&^0xF != lookDigit })
	if len(digits) < 2*lookBytes {
		return look
	}
	at := func(i int) byte { return digits[2*i]<<4 | digits[2*i+1]&0xF }
	for i, c := range look.colors() {
		*c = color.RGBA{at(4 * i), at(4*i + 1), at(4*i + 2), at(4*i + 3)}
	}
	if number := int(at(lookBytes - 1)); number >= 1 && number <= len(Patterns()) {
		look.Pattern = Patterns()[number-1]
	}
	return look
}
