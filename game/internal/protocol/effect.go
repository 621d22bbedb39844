package protocol

import (
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
)

// EffectTicks is how long an effect is worth sending again after a loss.
const EffectTicks = world.TickRate

// Refused is a kind of effect that is no event of the world: the host tells
// Actor that a hit which it showed does not count. Amount is the world.Verdict.
const Refused world.EventKind = 255

// ShotMask keeps the bits of a shot's number that an effect carries.
const ShotMask = 1<<shotBits - 1

// Origin names an effect by the packet in which it was first sent, and its place among that packet's effects.
type Origin struct {
	Packet link.Seq
	Index  uint8
}

// Effect is an event that clients show. Its kind is at most world.Took, or Refused.
//
// A client already shows the bodies that most effects happen at, so the wire
// leaves out their places: At and To are known only if Exact is set. An instant
// hit that is not exact has either its Aim or the Target that it struck.
type Effect struct {
	world.Event
	Exact  bool
	Again  bool   // it has been sent before. Such effects come first in a State
	Origin Origin // to be encoded only if Again
}

// The widths of the fields, in bits.
const (
	placeBits    = 10
	shotBits     = 6
	exactAimBits = 11
	roughAimBits = 8
	verdictBits  = 4
)

var (
	originTiers = []int{4, 16}
	indexTiers  = []int{3, 8}
	effectAges  = []int{2, 4, 8}
	smallTiers  = []int{3, 8}
	rangeTiers  = []int{9, 12}

	// effectKinds are told by their place here, in unary.
	effectKinds = []world.EventKind{world.Fired, world.Hurt, world.Landed, world.Destroyed, Refused, world.Took}
)

// Size returns the most bytes that e takes in a state of some tick.
func (e *Effect) Size(now world.Tick, seq link.Seq) int {
	var room [EffectBytes + 1]byte
	w := bitWriter{buf: room[:0]}
	if w.flag(true); e.Again {
		w.origin(e.Origin, seq)
	}
	w.effect(e, &world.Event{Tick: e.Tick + 1, Actor: ^e.Actor, Target: ^e.Target}, now) // after one that shares nothing with it
	return len(w.buf)
}

func (w *bitWriter) origin(o Origin, seq link.Seq) {
	w.tiered(uint32(seq-o.Packet), originTiers...)
	w.tiered(uint32(o.Index), indexTiers...)
}

// effects writes two lists: those sent before, then the new ones.
func (w *bitWriter) effects(effects []Effect, now world.Tick, seq link.Seq) {
	last, again := &world.Event{Tick: now, Actor: world.Nobody, Target: world.Nobody}, true
	for i := range effects {
		e := &effects[i]
		if again && !e.Again {
			again = w.flag(false)
		}
		if w.flag(true); again {
			w.origin(e.Origin, seq)
		}
		w.effect(e, last, now)
		last = &e.Event
	}
	if again {
		w.flag(false)
	}
	w.flag(false)
}

func (r *bitReader) effects(list []Effect, now world.Tick, seq link.Seq) []Effect {
	last := world.Event{Tick: now, Actor: world.Nobody, Target: world.Nobody}
	for _, again := range [...]bool{true, false} {
		for r.more(len(list), MaxEffects) {
			e := Effect{Again: again, Origin: Origin{seq, uint8(len(list))}}
			if again {
				e.Origin = Origin{seq - link.Seq(r.tiered(originTiers...)), uint8(r.tiered(indexTiers...))}
			}
			r.effect(&e, &last, now)
			list, last = append(list, e), e.Event
		}
	}
	return list
}

