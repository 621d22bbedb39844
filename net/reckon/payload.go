package reckon

import (
	"errors"
	"math"
	"math/bits"
)

var errMalformed = errors.New("positions are cut short, or hold a number that is out of range")

// kind is what a record asks of the receiver.
type kind uint8

const (
	kindUpdate    kind = iota // take this line
	kindHeartbeat             // the same, without hurrying convergence
	kindRepair                // likewise
	kindIntro                 // the same, and here is what the thing is
	kindRemove
	kindDelta // a change to what the receiver holds, for Snapshot and Foresight
)

// identity is what a receiver learns at first sight.
type identity struct {
	life, tag uint8
	epoch     uint8 // tells two appearances apart when the removal between them is lost
	width     uint32
}

const (
	epochBits  = 2
	usualWidth = usualBody * grain
	widthOrder = 6
)

func identify(t *track) identity {
	return identity{t.Life, t.Tag, uint8(t.birth % (1 << epochBits)), uint32(max(0, toGrain(t.Width)))}
}

func (w *bitWriter) identity(who identity) {
	w.Golomb(uint32(who.life), 3)
	w.Golomb(uint32(who.tag), 1)
	w.Put(uint32(who.epoch), epochBits)
	w.Flag(who.width == usualWidth)
	if who.width != usualWidth {
		w.Golomb(who.width, widthOrder)
	}
}

func (r *bitReader) identity() identity {
	who := identity{
		life:  uint8(r.Golomb(3, math.MaxUint8)),
		tag:   uint8(r.Golomb(1, math.MaxUint8)),
		epoch: uint8(r.Get(epochBits)),
		width: usualWidth,
	}
	if !r.Flag() {
		who.width = r.Golomb(widthOrder, maxGrain)
	}
	return who
}

// record is what a payload says about one thing.
type record struct {
	id   ID
	kind kind
	who  identity // for kindIntro
	line wireLine // a sender fills this for every kind; the wire has it for all but kindDelta

	pose  pose       // if the Config asks for one
	accel point      // SDR2
	age   uint32     // Snapshot's kindDelta: ticks since the baseline,
	moved point      // and the way from it
	fix   correction // Foresight
}

// format lays out the bodies of one algorithm's records.
type format interface {
	writeHeader(w *bitWriter)
	readHeader(r *bitReader)
	write(w *bitWriter, rec *record)
	read(r *bitReader, rec *record)
}

// headless is for formats with no header.
type headless struct{}

func (headless) writeHeader(*bitWriter) {}
func (headless) readHeader(*bitReader)  {}

// A payload is the format's header, a shift, then records by rising ID. Each opens with the count of
// IDs skipped, in a Rice code with that shift. Such a code holds a one, so the
// zeros that pad the last byte end the list for free.
const maxShift = 11

// framingBits bounds what the IDs of n records cost, if none is above last.
func framingBits(n int, last ID) int {
	skipped := int(last) + 1 - n
	shift := max(0, min(maxShift, bits.Len(uint(skipped/(n+1)))-1))
	return (n+1)*(shift+1) + skipped>>shift
}

// readPayload appends the payload's records. Reading needs no state, so a
// packet is understood whatever became of the others.
func readPayload(r *bitReader, f format, records []record) ([]record, error) {
	f.readHeader(r)
	shift, next := r.Unary(maxShift), 0
	for !r.Done() {
		id := next + r.Rice(shift, MaxThings)
		if id >= MaxThings {
			return records, errMalformed
		}
		records = append(records, record{id: ID(id)})
		f.read(r, &records[len(records)-1])
		next = id + 1
	}
	if r.Failed() {
		return records, errMalformed
	}
	return records, nil
}

// Orders of the Exp-Golomb codes, which suit an arena of a thousand cells.
const (
	posOrder = 12
	velOrder = 9
)

// lineFormat sends whole lines, for EPADR and the SDR family.
type lineFormat struct {
	headless
	accel bool
}

func (f lineFormat) write(w *bitWriter, rec *record) {
	w.Unary(int(rec.kind))
	if rec.kind == kindRemove {
		return
	}
	if rec.kind == kindIntro {
		w.identity(rec.who)
	}
	w.point(rec.line.pos, posOrder)
	w.optional(rec.line.vel, velOrder)
	if f.accel {
		w.optional(rec.accel, velOrder)
	}
}

func (f lineFormat) read(r *bitReader, rec *record) {
	rec.kind = kind(r.Unary(int(kindRemove)))
	if rec.kind == kindRemove {
		return
	}
	if rec.kind == kindIntro {
		rec.who = r.identity()
	}
	rec.line.pos = r.point(posOrder)
	rec.line.vel = r.optional(velOrder)
	if f.accel {
		rec.accel = r.optional(velOrder)
	}
}
