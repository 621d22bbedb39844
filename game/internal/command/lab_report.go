//go:build !js

package command

import (
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"

	"deadreckon/game/internal/bench/compare"
	"deadreckon/game/internal/bench/report"
	"deadreckon/game/internal/cli"
	"deadreckon/net/lab"
)

// reportBudget is the pairs times ticks that each of some 150 settings is scored on. It keeps a report well under a minute.
const reportBudget = 600_000

func labReport(args []string, stdout, stderr io.Writer) error {
	flags := cli.New("lab report", "TRACE... -o R.html [flags]", stdout)
	m, output := addMeasureFlags(flags), addReportFlags(flags, "report.html")
	limit := flags.Float64("error", 0, "recommend the cheapest setting whose near error is at most these `cells`, a body being 30 (default: as accurate as the default algorithm)")
	whole := flags.Bool("whole", false, "score every pair on every tick, however long it takes (default: sample a large trace)")
	files, err := flags.Files(args)
	switch {
	case err != nil:
		return err
	case len(files) == 0:
		return cli.Usagef("lab report needs a trace file, as in: deadreckon lab report match.csv -o report.html")
	case !(*limit >= 0) || math.IsInf(*limit, 0):
		return cli.Usagef("-error must be above 0, not %g", *limit)
	}
	if err := m.read(stderr, lab.Algorithms()...); err != nil {
		return err
	}
	if err := output.Check(append(m.inputs(), files...)...); err != nil {
		return err
	}
	if !*whole {
		m.setup.Budget = reportBudget
	}
	study := report.Study{Base: m.setting, Setup: m.setup, Limit: *limit, Flags: m.repeat()}
	for _, path := range files {
		t, err := loadMovement(flags, m.traces, path, stderr)
		if err != nil {
			return err
		}
		study.Subjects = append(study.Subjects, report.Subject{Name: cli.Quote(filepath.Base(path)), Trace: t})
	}
	for i := range study.Subjects {
		subject := &study.Subjects[i]
		if sample := lab.SampleOf(subject.Trace, m.setup.Budget).String(); sample != "" {
			fmt.Fprintf(stderr, "%s: note: scoring %s; -whole scores it all\n", cli.Quote(files[i]), sample)
		}
		progress := cli.NewProgress(stderr, fmt.Sprintf("%s (%d of %d)", cli.Quote(subject.Name), i+1, len(files)))
		m.setup.Progress = progress.Show
		subject.Comparison, err = compare.Run(subject.Trace, m.setting, m.setup)
		if progress.Clear(); err != nil {
			return fmt.Errorf("%s: %w", cli.Quote(files[i]), err)
		}
	}
	if err := output.Write(report.Traces(study), stderr); err != nil {
		return err
	}
	if m.json {
		return printStudy(stdout, study, conditions{append([]string{}, m.setupFlags()...)})
	}
	advice := study.Advice()
	_, err = fmt.Fprintf(stdout, "%s\n%s\n\nAs flags of play, serve or sim:\n  %s\nIn Go, in the trace's own units:\n  %s\n",
		advice.Sentence, advice.Reasons, advice.Setting.Flags(), strings.ReplaceAll(advice.Code, "\n", "\n  "))
	return err
}

func printStudy(stdout io.Writer, study report.Study, made conditions) error {
	type traceJSON struct {
		Name string `json:"name"`
		compare.Comparison
	}
	object := struct {
		Advice     compare.Advice `json:"recommendation"`
		Traces     []traceJSON    `json:"traces"`
		Conditions conditions     `json:"conditions"`
	}{Advice: study.Advice(), Conditions: made}
	for _, subject := range study.Subjects {
		object.Traces = append(object.Traces, traceJSON{subject.Name, subject.Comparison})
	}
	return cli.PrintJSON(stdout, object)
}
