package replicate

import (
	"math"
	"slices"
	"time"

	"deadreckon/net/bitpack"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
)

const (
	// slightWait is how old the last change of move must be before a slight one is made.
	slightWait = 6 * sixtieth

	correctionHalfLife = 60 * time.Millisecond
	maxCorrection      = 90 // cells; a larger error is shown as the jump that it is

	// longestLead bounds how far ahead of the host the own body is taken to be, since a stall makes one report read long.
	longestLead = time.Second / 4

	// changeBytes bounds the changes of move in a packet, so that other inputs find room.
	changeBytes = 200
)

// predictor is what the rest of the client needs of a Prediction.
type predictor interface {
	hold()             // a tick passes with no command
	command(idle bool) // the client has made a command; idle if the player was away for it
	smooth(elapsed time.Duration)
	forget()
}

// Prediction is the client's end of its moves. It walks the player's body at once, and when the host
// says where a move really led, plays the later ones again from there and fades out the difference.
type Prediction[M comparable, B Body] struct {
	// Slight, if set, says that a change of move is too small to be worth a packet at once,
	// as when a stick trembles. Such changes are made at most ten times a second.
	Slight func(was, now M) bool
	// Reconciled, if set, is told of each word from the host.
	Reconciled func(Correction[B])

	channel
	client    *Client
	walk      Walk[M, B]
	moveCodec *codec[M]
	bodyCodec *codec[B]

	wanted    M
	moves     []M // a ring, by command
	changedAt command
	changes   []repeated[change[M]] // not yet acknowledged

	known        bool
	sent         reckon.Tick // of the truth that it rests on
	body         B           // after the newest command
	from, offset reckon.Vec  // its place before that; what is left of earlier mispredictions

	truth struct { // of the packet being read
		present bool
		after   command
		age     int
		body    B
	}
}

// Correction is what came of reconciling a prediction.
type Correction[B Body] struct {
	Body   B           // as it is now predicted
	Tick   reckon.Tick // of the host's word
	Miss   float64     // how far the prediction has moved
	Reborn bool        // the body is new, or has a new life
	Jumped bool        // it is shown at its new place at once
	Delay  int         // ticks from a command to the host's playing it, or −1 if that is not known
}

// Predict opens the channel of moves. Its other end is [PlayMoves].
func Predict[M comparable, B Body](c *Client, walk Walk[M, B]) *Prediction[M, B] {
	p, ok := &Prediction[M, B]{client: c, walk: walk, moves: make([]M, c.rate.ringSize(4))}, false
	if p.channel, p.moveCodec, p.bodyCodec, ok = openMoves(&c.channels, walk); ok {
		c.moves = p
		insert(&c.inputs, inputWriter(p))
		insert(&c.news, newsReader(p))
	}
	return p
}

// Steer sets the move for the ticks to come.
func (p *Prediction[M, B]) Steer(move M) { p.wanted = p.moveCodec.round(move) }

// Move returns the move of the newest tick.
func (p *Prediction[M, B]) Move() M { return *p.slot(p.client.command) }

// Body returns the player's body after the newest tick. It is false until the host has told of one.
func (p *Prediction[M, B]) Body() (B, bool) { return p.body, p.known }

// Shown returns where to draw the body in this frame, and its velocity.
func (p *Prediction[M, B]) Shown() (at, vel reckon.Vec) {
	to, _ := p.body.Place()
	return p.from.Lerp(to, p.client.fraction).Add(p.offset), to.Sub(p.from).Scale(float64(p.client.rate))
}

func (p *Prediction[M, B]) slot(c command) *M { return &p.moves[c%command(len(p.moves))] }

func (p *Prediction[M, B]) hold() { p.from, _ = p.body.Place() }

