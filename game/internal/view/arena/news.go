package arena

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/view/feats"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/sound"
	"deadreckon/game/internal/world"
)

const (
	feedLength    = 5
	feedWidth     = 190 // of a usual line
	longestNotice = 320
	killSeconds   = 5
	noticeSeconds = 6
	bannerSeconds = 2.5
)

// news is what the player is told in words.
type news struct {
	feed   []item // oldest first
	banner banner
	stage  string
	serial uint16 // of the mode's last announcement
	over   bool

	briefing  briefing
	streaks   feats.Streaks
	cardShift float64 // points by which the cards have made way for the avatar

	obituary  string     // how the player last died; empty while alive
	diedAt    world.Tick // as near as the client knows
	held      bool       // out of the arena by the mode
	countdown int
}

// item is a line of the feed: a notice, or a kill.
type item struct {
	notice         string
	killer, victim party
	kill, own      bool
	weapon         world.Weapon
	left           float64 // seconds
}

// party is a killer or a victim.
type party struct {
	name  string
	kind  world.Kind
	badge badge // only its hull's color, unless it is an avatar
}

type banner struct {
	title, detail string
	color         paint.Color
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
	v.news = news{feed: slices.DeleteFunc(v.news.feed, func(it item) bool { return it.kill })}
	v.news.briefing.start(v.state.Setup.Rules)
}

// caughtUp returns news to which nothing of the present frame is new.
func caughtUp(state *display.State) news {
	return news{stage: state.Setup.Rules.StageText(state.Round), serial: state.Objectives.Announcement.Serial, over: state.Round.Over}
}

func (v *View) gatherNews() {
	state, n := v.state, &v.news
	for _, text := range state.Notices {
		n.post(item{notice: text, left: noticeSeconds})
	}
	respawned := v.state.Own() != nil && v.tick.Since(n.diedAt) > world.RespawnTicks/2
	if spectating := state.Setup.You == world.Nobody; respawned || spectating {
		n.obituary = ""
	}
	for _, kill := range state.Kills {
		v.reportKill(kill)
	}
	now := caughtUp(state)
	if now.stage != n.stage && now.stage != "" {
		n.banner = banner{now.stage, state.Setup.Rules.GoalText(), paint.Ink, bannerSeconds}
		v.speaker.Play(sound.Wave, 0)
	}
	if said := state.Objectives.Announcement; now.serial != n.serial && now.serial != 0 {
		n.banner = banner{said.Text, "", readable(ModeColor(said.Color)), bannerSeconds}
		v.speaker.Play(sound.Wave, 0)
	}
	if now.over && !n.over {
		v.speaker.Play(sound.RoundEnd, 0)
	}
	n.stage, n.serial, n.over = now.stage, now.serial, now.over
	v.followWaits()
	v.tellStreaks()
}

func (v *View) party(id world.ID, kind world.Kind) party {
	state := v.state
	if kind == world.Avatar {
		return party{state.Player(id).Name, kind, badgeOf(state, id)}
	}
	p := party{kind.Spec().Name, kind, badge{hull: ColorOf(state, id, kind)}}
	if breed, declared := state.Objectives.Breed(id); declared {
		p.name = strings.ToLower(breed.Name)
	}
	return p
}

func (v *View) reportKill(kill protocol.Kill) {
	it := item{kill: true, weapon: kill.Weapon, own: v.isOwn(kill.Killer) || v.isOwn(kill.Victim), left: killSeconds,
		killer: v.party(kill.Killer, kill.KillerKind), victim: v.party(kill.Victim, world.Avatar)}
	obituary := "Killed by " + it.killer.name
	switch {
	case it.killer.name == "": // a hazard, a script, or someone who has left
		obituary = "You were killed"
	case kill.KillerKind != world.Avatar:
		obituary = "Killed by a " + it.killer.name
	case kill.Killer == kill.Victim:
		obituary = "Caught in your own blast"
	}
	v.news.post(it)
	if v.isOwn(kill.Victim) {
		v.news.obituary, v.news.diedAt = obituary, v.tick
	}
}

// drawNews stacks its parts from the top of field, so that none covers another.
func (v *View) drawNews(c *paint.Canvas, field, area paint.Rect, badge string) {
	state, n := v.state, &v.news
	room := field.Inset(barMargin, gap)
	upper := room.Y + room.H*0.16
	if text := state.ScriptError; text != "" {
		drawScriptError(c, &room, text)
	}
	v.drawCounters(c, &room)
	if badge != "" && room.H >= 26 {
		style := plain.In(paint.Warning).Aligned(paint.Center)
		plate := paint.Around(room.CutTop(26).Center(), min(room.W, style.Width(badge)+20), 22)
		c.Panel(plate)
		c.Label(badge, plate, style)
	}
	column := room
	if beside := area.Max().X - field.Max().X; beside > feedWidth/2 {
		column.W += beside
	}
	var cards []card
	absence, passed, absent := v.absenceCard(room.W)
	switch {
	case state.Round.Over || state.Status != display.Playing:
	case absent:
		cards = append(cards, absence)
	default:
		if n.briefing.left > 0 {
			cards = append(cards, v.briefingCard(room.W))
		}
		if n.banner.left > 0 {
			cards = append(cards, newCard(room.W, n.banner.title, n.banner.detail, n.banner.color, 3*n.banner.left))
		}
		if phase, shown := v.phaseCard(room.W); shown {
			cards = append(cards, phase)
		}
	}
	if plate := v.drawFeedAndCards(c, room, column, upper, cards); absent && passed >= 0 && !plate.Empty() {
		c.Meter(plate.CutBottom(9).Inset(12, 3), passed, paint.Accent)
	}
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

// drawScriptError takes a panel off the top of room.
func drawScriptError(c *paint.Canvas, room *paint.Rect, text string) {
	const pad, heading, widest = 8, 20, 720
	code := paint.Style{Size: paint.Tiny + 1, Color: paint.Ink, Font: paint.Mono}
	text = strings.TrimSpace(text)
	width := min(widest, room.W)
	strip := room.CutTop(min(code.Height(text, width-2*pad)+heading+2*pad, max(room.H*0.4, heading+2*pad)))
	panel := strip.CutLeft(width)
	room.CutTop(gap)
	c.Reserve(panel)
	c.Round(panel, 6, paint.Plate.Fade(0.92))
	c.Outline(panel, 6, 1, paint.Danger)
	panel = panel.Inset(pad, pad)
	c.Label("Script error. The last good version plays on.", panel.CutTop(heading), strong.In(paint.Warning))
	drawLines(c, text, panel, code)
}

// drawStatus says why the match stands still, and reports whether it does.
func (v *View) drawStatus(c *paint.Canvas, field paint.Rect, options Options) bool {
	var title, detail string
	switch {
	case v.state == nil:
		return false
	case v.state.Status == display.Connecting:
		title, detail = "Connecting…", "Waiting for the host"
	case v.state.Status == display.Reconnecting:
		c.Fill(field, paint.Night.Fade(0.5))
		title, detail = "Reconnecting…", v.state.Err.Error()
	case v.state.Paused && !v.state.Setup.Local && options.Badge == "": // whoever can resume has a badge instead
		title, detail = "Paused", "The host has paused the match"
	case v.state.Silence > time.Second:
		title, detail = "Connection lost", fmt.Sprintf("Nothing from the host for %.0f s", v.state.Silence.Seconds())
	default:
		return false
	}
	card := newCard(field.W, title, detail, paint.Ink, 1)
	card.draw(c, paint.V(field.Center().X, field.Y+gap+max(card.size.Y/2, field.H/5)))
	return true
}