func (w *bitWriter) effect(e *Effect, last *world.Event, now world.Tick) {
	for _, kind := range effectKinds[:len(effectKinds)-1] {
		if w.flag(e.Kind == kind) {
			break
		}
	}
	if !w.flag(e.Tick == last.Tick) {
		w.tiered(uint32(uint8(now-e.Tick)), effectAges...)
	}
	if !w.flag(e.Actor == last.Actor && e.Weapon == last.Weapon) {
		w.bodyID(e.Actor)
		w.arms(e.Weapon)
	}
	if (e.Kind == world.Fired || e.Kind == world.Landed) && w.flag(e.Exact) {
		w.place(e.At, 1, placeBits)
	}
	switch e.Kind {
	case world.Fired:
		w.fired(e)
	case world.Landed:
		if w.put(uint32(e.Shot), shotBits); e.Weapon.Spec().Pellets > 1 {
			w.tiered(uint32(e.Pellet), smallTiers...)
		}
	case world.Took:
		w.bodyID(e.Target)
	case Refused:
		w.put(uint32(e.Amount), verdictBits)
	default:
		if !w.flag(e.Target == last.Target) {
			w.bodyID(e.Target)
		}
		if e.Target >= world.MaxAvatars {
			w.tiered(uint32(e.Victim), smallTiers...)
		}
		if !w.flag(e.Amount == e.Weapon.Spec().Damage) {
			w.put(uint32(min(e.Amount, 255)), 8)
		}
	}
}

func (w *bitWriter) fired(e *Effect) {
	instant := e.Weapon.Instant()
	if instant && w.flag(e.Target != world.Nobody) {
		if w.bodyID(e.Target); !e.Exact {
			return
		}
	}
	w.direction(e.Aim, aimBitsOf(e))
	if !instant {
		w.put(uint32(e.Shot), shotBits)
	} else if e.Exact {
		w.tiered(steps(e.To.Dist(e.At), 1, 0xFFF), rangeTiers...)
	}
}

func aimBitsOf(e *Effect) int {
	if e.Exact {
		return exactAimBits
	}
	return roughAimBits
}

func (r *bitReader) effect(e *Effect, last *world.Event, now world.Tick) {
	kind := 0
	for kind < len(effectKinds)-1 && !r.flag() {
		kind++
	}
	e.Kind, e.Tick, e.Actor, e.Weapon, e.Target = effectKinds[kind], last.Tick, last.Actor, last.Weapon, world.Nobody
	if !r.flag() {
		e.Tick = now.Add(-int(r.tiered(effectAges...)))
	}
	if !r.flag() {
		e.Actor, e.Weapon = r.bodyID(), r.arms()
	}
	if e.Exact = (e.Kind == world.Fired || e.Kind == world.Landed) && r.flag(); e.Exact {
		e.At = r.place(1, placeBits)
	}
	switch e.Kind {
	case world.Fired:
		r.fired(e)
	case world.Landed:
		if e.Shot = world.ShotNumber(r.get(shotBits)); e.Weapon.Spec().Pellets > 1 {
			e.Pellet = uint8(r.tiered(smallTiers...))
		}
	case world.Took:
		e.Target = r.bodyID()
		r.require(e.Target != world.Nobody)
	case Refused:
		e.Amount = int(r.get(verdictBits))
		r.require(e.Amount < int(world.VerdictCount))
	default:
		if e.Target = last.Target; !r.flag() {
			e.Target = r.bodyID()
		}
		if e.Target >= world.MaxAvatars {
			e.Victim = world.Kind(r.tiered(smallTiers...))
		}
		r.require(e.Target != world.Nobody && e.Victim.Valid())
		if e.Amount = e.Weapon.Spec().Damage; !r.flag() {
			e.Amount = int(r.get(8))
		}
	}
}

func (r *bitReader) fired(e *Effect) {
	instant := e.Weapon.Instant()
	if instant && r.flag() {
		e.Target = r.bodyID()
		if r.require(e.Target != world.Nobody); !e.Exact {
			return
		}
	}
	e.Aim, e.To = r.direction(aimBitsOf(e)), e.At
	if !instant {
		e.Shot = world.ShotNumber(r.get(shotBits))
	} else if e.Exact {
		e.To = e.At.Add(world.Heading(e.Aim).Scale(float64(r.tiered(rangeTiers...))))
	}
}
