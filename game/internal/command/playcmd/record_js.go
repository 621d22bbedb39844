package playcmd

import (
	"io"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view"
)

// recordFlags are absent in the browser, which has no files.
type recordFlags struct{}

func addRecordFlags(*cli.Flags) *recordFlags { return &recordFlags{} }

func (*recordFlags) adjust(m session.Match) session.Match { return m }

func (*recordFlags) start(*view.Options, io.Writer) (finish func() error, err error) {
	return func() error { return nil }, nil
}
