package replicate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"deadreckon/net/bitpack"
	"deadreckon/net/link"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

// channelKind gives the channels their order in a packet.
type channelKind uint8

const (
	moveChannel channelKind = iota
	stanceChannel
	actionChannel // after the other inputs, since it takes the room that is left
	stateChannel
	eventChannel
	extraChannel // last, since it takes the room that even the positions leave
)

var kindNames = [...]string{"moves", "stance", "actions", "states", "events", "extras"}

// channel is what both ends of every channel have.
type channel struct {
	kind channelKind
	name string // with its type's layout
	slot int    // where each Peer keeps its part
}

func (c *channel) about() *channel { return c }

// item returns what the host's bytes in the channel are billed as.
func (c *channel) item() measure.Item {
	return [...]measure.Item{moveChannel: measure.OwnState, stateChannel: measure.Looks, eventChannel: measure.Effects, extraChannel: measure.Debug}[c.kind]
}

// The four sides of the channels. A reading side first reads a packet, and takes what it read only if all of the packet was sound.
type (
	// inputWriter is the client's side of moves, a stance or actions.
	inputWriter interface {
		about() *channel
		writeInput(w *bitpack.Writer, seq link.Seq, roomBits int)
		acked(seq link.Seq)
	}
	// inputReader is the host's.
	inputReader interface {
		about() *channel
		readInput(r *bitpack.Reader, newest command)
		takeInput(p *Peer, in arrival)
	}
	// newsWriter is the host's side of the own body, states or events.
	newsWriter interface {
		about() *channel
		// restart follows a new stream. With unbroken, the client has missed nothing since the last.
		restart(p *Peer, unbroken bool)
		// collect returns what this tick's news bids for each tick that it waits.
		collect(p *Peer) Urgency
		writeNews(w *bitpack.Writer, p *Peer, room newsRoom) (wrote, left bool)
		// settle takes a packet's fate, and reports whether news was lost with it.
		settle(p *Peer, seq link.Seq, acked bool) (lost bool)
	}
	// newsReader is the client's.
	newsReader interface {
		about() *channel
		readNews(r *bitpack.Reader, seq link.Seq, sent reckon.Tick)
		takeNews(sent reckon.Tick)
		forget()
	}
)

// arrival is a client's packet.
type arrival struct {
	newest command
	first  bool
	latest bool // no later packet has overtaken it
}

// newsRoom is what one channel may put in a packet.
type newsRoom struct {
	seq      link.Seq
	share    int // bytes; a first record may take more
	mostBits int // that the packet's writer may reach
}

// channels is what a Host and a Client keep about theirs.
type channels struct {
	names   []string
	started bool  // no more may be opened
	misuse  error // the first wrong use that has yet to be reported
	broken  error // the first channel that could not be opened

	// Scratch space, so that a step allocates nothing.
	buffer         []byte
	writer, record bitpack.Writer
	reader         bitpack.Reader
	recordBuffer   []byte
	positionBuffer []byte
}

func (cs *channels) fail(err error) {
	if cs.misuse == nil {
		cs.misuse = err
	}
}

// open makes a channel's codec, and reports whether the channel can be used.
func open[T comparable](cs *channels, kind channelKind, also string) (channel, *codec[T], bool) {
	codec, err := newCodec[T]()
	c := channel{kind: kind, name: kindNames[kind] + " " + codec.name() + also}
	ok := cs.add(&c, err)
	return c, codec, ok
}

// add gives a channel its slot, and reports whether it can be used, given what came of making its codec.
func (cs *channels) add(c *channel, err error) bool {
	switch c.slot = len(cs.names); {
	case err != nil:
	case cs.started:
		err = fmt.Errorf("the channel of %s is opened too late: open every channel straight after NewHost or NewClient", c.name)
	case c.kind == moveChannel && slices.ContainsFunc(cs.names, func(name string) bool { return strings.HasPrefix(name, kindNames[c.kind]) }):
		err = fmt.Errorf("the channel of %s is the second of moves: put all that moves a body in one type", c.name)
	case slices.Contains(cs.names, c.name):
		err = fmt.Errorf("the channel of %s is opened twice: give the second a type of its own", c.name)
	}
	cs.names = append(cs.names, c.name)
	slices.Sort(cs.names)
	cs.broken = cmp.Or(cs.broken, err)
	return err == nil
}

// insert keeps a list in an order that both ends share.
func insert[C interface{ about() *channel }](list *[]C, c C) {
	*list = append(*list, c)
	slices.SortFunc(*list, func(a, b C) int {
		return cmp.Or(cmp.Compare(a.about().kind, b.about().kind), cmp.Compare(a.about().name, b.about().name))
	})
}

// partOf returns what a channel keeps for one client.
func partOf[T any](p *Peer, c *channel) *T {
	if p.parts = grown(p.parts, c.slot+1); p.parts[c.slot] == nil {
		p.parts[c.slot] = new(T)
	}
	return p.parts[c.slot].(*T)
}

// beginRecord returns a writer for one item of a list, whose size must be known before it joins a packet.
func (cs *channels) beginRecord() *bitpack.Writer {
	cs.record = bitpack.NewWriter(cs.recordBuffer[:0])
	return &cs.record
}

// endRecord returns the record's length in bits. It is false for one that is too large ever to travel.
func (cs *channels) endRecord(c *channel) (bits int, ok bool) {
	const framing = 8 // bytes
	bits, cs.recordBuffer = cs.record.Len(), cs.record.Bytes()
	if ok = bits <= 8*(maxValueBytes+framing); !ok {
		cs.fail(fmt.Errorf("a value of %s takes over %d bytes: give its floats a step, split it into two types, or send it as a message", c.name, maxValueBytes))
	}
	return bits, ok
}

// copyRecord adds the last record to a list, behind the flag that says that there is more.
func (cs *channels) copyRecord(w *bitpack.Writer, bits int) {
	w.Flag(true)
	w.Copy(cs.recordBuffer, 0, bits)
}

// grown extends a table to n rows.
func grown[T any](table []T, n int) []T {
	if n > len(table) {
		table = append(table, make([]T, n-len(table))...)
	}
	return table
}

// queue is first in, first out, and reuses its memory.
type queue[T any] struct {
	all   []T
	start int
}

func (q *queue[T]) items() []T  { return q.all[q.start:] }
func (q *queue[T]) push(item T) { q.all = append(q.all, item) }
func (q *queue[T]) clear()      { q.all, q.start = q.all[:0], 0 }

// drop removes the oldest items, and makes earlier results of items invalid.
func (q *queue[T]) drop(n int) {
	if q.start += n; q.start > len(q.all)/2 {
		q.all, q.start = q.all[:copy(q.all, q.items())], 0
	}
}

// itemizer bills the channels' bits, carrying over those that make no whole byte.
type itemizer [measure.Debug + 1]int

func (spare *itemizer) add(traffic *measure.Traffic, item measure.Item, bits int) {
	traffic.Itemize(item, (spare[item]+bits)/8)
	spare[item] = (spare[item] + bits) % 8
}
