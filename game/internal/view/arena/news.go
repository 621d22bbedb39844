package arena

import (
	"fmt"
	"slices"
	"strings"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/sound"
	"deadreckon/game/internal/world"
)

const (
	feedLength    = 5
	feedWidth     = 190 // of a usual line
	killSeconds   = 5
	noticeSeconds = 6
	bannerSeconds = 2.5
)

// news is what the player is told in words.
type news struct {
	feed   []item // oldest first
	banner banner
	wave   int
	over   bool

	obituary string     // how the player last died; empty while alive
	diedAt   world.Tick // as near as the client knows
}

// item is a line of the feed: a notice, or a kill with who made it.
type item struct {
	text, killer       string
	color, killerColor paint.Color
	kill, own          bool
	weapon             world.Weapon
	killerKind         world.Kind
	left               float64 // seconds
}

type banner struct {
	title, detail string
	left          float64 // seconds
}

func (n *news) age(seconds float64) {
	for i := range n.feed {
		n.feed[i].left -= seconds
	}
	n.feed = slices.DeleteFunc(n.feed, func(it item) bool { return it.left <= 0 })
	n.banner.left -= seconds
}

func (n *news) post(it item) {
	n.feed = append(slices.Delete(n.feed, 0, max(0, len(n.feed)+1-feedLength)), it)
}

func (v *View) announceRound() {
	setup := v.client.Setup()
	v.news = news{feed: slices.DeleteFunc(v.news.feed, func(it item) bool { return it.kill })}
	if !setup.Rules.Endless {
		v.news.banner = banner{v.level.Title, goal(setup.Rules), bannerSeconds}
	}
}

func (v *View) gatherNews() {
	cl, n := v.client, &v.news
	for _, text := range cl.Notices() {
		n.post(item{text: text, color: paint.Ink, left: noticeSeconds})
	}
	respawned := v.own() != nil && v.tick.Since(n.diedAt) > world.RespawnTicks/2
	if spectating := cl.Setup().You == world.Nobody; respawned || spectating {
		n.obituary = ""
	}
	for _, kill := range cl.Kills() {
		v.reportKill(kill)
	}
	round := cl.Round()
	if round.Wave > n.wave {
		n.banner = banner{fmt.Sprintf("Wave %d", round.Wave), goal(cl.Setup().Rules), bannerSeconds}
		v.speaker.Play(sound.Wave, 0)
	}
	if round.Over && !n.over {
		v.speaker.Play(sound.RoundEnd, 0)
	}
	n.wave, n.over = round.Wave, round.Over
}

func (v *View) reportKill(kill protocol.Kill) {
	cl := v.client
	it := item{kill: true, weapon: kill.Weapon, killerKind: kill.KillerKind, own: v.isOwn(kill.Killer) || v.isOwn(kill.Victim), left: killSeconds,
		text: cl.Player(kill.Victim).Name, color: ColorOf(cl, kill.Victim, world.Avatar), killerColor: v.shooterColor(kill.Killer, kill.Weapon)}
	obituary := "You were killed"
	switch {
	case kill.KillerKind != world.Avatar:
		it.killer = kill.KillerKind.Spec().Name
		obituary = "Killed by a " + it.killer
	case kill.Killer == kill.Victim:
		obituary = "Caught in your own blast"
	case cl.Player(kill.Killer).Name != "":
		it.killer = cl.Player(kill.Killer).Name
		obituary = "Killed by " + it.killer
	}
	v.news.post(it)
	if v.isOwn(kill.Victim) {
		v.news.obituary, v.news.diedAt = obituary, v.tick
	}
}

func (v *View) drawNews(c *paint.Canvas, field, area paint.Rect) {
	cl, n := v.client, &v.news
	room := field.Inset(barMargin, gap)
	if text := cl.ScriptError(); text != "" {
		drawScriptError(c, &room, text)
	}
	column := room
	if beside := area.Max().X - field.Max().X; beside > feedWidth/2 {
		column.W += beside
	}
	v.drawFeed(c, column)
	upper := paint.V(room.Center().X, room.Y+room.H*0.22)
	switch {
	case cl.Round().Over || cl.Status() != client.Playing:
	case v.own() == nil && n.obituary != "":
		card := drawCard(c, upper, room.W, n.obituary, "Respawning", 1)
		c.Meter(card.CutBottom(9).Inset(12, 3), float64(v.tick.Since(n.diedAt))/world.RespawnTicks, paint.Accent)
	case n.banner.left > 0:
		drawCard(c, upper, room.W, n.banner.title, n.banner.detail, 3*n.banner.left)
	}
}

