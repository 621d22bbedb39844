package trace

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// This file thinks of hints: flags that may answer a refusal or a note. None is shown before it is tried.

// The refusals whose hints depend on the file's columns.
var (
	errOneRowEach = errors.New("no player has rows at two different times, so nothing moves")
	errCrowd      = fmt.Errorf("more than %d players, which is the limit", MaxPlayers)
	errTwoPlaces  = errors.New("in two places at once")
)

// idError is a refusal that may pass if some doubtful ids are left out.
type idError struct {
	error
	suspects string
}

func (e idError) Unwrap() error { return e.error }

// explain adds to a refusal what the rows suggest.
func (r *rows) explain(err error) error {
	switch err = r.withHints(err); {
	case r.unnamed.count > 0:
		return idError{err, "rows that name no player"}
	case r.slotsHaveIDs() && (r.numbersRows() || !errors.Is(err, errCrowd)):
		return idError{err, "the slots' ids"}
	}
	return err
}

// withHints adds the hints for a refusal that has some.
func (r *rows) withHints(err error) error {
	tooMany := errors.Is(err, errOneRowEach) || errors.Is(err, errCrowd)
	split := hintOf("each branch of a dividing track is a player", "split", "").lastResort()
	switch {
	case tooMany && r.wide != nil:
		return problemf([]hint{hintOf("each pair of columns is one player throughout", "id", noColumn)}, "%w", err)
	case tooMany && r.numbersRows() && r.numbered && r.column[idRole] >= 0 && r.column[idRole]+1 == r.column[xRole] && r.traitsOf(r.column[idRole]).fractions:
		shifted := hintOf("there is one player, and that column is x", "id", noColumn)
		shifted.flags["x"], shifted.flags["y"] = r.handle(r.column[idRole]), r.handle(r.column[xRole])
		return problemf([]hint{shifted}, "%w: column %s differs in each row", err, r.heading(idRole))
	case tooMany && r.numbersRows() && r.column[idRole] >= 0:
		hints := append(r.guesses(idRole), hintOf("there is one player", "id", noColumn).lastResort())
		return problemf(hints, "%w: column %s numbers the rows", err, r.heading(idRole))
	case errors.Is(err, errTwoPlaces) && r.column[idRole] < 0 && r.wide == nil:
		return problemf(append(r.guesses(idRole), split), "%w", err)
	case errors.Is(err, errTwoPlaces):
		return problemf(append(r.otherIDs(), split), "%w", err)
	}
	if d, ok := errors.AsType[problem](err); ok && r.fromSUMO() {
		d.hints = slices.DeleteFunc(d.hints, func(w hint) bool { return w.flags["time-rate"] != "" })
		return d
	}
	return err
}

// otherIDs are the hints to take another column that is headed like an id. One that needs -split too is no better than the first.
func (r *rows) otherIDs() (hints []hint) {
	for i, name := range r.names {
		if r.wide == nil && len(hints) < 2 && !slices.Contains(r.column[:], i) && likelyNames[idRole].MatchString(name) && r.traitsOf(i).names {
			w := r.columnHint(idRole, i).lastResort()
			w.without = "split"
			hints = append(hints, w)
		}
	}
	return hints
}

// numbersRows is true if most ids come only once.
func (r *rows) numbersRows() bool { return r.all.count > 1 && 2*len(r.all.players) > r.all.count }

// stillness refuses columns that hold a placeholder, as object trackers write
// for the coordinates that they do not measure.
func (r *rows) stillness(t *Trace) error {
	if t.Min != t.Max || t.Speed > 0 || r.wide != nil {
		return nil
	}
	hints := r.guesses(xRole, yRole)
	if len(t.Players) < 2 && len(hints) == 0 {
		return nil
	}
	return problemf(hints, "nothing moves in columns %s and %s: every row has the same position", r.heading(xRole), r.heading(r.axes[1]))
}

