//go:build !js

package connect

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/net/idna"
)

const httpsPort = 443

// parseDomain turns a name as people write it into the one that a certificate has.
func parseDomain(typed string) (string, error) {
	name := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(typed)), "https://")
	name = strings.TrimSuffix(strings.TrimSuffix(name, "/"), ".")
	if _, err := netip.ParseAddr(strings.Trim(name, "[]")); err == nil {
		return "", fmt.Errorf("the domain is a name such as play.example.com, not an address such as %s", name)
	}
	name, err := idna.New(idna.MapForLookup(), idna.VerifyDNSLength(true)).ToASCII(name)
	if err != nil || !strings.Contains(name, ".") || strings.HasSuffix(name, ".") {
		return "", fmt.Errorf("the domain is a name such as play.example.com, with no port or path, not %q", typed)
	}
	return name, nil
}

// domain is the name that a listener has under HTTPS.
type domain struct {
	name string
	// Behind a cloud's NAT, only the name tells the machine's public address.
	addresses atomic.Pointer[[]netip.Addr]
}

// follow keeps the addresses current until ctx ends. The name may be pointed here only after the start.
func (d *domain) follow(ctx context.Context, log *slog.Logger) {
	for warned := false; ctx.Err() == nil; {
		found, err := lookUp(ctx, d.name)
		wait := time.Minute
		if err == nil {
			d.addresses.Store(&found)
		} else {
			wait = 5 * time.Second
		}
		useless := !slices.ContainsFunc(found, netip.Addr.IsGlobalUnicast)
		if useless && !warned && ctx.Err() == nil {
			log.Warn("the domain has no outside address as this machine sees it, so players may have to do without UDP", "domain", d.name, "addresses", found)
		}
		warned = useless
		sleep(ctx, wait)
	}
}

// invitations returns the name's addresses, with the port that a request was sent to.
func (d *domain) invitations(r *http.Request) (all []netip.AddrPort) {
	_, port, err := splitAddress(r.Host, httpsPort)
	if found := d.addresses.Load(); found != nil && err == nil {
		for _, address := range *found {
			all = append(all, netip.AddrPortFrom(address, port))
		}
	}
	return all
}

// secure starts all that a domain needs, until ctx ends, and returns the stream with TLS over it.
func (l *Listener) secure(ctx context.Context, stream net.Listener) (net.Listener, error) {
	certifier, err := newCertifier(l.config)
	if err != nil {
		return nil, err
	}
	l.domain = &domain{name: l.config.Domain}
	go certifier.keep(ctx)
	if l.config.Public == "" {
		go l.domain.follow(ctx, l.config.Log)
	}
	if l.Port() == httpsPort {
		l.redirect(ctx)
	}
	return certifier.wrap(stream), nil
}

// redirect sends those who come to port 80 on to HTTPS. Nothing else needs that port, so it may be taken.
func (l *Listener) redirect(ctx context.Context) {
	address := net.TCPAddrFromAddrPort(netip.AddrPortFrom(l.bound.Addr(), 80))
	stream, err := net.ListenTCP("tcp", address)
	if err != nil {
		l.config.Log.Info("http links will not lead to https", "reason", err)
		return
	}
	server := newHTTPServer(l.config, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page := url.URL{Path: "/" + strings.TrimPrefix(r.URL.Path, "/"), RawQuery: r.URL.RawQuery}
		http.Redirect(w, r, l.site()+page.RequestURI(), http.StatusTemporaryRedirect)
	}))
	context.AfterFunc(ctx, func() { _ = server.Close() })
	go server.Serve(newGate(stream, Config{Drops: l.config.Drops}))
}

// site returns the domain's page, at the port that the world beyond a router uses.
func (l *Listener) site() string {
	return "https://" + withoutUsualPort(joinAddress(l.domain.name, cmp.Or(l.public.port, l.Port())), "https")
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
