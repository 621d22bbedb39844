//go:build !js

// Package websocket carries pipes over WebSocket, one datagram to a binary message.
//
// It is the way in where UDP is blocked or the host is behind an HTTP proxy. TCP
// loses nothing, so a lost segment delays all that follows it; the pipe's queues
// drop the oldest datagrams rather than let that delay grow. A page dials with
// package browser, which keeps net/http out of its download.
package websocket

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"

	"github.com/coder/websocket"

	"deadreckon/net/transport"
	"deadreckon/net/transport/internal/pump"
)

// Dial returns a pipe to a ws:// or wss:// address. It connects in the
// background; until then the pipe drops what it is sent, and if connecting
// fails, Err says why.
func Dial(address *url.URL) transport.Pipe {
	info := transport.Info{Kind: "websocket", Remote: address.Hostname(), Overhead: pump.IP(netip.Addr{}) + pump.WebSocket}
	return pump.Dial(info, func(ctx context.Context) (pump.Conn, transport.Info, error) {
		socket, response, err := websocket.Dial(ctx, address.String(), nil)
		var certificate *tls.CertificateVerificationError
		switch {
		case err == nil:
			return newDialled(socket), info, nil
		case response != nil:
			return nil, info, fmt.Errorf("%s is not open for play: it answers %d %s", address.Redacted(), response.StatusCode, strings.ToLower(http.StatusText(response.StatusCode)))
		case errors.As(err, &certificate):
			return nil, info, fmt.Errorf("the certificate of %s is not trusted: %w", address.Host, certificate.Err)
		}
		return nil, info, fmt.Errorf("%w at %s", transport.ErrNoHost, address.Host)
	})
}

// Acceptor is the host's end of its WebSocket pipes.
type Acceptor struct {
	admit  func(transport.Pipe)
	drops  *transport.Drops
	ctx    context.Context
	cancel context.CancelFunc

	mu      sync.Mutex
	running sync.WaitGroup
}

// NewAcceptor returns an acceptor that calls admit with each new pipe.
func NewAcceptor(admit func(transport.Pipe), drops *transport.Drops) *Acceptor {
	a := &Acceptor{admit: admit, drops: drops}
	a.ctx, a.cancel = context.WithCancel(context.Background())
	return a
}

// Serve turns a request from the address caller into a pipe, and returns when
// the pipe is closed. It does not check the Origin: its own caller must.
func (a *Acceptor) Serve(w http.ResponseWriter, r *http.Request, caller netip.Addr) {
	if !a.begin() {
		http.Error(w, "the host is closing", http.StatusServiceUnavailable)
		return
	}
	defer a.running.Done()
	taken := &hijacker{ResponseWriter: w}
	socket, err := websocket.Accept(taken, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		a.drops.Add("handshake unfinished")
		return
	}
	info := transport.Info{Kind: "websocket", Remote: caller.String(), Overhead: pump.IP(caller) + pump.WebSocket}
	tcp := taken.conn
	if secured, ok := tcp.(*tls.Conn); ok {
		tcp = secured.NetConn()
		info.Overhead += pump.TLS
	}
	c := newConn(socket, a.drops, func(string) { a.drops.Add("malformed") })
	pump.Accept(a.ctx, metered(c, tcp, info, caller), info, a.admit)
}

func (a *Acceptor) begin() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.ctx.Err() != nil {
		return false
	}
	a.running.Add(1)
	return true
}

// Close ends every pipe, and returns once their last datagrams have left.
func (a *Acceptor) Close() {
	a.mu.Lock()
	a.cancel()
	a.mu.Unlock()
	a.running.Wait()
}

// maxMessage is the size beyond which a message ends the connection, rather than being skipped.
const maxMessage = 64 << 10

type conn struct {
	socket *websocket.Conn
	ctx    context.Context
	abort  context.CancelFunc
	buf    [transport.MaxDatagram + 1]byte
	drops  *transport.Drops
	onText func(string)
}

// dialled is a client's conn, which takes its host's tallies.
type dialled struct {
	*conn
	pump.Tally
}

func newDialled(socket *websocket.Conn) *dialled {
	d := new(dialled)
	d.conn = newConn(socket, new(transport.Drops), d.Hear)
	return d
}

func newConn(socket *websocket.Conn, drops *transport.Drops, onText func(string)) *conn {
	socket.SetReadLimit(maxMessage)
	c := &conn{socket: socket, drops: drops, onText: onText}
	c.ctx, c.abort = context.WithCancel(context.Background())
	return c
}

func (c *conn) Read() ([]byte, error) {
	for {
		kind, message, err := c.socket.Reader(c.ctx)
		if err != nil {
			return nil, io.EOF
		}
		var n int
		for err == nil && n < len(c.buf) {
			var more int
			more, err = message.Read(c.buf[n:])
			n += more
		}
		switch {
		case n == len(c.buf):
			c.drops.Add("oversized")
			if err == nil {
				if _, err := io.Copy(io.Discard, message); err != nil {
					return nil, io.EOF
				}
			}
		case err != io.EOF:
			return nil, io.EOF
		case kind != websocket.MessageBinary:
			c.onText(string(c.buf[:n]))
		default:
			return c.buf[:n], nil
		}
	}
}

func (c *conn) Write(datagram []byte) error {
	return c.socket.Write(c.ctx, websocket.MessageBinary, datagram)
}

func (c *conn) Close() {
	_ = c.socket.Close(websocket.StatusNormalClosure, "")
	c.abort()
}

// Abort closes the socket by way of whichever read or write is waiting on it.
func (c *conn) Abort() { c.abort() }