func (r *rows) addProblems(t *Trace, likeDegrees bool) {
	note := func(due bool, hints []hint, format string, args ...any) {
		if due {
			t.problems = append(t.problems, problemf(hints, format, args...))
		}
	}
	if likeDegrees { // which is why the speeds are wrong
		t.problems = slices.DeleteFunc(t.problems, func(d problem) bool { return strings.Contains(d.topic, "body") })
	}
	degrees := func(body string) hint {
		return hint{given: []string{"x is the longitude", "a body is " + body + " m wide"}, flags: flags{"degrees": "", "body": body}, orElse: true}
	}
	note(likeDegrees, []hint{degrees("1"), degrees("50")}, "x and y look like degrees of longitude and latitude, which are not flat")
	note(r.options.Rate == 0 && r.options.Gap == 0 && t.step >= 1, unitHints(t.step, 0), "rows are usually %g s apart, taking column %s as seconds", t.step, r.heading(timeRole))
	t.problems = append(t.problems, r.slotIDProblems()...)
	note(t.unread != nil && r.options.chosen()[xRole] == "", nil, "other positions that move are left out: %s; to score one, give it rows of its own, with an id", quoteSome(t.unread))
	note(r.gaps.count > 0, nil, "gaps, where an empty or NaN cell gives no position: %v", r.gaps)
	note(r.unnamed.count == 1, nil, "the one row that names no player makes no path, and is left out: %s", r.unnamed.first)
	note(r.unnamed.count > 1 && !r.plainIDs, nil, "rows that name no player, and are followed as %s: %v", quote(nobody), r.unnamed)
	rise := (r.high - r.low) * Body / t.BodyWidth
	sideways := r.axes[2] == zRole && rise > 2*(t.Max.Y-t.Min.Y) && !r.options.Degrees
	note(sideways, []hint{hintOf("y is the height", "y-up", "")}, "z ranges much further than y")
	note(!sideways && rise > Body, []hint{hintOf("they matter", "height", "")}, "heights range over %.3g body widths, and are left out", rise/Body)
}

// timeUnits are the hints to read times as thousandths, millionths and billionths of a second.
func timeUnits() []hint {
	return []hint{
		hintOf("the times are in milliseconds", "time-rate", "1000").lastResort(),
		hintOf("the times are in microseconds", "time-rate", "1e6").lastResort(),
		hintOf("the times are in nanoseconds", "time-rate", "1e9").lastResort(),
	}
}

func frameHint(rate int) hint {
	return hintOf(fmt.Sprintf("the times count %d to a second", rate), "time-rate", strconv.Itoa(rate))
}

// stepHints are for a column of ticks or frames, whose rate only the user knows.
func stepHints() []hint {
	return []hint{frameHint(30), frameHint(1000).lastResort(), frameHint(10_000_000).lastResort()}
}

// unitHints are the units in which a step of so many seconds, read at some rate, would be a short one.
func unitHints(step, rate float64) (hints []hint) {
	step *= cmp.Or(rate, 1)
	for i, w := range timeUnits() {
		if short := step / math.Pow(1e3, float64(i+1)); short > 0.002 && short <= MaxStep.Seconds() {
			hints = append(hints, w)
		}
	}
	if step <= 30 {
		hints = append(hints, frameHint(30))
	}
	return hints
}

// looksLikeDegrees is true of small steps in a small patch of the globe, away from the origin.
func (s *tracks) looksLikeDegrees() bool {
	var before *sample
	var path float64
	for row := range s.each {
		first := s.players[0].rows[0].pos
		if math.Abs(row.pos.X) > 180 || math.Abs(row.pos.Y) > 90 || row.pos.Len() < 2 || row.pos.Dist(first) > 0.5 {
			return false
		}
		if before != nil {
			path += row.pos.Dist(before.pos)
		}
		before = row
	}
	return path > 0 && path/float64(s.count) < 0.002
}

// roundUp returns the first of 1, 2, 5, 10, 20 and so on, at any scale, that is not below x.
func roundUp(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	for _, step := range []float64{1, 2, 5} {
		if step*power >= x {
			return step * power
		}
	}
	return 10 * power
}
