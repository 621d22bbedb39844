// Package ui is the game's few widgets, for mouse, keyboard, gamepad and touch.
//
// A screen describes itself anew every frame, as a [Page] of rows whose widgets
// hold its present values and the functions that change them. A [Menu] keeps
// what must outlast a frame: the focus, the scrolling and the text being edited.
package ui

import (
	"regexp"
	"slices"

	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
)

// Page is a panel of rows. The rows scroll if they do not fit; the title and the footer stay.
type Page struct {
	Title     string
	Width     float64 // at most; 0 fills the area
	MaxHeight float64 // 0 is the whole area
	Rows      []Row
	Footer    Row
	Back      func() // for Esc or a gamepad's B
	Dense     bool   // smaller rows, for a panel beside the arena
	Docked    bool   // fills its area, as a side of the screen
	FollowEnd bool   // stays scrolled to the end as rows arrive
	AtBottom  bool   // stands at the bottom of its area, and leaves the match in sight

	// Listen, if set, sees each frame's input before the widgets do, and may take from it.
	Listen func(in *controls.Input)
}

// Row is widgets side by side.
type Row []Widget

// Add gives each widget a row of its own.
func (p *Page) Add(widgets ...Widget) {
	for _, w := range widgets {
		p.Rows = append(p.Rows, Row{w})
	}
}

type kind uint8

const (
	picture kind = iota
	button
	toggle
	choice
	field
)

// Widget is one thing on a page.
type Widget struct {
	kind              kind
	label, value      string
	hint              string
	share             float64 // of its row's width, against the others'
	on                bool
	primary, disabled bool
	fraction          float64 // of a slider; negative for a plain choice
	press             func()
	step              func(by int)
	slide             func(fraction float64)
	text              *string
	limit             int
	secret            *regexp.Regexp // the text after its first match is hidden
	inGesture         bool
	height            func(width float64) float64
	draw              func(c *paint.Canvas, r paint.Rect)
}

// Button calls press when it is chosen.
func Button(label string, press func()) Widget {
	return Widget{kind: button, label: label, press: press}
}

// Toggle shows a switch, and calls flip when it is chosen.
func Toggle(label string, on bool, flip func()) Widget {
	return Widget{kind: toggle, label: label, on: on, press: flip}
}

// Stepper shows a value between two arrows, and calls step with -1 or 1.
func Stepper(label, value string, step func(by int)) Widget {
	return Widget{kind: choice, label: label, value: value, fraction: -1, step: step, press: func() { step(1) }}
}

// Choice steps round a list of options.
func Choice[T ~string](label string, options []T, now T, set func(T)) Widget {
	return Stepper(label, string(now), func(by int) { set(Next(options, now, by)) })
}

// Next returns the option that is by places after now, going round. From an unknown one, the first is next.
func Next[T comparable](options []T, now T, by int) T {
	i := slices.Index(options, now)
	if i < 0 {
		return options[0]
	}
	return options[(i+by+len(options))%len(options)]
}

// Slider chooses among ascending stops; now need not be one of them.
func Slider[T ~int | ~int64 | ~float64](label, value string, stops []T, now T, set func(T)) Widget {
	i, exact := slices.BinarySearch(stops, now)
	last := len(stops) - 1
	choose := func(i int) {
		if stop := stops[min(max(i, 0), last)]; stop != now {
			set(stop)
		}
	}
	return Widget{
		kind: choice, label: label, value: value, fraction: float64(min(i, last)) / float64(last),
		slide: func(fraction float64) { choose(int(fraction*float64(last) + 0.5)) },
		step: func(by int) {
			if by > 0 && !exact {
				by = 0
			}
			choose(i + by)
		},
	}
}

// Field edits text of up to limit characters, and shows the placeholder while there is none.
// Enter calls submit, which may be nil.
func Field(label, placeholder string, text *string, limit int, submit func()) Widget {
	return Widget{kind: field, label: label, value: placeholder, text: text, limit: limit, press: submit}
}

// Picture is drawn by its maker, and takes no input.
func Picture(height float64, draw func(c *paint.Canvas, r paint.Rect)) Widget {
	return Widget{height: func(float64) float64 { return height }, draw: draw}
}

// Text is a paragraph.
func Text(text string, style paint.Style) Widget {
	return Widget{
		label:  text,
		height: func(width float64) float64 { return style.Height(text, width) + gap },
		draw:   func(c *paint.Canvas, r paint.Rect) { c.Paragraph(text, r, style) },
	}
}

// Note is a paragraph of lesser text.
func Note(text string) Widget { return Text(text, Plain.In(paint.Muted)) }

// Problem is a paragraph that says what went wrong.
func Problem(text string) Widget { return Text(text, Plain.In(paint.Warning)) }

// Heading opens a group of rows.
func Heading(text string) Widget {
	return Picture(28, func(c *paint.Canvas, r paint.Rect) {
		r.CutTop(8)
		c.Label(text, r, HeadingStyle)
	})
}

// Hint adds a sentence that shows while w has the focus.
func (w Widget) Hint(hint string) Widget { w.hint = hint; return w }

// Key adds the name of a button's shortcut.
func (w Widget) Key(label string) Widget { w.value = label; return w }

// Primary makes w stand out, and have the focus first.
func (w Widget) Primary() Widget { w.primary = true; return w }

// EnabledIf greys w out unless ok.
func (w Widget) EnabledIf(ok bool) Widget { w.disabled = !ok; return w }

// Secret hides a field's text.
func (w Widget) Secret() Widget { return w.SecretAfter(textStart) }

var textStart = regexp.MustCompile(`^`)

// SecretAfter hides what follows the first match in a field's text.
func (w Widget) SecretAfter(lead *regexp.Regexp) Widget { w.secret = lead; return w }

// InGesture has a browser choose w during the click, tap or key's own event.
// WebKit lets a page copy, or open the file chooser, only then.
func (w Widget) InGesture() Widget { w.inGesture = true; return w }

// Share makes w that many times as wide as a plain neighbour.
func (w Widget) Share(share float64) Widget { w.share = share; return w }

func (w *Widget) focusable() bool { return w.kind != picture && !w.disabled }
