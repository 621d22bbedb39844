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

	clocks, counts example // the first time written as a clock's, and as a number
	gaps           int     // positions skipped for an empty cell
	firstGap       string  // where
	low, high      float64 // the range of a height that is not in use
	likeDegrees    bool
}

func (r *reader) chooseColumns() error {
	for each, name := range r.chosen {
		if name != "" && name != noColumn && r.column[each] < 0 {
			return lineError(r.line, "no column is named %s", quote(name))
		}
	}
	if r.things = r.wide; r.wide == nil {
		r.things = []thing{{column: r.column}}
	}
	first := r.things[0].column
	r.axes = [3]role{xRole, yRole, zRole}
	allHaveZ := !slices.ContainsFunc(r.things, func(t thing) bool { return t.column[zRole] < 0 })
	if allHaveZ && (r.options.YUp || first[yRole] < 0) {
		r.axes = [3]role{xRole, zRole, yRole}
	}
	if r.options.Height && !slices.ContainsFunc(r.things, func(t thing) bool { return t.column[r.axes[2]] >= 0 }) {
		return lineError(r.line, "-height needs columns for x, y and z; leave it out, or name them with -columns")
	}
	if name, _ := fold(r.headings[first[xRole]]); slices.Contains(strings.Fields(longitudes), name) {
		r.options.Degrees = true
	}
	r.low, r.high = math.Inf(1), math.Inf(-1)
	name, unit := fold(r.headings[r.column[timeRole]])
	if r.options.Rate == 0 && slices.ContainsFunc([]string{name, unit}, func(word string) bool {
		return strings.HasPrefix(word, "tick") || strings.HasPrefix(word, "frame")
	}) {
		return lineError(r.line, "column %s counts steps, not seconds; say how many make a second, as in -time-rate 30", r.heading(timeRole))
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

func (r *reader) row(line int32, fields []string) error {
	width := 0
	for i, field := range fields {
		if _, rest, found := strings.Cut(field, "\n"); found && strings.Count(rest, string(r.delimiter)) >= len(r.headings)-1 {
			return lineError(line, "a quote opens here and takes in the rows below it")
		}
		if fields[i] = strings.TrimSpace(field); fields[i] != "" {
			width = i + 1
		}
	}
	first := &r.things[0]
	if width == 0 || r.unitsRow(fields) {
		return nil
	}
	err := r.checkWidth(line, fields, width)
	for i := 0; i < len(r.things) && err == nil; i++ {
		err = r.sighting(line, fields, &r.things[i])
	}
	if err == nil {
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
	if r.all.count+r.gaps > 0 || strings.ContainsAny(unit+first.field(fields, xRole)+first.field(fields, r.axes[1]), "0123456789") {
		return false
	}
	r.options.Rate = cmp.Or(r.options.Rate, unitsPerSecond[strings.ToLower(strings.Trim(unit, "()[]"))])
	return true
}

func (r *reader) checkWidth(line int32, fields []string, width int) error {
	if width > len(r.headings) && !r.numbered {
		return lineError(line, "%d fields, but the header has %d; a value with %q in it needs quotes", width, len(r.headings), r.delimiter)
	}
	if first := r.things[0].column; len(fields) <= max(first[timeRole], first[xRole], first[r.axes[1]], first[idRole]) {
		return lineError(line, "only %d of the header's %d fields in %s, split at %q",
			len(fields), len(r.headings), quote(asUTF8(strings.Join(fields, string(r.delimiter)))), r.delimiter)
	}
	return nil
}

// sighting reads one player's part of a row. An empty cell makes it a gap, but only if the others are sound.
func (r *reader) sighting(line int32, fields []string, of *thing) (err error) {
	row, name := sighting{line: line}, of.name
	if name == "" {
		name = unguard(asUTF8(of.field(fields, idRole)))
	}
	empty := -1 // a column
	if name == "" {
		empty = of.column[idRole]
	}
	values := []*float64{&row.at, &row.pos.X, &row.pos.Y, &row.height}
	if !r.options.Height {
		values = values[:3]
	}
	for i, value := range values {
		role := [...]role{timeRole, r.axes[0], r.axes[1], r.axes[2]}[i]
		if text := of.field(fields, role); noValue(text) {
			empty = of.column[role]
		} else if *value, row.unclear[i], err = r.value(line, of, role, text); err != nil {
			return err
		}
	}
	if empty >= 0 {
		if r.gaps++; r.gaps == 1 {
			r.firstGap = fmt.Sprintf("line %d, column %s", line, quote(asUTF8(cmp.Or(r.headings[empty], of.name))))
		}
		return nil
	}
	if text := of.field(fields, r.axes[2]); text != "" && !r.options.Height {
		if height, _, ok := new(marks).number(line, text); ok {
			r.low, r.high = min(r.low, height), max(r.high, height)
		}
	}
	return r.all.add(name, row)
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
	if r.all.count == 0 && r.gaps > 0 {
		return nil, fmt.Errorf("there are no rows with a position: each has an empty or NaN cell, the first on %s", r.firstGap)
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
	if err := r.all.arrange(cmp.Or(r.options.Rate, 1), Body/cmp.Or(r.options.Body, Body), r.options.Split); err != nil {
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
	t.Height = r.options.Height
	r.addNotes(t)
	return t, nil
}

func (r *reader) addNotes(t *Trace) {
	note := func(due bool, format string, args ...any) {
		if due {
			t.Notes = append(t.Notes, fmt.Sprintf(format, args...))
		}
	}
	if r.likeDegrees { // which is why the speeds are wrong
		t.Notes = append(slices.DeleteFunc(t.Notes, func(note string) bool { return strings.Contains(note, "-body") }), degreesHint)
	}
	note(r.options.Rate == 0 && r.options.Gap == 0 && t.step >= 1, "rows are usually %g s apart; if column %s is not in seconds, give -ms or -time-rate", t.step, r.heading(timeRole))
	note(r.gaps > 0, "gaps, where an empty or NaN cell gives no position: %d, the first on %s", r.gaps, r.firstGap)
	rise := (r.high - r.low) * Body / t.BodyWidth
	sideways := r.axes[2] == zRole && rise > 2*(t.Max.Y-t.Min.Y) && !r.options.Degrees
	note(sideways, "z ranges much further than y; if y is the height, give -y-up")
	note(!sideways && rise > Body, "heights range over %.3g body widths, and are left out; to count them, give -height", rise/Body)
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
