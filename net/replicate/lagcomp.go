package replicate

import (
	"math"
	"time"

	"deadreckon/net/bitpack"
	"deadreckon/net/reckon"
)

// Lag compensation. A client says where it showed the target that it hit. Copies
// are reckoned, so that may be a place where the target never was, and rewinding
// the world is not enough. Instead the host asks whether the updates that it sent
// this client could have put the copy there.

const (
	// A sighting may be older than its client's round trip and recent silence by rewindMargin, which covers a few
	// losses, up to oldestSighting. For jitter, it may be earliestSighting ahead of the host's clock.
	rewindMargin     = 400 * time.Millisecond
	oldestSighting   = time.Second
	earliestSighting = 12 * sixtieth
	// shownSlack, in cells, covers rounding, and a copy's way round a corner or a door.
	shownSlack = 20
	// sampleRunOn is how long an interpolating receiver may run on beyond its newest sample.
	sampleRunOn = time.Second / 4

	sightingTickBits = 16
)

// Sighting is where a client showed a thing. Put one in an action, to say what a shot has hit.
// The zero Sighting is of nothing. Only the low 16 bits of Tick travel.
type Sighting struct {
	Seen  bool
	ID    reckon.ID
	Life  uint8
	Tick  reckon.Tick
	Shown reckon.Vec
}

// Sight returns a thing as this frame shows it, or the zero Sighting.
func (c *Client) Sight(id reckon.ID) Sighting {
	if shown, ok := c.Copy(id); ok {
		return Sighting{true, id, shown.Life, c.tick + c.shift, shown.Shown}
	}
	return Sighting{}
}

// Pack implements Packer.
func (s *Sighting) Pack(w *bitpack.Writer) {
	if w.Flag(s.Seen) {
		w.Tiered(uint32(s.ID), idTiers...)
		w.Put(uint32(s.Life), 8)
		w.Put(uint32(s.Tick), sightingTickBits)
		w.Put(math.Float32bits(float32(s.Shown.X)), 32)
		w.Put(math.Float32bits(float32(s.Shown.Y)), 32)
	}
}

// Unpack implements Packer.
func (s *Sighting) Unpack(r *bitpack.Reader) {
	if *s = (Sighting{Seen: r.Flag()}); s.Seen {
		s.ID, s.Life, s.Tick = reckon.ID(r.Tiered(idTiers...)), uint8(r.Get(8)), reckon.Tick(r.Get(sightingTickBits))
		s.Shown = reckon.Vec{X: float64(math.Float32frombits(r.Get(32))), Y: float64(math.Float32frombits(r.Get(32)))}
		r.Require(finite(s.Shown.X) && finite(s.Shown.Y))
	}
}

// Ruling is the host's on a hit.
type Ruling uint8

// The rulings.
const (
	Counts       Ruling = iota
	Gone                // it was shown there, but that life has since ended
	Unexplained         // no update could have put the target there
	TooLate             // it reaches back further than [Peer.MaxRewind], or lies in the future
	OffPath             // the projectile did not touch that place, or had no cause to burst there
	NoProjectile        // none was launched under that number, or it had ended
)

// MaxRewind returns how many ticks old a client's hit may be: its round trip, the longest recent gap
// between its packets, as in a stall or a slow frame, and 400 ms more. That is a second at most.
func (p *Peer) MaxRewind() int {
	return p.host.rate.ticks(min(p.Stats().RTT+p.gap+rewindMargin, oldestSighting))
}

func (p *Peer) timely(view reckon.Tick) bool {
	age := p.host.tick.Since(view)
	return age <= max(p.MaxRewind(), p.held) && age >= -p.host.rate.ticks(earliestSighting)
}

// CouldHaveShown reports whether the client could lately have been shown a thing there, and the thing still has that
// life. The game then checks the shot itself against Sighting.Shown: its aim, its range and the walls.
// The test is the same for every algorithm. A changed client gains its margin, which is about a body's width, and wider after a lost update.
func (p *Peer) CouldHaveShown(seen Sighting) bool { return p.Judge(seen) == Counts }

// Judge is CouldHaveShown with the cause.
func (p *Peer) Judge(seen Sighting) Ruling {
	h := p.host
	view := bitpack.Widen(uint32(seen.Tick-h.shift), sightingTickBits, h.tick)
	at, known := h.history.last(h.tick, seen.ID, seen.Life)
	switch now, present := h.scene.Thing(seen.ID); {
	case !seen.Seen:
		return Unexplained
	case !p.timely(view):
		return TooLate
	case !known || !p.explains(reckon.Thing{ID: seen.ID, Life: seen.Life, Pos: at, Width: h.history.width(seen.ID)}, seen.Shown, view):
		return Unexplained
	case !present || now.Life != seen.Life:
		return Gone
	}
	return Counts
}

