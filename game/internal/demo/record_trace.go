//go:build !js

package demo

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/safefile"
	"deadreckon/game/internal/world"
	"deadreckon/net/lab/trace"
)

const flushTicks = world.TickRate / 4

// TraceRecorder writes a CSV row for every living avatar on every tick. Drones
// are left out, since a trace has one body width. It writes whole ticks only, a
// few times a second, so that a game that is killed leaves a trace that reads.
type TraceRecorder struct {
	file        *file
	spool       *spool
	pending     bytes.Buffer
	table       *trace.Writer
	ticks, rows int
	followed    time.Duration
	full        bool
}

// TraceKind is a trace as the game writes one.
var TraceKind = safefile.Kind{Name: "one of Deadreckon's traces", Kept: true,
	Is: func(start []byte) bool { return bytes.HasPrefix(start, []byte("t,id,x,y\n")) }}

// StartTrace checks that a trace can be written to path, which must be none of the inputs.
func StartTrace(path string, inputs ...string) (*TraceRecorder, error) {
	r := &TraceRecorder{file: &file{output: TraceKind.Given(path)}}
	if err := safefile.CheckOutputs([]safefile.Output{r.file.output}, inputs...); err != nil {
		return nil, err
	}
	r.spool, r.table = newSpool(r.file, nil), trace.NewWriter(&r.pending)
	return r, nil
}

// Record adds one step of a host's world.
func (r *TraceRecorder) Record(w *world.World) {
	for _, b := range w.Avatars() {
		if b.Active {
			r.add(trace.Row{At: world.Duration(r.ticks), Player: b.Name, Pos: b.Pos})
		}
	}
	r.endTick()
}

// Follow records a frame of a client whose host is elsewhere. It takes only the
// player's own avatar: the others are reckoned, and would flatter any reckoner.
func (r *TraceRecorder) Follow(now time.Duration, things []display.Thing) {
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

func (r *TraceRecorder) add(row trace.Row) {
	switch {
	case r.rows < trace.MaxRows:
		r.table.Write(row) // to memory
		r.rows++
	case !r.full:
		r.full = true
		r.flush()
		r.spool.add(piece{err: fmt.Errorf("it reached %d rows, the limit of a trace", trace.MaxRows)})
	}
}

func (r *TraceRecorder) endTick() {
	if r.ticks++; r.ticks%flushTicks == 0 {
		r.flush()
	}
}

func (r *TraceRecorder) flush() {
	if r.table.Flush(); r.rows > 0 && r.pending.Len() > 0 {
		r.spool.add(piece{data: bytes.Clone(r.pending.Bytes())})
		r.pending.Reset()
	}
}

// Finish ends the file, and says on w what it holds. Call it after the host has stopped.
func (r *TraceRecorder) Finish(w io.Writer) error {
	r.flush()
	err := r.spool.close()
	if !errors.Is(err, errStuck) {
		r.file.tell(w, fmt.Sprint(r.rows, " rows"), "try: deadreckon lab report")
	}
	return err
}
