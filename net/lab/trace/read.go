package trace

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"time"
)

// Options says what a file cannot. Errors name each by its command-line flag.
// The zero value suits what a [Writer] writes.
type Options struct {
	Body    float64 // -body: a player's width in the file's units; 0 is 30
	Rate    float64 // -time-rate, -ms: the time column's units in a second; 0 is as its heading says, or 1
	YUp     bool    // -y-up: y points up, so the ground is x and z; with no z column, y is mirrored
	Columns string  // -columns: by heading or by number, as in "t=stamp,id=who,x=3,y=4"
	Decimal string  // -decimal: "." or ","; "" is as the numbers show

	Height  bool          // -height: keep the third coordinate
	Degrees bool          // -degrees: x is a longitude and y a latitude; Body and heights are in metres
	Split   bool          // -split: where a player is in two places at once, each branch is a player
	Gap     time.Duration // -gap: a player is absent between rows further apart; 0 is 0.25 s or three usual steps
}

// Validate reports the first option that is wrong for any file.
func (o Options) Validate() error {
	switch {
	case !(o.Body >= 0) || math.IsInf(o.Body, 0):
		return fmt.Errorf("-body must be a width above 0, not %g", o.Body)
	case !(o.Rate >= 0) || math.IsInf(o.Rate, 0):
		return fmt.Errorf("-time-rate must be above 0, not %g", o.Rate)
	case o.Gap < 0 || o.Gap > MaxGap:
		return fmt.Errorf("-gap must be above 0 and at most %v, not %v", MaxGap, o.Gap)
	case o.Decimal != "" && o.Decimal != "." && o.Decimal != ",":
		return fmt.Errorf("-decimal must be . or , not %s", quote(o.Decimal))
	}
	_, err := parseColumns(o.Columns)
	return err
}

// chosen returns the columns that valid options name, by role.
func (o Options) chosen() [roles]string {
	chosen, _ := parseColumns(o.Columns)
	return chosen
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

// Read reads a trace. Before an error or a note suggests a flag, the source is
// read again with it, so a source that cannot seek gets advice only if it is small.
func Read(source io.Reader, options Options) (*Trace, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	f, err := newFile(source, options)
	if err != nil {
		return nil, err
	}
	t, err := f.read(options)
	if err != nil {
		return nil, f.refusal(err)
	}
	for _, d := range t.problems {
		t.Notes = append(t.Notes, f.note(d))
	}
	return t, nil
}

// read makes a trace of the file. Rows with no id, or slots' ids, are left out if only they stand in the way.
func (f *file) read(options Options) (*Trace, error) {
	t, err := readStages(f, options, false)
	ids, ok := errors.AsType[idError](err)
	if !ok || !f.rewind() {
		return t, err
	}
	if t, _ = readStages(f, options, true); t == nil {
		return nil, err
	}
	t.problems = append(t.problems, problemf(nil, "%s are left out, since with them: %v", ids.suspects, err))
	return t, nil
}

// readStages runs each stage once. The package's comment lists them.
func readStages(source io.Reader, options Options, plainIDs bool) (*Trace, error) {
	header, records, err := openTable(source, options.chosen())
	if err != nil {
		return nil, err
	}
	layout, err := newLayout(header, options, plainIDs)
	if err != nil {
		return nil, err
	}
	rows, err := parseRows(layout, records)
	if err != nil {
		return nil, rows.explain(err)
	}
	likeDegrees := !rows.options.Degrees && rows.all.looksLikeDegrees()
	if err := rows.all.convert(rows.layout); err != nil {
		return nil, rows.explain(err)
	}
	t, err := cutRuns(&rows.all, rows.options, rows.maxStep())
	if err == nil {
		err = rows.stillness(t)
	}
	if err != nil {
		return nil, rows.explain(err)
	}
	t.Height, t.unread = options.Height, rows.others.moving
	rows.addProblems(t, likeDegrees)
	return t, nil
}
