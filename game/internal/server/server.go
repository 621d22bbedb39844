//go:build !js

// Package server puts a match on the network. On one port number it listens on
// UDP, for desktop clients and WebRTC, and on TCP, for the browser client's
// files, its signalling, the WebSocket fallback and the status pages.
//
// Whatever the transport, a new client is a pipe
// handed to Config.Admit, and the host does the rest inside that pipe.
package server

import (
	"context"
	"crypto/ecdsa"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/lan"
	"deadreckon/game/internal/session"
	"deadreckon/net/transport"
	"deadreckon/net/transport/udp"
	"deadreckon/net/transport/webrtc"
	"deadreckon/net/transport/websocket"
)

// Config says where to listen and for which match.
type Config struct {
	// Listen is HOST:PORT. An empty host is every interface, and port 0 any free one.
	Listen string
	// Public is the HOST or HOST:PORT that a router forwards to Listen, if any.
	Public string
	// Origins are the sites, besides the host's own page, whose pages may join; "*" is any.
	Origins []string
	// Proxy says that requests come through a proxy whose X-Forwarded-For can be believed.
	Proxy bool
	// Client holds the browser client's files. Without them, the page says how to get them.
	Client fs.FS
	// Admit and Status are called from many goroutines.
	Admit  func(transport.Pipe)
	Status func() host.Status
	// SinceStep, if set, returns how long ago the match last stepped, and never blocks.
	SinceStep func() time.Duration
	// LogDropped, if set, counts the lines of output that were lost.
	LogDropped func() int64
	// Key is what desktop clients know the host by. Without one, it is made up.
	Key *ecdsa.PrivateKey
	// Log may be nil.
	Log *slog.Logger

	// These are for Open.

	StateFolder string // "" is DefaultStateFolder
	Announce    bool   // on the local network
	Name        string // there; "" is the machine's
}

// Server is a match's listeners.
type Server struct {
	config     Config
	bound      netip.AddrPort
	public     public
	drops      transport.Drops
	refusals   *rate.Limiter // of those that are logged
	udp        *udp.Acceptor
	webrtc     *webrtc.Acceptor
	websocket  *websocket.Acceptor
	http       *http.Server
	httpClosed chan struct{}
	metrics    metrics
	traffic    traffic

	// Set by Open.
	match     *session.Server
	bans      *banStore // nil if there is nowhere to keep them
	announcer *lan.Announcer
}

// The bounds on an HTTP exchange.
const (
	requestTimeout  = 5 * time.Second
	responseTimeout = 10 * time.Second
	idleTimeout     = 30 * time.Second
	maxHeader       = 16 << 10
	maxOffer        = 16 << 10
)

// Validate finds the mistakes that show in the text of the addresses, without touching the network.
func (c Config) Validate() error {
	if _, _, err := splitAddress(c.Listen, 0); err != nil {
		return err
	}
	if _, _, err := splitAddress(c.Public, 0); err != nil {
		return fmt.Errorf("the public address: %w", err)
	}
	_, err := parseOrigins(c.Origins)
	return err
}

// Listen starts listening.
func Listen(config Config) (*Server, error) {
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	var err error
	if config.Origins, err = parseOrigins(config.Origins); err != nil {
		return nil, err
	}
	stream, socket, err := bind(config.Listen)
	if err != nil {
		return nil, err
	}
	s := &Server{config: config, bound: unmap(stream.Addr().(*net.TCPAddr).AddrPort()), httpClosed: make(chan struct{})}
	s.refusals = rate.NewLimiter(1, 10)
	s.metrics = newMetrics(s)
	admit := func(pipe transport.Pipe) { config.Admit(s.traffic.count(pipe)) }
	if s.public, err = resolvePublic(config.Public, s.bound.Port()); err == nil {
		s.udp, err = udp.NewAcceptor(socket, config.Key, admit, &s.drops)
	}
	if err != nil {
		stream.Close()
		socket.Close()
		return nil, err
	}
	s.webrtc = webrtc.NewAcceptor(socket, admit, s.udp.Handle, &s.drops)
	s.websocket = websocket.NewAcceptor(admit, &s.drops)
	s.http = &http.Server{
		Handler:        s.routes(),
		ReadTimeout:    requestTimeout,
		WriteTimeout:   responseTimeout,
		IdleTimeout:    idleTimeout,
		MaxHeaderBytes: maxHeader,
		ErrorLog:       slog.NewLogLogger(config.Log.Handler(), slog.LevelWarn),
		ConnContext:    withConn,
	}
	go func() {
		defer close(s.httpClosed)
		_ = s.http.Serve(newGate(stream, !config.Proxy, &s.drops)) // it only returns once closed
	}()
	return s, nil
}

// Address returns the address that the server is bound to.
func (s *Server) Address() netip.AddrPort { return s.bound }

// Close stops listening and ends every pipe. What was sent on them before still
// leaves, so close the match first and its goodbyes arrive. It fails if bans are left unsaved.
func (s *Server) Close() (err error) {
	if s.announcer != nil {
		s.announcer.Close()
	}
	if s.bans != nil {
		err = s.bans.close()
	}
	ctx, cancel := context.WithTimeout(context.Background(), 200*time.Millisecond)
	defer cancel()
	if s.http.Shutdown(ctx) != nil {
		_ = s.http.Close() // downloads under way
	}
	<-s.httpClosed
	s.websocket.Close()
	s.udp.Close()
	return errors.Join(err, s.webrtc.Close())
}
