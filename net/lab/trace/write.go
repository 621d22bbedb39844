package trace

import (
	"encoding/csv"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// Writer writes rows in the plain form t,id,x,y, with times to a microsecond
// and positions to a thousandth of a cell. It leaves out heights.
type Writer struct{ table *csv.Writer }

// NewWriter begins a trace. Nothing is sure to reach w before Flush.
func NewWriter(w io.Writer) *Writer {
	table := csv.NewWriter(w)
	table.Write([]string{"t", "id", "x", "y"}) // an error here sticks until Flush
	return &Writer{table}
}

// Write adds a row.
func (w *Writer) Write(row Row) error {
	name := strings.Join(strings.FieldsFunc(row.Player, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	if name == "" {
		name = "?"
	}
	return w.table.Write([]string{decimal(row.At.Seconds(), 1e6), Guard(name), decimal(row.Pos.X, 1e3), decimal(row.Pos.Y, 1e3)})
}

// Flush writes what is buffered, and returns the first error so far.
func (w *Writer) Flush() error {
	w.table.Flush()
	return w.table.Error()
}

func decimal(value, steps float64) string {
	return strconv.FormatFloat(math.Round(value*steps)/steps, 'f', -1, 64)
}

// A spreadsheet may start a cell at any of these separators, whatever the
// file's own is, and quotes do not protect a field that it splits another way.
const cellStart = `((?:^|[,;|\t])\s*)`

var (
	formula        = regexp.MustCompile(cellStart + `(['"]*[=+\-@])`)
	guardedFormula = regexp.MustCompile(cellStart + `'(['"]*[=+\-@])`)
)

// Guard keeps a CSV field text. It puts an apostrophe before each part that a
// spreadsheet could take for a formula. [Read] removes those from a player's name.
func Guard(field string) string {
	if !strings.ContainsAny(field, "=+-@") {
		return field
	}
	return formula.ReplaceAllString(field, "$1'$2")
}

func unguard(field string) string {
	if !strings.Contains(field, "'") {
		return field
	}
	return guardedFormula.ReplaceAllString(field, "$1$2")
}
