//go:build !js

package webrtc

import (
	"encoding/binary"
	"hash/crc32"
	"net"
	"sync"
	"time"

	"github.com/pion/sctp"

	"deadreckon/net/transport/internal/pump"
)

// SCTP's wire, from RFC 9260 and RFC 3758.
const (
	commonHeader = 12 // the ports, the tag, and 4 bytes of checksum
	chunkHeader  = 4  // the type, flags and length
	dataHeader   = 16 // it ends with the payload's type
	ackHeader    = 16 // 4 bytes follow for each run of chunks that has arrived beyond a gap

	dataChunk      = 0
	ackChunk       = 3
	heartbeatChunk = 4
	skipChunk      = 192 // FORWARD-TSN: stop waiting for the chunks up to this one
)

const (
	maxSCTP = maxPacket - pump.DTLS
	// ackWait is how long an ack waits for a datagram. A host sends one at least this often.
	ackWait = 250 * time.Millisecond
	// skipAgain is how long a skip has to take effect.
	skipAgain = 400 * time.Millisecond
	// ackSilence is how long without an ack means that the browser has heard nothing, and so can report no gap.
	ackSilence = 500 * time.Millisecond
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// bundler lies beneath pion's SCTP, which gives each kind of chunk a packet of its own, at 69 bytes of headers.
// It lets acks and tallies ride with the next datagram, and drops the heartbeats with which SCTP times the path.
//
// SCTP also answers each ack with a skip of all that is still in flight. The browser acknowledges
// that at once, and discards any datagram that it overtakes. So the bundler skips only gaps that the browser reports.
type bundler struct {
	net.Conn

	mu        sync.Mutex
	header    [commonHeader]byte
	ack, text []byte // chunks that wait
	timer     *time.Timer
	out       []byte

	ackedAt, skippedAt time.Time
	solid, highest     uint32 // by the browser's last ack, it has every chunk up to solid, and none beyond highest
	skippedTo          uint32
}

func newBundler(conn net.Conn) *bundler {
	b := &bundler{Conn: conn}
	b.timer = time.AfterFunc(ackWait, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		_ = b.flush(nil) // SCTP's next write fails too
	})
	b.timer.Stop()
	return b
}

// Read notes the browser's acks.
func (b *bundler) Read(packet []byte) (int, error) {
	n, err := b.Conn.Read(packet)
	for rest := packet[min(commonHeader, n):n]; len(rest) >= chunkHeader; {
		size := int(binary.BigEndian.Uint16(rest[2:]))
		if size < chunkHeader || size > len(rest) {
			break
		}
		if rest[0] == ackChunk && size >= ackHeader {
			b.noteAck(rest[:size])
		}
		rest = rest[min((size+3)&^3, len(rest)):]
	}
	return n, err
}

func (b *bundler) noteAck(ack []byte) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.ackedAt, b.solid = time.Now(), binary.BigEndian.Uint32(ack[chunkHeader:])
	b.highest = b.solid
	if end := ackHeader + 4*int(binary.BigEndian.Uint16(ack[12:])); end > ackHeader && end <= len(ack) {
		b.highest += uint32(binary.BigEndian.Uint16(ack[end-2:]))
	}
}

func (b *bundler) Write(packet []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	var err error
	b.header = [commonHeader]byte(packet)
	switch chunks := packet[commonHeader:]; chunks[0] {
	case heartbeatChunk:
	case ackChunk:
		b.hold(&b.ack, chunks)
	case skipChunk:
		err = b.skip(chunks)
	case dataChunk:
		if isLoneText(chunks) {
			b.hold(&b.text, chunks)
		} else {
			err = b.flush(chunks)
		}
	default:
		return b.Conn.Write(packet)
	}
	return len(packet), err
}

func isLoneText(chunks []byte) bool {
	size, kind := binary.BigEndian.Uint16(chunks[2:]), binary.BigEndian.Uint32(chunks[dataHeader-4:])
	return kind == uint32(sctp.PayloadTypeWebRTCString) && len(chunks) < int(size)+chunkHeader
}

// hold keeps a chunk in place of an older one of its kind.
func (b *bundler) hold(place *[]byte, chunk []byte) {
	if len(b.ack)+len(b.text) == 0 {
		b.timer.Reset(ackWait)
	}
	*place = append((*place)[:0], chunk...)
}

// flush sends what waits, and then data.
func (b *bundler) flush(data []byte) error {
	b.timer.Stop()
	ack, text := b.ack, b.text
	b.ack, b.text = ack[:0], text[:0]
	return b.send(ack, text, data)
}

func (b *bundler) skip(chunk []byte) error {
	now := time.Now()
	if now.Sub(b.ackedAt) > ackSilence {
		return b.send(chunk)
	}
	if b.highest == b.solid || int32(b.skippedTo-b.solid) > 0 && now.Sub(b.skippedAt) < skipAgain {
		return nil
	}
	b.skippedAt, b.skippedTo = now, b.highest
	return b.send(binary.BigEndian.AppendUint32([]byte{skipChunk, 0, 0, chunkHeader + 4}, b.highest))
}

// send puts chunks into as few packets as they fit.
func (b *bundler) send(chunks ...[]byte) error {
	for len(chunks) > 0 {
		b.out = append(append(b.out[:0], b.header[:commonHeader-4]...), 0, 0, 0, 0)
		for len(chunks) > 0 && (len(b.out) == commonHeader || len(b.out)+len(chunks[0]) <= maxSCTP) {
			b.out, chunks = append(b.out, chunks[0]...), chunks[1:]
		}
		if len(b.out) == commonHeader {
			break
		}
		binary.LittleEndian.PutUint32(b.out[commonHeader-4:], crc32.Checksum(b.out, castagnoli))
		if _, err := b.Conn.Write(b.out); err != nil {
			return err
		}
	}
	return nil
}
