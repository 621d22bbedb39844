package replicate

import (
	"iter"

	"deadreckon/net/bitpack"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
)

// StateReceiver is the client's end of a channel of states.
type StateReceiver[S comparable] struct {
	// Changed, if set, is told of each state as news of it arrives. First is true if the ID had none.
	Changed func(id reckon.ID, was, now S, first bool)

	channel
	codec  stateCodec[S]
	states []clientState[S] // by ID
	stamps []newest         // by ID, and then by field

	// Of the packet being read.
	read []stateRecord[S]
	word newest
}

type clientState[S comparable] struct {
	value    S
	present  bool
	presence newest // of a whole state, or its removal
}

type stateRecord[S comparable] struct {
	id     reckon.ID
	value  S
	fields Fields
}

// newest is the packet of the newest word on something.
type newest struct {
	set  bool
	tick reckon.Tick
	seq  link.Seq
}

// advance takes a word unless it is older, and reports whether it did. A pause has many packets on one tick.
func (n *newest) advance(word newest) bool {
	const overtaking = 256 // packets; the link refuses any that is later
	if later, back := word.tick.Since(n.tick), n.seq-word.seq; n.set && (later < 0 || later == 0 && back > 0 && back <= overtaking) {
		return false
	}
	*n = word
	return true
}

// ReceiveStates opens the other end of [SendStates].
func ReceiveStates[S comparable](c *Client) *StateReceiver[S] {
	r, ok := &StateReceiver[S]{}, false
	if r.channel, r.codec, ok = openStates[S](&c.channels); ok {
		insert(&c.news, newsReader(r))
	}
	return r
}

// Of returns the newest state of an ID. It is false, with the zero state, if there is none.
func (r *StateReceiver[S]) Of(id reckon.ID) (state S, ok bool) {
	if int(id) >= len(r.states) || !r.states[id].present {
		return state, false
	}
	return r.states[id].value, true
}

// All yields every state, by rising ID.
func (r *StateReceiver[S]) All() iter.Seq2[reckon.ID, S] {
	return func(yield func(reckon.ID, S) bool) {
		for id := range r.states {
			if s := &r.states[id]; s.present && !yield(reckon.ID(id), s.value) {
				return
			}
		}
	}
}

func (r *StateReceiver[S]) forget() { r.states, r.stamps = r.states[:0], r.stamps[:0] }

func (r *StateReceiver[S]) readNews(in *bitpack.Reader, seq link.Seq, sent reckon.Tick) {
	r.read, r.word = r.read[:0], newest{true, sent, seq}
	for id := reckon.Nobody; more(in, len(r.read), maxStates); {
		id = (id + 1 + reckon.ID(in.Tiered(gapTiers...))) % reckon.MaxThings
		value, fields := r.codec.readFields(in)
		r.read = append(r.read, stateRecord[S]{id, value, fields})
	}
}

// takeNews keeps the newest of each field, since packets may overtake one another.
func (r *StateReceiver[S]) takeNews(reckon.Tick) {
	count := len(r.codec.fields)
	for i := range r.read {
		record := &r.read[i]
		r.states, r.stamps = grown(r.states, int(record.id)+1), grown(r.stamps, (int(record.id)+1)*count)
		state, fresh := &r.states[record.id], Fields(0)
		for field := range count {
			if record.fields&(1<<field) != 0 && r.stamps[int(record.id)*count+field].advance(r.word) {
				fresh |= 1 << field
			}
		}
		was := *state
		r.codec.merge(&state.value, &record.value, fresh)
		if (record.fields == 0 || record.fields == r.codec.all) && state.presence.advance(r.word) {
			state.present = record.fields != 0
		}
		if r.Changed != nil && state.present && (!was.present || state.value != was.value) {
			if !was.present {
				was.value = *new(S)
			}
			r.Changed(record.id, was.value, state.value, !was.present)
		}
	}
}
