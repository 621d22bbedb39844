package paint

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Font is one of the Go fonts. They cover Latin, Greek and Cyrillic, and a few
// signs such as ← ↑ → ↓ × · … ● ▲ ► ▼ ◄. Other letters show as U+FFFD.
type Font uint8

// The fonts.
const (
	Regular Font = iota
	Bold
	Mono
)

// Sizes of text, in points.
const (
	Tiny  = 11
	Small = 13
	Body  = 16
	Large = 22
	Huge  = 40
)

// Align says which part of a line of text lies at the given place.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Center
	Right
)

// Style is how text looks.
type Style struct {
	Size   float64 // in points
	Color  Color
	Font   Font
	Align  Align
	Shadow bool // for text that stands on the arena
}

// In returns s in another color.
func (s Style) In(color Color) Style {
	s.Color = color
	return s
}

// Aligned returns s with another alignment.
func (s Style) Aligned(align Align) Style {
	s.Align = align
	return s
}

// LineHeight returns the distance between lines, in points.
func (s Style) LineHeight() float64 { return s.Size * 1.35 }

// Width returns the width of one line of text, in points.
func (s Style) Width(text string) float64 {
	face, ems := typefaces()[s.Font], 0.0
	for _, r := range text {
		ems += face.advance(r)
	}
	return ems * s.Size
}

// Fit returns text, cut short with an ellipsis if it is wider than width.
func (s Style) Fit(text string, width float64) string {
	if s.Width(text) <= width {
		return text
	}
	return strings.TrimRight(text[:s.fitting(text, width-s.Width("…"))], " ") + "…"
}

// fitting returns how many bytes of text fit in width.
func (s Style) fitting(text string, width float64) int {
	face := typefaces()[s.Font]
	for i, r := range text {
		if width -= face.advance(r) * s.Size; width < -1e-9 {
			return i
		}
	}
	return len(text)
}

// Lines yields text in lines no wider than width. It breaks at newlines and
// spaces, and inside a word only if the word is too long for any line.
func (s Style) Lines(text string, width float64) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		for rest := range strings.SplitSeq(text, "\n") {
			for {
				end := s.lineEnd(rest, width)
				if !yield(rest[:end]) {
					return
				}
				if rest = strings.TrimLeft(rest[end:], " "); rest == "" {
					break
				}
			}
		}
	}
}

func (s Style) lineEnd(text string, width float64) int {
	end := s.fitting(text, width)
	if end == len(text) {
		return end
	}
	if space := strings.LastIndexByte(text[:end+1], ' '); space > 0 {
		return space
	}
	for i := range text { // a line takes one letter, however narrow it is
		if i > 0 && i >= end {
			return i
		}
	}
	return len(text)
}

// Height returns the height of text when it is broken into lines of width.
func (s Style) Height(text string, width float64) float64 {
	height := 0.0
	for range s.Lines(text, width) {
		height += s.LineHeight()
	}
	return height
}

// typeface is a font's outlines, with the index and the advance of each letter.
type typeface struct {
	outlines *sfnt.Font
	letters  [lastLetter + 1]metric
	unknown  metric
}

type metric struct {
	index   sfnt.GlyphIndex
	advance float32 // in ems
	indent  float32 // of the outline, in ems
	squeeze uint8   // the percentage of its width that it gives up to fit a column
}

// lastLetter ends the blocks that the Go fonts draw from.
const lastLetter = 0x266f

var typefaces = sync.OnceValue(func() [3]*typeface {
	return [...]*typeface{Regular: parse(goregular.TTF), Bold: parse(gobold.TTF), Mono: monospaced()}
})

func parse(ttf []byte) *typeface {
	outlines, err := sfnt.Parse(ttf)
	if err != nil {
		panic(err)
	}
	var buffer sfnt.Buffer
	measure := func(r rune) metric {
		const em = 1024
		index, _ := outlines.GlyphIndex(&buffer, r) // 0, no letter, on failure
		if index == 0 {
			return metric{}
		}
		advance, _ := outlines.GlyphAdvance(&buffer, index, fixed.I(em), font.HintingNone)
		return metric{index: index, advance: float32(advance) / 64 / em}
	}
	face := &typeface{outlines: outlines, unknown: measure(unicode.ReplacementChar)}
	for r := range face.letters {
		face.letters[r] = measure(rune(r))
	}
	face.letters['\t'] = face.letters[' ']
	return face
}

func (t *typeface) metric(r rune) metric {
	if r <= lastLetter && t.letters[r].index != 0 {
		return t.letters[r]
	}
	return t.unknown
}

func (t *typeface) advance(r rune) float64 { return float64(t.metric(r).advance) }
