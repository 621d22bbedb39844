package trace

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

// reader turns the fields below a header into sightings.
type reader struct {
	header
	options Options
	chosen  [roles]string
	things  []thing
	axes    [3]role // the two of the ground, and the height
	marks   marks
	all     sightings

	clocks, counts example  // the first time written as a clock's, and as a number
	gaps, unnamed  cells    // that give no position, and no player
	plainIDs       bool     // leave out the rows that name no player, and the ids of slots
	position       []string // the parts of this row's, if it is in one cell
	low, high      float64  // the range of a height that is not in use
	likeDegrees    bool
	spareIDs       []spareID
	others         unread
}

// cells counts the empty cells of one kind.
type cells struct {
	count int
	first string // where
}

func (c *cells) add(line int32, heading string) {
	if c.count++; c.count == 1 {
		c.first = fmt.Sprintf("line %d, column %s", line, quote(asUTF8(heading)))
	}
}

func (c cells) String() string { return fmt.Sprintf("%d, the first on %s", c.count, c.first) }

// nobody names the rows whose player cell is empty.
const nobody = "(no id)"

func (r *reader) chooseColumns() error {
	for each, name := range r.chosen {
		if name != "" && name != noColumn && r.column[each] < 0 {
			return lineError(r.line, "no column is named %s", quote(name))
		}
	}
	if r.things = r.wide; r.wide == nil {
		r.things = []thing{{column: r.column}}
	}
	r.watchUnread()
	first := r.things[0].column
	r.axes = [3]role{xRole, yRole, zRole}
	allHaveZ := !slices.ContainsFunc(r.things, func(t thing) bool { return t.column[zRole] < 0 })
	if allHaveZ && (r.options.YUp || first[yRole] < 0) {
		r.axes = [3]role{xRole, zRole, yRole}
	}
	if r.options.Height && !slices.ContainsFunc(r.things, func(t thing) bool { return t.column[r.axes[2]] >= 0 }) {
		return doubtf(r.guesses(r.axes[2]), "line %d: -height needs columns for x, y and z", r.line)
	}
	if name, _ := fold(r.headings[first[xRole]]); slices.Contains(strings.Fields(longitudes), name) {
		r.options.Degrees = true
	}
	r.low, r.high = math.Inf(1), math.Inf(-1)
	name, unit := fold(r.headings[r.column[timeRole]])
	if r.options.Rate == 0 && slices.ContainsFunc([]string{name, unit}, func(word string) bool {
		return strings.HasPrefix(word, "tick") || strings.HasPrefix(word, "frame")
	}) {
		return doubtf(stepWays(), "line %d: column %s counts steps, and nothing says how many make a second", r.line, r.heading(timeRole))
	}
	if r.fromSUMO() {
		unit = "s"
	}
	r.options.Rate = cmp.Or(r.options.Rate, unitsPerSecond[unit], unitsPerSecond[name])
	return nil
}

func (t *thing) field(fields []string, of role) string {
	if column := t.column[of]; column >= 0 && column < len(fields) {
		return fields[column]
	}
	return ""
}

