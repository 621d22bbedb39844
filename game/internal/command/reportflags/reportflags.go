//go:build !js

// Package reportflags declares the flags that say where a report goes.
package reportflags

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/safefile"
	"deadreckon/net/lab/report"
)

// Flags are -o and -plots. An empty one writes nothing.
type Flags struct {
	Page   string
	plots  string
	inputs []string
}

// Add declares them, with the page that is written if -o is not given.
func Add(flags *cli.Flags, page string) *Flags {
	f := &Flags{}
	flags.StringVar(&f.Page, "o", page, "write a self-contained page to this HTML `file`")
	flags.StringVar(&f.plots, "plots", "", "also write the plots as SVG files into this `folder`")
	return f
}

// Check finds out before a long run that its report has nowhere to go, or
// would replace one of the inputs.
func (f *Flags) Check(inputs ...string) error { return f.CheckPlots(nil, inputs...) }

// CheckPlots is Check for a report whose plots' names are known.
func (f *Flags) CheckPlots(names []string, inputs ...string) error {
	f.inputs = inputs
	info, err := os.Stat(f.Page)
	isPage := slices.Contains([]string{".html", ".htm"}, strings.ToLower(filepath.Ext(f.Page)))
	if err == nil && info.Mode().IsRegular() && info.Size() > 0 && !isPage {
		return cli.Usagef("-o %q would replace a file that is not a page; name an .html file", f.Page)
	}
	outputs := []string{f.Page}
	if f.plots != "" {
		if err := safefile.CheckDir(f.plots); err != nil {
			return err
		}
		for _, name := range names {
			outputs = append(outputs, f.plotFile(name))
		}
	}
	return safefile.Check(outputs, inputs...)
}

func (f *Flags) plotFile(name string) string { return filepath.Join(f.plots, name+".svg") }

// Write writes the page and the plots, each whole or not at all.
func (f *Flags) Write(document report.Document, stderr io.Writer) error {
	if f.Page != "" {
		if err := safefile.Write(f.Page, document.WriteHTML); err != nil {
			return err
		}
		fmt.Fprintln(stderr, "wrote", f.Page)
	}
	if f.plots == "" {
		return nil
	}
	for _, plot := range document.Plots {
		file := f.plotFile(plot.Name)
		if err := safefile.Check([]string{file}, f.inputs...); err != nil {
			return err
		}
		if err := safefile.WriteFile(file, plot.SVG(), 0o666); err != nil {
			return err
		}
	}
	fmt.Fprintf(stderr, "wrote %d plots in %s\n", len(document.Plots), f.plots)
	return nil
}
