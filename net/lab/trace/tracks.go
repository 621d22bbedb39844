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
	maxCells        = 3e12    // beyond it a float64 drops thousandths of a cell
	maxMicros       = 1 << 53 // 285 years: beyond it a float64 drops microseconds
)

// sample is a row. Its time is in the file's unit until arrange makes it
// whole microseconds since the first row.
type sample struct {
	at      float64
	pos     reckon.Vec
	height  float64
	line    int32
	slot    int32   // which group of columns, or which list, it is from
	unclear [4]byte // for at, x, y and height: the mark in a number like 1,234
}

type player struct {
	name string
	rows []sample
}

// tracks gathers rows by player.
type tracks struct {
	players []*player
	byName  map[string]*player
	count   int
}

func (s *tracks) add(name string, row sample) error {
	if s.count++; s.count > MaxRows {
		return lineError(row.line, "more than %d rows, which is the limit; split the file", MaxRows)
	}
	if math.IsNaN(0*row.at + 0*row.pos.X + 0*row.pos.Y + 0*row.height) {
		return lineError(row.line, "the time and the position must be finite")
	}
	p := s.byName[name]
	if p == nil {
		if len(s.players) == MaxPlayers {
			return fmt.Errorf("line %d: %w", row.line, errCrowd)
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

func (s *tracks) each(yield func(*sample) bool) {
	for _, p := range s.players {
		for i := range p.rows {
			if !yield(&p.rows[i]) {
				return
			}
		}
	}
}

// convert makes the samples' coordinates flat, with y down, and then arranges them.
func (s *tracks) convert(l layout) error {
	if l.options.Degrees {
		if err := s.project(); err != nil {
			return err
		}
	} else if l.options.YUp && l.axes[1] == yRole {
		for row := range s.each {
			row.pos.Y = -row.pos.Y
		}
	}
	divides := func(p *player) bool { return l.options.Split || p.name == nobody }
	return s.arrange(cmp.Or(l.options.Rate, 1), Body/cmp.Or(l.options.Body, Body), divides)
}

// project turns degrees into metres east and south of the first row. Over a few
// kilometres, the error of taking the ground as flat is under a thousandth.
func (s *tracks) project() error {
	const metresPerDegree = 111_195
	if s.count == 0 {
		return nil
	}
	origin := s.players[0].rows[0].pos
	shrink := math.Cos(origin.Y * math.Pi / 180)
	for row := range s.each {
		if math.Abs(row.pos.X) > 360 || math.Abs(row.pos.Y) > 90 {
			return lineError(row.line, "(%g, %g) is not a longitude and a latitude in degrees", row.pos.X, row.pos.Y)
		}
		row.pos.X, row.pos.Y = math.Remainder(row.pos.X-origin.X, 360)*shrink*metresPerDegree, (origin.Y-row.pos.Y)*metresPerDegree
	}
	return nil
}

// arrange brings the rows to one form, whatever their order, their units and
// the players' names, so that none of those can change a score.
func (s *tracks) arrange(unitsPerSecond, scale float64, divides func(*player) bool) error {
	if s.count == 0 {
		return errors.New("there are no rows with a position")
	}
	start := math.Inf(1)
	for row := range s.each {
		start = min(start, row.at)
	}
	for row := range s.each {
		row.at = math.Round((row.at - start) / unitsPerSecond * microsPerSecond)
		row.pos, row.height = row.pos.Scale(scale), row.height*scale
		if !(max(math.Abs(row.pos.X), math.Abs(row.pos.Y), math.Abs(row.height)) <= maxCells) {
			return lineError(row.line, "this position is more than %.0e body widths from 0, which is the limit", maxCells/Body)
		}
		if !(row.at < maxMicros) {
			return problemf(timeUnits(), "line %d: the time is centuries after the earliest row", row.line)
		}
	}
	for _, p := range s.players {
		p.sort()
	}
	if err := cmp.Or(s.partNamesakes(), s.split(divides)); err != nil {
		return err
	}
	for _, p := range s.players {
		if err := p.inOnePlace(); err != nil {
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
func (p *player) sort() {
	slices.SortFunc(p.rows, func(a, b sample) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.line, b.line)) })
	p.rows = slices.CompactFunc(p.rows, func(a, b sample) bool { return a.at == b.at && a.pos == b.pos })
}

func (p *player) inOnePlace() error {
	for i := 1; i < len(p.rows); i++ {
		if before, row := p.rows[i-1], p.rows[i]; before.at == row.at {
			who := "the player"
			if p.name != "" {
				who = "player " + quote(p.name)
			}
			return fmt.Errorf("line %d: %s is %w: line %d has the same time", row.line, who, errTwoPlaces, before.line)
		}
	}
	return nil
}

// usualSpeed returns the cells a second that nine in ten of the steps that move do not exceed.
func (s *tracks) usualSpeed(gap float64) float64 {
	var speeds []float32
	for _, p := range s.players {
		for i := 1; i < len(p.rows); i++ {
			from, to := p.rows[i-1], p.rows[i]
			if apart := from.dist(to); apart > 0 && to.at-from.at <= gap {
				speeds = append(speeds, float32(apart/(to.at-from.at)*microsPerSecond))
			}
		}
	}
	if len(speeds) == 0 {
		return 0
	}
	slices.Sort(speeds)
	return float64(speeds[(len(speeds)-1)*9/10])
}

func (s sample) dist(other sample) float64 {
	flat, rise := s.pos.Sub(other.pos), s.height-other.height
	return math.Sqrt(flat.Dot(flat) + rise*rise)
}

// usualStep returns the median time between a player's rows, in microseconds.
func (s *tracks) usualStep() float64 {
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
