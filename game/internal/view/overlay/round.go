package overlay

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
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

// RoundTables returns how wrong the player's view of the finished round was and what it
// cost, by the measures of the sim command. The summary is nil until the host has sent it.
func (o *Overlays) RoundTables(summary *protocol.Summary, stats display.Stats) (tables []Table) {
	if summary == nil || stats.Ticks == 0 {
		return nil
	}
	tables = []Table{o.viewTable(summary, stats), billTable(stats)}
	if o.contest != nil && o.contest.own.rate > 0 {
		tables = append(tables, o.contest.table())
	}
	return tables
}

func (o *Overlays) viewTable(s *protocol.Summary, stats display.Stats) Table {
	t := Table{Title: "Your view", notes: []string{fmt.Sprintf("With %s. An avatar is %.0f cells across.", s.Algorithm, world.Avatar.Spec().Width)}}
	if s.Mixed {
		t.notes[0] = fmt.Sprintf("A mix of settings, ending with %s.", s.Algorithm)
	} else if o.basis.config.Algorithm == s.Algorithm && o.basis.label != string(s.Algorithm) {
		t.notes[0] = "With " + o.basis.label + "."
	}
	cells := func(off float64) string {
		if off == 0 { // nothing was sampled
			return "–"
		}
		return steady(off) + " cells"
	}
	t.add("Mean error", cells(s.MeanError))
	t.add("Near error, within R/2", cells(s.NearError))
	t.add(fmt.Sprintf("Aligned error, shown %d ms late", s.ShownDelay.Milliseconds()), cells(s.AlignedError))
	t.add("Hits counted, of all shown", fmt.Sprintf("%d of %d", min(stats.HitsCounted, stats.HitsShown), stats.HitsShown))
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

func billTable(stats display.Stats) Table {
	t, bill := Table{Title: "Your bill, bytes/s", columns: []string{"down", "up", "both"}}, stats.Bill
	rates := func(label string, down, up int) {
		cells := []string{label}
		for _, bytes := range [...]int{down, up, down + up} {
			cells = append(cells, short(math.Round(float64(bytes)*world.TickRate/float64(stats.Ticks))))
		}
		t.add(cells...)
	}
	for _, item := range measure.Items() {
		rates(itemName(item), bill.Down.Bytes[item], bill.Up.Bytes[item])
	}
	rates("Total on the wire", bill.Down.Total(), bill.Up.Total())
	return t
}

func (k *contest) table() Table {
	const listed = 4
	t := Table{Title: "Cheapest for your error", columns: []string{"near", "mean", "B/s"}, notes: []string{
		fmt.Sprintf("The last %.0f s replayed, with T at most %d ms.", k.seconds, quickGlide.Milliseconds()),
		"B/s estimates the whole bill, both ways.",
	}}
	add := func(label string, e entrant) {
		near := "–"
		if e.near > 0 {
			near = steady(e.near)
		}
		t.add(label, near, steady(e.mean), short(math.Round(e.wire)))
	}
	add("Yours: "+describeConfig(k.own.config), k.own)
	for _, e := range k.best[:min(listed, len(k.best))] {
		label := string(e.config.Algorithm)
		spec, _ := reckon.Lookup(e.config.Algorithm)
		if knob, ok := spec.Knob(); ok {
			label += " -" + knob.Name + " " + knob.Format(knob.Get(e.config))
		}
		add(fmt.Sprintf("%s -rate %d", label, e.rate), e)
	}
	for len(t.rows) <= listed { // so that the screen stays still while the rows come in
		t.add("")
	}
	if len(k.pending) > 0 {
		t.notes[0] = fmt.Sprintf("Still trying settings on the last %.0f s…", k.seconds)
	} else if len(k.best) == 0 {
		t.rows[1][0] = "No rival had so little error."
	}
	return t
}
