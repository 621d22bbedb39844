//go:build !js

package lan

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/netip"
	"slices"
	"strings"

	"github.com/hashicorp/mdns"
	"github.com/miekg/dns"
	"golang.org/x/time/rate"
)

// maxAnswers, in a second, keeps the host from being used to flood someone else.
const maxAnswers = 50

// Announcer answers those who look for hosts. It sends nothing unasked.
type Announcer struct {
	servers     []*mdns.Server
	instance    string
	port        uint16
	addresses   []netip.Addr
	fingerprint string
	match       func() Host
	answers     *rate.Limiter
}

// Announce answers on each network that one of the addresses is on, and so on none for loopback.
// The addresses share a port. Match is called for each answer, from other goroutines.
func Announce(addresses []netip.AddrPort, fingerprint string, match func() Host) (*Announcer, error) {
	a := &Announcer{fingerprint: fingerprint, match: match, answers: rate.NewLimiter(maxAnswers, maxAnswers)}
	for _, address := range addresses {
		if !address.Addr().IsLoopback() {
			a.addresses, a.port = append(a.addresses, address.Addr()), address.Port()
		}
	}
	a.instance = "deadreckon-" + strings.ToLower(rand.Text()[:10]) // machines that were cloned share a key
	quiet := log.New(io.Discard, "", 0)                            // the library complains of other programs' packets
	var failures error
	for _, n := range networks() {
		if !slices.ContainsFunc(a.addresses, n.has) {
			continue
		}
		if server, err := mdns.NewServer(&mdns.Config{Zone: zone{a}, Iface: &n.Interface, Logger: quiet}); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", n.Name, err))
		} else {
			a.servers = append(a.servers, server)
		}
	}
	return a, failures
}

// Active reports whether there is any network on which it answers.
func (a *Announcer) Active() bool { return len(a.servers) > 0 }

// Close stops answering.
func (a *Announcer) Close() {
	for _, server := range a.servers {
		_ = server.Shutdown() // it never fails
	}
}

type zone struct{ *Announcer }

// Records describes the match as it is now.
func (z zone) Records(question dns.Question) []dns.RR {
	ours := strings.Contains(question.Name, "deadreckon") || strings.HasPrefix(question.Name, "_services._dns-sd.")
	if !ours || !z.answers.Allow() {
		return nil
	}
	var ips []net.IP
	for _, address := range z.addresses[:min(len(z.addresses), maxAddresses)] {
		ips = append(ips, address.AsSlice())
	}
	records, err := mdns.NewMDNSService(z.instance, service, "", z.instance+".local.", int(z.port), ips, describe(z.match(), z.addresses, z.fingerprint))
	if err != nil {
		return nil
	}
	return records.Records(question)
}
