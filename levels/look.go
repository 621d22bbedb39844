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

// readLook only warns of a bad value, since a map may use these property names for something else.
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
