package replicate

import (
	"iter"
	"reflect"

	"deadreckon/net/bitpack"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
)

const (
	maxEvents    = 255  // in one packet
	eventBacklog = 4096 // that may wait at either end, or for an ack
)

var (
	originTiers   = []int{4, 16}
	indexTiers    = []int{3, 8}
	eventAgeTiers = []int{2, 4, 10}
)

// origin names an event by the packet in which it was first sent, and its place among that packet's events.
type origin struct {
	seq   link.Seq
	index uint8
}

type event[E comparable] struct {
	value  E
	tick   reckon.Tick
	origin origin
	once   bool
	sentIn link.Seq
}

// Follower is an event that packs itself in fewer bits by what it shares with the one before it in
// its packet, which for the first is the zero event. Like a [Packer], it has the methods on its pointer.
type Follower[E comparable] interface {
	PackAfter(w *bitpack.Writer, previous *E)
	UnpackAfter(r *bitpack.Reader, previous *E)
}

// eventCodec packs the events of one packet.
type eventCodec[E comparable] struct {
	*codec[E]
	follower Follower[E] // the slot, or nil
	previous E
}

func openEvents[E comparable](cs *channels) (channel, *eventCodec[E], bool) {
	c, codec, ok := open[E](cs, eventChannel, "")
	follower, _ := reflect.TypeAssert[Follower[E]](codec.whole.Addr())
	return c, &eventCodec[E]{codec: codec, follower: follower}, ok
}

func (c *eventCodec[E]) writeEvent(w *bitpack.Writer, value *E) {
	if c.follower == nil {
		c.write(w, value)
		return
	}
	*c.slot = *value
	c.follower.PackAfter(w, &c.previous)
}

func (c *eventCodec[E]) readEvent(r *bitpack.Reader) E {
	if c.follower == nil {
		return c.read(r)
	}
	*c.slot = *new(E)
	c.follower.UnpackAfter(r, &c.previous)
	c.previous = *c.slot
	return *c.slot
}

// Delivery says how to send an event.
type Delivery struct {
	Urgency Urgency
	Once    bool // it is not worth sending again if it is lost
	Ago     int  // how many ticks before the coming Step it happened
}

// EventSender is the host's end of a channel of events. Events are not messages: none
// waits for an older one, and a lost one is sent again only until it is a second old.
type EventSender[E comparable] struct {
	channel
	host  *Host
	codec *eventCodec[E]
}

// eventFeed is one client's events.
type eventFeed[E comparable] struct {
	lost, unsent, inFlight queue[event[E]]

	fresh int     // the last of unsent, whose ticks still count back from the coming step
	bid   Urgency // of those
}

// SendEvents opens a channel for what happens once and is soon stale, such as a flash. Its other end is [ReceiveEvents].
func SendEvents[E comparable](h *Host) *EventSender[E] {
	s, ok := &EventSender[E]{host: h}, false
	if s.channel, s.codec, ok = openEvents[E](&h.channels); ok {
		insert(&h.news, newsWriter(s))
	}
	return s
}

// Send gives one client an event of the coming Step. A client that is not [Peer.Streaming] misses it.
func (s *EventSender[E]) Send(to *Peer, value E, how Delivery) {
	if f := partOf[eventFeed[E]](to, &s.channel); to.Streaming() && len(f.unsent.items()) < eventBacklog {
		f.unsent.push(event[E]{value: value, tick: reckon.Tick(-max(how.Ago, 0)), once: how.Once})
		f.fresh, f.bid = f.fresh+1, f.bid+how.Urgency
	}
}

// Broadcast sends an event about a thing, or about Nobody, to every client that may know of it. Beyond a client's radius it bids at most Distant.
func (s *EventSender[E]) Broadcast(about reckon.ID, value E, urgency Urgency) {
	thing, placed := s.host.scene.Thing(about)
	for _, p := range s.host.peers {
		if about == reckon.Nobody || !p.hides(about) {
			s.Send(p, value, Delivery{Urgency: p.discount(urgency, thing.Pos, placed)})
		}
	}
}

func (s *EventSender[E]) restart(p *Peer, unbroken bool) {
	f := partOf[eventFeed[E]](p, &s.channel)
	if f.inFlight.clear(); !unbroken {
		f.lost.clear()
		f.unsent.clear()
		f.fresh, f.bid = 0, 0
	}
}

func (s *EventSender[E]) collect(p *Peer) (bid Urgency) {
	f := partOf[eventFeed[E]](p, &s.channel)
	unsent := f.unsent.items()
	for i := len(unsent) - f.fresh; i < len(unsent); i++ {
		unsent[i].tick += s.host.tick
	}
	bid, f.fresh, f.bid = f.bid, 0, 0
	return bid
}

