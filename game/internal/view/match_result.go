package view

import (
	"fmt"
	"slices"
	"time"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/view/arena"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/feats"
	"deadreckon/game/internal/view/overlay"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/ui"
)

// result is the end screen.
type result struct {
	ui.Menu
	shown time.Duration
	sheet int // on show, if not all fits at once

	outcome feats.Outcome
	bests   string // what to say of the player's own
	beaten  bool
}

// sheet is as much of the end screen as fits at once.
type sheet struct {
	title  string
	height float64
	draw   func(*paint.Canvas, paint.Rect)
}

func (m *matchScreen) followRound(elapsed time.Duration) {
	m.attempt.Follow(&m.Client.Match, m.Speed() < 1 || m.stepped)
	m.stepped = false
	if m.outAlone() && !m.wasOut {
		m.app.toasts.Say("To skip the rest, choose End the round in the menu")
	}
	m.wasOut = m.outAlone()
	switch {
	case !m.Client.Round.Over:
		m.result = nil
		return
	case m.result == nil:
		m.app.toasts.Dismiss()
		m.result, m.scores = &result{Menu: ui.Menu{Speaker: m.app.speaker}}, false
		m.result.bests, m.result.beaten = m.recordBests()
	default:
		m.result.shown += elapsed
	}
	if m.result.shown < controls.ReactionTime { // the roster may follow the end; who leaves later does not alter it
		m.result.outcome = m.attempt.Outcome(&m.Client.Match)
	}
}

// outAlone reports whether the only person in the match has been eliminated from a round that goes on.
func (m *matchScreen) outAlone() bool {
	return m.IsSolo() && !m.Client.Round.Over && m.Client.Player(m.Client.Setup.You).Out
}

// arrangeResult puts the end screen above the chat. It leaves the overlays' cards in view if there is room.
func (m *matchScreen) arrangeResult() {
	const roomy = 700 // points across
	if m.freeArea = m.field.Inset(ui.Margin, ui.Margin); m.field.W < roomy || m.field.H < 0.7*roomy {
		m.freeArea = m.app.window.Bounds().Inset(ui.Margin/2, ui.Margin/2)
	}
	area := m.arrangeChat(0.2)
	m.result.Arrange(m.resultPage(area), area)
}

func (m *matchScreen) resultPage(area paint.Rect) ui.Page {
	const widest, roomyFooter, stepperHeight = 900, 520, 36
	const leastRest = 330 // points that awards must leave, or have a sheet of their own
	a, cl := m.app, m.Client
	seconds := (cl.TimeLeft() + time.Second - 1) / time.Second
	page := ui.Page{Width: min(widest, area.W), Dense: true}
	ready := m.result.shown >= controls.ReactionTime // until then, presses were meant for the fight
	var more ui.Row
	if m.hasChat() {
		more = append(more, ui.Button("Chat", func() { m.chat.Open(false) }).Key(a.input.Label(controls.Chat)).EnabledIf(ready))
	}
	if rounds := a.replays.presentRounds(); len(rounds) > 0 {
		more = append(more,
			ui.Button("Watch", func() { a.replays.watchRound(rounds[0]) }).EnabledIf(ready),
			ui.Button("Save", func() { a.replays.saveRound(rounds[0]) }).EnabledIf(ready))
	}
	page.Footer = ui.Row{
		ui.Button("Menu", a.menus.Opener(m.menuPage)).EnabledIf(ready),
		ui.Button("Next round", m.nextRound).Key(fmt.Sprintf("%d s", seconds)).Primary().EnabledIf(ready && (m.Server != nil || cl.Owns())).Share(2),
	}
	if page.Width >= roomyFooter {
		page.Footer = slices.Insert(page.Footer, 1, more...)
	} else if len(more) > 0 {
		page.Rows = append(page.Rows, more)
	}

	if cl.Waiting() {
		page.Add(ui.Text("You play from the next round.", ui.Plain.In(paint.Warning)))
	}

	const padding, rowGap = 12, 6 // of a dense page
	width := page.Width - 2*padding
	head := []ui.Row{{headline(m.result.outcome, m.Paused(), width)}}
	if m.result.bests != "" {
		head = append(head, ui.Row{m.result.bestsLine()})
	}
	awards := awardsSheet(&cl.State, width)
	roomForAwards := area.H-awards.height >= leastRest
	if awards.height > 0 && roomForAwards {
		head = append(head, ui.Row{ui.Picture(awards.height, awards.draw)})
	}
	page.Rows = append(head, page.Rows...)
	height := area.H - page.Height(page.Width) - rowGap
	tables := m.overlays.RoundTables()
	whole, fits := wholeResult(&cl.State, tables, width, height)
	rows := []ui.Row{{ui.Picture(whole.height, whole.draw)}}
	if apart := awards.height > 0 && !roomForAwards; !fits || apart {
		sheets := resultSheets(&cl.State, tables, width, height-stepperHeight)
		if apart {
			sheets = append(sheets, awards)
		}
		m.result.sheet %= len(sheets)
		now := sheets[m.result.sheet]
		tallest := slices.MaxFunc(sheets, func(a, b sheet) int { return int(a.height - b.height) }).height
		turn := func(by int) { m.result.sheet = (m.result.sheet + by + len(sheets)) % len(sheets) }
		rows = []ui.Row{{ui.Stepper("", now.title, turn).EnabledIf(ready)}, {ui.Picture(tallest, now.draw)}}
	}
	page.Rows = slices.Insert(page.Rows, len(head), rows...)
	return page
}

