package arena

import (
	"cmp"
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
	menuWidth = 34
)

func (v *View) drawHUD(c *paint.Canvas, options Options) {
	c.Fill(v.layout.top, paint.Night.Fade(0.7))
	c.Fill(v.layout.bottom, paint.Night.Fade(0.7))
	v.drawRound(c, v.layout.top.Inset(barMargin, 0), options)

	bar, state := v.layout.bottom.Inset(barMargin, 0), v.state
	observer := state.Observer
	if state.Setup.You == world.Nobody {
		text := "Spectating"
		if options.Waiting && state.Round.Over {
			text = "You play from the next round"
		} else if options.Waiting {
			text = "You respawn in a moment"
		} else if observer != world.Nobody {
			text += " as " + state.Player(observer).Name
		}
		c.Label(text, bar, plain.Aligned(paint.Center))
		return
	}
	if state.Player(state.Setup.You).Out {
		text := "You are out"
		if observer != state.Setup.You {
			text += ", and watching " + state.Player(observer).Name
		}
		c.Label(text, bar, plain.Aligned(paint.Center))
		return
	}
	for weapon, slot := range v.slots {
		v.drawSlot(c, slot, weapon)
		bar.W = min(bar.W, slot.X-bar.X-barMargin)
	}
	v.drawHealth(c, bar.CutLeft(230))
	if observer != state.Setup.You && bar.W > 100 {
		c.Label("Observer: "+state.Player(observer).Name, bar.Inset(barMargin, 0), plain.Aligned(paint.Center))
	}
}

// drawRound draws the top bar: the goal, the clock with the score on either side, and the reckoning.
func (v *View) drawRound(c *paint.Canvas, bar paint.Rect, options Options) {
	const clockWidth, roomy = 52, 230
	state := v.state
	setup, round := state.Setup, state.Round
	algorithm := string(cmp.Or(options.Reckoning, &setup.Reckon).Algorithm)
	left, right := bar.CutLeft((bar.W-clockWidth)/2), bar.CutRight(bar.W-clockWidth)
	if options.MenuButton {
		left.CutLeft(menuWidth - barMargin/2)
	}
	if !setup.Rules.Endless {
		style := figure.Aligned(paint.Center)
		remaining := state.TimeLeft()
		switch {
		case round.Phase == world.Waiting || round.Phase == world.Countdown:
			remaining, style.Color = setup.Rules.Length, paint.Muted
		case round.Phase == world.WarmUp:
			style.Color = paint.Muted
		case seconds(remaining) <= 10 && !round.Over:
			style.Color = paint.Warning
		}
		c.Round(bar.Inset(0, 2), 5, paint.Raised)
		c.Label(clock(remaining), bar, style)
		ours, theirs := v.standing()
		left.CutRight(gap)
		left.CutRight(ours.draw(c, left, paint.Right) + 2*barMargin)
		right.CutLeft(gap)
		room := right
		room.CutRight(min(strong.Width(algorithm)+barMargin, right.W/2))
		right.CutLeft(theirs.draw(c, room, paint.Left) + barMargin)
	}
	if title := state.Level.Title; left.W > roomy {
		left.CutLeft(c.Label(title, paint.R(left.X, left.Y, left.W/2, left.H), strong) + barMargin)
	}
	if text := setup.Rules.GoalText(); plain.Width(text) <= left.W {
		c.Label(text, left, plain)
	}
	if rtt := state.Stats.RTT; rtt > 0 && right.W > strong.Width(algorithm)+plain.Width("0000 ms") {
		c.Label(fmt.Sprintf("%d ms", rtt.Milliseconds()), right.CutRight(plain.Width("0000 ms")), plain.Aligned(paint.Right))
	}
	if right.W > 4*barMargin {
		c.Label(algorithm, right, strong.Aligned(paint.Right))
	}
}

func clock(left time.Duration) string {
	return fmt.Sprintf("%d:%02d", seconds(left)/60, seconds(left)%60)
}

// tally is a number beside the clock.
type tally struct {
	label string
	count int
	color paint.Color
}

// counters parts the mode's into those that stand beside the clock, as the first two do where no score is the goal, and the others.
func (v *View) counters() (beside, others []world.Counter) {
	all, rules := v.state.Objectives.Counters, &v.state.Setup.Rules
	if rules.Goal > 0 || rules.Endless {
		return nil, all
	}
	return all[:min(2, len(all))], all[min(2, len(all)):]
}

