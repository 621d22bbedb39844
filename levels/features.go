package levels

import "slices"

// Earlier versions of the game ignored some features of Tiled's formats, so a
// stored map may be playable only without them: its large tiles may cover a
// spawn, for example. If a map fails, it is built again with features ignored.

// feature is one of those, named as messages name it.
type feature = string

const (
	projectTypes feature = "the Tiled project's classes and enums"
	longValues   feature = "values of several lines, classes and lists"
	solidNumbers feature = "a number given for solid"
	tileSizes    feature = "the sizes of tiles"
	tileOffsets  feature = "the tileset's drawing offset (tileoffset)"
	capsules     feature = "the round ends of capsules"
)

// strictness says what becomes of a map that is playable only with features ignored.
type strictness int

const (
	strict  strictness = iota // it is refused
	lenient                   // it opens, with warnings
)

// use notes that the map has a feature, and reports whether to apply it.
func (b *builder) use(f feature) bool {
	if !slices.Contains(b.used, f) {
		b.used = append(b.used, f)
	}
	return !slices.Contains(b.ignored, f)
}

// buildIgnoring builds a map without each feature in turn, and then without
// all of them. It returns the first build that succeeds, or nil.
func (s source) buildIgnoring(text []byte, features []feature) *builder {
	tries := slices.Collect(slices.Chunk(features, 1))
	if len(tries) > 1 {
		tries = append(tries, features)
	}
	for _, ignored := range tries {
		b := &builder{source: s, ignored: ignored}
		if b.build(text); len(b.errors) == 0 {
			return b
		}
	}
	return nil
}
