package replicate

import (
	"iter"
	"math"
	"slices"

	"deadreckon/net/reckon"
)

const maxProjectiles = 4096

// Projectiles flies all that one client shows, and tells the host what the player's own have hit.
type Projectiles struct {
	// Reach, if set, returns how far a straight line gets, up to a limit. It stops the player's
	// projectiles at what their Length does not know of, such as a door, and shields bodies from blasts.
	Reach func(from, heading reckon.Vec, limit float64) float64

	client  *Client
	impacts *ActionSender[impact]
	own     []flight
	others  []incoming
	path    ownPath
	early   []earlyEnd

	flownAt  moment       // of the last Fly
	frame    int          // counts those
	lastSeen []lastTarget // by ID
	landings []Landing
	hits     []Hit
}

// moment is a time on the host's clock.
type moment struct {
	tick     reckon.Tick
	fraction float64
}

func (m moment) since(earlier moment) float64 {
	return float64(m.tick.Since(earlier.tick)) + m.fraction - earlier.fraction
}

func (m moment) after(ticks float64) moment { return moment{m.tick, m.fraction + ticks} }

type flight struct {
	Projectile
	start moment
	flown float64 // as it is shown
	ended bool
}

type lastTarget struct {
	at    reckon.Vec
	life  uint8
	frame int
}

// FlyProjectiles opens the channel of hits by projectiles. Its other end is [JudgeProjectiles].
func FlyProjectiles(c *Client) *Projectiles {
	ps := &Projectiles{client: c, impacts: SendActions[impact](c), path: ownPath{places: make([]reckon.Vec, c.rate.ringSize(2))}}
	c.onScene = append(c.onScene, func() { ps.own, ps.others, ps.early = ps.own[:0], ps.others[:0], ps.early[:0] })
	return ps
}

func (ps *Projectiles) now() moment { return moment{ps.client.tick, ps.client.fraction} }

func (ps *Projectiles) admit(p *Projectile) bool {
	if !p.sound() {
		ps.client.fail(errBadProjectile)
	}
	return p.sound() && len(ps.own)+len(ps.others) < maxProjectiles
}

// Launch starts one of the player's own, on the tick that is on show. Send that tick to the host with the shot.
func (ps *Projectiles) Launch(p Projectile) {
	if ps.admit(&p) {
		ps.own = append(ps.own, flight{Projectile: p, start: ps.now()})
	}
}

// All yields each projectile in flight, and where to draw it in this frame.
func (ps *Projectiles) All() iter.Seq2[*Projectile, reckon.Vec] {
	return func(yield func(*Projectile, reckon.Vec) bool) {
		for i := range ps.own {
			if f := &ps.own[i]; !yield(&f.Projectile, f.At(f.flown)) {
				return
			}
		}
		for i := range ps.others {
			if f := &ps.others[i]; !yield(&f.Projectile, f.shownAt()) {
				return
			}
		}
	}
}

// Armed reports whether any of the player's own is in flight, so that Fly needs targets.
func (ps *Projectiles) Armed() bool { return len(ps.own) > 0 }

// Fly moves the projectiles to this frame, and returns those that have ended. Call it after each Step, with the bodies that the
// player's own can hit, and the player's body, as this frame draws them. A self with no Width is not there.
func (ps *Projectiles) Fly(targets []Target, self Target) []Landing {
	c, now := ps.client, ps.now()
	ps.frame, ps.landings, ps.hits = ps.frame+1, ps.landings[:0], ps.hits[:0]
	ps.path.add(now.tick, self)
	for i := range ps.own {
		ps.flyOwn(&ps.own[i], targets)
	}
	for i := range ps.others {
		ps.flyOther(&ps.others[i], self)
	}
	ps.own = slices.DeleteFunc(ps.own, func(f flight) bool { return f.ended })
	ps.others = slices.DeleteFunc(ps.others, func(f incoming) bool { return f.ended })
	ps.early = slices.DeleteFunc(ps.early, func(e earlyEnd) bool { return now.tick.Since(e.heard) > c.rate.ticks(endedTime) })
	for _, t := range targets {
		ps.lastSeen = grown(ps.lastSeen, int(t.ID)+1)
		ps.lastSeen[t.ID] = lastTarget{t.At, t.Life, ps.frame}
	}
	ps.flownAt = now
	return ps.landings
}

