package overlay

import (
	"slices"
	"time"

	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/levels"
	"deadreckon/net/reckon"
)

// card is a panel beside the arena.
type card struct {
	name    string
	height  float64 // that shows all of it; on a small screen it gets less
	stretch float64 // its share of a column's spare height
	wide    bool    // it may lie in a row under the arena
	draw    func(c *paint.Canvas, r paint.Rect, o *Overlays)
}

// slot is a card on show, or the legend.
type slot struct {
	card
	number choice.Number // 0 for the legend
	index  int           // among its overlay's cards

	layer   paint.Layer
	painted time.Time
	fresh   bool // false once it must be painted again
	page    int  // counts the clicks on it; see [Overlays.turn]
}

const (
	cardWidth  = 276
	cardMargin = 3 // around a card, inside its slot
	cardPad    = 8
	tabHeight  = 30
	stripPad   = 3

	// leastScale is the size of the world below which cards go behind tabs.
	leastScale = 0.55
)

// dock is where the cards are. Its parts and the arena tile the area.
type dock struct {
	key    dockKey
	legend legend
	slots  []*slot // the legend, if there is one, is last
	plan
	front    string // the name of the card whose tab is chosen
	painting *slot
}

type dockKey struct {
	area      paint.Rect
	shown     choice.Set
	algorithm reckon.Algorithm
	front     string
}

type plan struct {
	arena        paint.Rect
	places, tabs []paint.Rect // by slot; a card behind a tab has no place
	blanks       []paint.Rect
	strip        bool // the legend runs under the arena, with no plate
}

// Layout docks the shown overlays' cards in area, and returns what is left for the arena.
func (o *Overlays) Layout(area paint.Rect) paint.Rect {
	d := &o.dock
	for n := choice.Last; n > 0; n-- { // what was just turned on comes to the front
		if (o.Shown &^ d.key.shown).Has(n) && len(o.overlays[n].cards()) > 0 {
			d.front = o.overlays[n].cards()[0].name
		}
	}
	key := dockKey{area, o.Shown, o.basis.config.Algorithm, d.front}
	if key == d.key {
		return d.arena
	}
	if key.shown != d.key.shown || key.algorithm != d.key.algorithm {
		o.listSlots()
	}
	d.key = key
	d.arrange()
	d.repaint()
	return d.arena
}

func (o *Overlays) listSlots() {
	d := &o.dock
	spec, _ := reckon.Lookup(o.basis.config.Algorithm)
	for _, s := range d.slots {
		s.layer.Release()
	}
	d.slots, d.legend = nil, nil
	for n := choice.Number(1); n <= choice.Last; n++ {
		if !o.Shown.Has(n) {
			continue
		}
		for i, card := range o.overlays[n].cards() {
			d.slots = append(d.slots, &slot{card: card, number: n, index: i})
		}
		if entries := o.overlays[n].legend(spec); len(entries) > 0 {
			d.legend = append(append(d.legend, entry{text: n.String(), number: n}), entries...)
		}
	}
	if len(d.legend) > 0 {
		d.slots = append(d.slots, &slot{card: card{name: "Legend"}})
	}
}

// HasCards reports whether any card but the legend is on show.
func (o *Overlays) HasCards() bool { return o.dock.hasCards() }

func (d *dock) hasCards() bool { return len(d.slots) > 0 && d.slots[0].number != 0 }

func (d *dock) repaint() {
	for _, s := range d.slots {
		s.fresh = false
	}
}

func (d *dock) newPlan() plan {
	return plan{arena: d.key.area, places: make([]paint.Rect, len(d.slots)), tabs: make([]paint.Rect, len(d.slots))}
}

// arrange takes whichever plan leaves the largest world, and of equals the first.
func (d *dock) arrange() {
	best := 0.0
	for _, row := range []bool{true, false} {
		for _, strip := range []bool{false, true} {
			p, ok := d.spread(row, strip || !d.hasCards()) // a legend alone is not worth a column
			if scale := min(p.arena.W/levels.Width, p.arena.H/levels.Height); ok && scale > best {
				d.plan, best = p, scale
			}
		}
	}
	if d.hasCards() && best < leastScale || best == 0 {
		d.plan = d.stack()
	}
}

