package reckon

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// weather is what the network does to each packet. The zero value delivers and
// acknowledges at once.
type weather struct {
	loss, dup, falseLoss float64
	delay, jitter        int // ticks, each way
}

type parcel struct {
	packet    Packet
	sent, due Tick
	payload   []byte
	acked     bool
}

// rig joins a Sender to a Receiver, in virtual time.
type rig struct {
	testing.TB
	scene    *Scene
	sender   Sender
	receiver Receiver
	random   *rand.Rand

	weather weather
	eye     Vec
	self    ID
	room    int  // bytes a packet
	eager   bool // fates also come between Step and Append, and packets leave unasked
	burst   int  // packets a tick

	now     Tick
	packet  Packet
	transit []parcel
	fates   []parcel
	updates []Update
	bytes   []int // by tick
	packets int
}

func newRig(t testing.TB, c Config) *rig {
	// Ticks and packet numbers both wrap early in every test.
	r := &rig{TB: t, scene: NewScene(), random: rand.New(rand.NewPCG(1, 2)), self: Nobody, room: 1000, burst: 1, now: math.MaxUint32 - 40, packet: math.MaxUint16 - 5}
	var err error
	if r.sender, err = NewSender(c, r.scene); err != nil {
		t.Fatal(err)
	}
	if r.receiver, err = NewReceiver(c); err != nil {
		t.Fatal(err)
	}
	r.sender.Watch(func(u Update) { r.updates = append(r.updates, u) })
	return r
}

// step runs a tick, and returns what Watch reported during it.
func (r *rig) step(things ...Thing) []Update {
	r.now++
	r.updates, r.bytes = nil, append(r.bytes, 0)
	r.scene.Step(r.now, things)
	r.sender.Step(r.eye, r.self)
	for i := 0; i < r.burst; i++ {
		if r.eager {
			r.deliver()
		}
		if r.sender.Bid() < 1 && !(r.eager && r.random.IntN(4) == 0) {
			break
		}
		r.send()
	}
	r.deliver()
	r.receiver.Step(r.now)
	return r.updates
}

func (r *rig) send() {
	r.packet += Packet(1 + r.random.IntN(3))
	payload := r.sender.Append(nil, r.packet, r.room)
	if len(payload) > r.room {
		r.Fatalf("appended %d bytes with room for %d", len(payload), r.room)
	}
	r.bytes[len(r.bytes)-1] += len(payload)
	r.packets++
	w := r.weather
	p := parcel{r.packet, r.now, r.now.Add(w.delay + r.random.IntN(w.jitter+1)), payload, r.random.Float64() >= w.loss}
	if p.acked {
		r.transit = append(r.transit, p)
		if r.random.Float64() < w.dup {
			twin := p
			twin.due = p.due.Add(r.random.IntN(w.jitter + 2))
			r.transit = append(r.transit, twin)
		}
	}
	if r.random.Float64() < w.falseLoss {
		p.acked, p.due = false, r.now
	}
	p.due = p.due.Add(w.delay)
	r.fates = append(r.fates, p)
}

func (r *rig) deliver() {
	r.transit = slices.DeleteFunc(r.transit, func(p parcel) bool {
		if r.now.Since(p.due) < 0 {
			return false
		}
		if err := r.receiver.Read(p.packet, p.sent, p.payload); err != nil {
			r.Fatalf("reading % x: %v", p.payload, err)
		}
		return true
	})
	for ; len(r.fates) > 0 && r.now.Since(r.fates[0].due) >= 0; r.fates = r.fates[1:] {
		if p := r.fates[0]; p.acked {
			r.sender.Acked(p.packet)
		} else {
			r.sender.Lost(p.packet)
		}
	}
}

// drive moves a thing at a velocity for some ticks, and returns the first
// update sent with its tick, counted from 1; 0 if there was none.
func (r *rig) drive(t *Thing, vel Vec, ticks int) (tick int, first Update) {
	for i := range ticks {
		t.Vel, t.Pos = vel, t.Pos.Add(vel.Scale(1.0/TickRate))
		if updates := r.step(*t); tick == 0 && len(updates) > 0 {
			tick, first = i+1, updates[0]
		}
	}
	return tick, first
}

func (r *rig) copyOf(id ID) Copy {
	r.Helper()
	c, ok := r.receiver.Copy(id)
	if !ok {
		r.Fatalf("there is no copy of %d", id)
	}
	return c
}

func polar(degrees, length float64) Vec {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return Vec{cos, sin}.Scale(length)
}

// crowd wanders about an arena. Even IDs run on broken lines, odd ones on curves.
type crowd struct {
	things []Thing
	random *rand.Rand
}

func newCrowd(n int, seed uint64) *crowd {
	c := &crowd{random: rand.New(rand.NewPCG(seed, 3))}
	for id := range n {
		c.things = append(c.things, Thing{ID: ID(id), Width: 30, Pos: Vec{1000 * c.random.Float64(), 750 * c.random.Float64()}})
	}
	return c
}

func (c *crowd) step() []Thing {
	for i := range c.things {
		t := &c.things[i]
		switch dice := c.random.IntN(240); {
		case dice == 0:
			t.Vel = Vec{}
		case dice < 8:
			t.Vel = polar(360*c.random.Float64(), 180)
		case t.ID%2 == 1:
			t.Vel = t.Vel.Add(Vec{-t.Vel.Y, t.Vel.X}.Scale(0.02))
		}
		if t.Pos.X < 0 && t.Vel.X < 0 || t.Pos.X > 1000 && t.Vel.X > 0 {
			t.Vel.X *= -1
		}
		if t.Pos.Y < 0 && t.Vel.Y < 0 || t.Pos.Y > 750 && t.Vel.Y > 0 {
			t.Vel.Y *= -1
		}
		t.Pos = t.Pos.Add(t.Vel.Scale(1.0 / TickRate))
	}
	return c.things
}

// meanError runs a crowd past the rig, and leaves out the first second.
func (r *rig) meanError(c *crowd, ticks int) float64 {
	sum := 0.0
	for tick := range ticks {
		things := c.step()
		r.step(things...)
		for i := 0; i < len(things) && tick >= TickRate; i++ {
			sum += r.copyOf(things[i].ID).Shown.Dist(things[i].Pos)
		}
	}
	return sum / float64((ticks-TickRate)*len(c.things))
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

// quiet is an algorithm's defaults without heartbeats.
func quiet(a Algorithm, threshold float64) Config {
	c := DefaultConfig(a)
	c.Threshold, c.Heartbeat = threshold, 0
	return c
}

func forEachAlgorithm(t *testing.T, test func(*testing.T, Config)) {
	for _, a := range builtIn {
		t.Run(string(a), func(t *testing.T) { test(t, DefaultConfig(a)) })
	}
}

const wallX = 500

// wall is a Mover for a world that is solid beyond wallX.
func wall(from, by Vec, width float64) Vec {
	to := from.Add(by)
	to.X = min(to.X, wallX-width/2)
	return to
}

// pillar is a Mover for a world with one round pillar, 100 across, at the origin.
func pillar(from, by Vec, width float64) Vec {
	strides := math.Ceil(by.Len()/4 + 1e-9)
	for range int(strides) {
		if from = from.Add(by.Scale(1 / strides)); from.Len() < 50+width/2 {
			from = from.Unit().Scale(50 + width/2)
		}
	}
	return from
}