// nextRound cuts the end screen short. A room's owner has to ask the server.
func (m *matchScreen) nextRound() {
	if m.NextRound(); m.Server == nil {
		m.Client.Command("next")
		m.SetPaused(false)
	}
}

const tableGap = 14

// wholeResult puts the scores and the tables on one sheet, and reports whether that fits.
func wholeResult(shown *display.State, tables []overlay.Table, width, height float64) (sheet, bool) {
	figures := packTables(tables, min(width, 1.25*overlay.TableWidth), height)
	beside := width >= 2*overlay.TableWidth+tableGap && len(tables) > 0
	scoresWidth, scoresHeight := width, height
	switch {
	case len(figures) > 1:
		return sheet{}, false
	case len(figures) == 0:
		figures = []sheet{{draw: func(*paint.Canvas, paint.Rect) {}}}
	case beside:
		scoresWidth -= min(width/2, 1.25*overlay.TableWidth) + tableGap
	default:
		scoresHeight -= figures[0].height + tableGap
	}
	scores := arena.FitScores(shown, scoresWidth, scoresHeight)
	_, used := scores.Size()
	whole := sheet{height: used + height - scoresHeight, draw: func(c *paint.Canvas, r paint.Rect) {
		if beside {
			scores.Draw(c, r.CutLeft(scoresWidth), 0)
			r.CutLeft(tableGap)
		} else {
			scores.Draw(c, r.CutTop(used+tableGap), 0)
		}
		figures[0].draw(c, r)
	}}
	whole.height = max(whole.height, figures[0].height)
	return whole, scores.Pages() == 1 && whole.height <= height
}

// resultSheets gives a sheet to each page of the scores, and then packs the tables.
func resultSheets(shown *display.State, tables []overlay.Table, width, height float64) (sheets []sheet) {
	scores := arena.FitScores(shown, width, height)
	_, used := scores.Size()
	for page := range scores.Pages() {
		title := "Scores"
		if scores.Pages() > 1 {
			title += " " + scores.Span(page)
		}
		sheets = append(sheets, sheet{title, used, func(c *paint.Canvas, r paint.Rect) { scores.Draw(c, r, page) }})
	}
	return append(sheets, packTables(tables, width, height)...)
}

// packTables fills columns from the top, and sheets from the left.
func packTables(tables []overlay.Table, width, height float64) (sheets []sheet) {
	var columns [][]overlay.Table
	var heights []float64
	for _, table := range tables {
		if last := len(columns) - 1; last >= 0 && heights[last]+tableGap+table.Height() <= height {
			columns[last], heights[last] = append(columns[last], table), heights[last]+tableGap+table.Height()
		} else {
			columns, heights = append(columns, []overlay.Table{table}), append(heights, table.Height())
		}
	}
	perSheet := max(1, int((width+tableGap)/(overlay.TableWidth+tableGap)))
	for first := 0; first < len(columns); first += perSheet {
		end := min(first+perSheet, len(columns))
		sheets = append(sheets, sheet{columns[first][0].Title, slices.Max(heights[first:end]), func(c *paint.Canvas, r paint.Rect) {
			each := (r.W+tableGap)/float64(end-first) - tableGap
			for _, column := range columns[first:end] {
				room := r.CutLeft(each)
				r.CutLeft(tableGap)
				for _, table := range column {
					table.Draw(c, room.CutTop(table.Height()+tableGap))
				}
			}
		}})
	}
	return sheets
}
