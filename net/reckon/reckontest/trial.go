package reckontest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"deadreckon/net/reckon"
)

// weather is what the link does to packets. The zero value delivers them at once.
type weather struct {
	loss, double, falseLoss float64
	delay, jitter           int // sixtieths of a second, each way
	room                    int // bytes a packet; 0 is plenty
}

type parcel struct {
	packet  reckon.Packet
	sent    reckon.Tick
	due     int // a step
	payload []byte
	acked   bool
}

// trial joins one Sender to one Receiver. It keeps its first failure, and does nothing after it.
type trial struct {
	config   reckon.Config
	scene    *reckon.Scene
	sender   reckon.Sender
	receiver reckon.Receiver
	seed     int
	random   *rand.Rand
	rate     int
	width    float64

	things         []reckon.Thing
	absent, hidden []bool

	weather        weather
	now            reckon.Tick
	steps          int // they go on while now is paused
	paused         bool
	packet         reckon.Packet
	transit, fates []parcel
	payloads       [][]byte // all that were sent
	err            error
}

// self is the observer's own body.
const self = 3

func newTrial(c reckon.Config, seed int) (t *trial, err error) {
	t = &trial{scene: reckon.NewScene(), seed: seed, random: rand.New(rand.NewPCG(uint64(seed), 1)), now: 1000,
		rate: cmp.Or(c.TickRate, reckon.TickRate), width: 120 * cmp.Or(c.Grain, 0.25), payloads: [][]byte{nil}}
	for i, id := range []reckon.ID{0, 1, 2, self, 4, 5, 7, 8, 20, 40, 300} {
		t.things = append(t.things, reckon.Thing{ID: id, Life: uint8(250 + i), Tag: uint8(i), Width: t.width, Pos: t.anywhere()})
	}
	t.absent, t.hidden = make([]bool, len(t.things)), make([]bool, len(t.things))
	c.Move, c.Hidden = nil, func(id reckon.ID) bool {
		i := slices.IndexFunc(t.things, func(thing reckon.Thing) bool { return thing.ID == id })
		return i >= 0 && t.hidden[i]
	}
	t.config = c
	if t.sender, err = reckon.NewSender(c, t.scene); err == nil {
		t.receiver, err = reckon.NewReceiver(c)
	}
	return t, err
}

func (t *trial) fail(err error) { t.err = cmp.Or(t.err, err) }

func (t *trial) anywhere() reckon.Vec {
	return reckon.Vec{X: 30*t.random.Float64() - 5, Y: 25*t.random.Float64() - 5}.Scale(t.width)
}

// wander moves things for a tick, at six widths a second, with about two turns a second.
func (t *trial) wander() {
	for i := range t.things {
		thing := &t.things[i]
		if t.random.Float64() < 2/float64(t.rate) {
			thing.Heading = 2 * math.Pi * t.random.Float64()
			thing.Vel = reckon.Vec{X: math.Cos(thing.Heading), Y: math.Sin(thing.Heading)}.Scale(6 * t.width)
			thing.Climb = (t.random.Float64() - 0.5) * 4 * t.width
		}
		thing.Pos = thing.Pos.Add(thing.Vel.Scale(1 / float64(t.rate)))
		thing.Height += thing.Climb / float64(t.rate)
	}
}

func (t *trial) stop() {
	for i := range t.things {
		t.things[i].Vel, t.things[i].Climb = reckon.Vec{}, 0
	}
}

// run steps for some seconds. move, unless nil, changes the things before each tick.
func (t *trial) run(seconds float64, move func()) {
	for n := int(math.Ceil(seconds * float64(t.rate))); n > 0 && t.err == nil; n-- {
		if move != nil {
			move()
		}
		t.step()
	}
}

func (t *trial) step() {
	t.steps++
	var present []reckon.Thing
	for i, thing := range t.things {
		if !t.absent[i] {
			present = append(present, thing)
		}
	}
	if !t.paused {
		t.now++
		t.scene.Step(t.now, present)
	}
	t.sender.Step(t.things[self].Pos, self)
	// A game also sends packets for other reasons, about five a second.
	unasked := t.random.IntN(t.rate) < 5
	for burst := 0; burst < 8 && (t.sender.Bid() >= 1 || burst == 0 && unasked); burst++ {
		t.send()
	}
	t.deliver()
	t.receiver.Step(t.now)
	for c := range t.receiver.Copies() {
		if c.ID == self {
			t.fail(errors.New("the observer is shown its own body"))
		}
		if !(c.Shown.Len()+c.Vel.Len() < math.Inf(1)) {
			t.fail(fmt.Errorf("thing %d is shown at %v, moving at %v", c.ID, c.Shown, c.Vel))
		}
	}
}

