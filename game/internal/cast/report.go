package cast

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/world"
)

// HistorySteps is how far back a Report looks.
const HistorySteps = behavior.TimelineSteps

// A Report's limits on what it tells of one entity, which keep it small enough to send.
const (
	mostAttributes = 20
	mostBehaviors  = 14
	longestLabel   = 40 // characters
)

// Stats returns the scheduler's totals for this round.
func (c *Cast) Stats() behavior.Stats { return c.runtime.Stats() }

// Report is what the scheduler's overlay draws.
type Report struct {
	Policy behavior.Policy
	Budget time.Duration
	Totals behavior.Stats // Steps is the number of the newest step, from 1 in each round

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

func (c *Cast) remember(r behavior.Report) {
	c.history[(c.runtime.Stats().Steps-1)%HistorySteps] = pastStep{r, c.meter.Duration(r.Asked), c.meter.Duration(r.Spent)}
}

// Report describes the last steps, and the entity of a body unless that is
// world.Nobody. An entity's timelines begin when it is first asked for.
func (c *Cast) Report(inspect world.ID) Report {
	stats := c.runtime.Stats()
	r := Report{Policy: c.options.Policy, Budget: c.options.Budget, Totals: stats}
	for i := max(0, stats.Steps-HistorySteps); i < stats.Steps; i++ {
		s := &c.history[i%HistorySteps]
		r.Asked, r.Cost = append(r.Asked, int(s.asked.Microseconds())), append(r.Cost, int(s.cost.Microseconds()))
		r.Ran, r.Deferred, r.Missed = append(r.Ran, s.Ran), append(r.Deferred, s.PutOff+s.Stopped), append(r.Missed, s.Missed)
		const lately = 10
		for bin, count := range s.Laxities {
			if i >= stats.Steps-lately {
				r.Laxities[bin] += count
			}
		}
	}
	if e := c.entity(inspect); e != nil {
		r.Entity = inspection(e)
	}
	return r
}

func inspection(e *behavior.Entity) *Inspection {
	a, view := actorOf(e), e.Inspect()
	label := func(s string) string { return label(s, longestLabel) }
	in := &Inspection{ID: a.body.ID, Name: label(a.name()), Script: label(e.Kind().Name())}
	in.Attributes = []Attribute{{"pos", fmt.Sprintf("(%.0f, %.0f)", a.body.Pos.X, a.body.Pos.Y), true}}
	if a.body.Kind.Spec().Health > 0 {
		in.Attributes = append(in.Attributes, Attribute{"health", strconv.Itoa(a.body.Health), true})
	}
	for _, each := range view.Attributes[:min(len(view.Attributes), mostAttributes)] {
		in.Attributes = append(in.Attributes, Attribute{label(each.Name), label(each.Value), each.Presentation})
	}
	for _, b := range view.Behaviors[:min(len(view.Behaviors), mostBehaviors)] {
		in.Behaviors = append(in.Behaviors, Behavior{label(b.Name), label(b.Trigger), b.Class, b.State,
			int(b.Cost), int(b.Laxity.Milliseconds()), b.Timeline})
	}
	return in
}