func (d *dock) height(s *slot, width float64) float64 {
	if s.number == 0 {
		return d.legend.size(width-2*(cardMargin+cardPad)).Y + 2*(cardMargin+cardPad)
	}
	return s.height
}

// spread puts cards in a column on the right, then one on the left. With row,
// the wide ones lie under the arena instead; with strip, the legend does.
func (d *dock) spread(row, strip bool) (p plan, ok bool) {
	p = d.newPlan()
	p.strip = strip
	var columns [2][]int
	var used [2]float64
	var below []int
	for i, s := range d.slots {
		switch need := d.height(s, cardWidth); {
		case s.number == 0 && strip:
		case s.wide && row:
			below = append(below, i)
		case used[0]+need <= p.arena.H:
			columns[0], used[0] = append(columns[0], i), used[0]+need
		default:
			columns[1], used[1] = append(columns[1], i), used[1]+need
		}
	}
	if len(columns[0]) > 0 {
		d.fill(&p, p.arena.CutRight(cardWidth), columns[0], used[0])
	}
	if len(columns[1]) > 0 {
		d.fill(&p, p.arena.CutLeft(cardWidth), columns[1], used[1])
	}
	if len(below) > 0 {
		d.fillRow(&p, below)
	}
	if len(d.legend) > 0 && strip {
		p.places[len(d.slots)-1] = p.arena.CutBottom(d.legend.size(p.arena.W-2*cardPad).Y + 2*stripPad)
	}
	return p, used[1] <= d.key.area.H && p.arena.W >= float64(len(below))*cardWidth
}

// fill stacks cards down a column. Those that can use more height grow, up to a point.
func (d *dock) fill(p *plan, column paint.Rect, stack []int, used float64) {
	const mostPerShare = 110
	perShare := min(mostPerShare, max(0, column.H-used)/d.shares(stack))
	for _, i := range stack {
		p.places[i] = column.CutTop(d.height(d.slots[i], cardWidth) + perShare*d.slots[i].stretch)
	}
	p.blanks = append(p.blanks, column)
}

// fillRow lays cards side by side under the arena.
func (d *dock) fillRow(p *plan, cards []int) {
	height := 0.0
	for _, i := range cards {
		height = max(height, d.slots[i].height)
	}
	row := p.arena.CutBottom(height)
	perShare := max(0, row.W-float64(len(cards))*cardWidth) / d.shares(cards)
	for _, i := range cards {
		p.places[i] = row.CutLeft(cardWidth + perShare*d.slots[i].stretch)
	}
	p.blanks = append(p.blanks, row)
}

func (d *dock) shares(cards []int) (sum float64) {
	for _, i := range cards {
		sum += d.slots[i].stretch
	}
	return max(1, sum)
}

// stack shows one card at a time, under a row of tabs: on the right, or at the top of an upright screen, since thumbs rest below.
func (d *dock) stack() plan {
	const tallest, shortest = 400, 150
	p := d.newPlan()
	if len(d.slots) == 0 {
		return p
	}
	var panel paint.Rect
	if p.arena.W > max(p.arena.H, 1.7*cardWidth) {
		panel = p.arena.CutRight(min(cardWidth+30, max(p.arena.W/2, cardWidth)))
	} else {
		panel = p.arena.CutTop(min(max(shortest, min(tallest, p.arena.H*0.38)), p.arena.H/2))
	}
	if len(d.slots) == 1 {
		p.places[0] = panel
		return p
	}
	bar := panel.CutTop(tabHeight)
	front := max(0, slices.IndexFunc(d.slots, func(s *slot) bool { return s.name == d.front }))
	p.blanks, p.places[front] = append(p.blanks, bar), panel
	for i := range d.slots {
		p.tabs[i] = bar.CutLeft(bar.W / float64(len(d.slots)-i))
	}
	return p
}

// click turns to a tab or a card's next page, and reports whether the point is on either.
func (d *dock) click(point paint.Vec) bool {
	for i, s := range d.slots {
		if d.tabs[i].Contains(point) {
			d.front = s.name
		} else if d.places[i].Contains(point) {
			s.page, s.fresh = s.page+1, false
		}
	}
	return d.key.area.Contains(point) && !d.arena.Contains(point)
}