// standing returns the two numbers that say how the round is going.
func (v *View) standing() (left, right tally) {
	state := v.state
	setup, round := state.Setup, state.Round
	ours, theirs := setup.Rules.Standing(round)
	if beside, _ := v.counters(); len(beside) > 0 {
		if ours, theirs = beside[0], (world.Counter{}); len(beside) > 1 {
			theirs = beside[1]
		}
	}
	if ours.Label != "" || theirs.Label != "" {
		return tally{ours.Label, ours.Value, ModeColor(ours.Color)}, tally{theirs.Label, theirs.Value, ModeColor(theirs.Color)}
	}
	if setup.You != world.Nobody {
		left = tally{"You", state.Player(setup.You).Score, ColorOf(state, setup.You, world.Avatar)}
	}
	for _, p := range state.Players() {
		if p.ID != setup.You {
			return left, tally{p.Name, p.Score, ColorOf(state, p.ID, world.Avatar)}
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
	if len([]rune(label)) < min(3, len([]rune(t.label))) { // too little is left of it to read
		label = ""
	}
	width := plain.Width(label) + gap + figure.Width(count)
	if end == paint.Left {
		r = r.CutLeft(width)
	} else {
		r = r.CutRight(width)
	}
	c.Label(label, r, plain)
	c.Label(count, r, figure.In(readable(t.color)).Aligned(paint.Right))
	return width
}

func (v *View) drawHealth(c *paint.Canvas, r paint.Rect) {
	health, share := 0, 0.0
	if own := v.state.Own(); own != nil {
		health, share = own.Health, healthShare(own)
	}
	drawCross(c, r.CutLeft(12).Center(), 12, healthColor(share))
	c.Label(strconv.Itoa(health), r.CutLeft(36), figure.Aligned(paint.Center))
	c.Meter(r.Inset(0, 8), share, healthColor(share))
}

// slots yields the weapons that the player has or may pick up, each with its place in the bottom bar.
func (v *View) slots(yield func(world.Weapon, paint.Rect) bool) {
	count := 0
	for weapon := range world.WeaponCount {
		if v.state.Ammo.Allows(weapon) {
			count++
		}
	}
	bar := v.layout.bottom.Inset(barMargin, 1)
	width := min(108, bar.W*0.68/float64(max(count, 1)))
	for weapon := range world.WeaponCount {
		if !v.state.Ammo.Allows(weapon) {
			continue
		}
		if !yield(weapon, paint.R(bar.X+bar.W-width*float64(count)+3, bar.Y, width-3, bar.H)) {
			return
		}
		count--
	}
}

// fingerReach is a slot with room to spare for a finger.
func fingerReach(slot paint.Rect) paint.Rect { return slot.Inset(-1.5, -8) }

// WeaponAt returns the weapon whose place in the bottom bar is at a point.
func (v *View) WeaponAt(point paint.Vec) (world.Weapon, bool) {
	if v.state == nil {
		return 0, false
	}
	for weapon, slot := range v.slots {
		if fingerReach(slot).Contains(point) {
			return weapon, true
		}
	}
	return 0, false
}

func (v *View) drawSlot(c *paint.Canvas, r paint.Rect, weapon world.Weapon) {
	ammo, color, roomy := v.state.Ammo, paint.Muted, r.W >= 88
	switch {
	case weapon == v.state.Weapon:
		color = paint.Ink
		c.Round(r, 5, paint.Raised.Mix(paint.Accent, 0.15))
		c.Outline(r, 5, 1, paint.Accent)
	case ammo.Has(weapon):
		c.Round(r, 5, paint.Raised)
	default:
		color = paint.Faint.Fade(0.6)
	}
	r = r.Inset(4, 0)
	icon := r.CutLeft(min(21, r.W*0.6))
	lookOf(weapon).gun(c, pose{icon.Center(), paint.V(1, 0), 0.9 * icon.W / 21}, color)
	if shots := ammo.Counted(weapon); shots > 0 {
		r.CutRight(c.Text(strconv.Itoa(shots), paint.V(r.Max().X, r.Center().Y), strong.In(color).Aligned(paint.Right)))
	}
	if name := weapon.Spec().Name; r.W >= plain.Width(name)+6 && roomy {
		r.CutLeft(3)
		c.Label(name, r, plain.In(color))
	}
}
