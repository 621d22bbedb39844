package behavior

import (
	"math"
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

// Inspection is a view of one entity.
type Inspection struct {
	Attributes []AttributeView
	Behaviors  []BehaviorView
}

// AttributeView is one attribute of an Inspection.
type AttributeView struct {
	Name, Value  string
	Presentation bool
}

// BehaviorView is one behaviour of an Inspection.
type BehaviorView struct {
	Name, Trigger string
	Class         Class
	State         State
	Cost          Units         // predicted for its next stretch
	Laxity        time.Duration // when it was last ready
	Timeline      []Activity    // a step each, since it was first inspected; the newest is last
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

// Inspect describes e. Its timelines are recorded from the first call on, for
// as long as calls come at least once in TimelineSteps. Other entities pay nothing.
func (e *Entity) Inspect() Inspection {
	r := e.runtime
	if e.watch == nil {
		e.watch = &watch{rows: make([]watchRow, len(e.slots)), began: r.opening}
		r.watched = append(r.watched, e)
	}
	e.watch.asked = r.now
	var view Inspection
	for i, a := range e.kind.attributes {
		view.Attributes = append(view.Attributes, AttributeView{a.Name, e.Values[i].brief(a.Type), a.Presentation})
	}
	for i, b := range e.kind.behaviors {
		stage, row := int32(0), &e.watch.rows[i]
		if t := e.taskOf(b); t != nil {
			stage = t.stretch
		}
		timeline := make([]Activity, 0, TimelineSteps)
		for s := max(e.watch.began, r.now-TimelineSteps); s < r.now; s++ {
			timeline = append(timeline, row.ring[s%TimelineSteps])
		}
		view.Behaviors = append(view.Behaviors, BehaviorView{
			Name: b.Name, Trigger: b.Trigger.String(), Class: b.class, State: e.State(b),
			Cost: e.history.records[i].cost(stage), Laxity: time.Duration(row.laxity) * r.config.Step, Timeline: timeline,
		})
	}
	return view
}

// brief formats v for a narrow column.
func (v Value) brief(t Type) string {
	const width = 48
	if t == FloatType || t == VecType {
		v.X, v.Y = math.Round(v.X*100)/100, math.Round(v.Y*100)/100
	}
	return v.Format(t, width)
}
