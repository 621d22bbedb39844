//go:build !js

package websocket

import (
	"bufio"
	"net"
	"net/http"
	"net/netip"

	"github.com/coder/websocket"

	"deadreckon/net/transport"
	"deadreckon/net/transport/internal/pump"
)

// hijacker keeps the connection that a WebSocket takes over.
type hijacker struct {
	http.ResponseWriter
	conn net.Conn
}

func (h *hijacker) Hijack() (conn net.Conn, buffers *bufio.ReadWriter, err error) {
	h.conn, buffers, err = http.NewResponseController(h.ResponseWriter).Hijack()
	return h.conn, buffers, err
}

// watched is a host's conn whose TCP segments the system counts.
type watched struct {
	*conn
	tcp    net.Conn
	header int // of a segment
}

// metered counts TCP's acks and resends, where the system tells of them.
func metered(c *conn, tcp net.Conn, info transport.Info, caller netip.Addr) pump.Conn {
	w := watched{c, tcp, pump.IP(caller) + pump.TCP}
	if _, up := w.Wire(); up == 0 {
		return c
	}
	return pump.Meter(w, info)
}

func (w watched) Wire() (down, up int) { return tcpBytes(w.tcp, w.header) }

func (w watched) Tell(text []byte) {
	_ = w.socket.Write(w.ctx, websocket.MessageText, text) // Read learns of a dead connection
}
