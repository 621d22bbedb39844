package replicate

import (
	"math"
	"slices"
	"time"

	"deadreckon/net/reckon"
)

// A client draws its own body ahead of the host, and hears of another's projectile late. Drawn where the host has it, that
// projectile would often miss on this screen, and hit all the same. So one that could hit the player is drawn as far ahead
// as their body is. If it had already passed when word of it came, it is aimed afresh, to pass the player now as it did then.

const (
	// endedTime is how long word of a projectile's end waits for word of its start, which it may have overtaken.
	endedTime = 2 * time.Second
	// A projectile leaves its muzzle when it is heard of, and makes up the lost time within catchUpTime,
	// or by when it reaches the player. It takes at least leastWarning to get there, so that it is seen.
	catchUpTime, leastWarning = 150 * time.Millisecond, 50 * time.Millisecond
	// A shooter sees the player late by the algorithm's delay, and after a turn by about its convergence time divided by this.
	trailShare = 2
)

// incoming is another's projectile.
type incoming struct {
	flight
	harmful bool
	struck  bool    // the host has said that it hit the player
	level   float64 // the distance at which it passes the player
	slope   float64 // how far it is drawn aside, for each unit that it flies

	// It is drawn short of its place by late, and by behind too, which shrinks to nothing over catchUp ticks from when it was heard of.
	heard                 moment
	late, behind, catchUp float64
}

type earlyEnd struct {
	ProjectileID
	heard reckon.Tick
}

func (f *incoming) side() reckon.Vec { return reckon.Vec{X: f.Heading.Y, Y: -f.Heading.X} }

func (f *incoming) shownAt() reckon.Vec { return f.At(f.flown).Add(f.side().Scale(f.slope * f.flown)) }

// Show starts another's projectile, which the host launched on a tick. For a client's, lag is what [ProjectileJudge.Launch] returned.
// Harmful says that it could hit this player. Show returns by how many ticks it is drawn ahead of the host, once it has caught up.
func (ps *Projectiles) Show(p Projectile, launched reckon.Tick, lag int, harmful bool) (lead int) {
	c := ps.client
	f := incoming{flight: flight{Projectile: p, start: moment{tick: launched - c.shift}}, heard: ps.now(), level: p.Length}
	if f.harmful = harmful && ps.path.body.Width > 0; f.harmful {
		f.start.fraction, f.level = -c.lead, ps.path.body.At.Sub(p.From).Dot(p.Heading)
		if lag > 0 {
			bound := c.config.ErrorBound(ps.path.body.Width)
			f.start.fraction -= float64(lag) + (bound.Delay+bound.Converge/trailShare).Seconds()*float64(c.rate)
		}
	}
	age, rate, toLevel := max(f.heard.since(f.start), 0), float64(c.rate), p.ticksTo(f.level, c.rate)
	gained := max(min(age, toLevel-leastWarning.Seconds()*rate), 0)
	f.late, f.behind, f.catchUp = (age-gained)*p.Speed/rate, gained*p.Speed/rate, min(max(toLevel-gained, 1), catchUpTime.Seconds()*rate)
	if ps.admit(&p) && !slices.ContainsFunc(ps.early, func(e earlyEnd) bool { return e.ProjectileID == p.ProjectileID }) {
		ps.others = append(ps.others, f)
	}
	return -int(math.Round(f.start.fraction))
}

// End takes the host's word that another's projectile has ended short of its Length, and whether on this player. The next Fly
// ends it, unless it has yet to be drawn reaching the player whom it hit. End reports whether it was still on show.
func (ps *Projectiles) End(id ProjectileID, onSelf bool) bool {
	i := slices.IndexFunc(ps.others, func(f incoming) bool { return f.ProjectileID == id })
	if i >= 0 {
		f := &ps.others[i]
		f.struck = onSelf && f.harmful && f.flown < f.level
		f.ended = !f.struck
	} else if len(ps.early) < maxProjectiles {
		ps.early = append(ps.early, earlyEnd{id, ps.client.tick})
	}
	return i >= 0
}

func (ps *Projectiles) flyOther(f *incoming, self Target) {
	at := f.shownAt()
	if !f.ended {
		if f.struck && self.Width == 0 { // it has killed the player
			self = ps.path.body
		}
		at, f.ended = ps.advance(f, self)
	}
	if f.ended {
		ps.landings = append(ps.landings, Landing{Projectile: f.Projectile, Flown: f.flown, End: at})
	}
}

func (ps *Projectiles) advance(f *incoming, self Target) (at reckon.Vec, ended bool) {
	was, near := f.shownAt(), f.harmful && self.Width > 0 && f.flown < f.level+self.Width
	due := ps.due(&f.flight) - f.late - f.behind*max(1-ps.now().since(f.heard)/f.catchUp, 0)
	if f.flown = min(max(due, f.flown), f.Length); near {
		ps.aim(f, self)
	}
	at, ended = f.shownAt(), f.flown == f.Length || f.struck && !near
	// A blast is not guessed at, since the host may put it elsewhere.
	if share, met := contact(was.Sub(self.At), at.Sub(self.At), self.Width/2+f.Radius); met && near && (f.Blast == 0 || f.struck) {
		at, ended = was.Lerp(at, share), true
	}
	if way := at.Sub(was); f.slope != 0 && ps.Reach != nil {
		if reach := ps.Reach(was, way.Unit(), way.Len()); reach < way.Len() {
			at, ended = was.Add(way.Unit().Scale(reach)), true
		}
	}
	return at, ended
}

// aim turns a late projectile by as much as the player has moved since it really passed them. It turns less if a wall is in that way.
func (ps *Projectiles) aim(f *incoming, self Target) {
	f.level = self.At.Sub(f.From).Dot(f.Heading)
	passed, then := f.start.after(f.ticksTo(f.level, ps.client.rate)), f.From
	if f.level < self.Width/2 || !f.struck && passed.since(ps.now()) >= 0 {
		return
	}
	if !f.struck {
		then = ps.path.at(passed)
	}
	turn := self.At.Sub(then).Dot(f.side())/f.level - f.slope
	for _, share := range [...]float64{1, 0.75, 0.5, 0.25} {
		if way := f.Heading.Add(f.side().Scale(f.slope + share*turn)).Unit(); ps.Reach == nil || ps.Reach(f.From, way, f.level) >= f.level-self.Width/2 {
			f.slope += share * turn
			return
		}
	}
}

// ownPath is where the player's body was drawn on each tick of the last two seconds.
type ownPath struct {
	places      []reckon.Vec // a ring, by tick
	first, last reckon.Tick  // of this life
	body        Target       // as it was last drawn
}

func (p *ownPath) slot(tick reckon.Tick) *reckon.Vec { return &p.places[int(tick)&(len(p.places)-1)] }

// add notes a frame, and the ticks since the last.
func (p *ownPath) add(now reckon.Tick, self Target) {
	if self.Width == 0 {
		return
	}
	gap := now.Since(p.last)
	if p.body.Width == 0 || self.Life != p.body.Life || gap < 0 || gap >= len(p.places) {
		p.first, p.body, gap = now, self, 1
	}
	for back := range gap {
		*p.slot(now.Add(-back)) = self.At.Lerp(p.body.At, float64(back)/float64(gap))
	}
	p.last, p.body = now, self
}

// at returns the place on the nearest tick that is known.
func (p *ownPath) at(when moment) reckon.Vec {
	back := int(math.Round(moment{tick: p.last}.since(when)))
	return *p.slot(p.last.Add(-max(min(back, p.last.Since(p.first), len(p.places)-1), 0)))
}
