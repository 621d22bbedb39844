package connect

import (
	"errors"
	"io/fs"

	"deadreckon/net/transport"
)

// Listener exists in a browser only so that a game compiles there without build tags.
type Listener struct{}

// Listen always fails in a browser.
func Listen(address string, page fs.FS) (*Listener, error) {
	return nil, errors.New("a page cannot listen; run the host as a desktop program, and dial it from the page")
}

// Accept returns no client.
func (*Listener) Accept() (transport.Pipe, bool) { return nil, false }

// Port returns 0.
func (*Listener) Port() uint16 { return 0 }

// Links returns no link.
func (*Listener) Links() []string { return nil }

// Close does nothing.
func (*Listener) Close() error { return nil }
