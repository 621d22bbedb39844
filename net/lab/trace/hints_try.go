package trace

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// This file is the only place that puts a flag's value in a message, and it reads the file with it first.

// hint is a guess at what a file means.
type hint struct {
	given   []string // what must be true of the file, to follow "if"
	flags   flags
	orElse  bool   // it is not worth trying if an earlier one worked
	without string // a flag that no further guess may add
}

func hintOf(given, flag, value string) hint {
	return hint{given: []string{given}, flags: flags{flag: value}}
}

func (w hint) lastResort() hint {
	w.orElse = true
	return w
}

// then adds a further guess, unless the two contradict each other.
func (w hint) then(next hint) (hint, bool) {
	both := flags{}
	maps.Copy(both, w.flags)
	maps.Copy(both, next.flags)
	_, barred := next.flags[w.without]
	return hint{given: slices.Concat(w.given, next.given), flags: both, without: cmp.Or(w.without, next.without)}, !barred && len(both) == len(w.flags)+len(next.flags)
}

func (w hint) condition() string {
	if last := len(w.given) - 1; last > 0 {
		return strings.Join(w.given[:last], ", ") + " and " + w.given[last]
	}
	return w.given[0]
}

// flags holds values as they are typed, by the name of a flag or the key of a role. A switch has "".
type flags map[string]string

// over returns the options that the flags make of others, and the words that do so on a command line.
func (f flags) over(o Options) (Options, string) {
	var words []string
	chosen := o.chosen()
	before := chosen
	for r, key := range roleKeys {
		chosen[r] = cmp.Or(f[key], chosen[r])
	}
	if chosen != before {
		o.Columns = columnsList(chosen)
		if words = []string{"-columns " + o.Columns}; strings.ContainsAny(o.Columns, " \t'\"$&;|()[]*?<>`\\") {
			words[0] = "-columns " + strconv.Quote(o.Columns)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f)) {
		value := f[name]
		word := strings.TrimSpace("-" + name + " " + value)
		number, _ := strconv.ParseFloat(value, 64)
		switch name {
		case "time-rate":
			if o.Rate == 1e3 { // perhaps by -ms, which cannot stand beside it
				word = "-ms=false " + word
			} else if o.Rate == 0 && number == 1e3 {
				word = "-ms"
			}
			o.Rate = number
		case "body":
			o.Body = number
		case "gap":
			o.Gap, _ = time.ParseDuration(value)
		case "decimal":
			o.Decimal = value
		case "degrees":
			o.Degrees = true
		case "height":
			o.Height = true
		case "split":
			o.Split = true
		case "y-up":
			o.YUp = true
		default:
			continue
		}
		words = append(words, word)
	}
	return o, strings.Join(words, " ")
}

const (
	longestKept = 32 << 20  // bytes of a pipe that are kept, to be read again
	trialBudget = 128 << 20 // bytes; once trials have read them, no more begin
	leastTrial  = 1 << 20   // what a trial counts as, however little it reads
)

var errNoTrial = errors.New("the file cannot be read again")

// file is a source that can be read again with other options.
type file struct {
	io.Reader
	start, budget int64
	options       Options // the user's
}

func newFile(source io.Reader, options Options) (*file, error) {
	if seeker, ok := source.(io.Seeker); ok {
		if start, err := seeker.Seek(0, io.SeekCurrent); err == nil {
			return &file{source, start, trialBudget, options}, nil
		}
	}
	head, err := io.ReadAll(io.LimitReader(source, longestKept))
	if len(head) == longestKept {
		return &file{Reader: io.MultiReader(bytes.NewReader(head), source), options: options}, err
	}
	return &file{bytes.NewReader(head), 0, trialBudget, options}, err
}

// rewind goes back to the start, if the source can.
func (f *file) rewind() bool {
	seeker, ok := f.Reader.(io.Seeker)
	if ok {
		_, err := seeker.Seek(f.start, io.SeekStart)
		ok = err == nil
	}
	return ok
}

func (f *file) try(w hint) (*Trace, error) {
	options, _ := w.flags.over(f.options)
	if f.budget <= 0 || options.Validate() != nil || !f.rewind() {
		return nil, errNoTrial
	}
	// Most wrong guesses put a player in two places, which the first lines show as well as all.
	if head, _ := io.ReadAll(io.LimitReader(f, leastTrial/4)); len(head) == leastTrial/4 {
		start := file{Reader: bytes.NewReader(head[:bytes.LastIndexByte(head, '\n')+1])}
		if _, err := start.read(options); errors.Is(err, errTwoPlaces) {
			f.budget -= leastTrial
			return nil, err
		}
	}
	f.rewind()
	t, err := f.read(options)
	end, _ := f.Reader.(io.Seeker).Seek(0, io.SeekCurrent)
	f.budget -= max(end-f.start, leastTrial)
	return t, err
}

// follow tries a hint, and then up to so many further hints for whatever stops it next.
func (f *file) follow(w hint, further int) (hint, error) {
	t, err := f.try(w)
	if err == nil && t.unread != nil && w.flags["x"]+w.flags["id"] != "" {
		w.given = append(slices.Clip(w.given), "the positions under "+quoteSome(t.unread)+" may be left out")
	}
	d, _ := errors.AsType[problem](err)
	for _, next := range d.hints {
		if both, ok := w.then(next); ok && further > 0 {
			if whole, err := f.follow(both, further-1); err == nil {
				return whole, nil
			}
		}
	}
	return w, err
}

// advice words those of the hints that pass a trial.
func (f *file) advice(hints []hint, trial func(hint) (hint, bool)) (text string) {
	for _, w := range hints {
		if w.orElse && text != "" {
			continue
		}
		if w, works := trial(w); works {
			_, words := w.flags.over(f.options)
			text += fmt.Sprintf("; if %s, give %s", w.condition(), words)
		}
	}
	return text
}

// refusal adds the flags with which the whole file is read. If there are none, it adds what else is wrong.
func (f *file) refusal(err error) error {
	d, _ := errors.AsType[problem](err)
	advice, obstacle := "", ""
	// Enough guesses make any table readable, so few are tried before many.
	for further := 1; further <= 3 && advice == ""; further += 2 {
		advice = f.advice(d.hints, func(w hint) (hint, bool) {
			w, next := f.follow(w, further)
			if next != nil && next != errNoTrial && next.Error() != err.Error() && obstacle == "" {
				obstacle = fmt.Sprintf("; even if %s, it is refused: %v", w.condition(), next)
			}
			return w, next == nil
		})
	}
	return fmt.Errorf("%w%s", err, cmp.Or(advice, obstacle))
}

// note adds the flags with which the file is read and the problem is gone.
func (f *file) note(d problem) string {
	return d.Error() + f.advice(d.hints, func(w hint) (hint, bool) {
		t, err := f.try(w)
		return w, err == nil && !slices.ContainsFunc(t.problems, func(left problem) bool { return left.topic == d.topic })
	})
}
