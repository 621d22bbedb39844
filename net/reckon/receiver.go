package reckon

import "iter"

// Receiver is the client's half of the stream: it keeps a copy of every thing.
type Receiver interface {
	// Read takes all that Append added to packet p on the host's tick sent.
	// Packets may come in any order, or twice. A malformed payload gives an
	// error and changes nothing.
	Read(p Packet, sent Tick, payload []byte) error
	// Step moves the copies to now, the client's estimate of the host's present
	// tick. It normally rises by one, and may jump.
	Step(now Tick)
	// Copy returns the copy of one thing.
	Copy(ID) (Copy, bool)
	// Copies yields every copy, by rising ID.
	Copies() iter.Seq[Copy]
}

// Copy is what an observer believes about a thing, and where to draw it.
type Copy struct {
	ID         ID
	Life, Tag  uint8
	Width      float64
	Shown, Vel Vec  // where to draw it, and how fast that place is moving
	Line       Line // the newest update
	Converging bool // Shown is on its way to the line
	Level      int  // of the latest convergence
	From, To   Vec  // its segment
}

// replica is all that a Receiver keeps about one ID. It outlives its thing, so
// that a late update cannot bring the thing back.
type replica struct {
	Copy
	who     identity
	newest  Tick // of any record, a removal included
	heard   bool // newest is set
	present bool
	shownAt Tick
	blend   blend
	walker  walker
}

// follower is the part of a Receiver that differs between algorithms.
type follower interface {
	// take applies a record other than a removal, which may be late or doubled.
	// The replica is fresh if the record begins an appearance.
	take(c *replica, rec *record, fresh bool, now Tick)
	// show sets Shown and Vel.
	show(c *replica, now Tick)
}

type receiver struct {
	format   format
	follower follower
	move     Mover
	now      Tick
	stepped  bool
	replicas []replica // by ID

	records []record // scratch
	reader  bitReader
}

// NewReceiver returns the Receiver for a Sender with the same Config.
func NewReceiver(c Config) (Receiver, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	r := &receiver{format: formatOf(c.Algorithm), move: c.Move}
	switch c.Algorithm {
	case Snapshot:
		r.follower = newInterpolator(c)
	case Foresight:
		r.follower = &corrector{converger: newConverger(c)}
	default:
		r.follower = newConverger(c)
	}
	return r, nil
}

func (r *receiver) Read(_ Packet, sent Tick, payload []byte) error {
	if len(payload) == 0 {
		return nil
	}
	var err error
	r.reader = bitReader{buf: payload}
	r.records, err = readPayload(&r.reader, r.format, r.records[:0])
	r.reader.buf = nil
	if err != nil {
		return err
	}
	for i := range r.records {
		rec := &r.records[i]
		rec.line.at = sent
		r.replicas = grown(r.replicas, int(rec.id)+1)
		r.apply(&r.replicas[rec.id], rec)
	}
	return nil
}

// notBefore returns the present, which cannot be earlier than a tick heard of.
func (r *receiver) notBefore(heard Tick) Tick {
	if r.stepped && r.now.Since(heard) > 0 {
		return r.now
	}
	return heard
}

func (r *receiver) apply(c *replica, rec *record) {
	late := c.heard && rec.line.at.Since(c.newest) <= 0
	if !late {
		c.heard, c.newest = true, rec.line.at
	}
	fresh := !late && rec.kind == kindIntro && (!c.present || c.who != rec.who)
	switch {
	case rec.kind == kindRemove:
		c.present = c.present && late
		return
	case fresh:
		*c = replica{heard: true, newest: c.newest, present: true, who: rec.who}
		c.Copy = Copy{ID: rec.id, Life: rec.who.life, Tag: rec.who.tag, Width: float64(rec.who.width) / grain, Shown: rec.line.pos.cells()}
	case !c.present:
		return
	}
	now := r.notBefore(c.newest)
	r.follower.take(c, rec, fresh, now)
	r.show(c, now)
}

func (r *receiver) Step(now Tick) {
	r.now, r.stepped = now, true
	for i := range r.replicas {
		if c := &r.replicas[i]; c.present {
			r.show(c, r.notBefore(c.newest))
		}
	}
}

func (r *receiver) show(c *replica, now Tick) {
	before := c.Shown
	c.shownAt = now
	r.follower.show(c, now)
	if r.move != nil {
		c.Shown = outsideWalls(r.move, c, before)
	}
}

// outsideWalls returns the nearest to c.Shown that a body gets, from where it
// was last shown or, if that is the wrong side of a wall, from its line's start.
func outsideWalls(move Mover, c *replica, before Vec) Vec {
	const reached = 1.0 / grain
	slid := move(before, c.Shown.Sub(before), c.Width)
	short := slid.Dist(c.Shown)
	if short < reached {
		return slid
	}
	if other := move(c.Line.Pos, c.Shown.Sub(c.Line.Pos), c.Width); other.Dist(c.Shown) < short-reached {
		return other
	}
	return slid
}

func (r *receiver) Copy(id ID) (Copy, bool) {
	if int(id) >= len(r.replicas) || !r.replicas[id].present {
		return Copy{}, false
	}
	return r.replicas[id].Copy, true
}

func (r *receiver) Copies() iter.Seq[Copy] {
	return func(yield func(Copy) bool) {
		for i := range r.replicas {
			if c := &r.replicas[i]; c.present && !yield(c.Copy) {
				return
			}
		}
	}
}
