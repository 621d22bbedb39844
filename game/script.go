package game

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/cast"
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/session"
)

// Script runs one YHVML file by itself, and prints each print behind its step.
func Script(args []string, stdout, stderr io.Writer) error {
	flags := cli.New("script", "FILE.yhv [flags]", stdout)
	steps := flags.Int("steps", 600, "how many steps to run, at 60 a second")
	seed := flags.Uint64("seed", 1, "the seed of random and chance")
	describe := flags.Bool("describe", false, "list each behavior's trigger, class, steps and calls instead of running")
	inputs := map[int][]string{}
	flags.Func("input", "send every entity an input in a step, as `STEP:NAME`; may be repeated", func(text string) error {
		when, event, _ := strings.Cut(text, ":")
		step, err := strconv.Atoi(when)
		if err != nil || step < 0 {
			return fmt.Errorf("write it like 30:use")
		}
		inputs[step] = append(inputs[step], event)
		return cast.CheckInput(event)
	})
	files, err := flags.Files(args)
	switch {
	case err != nil:
		return err
	case len(files) != 1:
		return cli.Usagef("script takes one .yhv file (see deadreckon script -h)")
	case *steps < 0:
		return cli.Usagef("-steps cannot be negative")
	}
	source, err := session.ReadScript(files[0])
	if err != nil {
		return err
	}

	out, step, faults := bufio.NewWriter(stdout), 0, 0
	print := func(text string) { fmt.Fprintln(out, step, text) }
	rehearsal, err := cast.Rehearse(files[0], source, *seed, print, func(f behavior.Fault) {
		faults++
		out.Flush() // so that a terminal shows the two streams in order
		fmt.Fprintf(stderr, "%v (step %d)\n", f, step)
	})
	switch {
	case err != nil:
		return err
	case len(rehearsal.Program.Kinds) == 0:
		return fmt.Errorf("%s has no entity to run", files[0])
	case *describe:
		return describeScript(stdout, rehearsal.Program)
	}
	for ; step < *steps; step++ {
		for _, event := range inputs[step] {
			rehearsal.Input(event)
		}
		rehearsal.Step()
	}
	if err := out.Flush(); err != nil || faults == 0 {
		return err
	}
	return fmt.Errorf("%s ran to the end, with faults: %d", files[0], faults)
}

func describeScript(w io.Writer, program *yhvml.Program) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "behavior\ttrigger\tclass\tsteps\tSubBehSet")
	for _, kind := range program.Kinds {
		for _, b := range kind.Behaviors() {
			steps := "learned"
			if b.Steps > 0 {
				steps = strconv.Itoa(b.Steps)
			}
			var set []string
			for _, each := range program.SubBehSet(b) {
				set = append(set, each.Name)
			}
			fmt.Fprintf(table, "%s.%s\t%v\t%v\t%s\t%s\n", kind.Name(), b.Name, b.Trigger, b.Class(), steps, strings.Join(set, " "))
		}
	}
	return table.Flush()
}
