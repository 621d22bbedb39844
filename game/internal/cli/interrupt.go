package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// UntilInterrupt returns a context that Ctrl-C or SIGTERM ends, so that a command can finish its files.
// A second signal ends the program at once.
func UntilInterrupt() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
