package demo

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"

	"deadreckon/game/internal/world"
)

// extras follow a block's frames, as JSON. They change too often to be notes.
type extras struct {
	Objectives []objectivesAt `json:"objectives,omitempty"`
	Schedule   *Schedule      `json:"schedule,omitempty"`
}

// objectivesAt is in force from a frame of its block until the next, or the block's end.
type objectivesAt struct {
	Frame int               `json:"frame"`
	Shown *world.Objectives `json:"shown"`
}

// Schedule is what the host's scheduler did in the frames of one block.
type Schedule struct {
	Policy string        `json:"policy"`
	Budget time.Duration `json:"budget"`

	// A figure for each frame. Asked and Cost are in microseconds.
	Asked    []int `json:"asked"`
	Cost     []int `json:"cost"`
	Ran      []int `json:"ran"`
	Deferred []int `json:"deferred"`
	Missed   []int `json:"missed"`

	// As of the block's end.
	Laxities   []int  `json:"laxities"`
	Violations [4]int `json:"violations"` // of the constraints on the step, interactivity, the budget and deadlines

	First int `json:"-"` // the block's first frame, once read
}

func extrasOf(frames []Frame) (e extras) {
	var shown *world.Objectives
	for i := range frames {
		if f := &frames[i]; f.Objectives != shown {
			shown, e.Objectives = f.Objectives, append(e.Objectives, objectivesAt{i, f.Objectives})
		}
	}
	e.Schedule = frames[len(frames)-1].Schedule
	return e
}

// readExtras gives a block's frames their objectives and schedule.
func readExtras(data []byte, frames []Frame, first int) error {
	var e extras
	if json.Unmarshal(data, &e) != nil || len(e.Objectives) > len(frames) {
		return errors.New("its objectives or its schedule are malformed")
	}
	for _, o := range e.Objectives {
		if o.Frame < 0 || o.Frame >= len(frames) || o.Shown != nil && !validObjectives(o.Shown) {
			return errors.New("its objectives are wrong")
		}
		for i := o.Frame; i < len(frames); i++ {
			frames[i].Objectives = o.Shown
		}
	}
	if s := e.Schedule; s != nil {
		s.First = first
		for i := range frames {
			frames[i].Schedule = s
		}
	}
	return nil
}

func validObjectives(o *world.Objectives) bool {
	shows := func(text string, color world.Color) bool {
		return len(text) <= 4*world.MaxNews && int(color) < len(world.ColorNames) && !strings.ContainsFunc(text, unicode.IsControl)
	}
	badMark := func(m world.Mark) bool {
		return !shows(m.Label, m.Color) || int(m.Shape) >= len(world.ShapeNames) || max(m.At.Len(), m.Box.Len(), m.Radius, -m.Radius) > farthest
	}
	return len(o.Marks) <= world.MaxMarks && len(o.Counters) <= 2*world.MaxCounters && len(o.Breeds) <= world.MaxBreeds &&
		shows(o.Announcement.Text, o.Announcement.Color) && !slices.ContainsFunc(o.Marks, badMark) &&
		!slices.ContainsFunc(o.Counters, func(c world.Counter) bool { return !shows(c.Label, c.Color) }) &&
		!slices.ContainsFunc(o.Breeds, func(b world.Breed) bool { return !shows(b.Name, b.Color) })
}
