//go:build !js

// Package server puts a match, or many rooms, on the network. Package connect does the listening,
// and this adds the status pages, the browser client, a key and bans that last,
// and an answer for the local network.
//
// Whatever the transport, a new client is a pipe
// handed to Config.Admit, and the host does the rest inside that pipe.
package server

import (
	"cmp"
	"crypto/ecdsa"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"net/netip"
	"path/filepath"
	"time"

	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/lan"
	"deadreckon/game/internal/server/rooms"
	"deadreckon/net/connect"
	"deadreckon/net/transport"
)

// Config says where to listen and for which match.
type Config struct {
	// Listen is HOST:PORT. An empty host is every interface, and port 0 any free one.
	Listen string
	// Public is the HOST or HOST:PORT that a router forwards to Listen, if any.
	Public string
	// Domain is the name to serve HTTPS under, with a certificate from the authority whose directory is ACME; "" is the usual one.
	Domain, ACME string
	// MaxClients is how many may be connected at once, if that is more than one match has.
	MaxClients int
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
	config   Config
	listener *connect.Listener
	drops    transport.Drops
	metrics  metrics
	traffic  traffic
	uploads  uploads

	// Set by Open.
	match     hosted
	rooms     *rooms.Rooms // nil for one match
	folder    string       // of the state; "" if there is none
	bans      *banStore    // nil if there is nowhere to keep them
	announcer *lan.Announcer
}

func (c Config) network() connect.Config {
	return connect.Config{Address: c.Listen, DefaultPort: dial.DefaultPort, Public: c.Public, Proxy: c.Proxy,
		Origins: c.Origins, OriginAdvice: "have it started with -origin", Key: c.Key, Log: c.Log,
		Domain: c.Domain, ACME: c.ACME, Certificates: filepath.Join(cmp.Or(c.StateFolder, DefaultStateFolder()), certificatesFolder), MaxClients: c.MaxClients}
}

// Validate finds the mistakes that show in the text of the addresses, without touching the network.
func (c Config) Validate() error { return c.network().Validate() }

// PortWarning says that browsers cannot open the links, or is "".
func (c Config) PortWarning() string { return c.network().PortWarning() }

// Listen starts listening.
func Listen(config Config) (*Server, error) {
	s := &Server{config: config}
	if err := s.listen(); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Server) listen() (err error) {
	s.metrics = newMetrics(s)
	network, routes := s.config.network(), s.routes()
	if s.rooms != nil {
		network.MaxBody = maxBody
	}
	// The rooms' file is named by the port. Until it has been read, a request must not be told that its room has gone.
	ready := make(chan struct{})
	defer close(ready)
	network.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if <-ready; err == nil {
			routes.ServeHTTP(w, r)
		}
	})
	network.Drops, network.Admit = &s.drops, func(pipe transport.Pipe) { s.config.Admit(s.traffic.count(pipe)) }
	if s.listener, err = network.Listen(); err != nil {
		return withFlag(err)
	}
	if s.rooms != nil {
		if err = s.rooms.Start(s.folder, s.listener.Port()); err != nil {
			_ = s.listener.Close() // the first error says more
		}
	}
	return err
}

// withFlag adds the flag that mends an error, if there is one.
func withFlag(err error) error {
	if errors.Is(err, connect.ErrNotLocal) {
		return fmt.Errorf("%w; a router's address goes in -public", err)
	}
	return err
}

// Links returns the links to share, the most widely useful first.
func (s *Server) Links() []string { return s.listener.Links() }

// Address returns the address that the server is bound to.
func (s *Server) Address() netip.AddrPort { return s.listener.Address() }

// Close stops listening and ends every pipe. What was sent on them before still
// leaves, so close the match first and its goodbyes arrive. It fails if bans are left unsaved.
func (s *Server) Close() (err error) {
	if s.announcer != nil {
		s.announcer.Close()
	}
	if s.bans != nil {
		err = s.bans.close()
	}
	return errors.Join(err, s.listener.Close())
}
