package trace

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
)

// Options says what a file cannot. Errors name each by its command-line flag.
// The zero value suits what a [Writer] writes.
type Options struct {
	Body    float64 // -body: a player's width in the file's units; 0 is 30
	Rate    float64 // -time-rate, -ms: the time column's units in a second; 0 is as its heading says, or 1
	YUp     bool    // -y-up: y points up, so the ground is x and z; with no z column, y is mirrored
	Columns string  // -columns: uncommon headings, as in "t=stamp,id=who,x=east,y=north"
	Decimal string  // -decimal: "." or ","; "" is as the numbers show
}

// Validate reports the first option that is wrong for any file.
func (o Options) Validate() error {
	switch {
	case !(o.Body >= 0) || math.IsInf(o.Body, 0):
		return fmt.Errorf("-body must be a width above 0, not %g", o.Body)
	case !(o.Rate >= 0) || math.IsInf(o.Rate, 0):
		return fmt.Errorf("-time-rate must be above 0, not %g", o.Rate)
	case o.Decimal != "" && o.Decimal != "." && o.Decimal != ",":
		return fmt.Errorf("-decimal must be . or , not %s", quote(o.Decimal))
	}
	_, err := parseColumns(o.Columns)
	return err
}

// Load reads the trace in a file. Its errors begin with the path.
func Load(path string, options Options) (*Trace, error) {
	var t *Trace
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		t, err = Read(file, options)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}

// Read reads a trace.
func Read(source io.Reader, options Options) (*Trace, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	text, err := newTextReader(source)
	if err != nil {
		return nil, err
	}
	lines := bufio.NewReaderSize(text, bufferSize)
	chosen, _ := parseColumns(options.Columns)
	r := reader{options: options}
	if r.header, err = findHeader(lines, chosen); err != nil {
		return nil, err
	}
	if err := r.chooseColumns(chosen); err != nil {
		return nil, err
	}
	table := newCSV(lines, r.delimiter)
	table.ReuseRecord = true
	for line := r.line; ; {
		text.inRow = 0
		fields, err := table.Read()
		if err == io.EOF {
			return r.finish()
		}
		if err != nil {
			return nil, lineError(line+1, "%v", err)
		}
		below, _ := table.FieldPos(0)
		line = r.line + int32(below)
		if err := r.row(line, fields); err != nil {
			return nil, err
		}
	}
}

// reader turns the fields below a header into sightings.
type reader struct {
	header
	options Options
	numeric [3]role // the time and the two axes of the ground
	marks   marks
	all     sightings

	clocks, counts example // the first time written as a clock's, and as a number
	unplaced       int     // rows with no position
	low, high      float64 // the range of a z column that is not in use
}

func (r *reader) chooseColumns(chosen [roles]string) error {
	for each, name := range chosen {
		if name != "" && r.column[each] < 0 {
			return lineError(r.line, "no column is named %s", quote(name))
		}
	}
	r.numeric = [3]role{timeRole, xRole, yRole}
	if r.column[zRole] >= 0 && (r.options.YUp || r.column[yRole] < 0) {
		r.numeric[2] = zRole
	}
	r.low, r.high = math.Inf(1), math.Inf(-1)
	name, unit := fold(r.headings[r.column[timeRole]])
	if r.options.Rate == 0 && slices.ContainsFunc([]string{name, unit}, func(word string) bool {
		return strings.HasPrefix(word, "tick") || strings.HasPrefix(word, "frame")
	}) {
		return lineError(r.line, "column %s counts steps, not seconds; say how many make a second with -time-rate", r.heading(timeRole))
	}
	r.options.Rate = cmp.Or(r.options.Rate, unitsPerSecond[unit], unitsPerSecond[name])
	return nil
}

