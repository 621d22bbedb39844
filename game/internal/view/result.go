package view

import (
	"fmt"
	"strconv"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/view/arena"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
)

// resultGuard is how long the end screen ignores the clicks that were meant for the fight.
const resultGuard = time.Second

// result is the end screen.
type result struct {
	ui.Menu
	shown time.Duration
}

func (a *app) followRound(elapsed time.Duration) {
	m := a.match
	switch {
	case !m.Client.Round().Over || m.role == backdrop:
		m.result = nil
	case m.result == nil:
		a.toasts.hush()
		m.result, m.scores = &result{Menu: ui.Menu{Speaker: a.speaker}}, false
	default:
		m.result.shown += elapsed
	}
}

func (a *app) resultPage() ui.Page {
	m, cl := a.match, a.match.Client
	ready := m.result.shown >= resultGuard
	seconds := (cl.TimeLeft() + time.Second - 1) / time.Second
	page := ui.Page{Title: verdict(cl), Width: 480, Dense: a.screen.Compact(), Footer: ui.Row{
		ui.Button("Menu", a.opener(a.matchMenu)).EnabledIf(ready),
		ui.Button("Next round", m.nextRound).Key(fmt.Sprintf("%d s", seconds)).Primary().EnabledIf(ready && m.role == owner).Share(2),
	}}
	rows := ranking(cl, 5)
	table := ui.Picture(float64(len(rows)+1)*lineHeight, func(c *paint.Canvas, r paint.Rect) { drawRanking(c, r, cl, rows) })
	summary := cl.Summary()
	if summary == nil {
		page.Add(table)
		return page
	}
	figures := ui.Picture(summaryLines*lineHeight, func(c *paint.Canvas, r paint.Rect) { drawSummary(c, r, summary) })
	if m.field.W > 1.5*m.field.H && a.screen.Compact() {
		page.Width, page.Rows = 700, []ui.Row{{table, figures}}
	} else {
		page.Add(table, figures)
	}
	return page
}

func (m *match) nextRound() {
	m.SetPaused(false)
	m.Server.Do(func(h *host.Host) {
		if w := h.World(); w.Round.Over {
			w.Round.Ends = w.Tick
		}
	})
}

func verdict(cl *client.Client) string {
	round, setup := cl.Round(), cl.Setup()
	switch {
	case round.WinnerTeam == world.Swarm:
		return fmt.Sprintf("The horde wins at wave %d", max(round.Wave, 1))
	case setup.Rules.Mode == world.Horde:
		return "The horde is beaten"
	case round.WinnerTeam == world.Blue:
		return fmt.Sprintf("Blue wins, %d to %d", round.TeamScores[world.Blue], round.TeamScores[world.Orange])
	case round.WinnerTeam == world.Orange:
		return fmt.Sprintf("Orange wins, %d to %d", round.TeamScores[world.Orange], round.TeamScores[world.Blue])
	case round.Winner == world.Nobody:
		return "A draw"
	case round.Winner == setup.You:
		return "You win"
	case cl.Player(round.Winner).Name == "":
		return "The round is over"
	}
	return cl.Player(round.Winner).Name + " wins"
}

type ranked struct {
	client.Player
	rank int
}

// ranking returns the best few, the last of which gives way to the player.
func ranking(cl *client.Client, few int) (rows []ranked) {
	for i, p := range cl.Players() {
		if i < few {
			rows = append(rows, ranked{p, i + 1})
		} else if p.ID == cl.Setup().You {
			rows[few-1] = ranked{p, i + 1}
		}
	}
	return rows
}

const (
	lineHeight   = 22
	summaryLines = 7
)

var (
	plainText   = paint.Style{Size: 14, Color: paint.Ink}
	lesserText  = paint.Style{Size: paint.Small, Color: paint.Muted}
	headingText = paint.Style{Size: paint.Small, Color: paint.Accent, Font: paint.Bold}
)

// drawColumns draws a label, and to its right some values in columns of one width.
func drawColumns(c *paint.Canvas, r paint.Rect, width float64, labelStyle, valueStyle paint.Style, label string, values ...string) {
	for i := range values {
		c.Label(values[len(values)-1-i], r.CutRight(width), valueStyle.Aligned(paint.Right))
	}
	c.Label(label, r, labelStyle)
}

func drawRanking(c *paint.Canvas, r paint.Rect, cl *client.Client, rows []ranked) {
	const column = 52
	drawColumns(c, r.CutTop(lineHeight).Inset(6, 0), column, lesserText, lesserText, cl.Level().Title, "Score", "Kills", "Deaths")
	for _, p := range rows {
		line := r.CutTop(lineHeight)
		if p.ID == cl.Setup().You {
			c.Round(line, 4, paint.Raised)
		}
		line = line.Inset(6, 0)
		c.Label(strconv.Itoa(p.rank), line.CutLeft(24), lesserText)
		drawColumns(c, line, column, plainText.In(arena.ColorOf(cl, p.ID, world.Avatar)), plainText,
			p.Name, strconv.Itoa(p.Score), strconv.Itoa(p.Kills), strconv.Itoa(p.Deaths))
	}
}

func drawSummary(c *paint.Canvas, r paint.Rect, s *protocol.Summary) {
	r = r.Inset(6, 0)
	line := func(label, value string) {
		drawColumns(c, r.CutTop(lineHeight), 76, lesserText, plainText, label, value)
	}
	c.Label("How far off your view was", r.CutTop(lineHeight), headingText)
	line("On average (an avatar is 30 across)", fmt.Sprintf("%.1f cells", s.MeanError))
	if s.NearError > 0 {
		line("Of those near you", fmt.Sprintf("%.1f cells", s.NearError))
	} else {
		line("Of those near you", "none")
	}
	c.Label("What the others' positions cost", r.CutTop(lineHeight), headingText)
	bar := func(label string, bytes int, color paint.Color) {
		meter := paint.R(r.X+r.W*0.5, r.Y+7, r.W*0.5-76, lineHeight-14)
		c.Meter(meter, float64(bytes)/float64(max(s.PayloadBytes, s.SnapshotBytes, 1)), color)
		line(label, byteSize(bytes))
	}
	bar("With "+string(s.Algorithm), s.PayloadBytes, paint.Accent)
	bar("Had it been snapshot", s.SnapshotBytes, paint.Orange)
	line("All that you received, with headers", byteSize(s.WireBytes))
}

func byteSize(bytes int) string {
	if bytes >= 1e6 {
		return fmt.Sprintf("%.2f MB", float64(bytes)/1e6)
	}
	return fmt.Sprintf("%.1f kB", float64(bytes)/1e3)
}
