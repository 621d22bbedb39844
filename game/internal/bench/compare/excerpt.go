package compare

import (
	"time"

	"deadreckon/net/lab"
	"deadreckon/net/lab/trace"
	"deadreckon/net/reckon"
)

// Excerpt is a few seconds of one player as another saw it.
type Excerpt struct {
	Observer, Player string // Observer is empty for one who stands in the middle
	Start, Length    time.Duration

	pair     [2]reckon.ID
	from, to int // frames
}

func (e Excerpt) holds(s lab.Sighting) bool {
	return pairOf(s) == e.pair && s.Frame >= e.from && s.Frame < e.to
}

func pairOf(s lab.Sighting) [2]reckon.ID { return [2]reckon.ID{s.Observer, s.Player} }

// chooseExcerpt finds up to four seconds with the most weaving (distance covered
// beyond the straight way), counting what is near an observer double.
// It looks only at the truth, so it favours no algorithm.
func chooseExcerpt(t *trace.Trace, config reckon.Config, budget int) (Excerpt, error) {
	rate := tickRate(config)
	longest := 4 * rate
	type leg struct {
		from        int
		covered     float64
		start, last reckon.Vec
	}
	var best Excerpt
	most, legs := -1.0, map[[2]reckon.ID]leg{}
	watch := func(s lab.Sighting) {
		current := legs[pairOf(s)]
		if !s.Continues || s.Frame-current.from == longest {
			current = leg{from: s.Frame, start: s.True, last: s.True}
		}
		current.covered, current.last = current.covered+s.True.Dist(current.last), s.True
		legs[pairOf(s)] = current
		weaving := current.covered - s.True.Dist(current.start) + float64(s.Frame-current.from)
		if s.Near {
			weaving *= 2
		}
		if weaving > most {
			most, best = weaving, Excerpt{pair: pairOf(s), from: current.from, to: s.Frame + 1}
		}
	}
	if _, err := lab.Measure(t, config, lab.Setup{Budget: budget, Watch: watch}); err != nil {
		return Excerpt{}, err
	}
	best.Start, best.Length = time.Duration(best.from)*time.Second/time.Duration(rate), time.Duration(best.to-best.from)*time.Second/time.Duration(rate)
	if best.Player = t.Players[best.pair[1]]; best.pair[0] != reckon.Nobody {
		best.Observer = t.Players[best.pair[0]]
	}
	return best, nil
}
