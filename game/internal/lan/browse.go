//go:build !js

package lan

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/miekg/dns"
	"golang.org/x/net/ipv4"
)

const (
	listenFor = time.Second // after each question
	askEvery  = 2 * time.Second
	// forgetAfter lets two answers be lost before a host leaves the list.
	forgetAfter = 3*askEvery + listenFor
	maxHosts    = 64
)

// Browser keeps a list of hosts up to date. It is safe for concurrent use.
type Browser struct {
	stop context.CancelFunc

	mu    sync.Mutex
	found map[string]sighting // by address
}

type sighting struct {
	Host
	instance string
	at       time.Time
}

// Browse asks every local network for hosts, in the background, until Close.
func Browse() *Browser {
	ctx, stop := context.WithCancel(context.Background())
	b := &Browser{stop: stop, found: map[string]sighting{}}
	go func() {
		for ticks := time.Tick(askEvery); ctx.Err() == nil; {
			for _, n := range networks() {
				go b.ask(n) // a network that cannot be asked has no hosts to show
			}
			select {
			case <-ticks:
			case <-ctx.Done():
			}
		}
	}()
	return b
}

// ask sends one question from a port of its own, to which hosts answer directly. The library's
// client is not used because it fails without a default route, as on a switch with no router.
func (b *Browser) ask(n network) error {
	socket, err := net.ListenUDP("udp4", nil)
	if err != nil {
		return err
	}
	defer socket.Close()
	question := new(dns.Msg).SetQuestion(service+".local.", dns.TypePTR)
	question.RecursionDesired = false
	packet, err := question.Pack()
	if err := errors.Join(err, ipv4.NewPacketConn(socket).SetMulticastInterface(&n.Interface), socket.SetDeadline(time.Now().Add(listenFor))); err != nil {
		return err
	}
	if _, err := socket.WriteToUDPAddrPort(packet, group); err != nil {
		return err
	}
	for packet = make([]byte, maxPacket); ; {
		size, err := socket.Read(packet)
		if err != nil {
			return nil // the time is up
		}
		var answer dns.Msg
		if answer.Unpack(packet[:size]) != nil {
			continue
		}
		if s, ok := read(append(answer.Answer, answer.Extra...), n); ok {
			b.note(s)
		}
	}
}

func (b *Browser) note(s sighting) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if _, known := b.found[s.Address]; known || len(b.found) < maxHosts {
		s.at = time.Now()
		b.found[s.Address] = s
	}
}

// Hosts returns the hosts that have answered lately, by name.
func (b *Browser) Hosts() (hosts []Host) {
	b.mu.Lock()
	defer b.mu.Unlock()
	maps.DeleteFunc(b.found, func(_ string, s sighting) bool { return time.Since(s.at) > forgetAfter })
	listed := map[string]bool{} // a host may be on two of our networks
	for _, address := range slices.Sorted(maps.Keys(b.found)) {
		if s := b.found[address]; !listed[s.instance] {
			hosts, listed[s.instance] = append(hosts, s.Host), true
		}
	}
	slices.SortStableFunc(hosts, func(a, b Host) int { return cmp.Compare(a.Name, b.Name) })
	return hosts
}

// Close stops asking.
func (b *Browser) Close() { b.stop() }
