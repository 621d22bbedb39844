package world

// Wound is damage that is about to be done.
type Wound struct {
	Victim   *Body
	Attacker *Body // nil if it was no body, or has left
	Blow
	Damage int
	Tick   Tick // when it was dealt

	victimLife, attackerLife uint8
}

// harm is the Blow of damage that comes from no body. A melee weapon shows no shot.
var harm = Blow{Weapon: Bite}

// WeaponName returns the name of what did some damage, which is empty for a hazard or a script.
func WeaponName(weapon Weapon, hasAttacker bool) string {
	if weapon == harm.Weapon && !hasAttacker {
		return ""
	}
	return weapon.Spec().Name
}

// HoldWounds says whether the damage of weapons and hazards waits for Inflict, so that a mode can change it first.
func (w *World) HoldWounds(hold bool) { w.holding = hold }

// TakeWounds hands over those that have been held since it was last called.
func (w *World) TakeWounds() (held []Wound) {
	held, w.held = w.held, nil
	return held
}

// Inflict does the damage of a wound that was held, unless its victim has died since.
func (w *World) Inflict(wound Wound) {
	victim, attacker := wound.Victim, wound.Attacker
	if attacker != nil && (w.Body(attacker.ID) != attacker || attacker.Kind.IsDrone() && attacker.Life != wound.attackerLife) {
		attacker = nil
	}
	switch {
	case wound.Damage <= 0 || w.Body(victim.ID) != victim || w.StillThere(victim.ID, wound.victimLife) == AlreadyDead:
	case wound.Attacker == nil && wound.Blow == harm:
		w.Harm(victim, wound.Damage)
	default:
		w.damage(victim, attacker, wound.Blow, wound.Damage)
	}
}

// hurt deals a weapon's damage. The attacker is nil if it has left.
func (w *World) hurt(victim, attacker *Body, blow Blow, damage int) {
	if !w.holding {
		w.damage(victim, attacker, blow, damage)
	} else if !w.Round.Calm() {
		wound := Wound{Victim: victim, Attacker: attacker, Blow: blow, Damage: damage, Tick: w.Tick, victimLife: victim.Life}
		if attacker != nil {
			wound.attackerLife = attacker.Life
		}
		w.held = append(w.held, wound)
	}
}

// Burn is Harm for a hazard, whose damage a mode can change.
func (w *World) Burn(b *Body, damage int) {
	if !w.holding {
		w.Harm(b, damage)
	} else if w.vulnerable(b, Loners) && damage > 0 && w.roomForEvent() {
		w.hurt(b, nil, harm, damage)
	}
}

// Harm does damage that comes from no body, and reports whether b could be hurt.
// It makes one event a tick at most, apart from a death.
func (w *World) Harm(b *Body, damage int) bool {
	switch {
	case !w.vulnerable(b, Loners) || w.Round.Calm() || damage <= 0:
		return false
	case b.harmedAt == w.Tick+1 && damage < b.Health:
		b.Health -= damage
	default:
		b.harmedAt = w.Tick + 1
		w.damage(b, nil, harm, min(damage, b.Health))
	}
	return true
}

// Heal adds to a living body's health, up to its full health, and reports whether it added any.
func (w *World) Heal(b *Body, amount int) bool {
	if amount = min(amount, b.MaxHealth()-b.Health); !b.Active || amount <= 0 {
		return false
	}
	b.Health += amount
	return true
}

func (w *World) damage(victim, attacker *Body, blow Blow, damage int) {
	if w.Round.Calm() {
		return
	}
	event := Event{Kind: Hurt, Actor: Nobody, Target: victim.ID, Victim: victim.Kind, Weapon: blow.Weapon, Shot: blow.Shot, Pellet: blow.Pellet,
		Amount: damage, At: victim.Pos}
	if attacker != nil {
		event.Actor, event.Attacker = attacker.ID, attacker.Kind
	}
	w.record(event)
	if victim.Health -= damage; victim.Health > 0 {
		return
	}
	if victim.Control == Puppet {
		victim.Health = victim.MaxHealth()
		return
	}
	w.withdraw(victim)
	event.Kind = Destroyed
	w.record(event)
	if victim.Kind == Avatar {
		if victim.Deaths++; !victim.entry.due {
			victim.entry = entry{due: true, at: w.Tick.Add(RespawnTicks)}
		}
	}
	w.mode.killed(w, victim, attacker)
}