// drawFeed draws the feed in the top right of column, and faintly when the player is under it.
func (v *View) drawFeed(c *paint.Canvas, column paint.Rect) {
	const usualHeight, approach = 22, 60
	feed := v.news.feed
	if c.Screen().Compact() {
		feed = feed[max(0, len(feed)-3):]
	}
	eye := v.layout.view.ToScreen(v.sight.eye)
	clearance := max(column.Max().X-feedWidth-eye.X, eye.Y-column.Y-usualHeight*float64(len(feed)))
	for i := range feed {
		feed[i].draw(c, &column, 0.3+0.7*paint.Clamp(clearance/approach))
	}
}

// draw takes the item's lines off the top of column, and draws them at its right.
func (it *item) draw(c *paint.Canvas, column *paint.Rect, opacity float64) {
	const height, pad, icon, longestName, longestNotice = 20, 7, 32, 130, 420
	opacity *= paint.Clamp(2 * it.left)
	plate := func(width, height float64) paint.Rect {
		line := column.CutTop(height)
		column.CutTop(2)
		box := line.CutRight(width + 2*pad)
		c.Round(box, 5, paint.Night.Fade(0.6*opacity))
		if it.own {
			c.Outline(box, 5, 1, paint.Accent.Fade(0.7*opacity))
		}
		return box.Inset(pad, 0)
	}
	if !it.kill {
		style := plain.In(it.color.Fade(opacity))
		width := min(style.Width(it.text)+1, longestNotice, column.W-2*pad)
		drawLines(c, it.text, plate(width, min(3*style.LineHeight(), style.Height(it.text, width))+3).Inset(0, 1), style)
		return
	}
	killer, victim := strong.Fit(it.killer, longestName), strong.Fit(it.text, longestName)
	box := plate(strong.Width(killer)+icon+strong.Width(victim), height)
	c.Label(killer, box.CutLeft(strong.Width(killer)), strong.In(it.killerColor.Fade(opacity)))
	if p := (pose{box.CutLeft(icon).Center(), paint.V(1, 0), 0.85}); it.killerKind.IsDrone() {
		drawDrone(c, p, it.killerKind, it.killerColor.Fade(opacity))
	} else {
		drawGun(c, p, it.weapon, paint.Ink.Fade(opacity))
	}
	c.Label(victim, box, strong.In(it.color.Fade(opacity)))
}

// drawLines draws as much of text as fits in r.
func drawLines(c *paint.Canvas, text string, r paint.Rect, style paint.Style) {
	for line := range style.Lines(text, r.W) {
		if r.H < style.LineHeight()-0.01 {
			return
		}
		c.Label(line, r.CutTop(style.LineHeight()), style)
	}
}

// drawCard draws a title over a line of detail, and returns the plate under them.
func drawCard(c *paint.Canvas, center paint.Vec, widest float64, title, detail string, opacity float64) paint.Rect {
	const pad = 18
	large := paint.Style{Size: paint.Large, Color: paint.Ink.Fade(opacity), Font: paint.Bold, Align: paint.Center}
	small := plain.In(paint.Muted.Fade(opacity)).Aligned(paint.Center)
	width := min(max(large.Width(title), small.Width(detail), 110)+1, widest-2*pad)
	card := paint.Around(center, width+2*pad, large.LineHeight()+small.Height(detail, width)+pad)
	c.Round(card, 8, paint.Night.Fade(0.75*paint.Clamp(opacity)))
	inside := card.Inset(pad, pad/3)
	c.Label(title, inside.CutTop(large.LineHeight()), large)
	c.Paragraph(detail, inside, small)
	return card
}

// drawScriptError takes a panel off the bottom of room.
func drawScriptError(c *paint.Canvas, room *paint.Rect, text string) {
	const pad, heading, widest = 8, 20, 720
	code := paint.Style{Size: paint.Tiny + 1, Color: paint.Ink, Font: paint.Mono}
	text = strings.TrimSpace(text)
	width := min(widest, room.W)
	strip := room.CutBottom(min(code.Height(text, width-2*pad)+heading+2*pad, room.H*0.4))
	panel := strip.CutLeft(width)
	c.Round(panel, 6, paint.Plate.Fade(0.92))
	c.Outline(panel, 6, 1, paint.Danger)
	panel = panel.Inset(pad, pad)
	c.Label("Script error. The last good version plays on.", panel.CutTop(heading), strong.In(paint.Warning))
	drawLines(c, text, panel, code)
}

// drawStatus says why the match stands still, if it does.
func (v *View) drawStatus(c *paint.Canvas, field paint.Rect) {
	switch {
	case v.client == nil:
	case v.client.Status() == client.Connecting:
		drawCard(c, field.Center(), field.W, "Connecting…", "Waiting for the host", 1)
	case v.client.Status() == client.Reconnecting:
		c.Fill(field, paint.Night.Fade(0.5))
		drawCard(c, field.Center(), field.W, "Reconnecting…", v.client.Err().Error(), 1)
	case v.client.Paused() && !v.client.Setup().Owner:
		drawCard(c, field.Center(), field.W, "Paused", "The host has paused the match", 1)
	}
}
