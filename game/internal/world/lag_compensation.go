package world

// This file does lag compensation. A client shoots at what its screen shows, which
// is late, and reckoned from updates. Under jitter the host cannot work that view
// out by rewinding the world. So an instant-hit (hitscan) shot comes with a claim:
// what it hit, and where that was shown. The host checks the shooter's place, the
// aim, the range and the walls, and then that the screen could have shown the
// target there. A projectile makes its claim when it ends; see impacts.go.

const (
	maxRewindTicks = TickRate // how old any client's view may be
	maxEarlyTicks  = 12       // how far ahead of the host's clock a view or a shot may run, for jitter

	// muzzleSlack is how far a shot may start from the shooter's true path: what
	// a misprediction leaves after a few lost commands.
	muzzleSlack = 24
	// After a stall, a client has walked where the host has not. Its shot may start this far off, if it
	// ends where one from the true place could have, so that a changed client gains no target by that.
	farthestStray = 180
	aimSlack      = 1 // cells, for quantised positions and angles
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

// Blow returns its first pellet, which is all of an instant hit.
func (s Shot) Blow() Blow { return Blow{Weapon: s.Weapon, Shot: s.Number} }

// Tolerance says which of a shooter's claims the host believes.
type Tolerance struct {
	// Explains reports whether the shooter's screen could have shown a moving target where the shot says.
	Explains  func(target *Body, shot Shot) bool
	MaxRewind int  // how many ticks old this client's view may be
	NoRewind  bool // ignore claims, and judge against present true positions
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
	Moved                      // a script had put the shooter or the target elsewhere
	TooLate                    // the view was too old, or in the future
	VerdictCount
)

// Shoot fires a client's shot with lag compensation, and rules on its claim. If a projectile's
// verdict is Unclaimed, it is the caller's to follow, unless lag compensation is off.
func (w *World) Shoot(b *Body, shot Shot, tolerance Tolerance) Verdict {
	switch there := w.StillThere(b.ID, shot.Life); {
	case there != Counted:
		return there
	case w.Round.Calm() || !w.hadLately(b, shot.Weapon, tolerance.MaxRewind):
		return Unarmed
	case !Finite(Vec{X: shot.Aim}):
		return BadAim
	}
	// The shots of a stall arrive together. Were all to wait for the weapon, those that follow would be late for as long
	// as the trigger is held. So one that can no longer hit anything costs only its ammunition.
	claimed, early := shot.Target != Nobody && shot.Weapon.Instant(), b.readyAt.Since(w.Tick) > maxEarlyTicks
	switch missed := shot.Weapon.Instant() && !claimed; {
	case missed && early:
		b.spend(shot.Weapon)
		return Unclaimed
	case !missed && !w.timely(shot.View, tolerance):
		b.spend(shot.Weapon)
		return TooLate
	case early:
		return TooSoon
	}
	w.payForShot(b, shot.Weapon)
	strayed := w.Strayed(b, shot.From)
	if strayed && (tolerance.NoRewind || !(shot.From.Dist(b.Pos) <= farthestStray)) {
		return BadOrigin
	}
	if tolerance.NoRewind {
		switch struck := w.fireUncompensated(b, shot); {
		case !claimed:
			return Unclaimed
		case struck != nil && struck.ID == shot.Target:
			return Counted
		}
		return Missed
	}
	if !shot.Weapon.Instant() {
		if strayed && !w.timely(shot.View.Add(-int(shot.From.Dist(b.Pos)/w.Rules.Speed(shot.Weapon)*TickRate)), tolerance) {
			return TooLate // a head start in place is one in time
		}
		w.recordShot(b, shot, 0, max(w.Tick.Since(shot.View), 0))
		return Unclaimed
	}
	verdict, length := Unclaimed, 0.0
	if claimed {
		verdict, length = w.validateHit(b, shot, tolerance)
	}
	if verdict == Counted && strayed && !w.couldHit(b.Pos, shot.Weapon, shot.From.Add(Heading(shot.Aim).Scale(length)), w.Tick) {
		verdict = BadOrigin
	}
	if verdict != Counted {
		length = w.Terrain.Ray(shot.From, Heading(shot.Aim), w.Rules.Range(shot.Weapon))
	}
	w.recordShot(b, shot, length, 0)
	if verdict == Counted {
		w.hurt(w.Body(shot.Target), b, shot.Blow(), shot.Weapon.Spec().Damage)
	}
	return verdict
}

// StillThere returns Counted if a body still has a life, and otherwise why it has not.
func (w *World) StillThere(id ID, life uint8) Verdict {
	switch b := w.Body(id); {
	case b == nil || !b.Active || b.Life-life > b.moves:
		return AlreadyDead
	case b.Life != life:
		return Moved
	}
	return Counted
}

func (w *World) timely(view Tick, tolerance Tolerance) bool {
	age := w.Tick.Since(view)
	return age <= tolerance.MaxRewind && age >= -maxEarlyTicks
}

// Strayed reports whether a shot starts from a place that b has not lately been close to, or only across a wall.
func (w *World) Strayed(b *Body, place Vec) bool {
	for age := range maxRewindTicks {
		at, ok := w.Was(b, w.Tick.Add(-age))
		if !ok {
			break
		}
		if distance := at.Dist(place); distance <= muzzleSlack && w.Terrain.WallRay(at, place.Sub(at).Unit(), distance) >= distance {
			return false
		}
	}
	return true
}

// couldHit reports whether a weapon could have reached a place from another.
func (w *World) couldHit(from Vec, weapon Weapon, at Vec, view Tick) bool {
	return from.Dist(at) <= w.Rules.Range(weapon) && w.couldReach(from, at.Sub(from).Unit(), from.Dist(at), view)
}

// validateHit checks a claim's aim, the walls, and the target's path. It returns the shot's length too.
func (w *World) validateHit(shooter *Body, shot Shot, tolerance Tolerance) (Verdict, float64) {
	target := w.Body(shot.Target)
	if verdict := w.StillThere(shot.Target, shot.TargetLife); verdict != Counted {
		return verdict, 0
	}
	heading := Heading(shot.Aim)
	length, hit := Strike(shot.From, heading, shot.Shown, target.Radius()+aimSlack)
	if !hit || !(length <= w.Rules.Range(shot.Weapon)) || target == shooter || !w.vulnerable(target, shooter.Team) {
		return BadAim, 0
	}
	switch {
	case !w.couldReach(shot.From, heading, length, w.Tick):
		return Blocked, 0
	case target.Kind.Moves() && !tolerance.Explains(target, shot), !target.Kind.Moves() && !(shot.Shown.Dist(target.Pos) <= aimSlack):
		return Unexplained, 0
	}
	return Counted, length
}

// couldReach reports whether a screen could have shown a straight line as clear on a tick.
func (w *World) couldReach(from, heading Vec, length float64, view Tick) bool {
	reached, _ := w.Terrain.ray(from, heading, length, -aimSlack/10.0, func(b *block) bool { return isWall(b) || w.longShut(b, view) })
	return reached >= length
}

// longShut reports whether every screen showed a door as closed on a tick. One that has only just closed may still have been open there.
func (w *World) longShut(door *block, view Tick) bool {
	return !door.isOpen && view.Since(w.Body(door.door).changedAt) >= maxRewindTicks
}
