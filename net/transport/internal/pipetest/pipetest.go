// Package pipetest holds what the tests of the real transports share.
package pipetest

import (
	"bytes"
	"errors"
	"testing"
	"time"

	"deadreckon/net/transport"
)

// Until polls a condition, and fails the test if it takes too long even for a busy machine.
func Until(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Door collects the pipes that an acceptor admits.
type Door chan transport.Pipe

// NewDoor returns a door with room for every pipe of a test.
func NewDoor() Door { return make(Door, 1024) }

// Admit is the acceptor's callback.
func (d Door) Admit(p transport.Pipe) { d <- p }

// Next waits for a pipe.
func (d Door) Next(t testing.TB) transport.Pipe {
	t.Helper()
	Until(t, "a pipe is admitted", func() bool { return len(d) > 0 })
	return <-d
}

// Cross sends a datagram again and again until it arrives whole.
func Cross(t testing.TB, from, to transport.Pipe, datagram []byte) {
	t.Helper()
	Until(t, "a datagram crosses", func() bool {
		from.Send(0, datagram)
		return Heard(to, datagram)
	})
}

// Heard reads a pipe until it gives the datagram or is empty.
func Heard(p transport.Pipe, want []byte) bool {
	for got, ok := p.Receive(0); ok; got, ok = p.Receive(0) {
		if bytes.Equal(got, want) {
			return true
		}
	}
	return false
}

// Converse checks that the smallest and the largest datagram cross both ways, and
// that last words arrive before the end. It closes both pipes, leaver first.
func Converse(t testing.TB, leaver, stayer transport.Pipe) {
	t.Helper()
	for _, size := range []int{1, transport.MaxDatagram} {
		Cross(t, leaver, stayer, bytes.Repeat([]byte{'a'}, size))
		Cross(t, stayer, leaver, bytes.Repeat([]byte{'b'}, size))
	}
	leaver.Send(0, []byte("bye"))
	leaver.Close()
	Until(t, "the last words arrive", func() bool { return Heard(stayer, []byte("bye")) })
	Until(t, "the end is noticed", func() bool { stayer.Receive(0); return stayer.Err() != nil })
	if !errors.Is(stayer.Err(), transport.ErrPeerClosed) || !errors.Is(leaver.Err(), transport.ErrClosed) {
		t.Errorf("the pipes ended with %v and %v", stayer.Err(), leaver.Err())
	}
	stayer.Close()
}
