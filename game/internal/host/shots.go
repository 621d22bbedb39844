package host

import (
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/replicate"
)

// Verdicts counts the rulings on the hits that shooters have seen, by cause.
type Verdicts = [world.VerdictCount]int

// firedShot is what became of one of a client's shots, for the claims that its projectiles make later.
type firedShot struct {
	weapon  world.Weapon
	verdict world.Verdict
	strayed bool
	stood   world.Vec // its shooter's true place
}

// sighted is a hit as its shooter saw it.
type sighted struct {
	world.Blow
	shooter, target world.ID
	from, shown     world.Vec
	view            world.Tick
}

// shoot fires a client's shot, unless its weapon is not ready yet. A hit that it claims is judged with lag compensation.
func (h *Host) shoot(p *peer, shot world.Shot) (fired bool) {
	w, b := h.world, p.avatar()
	shot.View, shot.Life = protocol.WholeTick(shot.View, w.Tick), protocol.WholeLife(shot.Life, b.Life)
	if target := w.Body(shot.Target); target != nil {
		shot.TargetLife = protocol.WholeLife(shot.TargetLife, target.Life)
	}
	verdict := w.Shoot(b, shot, world.Tolerance{NoRewind: h.options.NoRewind, MaxRewind: p.wire.MaxRewind(), Explains: func(target *world.Body, shot world.Shot) bool {
		return p.wire.CouldHaveShown(replicate.Sighting{Seen: true, ID: target.ID, Life: target.Life, Tick: shot.View, Shown: shot.Shown})
	}})
	if verdict == world.TooSoon {
		return false
	}
	p.fired[shot.Number] = firedShot{shot.Weapon, verdict, !shot.Weapon.Instant() && w.Strayed(b, shot.From), b.Pos}
	if shot.Target != world.Nobody {
		h.rule(sighted{shot.Blow(), b.ID, shot.Target, shot.From, shot.Shown, shot.View}, verdict)
	} else if verdict == world.Unclaimed && !shot.Weapon.Instant() && !h.options.NoRewind {
		fired := world.Event{Actor: b.ID, Weapon: shot.Weapon, Shot: shot.Number, At: shot.From, Aim: shot.Aim}
		for pellet := range shot.Weapon.Spec().Pellets {
			h.judge.Launch(p.wire, protocol.ProjectileOf(&fired, pellet, w.Terrain, w.Rules), shot.View)
		}
	}
	return true
}

// rule counts a verdict on a hit, and tells the shooter of a refusal.
func (h *Host) rule(hit sighted, verdict world.Verdict) {
	if h.verdicts[hit.Weapon][verdict]++; verdict != world.Counted {
		h.effects = append(h.effects, effect{Event: world.Event{Kind: protocol.Refused, Tick: h.world.Tick, Actor: hit.shooter, Target: world.Nobody, Weapon: hit.Weapon, Amount: int(verdict)}})
	} else if !h.options.NoRewind {
		h.killcams.hits = append(h.killcams.hits, hit)
	}
}

var verdictOf = [...]world.Verdict{replicate.Counts: world.Counted, replicate.Gone: world.AlreadyDead,
	replicate.Unexplained: world.Unexplained, replicate.TooLate: world.TooLate, replicate.OffPath: world.BadAim}

// land takes the end of a client's projectile.
func (h *Host) land(p *peer, r *replicate.Report) {
	b, blow := p.avatar(), protocol.BlowOf(&r.Projectile)
	if b == nil {
		return
	}
	if len(r.Hits) > 0 && r.Hits[0].Ruling == replicate.NoProjectile {
		h.ruleOnUnlaunched(p, blow, r.Hits)
		return
	}
	var scratch [8]world.Claim
	claims := scratch[:0]
	for _, hit := range r.Hits {
		claims = append(claims, world.Claim{Target: hit.ID, Life: hit.Life, Shown: hit.Shown, Direct: hit.Direct, Verdict: verdictOf[hit.Ruling]})
	}
	impact := world.Impact{Blow: blow, From: r.From, Heading: r.Heading, Flown: r.Flown, Early: r.Flown < r.Length,
		Centre: r.BlastAt(r.Flown), Tick: r.Tick, Lag: r.Lag, Strayed: p.fired[blow.Shot].strayed, Stood: p.fired[blow.Shot].stood, More: r.More}
	h.world.Land(b, impact, claims)
	for _, c := range claims {
		from := impact.Centre
		if c.Direct {
			from = impact.From
		}
		h.rule(sighted{blow, b.ID, c.Target, from, c.Shown, r.Tick}, c.Verdict)
	}
}

// ruleOnUnlaunched takes the hits of a projectile whose shot was refused, or which the world flies because lag compensation is off.
func (h *Host) ruleOnUnlaunched(p *peer, blow world.Blow, hits []replicate.Hit) {
	fired := p.fired[blow.Shot]
	blow.Weapon = fired.weapon
	for _, hit := range hits {
		switch seen := (sighted{Blow: blow, shooter: p.self(), target: hit.ID}); {
		case fired.weapon.Instant(): // its shot never came
		case fired.verdict != world.Unclaimed:
			h.rule(seen, fired.verdict)
		case h.options.NoRewind && len(p.unjudged) < maxUnjudged:
			p.unjudged = append(p.unjudged, unjudged{seen, hit.Life})
		}
	}
}

func (h *Host) turret(id world.ID) (replicate.Target, bool) {
	if b := h.world.Body(id); b != nil && b.Kind == world.Turret {
		return replicate.Target{ID: id, Life: b.Life, At: b.Pos, Width: b.Kind.Spec().Width}, true
	}
	return replicate.Target{}, false
}
