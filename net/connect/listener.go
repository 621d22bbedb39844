//go:build !js

package connect

import (
	"cmp"
	"context"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"deadreckon/net/transport"
	"deadreckon/net/transport/udp"
	"deadreckon/net/transport/webrtc"
	"deadreckon/net/transport/websocket"
)

// Listener accepts clients by UDP, WebRTC and WebSocket on one port number. It is safe for concurrent use.
type Listener struct {
	config     Config
	bound      netip.AddrPort
	public     public
	domain     *domain            // nil without HTTPS
	stop       context.CancelFunc // ends the work that the domain needs
	waiting    chan transport.Pipe
	refusals   *rate.Limiter // of those that are logged
	udp        *udp.Acceptor
	webrtc     *webrtc.Acceptor
	websocket  *websocket.Acceptor
	http       *http.Server
	httpClosed chan struct{}
}

// maxWaiting is how many new pipes a Listener holds until Accept takes them.
const maxWaiting = 64

// Listen accepts clients at HOST:PORT. An empty host is every interface, and port 0 any free one.
// If page is not nil, it is served at / as by [Files]. In a browser, Listen returns an error.
func Listen(address string, page fs.FS) (*Listener, error) {
	config := Config{Address: address}
	if page != nil {
		config.Handler = Files(page)
	}
	return config.Listen()
}

// Listen starts listening.
func (c Config) Listen() (*Listener, error) {
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	c.Drops = cmp.Or(c.Drops, new(transport.Drops))
	c, err := c.parsed()
	if err != nil {
		return nil, err
	}
	stream, socket, err := bind(c.Address, c.DefaultPort)
	if err != nil {
		return nil, err
	}
	l := &Listener{config: c, bound: unmap(stream.Addr().(*net.TCPAddr).AddrPort()), httpClosed: make(chan struct{})}
	l.refusals = rate.NewLimiter(1, 10)
	admit := c.Admit
	if admit == nil {
		l.waiting, admit = make(chan transport.Pipe, max(maxWaiting, c.MaxClients)), l.hold
	}
	if l.public, err = resolvePublic(c.Public, l.bound.Port()); err == nil {
		l.udp, err = udp.NewAcceptor(socket, c.Key, admit, c.Drops)
	}
	var ctx context.Context
	ctx, l.stop = context.WithCancel(context.Background())
	var door net.Listener = newGate(stream, c)
	if err == nil && c.Domain != "" {
		door, err = l.secure(ctx, door)
	}
	if err != nil {
		l.stop()
		stream.Close()
		socket.Close()
		return nil, err
	}
	l.udp.Fit(c.MaxClients)
	l.webrtc = webrtc.NewAcceptor(socket, admit, l.udp.Handle, c.Drops)
	l.webrtc.Fit(c.MaxClients)
	l.websocket = websocket.NewAcceptor(admit, c.Drops)
	l.http = newHTTPServer(c, l.routes())
	go func() {
		defer close(l.httpClosed)
		_ = l.http.Serve(door) // it only returns once closed
	}()
	return l, nil
}

func (l *Listener) hold(pipe transport.Pipe) {
	select {
	case l.waiting <- pipe:
	default:
		l.config.Drops.Add("too many waiting")
		pipe.Close()
	}
}

// Accept returns a client that has connected, if there is one. It never blocks.
// Up to 64 clients, or [Config.MaxClients], wait for it, and any more are disconnected.
func (l *Listener) Accept() (transport.Pipe, bool) {
	select {
	case pipe := <-l.waiting:
		return pipe, true
	default:
		return nil, false
	}
}

// Port returns the port that it is bound to.
func (l *Listener) Port() uint16 { return l.bound.Port() }

// Fingerprint returns that of the host's key, as in its links.
func (l *Listener) Fingerprint() string { return l.udp.Fingerprint() }

// Address returns the address that it is bound to.
func (l *Listener) Address() netip.AddrPort { return l.bound }

// Close ends every pipe, and frees the port. What was sent on the pipes before
// still leaves, so a game's goodbyes arrive.
func (l *Listener) Close() error {
	l.stop()
	ctx, cancel := context.WithTimeout(context.Background(), 200*time.Millisecond)
	defer cancel()
	if l.http.Shutdown(ctx) != nil {
		_ = l.http.Close() // downloads under way
	}
	<-l.httpClosed
	l.websocket.Close()
	l.udp.Close()
	return l.webrtc.Close()
}
