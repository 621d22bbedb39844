package arena

import (
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
)

const (
	feedLine = 20
	feedPad  = 7
	iconRoom = 17 // for a badge beside a name
)

// drawFeed takes the newest lines that fit off the top of column, and draws them at
// its right. They are faint while the player is under them.
func (v *View) drawFeed(c *paint.Canvas, column *paint.Rect) {
	const approach = 60
	feed, height := v.news.feed, 0.0
	for i := len(feed) - 1; i >= 0; i-- {
		more := feed[i].size(column.W).Y + 2
		if height+more > column.H || c.Screen().Compact() && len(feed)-i > 3 {
			feed = feed[i+1:]
			break
		}
		height += more
	}
	eye := v.layout.view.ToScreen(v.sight.eye)
	clearance := max(column.Max().X-feedWidth-eye.X, eye.Y-column.Y-height)
	for i := range feed {
		size := feed[i].size(column.W)
		line := column.CutTop(size.Y)
		column.CutTop(2)
		feed[i].draw(c, line.CutRight(size.X), 0.3+0.7*paint.Clamp(clearance/approach))
	}
}

const weaponRoom = 32

// size returns the size of the item's plate in a column of some width.
func (it *item) size(widest float64) paint.Vec {
	if it.kill {
		return paint.V(it.killer.width(widest)+weaponRoom+it.victim.width(widest)+2*feedPad, feedLine)
	}
	width := min(plain.Width(it.notice)+1, min(longestNotice, widest)-2*feedPad)
	return paint.V(width+2*feedPad, min(3*plain.LineHeight(), plain.Height(it.notice, width))+3)
}

// width returns the room for a party's name and badge in a line of some width.
func (p *party) width(widest float64) float64 {
	if p.name == "" {
		return 0
	}
	return min(iconRoom+strong.Width(p.name), (min(longestNotice, widest)-weaponRoom)/2-feedPad)
}

func (it *item) draw(c *paint.Canvas, plate paint.Rect, opacity float64) {
	opacity *= paint.Clamp(2 * it.left)
	c.Reserve(plate)
	c.Round(plate, 5, paint.Night.Fade(0.6*opacity))
	if it.own {
		c.Outline(plate, 5, 1, paint.Accent.Fade(0.7*opacity))
	}
	box := plate.Inset(feedPad, 0)
	if !it.kill {
		drawLines(c, it.notice, box.Inset(0, 1), plain.In(paint.Ink.Fade(opacity)))
		return
	}
	names := box.W - weaponRoom
	killer := min(it.killer.width(longestNotice), max(names/2, names-it.victim.width(longestNotice)))
	it.killer.draw(c, box.CutLeft(killer), opacity)
	if between := box.CutLeft(weaponRoom).Center(); it.killer.name == "" || it.weapon.Melee() {
		c.Box(paint.Box{At: between, Along: world.Heading(0.8), W: 12, H: 2.5}, paint.Ink.Fade(opacity))
		c.Box(paint.Box{At: between, Along: world.Heading(-0.8), W: 12, H: 2.5}, paint.Ink.Fade(opacity))
	} else {
		lookOf(it.weapon).gun(c, pose{between, paint.V(1, 0), 0.85}, paint.Ink.Fade(opacity))
	}
	it.victim.draw(c, box, opacity)
}

func (p *party) draw(c *paint.Canvas, r paint.Rect, opacity float64) {
	icon := pose{r.CutLeft(iconRoom).Center().Sub(paint.V(2, 0)), paint.V(1, 0), 0.8}
	switch color := p.badge.hull.Fade(opacity); {
	case p.name == "":
		return
	case p.kind == world.Avatar:
		p.badge.drawIcon(c, icon.at, opacity)
	case p.kind.IsDrone():
		droneLookOf(p.kind).draw(c, icon, color)
	default:
		c.Box(paint.Box{At: icon.at, W: 10, H: 10, Corner: 3, Stroke: 2}, color)
	}
	c.Label(p.name, r, strong.In(readable(p.badge.hull).Fade(opacity)))
}
