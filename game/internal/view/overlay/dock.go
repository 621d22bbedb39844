package overlay

import (
	"slices"

	"deadreckon/game/internal/view/paint"
	"deadreckon/levels"
	"deadreckon/net/reckon"
)

type card uint8

const (
	networkCard card = iota
	rivalsCard
	schedulerCard
	inspectorCard
	legendCard
	cardCount
)

// cards gives each card's name, its overlays, its least height, and its share of a column's spare height.
var cards = [cardCount]struct {
	name            string
	overlays        Set
	height, stretch float64
}{
	networkCard:   {"Network", Of(Network), 300, 1},
	rivalsCard:    {"Rivals", Of(Rivals), 206, 0},
	schedulerCard: {"Scheduler", Of(Scheduler), 204, 1},
	inspectorCard: {"Inspector", Of(Scheduler), 204, 2},
	legendCard:    {"Legend", Of(Traces, Rings, Updates), 0, 0},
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
	plan
	front card // of the tabs
}

type dockKey struct {
	area      paint.Rect
	shown     Set
	algorithm reckon.Algorithm
	front     card
}

type plan struct {
	arena  paint.Rect
	slots  [cardCount]paint.Rect // empty for a card that is not on show
	tabs   [cardCount]paint.Rect
	blanks []paint.Rect
	strip  bool // the legend runs under the arena, with no plate
}

// Layout docks the shown overlays' cards in area, and returns what is left for the arena.
func (o *Overlays) Layout(area paint.Rect) paint.Rect {
	d := &o.dock
	for c := cardCount; c > 0; c-- { // what was just turned on comes to the front
		if cards[c-1].overlays&o.Shown&^d.key.shown != 0 && c-1 != legendCard {
			d.front = c - 1
		}
	}
	if key := (dockKey{area, o.Shown, o.algorithm, d.front}); key != d.key {
		d.key, d.legend = key, newLegend(o.Shown, o.algorithm)
		d.arrange()
		for c := range o.painted {
			o.painted[c].fresh = false
		}
	}
	return d.arena
}

// arrange takes whichever plan leaves the largest world, and of equals the first.
func (d *dock) arrange() {
	var shown []card
	for c := range legendCard {
		if cards[c].overlays&d.key.shown != 0 {
			shown = append(shown, c)
		}
	}
	best := 0.0
	for _, row := range []bool{true, false} {
		for _, strip := range []bool{false, true} {
			p, ok := d.spread(slices.Clone(shown), row, strip || len(shown) == 0) // a legend alone is not worth a column
			if scale := min(p.arena.W/levels.Width, p.arena.H/levels.Height); ok && scale > best {
				d.plan, best = p, scale
			}
		}
	}
	if len(shown) > 0 && best < leastScale || best == 0 {
		d.plan = d.stack(shown)
	}
}

func (d *dock) height(c card, width float64) float64 {
	if c == legendCard {
		return d.legend.size(width-2*(cardMargin+cardPad)).Y + 2*(cardMargin+cardPad)
	}
	return cards[c].height
}

// spread puts cards in a column on the right, then one on the left. With row,
// the scheduler's two lie under the arena instead; with strip, the legend does.
func (d *dock) spread(shown []card, row, strip bool) (p plan, ok bool) {
	p.arena, p.strip = d.key.area, strip
	if row = row && slices.Contains(shown, schedulerCard); row {
		shown = slices.DeleteFunc(shown, func(c card) bool { return c == schedulerCard || c == inspectorCard })
	}
	var columns [2][]card
	var used [2]float64
	if len(d.legend) > 0 && !strip {
		shown = append(shown, legendCard)
	}
	for _, c := range shown {
		need := d.height(c, cardWidth)
		side := 0
		if c == inspectorCard && len(columns[1]) > 0 || c == schedulerCard && used[0]+need+cards[inspectorCard].height > p.arena.H || used[0]+need > p.arena.H {
			side = 1 // the scheduler and its inspector stay together
		}
		columns[side], used[side] = append(columns[side], c), used[side]+need
	}
	if len(columns[0]) > 0 {
		d.fill(&p, p.arena.CutRight(cardWidth), columns[0], used[0])
	}
	if len(columns[1]) > 0 {
		d.fill(&p, p.arena.CutLeft(cardWidth), columns[1], used[1])
	}
	if row {
		below := p.arena.CutBottom(cards[schedulerCard].height)
		p.slots[schedulerCard] = below.CutLeft(max(cardWidth, below.W*0.38))
		p.slots[inspectorCard] = below
	}
	if len(d.legend) > 0 && strip {
		p.slots[legendCard] = p.arena.CutBottom(d.legend.size(p.arena.W-2*cardPad).Y + 2*stripPad)
	}
	return p, used[1] <= d.key.area.H && (!row || p.slots[inspectorCard].W >= cardWidth)
}

// fill stacks cards down a column. Those that can use more height grow, up to a point.
func (d *dock) fill(p *plan, column paint.Rect, stack []card, used float64) {
	const mostPerShare = 110
	shares := 0.0
	for _, c := range stack {
		shares += cards[c].stretch
	}
	perShare := min(mostPerShare, max(0, column.H-used)/max(1, shares))
	for _, c := range stack {
		p.slots[c] = column.CutTop(d.height(c, cardWidth) + perShare*cards[c].stretch)
	}
	p.blanks = append(p.blanks, column)
}

// stack shows one card at a time, under a row of tabs.
func (d *dock) stack(shown []card) (p plan) {
	if p.arena = d.key.area; len(d.legend) > 0 {
		shown = append(shown, legendCard)
	}
	if len(shown) == 0 {
		return p
	}
	front := d.front
	if !slices.Contains(shown, front) {
		front = shown[0]
	}
	var panel paint.Rect
	if p.arena.W > max(p.arena.H, 1.6*cardWidth) { // half of less would cut the labels short
		panel = p.arena.CutRight(min(cardWidth+30, p.arena.W/2))
	} else {
		panel = p.arena.CutBottom(min(cards[networkCard].height+tabHeight, p.arena.H/2))
	}
	bar := panel.CutTop(tabHeight)
	p.blanks, p.slots[front] = append(p.blanks, bar), panel
	for i, c := range shown {
		p.tabs[c] = bar.CutLeft(bar.W / float64(len(shown)-i))
	}
	return p
}

// click turns to a tab, and reports whether the point is on a tab or a card.
func (d *dock) click(point paint.Vec) bool {
	for c := range cardCount {
		if d.tabs[c].Contains(point) {
			d.front = c
			return true
		}
	}
	return d.key.area.Contains(point) && !d.arena.Contains(point)
}
