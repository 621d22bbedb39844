//go:build !js

package command

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"

	"deadreckon/game/internal/bench/report"
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/safefile"
)

var pageKind = safefile.Kind{Name: "one of Deadreckon's reports", Is: regexp.MustCompile(`(?s)^<!doctype html>.*<title>[^<]* · Deadreckon lab</title>`).Match}

// reportFlags are -o and -plots. An empty one writes nothing.
type reportFlags struct {
	Page  string // if -o was not given, a file of this name is never replaced
	plots string
	flags *cli.Flags
}

// addReportFlags declares them, with the page that is written if -o is not given.
func addReportFlags(flags *cli.Flags, page string) *reportFlags {
	f := &reportFlags{flags: flags}
	flags.StringVar(&f.Page, "o", page, "write a self-contained page to this HTML `file`")
	flags.StringVar(&f.plots, "plots", "", "also write the plots as SVG files into this `folder`")
	return f
}

func (f *reportFlags) page() safefile.Output {
	if f.flags.Given("o") {
		return pageKind.Given(f.Page)
	}
	return safefile.MadeUp(f.Page)[0]
}

// Check finds out before a long run that its report has nowhere to go, or
// would replace what it must not.
func (f *reportFlags) Check(inputs ...string) error {
	if f.plots != "" {
		if err := safefile.CheckDir(f.plots); err != nil {
			return err
		}
	}
	err := safefile.CheckOutputs([]safefile.Output{f.page()}, inputs...)
	if errors.Is(err, safefile.ErrOtherKind) {
		return cli.Usagef("-o: %v", err)
	}
	return err
}

// Write writes the page and the plots, each whole or not at all.
func (f *reportFlags) Write(document report.Document, stderr io.Writer) error {
	if f.Page != "" {
		page, err := f.page().Write(document.WriteHTML)
		if err != nil {
			return err
		}
		fmt.Fprintln(stderr, "wrote", cli.Quote(page.Name()))
	}
	if f.plots == "" {
		return nil
	}
	var names []string
	for _, plot := range document.Plots {
		names = append(names, filepath.Join(f.plots, plot.Name+".svg"))
	}
	for i, output := range safefile.MadeUp(names...) {
		plot, err := output.WriteBytes(document.Plots[i].SVG())
		if err != nil {
			return err
		}
		fmt.Fprintln(stderr, "wrote", cli.Quote(plot.Name()))
	}
	return nil
}
