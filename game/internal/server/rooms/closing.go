package rooms

import (
	"fmt"
	"slices"
	"time"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/protocol"
)

// Ending is why a room has closed.
type Ending string

// The endings.
const (
	Emptied Ending = "empty"
	ByAdmin Ending = "admin"
	Failed  Ending = "failed"
)

var farewells = map[Ending]string{
	Emptied: goneText,
	ByAdmin: "the server's admin has closed this room",
	Failed:  "this room has closed, after a fault in the server",
}

// close takes a room off the list at once, and ends its match in the background.
func (r *Rooms) close(e *entry, why Ending) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.remove(e, why)
}

// remove is close under the lock.
func (r *Rooms) remove(e *entry, why Ending) {
	if r.open[e.code] != e || r.stopped {
		return
	}
	delete(r.open, e.code)
	r.unsaved = true
	r.totals.Closed[why]++
	e.log.Info("room closed", "reason", why, "rooms", len(r.open))
	end := func() {
		status := e.end(protocol.Goodbye{Reason: protocol.RoomGone, Text: farewells[why]})
		r.mu.Lock()
		defer r.mu.Unlock()
		r.totals.keep(status)
	}
	if e.stuckFor > 0 {
		go end() // it may never return, so stopping must not wait for it
	} else {
		r.running.Go(end)
	}
}

// end tells a room's people why it is over, and returns how it stood.
func (e *entry) end(why protocol.Goodbye) (last host.Status) {
	if e.await() == nil {
		e.match.CloseWith(why)
		last = e.match.Status()
	}
	if err := e.recorder.Close(); err != nil {
		e.log.Error("recording", "cause", err)
	}
	return last
}

// check closes the rooms that are empty or stuck, and saves the list if it has changed. It runs once a second.
func (r *Rooms) check() {
	r.load.measure(r.config.Log)
	r.mu.Lock()
	now := time.Now()
	r.limits.forget(now)
	r.shedMods(now)
	for _, e := range r.all() {
		select {
		case <-e.started:
			if e.stuckFor++; e.match == nil || !e.stuck() {
				e.stuckFor = 0
			}
		default:
		}
		if e.stuckFor >= stuckLimit {
			e.log.Error("the room has failed", "cause", fmt.Sprintf("no tick for %d seconds", stuckLimit))
			r.remove(e, Failed)
		} else if e.taken(now) == 0 && now.Sub(e.emptySince) >= emptyLimit {
			r.remove(e, Emptied)
		}
	}
	r.mu.Unlock()
	_ = r.save() // it logs a failure, and tries again
}

// Close saves the list of rooms for the next run, and tells everyone that the host has stopped.
func (r *Rooms) Close() error {
	r.mu.Lock()
	all, again := slices.DeleteFunc(r.all(), func(e *entry) bool { return e.stuckFor >= stuckLimit/2 }), r.stopped
	r.stopped = true
	r.mu.Unlock()
	if again {
		return nil
	}
	close(r.stop)
	for _, e := range all {
		r.running.Go(func() { e.end(protocol.Stopped) })
	}
	err := r.save()
	r.desk.Close()
	r.running.Wait()
	return err
}
