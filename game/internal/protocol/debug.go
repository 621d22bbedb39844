package protocol

import (
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// A Truth's limits, which keep it within one datagram.
const (
	MaxSpots = 100
	MaxMarks = 50
)

// Spot is where a thing truly is.
type Spot struct {
	ID   world.ID
	Life uint8
	Pos  world.Vec
}

// Truth is a datagram of true positions, and of the updates sent or found lost since the last one.
type Truth struct {
	Tick  world.Tick
	Eye   world.Vec // where the host measures this observer's distances from
	Spots []Spot
	Marks []reckon.Update
}

// Append encodes t, channel byte included.
func (t *Truth) Append(buf []byte) []byte {
	buf = appendFine(appendU16(append(buf, TruthChannel), ShortTick(t.Tick)), t.Eye)
	buf = append(buf, byte(len(t.Spots)))
	for _, spot := range t.Spots {
		buf = appendFine(append(appendU16(buf, spot.ID), spot.Life), spot.Pos)
	}
	buf = append(buf, byte(len(t.Marks)))
	for _, mark := range t.Marks {
		buf = append(appendCoarse(appendU16(buf, mark.ID), mark.Pos), byte(mark.Cause), byte(mark.Band)&0x7F|bit(mark.Lost, 0x80))
	}
	return buf
}

// Parse decodes what follows the channel byte into t, reusing its slices. Known is any recent tick.
func (t *Truth) Parse(body []byte, known world.Tick) error {
	r := newReader(body)
	t.Tick, t.Eye, t.Spots, t.Marks = ShortTick(r.u16()).Near(known), r.fine(), t.Spots[:0], t.Marks[:0]
	for range r.count(MaxSpots) {
		t.Spots = append(t.Spots, Spot{ID: r.body(), Life: r.u8(), Pos: r.fine()})
	}
	for range r.count(MaxMarks) {
		mark := reckon.Update{ID: r.body(), Pos: r.coarse(), Cause: reckon.Cause(r.u8())}
		bits := r.u8()
		mark.Band, mark.Lost = int(bits&0x7F), bits&0x80 != 0
		t.Marks = append(t.Marks, mark)
	}
	return r.end()
}

// RivalRoom is the most bytes that one rival's positions take in a packet.
const RivalRoom = 40

// RivalAlgorithms returns the algorithms of a Rivals packet, in its order. They are
// the built-in ones, since host and client may have registered different others.
func RivalAlgorithms() []reckon.Algorithm { return rivalAlgorithms }

var rivalAlgorithms = []reckon.Algorithm{reckon.EPADR, reckon.SDR, reckon.SDR2, reckon.Bands, reckon.PVB,
	reckon.Fixed, reckon.Snapshot, reckon.Exact, reckon.Foresight}

// Rivals is the payload of a host's debug packet: one avatar's positions as each algorithm codes them.
type Rivals struct {
	Epoch      Epoch
	Generation uint8 // changes when the streams start afresh
	Subject    world.ID
	Tick       world.Tick
	Positions  [][]byte // in the order of RivalAlgorithms; empty for one with nothing to say
}

// Append encodes v.
func (v *Rivals) Append(buf []byte) []byte {
	buf = appendU16(append(buf, byte(v.Epoch), v.Generation, byte(v.Subject)), ShortTick(v.Tick))
	for _, positions := range v.Positions {
		buf = append(append(buf, byte(len(positions))), positions...)
	}
	return buf
}

// Parse decodes a payload into v, reusing its slice. Known is any recent tick.
func (v *Rivals) Parse(payload []byte, known world.Tick) error {
	r := newReader(payload)
	v.Epoch, v.Generation, v.Subject = Epoch(r.u8()), r.u8(), world.ID(r.u8())
	v.Tick, v.Positions = ShortTick(r.u16()).Near(known), v.Positions[:0]
	for range RivalAlgorithms() {
		v.Positions = append(v.Positions, r.Bytes(r.count(RivalRoom)))
	}
	return r.end()
}
