package behavior

import (
	"slices"
	"time"
)

// TimelineSteps is how far back an inspection looks.
const TimelineSteps = 120

// Activity is what a behaviour did in one step.
type Activity uint8

// The activities. With several copies under way, the highest is recorded.
const (
	Idle    Activity = iota // not under way
	Frozen                  // suspended
	Waiting                 // asleep, or waiting for its calls or a lock
	Running
	PutOff
	Late // running or put off, after its deadline
)

// Inspection is what the scheduler knows of one behaviour of one entity.
type Inspection struct {
	Cost     Units         // predicted for its next stretch
	Laxity   time.Duration // when it was last ready
	Timeline []Activity    // a step each, since the entity was first inspected; the newest is last
}

// watch records the timelines of an entity that is being inspected.
type watch struct {
	rows         []watchRow
	began, asked step
}

type watchRow struct {
	ring   [TimelineSteps]Activity
	laxity step
}

// openWatches begins a step's column in each timeline, and ends the watches that nobody looks at.
func (r *Runtime) openWatches() {
	r.watched = slices.DeleteFunc(r.watched, func(e *Entity) bool {
		if e.removed || r.now-e.watch.asked > TimelineSteps {
			e.watch = nil
			return true
		}
		for i, b := range e.kind.behaviors {
			e.watch.rows[i].ring[r.now%TimelineSteps] = [...]Activity{Terminated: Idle, Active: Waiting, Suspended: Frozen}[e.State(b)]
		}
		return false
	})
}

func (r *Runtime) mark(t *Task, activity Activity) {
	if len(r.watched) == 0 || t.entity.watch == nil {
		return
	}
	if t.late {
		activity = Late
	}
	now, row := r.now, &t.entity.watch.rows[t.behavior.index]
	cell := &row.ring[now%TimelineSteps]
	*cell, row.laxity = max(*cell, activity), t.laxity(now)
}

// Inspect describes one of e's behaviours. The timelines of e are recorded from the
// first call on, while calls come at least once in TimelineSteps. Other entities pay nothing.
func (e *Entity) Inspect(b *Behavior) Inspection {
	if b.kind != e.kind {
		return Inspection{}
	}
	r := e.runtime
	if e.watch == nil {
		e.watch = &watch{rows: make([]watchRow, len(e.slots)), began: r.nextStart}
		r.watched = append(r.watched, e)
	}
	e.watch.asked = r.now
	stage, row := int32(0), &e.watch.rows[b.index]
	if t := e.taskOf(b); t != nil {
		stage = t.stretch
	}
	timeline := make([]Activity, 0, TimelineSteps)
	for s := max(e.watch.began, r.now-TimelineSteps); s < r.now; s++ {
		timeline = append(timeline, row.ring[s%TimelineSteps])
	}
	return Inspection{e.kindState.profiles[b.index].cost(stage), time.Duration(row.laxity) * r.config.Step, timeline}
}
