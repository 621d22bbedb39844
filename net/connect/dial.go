package connect

import (
	"time"

	"deadreckon/net/transport"
)

// Dial returns a pipe to the host at HOST:PORT, or at a link from [Listener.Links]. In
// a browser, "" is the host that served the page. A ws:// or wss:// link asks for WebSocket.
//
// The pipe connects in the background, and until then drops what it is sent. If
// the address is bad or connecting fails, its Err says why.
func Dial(address string) transport.Pipe {
	parsed, err := Parse(address, 0)
	if err != nil {
		return failed{err: err}
	}
	return parsed.Dial()
}

// failed is a pipe that was never dialled.
type failed struct {
	kind string
	err  error
}

func (failed) Send(time.Duration, []byte)           {}
func (failed) Waited() time.Duration                { return 0 }
func (failed) Receive(time.Duration) ([]byte, bool) { return nil, false }
func (failed) Close() error                         { return nil }
func (f failed) Info() transport.Info               { return transport.Info{Kind: f.kind} }
func (f failed) Err() error                         { return f.err }
