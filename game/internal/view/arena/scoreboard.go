package arena

import (
	"fmt"
	"slices"
	"strconv"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/view/feats"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
)

const (
	rowHeight    = 20
	leastColumn  = 270 // points across a column of players
	widestColumn = 460
	columnGap    = 12
)

// Scores is the ranking, fitted to a size: in several columns if one is too
// short, and on several pages if those are. Every page has the player's own line.
type Scores struct {
	state         *display.State
	players       []display.Player
	own           int // an index into players, or -1
	columns, rows int
	width         float64
}

// FitScores lays the ranking out within a width and a height.
func FitScores(state *display.State, width, height float64) Scores {
	s := Scores{state: state, players: feats.Ranking(&state.Match)}
	s.own = slices.IndexFunc(s.players, func(p display.Player) bool { return p.ID == state.Setup.You })
	count := max(1, len(s.players))
	s.rows = max(2, int(height/rowHeight)-1) // less the headings
	s.columns = max(1, min(ceilDiv(count, s.rows), int((width+columnGap)/(leastColumn+columnGap))))
	s.rows = min(s.rows, ceilDiv(count, s.columns))
	s.width = min(width, float64(s.columns)*(widestColumn+columnGap)-columnGap)
	return s
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// Size returns the width and the height that the table needs.
func (s Scores) Size() (width, height float64) { return s.width, float64(s.rows+1) * rowHeight }

// perPage returns how many places a page covers. One line is kept for the player's own, unless all fit.
func (s Scores) perPage() int {
	if lines := s.rows * s.columns; len(s.players) <= lines || s.own < 0 {
		return lines
	}
	return s.rows*s.columns - 1
}

// Pages returns the number of pages.
func (s Scores) Pages() int { return max(1, ceilDiv(len(s.players), s.perPage())) }

// Span says which players a page lists, like "1–12 of 64".
func (s Scores) Span(page int) string {
	return fmt.Sprintf("%d–%d of %d", page*s.perPage()+1, min(len(s.players), (page+1)*s.perPage()), len(s.players))
}

// listed returns the indices of the players on a page, in order.
func (s Scores) listed(page int) (indices []int) {
	for i := range s.players {
		if i/s.perPage() == page || i == s.own {
			indices = append(indices, i)
		}
	}
	return indices
}

// Draw draws one page in r.
func (s Scores) Draw(c *paint.Canvas, r paint.Rect, page int) {
	width := (r.W+columnGap)/float64(s.columns) - columnGap
	for indices := range slices.Chunk(s.listed(page), s.rows) {
		column := r.CutLeft(width)
		r.CutLeft(columnGap)
		heading := paint.Style{Size: paint.Tiny, Color: paint.Faint}
		c.Label("Name", drawFigures(c, column.CutTop(rowHeight), heading, "", [...]string{"Score", "Kills", "Deaths", "Ping"}), heading)
		c.Fill(paint.R(column.X, column.Y-1, column.W, 1), paint.Edge)
		for _, i := range indices {
			s.drawPlayer(c, column.CutTop(rowHeight), s.players[i], i == s.own)
		}
	}
}

func (s Scores) drawPlayer(c *paint.Canvas, row paint.Rect, p display.Player, own bool) {
	ping := "bot"
	if p.Control == world.Person {
		ping = strconv.Itoa(int(p.RTT.Milliseconds()))
	}
	if own {
		c.Round(row, 4, paint.Raised)
		c.Outline(row, 4, 1, paint.Accent.Fade(0.6))
	}
	opacity := 1.0
	if p.Out {
		opacity = 0.45
	}
	name := drawFigures(c, row, plain.In(paint.Ink.Fade(opacity)), strconv.Itoa(p.Place), [...]string{strconv.Itoa(p.Score), strconv.Itoa(p.Kills), strconv.Itoa(p.Deaths), ping})
	b := badgeOf(s.state, p.ID)
	b.drawIcon(c, name.CutLeft(14).Center(), opacity)
	name.CutLeft(5)
	c.Label(p.Name, name, strong.In(readable(b.hull).Fade(opacity)))
}

// drawFigures draws a row's place and figures, and returns the room between them. A narrow row has no ping.
func drawFigures(c *paint.Canvas, row paint.Rect, style paint.Style, place string, figures [4]string) paint.Rect {
	const figureWidth, roomForPing = 43, 310
	shown := figures[:]
	if row.W < roomForPing {
		shown = shown[:len(shown)-1]
	}
	row = row.Inset(gap, 0)
	c.Label(place, row.CutLeft(21), style.In(paint.Muted))
	for _, figure := range slices.Backward(shown) {
		c.Label(figure, row.CutRight(figureWidth), style.Aligned(paint.Right))
	}
	return row
}

// drawScoreboard draws the first page of the ranking in the middle of field.
func (v *View) drawScoreboard(c *paint.Canvas, field paint.Rect) {
	const pad, heading = 8, 26
	field = field.Inset(3, 3)
	scores := FitScores(v.state, field.W-2*pad, field.H-2*pad-heading)
	width, height := scores.Size()
	panel := paint.Around(field.Center(), width+2*pad, height+heading+2*pad)
	c.Panel(panel)
	panel = panel.Inset(pad, pad)
	title, detail := panel.CutTop(heading).Inset(gap, 0), v.state.Setup.Rules.GoalText()
	if scores.Pages() > 1 {
		detail = scores.Span(0)
	}
	title.CutRight(c.Label(detail, paint.R(title.X+title.W/2, title.Y, title.W/2, title.H), plain.Aligned(paint.Right)) + gap)
	title.CutLeft(c.Label(v.state.Setup.Rules.Spec().Title, title, figure) + 2*gap)
	if level := v.state.Level.Title; plain.Width(level) <= title.W {
		c.Label(level, title, plain)
	}
	scores.Draw(c, panel, 0)
}
