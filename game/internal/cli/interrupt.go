//go:build !js

package cli

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"deadreckon/game/internal/safefile"
)

// interrupts has one listener for the whole program, so that a signal either ends a context or the program, and never both.
var interrupts struct {
	sync.Mutex
	signals  chan os.Signal
	watchers int
	waiting  map[context.Context]context.CancelFunc
}

// EndCleanly has Ctrl-C, SIGTERM and SIGHUP remove unfinished files before they end the program. Call stop once.
func EndCleanly() (stop func()) {
	interrupts.Lock()
	defer interrupts.Unlock()
	if interrupts.signals == nil {
		interrupts.signals, interrupts.waiting = make(chan os.Signal, 2), map[context.Context]context.CancelFunc{}
		go obeySignals()
	}
	interrupts.watchers++
	for _, each := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(each) { // as under nohup
			signal.Notify(interrupts.signals, each)
		}
	}
	return func() {
		interrupts.Lock()
		defer interrupts.Unlock()
		if interrupts.watchers--; interrupts.watchers == 0 {
			signal.Stop(interrupts.signals)
		}
	}
}

// UntilInterrupt returns a context that the first of those signals ends, so that a command can finish its files.
// A second signal ends the program at once, and cleanly.
func UntilInterrupt() (context.Context, context.CancelFunc) {
	stop := EndCleanly()
	ctx, cancel := context.WithCancel(context.Background())
	interrupts.Lock()
	defer interrupts.Unlock()
	interrupts.waiting[ctx] = cancel
	signal.Notify(interrupts.signals, os.Interrupt) // even in a script's background job, which starts with it ignored
	return ctx, sync.OnceFunc(func() {
		cancel()
		stop()
		interrupts.Lock()
		defer interrupts.Unlock()
		delete(interrupts.waiting, ctx)
	})
}

func obeySignals() {
	for received := range interrupts.signals {
		interrupts.Lock()
		if len(interrupts.waiting) == 0 {
			die(received.(syscall.Signal))
		}
		for _, cancel := range interrupts.waiting {
			cancel()
		}
		clear(interrupts.waiting)
		interrupts.Unlock()
	}
}

// die ends the program by the signal itself where it can, since only that stops a shell's loop too.
func die(received syscall.Signal) {
	signal.Reset() // another signal need not wait for a disk that does not answer
	safefile.Abandon()
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(received) == nil {
		time.Sleep(time.Second / 5)
	}
	os.Exit(128 + int(received))
}