// writeNews writes two lists: the events that were sent before, then the new ones.
func (s *EventSender[E]) writeNews(w *bitpack.Writer, p *Peer, room newsRoom) (wrote, left bool) {
	h, f := s.host, partOf[eventFeed[E]](p, &s.channel)
	last, count := h.tick, 0
	s.codec.previous = *new(E)
	for _, list := range [...]*queue[event[E]]{&f.lost, &f.unsent} {
		events, taken := list.items(), 0
		for ; taken < len(events) && !left; taken++ {
			e := &events[taken]
			if h.tick.Since(e.tick) > int(h.rate) {
				continue
			}
			record := h.beginRecord()
			if list == &f.lost {
				record.Tiered(uint32(room.seq-e.origin.seq), originTiers...)
				record.Tiered(uint32(e.origin.index), indexTiers...)
			} else {
				e.origin = origin{room.seq, uint8(count)}
			}
			if !record.Flag(e.tick == last) {
				record.Tiered(uint32(h.tick-e.tick), eventAgeTiers...)
			}
			s.codec.writeEvent(record, &e.value)
			bits, ok := h.endRecord(&s.channel)
			if !ok {
				continue
			}
			room.share -= bits/8 + 1
			if left = room.share < 0 && count > 0 || count == maxEvents || w.Len()+bits >= room.mostBits; left {
				break
			}
			h.copyRecord(w, bits)
			s.codec.previous = e.value
			if e.sentIn, last, count = room.seq, e.tick, count+1; !e.once && len(f.inFlight.items()) < eventBacklog {
				f.inFlight.push(*e)
			}
		}
		list.drop(taken)
		w.Flag(false)
	}
	return count > 0, left
}

func (s *EventSender[E]) settle(p *Peer, seq link.Seq, acked bool) (lost bool) {
	f := partOf[eventFeed[E]](p, &s.channel)
	n := 0
	for sent := f.inFlight.items(); n < len(sent) && sent[n].sentIn == seq; n++ {
		if !acked && len(f.lost.items()) < eventBacklog {
			f.lost.push(sent[n])
		}
	}
	f.inFlight.drop(n)
	return n > 0 && !acked
}

// EventReceiver is the client's end of a channel of events.
type EventReceiver[E comparable] struct {
	channel
	client  *Client
	codec   *eventCodec[E]
	read    []event[E] // of the packet being read
	arrived queue[event[E]]
	// seen remembers recent packets' events, since one thought lost may arrive twice.
	seen [1024]seenEvents
}

type seenEvents struct {
	seq     link.Seq
	tick    reckon.Tick // of the first word of them
	indexes [(maxEvents + 1) / 64]uint64
}

// ReceiveEvents opens the other end of [SendEvents].
func ReceiveEvents[E comparable](c *Client) *EventReceiver[E] {
	r, ok := &EventReceiver[E]{client: c}, false
	if r.channel, r.codec, ok = openEvents[E](&c.channels); ok {
		insert(&c.news, newsReader(r))
	}
	return r
}

// Take yields each event that has arrived, once, with the tick on which it happened.
func (r *EventReceiver[E]) Take() iter.Seq2[reckon.Tick, E] {
	return func(yield func(reckon.Tick, E) bool) {
		for len(r.arrived.items()) > 0 {
			e := r.arrived.items()[0]
			if r.arrived.drop(1); !yield(e.tick+r.client.shift, e.value) {
				return
			}
		}
	}
}

func (r *EventReceiver[E]) forget() { r.arrived.clear() }

func (r *EventReceiver[E]) readNews(in *bitpack.Reader, seq link.Seq, sent reckon.Tick) {
	r.read, r.codec.previous = r.read[:0], *new(E)
	tick := sent
	for _, again := range [...]bool{true, false} {
		for more(in, len(r.read), maxEvents) {
			from := origin{seq, uint8(len(r.read))}
			if again {
				from = origin{seq - link.Seq(in.Tiered(originTiers...)), uint8(in.Tiered(indexTiers...))}
			}
			if !in.Flag() {
				tick = sent - reckon.Tick(in.Tiered(eventAgeTiers...))
			}
			r.read = append(r.read, event[E]{value: r.codec.readEvent(in), tick: tick, origin: from})
		}
	}
}

func (r *EventReceiver[E]) takeNews(sent reckon.Tick) {
	for _, e := range r.read {
		seen := &r.seen[int(e.origin.seq)%len(r.seen)]
		// The same number comes round again, but not within the time for which an event is repeated.
		if seen.seq != e.origin.seq || sent.Since(seen.tick) > 2*int(r.client.rate) {
			*seen = seenEvents{seq: e.origin.seq, tick: sent}
		}
		if word, bit := &seen.indexes[e.origin.index/64], uint64(1)<<(e.origin.index%64); *word&bit == 0 {
			if *word |= bit; len(r.arrived.items()) == eventBacklog {
				r.arrived.drop(1)
			}
			r.arrived.push(e)
		}
	}
}
