package trace

import (
	"encoding/csv"
	"io"
	"math"
	"strconv"
	"strings"
)

// Writer writes rows in the plain form t,id,x,y, with times to a microsecond
// and positions to a thousandth of a cell.
type Writer struct{ table *csv.Writer }

// NewWriter begins a trace. Nothing is sure to reach w before Flush.
func NewWriter(w io.Writer) *Writer {
	table := csv.NewWriter(w)
	table.Write([]string{"t", "id", "x", "y"}) // an error here sticks until Flush
	return &Writer{table}
}

// Write adds a row.
func (w *Writer) Write(row Row) error {
	return w.table.Write([]string{decimal(row.At.Seconds(), 1e6), guard(row.Player), decimal(row.Pos.X, 1e3), decimal(row.Pos.Y, 1e3)})
}

// Flush writes what is buffered, and returns the first error so far.
func (w *Writer) Flush() error {
	w.table.Flush()
	return w.table.Error()
}

func decimal(value, steps float64) string {
	return strconv.FormatFloat(math.Round(value*steps)/steps, 'f', -1, 64)
}

// guard keeps a name text: a spreadsheet would run one that begins like a
// formula, unless an apostrophe comes first.
func guard(name string) string {
	name = strings.Join(strings.Fields(name), " ")
	if name == "" {
		return "?"
	}
	if likeFormula(name) {
		return "'" + name
	}
	return name
}

func unguard(field string) string {
	if likeFormula(field) {
		return strings.TrimPrefix(field, "'")
	}
	return field
}

func likeFormula(name string) bool {
	return strings.IndexAny(strings.TrimLeft(name, "'"), "=+-@") == 0
}
