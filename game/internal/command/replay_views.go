//go:build !js

package command

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// sideFlags say what one view is computed with.
type sideFlags struct {
	flags     *cli.Flags
	algorithm *string
	rate      *int
	params    func(...reckon.Algorithm) (match.Params, error)
	predict   func(...reckon.Algorithm) (reckon.Predictor, error)
	network   func(fallback string) (transport.Conditions, error)

	ofReckoning, ofNetwork []string // the flags' names
}

func addSideFlags(flags *cli.Flags) *sideFlags {
	var known []string
	added := func() (names []string) {
		flags.VisitAll(func(each *flag.Flag) {
			if !slices.Contains(known, each.Name) {
				known, names = append(known, each.Name), append(names, each.Name)
			}
		})
		return names
	}
	s := &sideFlags{flags: flags, rate: flags.Int("rate", 0, "compute the view with at most this many `packets` a second (default as recorded)")}
	added()
	s.algorithm = flags.String("algo", "", "compute the view under this `algorithm` (default as recorded): "+cli.Choices(reckon.Algorithms()))
	s.predict = match.AddPredictFlag(flags)
	s.params, s.ofReckoning = match.AddParamFlags(flags), added()
	s.network, s.ofNetwork = match.AddNetworkFlags(flags), added()
	return s
}

func (s *sideFlags) given() bool {
	return slices.ContainsFunc(slices.Concat(s.ofReckoning, s.ofNetwork, []string{"rate"}), s.flags.Given)
}

// apply changes a viewpoint by the flags that were given.
func (s *sideFlags) apply(v *demo.Viewpoint, d *demo.Demo, frame int) error {
	if s.flags.Given("rate") {
		if v.Rate = *s.rate; v.Rate < 1 || v.Rate > world.TickRate {
			return cli.Usagef("-rate must be from 1 to %d, not %d", world.TickRate, v.Rate)
		}
	}
	if slices.ContainsFunc(s.ofNetwork, s.flags.Given) {
		conditions, err := s.network("none")
		if v.Network = &conditions; err != nil {
			return err
		}
	}
	if !slices.ContainsFunc(s.ofReckoning, s.flags.Given) {
		return nil
	}
	config := v.Config(d, frame)
	if algorithm := reckon.Algorithm(strings.ToLower(*s.algorithm)); s.flags.Given("algo") && algorithm != config.Algorithm {
		if err := match.OneOf("algorithm", algorithm, reckon.Algorithms()); err != nil {
			return cli.Usagef("%v", err)
		}
		config = config.Switch(algorithm)
	}
	params, err := s.params(config.Algorithm)
	if err != nil {
		return err
	}
	params.Apply(&config)
	predictor, err := s.predict(config.Algorithm)
	if err != nil {
		return err
	}
	config.Predict = cmp.Or(predictor, config.Predict)
	if v.Reckon = &config; config.Validate() != nil {
		return cli.Usagef("%v", config.Validate())
	}
	return nil
}

// views returns the one or two viewpoints that the flags describe.
func (f *replayFlags) views(d *demo.Demo) ([]demo.Viewpoint, error) {
	frame, computed := world.Ticks(f.from), f.side.given() || f.Given("vs")
	if d.Origin == demo.FromGuest && (computed || f.Given("as") && f.as != d.Summary().Guest) {
		return nil, demo.ErrNoTruth
	}
	first, err := f.watcher(d)
	if err != nil {
		return nil, err
	}
	if computed {
		if f.Given("as") && first == (demo.Viewpoint{}) {
			return nil, cli.Usagef("the host has the truth under any algorithm; give -as a player's name, or spectator")
		}
		// A demo's first frames may come before anyone's avatar.
		first = first.Client(d, min(frame+world.TickRate, d.Frames-1))
	}
	if err := f.side.apply(&first, d, frame); err != nil || !f.Given("vs") {
		return []demo.Viewpoint{first}, err
	}
	words := strings.Fields(f.vs)
	if len(words) > 0 && !strings.HasPrefix(words[0], "-") {
		words = append([]string{"-algo"}, words...)
	}
	second, side := first, addSideFlags(cli.New("replay", "", io.Discard))
	if err = side.flags.NoFiles(words); err == nil {
		err = side.apply(&second, d, frame)
	}
	if err == nil && !side.given() || errors.Is(err, flag.ErrHelp) {
		err = cli.Usagef("give an algorithm's name, or flags for an algorithm or a network")
	}
	if err != nil {
		return nil, fmt.Errorf("-vs: %w", err)
	}
	var warnings strings.Builder
	side.flags.PrintWarnings(&warnings)
	for line := range strings.Lines(warnings.String()) {
		_, text, _ := strings.Cut(strings.TrimSpace(line), "warning: ")
		f.Warnf("-vs: %s", text)
	}
	first.Compared, second.Compared = true, true
	return []demo.Viewpoint{first, second}, nil
}

// watcher reads -as. A player's name beats the two words.
func (f *replayFlags) watcher(d *demo.Demo) (demo.Viewpoint, error) {
	var names []string
	for _, p := range d.Summary().Players {
		names = append(names, p.Name)
	}
	alike := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, f.as) })
	switch {
	case slices.Contains(names, f.as):
		return demo.Viewpoint{Player: f.as}, nil
	case !f.Given("as") || strings.EqualFold(f.as, "host"):
		return demo.Viewpoint{}, nil
	case strings.EqualFold(f.as, "spectator"):
		return demo.Viewpoint{Spectator: true}, nil
	case alike >= 0:
		return demo.Viewpoint{Player: names[alike]}, nil
	}
	return demo.Viewpoint{}, fmt.Errorf("nobody in this demo is called %q; -as takes host, spectator, or one of: %s", f.as, strings.Join(names, ", "))
}
