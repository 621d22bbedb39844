//go:build !js

package game

import (
	"fmt"
	"io"
	"math"
	"path/filepath"

	"deadreckon/game/internal/cli"
	"deadreckon/net/lab"
	"deadreckon/net/lab/report"
	"deadreckon/net/reckon"
)

func labReport(args []string, stdout, stderr io.Writer) error {
	flags := cli.New("lab report", "F.csv... -o R.html [flags]", stdout)
	m, output := addMeasureFlags(flags), addOutputFlags(flags, "report.html")
	limit := flags.Float64("error", 0, "recommend the cheapest setting whose near error is at most these `cells`, a body being 30 (default: as accurate as epadr)")
	files, err := flags.Files(args)
	switch {
	case err != nil:
		return err
	case len(files) == 0:
		return cli.Usagef("lab report needs a trace file, as in: deadreckon lab report match.csv -o report.html")
	case !(*limit >= 0) || math.IsInf(*limit, 0):
		return cli.Usagef("-error must be above 0, not %g", *limit)
	}
	m.setting.Algorithm = reckon.EPADR
	if err := m.check(); err != nil {
		return err
	}
	if err := output.check(); err != nil {
		return err
	}
	study := report.Study{Base: m.setting, Setup: m.setup, Limit: *limit}
	for _, path := range files {
		t, err := m.load(path, stderr)
		if err != nil {
			return err
		}
		study.Subjects = append(study.Subjects, report.Subject{Name: filepath.Base(path), Trace: t})
	}
	for i := range study.Subjects {
		subject := &study.Subjects[i]
		progress := newProgress(stderr, fmt.Sprintf("%s (%d of %d)", subject.Name, i+1, len(files)))
		m.setup.Progress = progress.show
		subject.Comparison, err = lab.Compare(subject.Trace, m.setting, m.setup)
		if progress.clear(); err != nil {
			return fmt.Errorf("%s: %w", files[i], err)
		}
	}
	if err := output.write(report.Traces(study), stderr); err != nil {
		return err
	}
	if m.json {
		return printStudy(stdout, study)
	}
	advice := study.Advice()
	_, err = fmt.Fprintf(stdout, "%s\n%s\n", advice.Sentence, advice.Reasons)
	return err
}

func printStudy(stdout io.Writer, study report.Study) error {
	type traceJSON struct {
		Name string `json:"name"`
		lab.Comparison
	}
	object := struct {
		Advice lab.Advice  `json:"recommendation"`
		Traces []traceJSON `json:"traces"`
	}{Advice: study.Advice()}
	for _, subject := range study.Subjects {
		object.Traces = append(object.Traces, traceJSON{subject.Name, subject.Comparison})
	}
	return cli.PrintJSON(stdout, object)
}
