package trace

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"strings"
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
	r := reader{options: options}
	r.chosen, _ = parseColumns(options.Columns)
	if r.header, err = findHeader(lines, r.chosen); err != nil {
		return nil, err
	}
	if err := r.chooseColumns(); err != nil {
		return nil, err
	}
	t, err := r.rows(text, io.MultiReader(strings.NewReader(r.unread), lines))
	if err != nil {
		return nil, r.advise(err)
	}
	if err := r.stillness(t); err != nil {
		return nil, err
	}
	return t, nil
}

func (r *reader) rows(text *textReader, lines io.Reader) (*Trace, error) {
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
