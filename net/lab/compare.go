package lab

import (
	"cmp"
	"slices"
	"time"

	"deadreckon/net/lab/trace"
	"deadreckon/net/reckon"
)

// Comparison is every algorithm on one trace, over a range of settings.
type Comparison struct {
	Curves  []Curve `json:"curves"`
	Sample  Sample  `json:"sample,omitzero"`
	Excerpt Excerpt `json:"-"`

	// What advice needs of the trace.
	bodyWidth float64
	height    bool
}

// Curve is one algorithm, from its finest setting to its coarsest.
type Curve struct {
	Name    string      `json:"name"`
	Points  []Point     `json:"points"`
	Default int         `json:"default"` // the index of the point with the algorithm's usual setting
	Path    []PathPoint `json:"-"`       // the excerpt, at that setting
	// Capped is fine settings at limited packet rates, which is often the
	// cheapest way to run an algorithm that does not choose its own packets.
	Capped []Point `json:"capped,omitempty"`
}

// Point is one setting's score.
type Point struct {
	Setting Setting `json:"setting"`
	Score
}

// Usual returns the point with the algorithm's usual setting.
func (c Curve) Usual() Point { return c.Points[c.Default] }

// All returns the curve's points and then its capped ones.
func (c Curve) All() []Point { return slices.Concat(c.Points, c.Capped) }

// Excerpt is a few seconds of one player as another saw it.
type Excerpt struct {
	Observer, Player string // Observer is empty for one who stands in the middle
	Start, Length    time.Duration

	pair     [2]reckon.ID
	from, to int // frames
}

// sweep lists the settings to compare. Its first curve is the default algorithm, which advice is measured against.
func sweep(base Setting) (curves []Curve) {
	for i, algorithm := range Algorithms() {
		setting := base.For(algorithm)
		knob, ok := setting.spec().Knob()
		if !ok {
			curves = append(curves, Curve{Name: string(algorithm), Points: []Point{{Setting: setting}}})
			continue
		}
		flat := setting
		if flat.Scale = 0; knob.Name != "threshold" {
			setting.Threshold = 0
		}
		curve := curveOf(string(algorithm), setting, knob)
		if spec := setting.spec(); base.Rate == 0 && !spec.Has("interval") && !spec.Has("price") {
			curve.Capped = capped(curve.Points)
		}
		curves = append(curves, curve)
		for _, p := range setting.spec().Params[1:] {
			if i == 0 && p.Name == "threshold" {
				curves = append(curves, curveOf(string(algorithm)+", policy off", flat.With(p.Name, cmp.Or(flat.Threshold, trace.Body)), p))
			}
		}
	}
	return curves
}

// curveOf turns one parameter through its stops, and the value that it has in usual.
func curveOf(name string, usual Setting, knob reckon.Param) Curve {
	own := knob.Get(usual.Config())
	if knob.Name == "threshold" {
		own = cmp.Or(own, usual.Config().Rings()[0].Threshold)
	}
	values := append(slices.DeleteFunc(slices.Clone(knob.Stops), func(v float64) bool { return v == own || v == 0 && knob.Zero != "" }), own)
	slices.Sort(values)
	c := Curve{Name: name, Default: slices.Index(values, own)}
	for _, value := range values {
		setting := usual
		if value != own || knob.Kind == reckon.Length || knob.Kind == reckon.Time { // those are named even at their default
			setting = usual.With(knob.Name, value)
		}
		c.Points = append(c.Points, Point{Setting: setting})
	}
	return c
}

func capped(points []Point) (limited []Point) {
	for i := 1; i < min(len(points), 6); i += 2 {
		for _, rate := range []int{20, 15, 10, 6} {
			setting := points[i].Setting
			if setting.Rate = rate; rate < tickRate(setting.Config()) {
				limited = append(limited, Point{Setting: setting})
			}
		}
	}
	return limited
}

// Compare measures every algorithm over the values of its first parameter. Of
// base, each takes the parameters that it has, and the rates.
func Compare(t *trace.Trace, base Setting, setup Setup) (Comparison, error) {
	c := Comparison{Curves: sweep(base), Sample: SampleOf(t, setup.Budget), bodyWidth: t.BodyWidth, height: t.Height}
	var err error
	if c.Excerpt, err = chooseExcerpt(t, c.Curves[0].Usual().Setting.Config(), setup.Budget); err != nil {
		return Comparison{}, err
	}
	var trials []*trial
	for i := range c.Curves {
		curve := &c.Curves[i]
		first := len(trials)
		for _, point := range curve.All() {
			setup.Rate = point.Setting.Rate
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
		for _, points := range [][]Point{curve.Points, curve.Capped} {
			for i := range points {
				points[i].Score, scores = scores[0], scores[1:]
			}
		}
	}
	return c, nil
}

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
	bestMerit, legs := -1.0, map[[2]reckon.ID]leg{}
	trial := newTrial(t, config, Setup{Budget: budget})
	trial.witness = func(s sighting) {
		current := legs[s.pair]
		if !s.continues || s.frame-current.from == longest {
			current = leg{from: s.frame, start: s.True, last: s.True}
		}
		current.covered, current.last = current.covered+s.True.Dist(current.last), s.True
		legs[s.pair] = current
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
	best.Start, best.Length = time.Duration(best.from)*time.Second/time.Duration(rate), time.Duration(best.to-best.from)*time.Second/time.Duration(rate)
	if best.Player = t.Players[best.pair[1]]; best.pair[0] != reckon.Nobody {
		best.Observer = t.Players[best.pair[0]]
	}
	return best, nil
}

func duration(ticks int) time.Duration { return time.Duration(ticks) * time.Second / reckon.TickRate }
