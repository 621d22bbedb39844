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

// This file thinks of ways out of a refusal or a note. None is shown before it is tried.

// The refusals whose ways out depend on the file's columns.
var (
	errOneRowEach = errors.New("no player has rows at two different times, so nothing moves")
	errCrowd      = fmt.Errorf("more than %d players, which is the limit", MaxPlayers)
	errTwoPlaces  = errors.New("in two places at once")
)

// withWays adds the ways out of a refusal that has some.
func (r *reader) withWays(err error) error {
	tooMany := errors.Is(err, errOneRowEach) || errors.Is(err, errCrowd)
	split := wayOf("each branch of a dividing track is a player", "split", "").lastResort()
	switch {
	case tooMany && r.wide != nil:
		return doubtf([]way{wayOf("each pair of columns is one player throughout", "id", noColumn)}, "%w", err)
	case tooMany && r.numbersRows() && r.numbered && r.column[idRole] >= 0 && r.column[idRole]+1 == r.column[xRole] && r.traitsOf(r.column[idRole]).fractions:
		shifted := wayOf("there is one player, and that column is x", "id", noColumn)
		shifted.flags["x"], shifted.flags["y"] = r.handle(r.column[idRole]), r.handle(r.column[xRole])
		return doubtf([]way{shifted}, "%w: column %s differs in each row", err, r.heading(idRole))
	case tooMany && r.numbersRows() && r.column[idRole] >= 0:
		ways := append(r.guesses(idRole), wayOf("there is one player", "id", noColumn).lastResort())
		return doubtf(ways, "%w: column %s numbers the rows", err, r.heading(idRole))
	case errors.Is(err, errTwoPlaces) && r.column[idRole] < 0 && r.wide == nil:
		return doubtf(append(r.guesses(idRole), split), "%w", err)
	case errors.Is(err, errTwoPlaces):
		return doubtf(append(r.otherIDs(), split), "%w", err)
	}
	if d, ok := errors.AsType[doubt](err); ok && r.fromSUMO() {
		d.ways = slices.DeleteFunc(d.ways, func(w way) bool { return w.flags["time-rate"] != "" })
		return d
	}
	return err
}

// otherIDs are the ways to take another column that is headed like an id. One that needs -split too is no better than the first.
func (r *reader) otherIDs() (ways []way) {
	for i, name := range r.names {
		if r.wide == nil && len(ways) < 2 && !slices.Contains(r.column[:], i) && likelyNames[idRole].MatchString(name) && r.traitsOf(i).names {
			w := r.columnWay(idRole, i).lastResort()
			w.without = "split"
			ways = append(ways, w)
		}
	}
	return ways
}

// numbersRows is true if most ids come only once.
func (r *reader) numbersRows() bool { return r.all.count > 1 && 2*len(r.all.players) > r.all.count }

// stillness refuses columns that hold a placeholder, as object trackers write
// for the coordinates that they do not measure.
func (r *reader) stillness(t *Trace) error {
	if t.Min != t.Max || t.Speed > 0 || r.wide != nil {
		return nil
	}
	ways := r.guesses(xRole, yRole)
	if len(t.Players) < 2 && len(ways) == 0 {
		return nil
	}
	return doubtf(ways, "nothing moves in columns %s and %s: every row has the same position", r.heading(xRole), r.heading(r.axes[1]))
}

func (r *reader) addDoubts(t *Trace) {
	note := func(due bool, ways []way, format string, args ...any) {
		if due {
			t.doubts = append(t.doubts, doubtf(ways, format, args...))
		}
	}
	if r.likeDegrees { // which is why the speeds are wrong
		t.doubts = slices.DeleteFunc(t.doubts, func(d doubt) bool { return strings.Contains(d.topic, "body") })
	}
	degrees := func(body string) way {
		return way{given: []string{"x is the longitude", "a body is " + body + " m wide"}, flags: flags{"degrees": "", "body": body}, orElse: true}
	}
	note(r.likeDegrees, []way{degrees("1"), degrees("50")}, "x and y look like degrees of longitude and latitude, which are not flat")
	note(r.options.Rate == 0 && r.options.Gap == 0 && t.step >= 1, unitWays(t.step, 0), "rows are usually %g s apart, taking column %s as seconds", t.step, r.heading(timeRole))
	t.doubts = append(t.doubts, r.doubtSlotIDs()...)
	note(t.unread != nil && r.chosen[xRole] == "", nil, "other positions that move are left out: %s; to score one, give it rows of its own, with an id", quoteSome(t.unread))
	note(r.gaps.count > 0, nil, "gaps, where an empty or NaN cell gives no position: %v", r.gaps)
	note(r.unnamed.count == 1, nil, "the one row that names no player makes no path, and is left out: %s", r.unnamed.first)
	note(r.unnamed.count > 1 && !r.plainIDs, nil, "rows that name no player, and are followed as %s: %v", quote(nobody), r.unnamed)
	rise := (r.high - r.low) * Body / t.BodyWidth
	sideways := r.axes[2] == zRole && rise > 2*(t.Max.Y-t.Min.Y) && !r.options.Degrees
	note(sideways, []way{wayOf("y is the height", "y-up", "")}, "z ranges much further than y")
	note(!sideways && rise > Body, []way{wayOf("they matter", "height", "")}, "heights range over %.3g body widths, and are left out", rise/Body)
}

// timeUnits are the ways to read times as thousandths, millionths and billionths of a second.
func timeUnits() []way {
	return []way{
		wayOf("the times are in milliseconds", "time-rate", "1000").lastResort(),
		wayOf("the times are in microseconds", "time-rate", "1e6").lastResort(),
		wayOf("the times are in nanoseconds", "time-rate", "1e9").lastResort(),
	}
}

func frameWay(rate int) way {
	return wayOf(fmt.Sprintf("the times count %d to a second", rate), "time-rate", strconv.Itoa(rate))
}

// stepWays are for a column of ticks or frames, whose rate only the user knows.
func stepWays() []way {
	return []way{frameWay(30), frameWay(1000).lastResort(), frameWay(10_000_000).lastResort()}
}

// unitWays are the units in which a step of so many seconds, read at some rate, would be a short one.
func unitWays(step, rate float64) (ways []way) {
	step *= cmp.Or(rate, 1)
	for i, w := range timeUnits() {
		if short := step / math.Pow(1e3, float64(i+1)); short > 0.002 && short <= MaxStep.Seconds() {
			ways = append(ways, w)
		}
	}
	if step <= 30 {
		ways = append(ways, frameWay(30))
	}
	return ways
}

// looksLikeDegrees is true of small steps in a small patch of the globe, away from the origin.
func (s *sightings) looksLikeDegrees() bool {
	var before *sighting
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
