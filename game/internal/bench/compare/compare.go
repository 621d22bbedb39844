// Package compare finds the best algorithm for some traces, for lab report.
//
// [Run] measures every algorithm on one trace, over a range of settings, and
// [Recommend] picks one setting and says why.
package compare

import (
	"cmp"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"deadreckon/net/lab"
	"deadreckon/net/lab/trace"
	"deadreckon/net/reckon"
)

// Comparison is every algorithm on one trace, over a range of settings.
type Comparison struct {
	Curves  []Curve    `json:"curves"`
	Sample  lab.Sample `json:"sample,omitzero"`
	Excerpt Excerpt    `json:"-"`

	// What advice needs of the trace.
	bodyWidth float64
	height    bool
}

// Curve is one algorithm, from its finest setting to its coarsest.
type Curve struct {
	Name    string         `json:"name"`
	Points  []Point        `json:"points"`
	Default int            `json:"default"` // the index of the point with the algorithm's usual setting
	Path    []lab.Sighting `json:"-"`       // the excerpt, at that setting
	// Capped is fine settings at limited packet rates, which is often the
	// cheapest way to run an algorithm that does not choose its own packets.
	Capped []Point `json:"capped,omitempty"`
}

// Point is one setting's score.
type Point struct {
	Setting Setting `json:"setting"`
	lab.Score
}

// Usual returns the point with the algorithm's usual setting.
func (c Curve) Usual() Point { return c.Points[c.Default] }

// All returns the curve's points and then its capped ones.
func (c Curve) All() []Point { return slices.Concat(c.Points, c.Capped) }

// curvesOf lists the settings to compare. Its first curve is the default algorithm, which advice is measured against.
func curvesOf(base Setting) (curves []Curve) {
	for i, algorithm := range lab.Algorithms() {
		setting := base.For(algorithm)
		param, ok := setting.spec().Knob()
		if !ok {
			curves = append(curves, Curve{Name: string(algorithm), Points: []Point{{Setting: setting}}})
			continue
		}
		flat := setting // with one threshold for all distances
		flat.Scale = 0
		if param.Name != "threshold" {
			setting.Threshold = 0
		}
		curve := curveOf(string(algorithm), setting, param)
		if base.Rate == 0 {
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

// curveOf has a setting for each of a parameter's stops, and for the value that it has in usual.
func curveOf(name string, usual Setting, param reckon.Param) Curve {
	own := param.Get(usual.Config())
	if param.Name == "threshold" {
		own = cmp.Or(own, usual.Config().Rings()[0].Threshold)
	}
	values := append(slices.DeleteFunc(lab.Stops(param), func(v float64) bool { return v == own }), own)
	slices.Sort(values)
	c := Curve{Name: name, Default: slices.Index(values, own)}
	for _, value := range values {
		setting := usual
		if value != own || param.Kind == reckon.Length || param.Kind == reckon.Time { // those are named even at their default
			setting = usual.With(param.Name, value)
		}
		c.Points = append(c.Points, Point{Setting: setting})
	}
	return c
}

// capped returns the second, fourth and sixth finest settings at some limited packet rates. Unless a predictor
// was chosen, every other rate is tried with each other predictor too, so that no algorithm wins by its default one.
func capped(points []Point) (limited []Point) {
	for i := 1; i < min(len(points), 6); i += 2 {
		setting := points[i].Setting
		usual := setting.Config().Predictor()
		for j, rate := range lab.CappedRates(setting.Config()) {
			setting.Rate = rate
			limited = append(limited, Point{Setting: setting})
			for _, name := range reckon.Predictors() {
				if other := setting; j%2 == 0 && setting.Predict == "" && usual != "" && name != usual {
					other.Predict = name
					limited = append(limited, Point{Setting: other})
				}
			}
		}
	}
	return limited
}

// Run measures every algorithm over the values of its first parameter. Of
// base, each takes the parameters that it has, and the rates. The setup's Rate
// and Watch are not used, and its Progress is never called concurrently.
func Run(t *trace.Trace, base Setting, setup lab.Setup) (Comparison, error) {
	c := Comparison{Curves: curvesOf(base), Sample: lab.SampleOf(t, setup.Budget), bodyWidth: t.BodyWidth, height: t.Height}
	var err error
	if c.Excerpt, err = chooseExcerpt(t, c.Curves[0].Usual().Setting.Config(), setup.Budget); err != nil {
		return Comparison{}, err
	}
	all := progress{report: setup.Progress}
	for _, curve := range c.Curves {
		all.parts += len(curve.Points) + len(curve.Capped)
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	measure := func(p *Point, watch func(lab.Sighting)) {
		own := setup
		own.Rate, own.Watch, own.Progress = p.Setting.Rate, watch, all.part()
		group.Go(func() (err error) {
			p.Score, err = lab.Measure(t, p.Setting.Config(), own)
			own.Progress(1)
			return err
		})
	}
	for i := range c.Curves {
		curve := &c.Curves[i]
		for j := range curve.Points {
			var watch func(lab.Sighting)
			if j == curve.Default {
				watch = func(s lab.Sighting) {
					if c.Excerpt.holds(s) {
						curve.Path = append(curve.Path, s)
					}
				}
			}
			measure(&curve.Points[j], watch)
		}
		for j := range curve.Capped {
			measure(&curve.Capped[j], nil)
		}
	}
	return c, group.Wait()
}

// progress is the mean of several measurements' progress.
type progress struct {
	report func(done float64) // may be nil
	parts  int
	mu     sync.Mutex
	sum    float64
}

// part returns the function through which one of them reports.
func (p *progress) part() func(done float64) {
	before := 0.0
	return func(done float64) {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.sum, before = p.sum+done-before, done; p.report != nil {
			p.report(min(1, p.sum/float64(p.parts)))
		}
	}
}
