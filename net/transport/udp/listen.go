//go:build !js

package udp

import (
	"errors"
	"net"

	"deadreckon/net/transport"
)

// maxWaiting is how many new pipes a Listener holds until Accept takes them.
const maxWaiting = 64

// Listener is an [Acceptor] with a socket of its own, for a game loop to poll.
type Listener struct {
	socket   *net.UDPConn
	acceptor *Acceptor
	waiting  chan transport.Pipe
}

// Listen accepts clients at an address such as "127.0.0.1:7777". Port 0 takes a free one.
func Listen(address string) (*Listener, error) {
	socket, err := net.ListenPacket("udp", address)
	if err != nil {
		return nil, err
	}
	l := &Listener{socket: socket.(*net.UDPConn), waiting: make(chan transport.Pipe, maxWaiting)}
	if l.acceptor, err = NewAcceptor(l.socket, nil, l.admit, new(transport.Drops)); err != nil {
		socket.Close()
		return nil, err
	}
	go l.read()
	return l, nil
}

func (l *Listener) admit(pipe transport.Pipe) {
	select {
	case l.waiting <- pipe:
	default:
		pipe.Close()
	}
}

func (l *Listener) read() {
	for buf := make([]byte, 2*transport.MaxDatagram); ; {
		n, from, err := l.socket.ReadFromUDPAddrPort(buf)
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err == nil {
			l.acceptor.Handle(buf[:n], from)
		}
	}
}

// Accept returns a client that has connected, if there is one. It never blocks.
func (l *Listener) Accept() (transport.Pipe, bool) {
	select {
	case pipe := <-l.waiting:
		return pipe, true
	default:
		return nil, false
	}
}

// Port returns the port that clients dial.
func (l *Listener) Port() uint16 { return l.socket.LocalAddr().(*net.UDPAddr).AddrPort().Port() }

// Close ends every pipe, and frees the port.
func (l *Listener) Close() error {
	l.acceptor.Close()
	return l.socket.Close()
}
