package trace

import (
	"cmp"
	"slices"
	"sort"

	"deadreckon/net/reckon"
)

// Cursor reads a trace's frames. It is fastest going forward.
type Cursor struct {
	runs    []run
	rate    float64 // frames a second
	frame   int64   // at 60 a second
	next    int     // the first run not yet begun
	present []place // by ID
	things  []reckon.Thing
}

// place is how far a run has been read.
type place struct {
	*run
	row int // the last row at or before the tick last asked for
}

// Cursor returns a new cursor, with a frame for each of the 60 ticks in a second.
func (t *Trace) Cursor() *Cursor { return t.CursorAt(reckon.TickRate) }

// CursorAt returns a cursor for a game with another number of ticks a second.
func (t *Trace) CursorAt(tickRate int) *Cursor { return &Cursor{runs: t.runs, rate: float64(tickRate)} }

// FramesAt returns how many frames the trace has at a number of ticks a second.
func (t *Trace) FramesAt(tickRate int) int { return (t.Frames-1)*tickRate/reckon.TickRate + 1 }

// At returns the players present in a frame, sorted by ID, in a slice that is
// valid until the next call. Velocity is the difference from the frame before,
// and zero in a run's first frame. Life changes with each run.
func (c *Cursor) At(frame int) []reckon.Thing {
	now, earlier := float64(frame)*reckon.TickRate/c.rate, float64(frame-1)*reckon.TickRate/c.rate
	c.seek(int64(now))
	c.things = c.things[:0]
	for i := range c.present {
		p := &c.present[i]
		from := earlier
		if from < float64(p.first) {
			from = now
		}
		before, wasAt := p.position(from)
		pos, height := p.position(now)
		c.things = append(c.things, reckon.Thing{ID: p.id, Life: p.life, Pos: pos, Vel: pos.Sub(before).Scale(c.rate), Width: Body,
			Height: height, Climb: (height - wasAt) * c.rate})
	}
	return c.things
}

func (c *Cursor) seek(frame int64) {
	if frame < c.frame {
		c.next, c.present = 0, c.present[:0]
	}
	c.frame = frame
	c.present = slices.DeleteFunc(c.present, func(p place) bool { return p.last < frame })
	for ; c.next < len(c.runs) && c.runs[c.next].first <= frame; c.next++ {
		if r := &c.runs[c.next]; r.last >= frame {
			i, _ := slices.BinarySearchFunc(c.present, r.id, func(p place, id reckon.ID) int { return cmp.Compare(p.id, id) })
			c.present = slices.Insert(c.present, i, place{run: r})
		}
	}
}

// position interpolates. It is fastest when frame rises from call to call.
func (p *place) position(frame float64) (pos reckon.Vec, height float64) {
	tick := frame + float64(p.cut)
	for p.row > 0 && p.rows[p.row].tick() > tick {
		p.row--
	}
	ahead := p.rows[p.row+1:]
	reach := 1
	for reach < len(ahead) && ahead[reach-1].tick() <= tick {
		reach *= 2
	}
	p.row += sort.Search(min(reach, len(ahead)), func(i int) bool { return ahead[i].tick() > tick })
	from := p.rows[p.row]
	if p.row+1 == len(p.rows) {
		return from.pos, from.height
	}
	to := p.rows[p.row+1]
	along := (tick - from.tick()) / (to.tick() - from.tick())
	return from.pos.Lerp(to.pos, along), from.height + (to.height-from.height)*along
}
