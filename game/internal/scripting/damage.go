package scripting

import (
	"errors"
	"slices"

	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/world"
)

// While a script waits for damage, the world holds each wound back. The runner offers it to the scripts as
// the behaviours' phase begins, and inflicts it when they have answered, which is normally in the same step.

const (
	// longestHold is the ticks after which a wound is inflicted, even though an overloaded scheduler has not had it answered.
	longestHold = world.TickRate / 4
	mostDamage  = 10000
)

// wounds are those that have been offered, and not yet inflicted.
type wounds struct {
	held  []world.Wound
	first int // the number of held[0]; a behaviour gets its wound's as an argument that it cannot see
}

func (r *Runner) offerWounds() {
	for _, wound := range r.world.TakeWounds() {
		victim, attacker := r.entityOf(wound.Victim).Value(), value{}
		if wound.Attacker != nil {
			attacker = r.entityOf(wound.Attacker).Value()
		}
		if victim.Entity() != nil {
			r.signal(damageEvent, attacker, victim, fromInt(wound.Damage), r.words.value(world.WeaponName(wound.Weapon, wound.Attacker != nil)),
				fromInt(r.wounds.first+len(r.wounds.held)))
		}
		r.wounds.held = append(r.wounds.held, wound)
	}
}

func (r *Runner) inflictWounds() {
	s := &r.wounds
	due := len(s.held)
	if due > 0 && slices.ContainsFunc(r.listeners, func(a *actor) bool { return a.entity.Answering(damageEvent) }) {
		for due > 0 && r.world.Tick.Since(s.held[due-1].Tick) < longestHold {
			due--
		}
	}
	for _, wound := range s.held[:due] {
		r.world.Inflict(wound)
	}
	s.held, s.first = slices.Delete(s.held, 0, due), s.first+due
}

var errNoWound = errors.New("setDamage belongs in a behavior that starts on damage")

func (c call) answersDamage() bool {
	return len(c.task.Args) > len(damageParams) && c.task.Behavior().Trigger.String() == damageEvent
}

func damageRule() yhvml.Builtin {
	return rule("setDamage", takes(intType), "", func(c call) value {
		if !c.answersDamage() {
			return c.fail(errNoWound)
		}
		s := &c.runner.wounds
		i := int(c.task.Args[len(damageParams)].X) - s.first
		if i < 0 {
			return c.fail(errors.New("the damage is already done: call setDamage before any wait or PBehCall"))
		}
		s.held[i].Damage = min(c.intArg(0), mostDamage)
		return value{}
	})
}
