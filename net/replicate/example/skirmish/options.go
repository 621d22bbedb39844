package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"time"

	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

type options struct {
	join, listen, page string
	window, sim, json  bool

	config        reckon.Config
	rate, players int
	network       transport.Conditions
	seed          uint64
	length        time.Duration
}

// parseOptions writes what is wrong, or the help, to usage.
func parseOptions(args []string, usage io.Writer) (o options, err error) {
	flags := flag.NewFlagSet("skirmish", flag.ContinueOnError)
	flags.SetOutput(usage)
	flags.StringVar(&o.join, "join", "", "join the host at this `link` or HOST:PORT, rather than be one")
	flags.StringVar(&o.listen, "listen", "127.0.0.1:0", "the host's `address`; :7777 lets other machines in")
	flags.StringVar(&o.page, "page", "", "a `folder` to serve to browsers, such as web")
	flags.BoolVar(&o.window, "window", true, "play too; a dedicated host has -window=false")
	flags.BoolVar(&o.sim, "sim", false, "let autopilots play in virtual time, and print what it cost")
	flags.BoolVar(&o.json, "json", false, "print that as JSON")
	flags.DurationVar(&o.length, "for", time.Minute, "the time that -sim measures")
	flags.IntVar(&o.players, "players", 4, "autopilots")
	flags.IntVar(&o.rate, "rate", 0, "the most ticks a second on which a client is sent packets (default all)")
	flags.Uint64Var(&o.seed, "seed", 1, "of all chance")
	algorithm := flags.String("algo", string(reckon.Foresight), fmt.Sprint("one of ", reckon.Algorithms()))
	predictor := flags.String("predict", "", fmt.Sprint("one of ", reckon.Predictors(), " (default the algorithm's own)"))
	bands := flags.String("bands", "", "each band's threshold in body `widths`, nearest first, such as 0.5/0.7/1/2")
	network := flags.String("net", "none", fmt.Sprint("the simulated network: one of ", transport.Presets()))
	params := map[string]*string{}
	for _, p := range reckon.Params() {
		params[p.Name] = flags.String(p.Name, "", p.Summary+map[reckon.Kind]string{reckon.Length: ", in metres"}[p.Kind])
	}
	if err := flags.Parse(args); err != nil {
		return o, err
	}

	o.config = config(reckon.Algorithm(*algorithm))
	o.config.Predict = reckon.Predictor(*predictor)
	spec, known := reckon.Lookup(o.config.Algorithm)
	for _, p := range reckon.Params() {
		if text := *params[p.Name]; text != "" && spec.Has(p.Name) {
			value, bad := p.Parse(text)
			p.Set(&o.config, value)
			err = errors.Join(err, bad)
		} else if text != "" && known {
			fmt.Fprintf(usage, "-%s is ignored by %s\n", p.Name, *algorithm)
		}
	}
	if b := o.config.Bands; *bands != "" {
		if _, bad := fmt.Sscanf(*bands+"\n", "%g/%g/%g/%g\n", &b[0].Widths, &b[1].Widths, &b[2].Widths, &b[3].Widths); bad != nil {
			err = errors.Join(err, errors.New("-bands must be four numbers, such as 0.5/0.7/1/2"))
		}
	}
	o.network, known = transport.Preset(*network)
	switch {
	case err != nil:
	case flags.NArg() > 0:
		err = fmt.Errorf("%q is not a flag; to join a host, use -join", flags.Arg(0))
	case o.players < 0 || o.players > maxPlayers || o.sim && o.players == 0:
		err = fmt.Errorf("-players must be from 1 to %d, or 0 without -sim", maxPlayers)
	case !known:
		err = fmt.Errorf("-net must be one of %v", transport.Presets())
	case o.rate < 0:
		err = errors.New("-rate must not be negative")
	case o.length < time.Second || o.length > 24*time.Hour:
		err = errors.New("-for must be from 1s to 24h")
	default:
		err = o.config.Validate()
	}
	if err != nil {
		fmt.Fprintln(usage, err)
	}
	return o, err
}
