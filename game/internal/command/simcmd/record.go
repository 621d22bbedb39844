//go:build !js

package simcmd

import (
	"errors"
	"io"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/recording"
	"deadreckon/game/internal/safefile"
)

// recordFlags declares -record and the flags of demos. The result starts the recordings that they ask for.
func recordFlags(flags *cli.Flags) func(options *host.Options, inputs []string, stderr io.Writer) (finish func() error, err error) {
	demos := recording.AddFlags(flags)
	tracePath := flags.String("record", "", "write every avatar's true path to this CSV `file`")
	return func(options *host.Options, inputs []string, stderr io.Writer) (func() error, error) {
		if err := safefile.Check([]string{demos.File, *tracePath}, inputs...); err != nil {
			return nil, err
		}
		demos.TellOn(stderr)
		demo, err := demos.Start()
		if demo.Attach(options); err != nil || *tracePath == "" {
			return func() error { return demo.Finish(stderr) }, err
		}
		trace, err := recording.StartTrace(*tracePath)
		if err != nil {
			return nil, errors.Join(err, demo.Close())
		}
		options.Witness = trace.Witness
		return func() error { return errors.Join(demo.Finish(stderr), trace.Finish(stderr)) }, nil
	}
}
