//go:build !js

package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"deadreckon/game/internal/bench/tournament"
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
)

const (
	maxEntrants = 64
	maxRounds   = 100_000 // in all
	teamSize    = 3
)

const tournamentSynopsis = `F.yhv... [flags]

Each file is a bot; so are easy, normal and hard, the built-in ones. Every pair
plays each seed twice, with the sides swapped.`

// runTournament ranks scripted bots.
func runTournament(args []string, stdout, stderr io.Writer) error {
	flags := cli.New("tournament", tournamentSynopsis, stdout)
	var t tournament.Tournament
	readMatch := match.AddRuleFlags(flags)
	flags.IntVar(&t.Rounds, "rounds", 20, "rounds for each pair; an odd number is rounded up")
	flags.IntVar(&t.Size, "size", 0, fmt.Sprintf("bots on each side, in a mode with teams (default %d)", teamSize))
	demos := demo.AddFolderFlags(flags)
	asJSON := flags.Bool("json", false, "print one JSON object")
	files, err := flags.Files(args)
	if err != nil {
		return err
	}
	pairs := len(files) * (len(files) - 1) / 2
	switch {
	case len(files) < 2 || len(files) > maxEntrants:
		return cli.Usagef("a tournament takes from 2 to %d bots, as in: deadreckon tournament mine.yhv hard", maxEntrants)
	case t.Rounds < 1 || t.Rounds > maxRounds/pairs:
		return cli.Usagef("-rounds must be from 1 to %d for %d bots, not %d", maxRounds/pairs, len(files), t.Rounds)
	}
	t.Rounds += t.Rounds % 2
	match, err := readMatch()
	if err != nil {
		return err
	}
	if match.Stay = match.Level != ""; !flags.Given("seed") {
		match.Seed = 1
	}
	if t.Match, err = match.HostOptions(); err != nil {
		return err
	}
	if t.Size, err = sideSize(t.Match.Rules.Spec(), t.Size, flags.Given("size")); err != nil {
		return err
	}
	if t.Entrants, err = enter(files); err != nil {
		return err
	}
	progress := cli.NewProgress(stderr, fmt.Sprint(pairs*t.Rounds, " rounds"))
	finish, err := record(*demos, &t, progress)
	if err != nil {
		return err
	}
	flags.PrintWarnings(stderr)

	ctx, stop := cli.UntilInterrupt()
	defer stop()
	outcomes, err := t.Play(ctx, progress.Show)
	progress.Clear()
	if err == nil && len(outcomes) < pairs*t.Rounds {
		err = fmt.Errorf("interrupted after %d of %d rounds", len(outcomes), pairs*t.Rounds)
	}
	if err = errors.Join(err, finish(stderr)); len(outcomes) == 0 {
		return err
	}
	warnOfFaults(stderr, t, outcomes)
	r := tournamentResult{t.Match.Rules.Mode, match.Seed, t.Size, len(outcomes), t.Rank(outcomes)}
	if *asJSON {
		return cmp.Or(cli.PrintJSON(stdout, r), err)
	}
	return cmp.Or(r.print(stdout), err)
}

func sideSize(mode world.ModeSpec, size int, given bool) (int, error) {
	switch {
	case mode.Sides == world.Together:
		return 0, cli.Usagef("a tournament needs a mode in which players fight each other, and in %s they do not", mode.Name)
	case mode.Sides == world.Alone && given && size != 1:
		return 0, cli.Usagef("-size needs a mode with teams, and %s has none", mode.Name)
	case mode.Sides == world.Alone:
		return 1, nil
	case !given:
		return teamSize, nil
	case size < 1 || size > room.MaxBots/2:
		return 0, cli.Usagef("-size must be from 1 to %d, not %d", room.MaxBots/2, size)
	}
	return size, nil
}

// enter reads all the bots, and reports every mistake at once. A bot is named after its file.
func enter(files []string) (entrants []tournament.Entrant, problems error) {
	for _, file := range files {
		contestant, isStock := scripting.StockContestant(file)
		if !isStock {
			source, err := match.ReadScript(file)
			if err == nil {
				contestant, err = scripting.NewContestant(file, source)
			}
			problems = errors.Join(problems, err)
		}
		base := room.CleanName(strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)))
		name := base
		for n := 2; slices.ContainsFunc(entrants, func(e tournament.Entrant) bool { return e.Name == name }); n++ {
			name = fmt.Sprint(base, "-", n)
		}
		entrants = append(entrants, tournament.Entrant{Name: name, Contestant: contestant})
	}
	return entrants, problems
}

// warnOfFaults gives the first fault, since it may be why a bot lost.
func warnOfFaults(stderr io.Writer, t tournament.Tournament, outcomes []tournament.Outcome) {
	faulty := slices.DeleteFunc(slices.Clone(outcomes), func(o tournament.Outcome) bool { return o.Faults == 0 })
	if len(faulty) > 0 {
		first := faulty[0]
		fmt.Fprintf(stderr, "warning: a script failed in %d of %d rounds, first in round %d (%s against %s): %s\n", len(faulty), len(outcomes),
			first.Number, t.Entrants[first.Sides[0]].Name, t.Entrants[first.Sides[1]].Name, first.FirstFault)
	}
}

type tournamentResult struct {
	Mode    world.Mode            `json:"mode"`
	Seed    uint64                `json:"seed"`
	Size    int                   `json:"size"`
	Rounds  int                   `json:"rounds"` // in all
	Ranking []tournament.Standing `json:"ranking"`
}

func (r tournamentResult) print(stdout io.Writer) error {
	w := tabwriter.NewWriter(stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintf(w, "%d rounds of %s, %d against %[3]d\n\n", r.Rounds, r.Mode, r.Size)
	fmt.Fprintln(w, "bot\trating\twins\tdraws\tlosses\tkills\tdeaths")
	for _, s := range r.Ranking {
		fmt.Fprintf(w, "%s\t%.0f ± %.0f\t%d\t%d\t%d\t%d\t%d\n", s.Name, s.Rating, s.Margin, s.Wins, s.Draws, s.Losses, s.Kills, s.Deaths)
	}
	fmt.Fprintln(w, "\nA lead of 200 wins three rounds in four. The ± is a 95% interval; more -rounds narrow it.")
	return w.Flush()
}
