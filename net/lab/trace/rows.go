package trace

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

// rows is what a table's records hold: samples in the file's own units, and what was seen on the way.
type rows struct {
	layout
	all tracks

	marks          marks
	clocks, counts example // the first time written as a clock's, and as a number
	gaps, unnamed  cells   // that give no position, and no player
	low, high      float64 // the range of a height that is not in use
	spareIDs       []spareID
	others         unread

	position []string // the parts of this row's, if it is in one cell
}

// parseRows reads every record. With an error, it returns the rows before it.
func parseRows(l layout, next nextRecord) (*rows, error) {
	r := &rows{layout: l, low: math.Inf(1), high: math.Inf(-1), spareIDs: l.findSpareIDs(), others: l.findUnread()}
	for {
		row, err := next()
		if err == io.EOF {
			return r, r.settle()
		} else if err != nil {
			return r, err
		}
		if err := r.row(row); err != nil {
			return r, err
		}
	}
}

// settle decides what only the whole file can show: its decimal mark, and its kind of time.
func (r *rows) settle() error {
	if r.all.count == 0 && r.gaps.count > 0 {
		return fmt.Errorf("there are no rows with a position: each has an empty or NaN cell, the first on %s", r.gaps.first)
	}
	if r.unnamed.count == 1 && !r.plainIDs && r.all.count > 1 { // it may be a row of totals
		r.all.players = slices.DeleteFunc(r.all.players, func(p *player) bool { return p.name == nobody && len(p.rows) == 1 })
		r.all.count--
	}
	decimal, err := r.marks.settle(r.options.Decimal, r.delimiter)
	if err != nil {
		return err
	}
	if r.clocks.line > 0 {
		if r.counts.line > 0 {
			return lineError(max(r.clocks.line, r.counts.line), "the file mixes two kinds of time: %s on line %d and %s on line %d",
				quote(r.clocks.text), r.clocks.line, quote(r.counts.text), r.counts.line)
		}
		r.options.Rate = 1
	}
	for row := range r.all.each {
		row.regroup(decimal)
	}
	return nil
}

// cells counts the empty cells of one kind.
type cells struct {
	count int
	first string // where
}

func (c *cells) add(line int32, heading string) {
	if c.count++; c.count == 1 {
		c.first = fmt.Sprintf("line %d, column %s", line, quote(heading))
	}
}

func (c cells) String() string { return fmt.Sprintf("%d, the first on %s", c.count, c.first) }

// nobody names the rows whose player cell is empty.
const nobody = "(no id)"

func (r *rows) row(row record) error {
	line, fields, width := row.line, row.fields, 0
	for i, field := range fields {
		if fields[i] = strings.TrimSpace(field); fields[i] != "" {
			width = i + 1
		}
	}
	first := &r.things[0]
	if width == 0 || r.unitsRow(fields) {
		return nil
	}
	err := r.checkWidth(line, fields, width)
	if err == nil && r.parts > 0 {
		err = r.unpack(line, first.field(fields, xRole))
	}
	for i := 0; i < len(r.things) && err == nil; i++ {
		err = r.sample(sample{line: line, slot: row.list + int32(i)}, fields, &r.things[i])
	}
	if err == nil {
		r.others.seeRow(row, r.headings)
		for i := range r.spareIDs {
			r.spareIDs[i].see(fields)
		}
		return nil
	}
	// What begins with # and fills the columns is a row all the same: a name, or a spreadsheet's #N/A.
	comment := strings.HasPrefix(fields[0], "# ") || strings.HasPrefix(fields[0], "#") && width < len(r.axes)
	if headerAgain := !r.numbered && first.field(fields, xRole) == strings.TrimSpace(r.headings[first.column[xRole]]); comment || headerAgain {
		return nil
	}
	return err
}

// unitsRow takes a row such as "ms,,m,m" directly under the header.
func (r *rows) unitsRow(fields []string) bool {
	first := &r.things[0]
	unit := first.field(fields, timeRole)
	if r.all.count+r.gaps.count > 0 || strings.ContainsAny(unit+first.field(fields, xRole)+first.field(fields, r.axes[1]), "0123456789") {
		return false
	}
	r.options.Rate = cmp.Or(r.options.Rate, unitsPerSecond[strings.ToLower(strings.Trim(unit, "()[]"))])
	return true
}

