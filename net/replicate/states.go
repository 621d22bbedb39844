package replicate

import (
	"cmp"
	"fmt"
	"slices"

	"deadreckon/net/bitpack"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
)

// Fields is a set of a state's fields: bit 0 is the first of its struct. Any other type is one field.
type Fields uint32

const (
	maxFields = 32
	maxStates = 255 // in one packet
	// leastState is the bytes that a record counts for in its channel's share, so that a narrow link's space goes mostly to positions.
	leastState = 6
)

// gapTiers code the IDs between one record and the next.
var gapTiers = []int{1, 3, 8, 12}

// stateCodec packs some of a state's fields. With none, it says that the state is gone.
type stateCodec[S comparable] struct {
	*codec[S]
	other *codec[S] // a second slot, to compare and to copy fields with
	all   Fields
}

func openStates[S comparable](cs *channels) (channel, stateCodec[S], bool) {
	c, codec, ok := open[S](cs, stateChannel, "")
	other, _ := newCodec[S]()
	if len(codec.fields) > maxFields {
		cs.broken = cmp.Or(cs.broken, fmt.Errorf("the type of %s has over %d fields: group some in a struct", c.name, maxFields))
		ok = false
	}
	return c, stateCodec[S]{codec, other, Fields(uint64(1)<<min(len(codec.fields), maxFields) - 1)}, ok
}

func (c stateCodec[S]) differences(a, b *S) (fields Fields) {
	*c.slot, *c.other.slot = *a, *b
	for i := range c.fields {
		if !c.field(i).Equal(c.other.field(i)) {
			fields |= 1 << i
		}
	}
	return fields
}

func (c stateCodec[S]) merge(into, from *S, fields Fields) {
	*c.slot, *c.other.slot = *into, *from
	for i := range c.fields {
		if fields&(1<<i) != 0 {
			c.field(i).Set(c.other.field(i))
		}
	}
	*into = *c.slot
}

// writeFields spends one bit on the set if it is the first field alone.
func (c stateCodec[S]) writeFields(w *bitpack.Writer, state *S, fields Fields) {
	if *c.slot = *state; !w.Flag(fields == 1) {
		w.Put(uint32(fields), len(c.fields))
	}
	for i, leaves := range c.fields {
		if fields&(1<<i) != 0 {
			writeLeaves(w, leaves)
		}
	}
}

func (c stateCodec[S]) readFields(r *bitpack.Reader) (state S, fields Fields) {
	if *c.slot, fields = state, 1; !r.Flag() {
		fields = Fields(r.Get(len(c.fields)))
	}
	for i, leaves := range c.fields {
		if fields&(1<<i) != 0 {
			readLeaves(r, leaves)
		}
	}
	return *c.slot, fields
}

// StateSender is the host's end of a channel of states. It sends each client the fields that differ from what
// that client was last sent, and the present ones again if those are lost. Put the field that changes most often first.
type StateSender[S comparable] struct {
	// Urgency, if set, says what a change bids; otherwise each bids Soon. Beyond a client's radius it bids at most Distant.
	Urgency func(id reckon.ID, was, now S) Urgency
	// News, if set, returns the fields that have changed enough to tell a client; otherwise any change is enough.
	News func(to *Peer, id reckon.ID, told, now S) Fields
	// Where, if set, places the IDs that are not in the scene, such as doors. Otherwise those count as near.
	Where func(id reckon.ID) reckon.Vec
	// Private tells each state only to the client whose Self has its ID.
	Private bool

	channel
	host    *Host
	codec   stateCodec[S]
	states  []hostState[S] // by ID
	ids     []reckon.ID    // that have had a state in this scene, rising
	changes []stateChange  // of this tick, that bid
	scene   int            // counts the host's
}

type hostState[S comparable] struct {
	value   S
	present bool
}

type stateChange struct {
	id      reckon.ID
	urgency Urgency
}

// stateFeed is what one client has been told.
type stateFeed[S comparable] struct {
	scene    int
	told     []toldState[S] // by ID
	start    int            // the place in ids at which the last packet ran out of room
	inFlight queue[sentState]
}

type toldState[S comparable] struct {
	value S
	known Fields // sent, and not found lost
	held  bool   // the client may have a state for the ID
	ever  bool   // it has been sent one in this scene
}

type sentState struct {
	seq    link.Seq
	id     reckon.ID
	fields Fields
}

// SendStates opens a channel for a value that each ID has, such as its health. An ID need not be in the scene. Its other end is [ReceiveStates].
func SendStates[S comparable](h *Host) *StateSender[S] {
	s, ok := &StateSender[S]{host: h}, false
	if s.channel, s.codec, ok = openStates[S](&h.channels); ok {
		insert(&h.news, newsWriter(s))
	}
	h.onStep = append(h.onStep, func() { s.changes = s.changes[:0] })
	h.onScene = append(h.onScene, func() { s.states, s.ids, s.changes, s.scene = nil, nil, nil, s.scene+1 })
	return s
}

