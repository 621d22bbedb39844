//go:build !js

package lan

import (
	"net"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/miekg/dns"

	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/room"
	"deadreckon/net/connect"
)

const (
	service = "_deadreckon._udp"
	// maxField is in characters. Escaped, that many fit the 255 bytes of a TXT string.
	maxField     = 20
	maxAddresses = 5
	maxPacket    = 9000
)

// network is an interface that can reach a local IPv4 network.
type network struct {
	net.Interface
	prefixes []netip.Prefix
}

func (n network) has(address netip.Addr) bool {
	return slices.ContainsFunc(n.prefixes, func(prefix netip.Prefix) bool { return prefix.Contains(address) })
}

func networks() (found []network) {
	if os.Getenv("DEADRECKON_LAN") == "off" {
		return nil
	}
	interfaces, _ := net.Interfaces() // without them there is no network
	for _, each := range interfaces {
		if each.Flags&(net.FlagUp|net.FlagMulticast|net.FlagLoopback) != net.FlagUp|net.FlagMulticast {
			continue
		}
		n := network{Interface: each}
		addresses, _ := each.Addrs()
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil && prefix.Addr().Is4() {
				n.prefixes = append(n.prefixes, prefix)
			}
		}
		if len(n.prefixes) > 0 {
			found = append(found, n)
		}
	}
	return found
}

// describe returns a host's TXT record. It lists the addresses in the host's order of preference.
func describe(h Host, addresses []net.IP, fingerprint string) []string {
	text := func(value string) string { return url.PathEscape(room.CleanLine(value, maxField)) }
	var at []string
	for _, address := range addresses {
		at = append(at, address.String())
	}
	return []string{"txtvers=1", "name=" + text(h.Name), "level=" + text(h.Level), "mode=" + text(h.Mode),
		"players=" + strconv.Itoa(h.Players), "places=" + strconv.Itoa(h.Places), "password=" + strconv.FormatBool(h.Locked),
		"fingerprint=" + fingerprint, "addresses=" + strings.Join(at, ",")}
}

// read undoes describe, for an answer that came from a network. Only an address on that network is believed.
func read(records []dns.RR, from network) (s sighting, ok bool) {
	var port uint16
	fields := map[string]string{}
	for _, record := range records {
		if !strings.HasSuffix(record.Header().Name, "."+service+".local.") {
			continue
		}
		switch record := record.(type) {
		case *dns.SRV:
			s.instance, port = record.Hdr.Name, record.Port
		case *dns.TXT:
			for _, field := range record.Txt {
				key, value, _ := strings.Cut(field, "=")
				fields[key], _ = url.PathUnescape(value)
			}
		}
	}
	number := func(key string) int {
		n, _ := strconv.ParseUint(fields[key], 10, 8)
		return int(n)
	}
	s.Host = Host{Name: room.CleanLine(fields["name"], maxField), Level: room.CleanLine(fields["level"], maxField),
		Mode: room.CleanLine(fields["mode"], maxField), Players: number("players"), Places: number("places"), Locked: fields["password"] == "true"}
	for text := range strings.SplitSeq(fields["addresses"], ",") {
		if address, err := netip.ParseAddr(text); err == nil && from.has(address) {
			s.Address = connect.Link(netip.AddrPortFrom(address, port).String(), fields["fingerprint"])
			_, err := dial.Parse(s.Address)
			return s, err == nil
		}
	}
	return s, false
}
