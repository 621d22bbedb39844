// Package paper repeats the experiments of Zhou, Wei, Zhang and Wu,
// "Error-predictable adaptive dead reckoning algorithm" (2008), and judges its claims.
//
// The paper's path was not published, so [Run] makes paths of the kinds that it
// describes, and compares the changes from a rival's figures to EPADR's.
package paper

import (
	"fmt"
	"math"

	"golang.org/x/sync/errgroup"

	"deadreckon/game/internal/bench/compare"
	"deadreckon/net/lab"
	"deadreckon/net/reckon"
)

// The range of Run's count of paths.
const (
	MinPaths = 2
	MaxPaths = 10_000
)

// errorEvery is the paper's 200 ms between measurements, in ticks.
const errorEvery = reckon.TickRate / 5

// Experiment is one of the paper's experiments, repeated on many paths.
type Experiment struct {
	Title    string    `json:"title"`
	Setting  string    `json:"setting"`
	Results  []Result  `json:"results"`
	Findings []Finding `json:"claims"`
	// AtEqualUpdates is our own check: the change in deviation from an SDR that
	// sends as many updates as EPADR. It is nil for the experiment on distance.
	AtEqualUpdates *Spread `json:"change_at_equal_updates,omitempty"`

	Drawings []Drawing `json:"-"` // the first path, under each algorithm

	Observer *reckon.Vec `json:"-"` // nil if distance plays no part
	Rings    []float64   `json:"-"` // the radii of its bands
}

// Figure is a cell of the paper's tables.
type Figure struct {
	Updates   float64 `json:"updates"`
	Deviation float64 `json:"mean_deviation"`
}

// Result is our figures beside one of the paper's.
type Result struct {
	Algorithm string `json:"algorithm"`
	Band      string `json:"band"` // "overall", or a range of distances
	Updates   Spread `json:"updates"`
	Deviation Spread `json:"mean_deviation"`
	Paper     Figure `json:"paper"`
}

// Finding is the verdict on one of the paper's claims about EPADR.
type Finding struct {
	Claim   string  `json:"claim"`
	Paper   float64 `json:"paper_change"` // from the rival's figure to EPADR's, as a fraction
	Ours    Spread  `json:"change"`
	Agree   float64 `json:"share_of_paths"` // on which the claim is true
	Verdict Verdict `json:"verdict"`
	// SameDirection is true if the 95% confidence interval of our mean change lies wholly on
	// the claim's side. SameSize is true if, as well, that mean is close to the paper's change.
	SameDirection bool `json:"same_direction"`
	SameSize      bool `json:"same_size"`
}

// Verdict says how far our change agrees with the paper's.
type Verdict string

// The verdicts.
const (
	Holds         Verdict = "holds"          // the same direction and the same size
	DirectionOnly Verdict = "direction only" // the same direction, but another size
	Fails         Verdict = "fails"          // the other direction
	Unclear       Verdict = "unclear"        // the confidence interval lies on both sides
)

// Two changes have the same size if they are within a factor, or so many points, of each other.
const sizeFactor, sizePoints = 1.5, 0.05

func sameSize(ours, paper float64) bool {
	return math.Abs(ours-paper) <= sizePoints || ours/paper <= sizeFactor && ours/paper >= 1/sizeFactor
}

// Size says in words how our change compares with the paper's, or is empty if the direction differs.
func (f Finding) Size() string {
	switch times := f.Ours.Mean / f.Paper; {
	case !f.SameDirection:
		return ""
	case f.SameSize:
		return "same size"
	case times <= 0:
		return "another size"
	case times < 10:
		return fmt.Sprintf("%.2g times the size", times)
	default:
		return fmt.Sprintf("%.0f times the size", times)
	}
}

// Direction says in words on which side of the claim our change lies.
func (f Finding) Direction() string {
	switch {
	case f.SameDirection:
		return "same direction"
	case f.Verdict == Fails:
		return "opposite"
	}
	return "unclear"
}

// Drawing is a path and one algorithm's copy of it.
type Drawing struct {
	Algorithm string
	Path      []lab.Sighting
}

// Run runs the paper's three experiments on paths of the kinds that it
// describes, made from consecutive seeds. progress may be nil.
func Run(firstSeed uint64, paths int, progress func(done float64)) ([]Experiment, error) {
	if paths < MinPaths || paths > MaxPaths {
		return nil, fmt.Errorf("the number of paths must be from %d to %d, not %d", MinPaths, MaxPaths, paths)
	}
	var experiments []Experiment
	all := designs()
	for i, d := range all {
		e := Experiment{Title: d.title, Setting: d.setting}
		var outcomes [][]outcome // by path, then by contender
		var atEqualUpdates []float64
		for path := range paths {
			scores, err := d.run(firstSeed+uint64(path), path == 0, &e)
			if err != nil {
				return nil, err
			}
			outcomes, atEqualUpdates = append(outcomes, scores), append(atEqualUpdates, changeAtEqualUpdates(scores))
			if progress != nil {
				progress(float64(i*paths+path+1) / float64(len(all)*paths))
			}
		}
		e.Results, e.Findings = d.results(outcomes), d.findings(outcomes)
		if len(d.finer) > 0 {
			e.AtEqualUpdates = new(spreadOf(atEqualUpdates))
		}
		experiments = append(experiments, e)
	}
	return experiments, nil
}

