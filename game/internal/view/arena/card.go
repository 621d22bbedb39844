package arena

import (
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
)

// card is a title over some lines of detail.
type card struct {
	lines   []cardLine
	widest  float64 // of a line
	opacity float64
	size    paint.Vec
}

type cardLine struct {
	text  string
	style paint.Style
}

const cardPad = 18

func newCard(widest float64, title, detail string, color paint.Color, opacity float64) card {
	k := card{widest: min(widest, 560) - 2*cardPad, opacity: paint.Clamp(opacity)}
	large := paint.Style{Size: paint.Large, Color: color, Font: paint.Bold}
	if large.Width(title) > k.widest {
		large.Size = paint.Body
	}
	k.add(title, large)
	k.add(detail, plain)
	return k
}

// add puts a line at the foot of the card, unless it is empty.
func (k *card) add(text string, style paint.Style) {
	if text == "" {
		return
	}
	k.lines = append(k.lines, cardLine{text, style.In(style.Color.Fade(k.opacity)).Aligned(paint.Center)})
	width := min(max(k.size.X-2*cardPad, style.Width(text)+1, 110), k.widest)
	k.size = paint.V(width+2*cardPad, cardPad*2/3)
	for _, line := range k.lines {
		k.size.Y += line.style.Height(line.text, width)
	}
	if len(k.lines) > 1 {
		k.size.Y += cardPad / 3
	}
}

// draw returns the card's plate.
func (k card) draw(c *paint.Canvas, center paint.Vec) paint.Rect {
	plate := paint.Around(center, k.size.X, k.size.Y)
	c.Reserve(plate)
	c.Round(plate, 8, paint.Night.Fade(0.75*k.opacity))
	inside := plate.Inset(cardPad, cardPad/3)
	for _, line := range k.lines {
		inside.CutTop(c.Paragraph(line.text, inside, line.style))
	}
	return plate
}

// drawFeedAndCards draws the feed in column, and stacks cards in room from the height usual. A feed with no room beside
// them goes above them, or else below. Where not all fit, the first give way.
// It returns the last one's plate, which is empty if none was drawn.
func (v *View) drawFeedAndCards(c *paint.Canvas, room, column paint.Rect, usual float64, cards []card) (plate paint.Rect) {
	v.news.briefing.crowded = false
	for ; len(cards) > 0; cards = cards[1:] {
		size := paint.V(0, -gap)
		for _, k := range cards {
			size = paint.V(max(size.X, k.size.X), size.Y+gap+k.size.Y)
		}
		top, fits := v.placeCards(room, usual, size)
		if !fits {
			v.news.briefing.crowded = true // if it is among the cards, it is the first
			continue
		}
		if room.Center().X+size.X/2 > column.Max().X-longestNotice {
			if above := top - gap - column.Y; above >= 2*feedLine {
				column.H = above
			} else {
				column.CutTop(above + size.Y + 2*gap)
			}
		}
		v.drawFeed(c, &column)
		for _, k := range cards {
			plate = k.draw(c, paint.V(room.Center().X, top+k.size.Y/2))
			top += k.size.Y + gap
		}
		return plate
	}
	v.news.cardShift = 0
	v.drawFeed(c, &column)
	return plate
}

// placeCards returns where in room cards of some size go: with their top at usual, or else as near
// to that as leaves the avatar in view. They stay put while they can, so that they can be read.
func (v *View) placeCards(room paint.Rect, usual float64, size paint.Vec) (top float64, fits bool) {
	const margin, slack = 20, 30 // points round the avatar: for its name, and so that a step does not move the cards again
	highest, lowest := room.Y, room.Max().Y+gap-size.Y
	top = max(min(usual+v.news.cardShift, lowest), highest)
	own := v.state.Own()
	if own == nil || lowest < highest {
		return top, lowest >= highest
	}
	side := world.Avatar.Spec().Width*v.layout.view.Scale + 2*margin
	avatar := paint.Around(v.layout.view.ToScreen(own.Pos), side, side)
	for _, y := range [...]float64{top, avatar.Y - slack - size.Y, avatar.Max().Y + slack, highest, lowest} {
		if y >= highest && y <= lowest && !avatar.Overlaps(paint.R(room.Center().X-size.X/2, y, size.X, size.Y)) {
			v.news.cardShift = y - usual
			return y, true
		}
	}
	return 0, false
}