func (p *Prediction[M, B]) command(idle bool) {
	c := p.client
	move, last, wait := p.wanted, *p.slot(c.command - 1), c.rate.ticks(slightWait)
	if idle {
		move = *new(M)
	}
	if age := c.command.since(p.changedAt); age >= wait || age < 0 {
		p.changedAt = c.command - command(wait)
	} else if move != last && p.Slight != nil && p.Slight(last, move) {
		move = last
	}
	if *p.slot(c.command) = move; move != last {
		if len(p.changes) == maxChanges {
			p.changes = slices.Delete(p.changes, 0, 1)
		}
		p.changes = append(p.changes, repeated[change[M]]{item: change[M]{c.command, move}})
		p.changedAt, c.changed = c.command, true
	}
	if p.known && !idle {
		p.body, _ = p.walk(p.body, move)
	}
}

func (p *Prediction[M, B]) smooth(elapsed time.Duration) {
	p.offset = p.offset.Scale(math.Exp2(-float64(elapsed) / float64(correctionHalfLife)))
}

func (p *Prediction[M, B]) forget() {
	p.known, p.body, p.from, p.offset = false, *new(B), reckon.Vec{}, reckon.Vec{}
}

// writeInput repeats every change that has not been acknowledged, so each packet makes up for all before it.
func (p *Prediction[M, B]) writeInput(w *bitpack.Writer, seq link.Seq, _ int) {
	c := p.client
	record := func(i int) int {
		change, record := &p.changes[i].item, c.beginRecord()
		record.Tiered(uint32(min(c.command.since(change.command), math.MaxUint16)), backTiers...)
		p.moveCodec.write(record, &change.move)
		bits, _ := c.endRecord(&p.channel)
		return bits
	}
	for i, bits := len(p.changes)-1, 0; i >= 0; i-- {
		if bits += record(i); bits > 8*changeBytes {
			p.changes = slices.Delete(p.changes, 0, i+1)
			break
		}
	}
	for i := range p.changes {
		c.copyRecord(w, record(i))
		p.changes[i].sentIn(seq)
	}
	w.Flag(false)
}

func (p *Prediction[M, B]) acked(seq link.Seq) { p.changes = unacked(p.changes, seq) }

func (p *Prediction[M, B]) readNews(r *bitpack.Reader, _ link.Seq, _ reckon.Tick) {
	if t, width := &p.truth, p.client.rate.stampBits(); r.Flag() {
		t.present, t.after, t.age, t.body = true, bitpack.Widen(r.Get(width), width, p.client.command), int(r.Tiered(ownAgeTiers...)), p.bodyCodec.read(r)
	} else {
		t.present = false
	}
}

// takeNews starts from the host's word, and plays again the commands that it had yet to see.
func (p *Prediction[M, B]) takeNews(sent reckon.Tick) {
	c, truth := p.client, &p.truth
	if !truth.present || c.setup.Self == reckon.Nobody || p.known && sent.Since(p.sent) <= 0 {
		return
	}
	body := truth.body
	for back := min(c.command.since(truth.after), len(p.moves)) - 1; back >= 0; back-- {
		body, _ = p.walk(body, *p.slot(c.command - command(back)))
	}
	was, oldLife := p.body.Place()
	at, life := body.Place()
	miss := was.Sub(at)
	fix := Correction[B]{Body: body, Tick: sent + c.shift, Miss: miss.Len(), Reborn: !p.known || life != oldLife, Delay: -1}
	p.known, p.sent, p.body, p.from, p.offset = true, sent, body, p.from.Sub(miss), p.offset.Add(miss)
	if fix.Jumped = fix.Reborn || !(p.offset.Len() <= maxCorrection*cellOf(c.config)); fix.Jumped {
		p.from, p.offset = at, reckon.Vec{}
	}
	if made := c.commanded.Add(truth.after.since(c.command)); c.begun && !c.paused {
		fix.Delay = max(sent.Since(made)-truth.age, 0)
		c.lead = float64(min(fix.Delay, c.rate.ticks(longestLead)))
	}
	if p.Reconciled != nil {
		p.Reconciled(fix)
	}
}
