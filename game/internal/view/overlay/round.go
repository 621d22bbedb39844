package overlay

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
)

// TableWidth is the least width of a [Table], in points.
const TableWidth = 280

const tableRow, tableNote = 16, 14

// Table is some figures of a finished round, for the end screen.
type Table struct {
	Title   string
	columns []string
	rows    [][]string // a label, and a figure for each column
	notes   []string   // what the figures were measured on, a line each
}

// Height returns the points that the table takes.
func (t Table) Height() float64 {
	return float64(len(t.rows)+1)*tableRow + 2 + float64(len(t.notes))*tableNote
}

// Draw draws the table at the top of r.
func (t Table) Draw(c *paint.Canvas, r paint.Rect) {
	row := func(label string, labelStyle, style paint.Style, cells []string) {
		line := r.CutTop(tableRow)
		for _, cell := range slices.Backward(cells) {
			c.Label(cell, line.CutRight(max(36, style.Width(cell)+5)), style.Aligned(paint.Right))
		}
		if labelStyle.Width(label) > line.W {
			labelStyle.Size = paint.Tiny - 1
		}
		c.Label(label, line, labelStyle)
	}
	row(t.Title, title.In(paint.Accent), faint, t.columns)
	r.CutTop(2)
	text := paint.Style{Size: paint.Tiny + 1, Color: paint.Muted}
	for _, cells := range t.rows {
		row(cells[0], text, text.In(paint.Ink), cells[1:])
	}
	for _, note := range t.notes {
		c.Label(note, r.CutTop(tableNote), faint)
	}
}

func (t *Table) add(cells ...string) { t.rows = append(t.rows, cells) }

// RoundTables returns how wrong the player's view of the finished round was and what it cost,
// since the settings last changed. There are none until the host has sent its summary.
func (o *Overlays) RoundTables() (tables []Table) {
	if !o.ready() || o.source.Summary == nil {
		return nil
	}
	m := o.measured()
	tables = []Table{viewTable(m), billTable(m)}
	if o.contest != nil && o.contest.own.wire > 0 {
		tables = append(tables, o.contest.table())
	}
	return tables
}

func viewTable(m measured) Table {
	t, stats := Table{Title: "Your view", notes: []string{fmt.Sprintf("With %s, %s.", m.label, m.span())}}, m.stats
	cells := func(off float64) string {
		if math.IsNaN(off) {
			return "–"
		}
		return steady(off) + " cells"
	}
	t.add(fmt.Sprintf("Mean error (a body is %.0f)", world.Avatar.Spec().Width), cells(m.mean))
	t.add("Near error, within R/2", cells(m.near))
	t.add("Aligned error", m.alignedText())
	t.add("Hits counted, of all shown", m.hits())
	if most := slices.Max(stats.HitsRefused[:]); most > 0 {
		cause := protocol.VerdictName(world.Verdict(slices.Index(stats.HitsRefused[:], most)))
		t.add("Refused most often: "+strings.ReplaceAll(cause, "_", " "), fmt.Sprint(most))
	}
	if stats.InputDelay.Count() > 0 {
		t.add("Input delay", fmt.Sprintf("%.0f ms", stats.InputDelay.Value()))
	}
	if stats.EffectDelay.Count() > 0 {
		t.add("Near effect delay", fmt.Sprintf("%.0f ms", stats.EffectDelay.Value()))
	}
	return t
}

func billTable(m measured) Table {
	t, bill := Table{Title: "Your bill, bytes/s", columns: []string{"down", "up", "both"}}, m.stats.Bill
	rates := func(label string, down, up int) {
		t.add(label, m.rate(down), m.rate(up), m.rate(down+up))
	}
	for _, item := range measure.Items() {
		rates(itemName(item), bill.Down.Bytes[item], bill.Up.Bytes[item])
	}
	rates("Total on the wire", bill.Down.Total(), bill.Up.Total())
	return t
}

func (k *contest) table() Table {
	const listed = 4
	// These are shares, since a rerun of the last seconds has other errors than the round had.
	t := Table{Title: "Against yours", columns: []string{"near", "mean", "bytes"}, notes: []string{
		fmt.Sprintf("The last %.0f s rerun, with T at most %d ms.", k.seconds, quickGlide.Milliseconds()),
		"The cheapest with no more error; bytes are the bill less debug.",
	}}
	share := func(part, whole float64) string {
		if whole == 0 {
			return "–"
		}
		return fmt.Sprintf("%.0f%%", 100*part/whole)
	}
	add := func(label string, e entrant) {
		t.add(label, share(e.near, k.own.near), share(e.mean, k.own.mean), share(e.wire, k.own.wire))
	}
	add("Yours: "+describeConfig(k.own.config, k.own.rate), k.own)
	best := k.best()
	for _, e := range best[:min(listed, len(best))] {
		add(e.label, e)
	}
	for len(t.rows) <= listed { // so that the screen stays still while the rows come in
		t.add("")
	}
	if len(k.pending) > 0 {
		t.notes[0] = fmt.Sprintf("Still trying settings on the last %.0f s…", k.seconds)
	} else if len(best) == 0 {
		t.rows[1][0] = "No rival had so little error."
	}
	return t
}