// due returns how far a projectile should have flown by now, walls aside.
func (ps *Projectiles) due(f *flight) float64 {
	return ps.now().since(f.start) * f.Speed / float64(ps.client.rate)
}

func (ps *Projectiles) flyOwn(f *flight, targets []Target) {
	from, due := f.flown, ps.due(f)
	if f.ended = f.Owner != ps.client.Self(); f.ended || due <= from { // a pause takes the clock back a little
		return
	}
	end := min(due, f.Length)
	if ps.Reach != nil {
		end = min(end, from+ps.Reach(f.At(from), f.Heading, end-from+grainOf(ps.client.config)))
	}
	// Both the projectile and the targets have moved since the last frame, so the sweep is of one relative to the other.
	var struck Target
	direct, tail, head := false, f.At(from), f.At(due)
	for _, t := range targets {
		was := ps.placeInLastFrame(t)
		if share, met := contact(tail.Sub(was), head.Sub(t.At), t.Width/2+f.Radius); met && from+share*(due-from) < end {
			struck, direct, end = t, true, from+share*(due-from)
			struck.At = was.Lerp(t.At, share)
		}
	}
	if f.flown, f.ended = end, end < due; f.ended {
		ps.land(f, struck, direct, targets)
	}
}

// placeInLastFrame returns where a target was drawn, or where it is now if it has only just come there.
func (ps *Projectiles) placeInLastFrame(t Target) reckon.Vec {
	if c := ps.client; int(t.ID) < len(ps.lastSeen) {
		last, glide := ps.lastSeen[t.ID], longestStep*cellOf(c.config)*max(ps.now().since(ps.flownAt)*c.rate.sixtieths(), 1)
		if last.frame == ps.frame-1 && last.life == t.Life && last.at.Dist(t.At) <= glide {
			return last.at
		}
	}
	return t.At
}

// contact returns the share of the way from one place to another at which a point first comes within a radius of the origin.
func contact(from, to reckon.Vec, radius float64) (share float64, met bool) {
	outside := from.Dot(from) - radius*radius
	if outside <= 0 {
		return 0, true
	}
	way := to.Sub(from)
	closing, length := -from.Dot(way), way.Dot(way)
	if closing <= 0 || closing*closing < length*outside {
		return 0, false
	}
	share = (closing - math.Sqrt(closing*closing-length*outside)) / length
	return share, share <= 1
}

// land ends one of the player's own, and tells the host unless it can work that out. The blast is
// judged on the values as they travel, so that both ends find the same walls in its way.
func (ps *Projectiles) land(f *flight, struck Target, direct bool, targets []Target) {
	c, grain, first := ps.client, grainOf(ps.client.config), len(ps.hits)
	told := impact{shot: f.Shot, pellet: f.Pellet, early: direct || f.flown < f.Length-grain, direct: direct}
	if told.early {
		told.flown = uint32(f.flown / grain)
	}
	flown := told.distance(&f.Projectile, grain)
	end, middle, sent := f.At(flown), f.BlastAt(flown), false
	send := func() {
		if _, err := ps.impacts.Do(told); err != nil { // what the host is not told is not shown as a hit
			ps.hits = ps.hits[:len(ps.hits)-int(told.count)]
		}
		told.direct, told.count, told.targets, sent = false, 0, [impactTargets]impactTarget{}, true
	}
	hit := func(t *Target) {
		ps.hits = append(ps.hits, Hit{Sighting: Sighting{true, t.ID, t.Life, c.tick + c.shift, t.At}, Direct: told.direct && told.count == 0})
		told.targets[told.count] = targetOf(t, end, grain)
		if told.count++; told.count == impactTargets {
			send()
		}
	}
	if direct {
		hit(&struck)
	}
	for i := 0; i < len(targets) && f.Blast > 0; i++ {
		if t := &targets[i]; t.At.Dist(middle) < f.Blast+t.Width/2 && !(direct && t.ID == struck.ID) {
			way := targetOf(t, end, grain).place(end, grain).Sub(middle)
			if ps.Reach == nil || ps.Reach(middle, way.Unit(), way.Len()) >= way.Len() {
				hit(t)
			}
		}
	}
	if told.count > 0 || !sent && (told.early || f.Blast > 0) {
		send()
	}
	ps.landings = append(ps.landings, Landing{f.Projectile, flown, end, ps.hits[first:]})
}
