package replicate

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"deadreckon/net/bitpack"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
)

// Body is all that a game's Walk needs to know of a player's own body: its place, and perhaps its velocity or its stamina.
type Body interface {
	comparable
	// Place returns where it is, and the Life of its reckon.Thing.
	Place() (at reckon.Vec, life uint8)
}

// Walk is a game's one movement function, which host and client both run, sometimes more than once for a tick. It returns
// a body after one tick of a move, and the velocity that the body tried to move at, before any wall stopped it. The
// zero move must mean that no key is held. A changed client can send any value of M, so Walk must limit the speed.
type Walk[M comparable, B Body] func(body B, move M) (next B, intent reckon.Vec)

const (
	maxChanges = 16 // of move, in one packet
	// coastTime is how long a move goes on beyond the newest command heard.
	coastTime = time.Second / 2
	// replayTime is how late a change of move may arrive and still count from its own command.
	replayTime = time.Second / 4
)

// ownAgeTiers code the ticks since the host played the command that it names.
var ownAgeTiers = []int{2, 4, 10}

// change says that from a command on, the move is another.
type change[M comparable] struct {
	command command
	move    M
}

// mover is what the rest of the host needs of Moves.
type mover interface {
	still(p *Peer) bool
	addIntents(things []reckon.Thing)
}

// Moves is the host's end of the players' moves. A client sends its move when that changes, and
// repeats it until it is acknowledged. Where nothing has been heard yet, the move is taken to be unchanged.
type Moves[M comparable, B Body] struct {
	channel
	host      *Host
	walk      Walk[M, B]
	moveCodec *codec[M]
	bodyCodec *codec[B]

	changes  []change[M] // of the packet being read
	retraced []B
	owners   []*Peer // by ID, during addIntents
}

// player is one client's moves, and its body's last steps for as long as nothing but those moves has changed it.
type player[M comparable, B Body] struct {
	moves  []M          // a ring, by command
	steps  []step[M, B] // oldest first
	body   B
	self   reckon.ID
	placed bool // body is that of self
	intent reckon.Vec
	walked int             // the host's step that played it, plus one
	told   queue[link.Seq] // packets in flight with the body
}

type step[M comparable, B Body] struct {
	command  command
	move     M
	from, to B
}

// Played is one tick of a player's body.
type Played[M comparable, B Body] struct {
	Move       M
	From, Body B // before and after it; From is the body that Play was given, unless that has been retraced

	// Retraced is the body after each of its last ticks, oldest first, if a late move has changed those. It is valid until the next Play.
	Retraced []B
	// Latency is about how many ticks a move takes from reaching the host to leaving for other clients.
	Latency int
}

func openMoves[M comparable, B Body](cs *channels, walk Walk[M, B]) (channel, *codec[M], *codec[B], bool) {
	bodies, err := newCodec[B]()
	if walk == nil {
		err = errors.New("the channel of moves needs the game's Walk")
	}
	cs.broken = cmp.Or(cs.broken, err)
	c, moves, ok := open[M](cs, moveChannel, " of "+bodies.name())
	return c, moves, bodies, ok && err == nil
}

// PlayMoves opens the channel of moves. Its other end is [Predict].
func PlayMoves[M comparable, B Body](h *Host, walk Walk[M, B]) *Moves[M, B] {
	m, ok := &Moves[M, B]{host: h, walk: walk}, false
	if m.channel, m.moveCodec, m.bodyCodec, ok = openMoves(&h.channels, walk); ok {
		h.moves = m
		insert(&h.inputs, inputReader(m))
		insert(&h.news, newsWriter(m))
	}
	return m
}

func (m *Moves[M, B]) player(p *Peer) *player[M, B] {
	pl := partOf[player[M, B]](p, &m.channel)
	if pl.moves == nil {
		pl.moves = make([]M, m.host.rate.ringSize(1))
	}
	return pl
}

