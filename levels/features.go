package levels

import (
	"slices"
	"strings"
)

// feature is a part of Tiled's formats that a map could once use to no effect.
// People have maps that can be played only so, and those must still open.
type feature string

const (
	projectTypes feature = "the Tiled project's classes and enums"
	longValues   feature = "values of several lines, classes and lists"
	solidNumbers feature = "a number given for solid"
	tileSizes    feature = "the sizes of tiles"
	tileOffsets  feature = "the tileset's drawing offset (tileoffset)"
	capsules     feature = "the round ends of capsules"
)

// reads notes that the map uses a feature, and reports whether that is to have its effect.
func (b *builder) reads(f feature) bool {
	if !slices.Contains(b.used, f) {
		b.used = append(b.used, f)
	}
	return !slices.Contains(b.ignored, f)
}

// withoutFeatures builds a map that has failed again, ignoring one of the features
// that it uses, or else all. It returns nil if the map cannot be played that way either.
func (b *builder) withoutFeatures(text []byte) *builder {
	tries := slices.Collect(slices.Chunk(b.used, 1))
	if len(tries) > 1 {
		tries = append(tries, b.used)
	}
	for _, ignored := range tries {
		again := &builder{path: b.path, open: b.open, projects: b.projects, ignored: ignored}
		if again.build(text); len(again.causes) == 0 {
			return again
		}
	}
	return nil
}

func (b *builder) ignoring() string {
	names := make([]string, len(b.ignored))
	for i, f := range b.ignored {
		names[i] = string(f)
	}
	return "the map opens only by ignoring " + strings.Join(names, ", and ")
}