// Set gives an ID its state, which stays until it is set again or removed. An unchanged state costs nothing.
func (s *StateSender[S]) Set(id reckon.ID, state S) {
	if id >= reckon.MaxThings {
		s.host.fail(fmt.Errorf("the state of %d is left out: an ID must be below %d", id, reckon.MaxThings))
		return
	}
	s.states, state = grown(s.states, int(id)+1), s.codec.round(state)
	was := s.states[id]
	if was.present && was.value == state {
		return
	}
	if !was.present {
		if at, listed := slices.BinarySearch(s.ids, id); !listed {
			s.ids = slices.Insert(s.ids, at, id)
		}
	}
	urgency := Soon
	if s.Urgency != nil {
		urgency = s.Urgency(id, was.value, state)
	}
	if s.states[id] = (hostState[S]{state, true}); urgency > 0 {
		s.changes = append(s.changes, stateChange{id, urgency})
	}
}

// Remove takes away an ID's state, if it has one.
func (s *StateSender[S]) Remove(id reckon.ID) {
	if int(id) < len(s.states) && s.states[id].present {
		s.states[id], s.changes = hostState[S]{}, append(s.changes, stateChange{id, Soon})
	}
}

func (s *StateSender[S]) mayKnow(p *Peer, id reckon.ID) bool {
	return id == p.Self || !s.Private && !p.hides(id)
}

func (s *StateSender[S]) restart(p *Peer, _ bool) {
	f := partOf[stateFeed[S]](p, &s.channel)
	for id := range f.told {
		// Even a removal that was acknowledged may have come in a stream that the client had left behind.
		ever := f.told[id].ever && f.scene == s.scene
		f.told[id] = toldState[S]{held: ever, ever: ever}
	}
	f.inFlight.clear()
	f.scene, f.start = s.scene, 0
}

func (s *StateSender[S]) collect(p *Peer) (bid Urgency) {
	for _, change := range s.changes {
		if s.mayKnow(p, change.id) {
			thing, placed := s.host.scene.Thing(change.id)
			if !placed && s.Where != nil && s.states[change.id].present {
				thing.Pos, placed = s.Where(change.id), true
			}
			bid += p.discount(change.urgency, thing.Pos, placed)
		}
	}
	return bid
}

// news returns the fields of a state that a client lacks, and whether it needs a record at all.
func (s *StateSender[S]) news(p *Peer, id reckon.ID, told *toldState[S]) (Fields, bool) {
	now := &s.states[id]
	if !now.present || !s.mayKnow(p, id) {
		return 0, told.held
	}
	fields := s.codec.all &^ told.known
	switch {
	case told.known == 0 || told.value == now.value:
	case s.News != nil:
		fields |= s.News(p, id, told.value, now.value) & s.codec.all
	default:
		fields |= s.codec.differences(&told.value, &now.value)
	}
	return fields, fields != 0
}

func (s *StateSender[S]) writeNews(w *bitpack.Writer, p *Peer, room newsRoom) (wrote, left bool) {
	h, f := s.host, partOf[stateFeed[S]](p, &s.channel)
	f.told = grown(f.told, len(s.states))
	first, last, count := f.start, reckon.Nobody, 0
	f.start = 0
	for n := range s.ids {
		i := first + n
		if i >= len(s.ids) {
			i -= len(s.ids)
		}
		id := s.ids[i]
		told, now := &f.told[id], &s.states[id].value
		fields, needed := s.news(p, id, told)
		if !needed {
			continue
		}
		record := h.beginRecord()
		record.Tiered(uint32(id-last-1)%reckon.MaxThings, gapTiers...)
		s.codec.writeFields(record, now, fields)
		bits, ok := h.endRecord(&s.channel)
		if !ok {
			continue
		}
		room.share -= max(bits/8+1, leastState)
		if left = room.share < 0 && count > 0 || count == maxStates || w.Len()+bits >= room.mostBits; left {
			f.start = i
			break
		}
		h.copyRecord(w, bits)
		if s.codec.merge(&told.value, now, fields); fields == 0 {
			told.known = 0
		}
		told.known, told.held, told.ever = told.known|fields, fields != 0, true
		f.inFlight.push(sentState{room.seq, id, fields})
		last, count = id, count+1
	}
	w.Flag(false)
	return count > 0, left
}

func (s *StateSender[S]) settle(p *Peer, seq link.Seq, acked bool) (lost bool) {
	f := partOf[stateFeed[S]](p, &s.channel)
	n := 0
	for sent := f.inFlight.items(); n < len(sent) && sent[n].seq == seq; n++ {
		switch told := &f.told[sent[n].id]; {
		case acked:
		case sent[n].fields == 0:
			told.held = true
		case sent[n].fields == s.codec.all: // perhaps the first, without which the client shows none
			told.known = 0
		default:
			told.known &^= sent[n].fields
		}
	}
	f.inFlight.drop(n)
	return n > 0 && !acked
}
