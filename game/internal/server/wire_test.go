//go:build !js

package server

import (
	"encoding/binary"
	"encoding/json"
	"testing"
)

// This client uses no code of the game above the pipe, only docs/protocol.md, and so holds that page to the truth.
func TestAClientWrittenFromTheProtocolPageJoinsAndMoves(t *testing.T) {
	pipe := serveMatch(t, "").dialler("http")()
	defer pipe.Close()
	u16 := binary.BigEndian.Uint16
	var (
		setup                      struct{ Epoch, You int }
		stream                     []byte
		sent, newest, wanted       uint16
		answered                   bool
		firstY, y, x, firstX, gone float64
	)
	read := func(b []byte) {
		flags := b[0]
		answered, newest, b = true, u16(b[1:]), b[3:]
		if flags&0x60 == 0x40 {
			b = b[flags&0x1f:]
		}
		if flags&0x40 != 0 {
			b = b[3:]
		}
		for more := flags&0x80 != 0; more; {
			size := u16(b) & 0x7fff
			if more = b[0]&0x80 != 0; u16(b[2:]) == wanted {
				stream, wanted = append(stream, b[4:4+size]...), wanted+1
			}
			b = b[4+size:]
		}
		if size, n := binary.Uvarint(stream); n > 0 && len(stream) >= n+int(size) && setup.Epoch == 0 {
			if err := json.Unmarshal(stream[n+1:n+int(size)], &setup); stream[n] != 1 || err != nil {
				t.Fatalf("the first message has type %d: %v", stream[n], err)
			}
		}
		const ownAliveStreaming = 0x43
		if b[0]&ownAliveStreaming == ownAliveStreaming && int(b[1]) == setup.Epoch {
			if x, y = float64(u16(b[7:]))/64, float64(u16(b[9:]))/64; firstY == 0 {
				firstX, firstY = x, y
			}
		}
	}
	until(t, "the avatar has gone 30 cells towards the middle row", func() bool {
		for datagram, ok := pipe.Receive(0); ok; datagram, ok = pipe.Receive(0) {
			if datagram[0] == 2 {
				read(datagram[1:])
			}
		}
		if !answered {
			pipe.Send(0, append([]byte{0}, `{"version":1,"name":"Reader","token":"t"}`...))
			return false
		}
		var move byte
		if firstY > 375 {
			move, gone = 181, firstY-y
		} else if firstY > 0 {
			move, gone = 61, y-firstY
		}
		pipe.Send(0, []byte{2, 0x40, byte(sent >> 8), byte(sent), byte(newest >> 8), byte(newest), 0,
			byte(setup.Epoch), byte(sent >> 8), byte(sent), 1, move, 0, 0, 0, 0})
		sent++
		return gone > 30
	})
	if x != firstX || setup.Epoch != 1 || setup.You >= 96 {
		t.Errorf("x went from %v to %v; setup %+v", firstX, x, setup)
	}
}
