//go:build !js

package server

import (
	"math"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
)

// countingRelay passes UDP between one client and a host on loopback, and counts each datagram as IPv4 carries it.
type countingRelay struct {
	address  string
	up, down atomic.Int64
}

func relayTo(t *testing.T, host string) *countingRelay {
	const ipAndUDP = 20 + 8
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	r, hostAt := &countingRelay{address: socket.LocalAddr().String()}, netip.MustParseAddrPort(host)
	var running sync.WaitGroup
	t.Cleanup(func() {
		socket.Close()
		running.Wait()
	})
	running.Go(func() {
		var clientAt netip.AddrPort
		for buf := make([]byte, 2048); ; {
			n, from, err := socket.ReadFromUDPAddrPort(buf)
			if err != nil {
				return
			}
			to, count := clientAt, &r.down
			if from != hostAt {
				clientAt, to, count = from, hostAt, &r.up
			}
			count.Add(int64(n + ipAndUDP))
			socket.WriteToUDPAddrPort(buf[:n], to)
		}
	})
	return r
}

func TestTheBillAgreesWithRealDatagrams(t *testing.T) {
	relay := relayTo(t, serveMatch(t, "").Address().String())
	address, err := dial.Parse(relay.address)
	if err != nil {
		t.Fatal(err)
	}
	s := session.Join(address.Dial, session.Player{})
	s.Client.SetInterest(choice.All.Ask(s.Client.Interest, 0, 0))
	party{s}.until(t, "it plays", func() bool { return s.Client.Status == display.Playing && s.Client.Stats.Ticks > 30 })

	// A datagram may be on its way at either end of the count, so it takes enough for that not to matter.
	before, up, down := s.Client.Stats, relay.up.Load(), relay.down.Load()
	var bill measure.Bill
	until(t, "enough has been sent", func() bool {
		tick := s.Client.Tick
		s.Update(client.Intent{Move: world.Heading(float64(tick)), Aim: world.Middle(), Fire: true})
		bill = s.Client.Stats.Since(before).Bill
		return bill.Up.Packets+bill.Down.Packets >= 150
	})
	counted, billed := float64(relay.up.Load()-up+relay.down.Load()-down), float64(bill.Total())
	if math.Abs(billed/counted-1) > 0.03 {
		t.Errorf("billed %.0f bytes, and counted %.0f", billed, counted)
	}
	for _, item := range []measure.Item{measure.Headers, measure.Link, measure.OwnState, measure.Inputs, measure.Debug} {
		if bill.Of(item) <= 0 {
			t.Errorf("%s is %d bytes", item, bill.Of(item))
		}
	}
	s.Close()
}