func (r *rows) checkWidth(line int32, fields []string, width int) error {
	if width > len(r.headings) && !r.numbered {
		return lineError(line, "%d fields, but the header has %d; a value with %q in it needs quotes", width, len(r.headings), r.delimiter)
	}
	if first := r.things[0].column; len(fields) <= max(first[timeRole], first[xRole], first[r.axes[1]], r.column[idRole]) {
		return lineError(line, "only %d of the header's %d fields in %s, split at %q",
			len(fields), len(r.headings), quote(strings.Join(fields, string(r.delimiter))), r.delimiter)
	}
	return nil
}

// sample reads one player's part of a row. An empty cell makes it a gap, but only if the others are sound.
func (r *rows) sample(row sample, fields []string, of *thing) (err error) {
	line, name := row.line, unguard(of.field(fields, idRole))
	empty := -1 // a column
	values := []*float64{&row.at, &row.pos.X, &row.pos.Y, &row.height}
	if !r.options.Height {
		values = values[:3]
	}
	for i, value := range values {
		role := [...]role{timeRole, r.axes[0], r.axes[1], r.axes[2]}[i]
		if text := r.cell(fields, of, role); noValue(text) {
			empty = of.column[role]
		} else if *value, row.unclear[i], err = r.value(line, of, role, text); err != nil {
			return err
		}
	}
	unnamed := name == "" && of.column[idRole] >= 0
	switch {
	case unnamed && noValue(of.field(fields, xRole)) && noValue(of.field(fields, r.axes[1])): // an empty slot or frame
		return nil
	case empty >= 0:
		r.gaps.add(line, cmp.Or(r.headings[empty], of.name))
		return nil
	case unnamed && of.name == "":
		if r.unnamed.add(line, r.headings[of.column[idRole]]); r.plainIDs {
			return nil
		}
		name = nobody
	}
	if text := r.cell(fields, of, r.axes[2]); text != "" && !r.options.Height {
		if height, _, ok := new(marks).number(line, text); ok {
			r.low, r.high = min(r.low, height), max(r.high, height)
		}
	}
	return r.all.add(cmp.Or(name, of.name), row)
}

var noValues = []string{"", "na", "n/a", "#n/a", "<na>", "nan", "-nan", "nat", "null", `\n`, "none", "nil", "-", "inf", "-inf"}

func noValue(text string) bool {
	if text != "" && text[len(text)-1] >= '0' && text[len(text)-1] <= '9' {
		return false
	}
	return len(text) <= 4 && slices.Contains(noValues, strings.ToLower(text))
}

func (r *rows) value(line int32, of *thing, role role, text string) (value float64, unclear byte, err error) {
	if role == timeRole && strings.Contains(text, ":") {
		seconds, ok := clockSeconds(text)
		if !ok {
			return 0, 0, lineError(line, "%s is not a time such as 12.5, 01:02:03.5 or 2024-11-18T20:00:00.5Z", quote(text))
		}
		r.clocks.keepFirst(line, text)
		return seconds, 0, nil
	}
	value, unclear, ok := r.marks.number(line, text)
	if !ok {
		return 0, 0, lineError(line, "%s in column %s is not a number", quote(text), quote(cmp.Or(r.headings[of.column[role]], of.name)))
	}
	if role == timeRole {
		r.counts.keepFirst(line, text)
	}
	return value, unclear, nil
}

// unpack reads the position in a row's one cell for it.
func (r *rows) unpack(line int32, cell string) error {
	if r.position = vectorParts(cell); len(r.position) != r.parts && !noValue(cell) {
		return lineError(line, "%s in column %s is not a position of %d numbers", quote(cell), r.heading(xRole), r.parts)
	}
	return nil
}

// cell returns a thing's text for a role: a field, or a part of the unpacked position.
func (r *rows) cell(fields []string, of *thing, role role) string {
	if part := int(role - xRole); part >= 0 && part < len(r.position) && of.column[role] == of.column[xRole] {
		return r.position[part]
	}
	return of.field(fields, role)
}
