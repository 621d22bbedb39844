package reckon

import "slices"

// A payload whose tick is far ahead would make every true one after it look
// late. But it may be right, if the receiver has not been stepped for a while,
// and the link has acknowledged it. So it waits until it proves one or the other.

const (
	farAhead  = 1 // seconds
	farBehind = 5
	quorum    = 4 // so many ticks in a row that agree with each other are believed
	mostHeld  = 64
)

type heldPayload struct {
	sent    Tick
	payload []byte
}

// quarantine judges the ticks of payloads.
type quarantine struct {
	ahead, behind int // ticks
	newest        Tick
	heard         bool // newest is set
	held          []heldPayload
}

func (q *quarantine) accept(sent Tick) {
	if !q.heard || sent.Since(q.newest) > 0 {
		q.heard, q.newest = true, sent
	}
}

// admit reports whether to apply a well-formed payload now.
func (r *receiver) admit(sent Tick, payload []byte) bool {
	q := &r.quarantine
	// far reports whether sent is beyond a limit from both the present and the newest payload.
	far := func(sign, limit int) bool {
		return (r.stepped || q.heard) && (!r.stepped || sign*sent.Since(r.now) > limit) && (!q.heard || sign*sent.Since(q.newest) > limit)
	}
	switch {
	case q.heard && far(-1, q.behind):
		return false
	case !r.stepped || !far(1, q.ahead):
		if !q.heard || sent.Since(q.newest) > 0 {
			q.held = q.held[:0] // the stream has gone on without them
		}
		q.accept(sent)
		return true
	}
	if len(q.held) == mostHeld {
		q.held = slices.Delete(q.held, 0, 1)
	}
	q.held = append(q.held, heldPayload{sent, slices.Clone(payload)})
	distinct := 1
	for i := len(q.held) - 1; i > 0; i-- {
		if gap := q.held[i].sent.Since(q.held[i-1].sent); gap > q.behind || gap < -q.behind {
			break
		} else if gap > 0 {
			distinct++
		}
	}
	if distinct >= quorum {
		r.release(sent)
	}
	return false
}

// release applies the held payloads that are not far ahead of a tick now known to be true.
func (r *receiver) release(now Tick) {
	q := &r.quarantine
	q.held = slices.DeleteFunc(q.held, func(h heldPayload) bool {
		if h.sent.Since(now) > q.ahead {
			return false
		}
		if r.parse(h.payload) == nil {
			q.accept(h.sent)
			r.applyRecords(h.sent)
		}
		return true
	})
}
