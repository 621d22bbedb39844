package reckon

import (
	"iter"

	"deadreckon/net/bitpack"
)

// Receiver is the client's half of the stream: it keeps a copy of every thing.
type Receiver interface {
	// Read takes all that Append added to packet p on the host's tick sent.
	// Packets may come in any order, or twice. A malformed payload gives an
	// error and changes nothing. The built-in receivers set aside a payload from
	// over a second in the future, until the clock or later payloads bear it out.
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

	Height, Heading float64 // as shown, if the Config asks for them; Heading is within ±π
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
	hold    hold
}

// follower is the part of a Receiver that differs between algorithms.
type follower interface {
	// take applies a record other than a removal, which may be late or doubled.
	// The replica is fresh if the record begins an appearance.
	take(c *replica, rec *record, fresh bool, now Tick)
	// show sets Shown and Vel.
	show(c *replica, now Tick)
	// lag returns the ticks by which it shows things behind the present.
	lag() float64
}

type receiver struct {
	format     format
	follower   follower
	poses      *poseReceiver // nil if none are sent
	units      units
	move       Mover
	now        Tick
	stepped    bool
	replicas   []replica // by ID
	quarantine quarantine

	records []record // scratch
	reader  bitReader
}

func newReceiver(c Config, f format, follower follower) *receiver {
	r := &receiver{follower: follower, units: c.units(), move: c.inCells().Move}
	r.quarantine.ahead, r.quarantine.behind = farAhead*r.units.rate, farBehind*r.units.rate
	var posed bool
	if r.format, posed = withPoses(c, f); posed {
		r.poses = &poseReceiver{converge: c.inTicks(seconds(c.Param("converge")))}
	}
	return r
}

func (r *receiver) Read(_ Packet, sent Tick, payload []byte) error {
	if len(payload) == 0 {
		return nil
	}
	err := r.parse(payload)
	if err == nil && r.admit(sent, payload) {
		r.applyRecords(sent)
	}
	return err
}

func (r *receiver) parse(payload []byte) (err error) {
	r.reader.Reader = bitpack.NewReader(payload)
	r.records, err = readPayload(&r.reader, r.format, r.records[:0])
	r.reader = bitReader{} // so that the payload is not kept
	return err
}

func (r *receiver) applyRecords(sent Tick) {
	for i := range r.records {
		rec := &r.records[i]
		rec.line.at, rec.pose.at = sent, sent
		r.replicas = grown(r.replicas, int(rec.id)+1)
		r.apply(&r.replicas[rec.id], rec)
	}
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
	if !fresh && c.shownAt != now {
		r.show(c, now, false)
	}
	r.follower.take(c, rec, fresh, now)
	if r.poses != nil {
		r.poses.take(c, rec.pose, fresh, now, r.follower.lag())
	}
	r.show(c, now, true)
}

func (r *receiver) Step(now Tick) {
	r.now, r.stepped = now, true
	r.release(now)
	for i := range r.replicas {
		if c := &r.replicas[i]; c.present {
			r.show(c, r.notBefore(c.newest), false)
		}
	}
}

// show places a copy for a tick. After news, one that does not converge may jump.
func (r *receiver) show(c *replica, now Tick, news bool) {
	before, ticks := c.Shown, now.Since(c.shownAt)
	c.shownAt = now
	r.follower.show(c, now)
	if r.poses != nil {
		r.poses.show(c, now, r.follower.lag())
	}
	if news && !c.Converging {
		ticks = -1
	}
	if r.move != nil {
		r.keepOutOfWalls(c, before, ticks)
	}
}

func (r *receiver) Copy(id ID) (Copy, bool) {
	if int(id) >= len(r.replicas) || !r.replicas[id].present {
		return Copy{}, false
	}
	return r.units.copy(r.replicas[id].Copy), true
}

func (r *receiver) Copies() iter.Seq[Copy] {
	return func(yield func(Copy) bool) {
		for i := range r.replicas {
			if c := &r.replicas[i]; c.present && !yield(r.units.copy(c.Copy)) {
				return
			}
		}
	}
}
