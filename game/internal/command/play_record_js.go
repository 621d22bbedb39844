package command

import (
	"io"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/view"
)

// recordFlags are absent in the browser, which has no files.
type recordFlags struct{}

func addRecordFlags(*cli.Flags) *recordFlags { return &recordFlags{} }

func (*recordFlags) adjust(m match.Options) match.Options { return m }

func (*recordFlags) start(*view.Options, io.Writer) (finish func() error, err error) {
	return func() error { return nil }, nil
}