func (r *reader) row(row record) error {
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
		err = r.sighting(sighting{line: line, slot: row.list + int32(i)}, fields, &r.things[i])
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
func (r *reader) unitsRow(fields []string) bool {
	first := &r.things[0]
	unit := first.field(fields, timeRole)
	if r.all.count+r.gaps.count > 0 || strings.ContainsAny(unit+first.field(fields, xRole)+first.field(fields, r.axes[1]), "0123456789") {
		return false
	}
	r.options.Rate = cmp.Or(r.options.Rate, unitsPerSecond[strings.ToLower(strings.Trim(unit, "()[]"))])
	return true
}

func (r *reader) checkWidth(line int32, fields []string, width int) error {
	if width > len(r.headings) && !r.numbered {
		return lineError(line, "%d fields, but the header has %d; a value with %q in it needs quotes", width, len(r.headings), r.delimiter)
	}
	if first := r.things[0].column; len(fields) <= max(first[timeRole], first[xRole], first[r.axes[1]], r.column[idRole]) {
		return lineError(line, "only %d of the header's %d fields in %s, split at %q",
			len(fields), len(r.headings), quote(asUTF8(strings.Join(fields, string(r.delimiter)))), r.delimiter)
	}
	return nil
}

// sighting reads one player's part of a row. An empty cell makes it a gap, but only if the others are sound.
func (r *reader) sighting(row sighting, fields []string, of *thing) (err error) {
	line, name := row.line, unguard(asUTF8(of.field(fields, idRole)))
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

func (r *reader) value(line int32, of *thing, role role, text string) (value float64, unclear byte, err error) {
	if role == timeRole && strings.Contains(text, ":") {
		seconds, ok := clockSeconds(text)
		if !ok {
			return 0, 0, lineError(line, "%s is not a time such as 12.5, 01:02:03.5 or 2024-11-18T20:00:00.5Z", quote(asUTF8(text)))
		}
		r.clocks.keepFirst(line, text)
		return seconds, 0, nil
	}
	value, unclear, ok := r.marks.number(line, text)
	if !ok {
		return 0, 0, lineError(line, "%s in column %s is not a number", quote(asUTF8(text)), quote(asUTF8(cmp.Or(r.headings[of.column[role]], of.name))))
	}
	if role == timeRole {
		r.counts.keepFirst(line, text)
	}
	return value, unclear, nil
}

func (r *reader) finish() (*Trace, error) {
	if r.all.count == 0 && r.gaps.count > 0 {
		return nil, fmt.Errorf("there are no rows with a position: each has an empty or NaN cell, the first on %s", r.gaps.first)
	}
	if r.unnamed.count == 1 && !r.plainIDs && r.all.count > 1 { // it may be a row of totals
		r.all.players = slices.DeleteFunc(r.all.players, func(p *player) bool { return p.name == nobody && len(p.rows) == 1 })
		r.all.count--
	}
	decimal, err := r.marks.settle(r.options.Decimal, r.delimiter)
	if err != nil {
		return nil, err
	}
	if r.clocks.line > 0 {
		if r.counts.line > 0 {
			return nil, lineError(max(r.clocks.line, r.counts.line), "the file mixes two kinds of time: %s on line %d and %s on line %d",
				quote(r.clocks.text), r.clocks.line, quote(r.counts.text), r.counts.line)
		}
		r.options.Rate = 1
	}
	for row := range r.all.each {
		row.regroup(decimal)
	}
	if r.likeDegrees = !r.options.Degrees && r.all.looksLikeDegrees(); r.options.Degrees {
		if err := r.all.project(); err != nil {
			return nil, err
		}
	} else if r.options.YUp && r.axes[1] == yRole {
		for row := range r.all.each {
			row.pos.Y = -row.pos.Y
		}
	}
	divides := func(p *player) bool { return r.options.Split || p.name == nobody }
	if err := r.all.arrange(cmp.Or(r.options.Rate, 1), Body/cmp.Or(r.options.Body, Body), divides); err != nil {
		return nil, err
	}
	maxStep := MaxStep
	if r.numbered || r.added {
		// Pedestrian sets have no header, and number every tenth frame. A note asks about the unit.
		maxStep = 10 * time.Second
	}
	t, err := r.all.trace(r.options, maxStep)
	if err != nil {
		return nil, err
	}
	t.Height, t.unread = r.options.Height, r.others.moving
	r.addDoubts(t)
	return t, nil
}

// project turns degrees into metres east and south of the first row. Over a few
// kilometres, the error of taking the ground as flat is under a thousandth.
func (s *sightings) project() error {
	const metresPerDegree = 111_195
	if s.count == 0 {
		return nil
	}
	origin := s.players[0].rows[0].pos
	shrink := math.Cos(origin.Y * math.Pi / 180)
	for row := range s.each {
		if math.Abs(row.pos.X) > 360 || math.Abs(row.pos.Y) > 90 {
			return lineError(row.line, "(%g, %g) is not a longitude and a latitude in degrees", row.pos.X, row.pos.Y)
		}
		row.pos.X, row.pos.Y = math.Remainder(row.pos.X-origin.X, 360)*shrink*metresPerDegree, (origin.Y-row.pos.Y)*metresPerDegree
	}
	return nil
}
