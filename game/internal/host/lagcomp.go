package host

import (
	"slices"

	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// Lag compensation. A client says where it showed the target that it hit. Copies
// are reckoned, so that may be a place where the target never was, and rewinding
// the world is not enough. Instead the host asks whether the updates that it sent
// this client could have put the copy there.

const (
	// shownSlack, in cells, covers rounding, and a copy's way round a corner or a door.
	shownSlack = 20
	// heldTicks is how long a wall may keep a copy where an old line left it.
	heldTicks = 3 * world.TickRate / 2
	// maxSentLines bounds the lines that wait for a client which acknowledges nothing.
	maxSentLines = 1 << 16
	// sampleRunOn is how many ticks an interpolating receiver may run on beyond its newest sample.
	sampleRunOn = world.TickRate / 4
)

// sentLines is the updates that one client has lately been sent. Whatever the
// algorithm, a receiver shows a thing somewhere among the lines that it has, so
// these bound where the client can honestly have seen a target.
type sentLines struct {
	recent  []sentLine // oldest first, from recent[start]
	start   int
	packets []sentPacket // that carried them, in the same order
	settled int          // packets[settled:] are not yet known to be acked or lost
	earlier []sentLine   // by ID: the last acknowledged line that has left recent

	converge     int // ticks
	memory       int // ticks for which a replaced line still pulls on a copy
	interpolates bool
	maxError     float64 // cells by which the algorithm lets a copy be off

	history []lineInPacket // scratch space
}

// sentLine is small, since a large match sends 100,000 a second.
type sentLine struct {
	at              world.Tick
	pos, vel, accel [2]float32
	id              world.ID
	life            uint8
	valid           bool
}

type sentPacket struct {
	number        reckon.Packet
	lines         int
	sent, settled world.Tick // settled is when it was found acked or lost; if acked, the client had it by then
	acked, lost   bool
}

// lineInPacket is a line, and the packet that carried it.
type lineInPacket struct {
	reckon.Line
	sentPacket
}

func to32(v world.Vec) [2]float32   { return [2]float32{float32(v.X), float32(v.Y)} }
func from32(v [2]float32) world.Vec { return world.Vec{X: float64(v[0]), Y: float64(v[1])} }

func (l *sentLine) line() reckon.Line {
	return reckon.Line{At: l.at, Pos: from32(l.pos), Vel: from32(l.vel), Accel: from32(l.accel)}
}

// fit widens the bounds for a new stream's configuration. They never narrow within a round, since old lines stay in use for a while.
func (s *sentLines) fit(config reckon.Config) {
	bound := config.ErrorBound(world.Avatar.Spec().Width)
	s.converge, s.maxError = max(s.converge, world.Ticks(bound.Converge)), max(s.maxError, bound.Distance)
	// An update that interrupts a convergence starts from where that had got to, so the pull fades over several.
	s.memory = max(s.memory, 3*s.converge+world.Ticks(bound.Delay+2*bound.Interval)+2)
	spec, _ := reckon.Lookup(config.Algorithm)
	s.interpolates = s.interpolates || spec.Has("delay")
}

func (s *sentLines) add(packet reckon.Packet, id world.ID, life uint8, line reckon.Line, now world.Tick) {
	if len(s.recent)-s.start == maxSentLines {
		return
	}
	if last := len(s.packets) - 1; last < s.settled || s.packets[last].number != packet {
		s.packets = append(s.packets, sentPacket{number: packet, sent: now})
	}
	s.packets[len(s.packets)-1].lines++
	s.recent = append(s.recent, sentLine{line.At, to32(line.Pos), to32(line.Vel), to32(line.Accel), id, life, true})
}

// settle notes that a packet was acked or lost. Earlier ones that are still unsettled count as lost.
func (s *sentLines) settle(packet reckon.Packet, acked bool, now world.Tick) {
	for ; s.settled < len(s.packets) && int16(packet-s.packets[s.settled].number) >= 0; s.settled++ {
		p := &s.packets[s.settled]
		p.acked = acked && p.number == packet
		p.lost, p.settled = !p.acked, now
	}
	// A shot may name a view up to a second old. In an outage, the client goes on with the lines that it has.
	for ; acked && s.settled > 0 && now.Since(s.packets[0].settled) > world.TickRate+s.memory+heldTicks; s.settled-- {
		if p := s.packets[0]; p.acked {
			for _, line := range s.recent[s.start:][:p.lines] {
				if missing := int(line.id) + 1 - len(s.earlier); missing > 0 {
					s.earlier = append(s.earlier, make([]sentLine, missing)...)
				}
				s.earlier[line.id] = line
			}
		}
		s.start += s.packets[0].lines
		s.packets = slices.Delete(s.packets, 0, 1)
	}
	if s.start > len(s.recent)/2 {
		s.recent, s.start = s.recent[:copy(s.recent, s.recent[s.start:])], 0
	}
}

// linesOf returns a body's lines that were sent by a tick, oldest first. One that may
// be a correction to a lost one does not count as acknowledged, since it replaces nothing.
func (s *sentLines) linesOf(b *world.Body, by world.Tick) []lineInPacket {
	s.history = s.history[:0]
	if int(b.ID) < len(s.earlier) && s.earlier[b.ID].valid && s.earlier[b.ID].life == b.Life {
		s.history = append(s.history, lineInPacket{Line: s.earlier[b.ID].line()})
	}
	lines, broken := s.recent[s.start:], sentPacket{}
	for _, p := range s.packets {
		for i := range lines[:p.lines] {
			if line := &lines[i]; line.id == b.ID && line.life == b.Life && p.sent.Since(by) <= 0 {
				if p.lost {
					broken = p
				}
				p.acked = p.acked && !(broken.lost && p.sent.Since(broken.settled) < 0)
				s.history = append(s.history, lineInPacket{line.line(), p})
			}
		}
		lines = lines[p.lines:]
	}
	return s.history
}

// couldHaveShown reports whether the client could have shown a target where its shot says.
func (s *sentLines) couldHaveShown(w *world.World, target *world.Body, shot world.Shot) bool {
	speed, width := target.Kind.Spec().Speed*w.Rules.Pace.Scale()/world.TickRate, 2*target.Radius()
	area, slack := newBounds(), shownSlack+speed*float64(s.converge)/4
	lines := s.linesOf(target, shot.View.Add(maxWait))
	until := shot.View + 2 // the last tick on which a line may have been the client's newest
	for i := len(lines) - 1; i >= 0 && shot.View.Since(until) <= s.memory+heldTicks; i-- {
		line, pulls := &lines[i], shot.View.Since(until) <= s.memory
		end := line.PosAt(until.Add(s.converge))
		way := end.Sub(line.Pos)
		slid := w.Terrain.Slide(line.Pos, way.Scale(min(world.MaxReach/2/way.Len(), 1)), width)
		// A wall may have stopped the copy on this line, or on its way from there to the next.
		blocked := slid.Dist(end) > 1 || w.Terrain.Slide(slid, target.Pos.Sub(slid), width).Dist(target.Pos) > 1
		if pulls || blocked {
			area.add(line.Pos, end, slid, line.PosAt(line.At.Add(until.Since(line.At)/2))) // a line may curve
			area.square = area.square || blocked || s.interpolates
		}
		if pulls && i+1 < len(lines) {
			if next := &lines[i+1]; s.interpolates && next.At != line.At {
				area.add(line.Pos.Lerp(next.Pos, 1+sampleRunOn/float64(next.At.Since(line.At))))
			}
			if line.lost {
				// Later updates may have been corrections to this one, and led the copy anywhere that it could run.
				slack = max(slack, shownSlack+3*speed*float64(until.Since(line.sent)))
			}
		}
		if line.acked && line.settled.Since(until) < 0 {
			until = line.settled.Add(maxWait) // a line may begin a little after it is sent
		}
	}
	if len(lines) == 0 {
		// The sender does not report its lines, so only the true path is known.
		for age := range world.TickRate + s.memory {
			if at, ok := w.Was(target, w.Tick.Add(-age)); ok {
				area.add(at)
			}
		}
		slack += s.maxError + speed*float64(w.Tick.Since(shot.View)+s.memory)
	}
	return area.holds(shot.Shown, slack)
}
