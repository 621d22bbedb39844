package sweep

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"

	"deadreckon/game/internal/safefile"
	"deadreckon/net/lab/trace"
)

// TableKind is what a Table writes.
var TableKind = safefile.Kind{Name: "a sweep's table", Is: regexp.MustCompile(`^([\w-]+,)*seed,algorithm,.*,near_mean_error,`).Match}

// Table writes a row of CSV for each run, at once, so that an interrupted sweep keeps them.
// Its columns are the flags that vary, the seed, and sim's keys, with dots as in bill.headers.
type Table struct {
	out    *csv.Writer
	varied []string
	keys   []string // nil until the header is written
}

// NewTable returns a table for the runs of a sweep.
func NewTable(out io.Writer, s Sweep) *Table {
	return &Table{out: csv.NewWriter(out), varied: varied(s.Settings)}
}

// Add writes a run's row.
func (t *Table) Add(run Run) error {
	encoded, err := json.Marshal(run.Result)
	if err != nil {
		return err
	}
	values := map[string]string{}
	keys := flatten("", encoded, values)
	// A spreadsheet leaves an empty cell out of a mean, where a 0 would count as perfect.
	if run.Result.NearSightings == 0 {
		delete(values, "near_mean_error")
	}
	if run.Result.NearEffectDelayMS == 0 {
		delete(values, "near_effect_delay_ms")
	}
	if run.Result.Sightings == 0 {
		for _, key := range []string{"mean_error", "p99_error", "max_error", "p99_jump", "aligned_error", "shown_delay_ms"} {
			delete(values, key)
		}
	}
	if t.keys == nil {
		t.keys = slices.DeleteFunc(keys, func(key string) bool { return slices.Contains(t.varied, key) })
		t.out.Write(slices.Concat(t.varied, []string{"seed"}, t.keys))
	}
	var row []string
	for _, name := range t.varied {
		row = append(row, trace.Guard(run.Setting[name]))
	}
	row = append(row, fmt.Sprint(run.Seed))
	for _, key := range t.keys {
		row = append(row, values[key])
	}
	t.out.Write(row)
	t.out.Flush()
	return t.out.Error()
}

// flatten fills values from a JSON object, and returns their keys in the object's order.
// It leaves out lists, which fit no cell, and the conditions, which the flags' columns give.
func flatten(prefix string, object []byte, values map[string]string) (keys []string) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	decoder.Token() // the brace; the object is our own, so it is well formed
	for decoder.More() {
		name, _ := decoder.Token()
		var value json.RawMessage
		decoder.Decode(&value)
		switch key := fmt.Sprint(prefix, name); {
		case key == "conditions" || value[0] == '[':
		case value[0] == '{':
			keys = append(keys, flatten(key+".", value, values)...)
		default:
			keys, values[key] = append(keys, key), string(bytes.Trim(value, `"`))
		}
	}
	return keys
}
