//go:build !js

package command

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strconv"

	"deadreckon/game/internal/bench/sweep"
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/safefile"
	"deadreckon/game/internal/scripting"
)

const sweepSynopsis = `[flags]

Each of sim's flags takes a list with commas, and every combination is played.
In a list, "default" leaves the flag out, and -algo and -predict take "all".
With no list, each algorithm is run at several settings. Without -csv, -o or
-plots, the results go to sweep.csv and sweep.html, or sweep.1.csv and so on if
those exist.

  deadreckon sweep -algo sdr,exact -threshold 2,8 -rate 10,20 -net average`

// runSweep measures a match at every combination of some flags' values.
func runSweep(args []string, stdout, stderr io.Writer) error {
	ctx, stop := cli.UntilInterrupt()
	defer stop()
	return sweepGrid(ctx, args, stdout, stderr)
}

func sweepGrid(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	flags := cli.New("sweep", sweepSynopsis, stdout)
	read := sweepFlags(flags, stderr)
	csvPath := flags.String("csv", "", "write a row for each run to this `file`")
	page := addReportFlags(flags, "")
	if err := flags.NoFiles(args); err != nil {
		return err
	}
	s, err := read()
	if err != nil {
		return err
	}
	table := sweep.TableKind.Given(*csvPath)
	if !slices.ContainsFunc([]string{"csv", "o", "plots"}, flags.Given) {
		pair := safefile.MadeUp("sweep.csv", "sweep.html")
		table, page.Page = pair[0], pair[1].Name
	}
	inputs, err := s.Check()
	if err == nil {
		err = cmp.Or(page.Check(inputs...), safefile.CheckOutputs([]safefile.Output{table, {Name: page.Page}}, inputs...))
	}
	if err != nil {
		return err
	}
	points, err := playSweep(ctx, s, table, stderr)
	if len(points) == 0 {
		return err
	}
	return errors.Join(err, sweep.Print(stdout, points), page.Write(sweep.Report(points), stderr))
}

// sweepFlags declares each of sim's flags as a list. Call the result after parsing.
func sweepFlags(flags *cli.Flags, warnings io.Writer) func() (sweep.Sweep, error) {
	var grid sweep.Grid
	sweep.Flags(func(each *flag.Flag) {
		flags.Func(each.Name, each.Usage, func(list string) error {
			axis, err := sweep.ParseAxis(each.Name, list)
			grid = append(slices.DeleteFunc(grid, func(a sweep.Axis) bool { return a.Flag == each.Name }), axis)
			return err
		})
	})
	count := flags.Int("seeds", 3, "run each combination with `N` seeds, counting up from -seed or 1")
	return func() (s sweep.Sweep, err error) {
		given := []string{"1"}
		if i := slices.IndexFunc(grid, func(a sweep.Axis) bool { return a.Flag == "seed" }); i >= 0 {
			given = grid[i].Values
			grid = slices.Delete(grid, i, i+1)
		}
		if len(given) > 1 && flags.Given("seeds") {
			return s, cli.Usagef("give -seeds or a list for -seed, not both")
		}
		if s.Seeds, err = seeds(given, *count); err != nil {
			return s, err
		}
		hasList := slices.ContainsFunc(grid, func(a sweep.Axis) bool { return len(a.Values) > 1 })
		if !hasList && !flags.Given("algo") {
			all, _ := sweep.ParseAxis("algo", "all")
			grid = append(grid, all)
		}
		size := grid.Size()
		if !hasList {
			s.Settings = grid.Overview()
			size = float64(len(s.Settings))
		}
		if runs := size * float64(len(s.Seeds)); runs > sweep.MaxRuns {
			return s, cli.Usagef("%.0f combinations with %d seeds are %.0f runs, and the limit is %d", size, len(s.Seeds), runs, sweep.MaxRuns)
		}
		if hasList {
			s.Settings = grid.Settings()
		}
		for _, name := range grid.Unused() {
			fmt.Fprintf(warnings, "warning: -%s is ignored, since no algorithm in the sweep has it\n", name)
		}
		return s, nil
	}
}

func seeds(given []string, count int) (seeds []uint64, err error) {
	if count < 1 || count > sweep.MaxRuns {
		return nil, cli.Usagef("-seeds must be from 1 to %d, not %d", sweep.MaxRuns, count)
	}
	for _, text := range given {
		seed, err := strconv.ParseUint(text, 0, 64)
		if err != nil {
			return nil, cli.Usagef("-seed takes whole numbers, 0 or more, not %q", text)
		}
		seeds = append(seeds, seed)
	}
	for len(given) == 1 && len(seeds) < count {
		seeds = append(seeds, seeds[0]+uint64(len(seeds)))
	}
	return seeds, nil
}

// playSweep runs the sweep, with a bar on stderr. A run that fails is reported, and the rest go on.
func playSweep(ctx context.Context, s sweep.Sweep, csv safefile.Output, stderr io.Writer) ([]sweep.Point, error) {
	record, finish := func(sweep.Run) error { return nil }, func() error { return nil }
	done, failed, total := 0, 0, len(s.Settings)*len(s.Seeds)
	if csv.Name != "" {
		file, err := csv.Create()
		if err != nil {
			return nil, err
		}
		defer file.Discard()
		table, published := sweep.NewTable(file, s), false
		record = func(run sweep.Run) error {
			if err := table.Add(run); err != nil || published {
				return err
			}
			published = true // an older file is replaced only once there is a row
			return file.Publish()
		}
		finish = func() error {
			if !published {
				return nil
			}
			err := file.Commit()
			if name, found := file.Find(); found && err == nil {
				fmt.Fprintln(stderr, "wrote", cli.Quote(name))
			} else if err == nil {
				err = fmt.Errorf("%q was replaced, moved or deleted during the sweep", file.Name())
			}
			return err
		}
	}
	progress := cli.NewProgress(stderr, fmt.Sprint(total, " runs"))
	points, err := s.Play(ctx, func(run sweep.Run) error {
		done++
		defer progress.Show(float64(done) / float64(total))
		if run.Err == nil {
			return record(run)
		}
		failed++
		progress.Say(scripting.Printable(run.Err.Error()))
		return nil
	})
	progress.Clear()
	if err == nil {
		err = finish()
	}
	switch {
	case err == nil && done < total:
		err = fmt.Errorf("interrupted after %d of %d runs, which are kept", done, total)
	case err == nil && failed > 0:
		err = fmt.Errorf("%d of %d runs failed", failed, total)
	}
	return points, err
}
