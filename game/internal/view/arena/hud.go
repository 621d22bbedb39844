package arena

import (
	"fmt"
	"strconv"
	"time"

	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
)

var (
	plain  = paint.Style{Size: paint.Small, Color: paint.Muted}
	strong = paint.Style{Size: paint.Small, Color: paint.Ink, Font: paint.Bold}
	figure = paint.Style{Size: paint.Body, Color: paint.Ink, Font: paint.Bold}
)

const (
	barMargin = 8
	gap       = 6
)

func (v *View) drawHUD(c *paint.Canvas) {
	c.Fill(v.layout.top, paint.Night.Fade(0.7))
	c.Fill(v.layout.bottom, paint.Night.Fade(0.7))
	v.drawRound(c, v.layout.top.Inset(barMargin, 0))

	bar, cl := v.layout.bottom.Inset(barMargin, 0), v.client
	observer, _ := cl.Observer()
	if cl.Setup().You == world.Nobody {
		text := "Spectating"
		if observer != world.Nobody {
			text += " as " + cl.Player(observer).Name
		}
		c.Label(text, bar, plain.Aligned(paint.Center))
		return
	}
	for weapon := range world.PlayerWeapons {
		v.drawSlot(c, v.layout.slot(weapon), weapon)
	}
	bar.W = v.layout.slot(0).X - bar.X - barMargin
	v.drawHealth(c, bar.CutLeft(230))
	if observer != cl.Setup().You && bar.W > 100 {
		c.Label("Observer: "+cl.Player(observer).Name, bar.Inset(barMargin, 0), plain.Aligned(paint.Center))
	}
}

// drawRound draws the top bar: the goal, the clock with the score on either side, and the reckoning.
func (v *View) drawRound(c *paint.Canvas, bar paint.Rect) {
	const clockWidth, roomy = 56, 230
	cl := v.client
	setup, round := cl.Setup(), cl.Round()
	left, right := bar.CutLeft((bar.W-clockWidth)/2), bar.CutRight(bar.W-clockWidth)
	if !setup.Rules.Endless {
		style := figure.Aligned(paint.Center)
		if cl.TimeLeft() <= 10*time.Second && !round.Over {
			style.Color = paint.Warning
		}
		c.Round(bar.Inset(0, 2), 5, paint.Raised)
		c.Label(clock(cl.TimeLeft()), bar, style)
		ours, theirs := v.standing()
		left.CutRight(ours.draw(c, left.Inset(barMargin, 0), paint.Right) + 3*barMargin)
		right.CutLeft(theirs.draw(c, right.Inset(barMargin, 0), paint.Left) + 3*barMargin)
	}
	if title := cl.Level().Title; left.W > roomy {
		left.CutLeft(c.Label(title, paint.R(left.X, left.Y, left.W/2, left.H), strong) + barMargin)
	}
	if text := goal(setup.Rules); plain.Width(text) <= left.W {
		c.Label(text, left, plain)
	}
	if rtt := cl.Stats().RTT; rtt > 0 && right.W > roomy/2 {
		c.Label(fmt.Sprintf("%d ms", rtt.Milliseconds()), right.CutRight(plain.Width("0000 ms")), plain.Aligned(paint.Right))
	}
	if name := string(setup.Reckon.Algorithm); strong.Width(name) <= right.W {
		c.Label(name, right, strong.Aligned(paint.Right))
	}
}

