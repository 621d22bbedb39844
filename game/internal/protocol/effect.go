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
	var scratch [EffectBytes + 1]byte
	w := newWriter(scratch[:0])
	if w.Flag(true); e.Again {
		w.origin(e.Origin, seq)
	}
	w.effect(e, &world.Event{Tick: e.Tick + 1, Actor: ^e.Actor, Target: ^e.Target}, now) // after one that shares nothing with it
	return (w.Len() + 7) / 8
}

func (w *writer) origin(o Origin, seq link.Seq) {
	w.Tiered(uint32(seq-o.Packet), originTiers...)
	w.Tiered(uint32(o.Index), indexTiers...)
}

// effects writes two lists: those sent before, then the new ones.
func (w *writer) effects(effects []Effect, now world.Tick, seq link.Seq) {
	last, again := &world.Event{Tick: now, Actor: world.Nobody, Target: world.Nobody}, true
	for i := range effects {
		e := &effects[i]
		if again && !e.Again {
			again = w.Flag(false)
		}
		if w.Flag(true); again {
			w.origin(e.Origin, seq)
		}
		w.effect(e, last, now)
		last = &e.Event
	}
	if again {
		w.Flag(false)
	}
	w.Flag(false)
}

func (r *reader) effects(list []Effect, now world.Tick, seq link.Seq) []Effect {
	last := world.Event{Tick: now, Actor: world.Nobody, Target: world.Nobody}
	for _, again := range [...]bool{true, false} {
		for r.more(len(list), MaxEffects) {
			e := Effect{Again: again, Origin: Origin{seq, uint8(len(list))}}
			if again {
				e.Origin = Origin{seq - link.Seq(r.Tiered(originTiers...)), uint8(r.Tiered(indexTiers...))}
			}
			r.effect(&e, &last, now)
			list, last = append(list, e), e.Event
		}
	}
	return list
}

func (w *writer) effect(e *Effect, last *world.Event, now world.Tick) {
	for _, kind := range effectKinds[:len(effectKinds)-1] {
		if w.Flag(e.Kind == kind) {
			break
		}
	}
	if !w.Flag(e.Tick == last.Tick) {
		w.Tiered(uint32(uint8(now-e.Tick)), effectAges...)
	}
	if !w.Flag(e.Actor == last.Actor && e.Weapon == last.Weapon) {
		w.bodyID(e.Actor)
		w.weapon(e.Weapon)
	}
	if (e.Kind == world.Fired || e.Kind == world.Landed) && w.Flag(e.Exact) {
		w.place(e.At, 1, placeBits)
	}
	switch e.Kind {
	case world.Fired:
		w.fired(e)
	case world.Landed:
		if w.Put(uint32(e.Shot), shotBits); e.Weapon.Spec().Pellets > 1 {
			w.Tiered(uint32(e.Pellet), smallTiers...)
		}
	case world.Took:
		w.bodyID(e.Target)
	case Refused:
		w.Put(uint32(e.Amount), verdictBits)
	default:
		if !w.Flag(e.Target == last.Target) {
			w.bodyID(e.Target)
		}
		if e.Target >= world.MaxAvatars {
			w.Tiered(uint32(e.Victim), smallTiers...)
		}
		if !w.Flag(e.Amount == e.Weapon.Spec().Damage) {
			w.Put(uint32(min(e.Amount, 255)), 8)
		}
	}
}

func (w *writer) fired(e *Effect) {
	instant := e.Weapon.Instant()
	if instant && w.Flag(e.Target != world.Nobody) {
		if w.bodyID(e.Target); !e.Exact {
			return
		}
	}
	w.direction(e.Aim, aimBitsOf(e))
	if !instant {
		w.Put(uint32(e.Shot), shotBits)
	} else if e.Exact {
		w.Tiered(steps(e.To.Dist(e.At), 1, 0xFFF), rangeTiers...)
	}
}

func aimBitsOf(e *Effect) int {
	if e.Exact {
		return exactAimBits
	}
	return roughAimBits
}

func (r *reader) effect(e *Effect, last *world.Event, now world.Tick) {
	kind := 0
	for kind < len(effectKinds)-1 && !r.Flag() {
		kind++
	}
	e.Kind, e.Tick, e.Actor, e.Weapon, e.Target = effectKinds[kind], last.Tick, last.Actor, last.Weapon, world.Nobody
	if !r.Flag() {
		e.Tick = now.Add(-int(r.Tiered(effectAges...)))
	}
	if !r.Flag() {
		e.Actor, e.Weapon = r.bodyID(), r.weapon()
	}
	if e.Exact = (e.Kind == world.Fired || e.Kind == world.Landed) && r.Flag(); e.Exact {
		e.At = r.place(1, placeBits)
	}
	switch e.Kind {
	case world.Fired:
		r.fired(e)
	case world.Landed:
		if e.Shot = world.ShotNumber(r.Get(shotBits)); e.Weapon.Spec().Pellets > 1 {
			e.Pellet = uint8(r.Tiered(smallTiers...))
		}
	case world.Took:
		e.Target = r.bodyID()
		r.Require(e.Target != world.Nobody)
	case Refused:
		e.Amount = int(r.Get(verdictBits))
		r.Require(e.Amount < int(world.VerdictCount))
	default:
		if e.Target = last.Target; !r.Flag() {
			e.Target = r.bodyID()
		}
		if e.Target >= world.MaxAvatars {
			e.Victim = world.Kind(r.Tiered(smallTiers...))
		}
		r.Require(e.Target != world.Nobody && e.Victim.Valid())
		if e.Amount = e.Weapon.Spec().Damage; !r.Flag() {
			e.Amount = int(r.Get(8))
		}
	}
}

func (r *reader) fired(e *Effect) {
	instant := e.Weapon.Instant()
	if instant && r.Flag() {
		e.Target = r.bodyID()
		if r.Require(e.Target != world.Nobody); !e.Exact {
			return
		}
	}
	e.Aim, e.To = r.direction(aimBitsOf(e)), e.At
	if !instant {
		e.Shot = world.ShotNumber(r.Get(shotBits))
	} else if e.Exact {
		e.To = e.At.Add(world.Heading(e.Aim).Scale(float64(r.Tiered(rangeTiers...))))
	}
}
