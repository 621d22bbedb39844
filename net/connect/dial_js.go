package connect

import (
	"syscall/js"

	"deadreckon/net/transport"
	"deadreckon/net/transport/browser"
)

func ownPage() string { return js.Global().Get("location").Get("href").String() }

// Dial returns a pipe that connects in the background, by WebRTC or else by WebSocket.
// A page does not check the fingerprint.
func (a Address) Dial() transport.Pipe { return browser.Dial(&a.base) }
