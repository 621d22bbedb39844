package ui

import (
	"strings"

	"deadreckon/game/internal/view/paint"
)

// Line is an entry in a log: a lead such as a name, and a text that wraps beside it.
type Line struct {
	Lead, Text       string
	LeadColor, Color paint.Color
}

var leadStyle = paint.Style{Size: 14, Font: paint.Bold}

func (l Line) indent() float64 {
	if l.Lead == "" {
		return 0
	}
	return leadStyle.Width(l.Lead) + gap
}

// textBox puts the text under a lead that would leave it less than half the width.
func (l Line) textBox(r paint.Rect) paint.Rect {
	if indent := l.indent(); indent > r.W/2 && l.Width() > r.W+1 {
		return paint.R(r.X+2*gap, r.Y+Plain.LineHeight(), r.W-2*gap, r.H)
	}
	r.CutLeft(l.indent())
	return r
}

// Width returns the width that needs no wrapping.
func (l Line) Width() float64 { return l.indent() + Plain.Width(l.Text) + 2 }

// Height returns the height at that width.
func (l Line) Height(width float64) float64 {
	box := l.textBox(paint.Rect{W: width})
	return box.Y + Plain.Height(l.Text, box.W)
}

// CutTo shortens the text until it fits in a box, or takes one line.
func (l Line) CutTo(width, height float64) Line {
	for text := []rune(l.Text); len(text) > 1 && l.Height(width) > max(height, Plain.LineHeight()); {
		text = text[:len(text)*7/8]
		l.Text = string(text) + "…"
	}
	return l
}

// Draw draws the line from the top of r.
func (l Line) Draw(c *paint.Canvas, r paint.Rect) {
	c.Label(l.Lead, paint.R(r.X, r.Y, r.W, Plain.LineHeight()), leadStyle.In(l.LeadColor))
	c.Paragraph(l.Text, l.textBox(r), Plain.In(l.Color))
}

func (l Line) String() string { return strings.TrimSpace(l.Lead + " " + l.Text) }

// Lines is a log.
func Lines(lines []Line) Widget {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(line.String() + "\n")
	}
	return Widget{
		label: strings.TrimSpace(text.String()),
		height: func(width float64) (height float64) {
			for _, line := range lines {
				height += line.Height(width)
			}
			return height
		},
		draw: func(c *paint.Canvas, r paint.Rect) {
			for _, line := range lines {
				if box := r.CutTop(line.Height(r.W)); box.Overlaps(c.Screen().Bounds()) {
					line.Draw(c, box)
				}
			}
		},
	}
}