// Play walks a client's body by its move for the coming tick. Call it once before each Step, with the body as the game
// has it. If a change of move has arrived late, it first takes the steps since then again, so a lost input costs its player no correction.
// If a player is dead or stunned, say so in the body and play it all the same, so that their client predicts that too.
func (m *Moves[M, B]) Play(p *Peer, body B) Played[M, B] {
	h, pl, in := m.host, m.player(p), &p.inputs
	switch {
	case h.moves != mover(m) || !p.admitted:
		return Played[M, B]{From: body, Body: body}
	case p.Self == reckon.Nobody:
		h.fail(errors.New("a client's moves are played, but it has no body: set Peer.Self to the ID of its thing"))
	case pl.walked == h.steps+1:
		h.fail(errors.New("a client's moves are played twice in one tick: call Play once before each Step"))
	}
	p.nextCommand()
	played := Played[M, B]{Move: pl.moveAt(in, in.played), Latency: max(in.heard.since(in.played), 0) + p.sendInterval()}
	if m.replay(pl, in, body) {
		p.own.correct(h.tick)
	}
	if played.Retraced = m.retraced; len(m.retraced) > 0 {
		body = m.retraced[len(m.retraced)-1]
	}
	played.From = body
	played.Body, pl.intent = m.walk(body, played.Move)
	if len(pl.steps) == h.rate.ticks(coastTime)+2 {
		pl.steps = slices.Delete(pl.steps, 0, 1)
	}
	pl.steps, pl.walked = append(pl.steps, step[M, B]{in.played, played.Move, body, played.Body}), h.steps+1
	m.Place(p, played.Body)
	return played
}

// Place gives a client's body as it stands at the end of a tick. It is needed only if the
// game has changed the body since Play, as a respawn does, and its client should hear of that a tick sooner.
func (m *Moves[M, B]) Place(p *Peer, body B) {
	pl := m.player(p)
	pl.body, pl.self, pl.placed = body, p.Self, p.Self != reckon.Nobody
}

// moveAt returns the move of a command, as far as it is known.
func (pl *player[M, B]) moveAt(in *inputBuffer, c command) (move M) {
	switch ahead := c.since(in.heard); {
	case ahead > in.rate.ticks(coastTime) || ahead <= -len(pl.moves):
		return move
	case ahead > 0:
		c = in.heard
	}
	return *pl.slot(c)
}

func (pl *player[M, B]) slot(c command) *M { return &pl.moves[c%command(len(pl.moves))] }

// leadsTo reports whether the last step ends in a body, so that nothing else has changed it.
func (pl *player[M, B]) leadsTo(body B) bool {
	return len(pl.steps) > 0 && pl.steps[len(pl.steps)-1].to == body
}

// replay takes again, into m.retraced, the steps whose move was guessed wrongly. It reports
// whether the body is other than its client will have predicted.
func (m *Moves[M, B]) replay(pl *player[M, B], in *inputBuffer, body B) (mispredicted bool) {
	m.retraced = m.retraced[:0]
	if !pl.leadsTo(body) || in.heard.since(pl.steps[0].command) >= len(pl.moves) {
		mispredicted, pl.steps = len(pl.steps) > 0, pl.steps[:0]
		return mispredicted
	}
	first := 0
	for first < len(pl.steps) && pl.steps[first].move == pl.moveAt(in, pl.steps[first].command) {
		first++
	}
	if tooOld := len(pl.steps) - m.host.rate.ticks(replayTime); first < tooOld {
		pl.steps, first, mispredicted = slices.Delete(pl.steps, 0, tooOld), 0, true
	}
	for i := first; i < len(pl.steps); i++ {
		s := &pl.steps[i]
		if s.move = pl.moveAt(in, s.command); i > first {
			s.from = pl.steps[i-1].to
		}
		s.to, _ = m.walk(s.from, s.move)
		m.retraced = append(m.retraced, s.to)
	}
	return mispredicted
}

func (m *Moves[M, B]) still(p *Peer) bool {
	var none M
	pl, in := m.player(p), &p.inputs
	return pl.moveAt(in, in.played) == none && pl.moveAt(in, in.played+1) == none
}

