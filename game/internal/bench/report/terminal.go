package report

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"deadreckon/game/internal/bench/paper"
	"deadreckon/net/reckon"
)

// WritePaper writes the paper's experiments as text, paths included.
func WritePaper(out io.Writer, experiments []paper.Experiment) error {
	w := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	for i, e := range experiments {
		fmt.Fprintf(w, "%d. %s\n%s\nOurs is the mean ± the standard deviation over %d paths of 3 minutes.\n\n", i+1, e.Title, e.Setting, e.Results[0].Updates.Count)
		fmt.Fprintln(w, "\t\tupdates\tpaper\tdeviation\tpaper")
		band := ""
		for _, r := range e.Results {
			label := r.Band
			if label == band {
				label = ""
			}
			band = r.Band
			fmt.Fprintf(w, "%s\t%s\t%s\t%g\t%s\t%.3f\n", label, r.Algorithm, spread(r.Updates), r.Paper.Updates, spread(r.Deviation), r.Paper.Deviation)
		}
		fmt.Fprintln(w, "\nThe paper says that EPADR has\tpaper\tours\tdirection\tsize")
		for _, f := range e.Findings {
			fmt.Fprintf(w, "%s\t%s\t%s ± %.1f\t%s\t%s\n", f.Claim, change(f.Paper), change(f.Ours.Mean), 100*f.Ours.SD, f.Direction(), f.Size())
		}
		if s := e.AtEqualUpdates; s != nil && s.Count > 0 {
			fmt.Fprintf(w, "\nOur own check: against an SDR that sends as many updates, EPADR's deviation differs by %s ± %.1f.\n", change(s.Mean), 100*s.SD)
		}
		fmt.Fprintf(w, "\n%s\n", sketches(e.Drawings[0], e.Drawings[len(e.Drawings)-1]))
	}
	return w.Flush()
}

const (
	sketchColumns, sketchRows = 26, 10
	sketchTicks               = 30 * reckon.TickRate
)

// sketches draws the start of a true path and of its copies, side by side.
func sketches(drawings ...paper.Drawing) string {
	titles := []string{"the truth, first 30 s"}
	for i, d := range drawings {
		drawings[i].Path, titles = d.Path[:min(len(d.Path), sketchTicks)], append(titles, d.Algorithm)
	}
	low, high := extent(drawings)
	scale := min(2*sketchColumns/(high.X-low.X), 4*sketchRows/(high.Y-low.Y))
	pictures := make([]sketch, len(titles))
	for i, d := range drawings {
		for _, p := range d.Path {
			pictures[0].dot(p.True.Sub(low).Scale(scale))
			pictures[i+1].dot(p.Shown.Sub(low).Scale(scale))
		}
	}
	var text strings.Builder
	for row := -1; row < sketchRows; row++ {
		line := ""
		for i, picture := range pictures {
			part := titles[i]
			if row >= 0 {
				part = picture.row(row)
			}
			line += fmt.Sprintf("%-*s", sketchColumns, part)
		}
		if line = strings.TrimRight(line, " "); line != "" {
			text.WriteString(line + "\n")
		}
	}
	return text.String()
}

// sketch is a picture in Braille characters, each two dots wide and four high.
type sketch [sketchRows][sketchColumns]rune

func (s *sketch) dot(at reckon.Vec) {
	x, y := int(at.X), int(at.Y)
	if x < 0 || y < 0 || x >= 2*sketchColumns || y >= 4*sketchRows {
		return
	}
	s[y/4][x/2] |= [4][2]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}[y%4][x%2]
}

func (s *sketch) row(i int) string {
	line := []rune(strings.Repeat(" ", sketchColumns))
	for column, dots := range s[i] {
		if dots != 0 {
			line[column] = '\u2800' + dots
		}
	}
	return string(line)
}
