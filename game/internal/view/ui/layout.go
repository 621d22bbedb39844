package ui

import (
	"cmp"
	"slices"

	"deadreckon/game/internal/view/paint"
)

// Lengths, in points.
const (
	gap        = 6
	arrowWidth = 32
	tallEnough = 480 // for margins and hints
	moreHeight = 26
)

// spot is a widget's place on its page. The footer is the last row.
type spot struct{ row, col int }

type placed struct {
	Widget
	spot
	rect   paint.Rect
	pinned bool // in the footer
}

// layout is a page fitted to an area.
type layout struct {
	page                     Page
	panel, title, body, hint paint.Rect
	more                     paint.Rect // under a body that scrolls, to say so
	widgets                  []placed
	overflow                 float64 // how far the body can scroll
}

func (p *Page) rowHeight(row Row, width float64) (height float64) {
	for i, r := range split(row, paint.Rect{W: width}) {
		switch {
		case row[i].height != nil:
			height = max(height, row[i].height(r.W))
		case p.Dense:
			height = max(height, 30)
		default:
			height = max(height, 40)
		}
	}
	return height
}

// split shares a row's box out among its widgets.
func split(row Row, box paint.Rect) []paint.Rect {
	total := 0.0
	for _, w := range row {
		total += cmp.Or(w.share, 1)
	}
	unit := (box.W - gap*float64(len(row)-1)) / total
	rects := make([]paint.Rect, len(row))
	for i, w := range row {
		rects[i] = box.CutLeft(unit * cmp.Or(w.share, 1))
		box.CutLeft(gap)
	}
	return rects
}

func (p *Page) padding(width float64) float64 {
	if p.Dense || width < 420 {
		return 12
	}
	return 20
}

// Height returns the height that shows all of the page at that width.
func (p *Page) Height(width float64) float64 {
	loose := *p
	loose.Docked = false
	return arrange(loose, paint.R(0, 0, width, 1e6)).panel.H
}

func arrange(page Page, area paint.Rect) layout {
	l := layout{page: page}
	width := min(cmp.Or(page.Width, area.W), area.W)
	pad := page.padding(width)
	inner := width - 2*pad
	var title, hint, footer, content float64
	if page.Title != "" {
		title = titleStyle(page.Dense).LineHeight() + 2*gap
	}
	if page.Footer != nil {
		footer = page.rowHeight(page.Footer, inner) + 2*gap
	}
	for _, row := range page.Rows {
		content += page.rowHeight(row, inner) + gap
	}
	for _, w := range append(slices.Concat(page.Rows...), page.Footer...) {
		if w.hint != "" && area.H >= tallEnough {
			hint = max(hint, Lesser.Height(w.hint, inner)+2*gap)
		}
	}
	content = max(content-gap, 0)
	l.panel = paint.Around(area.Center(), width, min(area.H, cmp.Or(page.MaxHeight, area.H), title+content+hint+footer+2*pad))
	if page.Docked {
		l.panel = area
	} else if page.AtBottom {
		l.panel.Y = area.Max().Y - l.panel.H
	}
	l.body = l.panel.Inset(pad, pad)
	l.title = l.body.CutTop(title)
	foot := l.body.CutBottom(footer)
	foot.CutTop(2 * gap)
	l.hint = l.body.CutBottom(hint)
	l.hint.CutTop(2 * gap)
	if content > l.body.H+0.5 {
		l.more = l.body.CutBottom(moreHeight - 2*gap)
		l.more.H = moreHeight // it takes in the gap under the body
		l.overflow = content - l.body.H
	}

	y := l.body.Y
	for i, row := range page.Rows {
		height := page.rowHeight(row, inner)
		l.place(row, i, paint.R(l.body.X, y, inner, height), false)
		y += height + gap
	}
	l.place(page.Footer, len(page.Rows), foot, true)
	return l
}

func (l *layout) place(row Row, index int, box paint.Rect, pinned bool) {
	for col, rect := range split(row, box) {
		l.widgets = append(l.widgets, placed{row[col], spot{index, col}, rect, pinned})
	}
}

func (l *layout) at(s spot) *placed {
	if i := slices.IndexFunc(l.widgets, func(p placed) bool { return p.spot == s }); i >= 0 {
		return &l.widgets[i]
	}
	return nil
}

// control returns the part of a choice or a field that holds its value.
func (p *placed) control(box paint.Rect) paint.Rect {
	if p.label == "" {
		return box
	}
	if p.kind == field {
		return box.CutRight(box.W * 0.68)
	}
	return box.CutRight(min(box.W*0.58, 250))
}