// run tries every contender on one path and, if asked, draws it into e.
func (d design) run(seed uint64, draw bool, e *Experiment) ([]outcome, error) {
	path, err := walk(seed, d.manoeuvre)
	if err != nil {
		return nil, err
	}
	observer := worldMiddle()
	if draw {
		e.Drawings = make([]Drawing, len(d.contenders))
		if rings := d.contenders[0].setting.Config().Rings(); len(rings) > 1 {
			e.Observer = &observer
			for _, ring := range rings[:len(rings)-1] {
				e.Rings = append(e.Rings, ring.Radius)
			}
		}
	}
	var settings []compare.Setting
	for _, c := range d.contenders {
		settings = append(settings, c.setting)
	}
	for _, threshold := range d.finer {
		settings = append(settings, d.contenders[1].setting.With("threshold", threshold))
	}
	scores := make([]lab.Score, len(settings))
	var group errgroup.Group
	for i, setting := range settings {
		setup := lab.Setup{Observer: &observer, ErrorEvery: errorEvery}
		if draw && i < len(d.contenders) {
			drawing := &e.Drawings[i]
			drawing.Algorithm, setup.Watch = d.contenders[i].name, func(s lab.Sighting) { drawing.Path = append(drawing.Path, s) }
		}
		group.Go(func() (err error) {
			scores[i], err = lab.Measure(path, setting.Config(), setup)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var outcomes []outcome
	for _, s := range scores {
		o := outcome{{float64(s.Updates), s.MeanError}}
		for _, band := range s.Bands {
			if band.Share == 0 {
				band.MeanError = math.NaN() // the path never came here
			}
			o = append(o, Figure{float64(band.Updates), band.MeanError})
		}
		outcomes = append(outcomes, o)
	}
	return outcomes, nil
}

// changeAtEqualUpdates interpolates between the SDRs, which follow EPADR from
// the coarsest to the finest. It is NaN if none lie on both sides of EPADR.
func changeAtEqualUpdates(o []outcome) float64 {
	epadr := o[0][0]
	for i := 2; i < len(o); i++ {
		if few, many := o[i-1][0], o[i][0]; few.Updates <= epadr.Updates && epadr.Updates < many.Updates {
			along := math.Log(epadr.Updates/few.Updates) / math.Log(many.Updates/few.Updates)
			return epadr.Deviation/(few.Deviation*math.Pow(many.Deviation/few.Deviation, along)) - 1
		}
	}
	return math.NaN()
}

func (d design) results(outcomes [][]outcome) (results []Result) {
	for part, band := range []string{"overall", "within R/4", "R/4 to R/2", "R/2 to R", "beyond R"}[:len(d.contenders[0].paper)] {
		for i, c := range d.contenders {
			var updates, deviations []float64
			for _, o := range outcomes {
				updates, deviations = append(updates, o[i][part].Updates), append(deviations, o[i][part].Deviation)
			}
			results = append(results, Result{c.name, band, spreadOf(updates), spreadOf(deviations), c.paper[part]})
		}
	}
	return results
}

func (d design) findings(outcomes [][]outcome) (findings []Finding) {
	var paper []outcome
	for _, c := range d.contenders {
		paper = append(paper, c.paper)
	}
	for _, c := range d.claims {
		var changes []float64
		for _, o := range outcomes {
			changes = append(changes, c.change(o))
		}
		findings = append(findings, c.judge(c.change(paper), changes))
	}
	return findings
}

func (c claim) judge(paper float64, changes []float64) Finding {
	f := Finding{Claim: c.text, Paper: paper, Ours: spreadOf(changes), Verdict: Unclear}
	agreeing := 0.0
	for _, change := range changes {
		if finite(change) && (change-c.limit)*c.side > 0 {
			agreeing++
		}
	}
	f.Agree = agreeing / float64(max(f.Ours.Count, 1))
	switch lead := (f.Ours.Mean - c.limit) * c.side; {
	case lead > f.Ours.margin():
		f.SameDirection, f.SameSize, f.Verdict = true, sameSize(f.Ours.Mean, paper), DirectionOnly
		if f.SameSize {
			f.Verdict = Holds
		}
	case lead < -f.Ours.margin():
		f.Verdict = Fails
	}
	return f
}