// addIntents tells the reckoners what each player's thing is trying to do, and of a turn that waits in its input buffer.
func (m *Moves[M, B]) addIntents(things []reckon.Thing) {
	for _, p := range m.host.peers {
		if p.Self < reckon.MaxThings && m.player(p).walked == m.host.steps+1 {
			m.owners = grown(m.owners, int(p.Self)+1)
			m.owners[p.Self] = p
		}
	}
	for i := range things {
		thing := &things[i]
		if int(thing.ID) >= len(m.owners) || m.owners[thing.ID] == nil {
			continue
		}
		pl, in := m.player(m.owners[thing.ID]), &m.owners[thing.ID].inputs
		if thing.Intent == (reckon.Vec{}) && pl.leadsTo(pl.body) {
			thing.Intent = pl.intent
		}
		now := pl.moveAt(in, in.played)
		for ahead := 1; thing.NextIn == 0 && ahead <= min(in.heard.since(in.played), m.host.rate.ticks(maxWait)); ahead++ {
			if move := pl.moveAt(in, in.played+command(ahead)); move != now {
				_, thing.Next = m.walk(pl.body, move)
				thing.NextIn = ahead
			}
		}
	}
	clear(m.owners)
}

func (m *Moves[M, B]) readInput(r *bitpack.Reader, newest command) {
	for m.changes = m.changes[:0]; more(r, len(m.changes), maxChanges); {
		m.changes = append(m.changes, change[M]{newest - command(r.Tiered(backTiers...)), m.moveCodec.read(r)})
	}
}

// takeInput notes the move of each command from the newest heard to the packet's.
func (m *Moves[M, B]) takeInput(p *Peer, in arrival) {
	pl, heard, changes := m.player(p), p.inputs.heard, m.changes
	if in.first && len(changes) > 0 {
		*pl.slot(heard) = changes[len(changes)-1].move
	}
	move := *pl.slot(heard)
	for back := min(in.newest.since(heard), len(pl.moves)) - 1; back >= 0; back-- {
		c := in.newest - command(back)
		for ; len(changes) > 0 && changes[0].command.since(c) <= 0; changes = changes[1:] {
			if changes[0].command.since(heard) > 0 {
				move = changes[0].move
			}
		}
		*pl.slot(c) = move
	}
}

func (m *Moves[M, B]) restart(p *Peer, _ bool) { m.player(p).told.clear() }

// collect notices a body that the game has not played, although its client has walked it.
func (m *Moves[M, B]) collect(p *Peer) Urgency {
	if h, pl := m.host, m.player(p); pl.placed && !h.Paused && pl.walked != h.steps {
		if pl.steps = pl.steps[:0]; !m.still(p) {
			p.own.correct(h.tick)
		}
	}
	return Whenever
}

// writeNews tells a client of its body. If it can, it names a command that the
// host has heard, since the body after a guessed one may yet be replayed.
func (m *Moves[M, B]) writeNews(w *bitpack.Writer, p *Peer, room newsRoom) (wrote, left bool) {
	h, pl := m.host, m.player(p)
	if p.own.changed = false; !pl.placed || pl.self != p.Self || !p.own.due(h.tick, h.rate) {
		return w.Flag(false), false
	}
	body, after, age := &pl.body, p.inputs.played, 0
	for i := len(pl.steps) - 1; i >= 0 && pl.leadsTo(pl.body); i-- {
		if s := &pl.steps[i]; s.command.since(p.inputs.heard) <= 0 {
			body, after, age = &s.to, s.command, len(pl.steps)-1-i
			break
		}
	}
	record := h.beginRecord()
	record.Put(uint32(after), h.rate.stampBits())
	record.Tiered(uint32(age), ownAgeTiers...)
	m.bodyCodec.write(record, body)
	bits, ok := h.endRecord(&m.channel)
	if !ok {
		return w.Flag(false), false
	}
	h.copyRecord(w, bits)
	p.own.sentAt = h.tick
	pl.told.push(room.seq)
	return false, false // it gives no cause for a further packet
}

func (m *Moves[M, B]) settle(p *Peer, seq link.Seq, acked bool) (lost bool) {
	if told := &m.player(p).told; len(told.items()) > 0 && told.items()[0] == seq {
		if told.drop(1); !acked {
			p.own.sentAt = m.host.tick.Add(-m.host.rate.ticks(ownEvery))
		}
	}
	return false // the next packet will do
}
