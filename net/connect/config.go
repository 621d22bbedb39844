//go:build !js

package connect

import (
	"crypto/ecdsa"
	"errors"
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
	// The authority checks port 443 of the name, and asking it accepts its terms. On port 443, port 80 redirects if it is free.
	Domain string
	// Certificates is the folder that keeps those, and the ACME account. Domain needs it.
	Certificates string
	// ACME is the directory of the certificate authority; "" is that of Let's Encrypt.
	ACME string
	// MaxClients widens the bounds on connections to fit this many clients. They always fit a match of 64.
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
	// Handler answers every request but POST /rtc, GET /ws and GET /udp. The origin check does not
	// cover it, but the limits do: a request has 5 seconds, and an answer 10.
	Handler http.Handler
	// MaxBody raises the bytes that Handler can read of a body, from 16 KiB.
	MaxBody int64
	// Drops counts the packets and connections that are refused.
	Drops *transport.Drops
	// Log is told of refused pages, of certificates, and of the HTTP server's errors.
	Log *slog.Logger
}

// Validate finds the mistakes that show in the text of the addresses, without touching the network.
func (c Config) Validate() error {
	_, err := c.parsed()
	return err
}

// parsed returns the configuration with its names in their usual forms.
func (c Config) parsed() (_ Config, err error) {
	if _, _, err := splitAddress(c.Address, 0); err != nil {
		return c, err
	}
	if _, _, err := splitAddress(c.Public, 0); err != nil {
		return c, fmt.Errorf("the public address: %w", err)
	}
	if c.Origins, err = parseOrigins(c.Origins); err != nil || c.Domain == "" {
		return c, err
	}
	if c.Proxy {
		return c, errors.New("a host behind a proxy takes no domain, since HTTPS is then the proxy's job")
	}
	if _, err := authorityOf(c.ACME); err != nil {
		return c, err
	}
	c.Domain, err = parseDomain(c.Domain)
	return c, err
}
