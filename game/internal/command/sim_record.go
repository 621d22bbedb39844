//go:build !js

package command

import (
	"errors"
	"io"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/safefile"
)

// addSimRecordFlags declares -record and the flags of demos. The result starts the recordings that they ask for.
func addSimRecordFlags(flags *cli.Flags) func(options *host.Options, inputs []string, stderr io.Writer) (finish func() error, err error) {
	demos := demo.AddRecordFlags(flags)
	tracePath := flags.String("record", "", "write every avatar's true path to this CSV `file`")
	return func(options *host.Options, inputs []string, stderr io.Writer) (func() error, error) {
		if err := safefile.Check([]string{demos.File, *tracePath}, inputs...); err != nil {
			return nil, err
		}
		demos.TellOn(stderr)
		recorder, err := demos.Start()
		if recorder.Attach(options); err != nil || *tracePath == "" {
			return func() error { return recorder.Finish(stderr) }, err
		}
		trace, err := demo.StartTrace(*tracePath)
		if err != nil {
			return nil, errors.Join(err, recorder.Close())
		}
		options.AddObserver(func(h *host.Host) { trace.Record(h.World()) })
		return func() error { return errors.Join(recorder.Finish(stderr), trace.Finish(stderr)) }, nil
	}
}
