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
	frame   int64
	next    int     // the first run not yet begun
	present []place // by ID
	things  []reckon.Thing
}

// place is how far a run has been read.
type place struct {
	*run
	row int // the last row at or before the tick last asked for
}

// Cursor returns a new cursor.
func (t *Trace) Cursor() *Cursor { return &Cursor{runs: t.runs} }

// At returns the players present in a frame, sorted by ID, in a slice that is
// valid until the next call. Velocity is the difference from the frame before,
// and zero in a run's first frame. Life changes with each run.
func (c *Cursor) At(frame int) []reckon.Thing {
	c.seek(int64(frame))
	c.things = c.things[:0]
	for i := range c.present {
		p := &c.present[i]
		before := p.position(max(c.frame-1, p.first))
		pos := p.position(c.frame)
		c.things = append(c.things, reckon.Thing{ID: p.id, Life: p.life, Pos: pos, Vel: pos.Sub(before).Scale(reckon.TickRate), Width: Body})
	}
	return c.things
}

func (c *Cursor) seek(frame int64) {
	if frame <= c.frame {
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

// position interpolates; frame never decreases from call to call.
func (p *place) position(frame int64) reckon.Vec {
	tick := float64(frame + p.cut)
	ahead := p.rows[p.row+1:]
	reach := 1
	for reach < len(ahead) && ahead[reach-1].tick() <= tick {
		reach *= 2
	}
	p.row += sort.Search(min(reach, len(ahead)), func(i int) bool { return ahead[i].tick() > tick })
	from := p.rows[p.row]
	if p.row+1 == len(p.rows) {
		return from.pos
	}
	to := p.rows[p.row+1]
	return from.pos.Lerp(to.pos, (tick-from.tick())/(to.tick()-from.tick()))
}
