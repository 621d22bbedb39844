//go:build !js

package webrtc

import (
	"encoding/binary"
	"net"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pion/sctp"
)

// tape is the DTLS beneath a bundler.
type tape struct {
	net.Conn
	in  []byte
	out chan []byte
}

func (t *tape) Read(b []byte) (int, error) { return copy(b, t.in), nil }

func (t *tape) Write(b []byte) (int, error) {
	t.out <- slices.Clone(b[commonHeader:])
	return len(b), nil
}

func chunk(kind byte, words ...uint32) []byte {
	b := binary.BigEndian.AppendUint16([]byte{kind, 0}, uint16(chunkHeader+4*len(words)))
	for _, word := range words {
		b = binary.BigEndian.AppendUint32(b, word)
	}
	return b
}

func message(kind sctp.PayloadProtocolIdentifier, size int) []byte {
	return chunk(dataChunk, append([]uint32{1, 0, uint32(kind)}, make([]uint32, size/4)...)...)
}

func TestTheBundlerSendsOnlyWhatIsNeeded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		beneath := &tape{out: make(chan []byte, 8)}
		b := newBundler(beneath)
		write := func(chunks ...[]byte) {
			for _, c := range chunks {
				if _, err := b.Write(append(make([]byte, commonHeader), c...)); err != nil {
					t.Fatal(err)
				}
			}
		}
		hear := func(c []byte) {
			beneath.in = append(make([]byte, commonHeader), c...)
			b.Read(make([]byte, maxPacket))
		}
		expect := func(what string, want ...[]byte) {
			t.Helper()
			synctest.Wait()
			var got [][]byte
			for len(beneath.out) > 0 {
				got = append(got, <-beneath.out)
			}
			if !slices.EqualFunc(got, want, slices.Equal) {
				t.Errorf("%s: sent %x, want %x", what, got, want)
			}
		}
		older, ack := chunk(ackChunk, 6, 1000, 0), chunk(ackChunk, 8, 1000, 0)
		text, data, large := message(sctp.PayloadTypeWebRTCString, 16), message(sctp.PayloadTypeWebRTCBinary, 8), message(sctp.PayloadTypeWebRTCBinary, 1104)

		write(older, ack, text, chunk(heartbeatChunk, 0), data)
		expect("the newest ack and a tally ride with a datagram", slices.Concat(ack, text, data))
		write(ack, text, large)
		expect("unless it is too large", slices.Concat(ack, text), large)
		write(ack)
		time.Sleep(ackWait)
		expect("or none comes", ack)

		skipAll := chunk(skipChunk, 20)
		hear(chunk(ackChunk, 10, 1000, 0))
		write(skipAll)
		expect("with no gap, nothing is skipped")
		hear(chunk(ackChunk, 10, 1000, 1<<16, 2<<16|3)) // 11 is missing
		write(skipAll, skipAll)
		expect("a gap is skipped once, and nothing beyond", chunk(skipChunk, 13))
		time.Sleep(skipAgain)
		write(skipAll)
		expect("and again if that was lost", chunk(skipChunk, 13))
		time.Sleep(ackSilence)
		write(skipAll)
		expect("in an outage, all is skipped", skipAll)

		for _, broken := range [][]byte{{ackChunk, 0, 0, 0}, {ackChunk, 0, 1, 0}, chunk(ackChunk, 1), chunk(ackChunk, 10, 1000, 9<<16)} {
			hear(broken)
		}
		write(skipAll)
		expect("broken acks report no gap")
	})
}
