// Package trace reads and writes recordings of how players moved.
//
// A trace file is a table with a time, a player and a position in each row.
// [Read] takes such tables as loggers and spreadsheets save them, or as JSON
// objects or SUMO's XML, and refuses what is ambiguous with its line and cause.
// It works in five stages, and each file's name begins with its stage:
//
//  1. table and header: find the header, and split the text into records with encoding/csv.
//  2. layout: choose the cells that hold each player's time and position, and their units.
//  3. rows: parse those cells into samples.
//  4. tracks: sort each player's samples, and scale them so that a body is [Body] cells wide.
//  5. runs: cut each track into the stretches in which the player is present.
//
// A refusal or a note may carry hints: flags that would answer it. Each is tried before it is shown.
//
// A [Cursor] interpolates the runs to frames, one a tick. Only the rows are
// stored, so memory follows the file's size, and a stretch with nobody in it
// shrinks to one second, so it costs no time.
package trace

import (
	"maps"
	"slices"
	"time"

	"deadreckon/net/reckon"
)

// Body is the width of a player in a Trace, in cells.
const Body = 30

// The limits of a trace. What passes one is refused.
const (
	MaxRows    = 5_000_000
	MaxPlayers = 4000            // in the whole trace
	MaxPresent = 256             // at one moment
	MaxStep    = 5 * time.Second // the usual time from one of a player's rows to the next
	MaxSpan    = 1_000_000       // cells from one side to the other
	MaxGap     = time.Minute     // for Options.Gap
)

// Trace is the movement of some players, frame by frame. It never changes, so
// goroutines may share it.
type Trace struct {
	Players  []string   // by reckon.ID, in order of appearance
	Rows     int        // how many rows were used
	Frames   int        // how many ticks it lasts
	Present  int        // the most players in one frame
	Min, Max reckon.Vec // the corners of the box that holds every position
	Notes    []string   // what was skipped or looks doubtful, for the user to read

	BodyWidth float64 // a player's width in the file's own units
	Speed     float64 // cells a second; nine in ten of the steps that move are no faster
	Height    bool    // its things have heights

	problems []problem // the notes, before any hint is tried
	unread   []string  // what else moves in the file
	runs     []run     // by first frame
	step     float64   // the usual seconds between a player's rows
}

// Duration returns how long the frames last.
func (t *Trace) Duration() time.Duration {
	return time.Duration(t.Frames) * time.Second / reckon.TickRate
}

// PairFrames returns the sum, over all frames, of the ordered pairs of players present.
func (t *Trace) PairFrames() (sum int64) {
	changes := map[int64]int64{} // in how many are present, by frame
	for _, r := range t.runs {
		changes[r.first]++
		changes[r.last+1]--
	}
	var present, since int64
	for _, frame := range slices.Sorted(maps.Keys(changes)) {
		sum += (frame - since) * present * (present - 1)
		present, since = present+changes[frame], frame
	}
	return sum
}

// Row is one sample of a player.
type Row struct {
	At     time.Duration
	Player string
	Pos    reckon.Vec // in cells
}

// New makes a trace of rows, which may come in any order.
func New(rows []Row) (*Trace, error) {
	var all tracks
	for i, row := range rows {
		if err := all.add(row.Player, sample{at: row.At.Seconds(), pos: row.Pos, line: int32(i + 1)}); err != nil {
			return nil, err
		}
	}
	if err := all.arrange(1, 1, func(*player) bool { return false }); err != nil {
		return nil, err
	}
	t, err := cutRuns(&all, Options{}, MaxStep)
	if err != nil {
		return nil, err
	}
	for _, d := range t.problems {
		t.Notes = append(t.Notes, d.Error())
	}
	return t, nil
}
