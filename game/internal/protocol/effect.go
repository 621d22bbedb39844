package protocol

import (
	"deadreckon/game/internal/world"
	"deadreckon/net/bitpack"
)

// Refused is a kind of effect that is no event of the world: the host tells
// Actor that a hit which it showed does not count. Amount is the world.Verdict.
const Refused world.EventKind = 255

// ShotMask keeps the bits of a shot's number that an effect carries.
const ShotMask = 1<<shotBits - 1

// Effect is an event that clients show. Its kind is at most world.Took, or Refused. Its Tick travels beside it.
//
// A client already shows the bodies that most effects happen at, so the wire
// leaves out their places: At, To and Lead are known only if Exact is set. An instant
// hit that is not exact has either its Aim or the Target that it struck.
type Effect struct {
	world.Event
	Exact bool
	OnYou bool // a Landed struck the client's own avatar
}

// The widths of the fields, in bits.
const (
	placeBits    = 10
	shotBits     = 6
	exactAimBits = 11
	roughAimBits = 8
	verdictBits  = 4
	damageBits   = 10

	maxLead = 1<<6 - 1
)

var (
	smallTiers = []int{3, 8}
	rangeTiers = []int{9, 12}
	leadTiers  = []int{0, 3, 6}

	// effectKinds are told by their place here, in unary.
	effectKinds = []world.EventKind{world.Fired, world.Hurt, world.Landed, world.Destroyed, Refused, world.Took}
)

// PackAfter implements replicate.Follower, since a shot, its wounds and its kill share their bodies.
func (e *Effect) PackAfter(bits *bitpack.Writer, last *Effect) {
	w := writer{bits}
	for _, kind := range effectKinds[:len(effectKinds)-1] {
		if w.Flag(e.Kind == kind) {
			break
		}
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
		w.Flag(e.OnYou)
		if w.Put(uint32(e.Shot), shotBits); e.Weapon.Spec().Pellets > 1 {
			w.Tiered(uint32(e.Pellet), smallTiers...)
		}
	case world.Took:
		w.bodyID(e.Target)
	case Refused:
		w.Put(uint32(e.Amount), verdictBits)
	default:
		if !w.Flag(e.Target == last.toldTarget()) {
			w.bodyID(e.Target)
		}
		if e.Target >= world.MaxAvatars {
			w.Tiered(uint32(e.Victim), smallTiers...)
		}
		if !w.Flag(e.Amount == e.Weapon.Spec().Damage) {
			w.Put(uint32(min(e.Amount, world.MostHealth)), damageBits)
		}
	}
}

// toldTarget returns the Target as the client has it.
func (e *Effect) toldTarget() world.ID {
	if e.Kind == world.Landed || e.Kind == Refused || e.Kind == world.Fired && !e.Weapon.Instant() {
		return world.Nobody
	}
	return e.Target
}

func (w writer) fired(e *Effect) {
	instant := e.Weapon.Instant()
	if instant && w.Flag(e.Target != world.Nobody) {
		if w.bodyID(e.Target); !e.Exact {
			return
		}
	}
	w.direction(e.Aim, aimBitsOf(e))
	if !instant {
		if w.Put(uint32(e.Shot), shotBits); e.Exact {
			w.Tiered(uint32(min(e.Lead, maxLead)), leadTiers...)
		}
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

func (e *Effect) UnpackAfter(bits *bitpack.Reader, last *Effect) {
	r, kind := reader{bits}, 0
	for kind < len(effectKinds)-1 && !r.Flag() {
		kind++
	}
	*e = Effect{Event: world.Event{Kind: effectKinds[kind], Actor: last.Actor, Weapon: last.Weapon, Target: world.Nobody}}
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
		if e.OnYou, e.Shot = r.Flag(), world.ShotNumber(r.Get(shotBits)); e.Weapon.Spec().Pellets > 1 {
			e.Pellet = uint8(r.Tiered(smallTiers...))
		}
	case world.Took:
		e.Target = r.bodyID()
		r.Require(e.Target != world.Nobody)
	case Refused:
		e.Amount = int(r.Get(verdictBits))
		r.Require(e.Amount < int(world.VerdictCount))
	default:
		if e.Target = last.toldTarget(); !r.Flag() {
			e.Target = r.bodyID()
		}
		if e.Target >= world.MaxAvatars {
			e.Victim = world.Kind(r.Tiered(smallTiers...))
		}
		r.Require(e.Target != world.Nobody && e.Victim.Valid())
		if e.Amount = e.Weapon.Spec().Damage; !r.Flag() {
			e.Amount = int(r.Get(damageBits))
		}
	}
}

func (r reader) fired(e *Effect) {
	instant := e.Weapon.Instant()
	if instant && r.Flag() {
		e.Target = r.bodyID()
		if r.Require(e.Target != world.Nobody); !e.Exact {
			return
		}
	}
	e.Aim, e.To = r.direction(aimBitsOf(e)), e.At
	if !instant {
		if e.Shot = world.ShotNumber(r.Get(shotBits)); e.Exact {
			e.Lead = int(r.Tiered(leadTiers...))
		}
	} else if e.Exact {
		e.To = e.At.Add(world.Heading(e.Aim).Scale(float64(r.Tiered(rangeTiers...))))
	}
}
