//go:build !js

package lan

import (
	"crypto/rand"
	"errors"
	"fmt"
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

// group is where questions are sent.
var group = netip.MustParseAddrPort("224.0.0.251:5353")

// Announcer answers those who look for hosts. It sends nothing unasked.
type Announcer struct {
	sockets     []*net.UDPConn
	instance    string
	fingerprint string
	match       func() Host
	answers     *rate.Limiter
}

// Announce answers on each IPv4 network that one of the addresses is on, and so on none for loopback.
// The addresses share a port. Match is called for each answer, from other goroutines.
func Announce(addresses []netip.AddrPort, fingerprint string, match func() Host) (*Announcer, error) {
	a := &Announcer{fingerprint: fingerprint, match: match, answers: rate.NewLimiter(maxAnswers, maxAnswers)}
	a.instance = "deadreckon-" + strings.ToLower(rand.Text()[:10]) // machines that were cloned share a key
	var failures error
	for _, n := range networks() {
		here := slices.DeleteFunc(slices.Clone(addresses), func(address netip.AddrPort) bool { return !n.has(address.Addr()) })
		if len(here) == 0 {
			continue
		}
		socket, err := net.ListenMulticastUDP("udp4", &n.Interface, net.UDPAddrFromAddrPort(group))
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", n.Name, err))
			continue
		}
		a.sockets = append(a.sockets, socket)
		go a.serve(socket, n, here[:min(len(here), maxAddresses)])
	}
	return a, failures
}

// Active reports whether there is any network on which it answers.
func (a *Announcer) Active() bool { return len(a.sockets) > 0 }

// Close stops answering.
func (a *Announcer) Close() {
	for _, socket := range a.sockets {
		socket.Close()
	}
}

// serve tells one network of the addresses on it. The socket also gets what is sent straight to the port from anywhere,
// so it ignores sources that are not on that network (RFC 6762, 5.5). The library's server cannot, as it hides the source.
func (a *Announcer) serve(socket *net.UDPConn, n network, addresses []netip.AddrPort) {
	for packet := make([]byte, maxPacket); ; {
		size, from, err := socket.ReadFromUDPAddrPort(packet)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		var query dns.Msg
		if err != nil || !n.has(from.Addr().Unmap()) || query.Unpack(packet[:size]) != nil || query.Response || query.Opcode != dns.OpcodeQuery {
			continue
		}
		answer := dns.Msg{MsgHdr: dns.MsgHdr{Id: query.Id, Response: true, Authoritative: true}, Compress: true}
		for _, question := range query.Question {
			answer.Answer = append(answer.Answer, a.records(question, addresses)...)
		}
		if packed, err := answer.Pack(); err == nil && len(answer.Answer) > 0 {
			_, _ = socket.WriteToUDPAddrPort(packed, from) // the question will come again
		}
	}
}

// records describes the match as it is now.
func (a *Announcer) records(question dns.Question, addresses []netip.AddrPort) []dns.RR {
	ours := strings.Contains(question.Name, "deadreckon") || strings.HasPrefix(question.Name, "_services._dns-sd.")
	if !ours || !a.answers.Allow() {
		return nil
	}
	var ips []net.IP
	for _, address := range addresses {
		ips = append(ips, address.Addr().AsSlice())
	}
	zone, err := mdns.NewMDNSService(a.instance, service, "", a.instance+".local.", int(addresses[0].Port()), ips, describe(a.match(), ips, a.fingerprint))
	if err != nil {
		return nil
	}
	return zone.Records(question)
}
