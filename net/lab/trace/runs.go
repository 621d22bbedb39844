package trace

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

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
	rows        []sample
}

// tick returns the row's time in ticks.
func (s sample) tick() float64 {
	tick := s.at * reckon.TickRate / microsPerSecond
	if whole := math.Round(tick); math.Abs(tick-whole) < tickSlack {
		return whole
	}
	return tick
}

// cutRuns makes a trace of arranged tracks.
func cutRuns(s *tracks, options Options, maxStep time.Duration) (*Trace, error) {
	step := s.usualStep()
	if step == 0 {
		return nil, errOneRowEach
	}
	t := &Trace{step: step / microsPerSecond, BodyWidth: cmp.Or(options.Body, Body)}
	if t.step > max(maxStep, options.Gap).Seconds() {
		hints := unitHints(t.step, options.Rate)
		if t.step <= MaxGap.Seconds() {
			hints = append(hints, hintOf("they are that far apart", "gap", min(time.Duration(math.Ceil(3*t.step))*time.Second, MaxGap).String()))
		}
		return nil, problemf(hints, "a player's rows are usually %g s apart, and the limit is %v", t.step, maxStep)
	}
	cuts := cuts{gap: cmp.Or(float64(options.Gap.Microseconds()), max(longestGap, 3*step))}
	t.Speed = s.usualSpeed(cuts.gap)
	if err := t.measure(s); err != nil {
		return nil, err
	}
	for id, p := range s.players {
		t.Players, t.Rows = append(t.Players, p.name), t.Rows+len(p.rows)
		t.addRuns(reckon.ID(id), p, &cuts)
	}
	if 2*cuts.teleports > t.Rows-len(t.Players) {
		return nil, problemf(t.bodyHints(), "most rows imply more than 100 body widths a second, so the unit of time or a body's width is wrong")
	}
	t.closeGaps()
	if t.Present = mostPresent(t.runs); t.Present > MaxPresent {
		return nil, fmt.Errorf("%d players are present at once, and the limit is %d", t.Present, MaxPresent)
	}
	if t.Frames < 2 {
		return nil, problemf(cuts.hints(), "the trace is shorter than a tick (1/60 s); check the unit of time")
	}
	t.problems = append(cuts.problems(), t.bodyProblems()...)
	return t, nil
}

// The speeds, in body widths a second, outside which -body is probably wrong.
// The paper's walker makes 1, and a player of a fast shooter about 10.
const slowest, likely, fastest = 0.5, 5, 100

// bodyHints has the width at which the trace's speed would be likely.
func (t *Trace) bodyHints() []hint {
	if t.Speed == 0 {
		return nil
	}
	width := fmt.Sprintf("%.3g", roundUp(t.BodyWidth*t.Speed/Body/likely/2))
	return []hint{hintOf("a player is "+width+" wide in the file's units", "body", width)}
}

func (t *Trace) bodyProblems() []problem {
	switch speed := t.Speed / Body; {
	case speed == 0:
		return []problem{problemf(nil, "nothing moves")}
	case speed < slowest || speed > fastest:
		return []problem{problemf(t.bodyHints(), "speeds of about %.2g body widths a second are implausible for a body %g wide", speed, t.BodyWidth)}
	case max(t.Max.X-t.Min.X, t.Max.Y-t.Min.Y) < 3*Body:
		return []problem{problemf(t.bodyHints(), "everything happens within three body widths, for a body %g wide", t.BodyWidth)}
	}
	return nil
}

// cuts adds up where players' rows were cut into runs. Its times are in microseconds.
type cuts struct {
	gap             float64 // rows further apart than this are cut
	gaps, teleports int
	all, dropped    float64
	longest         float64  // of the gaps that -gap can bridge
	scattered       []string // players who are cut more often than not
}

func (c *cuts) hints() []hint {
	if c.longest == 0 {
		return nil
	}
	return []hint{hintOf("the players were there between their rows", "gap", (time.Duration(math.Ceil(c.longest/1e5)) * 100 * time.Millisecond).String())}
}

func (c *cuts) problems() []problem {
	const noticeable = 0.1 // a shooter's players are dead for less
	switch {
	case len(c.scattered) > 0:
		return []problem{problemf(c.hints(), "players who count as absent most of the time, their rows being too far apart: %d, such as %s; %s",
			len(c.scattered), quote(c.scattered[0]), c.loss())}
	case c.dropped > noticeable*c.all:
		return []problem{problemf(c.hints(), "%s", c.loss())}
	}
	return nil
}

func (c *cuts) loss() string {
	return fmt.Sprintf("%.1f s of the players' %.1f s (%.0f%%) are dropped, as gaps of over %.3g s between rows",
		c.dropped/microsPerSecond, c.all/microsPerSecond, 100*c.dropped/c.all, c.gap/microsPerSecond)
}

// measure finds the box round all rows.
func (t *Trace) measure(s *tracks) error {
	first := s.players[0].rows[0]
	t.Min, t.Max = first.pos, first.pos
	for row := range s.each {
		t.Min = reckon.Vec{X: min(t.Min.X, row.pos.X), Y: min(t.Min.Y, row.pos.Y)}
		t.Max = reckon.Vec{X: max(t.Max.X, row.pos.X), Y: max(t.Max.Y, row.pos.Y)}
		if !(max(t.Max.X-t.Min.X, t.Max.Y-t.Min.Y, math.Abs(row.height-first.height)) <= MaxSpan) {
			return problemf(t.bodyHints(), "line %d: this position makes the trace more than %d body widths across, which is the limit; check it and line %d", row.line, MaxSpan/Body, first.line)
		}
	}
	return nil
}

func (t *Trace) addRuns(id reckon.ID, p *player, c *cuts) {
	var life uint8
	rows, start, before := p.rows, 0, c.gaps+c.teleports
	c.all += rows[len(rows)-1].at - rows[0].at
	for end := 1; end <= len(rows); end++ {
		if end < len(rows) {
			switch apart := rows[end].at - rows[end-1].at; {
			case apart > c.gap:
				if c.gaps, c.dropped = c.gaps+1, c.dropped+apart; apart <= float64(MaxGap.Microseconds()) {
					c.longest = max(c.longest, apart)
				}
			case rows[end].dist(rows[end-1]) > topSpeed*apart/microsPerSecond:
				c.teleports++
			default:
				continue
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
	if 2*(c.gaps+c.teleports-before) > len(rows) {
		c.scattered = append(c.scattered, p.name)
	}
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
