package world

// A client's projectile ends where its own screen showed it end. Package replicate checks its
// path, its time and what that screen could have shown. This file checks what only the world knows.

// Impact is the end of a client's projectile.
type Impact struct {
	Blow
	From, Heading Vec
	Flown         float64
	Early         bool // it ended short of its wall or its range
	Centre        Vec  // of its blast
	Tick          Tick // on its shooter's screen
	Lag           int  // ticks by which that screen was ahead of the host
	Strayed       bool // it started off its shooter's true path,
	Stood         Vec  // which was then here
	More          bool // the end has been dealt with, and these are more of its blast's claims
}

// Claim is a body that an Impact hit on its shooter's screen.
type Claim struct {
	Target  ID
	Life    uint8
	Shown   Vec
	Direct  bool    // it was struck, and not just caught in the blast
	Verdict Verdict // Counted if replicate has found no fault; Land has the last word
}

// Land ends one of a client's projectiles, and rules on its claims.
func (w *World) Land(owner *Body, in Impact, claims []Claim) {
	reached, _ := w.Terrain.ray(in.From, in.Heading, in.Flown, -aimSlack/10.0, func(b *block) bool {
		beyond := in.Flown - Vec{X: b.Center().X, Y: b.Center().Y}.Sub(in.From).Dot(in.Heading)
		return !isWall(b) && w.longShut(b, in.Tick.Add(-int(beyond/w.Rules.Speed(in.Weapon)*TickRate)))
	})
	blocked := reached < in.Flown-aimSlack
	if blocked {
		in.Flown, in.Early, in.Centre = reached, true, in.From.Add(in.Heading.Scale(reached-1))
	}
	var struck *Body
	for i := range claims {
		c := &claims[i]
		if c.Verdict = w.ruleOnClaim(owner, &in, c, blocked); c.Verdict == Counted && c.Direct {
			struck = w.Body(c.Target)
		}
	}
	if in.Early && !in.More {
		w.recordLanding(owner.ID, in.Blow, in.From.Add(in.Heading.Scale(in.Flown)), struck)
	}
	for i := range claims {
		switch c, target := &claims[i], w.Body(claims[i].Target); {
		case c.Verdict != Counted:
		case w.Round.Over: // an earlier claim has ended it
			c.Verdict = Unarmed
		case c.Direct:
			w.hurt(target, owner, in.Blow, in.Weapon.Spec().Damage)
		default:
			w.hurt(target, owner, in.Blow, max(int(blastDamage(in.Weapon, in.Centre, target, c.Shown)), 1))
		}
	}
	// The owner's own screen had it where the host has it that much later. A client cannot choose that by being slow to report.
	if at, lived := w.Was(owner, w.Tick.Add(min(in.Tick.Add(in.Lag).Since(w.Tick), 0))); lived && !in.More && in.Weapon.Spec().Splash > 0 {
		w.blastOwner(owner, in.Blow, in.Centre, at)
	}
}

func (w *World) ruleOnClaim(owner *Body, in *Impact, c *Claim, blocked bool) Verdict {
	target := w.Body(c.Target)
	switch verdict := w.StillThere(c.Target, c.Life); {
	case verdict != Counted:
		return verdict
	case w.Round.Calm():
		return Unarmed
	case c.Verdict != Counted:
		return c.Verdict
	case target == owner || !w.vulnerable(target, owner.Team):
		return BadAim
	case blocked || !c.Direct && !w.couldReach(in.Centre, c.Shown.Sub(in.Centre).Unit(), c.Shown.Dist(in.Centre), in.Tick):
		return Blocked
	case in.Strayed && !w.couldHit(in.Stood, in.Weapon, in.Centre, in.Tick):
		return BadOrigin
	}
	return Counted
}

// DoorAt reports whether a screen could lately have shown a closed door stop a projectile at a place.
func (w *World) DoorAt(at, heading Vec) bool {
	_, door := w.Terrain.ray(at, heading, aimSlack, aimSlack, func(b *block) bool {
		return !isWall(b) && (!b.isOpen || w.Tick.Since(w.Body(b.door).changedAt) < 2*maxRewindTicks)
	})
	return door != Nobody
}
