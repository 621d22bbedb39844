package replicate

import (
	"math"
	"slices"
	"time"

	"deadreckon/net/bitpack"
	"deadreckon/net/reckon"
)

// maxBlastHits bounds the work that one blast can ask of the host. It is all that an honest client can have waiting.
const maxBlastHits = maxActions * impactTargets

// flightSlack is by how much a hit may follow its shot sooner than the flight takes.
const flightSlack = 50 * time.Millisecond

// ProjectileJudge is the host's end of the players' projectiles.
type ProjectileJudge struct {
	// Fixed, if set, returns a target that never moves and is not among the things, such as a turret.
	Fixed func(reckon.ID) (Target, bool)
	// Stops, if set, reports whether something such as a door could have ended a projectile at a distance.
	// Without it, a blast counts only on a body or at the projectile's Length.
	Stops func(p *Projectile, flown float64) bool

	host    *Host
	impacts *ActionReceiver[impact]
	shots   trigger
	hits    []Hit
}

// trigger is the channel of actions that fires the projectiles.
type trigger interface {
	holds(p *Peer, number ActionNumber) bool
}

// Report is the end of a client's projectile, with the host's rulings.
type Report struct {
	Landing
	Tick reckon.Tick // on which it ended on the shooter's screen
	Lag  int         // ticks by which that screen was ahead of the host at the launch
	// More is set if this only adds to the hits of a blast that has been reported.
	More bool
}

// launched is a projectile that its client has yet to report, or a blast that may have more hits.
type launched struct {
	Projectile
	start reckon.Tick
	lag   int

	ended   bool
	flown   float64
	ruling  Ruling      // of its end
	claimed []reckon.ID // by its blast, so that none is hit twice
}

// JudgeProjectiles opens the other end of [FlyProjectiles], for the projectiles that a channel of actions fires.
func JudgeProjectiles[A comparable](h *Host, shots *ActionReceiver[A]) *ProjectileJudge {
	j := &ProjectileJudge{host: h, impacts: ReceiveActions[impact](h), shots: shots}
	h.onScene = append(h.onScene, func() {
		for _, p := range h.peers {
			p.launched = nil
		}
	})
	return j
}

// Launch notes a projectile that a client has fired, once the game has checked the shot. Left is the tick that the client's screen
// showed, of which the low 16 bits will do. It returns how many ticks ago that was, and false if a hit may not reach back so far.
func (j *ProjectileJudge) Launch(p *Peer, projectile Projectile, left reckon.Tick) (lag int, ok bool) {
	h := j.host
	start := bitpack.Widen(uint32(left-h.shift), sightingTickBits, h.tick)
	if !projectile.sound() {
		h.fail(errBadProjectile)
		return 0, false
	}
	if lag = h.tick.Since(start); !p.timely(start) {
		return lag, false
	}
	p.launched = slices.DeleteFunc(p.launched, func(f launched) bool { return f.ProjectileID == projectile.ProjectileID })
	p.launched = append(p.launched, launched{Projectile: projectile, start: start, lag: max(lag, 0)})
	return max(lag, 0), true
}

