package scripting

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/world"
)

// HistorySteps is how far back a Report looks.
const HistorySteps = behavior.TimelineSteps

// A Report's limits on what it tells of one entity, which keep it small enough to send.
const (
	maxAttributes = 20
	maxBehaviors  = 14
	maxLabel      = 40 // characters
)

// Stats returns the scheduler's totals for this round.
func (r *Runner) Stats() behavior.Stats { return r.runtime.Stats() }

// LastStep returns what the scheduler did in the newest step, and the time that
// it asked for and took. Unlike Report, it is cheap enough to call on every tick.
func (r *Runner) LastStep() (report *behavior.Report, asked, cost time.Duration) {
	s := &r.history[(r.runtime.Stats().Steps+HistorySteps-1)%HistorySteps]
	return &s.Report, s.asked, s.cost
}

// Scheduling returns the scheduler's policy and budget, and how often its constraints have been broken in this round.
func (r *Runner) Scheduling() (behavior.Policy, time.Duration, Violations) {
	return r.options.Policy, r.options.Budget, r.violations
}

// Report is what the scheduler's overlay draws.
type Report struct {
	Policy     behavior.Policy
	Budget     time.Duration
	Totals     behavior.Stats // Steps is the number of the newest step, from 1 in each round
	Violations Violations

	// A figure for each of the last steps, up to HistorySteps; the newest is last.
	// Asked is the prediction before anything was put off. It and Cost are in microseconds.
	Asked, Cost, Ran, Deferred, Missed []int

	// Laxities are those of the ready behaviours over the last few steps, binned as in behavior.Report.
	Laxities [behavior.LaxityBins]int

	Entity *Inspection `json:",omitempty"`
}

// Inspection shows one entity.
type Inspection struct {
	ID           world.ID
	Name, Script string
	Attributes   []Attribute // the body's own first
	Behaviors    []Behavior
}

// Attribute is a named value, as text.
type Attribute struct {
	Name         string `json:"n"`
	Value        string `json:"v"`
	Presentation bool   `json:"p,omitempty"`
}

// Behavior is one row of an Inspection.
type Behavior struct {
	Name     string         `json:"n"`
	Trigger  string         `json:"on"`
	Class    behavior.Class `json:"c"`
	State    behavior.State `json:"s"`
	Cost     int            `json:"u"` // predicted, in work units
	Laxity   int            `json:"l"` // in milliseconds, when it was last ready
	Timeline Timeline       `json:"t"`
}

// Timeline has an activity for each step since the inspection began, up to HistorySteps; the newest is last.
type Timeline []behavior.Activity

const activities = int(behavior.Late) + 1

// MarshalText writes two steps to a character. An odd oldest step is left out.
func (t Timeline) MarshalText() (text []byte, _ error) {
	for i := len(t) % 2; i < len(t); i += 2 {
		text = strconv.AppendInt(text, int64(int(t[i])*activities+int(t[i+1])), activities*activities)
	}
	return text, nil
}

// UnmarshalText reads what MarshalText wrote.
func (t *Timeline) UnmarshalText(text []byte) error {
	*t = nil
	for _, digit := range text {
		pair, err := strconv.ParseUint(string(digit), activities*activities, 8)
		if err != nil || len(*t) >= HistorySteps {
			return errors.New("malformed timeline")
		}
		*t = append(*t, behavior.Activity(int(pair)/activities), behavior.Activity(int(pair)%activities))
	}
	return nil
}

// pastStep keeps times, not units, because the rate between them moves.
type pastStep struct {
	behavior.Report
	asked, cost time.Duration
}

func (r *Runner) recordStep(step behavior.Report) {
	r.history[(r.runtime.Stats().Steps-1)%HistorySteps] = pastStep{step, r.meter.Duration(step.Predicted), r.meter.Duration(step.Spent)}
}

// Report describes the last steps, and the entity of a body unless that is
// world.Nobody. An entity's timelines begin when it is first asked for.
func (r *Runner) Report(inspect world.ID) Report {
	stats := r.runtime.Stats()
	report := Report{Policy: r.options.Policy, Budget: r.options.Budget, Totals: stats, Violations: r.violations}
	for _, series := range [...]*[]int{&report.Asked, &report.Cost, &report.Ran, &report.Deferred, &report.Missed} {
		*series = make([]int, 0, HistorySteps)
	}
	for i := max(0, stats.Steps-HistorySteps); i < stats.Steps; i++ {
		s := &r.history[i%HistorySteps]
		report.Asked, report.Cost = append(report.Asked, int(s.asked.Microseconds())), append(report.Cost, int(s.cost.Microseconds()))
		report.Ran, report.Deferred, report.Missed = append(report.Ran, s.Ran), append(report.Deferred, s.PutOff+s.Preempted), append(report.Missed, s.Missed)
		const lately = 10
		for bin, count := range s.Laxities {
			if i >= stats.Steps-lately {
				report.Laxities[bin] += count
			}
		}
	}
	if e := r.entity(inspect); e != nil {
		report.Entity = inspection(e)
	}
	return report
}

func inspection(e *behavior.Entity) *Inspection {
	a, attributes, behaviors := actorOf(e), e.Kind().Attributes(), e.Kind().Behaviors()
	label := func(s string) string { return cleanText(s, maxLabel) }
	in := &Inspection{ID: a.body.ID, Name: label(a.name()), Script: label(e.Kind().Name())}
	in.Attributes = []Attribute{{"pos", fmt.Sprintf("(%.0f, %.0f)", a.body.Pos.X, a.body.Pos.Y), true}}
	if a.body.Kind.Spec().Health > 0 {
		in.Attributes = append(in.Attributes, Attribute{"health", strconv.Itoa(a.body.Health), true})
	}
	for _, each := range attributes[:min(len(attributes), maxAttributes)] {
		in.Attributes = append(in.Attributes, Attribute{label(each.Name), label(shortText(*e.Attr(each), each.Type)), each.Presentation})
	}
	for _, b := range behaviors[:min(len(behaviors), maxBehaviors)] {
		seen := e.Inspect(b)
		in.Behaviors = append(in.Behaviors, Behavior{label(b.Name), label(b.Trigger.String()), b.Class(), e.State(b),
			int(seen.Cost), int(seen.Laxity.Milliseconds()), seen.Timeline})
	}
	return in
}

// shortText formats a value for a narrow column.
func shortText(v value, t behavior.Type) string {
	const width = 48
	if t == floatType || t == vecType {
		v.X, v.Y = math.Round(v.X*100)/100, math.Round(v.Y*100)/100
	}
	return v.Format(t, width)
}
