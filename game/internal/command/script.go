//go:build !js

package command

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/scripting"
)

// runScript runs one YHVML file by itself, and prints each print behind its step.
func runScript(args []string, stdout, stderr io.Writer) error {
	return scripting.PrintableError(stepScript(args, stdout, stderr))
}

func stepScript(args []string, stdout, stderr io.Writer) error {
	flags := cli.New("script", "FILE.yhv [flags]", stdout)
	steps := flags.Int("steps", 600, "how many steps to run, at 60 a second")
	seed := flags.Uint64("seed", 1, "the seed of random and chance")
	describe := flags.Bool("describe", false, "list each behavior's trigger, class, steps and calls instead of running")
	levelName := flags.String("level", "", "a built-in level, or a Tiled map's `file`, to run on (default open ground)")
	var as scripting.Category
	flags.Var(&as, "as", "the `kind` that an entity with a name of its own runs as: bot, drone, door, turret or pickup (default a guess from its name and calls)")
	bots := flags.Int("bots", 0, "how many of the game's bots to add (default the mode's own, if the file has one)")
	inputs := map[int][]string{}
	flags.Func("input", "send every entity an input in a step, as `STEP:NAME`; may be repeated", func(text string) error {
		when, event, _ := strings.Cut(text, ":")
		step, err := strconv.Atoi(when)
		if err != nil || step < 0 {
			return fmt.Errorf("write it like 30:use")
		}
		inputs[step] = append(inputs[step], event)
		return scripting.CheckInput(event)
	})
	files, err := flags.Files(args)
	switch {
	case err != nil:
		return err
	case len(files) != 1:
		return cli.Usagef("script takes one .yhv file (see deadreckon script -h)")
	case *steps < 0:
		return cli.Usagef("-steps cannot be negative")
	case *bots < 0 || *bots > room.MaxBots:
		return cli.Usagef("-bots must be from 0 to %d, not %d", room.MaxBots, *bots)
	case !flags.Given("bots"):
		*bots = -1
	}
	source, err := match.ReadScript(files[0])
	if err != nil {
		return err
	}

	out, step := bufio.NewWriter(stdout), 0
	var places []string // of the faults, in the order in which they first came
	faults := map[string]int{}
	options := scripting.SandboxOptions{Seed: *seed, As: as, Bots: *bots}
	options.Print = func(text string) { fmt.Fprintln(out, step, text) }
	options.Warn = func(text string) { fmt.Fprintln(stderr, text) }
	if *levelName != "" {
		var warnings []string
		if options.Level, warnings, err = (match.Options{}).CheckLevel(*levelName); err != nil {
			return err
		}
		for _, warning := range warnings {
			options.Warn(*levelName + ": warning: " + warning)
		}
	}
	options.Fault = func(f behavior.Fault) {
		place := scripting.FaultPlace(f)
		if faults[place]++; faults[place] > 1 {
			return
		}
		places = append(places, place)
		out.Flush() // so that a terminal shows the two streams in order
		fmt.Fprintf(stderr, "%s (step %d)\n", scripting.Printable(f.Error()), step)
	}
	sandbox, err := scripting.NewSandbox(files[0], source, options)
	switch {
	case err != nil:
		return err
	case len(sandbox.Program.Entities) == 0:
		return fmt.Errorf("%s has no entity to run", files[0])
	case *describe:
		return describeScript(stdout, sandbox.Program)
	}
	for ; step < *steps; step++ {
		for _, event := range inputs[step] {
			sandbox.Input(event)
		}
		sandbox.Step()
	}
	if err := out.Flush(); err != nil || len(faults) == 0 {
		return err
	}
	total := 0
	for _, place := range places {
		if total += faults[place]; faults[place] > 1 {
			fmt.Fprintf(stderr, "%s: %d faults in all\n", scripting.Printable(place), faults[place])
		}
	}
	return fmt.Errorf("%s ran to the end, with faults: %d", files[0], total)
}

func describeScript(w io.Writer, program *yhvml.Program) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "behavior\ttrigger\tclass\tsteps\tSubBehSet")
	for _, entity := range program.Entities {
		for _, b := range entity.Kind.Behaviors() {
			steps := "learned"
			if b.Steps > 0 {
				steps = strconv.Itoa(b.Steps)
			}
			var set []string
			for _, each := range program.SubBehSet(b) {
				set = append(set, each.Name)
			}
			fmt.Fprintf(table, "%s.%s\t%v\t%v\t%s\t%s\n", entity.Kind.Name(), b.Name, b.Trigger, b.Class(), steps, strings.Join(set, " "))
		}
	}
	return table.Flush()
}