// clock rounds up, so that 0:00 means that the time is over.
func clock(left time.Duration) string {
	seconds := int((left + time.Second - 1) / time.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

func goal(rules world.Rules) string {
	switch {
	case rules.Endless:
		return ""
	case rules.Mode != world.Horde:
		return fmt.Sprintf("First to %d", rules.Goal)
	case rules.Drones > 0:
		return "Hold out"
	case rules.Goal == 1:
		return "Beat the wave"
	}
	return fmt.Sprintf("Beat %d waves", rules.Goal)
}

// tally is a number beside the clock.
type tally struct {
	label string
	count int
	color paint.Color
}

// standing returns the two numbers that say how the round is going.
func (v *View) standing() (left, right tally) {
	cl := v.client
	setup, round := cl.Setup(), cl.Round()
	switch setup.Rules.Mode {
	case world.Teams:
		return tally{"Blue", round.TeamScores[world.Blue], paint.Sky}, tally{"Orange", round.TeamScores[world.Orange], paint.Orange}
	case world.Horde:
		if setup.Rules.Drones > 0 {
			return tally{"Score", round.TeamScores[world.Blue], paint.Sky}, tally{"Drones", setup.Rules.Drones, paint.Pink}
		}
		return tally{"Lives", round.Lives, paint.Sky}, tally{"Wave", max(1, round.Wave), paint.Pink}
	}
	if setup.You != world.Nobody {
		left = tally{"You", cl.Player(setup.You).Score, paint.Sky}
	}
	for _, p := range cl.Players() {
		if p.ID != setup.You {
			return left, tally{p.Name, p.Score, paint.Orange}
		}
	}
	return left, right
}

// draw puts the tally at one end of r, and returns its width.
func (t tally) draw(c *paint.Canvas, r paint.Rect, end paint.Align) float64 {
	const longestLabel = 110
	if t.label == "" {
		return 0
	}
	count := strconv.Itoa(t.count)
	label := plain.Fit(t.label, min(longestLabel, r.W-figure.Width(count)-gap))
	width := plain.Width(label) + gap + figure.Width(count)
	if end == paint.Left {
		r = r.CutLeft(width)
	} else {
		r = r.CutRight(width)
	}
	c.Label(label, r, plain)
	c.Label(count, r, figure.In(t.color).Aligned(paint.Right))
	return width
}

func (v *View) drawHealth(c *paint.Canvas, r paint.Rect) {
	health, share := 0, 0.0
	if own := v.own(); own != nil {
		health, share = own.Health, healthShare(own)
	}
	drawCross(c, r.CutLeft(12).Center(), 12, healthColor(share))
	c.Label(strconv.Itoa(health), r.CutLeft(40), figure.Aligned(paint.Center))
	c.Meter(r.Inset(0, 8), share, healthColor(share))
}

// slot returns the place of a weapon in the bottom bar.
func (l *layout) slot(weapon world.Weapon) paint.Rect {
	bar := l.bottom.Inset(barMargin, 1)
	width := min(108, bar.W*0.68/float64(world.PlayerWeapons))
	return paint.R(bar.X+bar.W-width*float64(world.PlayerWeapons-weapon)+3, bar.Y, width-3, bar.H)
}

// WeaponAt returns the weapon whose place in the bottom bar is at a point, with room to spare for a finger.
func (v *View) WeaponAt(point paint.Vec) (world.Weapon, bool) {
	for weapon := range world.PlayerWeapons {
		if v.layout.slot(weapon).Inset(-1.5, -8).Contains(point) {
			return weapon, true
		}
	}
	return 0, false
}

func (v *View) drawSlot(c *paint.Canvas, r paint.Rect, weapon world.Weapon) {
	ammo, color := v.client.Ammo(), paint.Muted
	switch {
	case weapon == v.client.Weapon():
		color = paint.Ink
		c.Round(r, 5, paint.Raised.Mix(paint.Accent, 0.15))
		c.Outline(r, 5, 1, paint.Accent)
	case ammo.Has(weapon):
		c.Round(r, 5, paint.Raised)
	default:
		color = paint.Faint.Fade(0.6)
	}
	r = r.Inset(4, 0)
	drawGun(c, pose{r.CutLeft(21).Center(), paint.V(1, 0), 0.9}, weapon, color)
	if ammo[weapon] > 0 {
		c.Label(strconv.Itoa(int(ammo[weapon])), r, strong.In(color).Aligned(paint.Right))
	}
	if name := weapon.Spec().Name; r.W >= 60 {
		r.CutLeft(3)
		c.Label(name, r, plain.In(color))
	}
}
