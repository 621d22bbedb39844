// Package demo reads and writes recorded matches. docs/demo-format.md gives the format.
//
// A demo holds what happened, not inputs to be run again, so it outlives
// changes to the rules. It is a header and a row of blocks. A block holds up to
// a second of play in two parts: frames, which say where every body was on each
// tick, and notes, which say what changed among the rarer things. Opening a demo
// reads all the notes. Frames are decoded a block at a time, and no block's
// frames depend on another's, so a seek costs the same anywhere.
package demo

import (
	"slices"
	"sort"
	"time"

	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// Ext ends the names of the demos that the game names itself.
const Ext = ".demo"

// The limits of a demo.
const (
	MaxBytes  = 256 << 20
	MaxFrames = 24 * 60 * 60 * world.TickRate
	MaxRounds = 20000
	// MaxNoteWeight bounds the memory that a small file's notes can take. See Encoder.NoteWeight.
	MaxNoteWeight = 256 << 20
)

// Origin says whose knowledge a demo holds.
type Origin string

// The origins.
const (
	FromHost  Origin = "host"  // the truth
	FromGuest Origin = "guest" // what one guest's screen showed
	FromTrace Origin = "trace" // a trace file's paths; never stored
)

// Body is an avatar, a drone or a fixture in one frame.
type Body struct {
	Pos, Vel world.Vec // a file leaves a fixture's place to the level
	Intent   world.Vec // the velocity that it tried, before walls; see reckon.Thing
	Aim      float64
	Health   int32
	ID       world.ID
	Kind     world.Kind
	Life     uint8
	Team     world.Team
	Weapon   world.Weapon
	Active   bool
	Shielded bool
	Ammo     world.Ammo
}

// Frame is one tick.
type Frame struct {
	Tick   world.Tick // on its events' clock; in a frame that was read, its number
	Bodies []Body     // by ID
	Events []world.Event

	Objectives *world.Objectives // nil if no script shows any; frames share it until it changes
	Schedule   *Schedule         // of the frame's block; nil if not known
}

// Body returns the body with an ID, or nil.
func (f *Frame) Body(id world.ID) *Body {
	i := sort.Search(len(f.Bodies), func(i int) bool { return f.Bodies[i].ID >= id })
	if i == len(f.Bodies) || f.Bodies[i].ID != id {
		return nil
	}
	return &f.Bodies[i]
}

// Demo is a recorded match, whose frames are numbered from 0. It is for one goroutine.
type Demo struct {
	Origin   Origin
	Recorded time.Time // zero if not known
	Frames   int
	Complete bool    // false if the file was cut short
	Kills    []Kill  // in order
	Scale    float64 // below 1 if a trace was shrunk to fit

	rounds    []*Round
	settings  timeline[Settings]
	standings timeline[Standing]
	players   [world.MaxAvatars]timeline[Player]
	links     [world.MaxAvatars]timeline[Link]

	levels    map[string]*levels.Level // by their binary form
	lastKills [world.MaxAvatars]int    // one more than the index of each victim's latest

	frame  func(number int) *Frame
	blocks *blockCache // nil unless it was read from a file
}

// New makes a demo of frames that are not in a file. Its first note must start a round, and give settings.
func New(origin Origin, notes []Note, frames int, frame func(number int) *Frame) (*Demo, error) {
	d := &Demo{Origin: origin, Frames: frames, Complete: true, Scale: 1, frame: frame, levels: map[string]*levels.Level{}}
	for i := range notes {
		if err := d.take(&notes[i], notes[i].Frame); err != nil {
			return nil, err
		}
	}
	return d, nil
}

// Length returns how long the demo plays.
func (d *Demo) Length() time.Duration { return world.Duration(d.Frames) }

// Frame returns a frame, or the nearest that there is. The caller must not change it.
func (d *Demo) Frame(number int) *Frame { return d.frame(min(max(number, 0), d.Frames-1)) }

// Round returns the round that a frame belongs to.
func (d *Demo) Round(frame int) *Round {
	after := sort.Search(len(d.rounds), func(i int) bool { return d.rounds[i].First > frame })
	return d.rounds[max(after-1, 0)]
}

// Rounds returns every round.
func (d *Demo) Rounds() []*Round { return d.rounds }

// Settings returns the netcode's settings in a frame. The pointer changes when they do.
func (d *Demo) Settings(frame int) *Settings { return &d.settings.entry(max(frame, 0)).value }

// Standing returns how the round stood in a frame, with its end as a frame's number.
func (d *Demo) Standing(frame int) world.Round {
	e := d.standings.entry(frame)
	if e == nil {
		return world.Round{Winner: world.Nobody}
	}
	return e.value.round(e.frame)
}

// Player returns an avatar's entry in a frame. Its name is empty if there was no such avatar.
func (d *Demo) Player(id world.ID, frame int) Player {
	if id >= world.MaxAvatars {
		return Player{}
	}
	return d.players[id].inRound(d.Round(frame), frame)
}

// Link returns a player's network in a frame, as the host measured it. A bot's is zero.
func (d *Demo) Link(id world.ID, frame int) Link {
	if d.Player(id, frame).Control != world.Person || id >= world.MaxAvatars {
		return Link{}
	}
	return d.links[id].inRound(d.Round(frame), frame)
}

// Level returns the level of a frame.
func (d *Demo) Level(frame int) *levels.Level { return d.Round(frame).Level }

// timeline is the values that something took, oldest first.
type timeline[T any] []entry[T]

type entry[T any] struct {
	frame int
	value T
}

func (t *timeline[T]) add(frame int, value T) { *t = append(*t, entry[T]{frame, value}) }

// entry returns the entry in force in a frame, or nil before the first.
func (t timeline[T]) entry(frame int) *entry[T] {
	after, _ := slices.BinarySearchFunc(t, frame, func(e entry[T], frame int) int {
		if e.frame <= frame {
			return -1
		}
		return 1
	})
	if after == 0 {
		return nil
	}
	return &t[after-1]
}

// inRound returns the value in force in a frame, or zero if it dates from an earlier round.
func (t timeline[T]) inRound(round *Round, frame int) (value T) {
	if e := t.entry(frame); e != nil && e.frame >= round.First {
		return e.value
	}
	return value
}