// explains reports whether the updates that the client was sent could have put a target's copy at a place on a tick.
func (p *Peer) explains(target reckon.Thing, shown reckon.Vec, view reckon.Tick) bool {
	h, s := p.host, &p.sent
	if s.rate == 0 || p.longHidden(target.ID, view) {
		return false
	}
	lines := s.linesOf(target.ID, target.Life, view.Add(h.rate.ticks(maxWait)))
	speed := h.history.topSpeed(target.ID)
	for i := range lines {
		speed = max(speed, lines[i].Vel.Len())
	}
	speed /= float64(h.rate)
	area, slack := newBounds(), shownSlack*cellOf(h.config)+speed*float64(s.converge)/4
	switch {
	case len(lines) > 0:
		slack = max(slack, p.enclose(&area, lines, target, view, speed))
	case len(s.recent)+len(s.earlier) > 0 || target.ID == p.Self:
		return false
	default: // the sender does not report its lines, so only the true path is known
		for back := range int(h.rate) + s.memory {
			if was, ok := h.history.at(h.tick.Add(-back), target.ID); ok && was.life == target.Life {
				area.add(from32(was.pos))
			}
		}
		slack += s.maxError + speed*float64(h.tick.Since(view)+s.memory)
	}
	return area.holds(shown, slack)
}

// screen is Hidden as the positions ask it, on every tick about every thing.
func (p *Peer) screen(id reckon.ID) (hidden bool) {
	p.visible = grown(p.visible, int(id)+1)
	now, last := p.host.tick, &p.visible[id]
	if s := p.stream; s.stepped > 0 && s.steppedTick == now {
		return !last.set || last.tick != now // a receiver could not tell the order of two answers on one tick
	}
	if hidden = p.hides(id); !hidden {
		*last = newest{set: true, tick: now}
	} else if last.tick == now {
		last.tick--
	}
	return hidden
}

// longHidden reports whether a thing's copy must have gone by a tick, however late the client heard of that.
func (p *Peer) longHidden(id reckon.ID, view reckon.Tick) bool {
	if !p.hides(id) {
		return false
	}
	return int(id) >= len(p.visible) || !p.visible[id].set || view.Since(p.visible[id].tick) > p.host.rate.ticks(oldestSighting)
}

// enclose adds to an area all the places to which some lines could have led a copy by a tick. It returns the slack that lost lines need.
func (p *Peer) enclose(area *bounds, lines []lineInPacket, target reckon.Thing, view reckon.Tick, speed float64) (slack float64) {
	h, s, cell := p.host, &p.sent, cellOf(p.host.config)
	slide := h.Obstacles
	if slide == nil {
		slide = h.config.Move
	}
	until := view + 2 // the last tick on which a line may have been the client's newest
	for i := len(lines) - 1; i >= 0 && view.Since(until) <= s.memory+h.rate.ticks(heldTime); i-- {
		line, pulls := &lines[i], view.Since(until) <= s.memory
		end := line.PosAt(until.Add(s.converge))
		slid, blocked := end, false
		if slide != nil {
			// A wall may have stopped the copy on this line, or on its way from there to the next.
			slid = slide(line.Pos, end.Sub(line.Pos), target.Width)
			blocked = slid.Dist(end) > cell || slide(slid, target.Pos.Sub(slid), target.Width).Dist(target.Pos) > cell
		}
		if pulls || blocked {
			area.add(line.Pos, end, slid, line.PosAt(line.At.Add(until.Since(line.At)/2))) // a line may curve
			area.square = area.square || blocked || s.interpolates
		}
		if pulls && i+1 < len(lines) {
			if next := &lines[i+1]; s.interpolates && next.At != line.At {
				area.add(line.Pos.Lerp(next.Pos, 1+float64(h.rate.ticks(sampleRunOn))/float64(next.At.Since(line.At))))
			}
			if line.lost {
				// Later updates may have been corrections to this one, and led the copy anywhere that it could run.
				slack = max(slack, shownSlack*cell+3*speed*float64(until.Since(line.sent)))
			}
		}
		if line.acked && line.settled.Since(until) < 0 {
			until = line.settled.Add(h.rate.ticks(maxWait)) // a line may begin a little after it is sent
		}
	}
	return slack
}
