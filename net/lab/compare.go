package lab

import (
	"slices"
	"time"

	"deadreckon/net/lab/trace"
	"deadreckon/net/reckon"
)

// Comparison is every algorithm on one trace, over a range of settings.
type Comparison struct {
	Curves  []Curve `json:"curves"`
	Excerpt Excerpt `json:"-"`
}

// Curve is one algorithm, from its finest setting to its coarsest.
type Curve struct {
	Name    string      `json:"name"`
	Points  []Point     `json:"points"`
	Default int         `json:"default"` // the index of the point with the algorithm's usual setting
	Path    []PathPoint `json:"-"`       // the excerpt, at that setting
}

// Point is one setting's score.
type Point struct {
	Setting Setting `json:"setting"`
	Score
}

// Usual returns the point with the algorithm's usual setting.
func (c Curve) Usual() Point { return c.Points[c.Default] }

// Excerpt is a few seconds of one player as another saw it.
type Excerpt struct {
	Observer, Player string // Observer is empty for one who stands in the middle
	Start, Length    time.Duration

	pair     [2]reckon.ID
	from, to int // frames
}

// sweep lists the settings to compare. Its first curve is the yardstick of advice.
func sweep(base Setting) []Curve {
	const ms = time.Millisecond
	curve := func(name string, algorithm reckon.Algorithm, usual float64, knobs []float64, turn func(*Setting, float64)) Curve {
		c := Curve{Name: name, Default: slices.Index(knobs, usual)}
		for _, knob := range knobs {
			setting := Setting{Algorithm: algorithm, Converge: base.Converge, Radius: base.Radius}
			turn(&setting, knob)
			c.Points = append(c.Points, Point{Setting: setting})
		}
		return c
	}
	byScale := func(a reckon.Algorithm) Curve {
		return curve(string(a), a, 1, []float64{0.25, 0.35, 0.5, 0.7, 0.85, 1, 1.2, 1.4, 2, 3}, func(s *Setting, scale float64) {
			if scale != 1 {
				s.Scale = scale
			}
		})
	}
	byThreshold := func(name string, a reckon.Algorithm) Curve {
		return curve(name, a, 30, []float64{5, 10, 15, 20, 25, 30, 45, 60, 90}, func(s *Setting, cells float64) { s.Threshold = cells })
	}
	byInterval := func(a reckon.Algorithm, millis ...float64) Curve {
		return curve(string(a), a, float64(reckon.DefaultConfig(a).Interval/ms), millis, func(s *Setting, millis float64) { s.Interval = time.Duration(millis) * ms })
	}
	return []Curve{
		byScale(reckon.EPADR), byThreshold("epadr, policy off", reckon.EPADR), byScale(reckon.Foresight), byScale(reckon.Bands),
		byThreshold("sdr", reckon.SDR), byThreshold("sdr2", reckon.SDR2), byThreshold("pvb", reckon.PVB),
		byInterval(reckon.Fixed, 50, 100, 150, 200, 300, 500, 1000), byInterval(reckon.Snapshot, 17, 33, 50, 100, 200),
	}
}

// Compare measures every algorithm over its settings. Of base, it takes T and R.
func Compare(t *trace.Trace, base Setting, setup Setup) (Comparison, error) {
	c := Comparison{Curves: sweep(base)}
	var err error
	if c.Excerpt, err = chooseExcerpt(t, c.Curves[0].Usual().Setting.Config()); err != nil {
		return Comparison{}, err
	}
	var trials []*trial
	for i := range c.Curves {
		curve := &c.Curves[i]
		first := len(trials)
		for _, point := range curve.Points {
			trials = append(trials, newTrial(t, point.Setting.Config(), setup))
		}
		trials[first+curve.Default].witness = func(s sighting) {
			if s.pair == c.Excerpt.pair && s.frame >= c.Excerpt.from && s.frame < c.Excerpt.to {
				curve.Path = append(curve.Path, s.PathPoint)
			}
		}
	}
	scores, err := runAll(trials, setup.Progress)
	if err != nil {
		return Comparison{}, err
	}
	for _, curve := range c.Curves {
		for i := range curve.Points {
			curve.Points[i].Score, scores = scores[0], scores[1:]
		}
	}
	return c, nil
}

// chooseExcerpt finds up to four seconds with the most weaving (distance covered
// beyond the straight way), counting what is near an observer double.
// It looks only at the truth, so it favours no algorithm.
func chooseExcerpt(t *trace.Trace, config reckon.Config) (Excerpt, error) {
	const longest = 4 * reckon.TickRate
	type stretch struct {
		from        int
		covered     float64
		start, last reckon.Vec
	}
	var best Excerpt
	bestMerit, stretches := -1.0, map[[2]reckon.ID]stretch{}
	trial := newTrial(t, config, Setup{})
	trial.witness = func(s sighting) {
		current := stretches[s.pair]
		if !s.continues || s.frame-current.from == longest {
			current = stretch{from: s.frame, start: s.True, last: s.True}
		}
		current.covered, current.last = current.covered+s.True.Dist(current.last), s.True
		stretches[s.pair] = current
		merit := current.covered - s.True.Dist(current.start) + float64(s.frame-current.from)
		if s.near {
			merit *= 2
		}
		if merit > bestMerit {
			bestMerit, best = merit, Excerpt{pair: s.pair, from: current.from, to: s.frame + 1}
		}
	}
	if _, err := trial.run(); err != nil {
		return Excerpt{}, err
	}
	best.Start, best.Length = duration(best.from), duration(best.to-best.from)
	if best.Player = t.Players[best.pair[1]]; best.pair[0] != reckon.Nobody {
		best.Observer = t.Players[best.pair[0]]
	}
	return best, nil
}

func duration(ticks int) time.Duration { return time.Duration(ticks) * time.Second / reckon.TickRate }
