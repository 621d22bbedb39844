// Package tape connects traces to a match. A Recorder watches the host's world
// and writes a trace of its avatars; a Player steers puppets along one. Both
// run inside the host's step, so what they see and do is the truth that the
// reckoners replicate.
package tape

import (
	"bytes"
	"fmt"
	"io"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/world"
	"deadreckon/net/lab/trace"
)

const flushTicks = world.TickRate / 4

// Recorder writes a row for every living avatar on every tick. Drones are left
// out, since a trace has one body width. It writes whole ticks only, a few
// times a second, so that a game that is killed leaves a trace that reads.
type Recorder struct {
	out         io.Writer
	pending     bytes.Buffer
	table       *trace.Writer
	ticks, rows int
	followed    time.Duration
	err         error
}

// NewRecorder returns a Recorder that writes to out, from the first row on.
func NewRecorder(out io.Writer) *Recorder {
	r := &Recorder{out: out}
	r.table = trace.NewWriter(&r.pending)
	return r
}

// Witness records one step of a host's world.
func (r *Recorder) Witness(w *world.World) {
	for _, b := range w.Avatars() {
		if b.Active {
			r.add(trace.Row{At: world.Duration(r.ticks), Player: b.Name, Pos: b.Pos})
		}
	}
	r.endTick()
}

// Follow records a frame of a client whose host is elsewhere. It takes only the
// player's own avatar: the others are reckoned, and would flatter any reckoner.
func (r *Recorder) Follow(now time.Duration, things []client.Thing) {
	if r.rows > 0 && world.Ticks(now) == world.Ticks(r.followed) {
		return
	}
	for _, thing := range things {
		if thing.Own {
			r.add(trace.Row{At: now, Player: thing.Name, Pos: thing.Pos})
		}
	}
	r.followed = now
	r.endTick()
}

// add does nothing after an error, and the match goes on.
func (r *Recorder) add(row trace.Row) {
	if r.rows == trace.MaxRows && r.Flush() == nil {
		r.err = fmt.Errorf("it reached %d rows, the limit of a trace", trace.MaxRows)
	}
	if r.err == nil {
		r.table.Write(row) // to memory
		r.rows++
	}
}

func (r *Recorder) endTick() {
	if r.ticks++; r.ticks%flushTicks == 0 {
		r.Flush()
	}
}

// Flush writes what is pending, and returns the first error so far.
func (r *Recorder) Flush() error {
	if r.err == nil && r.rows > 0 {
		r.table.Flush()
		_, r.err = r.pending.WriteTo(r.out)
	}
	return r.err
}

// Rows returns how many rows have been recorded.
func (r *Recorder) Rows() int { return r.rows }
