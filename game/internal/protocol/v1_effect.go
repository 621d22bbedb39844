package protocol

import (
	"math"

	"deadreckon/game/internal/world"
)

// Version 1 packs effects into bits, to a whole cell, and tells each against the one before it.
const (
	placeBits = 10
	nearBits  = 6
	nearReach = 1 << (nearBits - 1)
	aimBits   = 11
)

var (
	serialTiers = []int{0, 2, 16}
	ageTiers    = []int{0, 1, 8}
	idTiers     = []int{5, 10, 16}
	weaponTiers = []int{0, 4}
	lengthTiers = []int{8, 12}
	pelletTiers = []int{0, 8}
)

func wholeCells(p world.Vec) (x, y uint32) {
	return steps(p.X, 1, 1<<placeBits-1), steps(p.Y, 1, 1<<placeBits-1)
}

// effectBefore stands before a state's first effect.
func effectBefore(now world.Tick) *Effect { return &Effect{Event: world.Event{Tick: now}} }

func appendEffects(buf []byte, effects []Effect, now world.Tick) []byte {
	w, last := bitWriter{buf: buf}, effectBefore(now)
	for _, e := range effects {
		e.Weapon = weaponV1(e.Weapon)
		w.effectHead(&e, last)
		w.effectTail(&e)
		*last = e
	}
	return w.buf
}

func (w *bitWriter) effectHead(e, last *Effect) {
	w.tiered(uint32(uint16(e.Serial-last.Serial-1)), serialTiers...)
	w.tiered(uint32(uint8(e.Tick-last.Tick)), ageTiers...)
	if !w.flag(e.Kind == world.Fired) {
		w.put(uint32(e.Kind-world.Landed), 2)
	}
	if !w.flag(e.Actor == last.Actor && e.Weapon == last.Weapon) {
		w.tiered(uint32(e.Actor), idTiers...)
		w.tiered(uint32(e.Weapon), weaponTiers...)
	}
	x, y := wholeCells(e.At)
	lastX, lastY := wholeCells(last.At)
	width := placeBits
	if dx, dy := x-lastX+nearReach, y-lastY+nearReach; w.flag((dx|dy)>>nearBits == 0) {
		x, y, width = dx, dy, nearBits
	}
	w.put(x, width)
	w.put(y, width)
}

func (w *bitWriter) effectTail(e *Effect) {
	switch e.Kind {
	case world.Fired:
		w.put(uint32(turns(e.Aim, 1<<aimBits)), aimBits)
		if e.Weapon.Instant() {
			w.tiered(steps(e.To.Dist(e.At), 1, 0xFFF), lengthTiers...)
		} else {
			w.put(uint32(e.Shot), 8)
		}
	case world.Landed:
		w.put(uint32(e.Shot), 8)
		w.tiered(uint32(e.Pellet), pelletTiers...)
	case world.Took:
		w.tiered(uint32(e.Target), idTiers...)
	default:
		w.tiered(uint32(e.Target), idTiers...)
		w.put(uint32(e.Victim), 3)
		if !w.flag(e.Amount == e.Weapon.Spec().Damage) {
			w.put(uint32(min(e.Amount, 255)), 8)
		}
	}
}

// effectsV1 appends a state's effects to list.
func (r *reader) effectsV1(list []Effect, now world.Tick) []Effect {
	count := r.count(MaxEffects)
	bits, last := bitReader{reader: r}, *effectBefore(now)
	for range count {
		last = bits.effectHead(&last, now)
		bits.effectTail(&last)
		list = append(list, last)
	}
	return list
}

func (r *bitReader) effectHead(last *Effect, now world.Tick) Effect {
	e := Effect{Serial: last.Serial + 1 + Serial(r.tiered(serialTiers...)), Exact: true}
	e.Tick = now.Add(-int(uint8(now-last.Tick) - uint8(r.tiered(ageTiers...))))
	if !r.flag() {
		e.Kind = world.Landed + world.EventKind(r.get(2))
	}
	e.Actor, e.Weapon, e.Target = last.Actor, last.Weapon, world.Nobody
	if !r.flag() {
		e.Actor, e.Weapon = r.tieredID(), r.weapon(uint8(r.tiered(weaponTiers...)))
	}
	width := placeBits
	if r.flag() {
		e.At, width = last.At.Sub(world.Vec{X: nearReach, Y: nearReach}), nearBits
	}
	e.At = e.At.Add(world.Vec{X: float64(r.get(width)), Y: float64(r.get(width))})
	r.require(min(e.At.X, e.At.Y) >= 0 && max(e.At.X, e.At.Y) < 1<<placeBits)
	return e
}

func (r *bitReader) effectTail(e *Effect) {
	switch e.Kind {
	case world.Fired:
		e.Aim, e.To = math.Remainder(float64(r.get(aimBits))/(1<<aimBits), 1)*2*math.Pi, e.At
		if e.Weapon.Instant() {
			e.To = e.At.Add(world.Heading(e.Aim).Scale(float64(r.tiered(lengthTiers...))))
		} else {
			e.Shot = world.ShotNumber(r.get(8))
		}
	case world.Landed:
		e.Shot, e.Pellet = world.ShotNumber(r.get(8)), uint8(r.tiered(pelletTiers...))
	case world.Took:
		e.Target = r.tieredID()
		r.require(e.Target != world.Nobody)
	default:
		e.Target, e.Victim, e.Amount = r.tieredID(), world.Kind(r.get(3)), e.Weapon.Spec().Damage
		r.require(e.Target != world.Nobody && e.Victim.Valid())
		if !r.flag() {
			e.Amount = int(r.get(8))
		}
	}
}

func (r *bitReader) tieredID() world.ID { return r.checked(world.ID(r.tiered(idTiers...))) }
