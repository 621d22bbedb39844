// Package report draws the bench's results.
//
// [Traces], [Matches], [Frontiers] and [Paper] each make a [Document]: one HTML page that needs no
// script, font or network, and its plots as SVG files. Every plot has its
// figures in a table beside it, and no two curves differ by colour alone.
package report

import (
	"embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"deadreckon/game/internal/bench/compare"
	"deadreckon/game/internal/bench/paper"
	"deadreckon/net/lab"
	"deadreckon/net/lab/trace"
	"deadreckon/net/reckon"
)

//go:embed *.html page.css
var files embed.FS

// Document is a page, and the plots in it.
type Document struct {
	Plots []Plot
	page  func(io.Writer) error
}

// WriteHTML writes the page.
func (d Document) WriteHTML(w io.Writer) error { return d.page(w) }

// Plot is a picture that stands alone, with its own legend.
type Plot struct {
	Name   string // for a file, without an extension
	figure figure
}

// SVG returns the plot as a file's contents.
func (p Plot) SVG() []byte { return []byte(p.figure.svg()) }

// panel is a figure on a page.
type panel struct {
	Title  string
	figure figure
}

func figuresOf(panels []panel) (figures []figure) {
	for _, p := range panels {
		figures = append(figures, p.figure)
	}
	return figures
}

func page[T any](name string, data T) func(io.Writer) error {
	return func(w io.Writer) error {
		t, err := template.New(name).Funcs(template.FuncMap{
			// gonum escapes the text in a figure.
			"svg":        func(p panel) template.HTML { return template.HTML(p.figure.svg()) },
			"swatch":     func(name string) template.HTML { return template.HTML(swatch(name).svg()) },
			"number":     func(x float64) string { return fmt.Sprintf("%.2f", x) },
			"percent":    func(x float64) string { return fmt.Sprintf("%.1f%%", 100*x) },
			"change":     change,
			"spread":     spread,
			"algorithms": algorithms,
			"network":    DescribeNetwork,
			"next":       func(i int) int { return i + 1 },
		}).ParseFS(files, name, "parts.html", "page.css")
		if err != nil {
			return err
		}
		return t.Execute(w, data)
	}
}

// algorithms returns those that the lab measures, for their summaries.
func algorithms() (specs []reckon.Spec) {
	for _, a := range lab.Algorithms() {
		spec, _ := reckon.Lookup(a)
		specs = append(specs, spec)
	}
	return specs
}

func change(fraction float64) string {
	return strings.Replace(fmt.Sprintf("%+.1f%%", 100*fraction), "-", "−", 1)
}

func spread(s paper.Spread) string {
	if s.Count == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f ± %.1f", s.Mean, s.SD)
}

// Subject is a trace with its comparison.
type Subject struct {
	Name  string
	Trace *trace.Trace
	compare.Comparison
}

// Study is what a report on traces is about.
type Study struct {
	Subjects []Subject
	Base     compare.Setting // as given to compare.Run
	Setup    lab.Setup
	Limit    float64 // as for compare.Recommend
	// Flags are the trace and network flags that lab score needs to repeat a figure.
	Flags string
}

// Advice returns the recommendation over all the subjects.
func (s Study) Advice() compare.Advice {
	var comparisons []compare.Comparison
	for _, subject := range s.Subjects {
		comparisons = append(comparisons, subject.Comparison)
	}
	return compare.Recommend(comparisons, s.Limit)
}

// Sampled reports whether any of the subjects was scored only in part.
func (s Study) Sampled() bool {
	return slices.ContainsFunc(s.Subjects, func(subject Subject) bool { return subject.Sample != lab.Sample{} })
}

// section is a subject made ready for the page.
type section struct {
	Subject
	About                  string
	Advice                 compare.Advice
	Wire, TradeOffs, Paths []panel
	Jumps                  panel
}

// Traces makes the report on a study.
func Traces(study Study) Document {
	var d Document
	var sections []section
	for i, subject := range study.Subjects {
		s := section{
			Subject: subject, About: DescribeTrace(subject.Trace), Advice: compare.Recommend([]compare.Comparison{subject.Comparison}, study.Limit),
			Wire: wireTradeOffs(subject.Comparison), TradeOffs: tradeOffs(subject.Comparison), Jumps: jumps(subject.Comparison),
		}
		var drawings []paper.Drawing
		var names []string
		for _, curve := range subject.Curves {
			drawings, names = append(drawings, paper.Drawing{Algorithm: curve.Usual().Setting.String(), Path: curve.Path}), append(names, curve.Name)
		}
		viewport := newViewport(270, 220, drawings, nil, nil)
		for _, drawing := range drawings {
			s.Paths = append(s.Paths, viewport.draw(drawing))
		}
		sections = append(sections, s)
		prefix := fmt.Sprintf("trace%d-", i+1)
		d.Plots = append(d.Plots,
			Plot{prefix + "errors", sheet(2, figuresOf(slices.Concat(s.Wire[:len(s.Wire)-1], s.TradeOffs)), names)},
			Plot{prefix + "jumps", sheet(1, []figure{s.Jumps.figure}, append(names, truthName))},
			Plot{prefix + "paths", sheet(3, figuresOf(s.Paths), nil)})
	}
	d.page = page("traces.html", struct {
		Study
		Sections []section
	}{study, sections})
	return d
}

// Paper makes the report on the paper's experiments.
func Paper(experiments []paper.Experiment) Document {
	type section struct {
		paper.Experiment
		Paths []panel
	}
	var d Document
	var sections []section
	for i, e := range experiments {
		s, viewport := section{Experiment: e}, newViewport(400, 330, e.Drawings, e.Observer, e.Rings)
		for _, drawing := range e.Drawings {
			s.Paths = append(s.Paths, viewport.draw(drawing))
		}
		sections = append(sections, s)
		d.Plots = append(d.Plots, Plot{fmt.Sprintf("experiment%d", i+1), sheet(2, figuresOf(s.Paths), nil)})
	}
	d.page = page("paper.html", sections)
	return d
}
