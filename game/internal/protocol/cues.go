package protocol

import (
	"deadreckon/game/internal/world"
	"deadreckon/net/bitpack"
)

// A client walks its avatar ahead of the host, so a change of speed or a push that began on the host would reach
// it as a correction. Instead the host sends a Cue, and the client says in a Move when it has begun to obey. Both
// then change the motion on the same move, however late the cue came.

// Cue tells a client how a mode wants its avatar to move.
type Cue struct {
	Serial CueSerial
	Motion world.Motion
}

// CueSerial counts one client's cues, and wraps.
type CueSerial uint8

// After reports whether s is the later of two.
func (s CueSerial) After(other CueSerial) bool { return int8(s-other) > 0 }

// Cues are one client's latest.
type Cues struct {
	Newest  CueSerial
	motions [128]world.Motion
}

// Add makes a cue the newest.
func (o *Cues) Add(cue Cue) {
	o.Newest, o.motions[int(cue.Serial)%len(o.motions)] = cue.Serial, cue.Motion
}

// Get returns one that was added lately.
func (o *Cues) Get(serial CueSerial) Cue {
	return Cue{serial, o.motions[int(serial)%len(o.motions)]}
}

const speedBits = 12 // signed

func (o *Cue) Pack(w *bitpack.Writer) {
	if !w.Flag(*o != Cue{}) {
		return
	}
	w.Put(uint32(o.Serial), 8)
	if m := o.Motion; w.Flag(m.Faster != 0) {
		w.Put(uint32(m.Faster), speedBits)
	}
	if m := o.Motion; w.Flag(m.Pushed()) {
		w.Put(uint32(m.Push[0]), speedBits)
		w.Put(uint32(m.Push[1]), speedBits)
		w.Put(uint32(m.Lasts), 4)
	}
}

func (o *Cue) Unpack(r *bitpack.Reader) {
	speed := func() int16 { return int16(bitpack.Widen(r.Get(speedBits), speedBits, uint32(0))) }
	if *o = (Cue{}); !r.Flag() {
		return
	}
	if o.Serial = CueSerial(r.Get(8)); r.Flag() {
		o.Motion.Faster = speed()
	}
	if r.Flag() {
		o.Motion.Push, o.Motion.Lasts = [2]int16{speed(), speed()}, uint8(r.Get(4))
	}
}
