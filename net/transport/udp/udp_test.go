//go:build !js

package udp

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"net/netip"
	"strings"
	"testing"
	"time"

	"deadreckon/net/transport"
	"deadreckon/net/transport/internal/pipetest"
	"deadreckon/net/transport/internal/pump"
)

type testHost struct {
	*Acceptor
	pipetest.Door
	address netip.AddrPort
}

func listen(t testing.TB, loopback string) testHost {
	socket, door := pipetest.Socket(t, loopback), pipetest.NewDoor()
	a, err := NewAcceptor(socket, nil, door.Admit, new(transport.Drops))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.Close)
	go pipetest.ReadAll(socket, a.Handle)
	return testHost{a, door, pipetest.Address(socket)}
}

func dial(t testing.TB, address netip.AddrPort) transport.Pipe {
	p := Dial(address.Addr().String(), address.Port())
	t.Cleanup(func() { p.Close() })
	return p
}

// relayed returns both ends of a settled pipe that runs through a relay.
func relayed(t testing.TB) (h testHost, relay *pipetest.Relay, client, served transport.Pipe) {
	h = listen(t, "127.0.0.1")
	relay = pipetest.NewRelay(t, h.address)
	client = dial(t, relay.Address())
	served = h.Next(t)
	pipetest.Cross(t, client, served, []byte("settled"))
	return h, relay, client, served
}

// firstHello returns a real client's first datagram.
func firstHello(t testing.TB) []byte {
	socket := pipetest.Socket(t, "127.0.0.1")
	defer dial(t, pipetest.Address(socket)).Close()
	buf := make([]byte, maxPacket)
	n, err := socket.Read(buf)
	if err != nil {
		t.Fatal(err)
	}
	return buf[:n]
}

func TestPipesWorkOverIPv4AndIPv6(t *testing.T) {
	for loopback, overhead := range map[string]int{"127.0.0.1": 58, "::1": 78} {
		t.Run(loopback, func(t *testing.T) {
			h := listen(t, loopback)
			client := dial(t, h.address)
			served := h.Next(t)
			pipetest.Converse(t, client, served)
			if want := (transport.Info{Kind: "udp", Remote: loopback, Overhead: overhead, Fingerprint: client.Info().Fingerprint}); served.Info() != want || want.Fingerprint == "" {
				t.Errorf("%+v, want %+v", served.Info(), want)
			}
			client = dial(t, h.address)
			pipetest.Converse(t, h.Next(t), client)
		})
	}
}

func TestTheLargestPacketFitsAndCostsWhatInfoSays(t *testing.T) {
	_, relay, client, served := relayed(t)
	secret := bytes.Repeat([]byte("x"), transport.MaxDatagram)
	pipetest.Cross(t, client, served, secret)
	pipetest.Cross(t, served, client, secret)
	traffic := relay.Traffic()
	solo, _ := transport.Loopback()
	if added := traffic.Largest - len(secret) + 20 + pump.UDP; added != served.Info().Overhead || added != solo.Info().Overhead {
		t.Errorf("%d bytes are added; UDP says %d and the loopback %d", added, served.Info().Overhead, solo.Info().Overhead)
	}
	if overIPv6 := len(traffic.LastUp) + 40 + pump.UDP; overIPv6 > 1200 || bytes.Contains(traffic.LastUp, secret[:16]) {
		t.Errorf("the client sent %d bytes: %x", overIPv6, traffic.LastUp)
	}
}

func TestTheHandshakeSurvivesTheLossOfAnyFlight(t *testing.T) {
	for lost := 1; lost <= 6; lost++ {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			h := listen(t, "127.0.0.1")
			relay, count := pipetest.NewRelay(t, h.address), 0
			relay.Rebind(func([]byte, bool) bool { count++; return count == lost })
			client := dial(t, relay.Address())
			pipetest.Converse(t, client, h.Next(t))
		})
	}
}

func TestAPipeOutlivesAChangedSourcePort(t *testing.T) {
	h, relay, client, served := relayed(t)
	for _, word := range []string{"moved", "moved again"} {
		relay.Rebind(nil)
		pipetest.Until(t, "the host follows", func() bool {
			client.Send(0, []byte("input"))
			served.Send(0, []byte(word))
			return pipetest.Heard(client, []byte(word))
		})
	}
	if len(h.Door) != 0 {
		t.Error("the client connected anew")
	}
}

func TestAnAddressThatNeverAnswersGetsNoMoreThanItSent(t *testing.T) {
	deaf := func(_ []byte, up bool) bool { return !up }
	check := func(t *testing.T, relay *pipetest.Relay) {
		if traffic := relay.Traffic(); traffic.Down == 0 || traffic.Down > traffic.Up {
			t.Errorf("it sent %d bytes and got %d", traffic.Up, traffic.Down)
		}
	}
	t.Run("in the handshake", func(t *testing.T) {
		relay := pipetest.NewRelay(t, listen(t, "127.0.0.1").address)
		relay.Rebind(deaf)
		dial(t, relay.Address())
		pipetest.Until(t, "the cookie is sent again", func() bool { return relay.Traffic().Down > relay.Traffic().Largest })
		check(t, relay)
	})
	t.Run("after a move", func(t *testing.T) {
		_, relay, client, served := relayed(t)
		relay.Rebind(deaf)
		pipetest.Until(t, "many probes are sent", func() bool {
			client.Send(0, []byte{1})
			served.Send(0, make([]byte, 1000))
			return relay.Traffic().Down > 2000
		})
		check(t, relay)
	})
}

