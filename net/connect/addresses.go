//go:build !js

package connect

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
)

// maxInvitations bounds the addresses that a client is asked to try.
const maxInvitations = 8

// public is how the world beyond a router reaches the host.
type public struct {
	name      string // HOST:PORT, for links
	port      uint16
	addresses []netip.AddrPort
}

func resolvePublic(text string, port uint16) (public, error) {
	if text == "" {
		return public{}, nil
	}
	name, port, err := splitAddress(text, port)
	if err != nil {
		return public{}, fmt.Errorf("the public address: %w", err)
	}
	found, err := lookUp(context.Background(), name)
	if err != nil {
		return public{}, fmt.Errorf("the public address: no address has the name %q", name)
	}
	p := public{name: joinAddress(name, port), port: port}
	for _, address := range found {
		p.addresses = append(p.addresses, netip.AddrPortFrom(address, port))
	}
	return p, nil
}

func lookUp(ctx context.Context, name string) ([]netip.Addr, error) {
	ctx, cancel := context.WithTimeout(ctx, responseTimeout)
	defer cancel()
	found, err := net.DefaultResolver.LookupNetIP(ctx, "ip", name)
	for i := range found {
		found[i] = found[i].Unmap()
	}
	return found, err
}

// LocalAddresses returns the addresses of this machine on which it listens, those
// most likely to be of use to a friend first.
func (l *Listener) LocalAddresses() []netip.AddrPort {
	if !l.bound.Addr().IsUnspecified() {
		return []netip.AddrPort{l.bound}
	}
	var all []netip.AddrPort
	interfaces, _ := net.Interfaces() // without them there is still loopback
	for _, each := range interfaces {
		addresses, _ := each.Addrs()
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil && prefix.Addr().IsGlobalUnicast() && each.Flags&net.FlagRunning != 0 {
				all = append(all, netip.AddrPortFrom(prefix.Addr(), l.bound.Port()))
			}
		}
	}
	slices.SortStableFunc(all, func(a, b netip.AddrPort) int { return a.Addr().BitLen() - b.Addr().BitLen() })
	return append(all, netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), l.bound.Port()))
}

// Links returns the links to share, the most widely useful first. Each opens the
// page in a browser. [Dial] accepts it too, and on a desktop checks the host's key by it.
// With [Config.Domain] there is one link, and the certificate vouches for the key.
func (l *Listener) Links() []string {
	if l.domain != nil {
		return []string{l.site() + "/?join=1"}
	}
	var links []string
	add := func(address string) { links = append(links, Link(address, l.Fingerprint())) }
	if l.public.name != "" {
		add(l.public.name)
	}
	for _, address := range l.LocalAddresses() {
		add(address.String())
	}
	return links
}

// invitations returns the addresses at which whoever made a request should try UDP.
func (l *Listener) invitations(r *http.Request) []netip.AddrPort {
	all := slices.Clone(l.public.addresses)
	if l.domain != nil {
		all = append(all, l.domain.invitations(r)...)
	}
	// The address that fetched the page works for UDP too, if a router forwards both.
	if typed, err := netip.ParseAddrPort(r.Host); err == nil && !l.config.Proxy {
		all = append(all, unmap(typed))
	}
	// The addresses of a private network are no use to a stranger, and none of their business.
	caller := l.Caller(r)
	near := caller.IsPrivate() || !caller.IsGlobalUnicast()
	if arrived := unmap(connOf(r).LocalAddr().(*net.TCPAddr).AddrPort()); !l.config.Proxy && (near || !arrived.Addr().IsPrivate()) {
		all = append(all, arrived)
	}
	for _, address := range l.LocalAddresses() {
		if ip := address.Addr(); near && !ip.IsLoopback() || ip.IsGlobalUnicast() && !ip.IsPrivate() {
			all = append(all, address)
		}
	}
	var distinct []netip.AddrPort
	for _, address := range all {
		if !slices.Contains(distinct, address) && len(distinct) < maxInvitations {
			distinct = append(distinct, address)
		}
	}
	return distinct
}
