package trace

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"deadreckon/net/reckon"
)

const (
	microsPerSecond = 1e6
	maxMicros       = 1 << 53 // 285 years: beyond it a float64 drops microseconds
)

// sighting is a row. Its time is in the file's unit until arrange makes it
// whole microseconds since the first row.
type sighting struct {
	at      float64
	pos     reckon.Vec
	line    int32
	unclear [3]byte // for at, x and y: the mark in a number like 1,234
}

type player struct {
	name string
	rows []sighting
}

// sightings gathers rows by player.
type sightings struct {
	players []*player
	byName  map[string]*player
	count   int
}

func lineError(line int32, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", line, fmt.Sprintf(format, args...))
}

func (s *sightings) add(name string, row sighting) error {
	if s.count++; s.count > MaxRows {
		return lineError(row.line, "more than %d rows, which is the limit; split the file", MaxRows)
	}
	if sum := row.at + row.pos.X + row.pos.Y; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return lineError(row.line, "the time and the position must be finite")
	}
	p := s.byName[name]
	if p == nil {
		if len(s.players) == MaxPlayers {
			return lineError(row.line, "more than %d players, which is the limit; does the player column number the rows?", MaxPlayers)
		}
		if s.byName == nil {
			s.byName = map[string]*player{}
		}
		p = &player{name: strings.Clone(name)}
		s.byName[p.name] = p
		s.players = append(s.players, p)
	}
	p.rows = append(p.rows, row)
	return nil
}

func (s *sightings) each(yield func(*sighting) bool) {
	for _, p := range s.players {
		for i := range p.rows {
			if !yield(&p.rows[i]) {
				return
			}
		}
	}
}

// arrange brings the rows to one form, whatever their order, their units and
// the players' names, so that none of those can change a score.
func (s *sightings) arrange(unitsPerSecond, scale float64) error {
	if s.count == 0 {
		return errors.New("there are no rows with a position")
	}
	start := math.Inf(1)
	for row := range s.each {
		start = min(start, row.at)
	}
	for row := range s.each {
		row.at = math.Round((row.at - start) / unitsPerSecond * microsPerSecond)
		row.pos = row.pos.Scale(scale)
		if !(row.at < maxMicros) {
			return lineError(row.line, "the time is centuries after the earliest row; if it is not in seconds, give -ms or -time-rate")
		}
	}
	for _, p := range s.players {
		if err := p.sort(); err != nil {
			return err
		}
	}
	slices.SortFunc(s.players, func(p, q *player) int {
		a, b := p.rows[0], q.rows[0]
		return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.pos.X, b.pos.X), cmp.Compare(a.pos.Y, b.pos.Y), cmp.Compare(p.name, q.name))
	})
	return nil
}

// sort orders the rows by time and drops those that repeat.
func (p *player) sort() error {
	slices.SortFunc(p.rows, func(a, b sighting) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.line, b.line)) })
	p.rows = slices.CompactFunc(p.rows, func(a, b sighting) bool { return a.at == b.at && a.pos == b.pos })
	for i := 1; i < len(p.rows); i++ {
		before, row := p.rows[i-1], p.rows[i]
		switch {
		case before.at != row.at:
		case p.name == "":
			return lineError(row.line, "line %d has another position for the same time; if these are two players, name their column with -columns id=NAME", before.line)
		default:
			return lineError(row.line, "player %s is in two places at once: line %d has the same time", quote(p.name), before.line)
		}
	}
	return nil
}

// usualStep returns the median time between a player's rows, in microseconds.
func (s *sightings) usualStep() float64 {
	steps := make([]float64, 0, s.count)
	for _, p := range s.players {
		for i := 1; i < len(p.rows); i++ {
			steps = append(steps, p.rows[i].at-p.rows[i-1].at)
		}
	}
	if len(steps) == 0 {
		return 0
	}
	slices.Sort(steps)
	return steps[(len(steps)-1)/2]
}

// quote shows a piece of the user's file in a message, short and on one line.
func quote(text string) string {
	const most = 60
	if runes := []rune(text); len(runes) > most {
		text = string(runes[:most]) + "…"
	}
	return fmt.Sprintf("%q", text)
}