func TestJunkIsCountedByReasonAndHarmsNobody(t *testing.T) {
	h, relay, client, served := relayed(t)
	real := relay.Traffic().LastUp
	changed := func(at int) []byte {
		b := bytes.Clone(real)
		b[at] ^= 0x40
		return b
	}
	random := make([]byte, 300)
	rand.NewChaCha8([32]byte{}).Read(random)
	stranger := pipetest.Socket(t, "127.0.0.1")
	for _, c := range []struct {
		reason   string
		datagram []byte
	}{
		{dropMalformed, nil},
		{dropMalformed, random},
		{dropMalformed, real[:len(real)-1]},
		{dropOversized, make([]byte, maxPacket+1)},
		{dropReplayed, real},
		{dropForged, changed(idAt - 2)},
		{dropStranger, changed(idAt)},
		{dropStranger, []byte{21, 0xfe, 0xfd, 0, 0, 0, 0, 0, 0, 0, 9, 0, 2, 2, 40}}, // a fatal alert in the clear
	} {
		before := h.drops.Counts()[c.reason]
		if _, err := stranger.WriteToUDPAddrPort(c.datagram, h.address); err != nil {
			t.Fatal(err)
		}
		pipetest.Until(t, "it is counted as "+c.reason, func() bool { return h.drops.Counts()[c.reason] > before })
	}
	pipetest.Converse(t, client, served)
}

func TestAbandonedHandshakesAreBoundedAndLockNobodyOut(t *testing.T) {
	mute, hello := listen(t, "127.0.0.1"), firstHello(t)
	mute.socket.Close() // so that its answers go nowhere
	for port := range uint16(200) {
		mute.Handle(hello, netip.AddrPortFrom(mute.address.Addr(), 1+port))
	}
	if busy := mute.drops.Counts()[dropBusy]; busy != 200-maxHandshakesEach {
		t.Errorf("%d of 200 from one address were refused", busy)
	}
	for i := range 600 {
		mute.Handle(hello, netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 1, byte(i >> 8), byte(i)}), 1))
	}
	pipetest.Until(t, "the oldest give way", func() bool {
		mute.mu.Lock()
		defer mute.mu.Unlock()
		return mute.peers == maxHandshakes && mute.greeted[maxHandshakes-1].origin.Addr() == netip.MustParseAddr("127.1.2.87")
	})
}

func TestFitLetsAServerOfManyMatchesRejoinAtOnce(t *testing.T) {
	mute, hello := listen(t, "127.0.0.1"), firstHello(t)
	mute.socket.Close()
	const clients = maxPeers + 1
	mute.Fit(clients)
	for i := range clients {
		mute.Handle(hello, netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 1, byte(i >> 8), byte(i)}), 1))
	}
	mute.mu.Lock()
	defer mute.mu.Unlock()
	if len(mute.greeted) != clients {
		t.Errorf("%d of %d handshakes are under way", len(mute.greeted), clients)
	}
}

func TestDialSaysWhenThereIsNoHost(t *testing.T) {
	socket := pipetest.Socket(t, "127.0.0.1")
	socket.Close()
	client := dial(t, pipetest.Address(socket))
	pipetest.Until(t, "dialling fails", func() bool { return client.Err() != nil })
	if err := client.Err(); !errors.Is(err, transport.ErrNoHost) || !strings.Contains(err.Error(), pipetest.Address(socket).String()) {
		t.Error(err)
	}
}

// FuzzHandle sends a host any datagram, alone and behind a live connection's header.
func FuzzHandle(f *testing.F) {
	f.Add(firstHello(f))
	f.Add([]byte{0, 1, 0, 22, 0xfe, 0xfd, 0, 0, 0, 0, 0, 0, 0, 9, 0, 1, 1})
	h, relay, client, served := relayed(f)
	header, from := relay.Traffic().LastUp[:idAt+idSize], pipetest.Address(pipetest.Socket(f, "127.0.0.1"))
	f.Fuzz(func(t *testing.T, datagram []byte) {
		h.Handle(datagram, from)
		h.Handle(append(bytes.Clone(header), datagram...), from)
		if client.Err() != nil || served.Err() != nil {
			t.Fatalf("the pipe ended: %v, %v", client.Err(), served.Err())
		}
	})
}

func TestOnlyTheKnownKeyIsAccepted(t *testing.T) {
	h, other := listen(t, "127.0.0.1"), listen(t, "127.0.0.1")
	stranger := Dial("127.0.0.1", other.address.Port(), h.Fingerprint())
	defer stranger.Close()
	for deadline := time.Now().Add(time.Minute); stranger.Err() == nil && time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		stranger.Send(0, []byte("password"))
	}
	if !errors.Is(stranger.Err(), transport.ErrWrongHost) || len(other.Door) != 0 {
		t.Errorf("with another key: %v, and %d pipes admitted", stranger.Err(), len(other.Door))
	}
	client := Dial("127.0.0.1", h.address.Port(), strings.ToUpper(h.Fingerprint()))
	defer client.Close()
	pipetest.Cross(t, client, h.Next(t), []byte("password"))
}
