package replicate

import (
	"slices"
	"time"

	"deadreckon/net/reckon"
)

const (
	// heldTime is how long a wall may keep a copy where an old line left it.
	heldTime = 3 * time.Second / 2
	// maxSentLines bounds the lines that wait for a client which acknowledges nothing.
	maxSentLines = 1 << 16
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

	rate         tickRate
	converge     int // ticks
	memory       int // ticks for which a replaced line still pulls on a copy
	interpolates bool
	maxError     float64 // by which the algorithm lets a copy be off

	history []lineInPacket // scratch space
}

// sentLine is small, since a large match sends 100,000 a second.
type sentLine struct {
	at              reckon.Tick
	pos, vel, accel [2]float32
	id              reckon.ID
	life            uint8
	valid           bool
}

type sentPacket struct {
	number        reckon.Packet
	lines         int
	sent, settled reckon.Tick // settled is when it was found acked or lost; if acked, the client had it by then
	acked, lost   bool
}

// lineInPacket is a line, and the packet that carried it.
type lineInPacket struct {
	reckon.Line
	sentPacket
}

func to32(v reckon.Vec) [2]float32   { return [2]float32{float32(v.X), float32(v.Y)} }
func from32(v [2]float32) reckon.Vec { return reckon.Vec{X: float64(v[0]), Y: float64(v[1])} }

func (l *sentLine) line(rate tickRate) reckon.Line {
	return reckon.Line{At: l.at, Pos: from32(l.pos), Vel: from32(l.vel), Accel: from32(l.accel), TickRate: int(rate)}
}

// fit widens the bounds for a new stream's configuration. They never narrow within a scene, since old lines stay in use for a while.
func (s *sentLines) fit(config reckon.Config) {
	bound := config.ErrorBound(usualBody * cellOf(config))
	s.rate = rateOf(config)
	s.converge, s.maxError = max(s.converge, s.rate.ticks(bound.Converge)), max(s.maxError, bound.Distance)
	// An update that interrupts a convergence starts from where that had got to, so the pull fades over several.
	s.memory = max(s.memory, 3*s.converge+s.rate.ticks(bound.Delay+2*bound.Interval)+2)
	spec, _ := reckon.Lookup(config.Algorithm)
	s.interpolates = s.interpolates || spec.Has("delay")
}

func (s *sentLines) add(packet reckon.Packet, id reckon.ID, life uint8, line reckon.Line, now reckon.Tick) {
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
func (s *sentLines) settle(packet reckon.Packet, acked bool, now reckon.Tick) {
	for ; s.settled < len(s.packets) && int16(packet-s.packets[s.settled].number) >= 0; s.settled++ {
		p := &s.packets[s.settled]
		p.acked = acked && p.number == packet
		p.lost, p.settled = !p.acked, now
	}
	// In an outage, the client goes on with the lines that it has.
	for ; acked && s.settled > 0 && now.Since(s.packets[0].settled) > s.rate.ticks(oldestSighting+heldTime)+s.memory; s.settled-- {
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

// linesOf returns a thing's lines that were sent by a tick, oldest first. One that may
// be a correction to a lost one does not count as acknowledged, since it replaces nothing.
func (s *sentLines) linesOf(id reckon.ID, life uint8, by reckon.Tick) []lineInPacket {
	s.history = s.history[:0]
	if int(id) < len(s.earlier) && s.earlier[id].valid && s.earlier[id].life == life {
		s.history = append(s.history, lineInPacket{Line: s.earlier[id].line(s.rate)})
	}
	lines, broken := s.recent[s.start:], sentPacket{}
	for _, p := range s.packets {
		for i := range lines[:p.lines] {
			if line := &lines[i]; line.id == id && line.life == life && p.sent.Since(by) <= 0 {
				if p.lost {
					broken = p
				}
				p.acked = p.acked && !(broken.lost && p.sent.Since(broken.settled) < 0)
				s.history = append(s.history, lineInPacket{line.line(s.rate), p})
			}
		}
		lines = lines[p.lines:]
	}
	return s.history
}
