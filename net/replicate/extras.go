package replicate

import (
	"slices"

	"deadreckon/net/bitpack"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
)

// An extra travels in numbered pieces, of which the last is shorter than a full one.
const (
	extraSerialBits, extraSizeBits = 8, 6

	fullPiece = 1<<extraSizeBits - 1 // bytes
	// extraWindow is the most pieces from the oldest that is not acknowledged, so that no serial has two meanings.
	extraWindow = 64
	// MaxExtra is the size of the largest extra.
	MaxExtra = extraWindow*fullPiece - 1
)

var extrasChannel = channel{kind: extraChannel, name: kindNames[extraChannel]}

// extraSender is the host's end of the extras.
type extraSender struct {
	channel
	next func(p *Peer, first bool) []byte
}

// extraFeed is one client's pieces, from the oldest that it has not acknowledged.
type extraFeed struct {
	pieces queue[piece]
	serial uint8 // of the oldest
	begun  bool
}

type piece struct {
	data        [fullPiece]byte
	size        uint8
	seq         link.Seq
	sent, acked bool
}

// SendExtras opens a channel for debug data that can wait. An extra bids nothing and causes no packet: it takes the room that
// is left in packets that leave anyway, and none while a narrow link holds play back. It is billed as [measure.Debug].
//
// When a packet has room and no earlier extra waits, next returns up to MaxExtra bytes, or none. Extras arrive once and in
// order, so each may be coded against those before it, unless first is set: after a Setup or an outage, those may never arrive.
func SendExtras(h *Host, next func(p *Peer, first bool) []byte) {
	if s := (&extraSender{extrasChannel, next}); h.add(&s.channel, nil) {
		h.extras = s
	}
}

func (s *extraSender) restart(p *Peer) { *partOf[extraFeed](p, &s.channel) = extraFeed{} }

// write adds the pieces that fit in some bits, and then one bit more to end them.
func (s *extraSender) write(w *bitpack.Writer, p *Peer, seq link.Seq, roomBits int) {
	const header = 1 + extraSerialBits + extraSizeBits
	f := partOf[extraFeed](p, &s.channel)
	for i, asked := 0, false; i < extraWindow && roomBits > header; i++ {
		if i == len(f.pieces.items()) && !asked {
			asked = true
			f.add(p.host, s.next(p, !f.begun))
		}
		if i == len(f.pieces.items()) {
			break
		}
		piece := &f.pieces.items()[i]
		if piece.sent {
			continue
		}
		if roomBits -= header + 8*int(piece.size); roomBits < 0 {
			break
		}
		piece.sent, piece.seq = true, seq
		w.Flag(true)
		w.Put(uint32(f.serial)+uint32(i), extraSerialBits)
		w.Put(uint32(piece.size), extraSizeBits)
		w.Copy(piece.data[:], 0, 8*int(piece.size))
	}
	w.Flag(false)
}

func (f *extraFeed) add(h *Host, extra []byte) {
	if len(extra) > MaxExtra {
		h.fail(errExtraSize)
		return
	}
	for more := len(extra) > 0; more; {
		var next piece
		size := copy(next.data[:], extra)
		next.size, extra, more, f.begun = uint8(size), extra[size:], size == fullPiece, true
		f.pieces.push(next)
	}
}

// settle takes a packet's fate. What was lost waits for room again.
func (s *extraSender) settle(p *Peer, seq link.Seq, acked bool) {
	f := partOf[extraFeed](p, &s.channel)
	for i := range f.pieces.items() {
		if piece := &f.pieces.items()[i]; piece.sent && !piece.acked && piece.seq == seq {
			piece.sent, piece.acked = acked, acked
		}
	}
	for len(f.pieces.items()) > 0 && f.pieces.items()[0].acked {
		f.pieces.drop(1)
		f.serial++
	}
}

// extraReceiver is the client's end.
type extraReceiver struct {
	channel
	client *Client
	take   func(extra []byte)

	stream   streamName
	serial   uint8              // of the next piece in order
	early    [extraWindow]piece // by serial; sent marks those that have come
	extra    []byte             // as far as it has come
	incoming []piece            // of the packet being read; seq holds the serial
}

// ReceiveExtras opens the client's end of [SendExtras]. take runs within Poll and Step, and the bytes are valid during the call.
func ReceiveExtras(c *Client, take func(extra []byte)) {
	if r := (&extraReceiver{channel: extrasChannel, client: c, take: take}); c.add(&r.channel, nil) {
		insert(&c.news, newsReader(r))
	}
}

func (x *extraReceiver) readNews(r *bitpack.Reader, _ link.Seq, _ reckon.Tick) {
	for x.incoming = x.incoming[:0]; more(r, len(x.incoming), extraWindow); {
		next := piece{seq: link.Seq(r.Get(extraSerialBits)), size: uint8(r.Get(extraSizeBits)), sent: true}
		for i := range next.size {
			next.data[i] = byte(r.Get(8))
		}
		x.incoming = append(x.incoming, next)
	}
}

func (x *extraReceiver) takeNews(reckon.Tick) {
	if x.stream != x.client.stream {
		x.forget()
		x.stream = x.client.stream
	}
	for _, piece := range x.incoming {
		if serial := uint8(piece.seq); serial-x.serial < extraWindow { // or else it has come before
			x.early[serial%extraWindow] = piece
		}
	}
	for ; x.early[x.serial%extraWindow].sent; x.serial++ {
		piece := &x.early[x.serial%extraWindow]
		piece.sent, x.extra = false, append(x.extra, piece.data[:piece.size]...)
		if piece.size < fullPiece || len(x.extra) > MaxExtra {
			x.take(slices.Clip(x.extra))
			x.extra = x.extra[:0]
		}
	}
}

func (x *extraReceiver) forget() {
	x.serial, x.extra = 0, x.extra[:0]
	clear(x.early[:])
}
