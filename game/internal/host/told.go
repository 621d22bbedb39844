package host

import (
	"math"
	"slices"

	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

const (
	// toldSlack, in cells, covers rounding, and a copy's way round a corner or a door.
	toldSlack = 20
	// heldTicks is how long a wall may keep a copy where an old line left it.
	heldTicks = 3 * world.TickRate / 2
	// maxTold bounds the lines that wait for a client which acknowledges nothing.
	maxTold = 1 << 16
	// sampleRunOn is how many ticks an interpolating receiver may run on beyond its newest sample.
	sampleRunOn = world.TickRate / 4
)

// toldLines is the updates that one client has lately been sent. Whatever the
// algorithm, a receiver shows a thing somewhere among the lines that it has, so
// these bound where the client can honestly have seen a target.
type toldLines struct {
	recent  []toldLine // oldest first, from recent[start]
	start   int
	packets []toldPacket // that carried them, in the same order
	settled int          // packets[settled:] have no known fate yet
	earlier []toldLine   // by ID: the last acknowledged line that has left recent

	converge     int // ticks
	memory       int // ticks for which a replaced line still pulls on a copy
	interpolates bool
	stray        float64

	history []fatedLine // scratch space
}

// toldLine is small, since a large match sends 100,000 a second.
type toldLine struct {
	at              world.Tick
	pos, vel, accel [2]float32
	id              world.ID
	life            uint8
	valid           bool
}

type toldPacket struct {
	number        reckon.Packet
	lines         int
	sent, settled world.Tick // settled is when its fate became known; if acked, the client had it by then
	acked, lost   bool
}

// fatedLine is a line, and the packet that carried it.
type fatedLine struct {
	reckon.Line
	toldPacket
}

func narrow(v world.Vec) [2]float32 { return [2]float32{float32(v.X), float32(v.Y)} }
func widen(v [2]float32) world.Vec  { return world.Vec{X: float64(v[0]), Y: float64(v[1])} }

func (l *toldLine) line() reckon.Line {
	return reckon.Line{At: l.at, Pos: widen(l.pos), Vel: widen(l.vel), Accel: widen(l.accel)}
}

// fit widens the bounds for a new stream's configuration. They never narrow within a round, since old lines stay in use for a while.
func (t *toldLines) fit(config reckon.Config) {
	stray := config.ErrorBound(world.Avatar.Spec().Width)
	t.converge, t.stray = max(t.converge, world.Ticks(stray.Converge)), max(t.stray, stray.Distance)
	// An update that interrupts a convergence starts from where that had got to, so the pull fades over several.
	t.memory = max(t.memory, 3*t.converge+world.Ticks(stray.Delay+2*stray.Interval)+2)
	spec, _ := reckon.Lookup(config.Algorithm)
	t.interpolates = t.interpolates || spec.Has("delay")
}

func (t *toldLines) add(packet reckon.Packet, id world.ID, life uint8, line reckon.Line, now world.Tick) {
	if len(t.recent)-t.start == maxTold {
		return
	}
	if last := len(t.packets) - 1; last < t.settled || t.packets[last].number != packet {
		t.packets = append(t.packets, toldPacket{number: packet, sent: now})
	}
	t.packets[len(t.packets)-1].lines++
	t.recent = append(t.recent, toldLine{line.At, narrow(line.Pos), narrow(line.Vel), narrow(line.Accel), id, life, true})
}

// settle notes a packet's fate. Packets before it whose fate was never told count as lost.
func (t *toldLines) settle(packet reckon.Packet, acked bool, now world.Tick) {
	for ; t.settled < len(t.packets) && int16(packet-t.packets[t.settled].number) >= 0; t.settled++ {
		p := &t.packets[t.settled]
		p.acked = acked && p.number == packet
		p.lost, p.settled = !p.acked, now
	}
	// A shot may name a view up to a second old. In an outage, the client goes on with the lines that it has.
	for ; acked && t.settled > 0 && now.Since(t.packets[0].settled) > world.TickRate+t.memory+heldTicks; t.settled-- {
		if p := t.packets[0]; p.acked {
			for _, line := range t.recent[t.start:][:p.lines] {
				if missing := int(line.id) + 1 - len(t.earlier); missing > 0 {
					t.earlier = append(t.earlier, make([]toldLine, missing)...)
				}
				t.earlier[line.id] = line
			}
		}
		t.start += t.packets[0].lines
		t.packets = slices.Delete(t.packets, 0, 1)
	}
	if t.start > len(t.recent)/2 {
		t.recent, t.start = t.recent[:copy(t.recent, t.recent[t.start:])], 0
	}
}

// linesOf returns a body's lines that were sent by a tick, oldest first. One that may
// be a correction to a lost one does not count as acknowledged, since it replaces nothing.
func (t *toldLines) linesOf(b *world.Body, by world.Tick) []fatedLine {
	t.history = t.history[:0]
	if int(b.ID) < len(t.earlier) && t.earlier[b.ID].valid && t.earlier[b.ID].life == b.Life {
		t.history = append(t.history, fatedLine{Line: t.earlier[b.ID].line()})
	}
	lines, broken := t.recent[t.start:], toldPacket{}
	for _, p := range t.packets {
		for i := range lines[:p.lines] {
			if line := &lines[i]; line.id == b.ID && line.life == b.Life && p.sent.Since(by) <= 0 {
				if p.lost {
					broken = p
				}
				p.acked = p.acked && !(broken.lost && p.sent.Since(broken.settled) < 0)
				t.history = append(t.history, fatedLine{line.line(), p})
			}
		}
		lines = lines[p.lines:]
	}
	return t.history
}

// explains reports whether the client could have shown a target where its shot says.
func (t *toldLines) explains(w *world.World, target *world.Body, shot world.Shot) bool {
	speed, width := target.Kind.Spec().Speed*w.Rules.Pace.Scale()/world.TickRate, 2*target.Radius()
	area, slack := newBounds(), toldSlack+speed*float64(t.converge)/4
	lines := t.linesOf(target, shot.View.Add(maxWait))
	until := shot.View + 2 // the last tick on which a line may have been the client's newest
	for i := len(lines) - 1; i >= 0 && shot.View.Since(until) <= t.memory+heldTicks; i-- {
		line, pulls := &lines[i], shot.View.Since(until) <= t.memory
		end := line.PosAt(until.Add(t.converge))
		way := end.Sub(line.Pos)
		slid := w.Terrain.Slide(line.Pos, way.Scale(min(world.MaxReach/2/way.Len(), 1)), width)
		// A wall may have stopped the copy on this line, or on its way from there to the next.
		blocked := slid.Dist(end) > 1 || w.Terrain.Slide(slid, target.Pos.Sub(slid), width).Dist(target.Pos) > 1
		if pulls || blocked {
			area.add(line.Pos, end, slid, line.PosAt(line.At.Add(until.Since(line.At)/2))) // a line may curve
			area.square = area.square || blocked || t.interpolates
		}
		if pulls && i+1 < len(lines) {
			if next := &lines[i+1]; t.interpolates && next.At != line.At {
				area.add(line.Pos.Lerp(next.Pos, 1+sampleRunOn/float64(next.At.Since(line.At))))
			}
			if line.lost {
				// Later updates may have been corrections to this one, and led the copy anywhere that it could run.
				slack = max(slack, toldSlack+3*speed*float64(until.Since(line.sent)))
			}
		}
		if line.acked && line.settled.Since(until) < 0 {
			until = line.settled.Add(maxWait) // a line may begin a little after it is sent
		}
	}
	if len(lines) == 0 {
		// The sender does not report its lines, so only the true path is known.
		for age := range world.TickRate + t.memory {
			if at, ok := w.Was(target, w.Tick.Add(-age)); ok {
				area.add(at)
			}
		}
		slack += t.stray + speed*float64(w.Tick.Since(shot.View)+t.memory)
	}
	return area.holds(shot.Shown, slack)
}

// bounds is the least octagon with level, upright and diagonal sides round some points.
type bounds struct {
	least, most [4]float64
	square      bool // ignore the diagonal sides, since walls can turn a copy aside
}

func newBounds() (b bounds) {
	for i := range b.least {
		b.least[i], b.most[i] = math.Inf(1), math.Inf(-1)
	}
	return b
}

func projections(p world.Vec) [4]float64 {
	return [4]float64{p.X, p.Y, (p.X + p.Y) / math.Sqrt2, (p.X - p.Y) / math.Sqrt2}
}

func (b *bounds) add(points ...world.Vec) {
	for _, p := range points {
		for i, along := range projections(p) {
			b.least[i], b.most[i] = min(b.least[i], along), max(b.most[i], along)
		}
	}
}

func (b *bounds) holds(p world.Vec, slack float64) bool {
	for i, along := range projections(p) {
		if (i < 2 || !b.square) && !(along >= b.least[i]-slack && along <= b.most[i]+slack) {
			return false
		}
	}
	return true
}
