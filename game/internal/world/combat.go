package world

// Select puts a weapon in an avatar's hands, if it has ammunition for it.
func (w *World) Select(b *Body, weapon Weapon) bool {
	if b.Kind != Avatar || !b.Ammo.Has(weapon) {
		return false
	}
	b.Weapon = weapon
	return true
}

// Ready reports whether b could fire now.
func (w *World) Ready(b *Body) bool {
	return b.Active && b.Kind.Spec().Health > 0 && !w.Round.Calm() && w.Tick.Since(b.readyAt) >= 0 && (b.Kind != Avatar || b.Ammo.Has(b.Weapon))
}

// Fire shoots b's weapon along its aim if it is ready, against true positions.
// It is for bodies that the host runs; a client's shot goes to Shoot.
func (w *World) Fire(b *Body) bool {
	if !w.Ready(b) || !Finite(Vec{X: b.Aim}) || !w.roomForShot(b.Weapon) {
		return false
	}
	b.shots++
	shot := Shot{Number: b.shots, Weapon: b.Weapon, From: b.Pos, Aim: b.Aim}
	w.payForShot(b, shot.Weapon)
	w.fireUncompensated(b, shot)
	return true
}

// payForShot starts the cooldown and spends ammunition. An early shot
// pushes the next back, so the rate holds on average.
func (w *World) payForShot(b *Body, weapon Weapon) {
	b.readyAt = w.Tick.Add(max(b.readyAt.Since(w.Tick), 0) + weapon.Spec().Cooldown)
	b.shieldUntil = w.Tick
	b.spend(weapon)
}

func (b *Body) spend(weapon Weapon) {
	b.Ammo.Spend(weapon)
	if b.Kind == Avatar {
		b.Weapon = b.Ammo.Prefer(b.Weapon)
	}
}

// fireUncompensated sends a shot on its way against true positions, and returns what an instant hit struck.
func (w *World) fireUncompensated(b *Body, shot Shot) *Body {
	if !shot.Weapon.Instant() {
		w.recordShot(b, shot, 0, 0)
		w.launch(b, shot)
		return nil
	}
	heading := Heading(shot.Aim)
	struck, length := w.firstHit(b.ID, b.Team, shot.From, heading, w.Terrain.Ray(shot.From, heading, w.Rules.Range(shot.Weapon)), 0)
	w.recordShot(b, shot, length, 0)
	if struck != nil {
		w.hurt(struck, b, shot.Blow(), shot.Weapon.Spec().Damage)
	}
	return struck
}

func (w *World) recordShot(b *Body, shot Shot, length float64, lead int) {
	if !shot.Weapon.Melee() { // the Hurt event says all there is to see
		w.record(Event{Kind: Fired, Actor: b.ID, Target: Nobody, Weapon: shot.Weapon, Shot: shot.Number, Lead: lead,
			At: shot.From, Aim: shot.Aim, To: shot.From.Add(Heading(shot.Aim).Scale(length))})
	}
}

// vulnerable reports whether a team's shots stop at b and hurt it.
func (w *World) vulnerable(b *Body, to Team) bool {
	return b.Active && b.Kind.Spec().Health > 0 && to.Opposes(b.Team) && !w.Shielded(b)
}

// Blow names one pellet of one of a body's shots.
type Blow struct {
	Weapon Weapon
	Shot   ShotNumber
	Pellet uint8
}

// Blow returns the pellet that an event is about.
func (e *Event) Blow() Blow { return Blow{e.Weapon, e.Shot, e.Pellet} }
