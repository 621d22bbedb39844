package world

// This file does lag compensation. A client shoots at what its screen shows, which
// is late, and reckoned from updates. Under jitter the host cannot work that view
// out by rewinding the world. So an instant-hit (hitscan) shot comes with a claim:
// what it hit, and where that was shown. The host checks the shooter's place, the
// aim, the range and the walls, and then that the screen could have shown the
// target there. Projectiles have no lag compensation.

const (
	maxRewindTicks = TickRate // how old a shot's view may be
	maxEarlyTicks  = 12       // how far ahead of the host's clock a view or a shot may run, for jitter

	// muzzleSlack is how far a shot may start from the shooter's true path: what
	// a misprediction leaves after a few lost commands.
	muzzleSlack = 24
	aimSlack    = 1 // cells, for quantised positions and angles
)

// Shot is a client's shot, with what it claims to have hit.
type Shot struct {
	Number ShotNumber
	Life   uint8 // the shooter's
	Weapon Weapon
	From   Vec
	Aim    float64

	Target     ID // Nobody, or what an instant hit struck on the shooter's screen
	TargetLife uint8
	Shown      Vec  // where the target was shown
	View       Tick // the tick that the screen showed
}

// Tolerance says which of a shooter's claims the host believes.
type Tolerance struct {
	// Explains reports whether the shooter's screen could have shown a moving target where the shot says.
	Explains func(target *Body, shot Shot) bool
	NoRewind bool // ignore claims, and judge against present true positions
}

// Verdict is the host's ruling on a client's shot.
type Verdict uint8

// The verdicts.
const (
	Unclaimed   Verdict = iota // fired, and no hit was claimed
	Counted                    // the claimed hit counts
	TooSoon                    // the weapon is not ready; try again next tick
	AlreadyDead                // the shooter or the target had died
	Unarmed                    // no such weapon, no ammunition, or the round is over
	BadOrigin                  // the shooter has not been where the shot starts
	BadAim                     // the shot does not pass through the claimed place, or reach it
	Blocked                    // a wall or a door is in the way
	Unexplained                // reckoning could not have shown the target there
	Missed                     // with lag compensation off, the target was no longer there
	VerdictCount
)

// Shoot fires a client's shot with lag compensation, and rules on its claim.
func (w *World) Shoot(b *Body, shot Shot, tolerance Tolerance) Verdict {
	switch {
	case !b.Active || b.Life != shot.Life:
		return AlreadyDead
	case w.Round.Over || !b.Ammo.Has(shot.Weapon):
		return Unarmed
	case !Finite(Vec{X: shot.Aim}):
		return BadAim
	case b.readyAt.Since(w.Tick) > maxEarlyTicks:
		return TooSoon
	}
	w.payForShot(b, shot.Weapon)
	claimed := shot.Target != Nobody && shot.Weapon.Instant()
	if !w.wasNear(b, shot.From) {
		return BadOrigin
	}
	if tolerance.NoRewind || !shot.Weapon.Instant() {
		switch struck := w.fireUncompensated(b, shot); {
		case !claimed:
			return Unclaimed
		case struck != nil && struck.ID == shot.Target:
			return Counted
		}
		return Missed
	}
	verdict, length := Unclaimed, 0.0
	if claimed {
		verdict, length = w.validateHit(b, shot, tolerance)
	}
	if verdict != Counted {
		length = w.Terrain.Ray(shot.From, Heading(shot.Aim), w.Rules.Range(shot.Weapon))
	}
	w.recordShot(b, shot, length)
	if verdict == Counted {
		w.hurt(w.Body(shot.Target), b, shot.Weapon, shot.Weapon.Spec().Damage)
	}
	return verdict
}

// wasNear reports whether b has lately been close to a place, with no wall between.
func (w *World) wasNear(b *Body, place Vec) bool {
	for age := range maxRewindTicks {
		at, ok := w.Was(b, w.Tick.Add(-age))
		if !ok {
			break
		}
		if distance := at.Dist(place); distance <= muzzleSlack && w.Terrain.WallRay(at, place.Sub(at).Unit(), distance) >= distance {
			return true
		}
	}
	return false
}

// validateHit checks a claim's aim, the walls, and the target's path. It returns the shot's length too.
func (w *World) validateHit(shooter *Body, shot Shot, tolerance Tolerance) (Verdict, float64) {
	target := w.Body(shot.Target)
	if target == nil || !target.Active || target.Life != shot.TargetLife {
		return AlreadyDead, 0
	}
	heading := Heading(shot.Aim)
	length, hit := Strike(shot.From, heading, shot.Shown, target.Radius()+aimSlack)
	if !hit || !(length <= w.Rules.Range(shot.Weapon)) || target == shooter || !w.vulnerable(target, shooter.Team) {
		return BadAim, 0
	}
	// A door that has only just closed may still have been open on the shooter's screen.
	reached, _ := w.Terrain.ray(shot.From, heading, length, -aimSlack/10.0, func(b *block) bool {
		return isWall(b) || !b.isOpen && w.Tick.Since(w.Body(b.door).changedAt) >= maxRewindTicks
	})
	if reached < length {
		return Blocked, 0
	}
	if !w.couldHaveSeen(target, shot, tolerance) {
		return Unexplained, 0
	}
	return Counted, length
}

// couldHaveSeen reports whether the shooter's screen could have shown b where the shot says.
func (w *World) couldHaveSeen(b *Body, shot Shot, tolerance Tolerance) bool {
	if age := w.Tick.Since(shot.View); age > maxRewindTicks || age < -maxEarlyTicks {
		return false
	}
	if !b.Kind.Moves() {
		return shot.Shown.Dist(b.Pos) <= aimSlack
	}
	return tolerance.Explains(b, shot)
}
