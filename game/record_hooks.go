package game

import (
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/world"
)

// tapeHooks connect a match to a trace file. The zero value does nothing.
type tapeHooks struct {
	director, witness func(*world.World) // for host.Options
	playback          playback           // nil unless a trace is played
	follow            func(time.Duration, []client.Thing)
	finish            func() error
}

// playback is a trace being played. Any goroutine may call it.
type playback interface {
	Position() time.Duration
	Length() time.Duration
	Seek(to time.Duration) // shows on the host's next step
	Scale() float64        // below 1 if the trace was shrunk to fit
}

// frame is told of each frame that the client shows.
func (h tapeHooks) frame(now time.Duration, c *client.Client) {
	if h.follow != nil {
		h.follow(now, c.Things())
	}
}

// close ends a recording. Call it after the host has stopped.
func (h tapeHooks) close() error {
	if h.finish == nil {
		return nil
	}
	return h.finish()
}
