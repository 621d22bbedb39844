package reckon

import (
	"math"
	"math/bits"
	"time"
)

func init() {
	Register(Spec{Name: Snapshot, Summary: "states at a fixed rate, shown in the past, as in most shooters",
		Params: standard("interval", "delay"), Causes: []Cause{Periodic, Repair, FirstSight},
		Defaults: func(c *Config) { c.Interval, c.Delay = time.Second/20, 100*time.Millisecond },
		NewSender: func(c Config, scene *Scene) (Sender, error) {
			r := &snapshotRule{}
			s := newSender(c, scene, &r.format)
			r.fixedRule, s.rule, s.heartbeat = fixedRule{lineRule{s.tracker}, Tick(c.wholeTicks(c.Interval))}, r, 0
			return s, nil
		},
		NewReceiver: func(c Config) (Receiver, error) { return newReceiver(c, &snapshotFormat{}, newInterpolator(c)), nil }})
}

const (
	// snapshotGrain is the step of Snapshot's positions, in the wire's grain: half a cell.
	snapshotGrain = 2
	// A baseline is one of the last baselineWindow samples sent. A receiver
	// keeps twice as many, so a sample too late to decode is too old to become one.
	baselineWindow = 16
	maxOrder       = 15
)

// sample is a position on a tick, in steps of snapshotGrain.
type sample struct {
	at  Tick
	pos point
}

func coarse(p point) point { return point{p.x / snapshotGrain, p.y / snapshotGrain} }

func fine(p point) point {
	return point{clampGrain(int64(p.x) * snapshotGrain), clampGrain(int64(p.y) * snapshotGrain)}
}

// baseline is the newest sample of a thing that the observer has acknowledged.
type baseline struct {
	sample
	behind uint16 // samples sent since
	same   uint8  // equal samples sent in a row since the last loss, up to 2, which show a rest
}

// snapshotRule sends, at each interval, every position that has changed.
type snapshotRule struct {
	fixedRule
	format    snapshotFormat
	baselines []baseline // by ID
	lastAcked Tick
	typical   float64 // a running mean of the deltas' size
}

func (r *snapshotRule) step() {
	r.baselines = grown(r.baselines, len(r.tracks))
	r.format.usualAge = uint32(max(0, min(math.MaxUint8, r.now.Since(r.lastAcked))))
	r.format.order = min(maxOrder, bits.Len(uint(r.typical*1.5)))
}

func (r *snapshotRule) review(s *subject) (Cause, float64) {
	if r.now%r.interval != 0 || r.baselines[s.ID].same == 2 && fine(coarse(s.wirePos)) == s.pair.line.pos && !s.poseChanged {
		return noCause, 0
	}
	return Periodic, pendingUrgency
}

func (r *snapshotRule) compose(rec *record, s *subject) {
	pos, base := coarse(s.wirePos), &r.baselines[rec.id]
	rec.line = wireLine{at: r.now, pos: fine(pos)}
	switch {
	case rec.kind == kindIntro:
	case base.behind < baselineWindow:
		rec.kind, rec.age, rec.moved = kindDelta, uint32(r.now.Since(base.at)), pos.sub(base.pos)
	default:
		rec.kind = kindUpdate
	}
}

func (r *snapshotRule) sent(rec *record, p *pair) {
	base := &r.baselines[rec.id]
	if !p.told || rec.line.pos != p.line.pos {
		base.same = 0
	}
	base.same, base.behind = min(2, base.same+1), min(baselineWindow, base.behind+1)
	if rec.kind == kindDelta {
		r.typical += ((math.Abs(float64(rec.moved.x))+math.Abs(float64(rec.moved.y)))/2 - r.typical) / 16
	}
}

func (r *snapshotRule) resolved(note receipt, sent Tick, acked bool, p *pair) bool {
	if base := &r.baselines[note.id]; acked {
		base.sample, base.behind, r.lastAcked = sample{sent, coarse(note.pos)}, p.inFlight, sent
	} else {
		base.same = 0
	}
	return r.lineRule.resolved(note, sent, acked, p)
}

// snapshotFormat names, once a packet, the age of most baselines and the size of most deltas.
type snapshotFormat struct {
	usualAge uint32
	order    int
}

// The kinds of a Snapshot record, in unary.
const (
	snapUsual = iota
	snapAged
	snapWhole
	snapIntro
	snapRemove
)

const ageOrder = 3

func (f *snapshotFormat) writeHeader(w *bitWriter) {
	w.Golomb(f.usualAge, ageOrder)
	w.Put(uint32(f.order), 4)
}

func (f *snapshotFormat) readHeader(r *bitReader) {
	f.usualAge, f.order = r.Golomb(ageOrder, math.MaxUint8), int(r.Get(4))
}

func (f *snapshotFormat) write(w *bitWriter, rec *record) {
	switch {
	case rec.kind == kindRemove:
		w.Unary(snapRemove)
	case rec.kind == kindDelta && rec.age == f.usualAge:
		w.Unary(snapUsual)
		w.point(rec.moved, f.order)
	case rec.kind == kindDelta:
		w.Unary(snapAged)
		w.Golomb(rec.age, ageOrder)
		w.point(rec.moved, f.order)
	case rec.kind == kindIntro:
		w.Unary(snapIntro)
		w.identity(rec.who)
		w.point(coarse(rec.line.pos), posOrder-1)
	default:
		w.Unary(snapWhole)
		w.point(coarse(rec.line.pos), posOrder-1)
	}
}

func (f *snapshotFormat) read(r *bitReader, rec *record) {
	switch r.Unary(snapRemove) {
	case snapUsual:
		rec.kind, rec.age, rec.moved = kindDelta, f.usualAge, r.point(f.order)
	case snapAged:
		rec.kind, rec.age, rec.moved = kindDelta, r.Golomb(ageOrder, math.MaxUint32), r.point(f.order)
	case snapWhole:
		rec.line.pos = fine(r.point(posOrder - 1))
	case snapIntro:
		rec.kind, rec.who, rec.line.pos = kindIntro, r.identity(), fine(r.point(posOrder-1))
	case snapRemove:
		rec.kind = kindRemove
	}
}
