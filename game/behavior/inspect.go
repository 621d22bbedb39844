package behavior

import "time"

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

// Inspection is a view of the watched entity.
type Inspection struct {
	Name, Kind string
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
	Timeline      []Activity    // a step each, since the watch began; the newest is last
}

// watch records the timelines of one entity.
type watch struct {
	entity *Entity
	rows   []watchRow
	steps  int
}

type watchRow struct {
	ring   [TimelineSteps]Activity
	laxity step
}

// Watch starts recording the timelines of e, in place of any other entity. Nil stops it.
func (r *Runtime) Watch(e *Entity) {
	if e == r.watch.entity {
		return
	}
	r.watch = watch{entity: e}
	if e != nil {
		r.watch.rows = make([]watchRow, len(e.slots))
	}
}

// open begins a step's column, in which turns are marked as they happen.
func (w *watch) open(r *Runtime) {
	if w.entity == nil {
		return
	}
	column := w.steps % TimelineSteps
	w.steps++
	for i, b := range w.entity.kind.behaviors {
		w.rows[i].ring[column] = [...]Activity{Terminated: Idle, Active: Waiting, Suspended: Frozen}[w.entity.State(b)]
	}
}

func (w *watch) mark(t *Task, activity Activity) {
	if t.entity == w.entity {
		w.record(t, activity)
	}
}

func (w *watch) record(t *Task, activity Activity) {
	if w.steps == 0 {
		return
	}
	if t.late {
		activity = Late
	}
	row := &w.rows[t.behavior.index]
	cell := &row.ring[(w.steps-1)%TimelineSteps]
	*cell, row.laxity = max(*cell, activity), t.laxity(t.entity.runtime.now)
}

// Inspect describes the watched entity, if there is one and it still exists.
func (r *Runtime) Inspect() (Inspection, bool) {
	w, e := &r.watch, r.watch.entity
	if !e.Exists() {
		return Inspection{}, false
	}
	view := Inspection{Name: e.name, Kind: e.kind.name}
	for i, a := range e.kind.attributes {
		const width = 48
		view.Attributes = append(view.Attributes, AttributeView{a.Name, e.Values[i].Format(a.Type, width), a.Presentation})
	}
	for i, b := range e.kind.behaviors {
		stage := 0
		if t := e.taskOf(b); t != nil {
			stage = t.stretch
		}
		timeline := make([]Activity, 0, TimelineSteps)
		for s := max(0, w.steps-TimelineSteps); s < w.steps; s++ {
			timeline = append(timeline, w.rows[i].ring[s%TimelineSteps])
		}
		view.Behaviors = append(view.Behaviors, BehaviorView{
			Name: b.Name, Trigger: b.Trigger.String(), Class: b.class, State: e.State(b),
			Cost: e.history.records[i].cost(stage), Laxity: time.Duration(w.rows[i].laxity) * r.config.Step, Timeline: timeline,
		})
	}
	return view, true
}
