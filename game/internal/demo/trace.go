//go:build !js

package demo

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"deadreckon/game/internal/safefile"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/lab/trace"
	"deadreckon/net/reckon"
)

// Sniff reports whether a regular file is meant to be a demo. It reads no pipe, which would lose its start.
func Sniff(path string) bool {
	start, _ := safefile.ReadFile(path, len(magic)) // what cannot be read is no demo
	return Is(start)
}

// Rows yields a row for every living avatar in every frame from a time on. A guest's demo yields
// only the guest's own: the others were reckoned, and would flatter any reckoner.
func (d *Demo) Rows(from time.Duration) iter.Seq[trace.Row] {
	return func(yield func(trace.Row) bool) {
		for frame := world.Ticks(from); frame < d.Frames; frame++ {
			for _, b := range d.Frame(frame).Bodies {
				if b.ID >= world.MaxAvatars {
					break
				}
				if !b.Active || d.Origin == FromGuest && b.ID != d.Settings(frame).You {
					continue
				}
				if name := d.Player(b.ID, frame).Name; name != "" && !yield(trace.Row{At: world.Duration(frame), Player: name, Pos: b.Pos}) {
					return
				}
			}
		}
	}
}

// Trace returns the demo's Rows as a trace.
func (d *Demo) Trace() (*trace.Trace, error) {
	var rows []trace.Row
	for row := range d.Rows(0) {
		if rows = append(rows, row); len(rows) > trace.MaxRows {
			return nil, fmt.Errorf("the demo has more than %d positions, the limit of a trace; export it with replay -csv, and cut that", trace.MaxRows)
		}
	}
	if len(rows) == 0 {
		return nil, cmp.Or(d.Err(), errors.New("the demo holds no true path of any player"))
	}
	t, err := trace.New(rows)
	if err = cmp.Or(d.Err(), err); err != nil {
		return nil, err
	}
	t.Notes = nil // its gaps are deaths, and nothing in it is in doubt
	if d.Origin == FromGuest {
		t.Notes = append(t.Notes, "this is a guest's demo, so only the guest's own path is used")
	}
	if !d.Complete {
		t.Notes = append(t.Notes, "the demo was cut short")
	}
	return t, nil
}

// MaxPresent is the most players of a trace that the arena shows at once.
const MaxPresent = 64

// margin keeps a fitted trace's bodies clear of a level's border walls.
const margin = levels.TileSize + trace.Body/2

// OfTrace shows a trace as a demo, on a level and under some settings. A trace that
// lies inside the arena stays as it is; any other is centred, and shrunk if need be.
func OfTrace(t *trace.Trace, level *levels.Level, pace world.Pace, settings Settings) (*Demo, error) {
	if t.Present > MaxPresent {
		return nil, fmt.Errorf("%d players are present at once, and the arena plays back at most %d", t.Present, MaxPresent)
	}
	p := &traceFrames{cursor: t.Cursor(), scale: 1, blocks: map[int][]Frame{}}
	if t.Min.X < 0 || t.Min.Y < 0 || t.Max.X > levels.Width || t.Max.Y > levels.Height {
		size := t.Max.Sub(t.Min)
		p.scale = min(1, (levels.Width-2*margin)/size.X, (levels.Height-2*margin)/size.Y)
		p.offset = world.Middle().Sub(t.Min.Lerp(t.Max, 0.5).Scale(p.scale))
	}
	settings.You = world.Nobody
	start := Note{Round: &Round{Number: 1, Level: level, Rules: world.Rules{Pace: pace, Endless: true}.WithDefaults()}, Settings: &settings}
	d, err := New(FromTrace, append([]Note{start}, p.deal(t)...), t.Frames, p.frame)
	if err == nil {
		d.Scale = p.scale
	}
	return d, err
}

// traceFrames makes frames of a trace.
type traceFrames struct {
	cursor  *trace.Cursor
	scale   float64
	offset  world.Vec
	avatars []timeline[world.ID] // by the trace's ID
	blocks  map[int][]Frame
}

// deal gives each player an avatar, and returns the notes that say so. With
// more players than avatars, one who enters takes that of the longest absent.
func (p *traceFrames) deal(t *trace.Trace) (notes []Note) {
	p.avatars = make([]timeline[world.ID], len(t.Players))
	give := func(player reckon.ID, avatar world.ID, frame int) {
		p.avatars[player].add(frame, avatar)
		notes = append(notes, Note{Frame: frame, Players: []Player{{ID: avatar, Name: t.Players[player], New: true, Control: world.Puppet}}})
	}
	if len(t.Players) <= world.MaxAvatars {
		for player := range reckon.ID(len(t.Players)) {
			give(player, player, 0)
		}
		return notes
	}
	holders, lastSeen := slices.Repeat([]reckon.ID{reckon.Nobody}, world.MaxAvatars), slices.Repeat([]int{-1}, world.MaxAvatars)
	for frame := range t.Frames {
		var entering []reckon.ID
		for _, thing := range p.cursor.At(frame) {
			if held := p.avatars[thing.ID].entry(frame); held != nil && holders[held.value] == thing.ID {
				lastSeen[held.value] = frame
			} else {
				entering = append(entering, thing.ID)
			}
		}
		for _, player := range entering {
			avatar := slices.Index(lastSeen, slices.Min(lastSeen))
			holders[avatar], lastSeen[avatar] = player, frame
			give(player, world.ID(avatar), frame)
		}
	}
	return notes
}

// frame makes a block of frames at a time, since a cursor is slow to go back.
func (p *traceFrames) frame(number int) *Frame {
	start := number - number%BlockFrames
	if p.blocks[start] == nil {
		if len(p.blocks) == 4*cachedBlocks {
			clear(p.blocks)
		}
		frames := make([]Frame, BlockFrames)
		for i := range frames {
			frames[i] = Frame{Tick: world.Tick(start + i), Bodies: p.bodies(start + i)}
		}
		p.blocks[start] = frames
	}
	return &p.blocks[start][number-start]
}

func (p *traceFrames) bodies(frame int) (bodies []Body) {
	for _, thing := range p.cursor.At(frame) {
		bodies = append(bodies, Body{ID: p.avatars[thing.ID].entry(frame).value, Life: thing.Life, Active: true, Health: int32(world.Avatar.Spec().Health),
			Pos: thing.Pos.Scale(p.scale).Add(p.offset), Vel: thing.Vel.Scale(p.scale), Aim: world.Angle(thing.Vel)})
	}
	slices.SortFunc(bodies, func(a, b Body) int { return cmp.Compare(a.ID, b.ID) })
	return bodies
}
