package reckon

import "slices"

// chainWindow is how many corrections may be on their way at once, and so how
// many a receiver must be able to put back in order.
const chainWindow = 8

// chainEntry is a record of Foresight's, kept for replay.
type chainEntry struct {
	line  wireLine // all of it if whole, else only its tick
	fix   correction
	whole bool
}

func (l *chainEntry) applyTo(b belief) belief {
	if !l.whole {
		return b.corrected(&l.fix, l.line.at)
	}
	b = belief{l.line, scale{l.fix.scale.level, b.rescaled(&l.fix).cruise}}
	if l.fix.manoeuvre == turn {
		b.line.vel = b.velocity(turn, l.fix.way, point{})
	}
	return b
}

// chain is a belief and the latest records after it, oldest first.
type chain struct {
	base    belief
	entries [chainWindow + 1]chainEntry
	count   int
}

// insert reports whether the entry was news.
func (c *chain) insert(l chainEntry) bool {
	i, doubled := slices.BinarySearchFunc(c.entries[:c.count], l.line.at, func(l chainEntry, at Tick) int { return l.line.at.Since(at) })
	if doubled || l.line.at.Since(c.base.line.at) <= 0 {
		return false
	}
	copy(c.entries[i+1:], c.entries[i:c.count])
	c.entries[i] = l
	if c.count < chainWindow {
		c.count++
	} else {
		c.base = c.entries[0].applyTo(c.base)
		copy(c.entries[:], c.entries[1:])
	}
	return true
}

func (c *chain) replay() belief {
	b := c.base
	for i := range c.count {
		b = c.entries[i].applyTo(b)
	}
	return b
}

// corrector is Foresight's follower. Each correction builds on the one sent
// before it, so one that comes late is slotted in and the rest are replayed.
// One that never comes leaves the copy off by that much until the repair.
type corrector struct {
	pursuer
	units   units
	chains  []chain  // by ID
	rhythms []rhythm // by ID
}

func (v *corrector) take(c *replica, rec *record, fresh bool, now Tick) {
	v.chains = grown(v.chains, int(rec.id)+1)
	v.rhythms = grown(v.rhythms, int(rec.id)+1)
	chain, l := &v.chains[rec.id], chainEntry{rec.line, rec.fix, rec.kind != kindDelta}
	if fresh {
		chain.base, chain.count = l.applyTo(belief{}), 0
	} else if !chain.insert(l) {
		return
	}
	if b := chain.replay(); fresh || b.line.line() != c.Line {
		if !fresh {
			v.rhythms[rec.id].learn(c.Line, b.line.line(), now, v.units)
		}
		v.follow(c, b.line.line(), fresh, now)
	}
}

func (v *corrector) show(c *replica, now Tick) {
	v.pursue(c, c.Line.PosAt(now).Add(v.rhythms[c.ID].shift(c.Line, now)), now)
}
