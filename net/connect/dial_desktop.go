//go:build !js

package connect

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"deadreckon/net/transport"
	"deadreckon/net/transport/udp"
	"deadreckon/net/transport/websocket"
)

func ownPage() string { return "" }

// Dial returns a pipe that connects in the background: by UDP to a host's own
// port, and by WebSocket through a proxy. An https link tries UDP and then WebSocket.
// No other falls back, since that could send a password unencrypted without being asked to.
func (a Address) Dial() transport.Pipe {
	if a.direct() {
		port, _ := strconv.ParseUint(a.base.Port(), 10, 16) // Parse has checked it
		return udp.Dial(a.base.Hostname(), uint16(port), strings.Fields(a.fingerprint)...)
	}
	if a.fingerprint != "" && a.base.Scheme != "https" && a.base.Scheme != "wss" {
		return failed{"websocket", errors.New("an unencrypted WebSocket cannot check the link's fingerprint; use the host's own link, or take the fingerprint out to join unchecked")}
	}
	if a.base.Scheme == "https" && time.Now().Unix() >= a.noUDPUntil.Load() {
		return dialBest(a)
	}
	return a.dialWebSocket()
}

func (a Address) dialWebSocket() transport.Pipe {
	socket := a.base.JoinPath("ws")
	socket.Scheme = strings.Replace(socket.Scheme, "http", "ws", 1)
	return websocket.Dial(socket)
}
