//go:build !js

package dial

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
// port, and by WebSocket through a proxy. It never falls back from one to the
// other, since that could send a password unencrypted without being asked to.
func (a Address) Dial() transport.Pipe {
	if a.direct() {
		port, _ := strconv.ParseUint(a.base.Port(), 10, 16) // Parse has checked it
		return udp.Dial(a.base.Hostname(), uint16(port), strings.Fields(a.fingerprint)...)
	}
	if a.fingerprint != "" && a.base.Scheme != "https" && a.base.Scheme != "wss" {
		return refused{}
	}
	socket := a.base.JoinPath("ws")
	socket.Scheme = strings.Replace(socket.Scheme, "http", "ws", 1)
	return websocket.Dial(socket)
}

// refused stands for a plain WebSocket to a host whose key was to be checked, which it cannot do.
type refused struct{}

func (refused) Send(time.Duration, []byte)           {}
func (refused) Waited() time.Duration                { return 0 }
func (refused) Receive(time.Duration) ([]byte, bool) { return nil, false }
func (refused) Close() error                         { return nil }
func (refused) Info() transport.Info                 { return transport.Info{Kind: "websocket"} }

func (refused) Err() error {
	return errors.New("an unencrypted WebSocket cannot check the link's fingerprint; use the host's own link, or take the fingerprint out to join unchecked")
}