// Play hands over each of a client's projectiles that has ended on a body, early or in a blast. Call it on every tick, after playing
// the client's shots. The game acts on each hit whose Ruling is Counts, if its own rules allow: teams, shields, doors and a blast's cover.
//
// A projectile of which the client says nothing hits nothing. A blast is then reported at its Length, so that it can still hurt its owner.
func (j *ProjectileJudge) Play(p *Peer, do func(Report)) {
	h := j.host
	for i := range p.launched {
		p.held = max(p.held, p.launched[i].lag)
	}
	j.impacts.Play(p, func(told impact, _ ActionNumber) bool {
		if j.shots.holds(p, told.shot) {
			return false
		}
		id := ProjectileID{p.Self, told.shot, told.pellet}
		if i := slices.IndexFunc(p.launched, func(f launched) bool { return f.ProjectileID == id && (!f.ended || f.Blast > 0) }); i >= 0 {
			f := &p.launched[i]
			flight := f.ticksTo(told.distance(&f.Projectile, grainOf(h.config)), h.rate)
			if float64(h.tick.Since(f.start)-f.lag+h.rate.ticks(flightSlack)) < flight {
				return false // it takes its time to fly on the host too, however early it is said to have left
			}
			do(j.judge(p, f, &told))
		} else if told.count > 0 {
			do(j.judge(p, &launched{Projectile: Projectile{ProjectileID: id, Speed: 1}, ended: true, ruling: NoProjectile}, &told))
		}
		return true
	})
	p.held = 0
	kept := p.launched[:0]
	for _, f := range p.launched {
		if !f.ended {
			f.flown = f.Length
		}
		switch end := f.endTick(h.rate); {
		case f.Owner != p.Self || f.ended && f.Blast == 0:
		case h.tick.Since(end) <= h.rate.ticks(oldestSighting):
			kept = append(kept, f)
		case !f.ended && f.Blast > 0:
			do(Report{Landing{f.Projectile, f.flown, f.At(f.flown), nil}, end + h.shift, f.lag, false})
		}
	}
	p.launched = kept
}

func (f *launched) endTick(rate tickRate) reckon.Tick {
	return f.start.Add(int(math.Round(f.ticksTo(f.flown, rate))))
}

func (j *ProjectileJudge) judge(p *Peer, f *launched, told *impact) Report {
	h, grain, more := j.host, grainOf(j.host.config), f.ended
	if !more {
		f.ended, f.flown = true, told.distance(&f.Projectile, grain)
		if told.early && !told.direct && (j.Stops == nil || !j.Stops(&f.Projectile, f.flown)) {
			f.ruling = OffPath
		}
	}
	end, tick := f.At(f.flown), f.endTick(h.rate)+h.shift
	j.hits = j.hits[:0]
	for i, t := range told.targets[:told.count] {
		hit := Hit{Sighting{true, t.id, t.life, tick, t.place(end, grain)}, told.direct && i == 0 && !more, f.ruling}
		middle, reach := f.BlastAt(f.flown), f.Blast
		if hit.Direct {
			middle, reach = end, f.Radius
		}
		switch {
		case hit.Ruling != Counts:
		case !hit.Direct && f.Blast == 0 || len(f.claimed) == maxBlastHits || slices.Contains(f.claimed, t.id):
			hit.Ruling = OffPath
		default:
			if f.Blast > 0 {
				f.claimed = append(f.claimed, t.id)
			}
			hit.Ruling = j.rule(p, hit.Sighting, hit.Shown.Dist(middle)-reach-2*grain)
		}
		if hit.Direct && hit.Ruling != Gone { // a blast on a body that has since died is still a blast
			f.ruling = hit.Ruling
		}
		j.hits = append(j.hits, hit)
	}
	return Report{Landing{f.Projectile, f.flown, end, j.hits}, tick, f.lag, more}
}

// rule judges the sighting of a target that must be wide enough to span a gap.
func (j *ProjectileJudge) rule(p *Peer, seen Sighting, gap float64) Ruling {
	var fixed Target
	isFixed := false
	if j.Fixed != nil {
		fixed, isFixed = j.Fixed(seen.ID)
	}
	if !isFixed {
		if ruling := p.Judge(seen); ruling != Counts && ruling != Gone || gap <= j.host.history.width(seen.ID)/2 {
			return ruling
		}
		return OffPath
	}
	switch {
	case !p.timely(seen.Tick - j.host.shift):
		return TooLate
	case seen.Shown.Dist(fixed.At) > 2*grainOf(j.host.config):
		return Unexplained
	case gap > fixed.Width/2:
		return OffPath
	case seen.Life != fixed.Life:
		return Gone
	}
	return Counts
}
