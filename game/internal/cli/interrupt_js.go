package cli

import "context"

// EndCleanly has nothing to do in a browser, which has no signals.
func EndCleanly() (stop func()) { return func() {} }

// UntilInterrupt returns a context that only its own function ends.
func UntilInterrupt() (context.Context, context.CancelFunc) {
	return context.WithCancel(context.Background())
}
