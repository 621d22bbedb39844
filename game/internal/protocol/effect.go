package protocol

import "deadreckon/game/internal/world"

// EffectTicks is how long an effect is worth sending again after a loss.
const EffectTicks = world.TickRate

// Serial numbers effects, so that one that is sent again plays once.
type Serial uint16

// Effect is an event that clients show. Its kind is at most world.Took.
type Effect struct {
	world.Event
	Serial Serial
}

func (e *Effect) append(buf []byte, now world.Tick) []byte {
	buf = append(appendU16(buf, e.Serial), byte(e.Kind)<<4|byte(e.Weapon), byte(now.Since(e.Tick)))
	buf = appendCoarse(appendU16(buf, e.Actor), e.At)
	switch e.Kind {
	case world.Fired:
		buf = appendAngle(buf, e.Aim)
		if e.Weapon.Instant() {
			return appendU16(buf, uint16(steps(e.To.Dist(e.At), coarseSteps, 0xFFFF)))
		}
		return append(buf, byte(e.Shot))
	case world.Landed:
		return append(buf, byte(e.Shot), e.Pellet)
	case world.Took:
		return appendU16(buf, e.Target)
	}
	return append(appendU16(buf, e.Target), byte(e.Victim), byte(min(e.Amount, 255)))
}

func (r *reader) effect(now world.Tick) Effect {
	e := Effect{Serial: Serial(r.u16())}
	bits := r.u8()
	e.Kind, e.Weapon, e.Tick = world.EventKind(bits>>4), r.weapon(bits&0xF), now.Add(-int(r.u8()))
	e.Actor, e.Target, e.At = r.id(), world.Nobody, r.coarse()
	switch e.Kind {
	case world.Fired:
		if e.Aim, e.To = r.angle(), e.At; e.Weapon.Instant() {
			e.To = e.At.Add(world.Heading(e.Aim).Scale(float64(r.u16()) / coarseSteps))
		} else {
			e.Shot = world.ShotNumber(r.u8())
		}
	case world.Landed:
		e.Shot, e.Pellet = world.ShotNumber(r.u8()), r.u8()
	case world.Took:
		e.Target = r.body()
	case world.Hurt, world.Destroyed:
		e.Target, e.Victim, e.Amount = r.body(), r.kind(), int(r.u8())
	default:
		r.require(false)
	}
	return e
}
