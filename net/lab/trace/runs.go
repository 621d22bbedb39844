package trace

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"deadreckon/net/reckon"
)

const (
	longestGap   = 0.25 * microsPerSecond // between the rows of a player who is present
	topSpeed     = 100 * Body             // cells a second; anything faster is a teleport
	longestEmpty = reckon.TickRate        // frames kept of a stretch with nobody in it
	// tickSlack lets 0.016667 s count as tick 1.
	tickSlack = 1e-4
)

// run is a stretch in which one player is present.
type run struct {
	id          reckon.ID
	life        uint8
	first, last int64 // frames
	cut         int64 // the empty ticks left out before it
	rows        []sighting
}

// tick returns the row's time in ticks.
func (s sighting) tick() float64 {
	tick := s.at * reckon.TickRate / microsPerSecond
	if whole := math.Round(tick); math.Abs(tick-whole) < tickSlack {
		return whole
	}
	return tick
}

// trace cuts arranged rows into runs.
func (s *sightings) trace() (*Trace, error) {
	step := s.usualStep()
	if step == 0 {
		return nil, errors.New("no player has rows at two different times, so nothing moves")
	}
	t := &Trace{step: step / microsPerSecond}
	if t.step > MaxStep.Seconds() {
		return nil, fmt.Errorf("a player's rows are usually %g s apart, and the limit is %v; if the times are in milliseconds give -ms, and for another unit -time-rate", t.step, MaxStep)
	}
	if err := t.measure(s); err != nil {
		return nil, err
	}
	teleports := 0
	var scattered []string
	for id, p := range s.players {
		t.Players = append(t.Players, p.name)
		t.Rows += len(p.rows)
		gaps, jumps := t.addRuns(reckon.ID(id), p.rows, max(longestGap, 3*step))
		if teleports += jumps; 2*(gaps+jumps) > len(p.rows) {
			scattered = append(scattered, p.name)
		}
	}
	if len(scattered) > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("players who count as absent most of the time, their rows being too far apart: %d, such as %s", len(scattered), quote(scattered[0])))
	}
	if 2*teleports > t.Rows-len(t.Players) {
		return nil, errors.New("most rows imply more than 100 body widths a second; give a body's width in the file's units with -body, and check the unit of time")
	}
	t.closeGaps()
	if t.Present = mostPresent(t.runs); t.Present > MaxPresent {
		return nil, fmt.Errorf("%d players are present at once, and the limit is %d", t.Present, MaxPresent)
	}
	if t.Frames < 2 {
		return nil, errors.New("the trace is shorter than a tick (1/60 s); check the unit of time")
	}
	if max(t.Max.X-t.Min.X, t.Max.Y-t.Min.Y) < 3*Body {
		t.Notes = append(t.Notes, "everything happens within three body widths; is -body the width of a player in the file's units?")
	}
	return t, nil
}

// measure finds the box round all rows.
func (t *Trace) measure(s *sightings) error {
	first := s.players[0].rows[0]
	t.Min, t.Max = first.pos, first.pos
	for row := range s.each {
		t.Min = reckon.Vec{X: min(t.Min.X, row.pos.X), Y: min(t.Min.Y, row.pos.Y)}
		t.Max = reckon.Vec{X: max(t.Max.X, row.pos.X), Y: max(t.Max.Y, row.pos.Y)}
		if !(max(t.Max.X-t.Min.X, t.Max.Y-t.Min.Y) <= MaxSpan) {
			return lineError(row.line, "this position makes the trace more than %d body widths across, which is the limit; check it, line %d and -body", MaxSpan/Body, first.line)
		}
	}
	return nil
}

func (t *Trace) addRuns(id reckon.ID, rows []sighting, gap float64) (gaps, teleports int) {
	var life uint8
	start := 0
	for end := 1; end <= len(rows); end++ {
		if end < len(rows) {
			if apart := rows[end].at - rows[end-1].at; apart <= gap {
				if rows[end].pos.Dist(rows[end-1].pos) <= topSpeed*apart/microsPerSecond {
					continue
				}
				teleports++
			} else {
				gaps++
			}
		}
		first, last := int64(math.Ceil(rows[start].tick())), int64(math.Floor(rows[end-1].tick()))
		if n := len(t.runs); n > 0 && t.runs[n-1].id == id {
			first = max(first, t.runs[n-1].last+1)
		}
		if first <= last {
			t.runs = append(t.runs, run{id: id, life: life, first: first, last: last, rows: rows[start:end]})
			life++
		}
		start = end
	}
	return gaps, teleports
}

// closeGaps shortens the stretches in which nobody is present.
func (t *Trace) closeGaps() {
	slices.SortFunc(t.runs, func(a, b run) int { return cmp.Or(cmp.Compare(a.first, b.first), cmp.Compare(a.id, b.id)) })
	var cut, end int64
	for i := range t.runs {
		r := &t.runs[i]
		cut += max(0, r.first-cut-end-longestEmpty)
		r.first, r.last, r.cut = r.first-cut, r.last-cut, cut
		end = max(end, r.last+1)
	}
	t.Frames = int(end)
}

func mostPresent(runs []run) (most int) {
	lasts := make([]int64, len(runs))
	for i, r := range runs {
		lasts[i] = r.last
	}
	slices.Sort(lasts)
	ended := 0
	for i, r := range runs {
		for lasts[ended] < r.first {
			ended++
		}
		most = max(most, i+1-ended)
	}
	return most
}
