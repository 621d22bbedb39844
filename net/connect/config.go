//go:build !js

package connect

import (
	"crypto/ecdsa"
	"fmt"
	"log/slog"
	"net/http"

	"deadreckon/net/transport"
)

// Config is the fuller form of [Listen], and does not exist for GOOS=js. Every field is optional.
type Config struct {
	// Address is HOST:PORT. An empty host is every interface, and port 0 any free one.
	Address string
	// DefaultPort is for an Address that has no port.
	DefaultPort uint16
	// Public is the HOST or HOST:PORT that a router forwards to Address.
	Public string
	// Domain makes the TCP port speak HTTPS under this name, with a certificate that is got and renewed by ACME.
	Domain string
	// Certificates is the folder that keeps those, and the ACME account. Domain needs it.
	Certificates string
	// ACME is the directory of the certificate authority; "" is that of Let's Encrypt.
	ACME string
	// MaxClients is how many pipes may be open at once, if that is more than one match has.
	MaxClients int
	// Origins are the sites, besides the host's own page, whose pages may join; "*" is any.
	Origins []string
	// OriginAdvice tells a refused page how to get into Origins. It follows "open its own link, or".
	OriginAdvice string
	// Proxy says that requests come through a proxy whose X-Forwarded-For can be believed.
	Proxy bool
	// Key is what desktop clients know the host by. Without one, it is made up, so links last for one run.
	Key *ecdsa.PrivateKey
	// Admit takes each new pipe, in place of [Listener.Accept]. It is called from many goroutines.
	Admit func(transport.Pipe)
	// Handler answers every request but POST /rtc and GET /ws. The origin check does not
	// cover it, but the limits do: a body is at most 16 KiB, and an answer has 10 seconds.
	Handler http.Handler
	// Drops counts the packets and connections that are refused.
	Drops *transport.Drops
	// Log is told of refused pages and of the HTTP server's errors.
	Log *slog.Logger
}

// Validate finds the mistakes that show in the text of the addresses, without touching the network.
func (c Config) Validate() error {
	if _, _, err := splitAddress(c.Address, 0); err != nil {
		return err
	}
	if _, _, err := splitAddress(c.Public, 0); err != nil {
		return fmt.Errorf("the public address: %w", err)
	}
	_, err := parseOrigins(c.Origins)
	return err
}
