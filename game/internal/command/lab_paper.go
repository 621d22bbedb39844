//go:build !js

package command

import (
	"fmt"
	"io"

	"deadreckon/game/internal/bench/paper"
	"deadreckon/game/internal/bench/report"
	"deadreckon/game/internal/cli"
)

func labPaper(args []string, stdout, stderr io.Writer) error {
	flags := cli.New("lab paper", "[flags]", stdout)
	output := addReportFlags(flags, "")
	paths := flags.Int("seeds", 100, "how many seeded `paths` each experiment runs on")
	seed := flags.Uint64("seed", 1, "the `number` of the first path, which is the one drawn")
	asJSON := flags.Bool("json", false, "print one JSON object")
	if err := flags.NoFiles(args); err != nil {
		return err
	}
	if *paths < paper.MinPaths || *paths > paper.MaxPaths {
		return cli.Usagef("-seeds must be from %d to %d, not %d", paper.MinPaths, paper.MaxPaths, *paths)
	}
	if err := output.Check(); err != nil {
		return err
	}
	progress := cli.NewProgress(stderr, "experiments")
	experiments, err := paper.Run(*seed, *paths, progress.Show)
	if progress.Clear(); err != nil {
		return err
	}
	if err := output.Write(report.Paper(experiments), stderr); err != nil {
		return err
	}
	if *asJSON {
		return cli.PrintJSON(stdout, map[string][]paper.Experiment{"experiments": experiments})
	}
	if err := report.WritePaper(stdout, experiments); err != nil || output.Page != "" {
		return err
	}
	_, err = fmt.Fprintln(stdout, "For the whole paths, drawn on a page: deadreckon lab paper -o paper.html")
	return err
}