func (r *reader) field(fields []string, of role) string {
	if column := r.column[of]; column >= 0 && column < len(fields) {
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
	if width == 0 {
		return nil
	}
	err := r.sighting(line, fields, width)
	if err == nil {
		return nil
	}
	// What begins with # and fills the columns is a row all the same: a name, or a spreadsheet's #N/A.
	comment := strings.HasPrefix(fields[0], "# ") || strings.HasPrefix(fields[0], "#") && width < len(r.numeric)
	headerAgain := r.field(fields, xRole) == strings.TrimSpace(r.headings[r.column[xRole]])
	if comment || headerAgain || r.unitsRow(fields) {
		return nil
	}
	return err
}

// unitsRow takes a row such as "ms,,m,m" directly under the header.
func (r *reader) unitsRow(fields []string) bool {
	unit := r.field(fields, timeRole)
	if r.all.count > 0 || strings.ContainsAny(unit+r.field(fields, xRole)+r.field(fields, r.numeric[2]), "0123456789") {
		return false
	}
	r.options.Rate = cmp.Or(r.options.Rate, unitsPerSecond[strings.ToLower(strings.Trim(unit, "()[]"))])
	return true
}

func (r *reader) sighting(line int32, fields []string, width int) error {
	if width > len(r.headings) {
		return lineError(line, "%d fields, but the header has %d; a value with %q in it needs quotes", width, len(r.headings), r.delimiter)
	}
	if len(fields) <= max(r.column[timeRole], r.column[xRole], r.column[r.numeric[2]], r.column[idRole]) {
		return lineError(line, "only %d of the header's %d fields in %s", len(fields), len(r.headings), quote(asUTF8(strings.Join(fields, string(r.delimiter)))))
	}
	row := sighting{line: line}
	for i, value := range []*float64{&row.at, &row.pos.X, &row.pos.Y} {
		if i == 1 && noValue(r.field(fields, xRole)) && noValue(r.field(fields, r.numeric[2])) {
			r.unplaced++
			return nil
		}
		var err error
		if *value, row.unclear[i], err = r.value(line, r.numeric[i], r.field(fields, r.numeric[i])); err != nil {
			return err
		}
	}
	name := r.field(fields, idRole)
	if name == "" && r.column[idRole] >= 0 {
		return lineError(line, "column %s is empty", r.heading(idRole))
	}
	if z := r.field(fields, zRole); z != "" && r.numeric[2] != zRole {
		if height, _, ok := new(marks).number(line, z); ok {
			r.low, r.high = min(r.low, height), max(r.high, height)
		}
	}
	return r.all.add(unguard(asUTF8(name)), row)
}

func noValue(text string) bool {
	return len(text) <= 4 && slices.Contains([]string{"", "na", "n/a", "#n/a", "nan", "null", "none", "-"}, strings.ToLower(text))
}

func (r *reader) value(line int32, of role, text string) (value float64, unclear byte, err error) {
	if text == "" {
		return 0, 0, lineError(line, "column %s is empty", r.heading(of))
	}
	if of == timeRole && strings.Contains(text, ":") {
		seconds, ok := clockSeconds(text)
		if !ok {
			return 0, 0, lineError(line, "%s is not a time such as 12.5, 01:02:03.5 or 2024-11-18T20:00:00.5Z", quote(asUTF8(text)))
		}
		r.clocks.keepFirst(line, text)
		return seconds, 0, nil
	}
	value, unclear, ok := r.marks.number(line, text)
	if !ok {
		return 0, 0, lineError(line, "%s in column %s is not a number", quote(asUTF8(text)), r.heading(of))
	}
	if of == timeRole {
		r.counts.keepFirst(line, text)
	}
	return value, unclear, nil
}

func (r *reader) finish() (*Trace, error) {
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
		if r.options.YUp && r.numeric[2] == yRole {
			row.pos.Y = -row.pos.Y
		}
	}
	scale := Body / cmp.Or(r.options.Body, Body)
	if err := r.all.arrange(cmp.Or(r.options.Rate, 1), scale); err != nil {
		return nil, err
	}
	t, err := r.all.trace()
	if err != nil {
		return nil, err
	}
	if r.options.Rate == 0 && t.step >= 1 {
		t.Notes = append(t.Notes, fmt.Sprintf("rows are usually %g s apart; if column %s is not in seconds, give -ms or -time-rate", t.step, r.heading(timeRole)))
	}
	if r.unplaced > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("rows skipped for having no position: %d", r.unplaced))
	}
	if (r.high-r.low)*scale > 2*(t.Max.Y-t.Min.Y) {
		t.Notes = append(t.Notes, "z ranges much further than y; if y is the height, give -y-up")
	}
	return t, nil
}