func (t *trial) send() {
	const header = "header"
	w := t.weather
	room := cmp.Or(w.room, 1000)
	t.packet += reckon.Packet(1 + t.random.IntN(2))
	payload, kept := bytes.CutPrefix(t.sender.Append([]byte(header), t.packet, room), []byte(header))
	switch {
	case !kept:
		t.fail(errors.New("what was in the buffer before Append is lost"))
	case len(payload) > room:
		t.fail(fmt.Errorf("%d bytes were appended, with room for %d", len(payload), room))
	}
	payload = slices.Clone(payload)
	t.payloads = append(t.payloads, payload)
	trip := func() int { return (w.delay + t.random.IntN(w.jitter+1)) * t.rate / 60 }
	p := parcel{t.packet, t.now, t.steps + trip(), payload, t.random.Float64() >= w.loss}
	if twin := p; p.acked {
		t.transit = append(t.transit, p)
		if twin.due = p.due + trip(); t.random.Float64() < w.double {
			t.transit = append(t.transit, twin)
		}
	}
	if t.random.Float64() < w.falseLoss {
		p.acked, p.due = false, t.steps
	}
	p.due += trip()
	t.fates = append(t.fates, p)
}

func (t *trial) deliver() {
	t.transit = slices.DeleteFunc(t.transit, func(p parcel) bool {
		if t.steps < p.due {
			return false
		}
		buffer := slices.Clone(p.payload)
		if err := t.receiver.Read(p.packet, p.sent, buffer); err != nil {
			t.fail(fmt.Errorf("what Append wrote, % x, is refused: %w", p.payload, err))
		}
		clear(buffer) // as a transport reuses it
		return true
	})
	for ; len(t.fates) > 0 && t.steps >= t.fates[0].due; t.fates = t.fates[1:] {
		if p := t.fates[0]; p.acked {
			t.sender.Acked(p.packet)
		} else {
			t.sender.Lost(p.packet)
		}
	}
}

// settle stops everything, restores the link, and compares the copies with the truth.
func (t *trial) settle() error {
	t.stop()
	if t.weather.loss < 1 {
		t.run(0.5, nil)
	}
	t.weather = weather{room: t.weather.room}
	t.run(3.5+(t.config.Converge+t.config.Delay).Seconds(), nil)
	expected := 0
	for i, thing := range t.things {
		c, shown := t.receiver.Copy(thing.ID)
		want := !t.absent[i] && !t.hidden[i] && thing.ID != self
		off := c.Shown.Dist(thing.Pos)
		if t.config.Height {
			off = math.Hypot(off, c.Height-thing.Height)
		}
		switch {
		case shown && !want:
			t.fail(fmt.Errorf("thing %d is gone or hidden, but still shown", thing.ID))
		case !want:
			continue
		case !shown:
			t.fail(fmt.Errorf("thing %d is not shown", thing.ID))
		case c.ID != thing.ID || c.Life != thing.Life || c.Tag != thing.Tag || math.Abs(c.Width-thing.Width) > thing.Width/100:
			t.fail(fmt.Errorf("thing %d has life %d, tag %d and width %g, but its copy has %d, %d and %g", thing.ID, thing.Life, thing.Tag, thing.Width, c.Life, c.Tag, c.Width))
		case off > thing.Width/15:
			t.fail(fmt.Errorf("thing %d has stopped at %.4g, but is shown %.3g away", thing.ID, thing.Pos, off))
		case t.config.Heading > 0 && math.Abs(math.Remainder(c.Heading-thing.Heading, 2*math.Pi)) > 0.01:
			t.fail(fmt.Errorf("thing %d has stopped with heading %.3g, but is shown with %.3g", thing.ID, thing.Heading, c.Heading))
		}
		expected++
	}
	if listed := len(slices.Collect(t.receiver.Copies())); listed != expected {
		t.fail(fmt.Errorf("%d copies are listed, of %d things", listed, expected))
	}
	return t.err
}
