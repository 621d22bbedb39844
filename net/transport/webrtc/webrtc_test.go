//go:build !js

package webrtc

import (
	"context"
	"errors"
	"io"
	"math"
	"net"
	"net/netip"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pion/datachannel"
	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	pion "github.com/pion/webrtc/v4"

	"deadreckon/net/transport"
	"deadreckon/net/transport/internal/pipetest"
	"deadreckon/net/transport/internal/pump"
)

var loopback = netip.MustParseAddr("127.0.0.1")

type testHost struct {
	*Acceptor
	pipetest.Door
	address netip.AddrPort
	others  chan string
}

func listen(t testing.TB) testHost {
	socket := pipetest.Socket(t, loopback.String())
	h := testHost{Door: pipetest.NewDoor(), address: pipetest.Address(socket), others: make(chan string, 1)}
	h.Acceptor = NewAcceptor(socket, h.Admit, func(datagram []byte, _ netip.AddrPort) {
		select {
		case h.others <- string(datagram):
		default:
		}
	}, new(transport.Drops))
	t.Cleanup(func() { h.Close() })
	return h
}

// page stands in for a browser that has only a loopback interface, as a pump.Conn.
type page struct {
	pump.Tally
	peer   *pion.PeerConnection
	data   *pion.DataChannel
	stream datachannel.ReadWriteCloser
	opened chan struct{}
	buf    [maxPacket]byte
}

func (p *page) await(ctx context.Context) (err error) {
	select {
	case <-p.opened:
		p.stream, err = p.data.Detach()
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *page) Read() ([]byte, error) {
	for {
		n, isText, err := p.stream.ReadDataChannel(p.buf[:])
		if err != nil {
			return nil, io.EOF
		}
		if !isText {
			return p.buf[:n], nil
		}
		p.Hear(string(p.buf[:n]))
	}
}

func (p *page) Write(datagram []byte) error {
	_, err := p.stream.Write(datagram)
	return err
}

func (p *page) Close() {
	for p.data.BufferedAmount() > 0 && p.peer.ConnectionState() == pion.PeerConnectionStateConnected {
		time.Sleep(10 * time.Millisecond)
	}
	p.Abort()
}

func (p *page) Abort() { _ = p.peer.Close() }

func newPage(t testing.TB) (*page, string) {
	settings := pion.SettingEngine{LoggerFactory: &logging.DefaultLoggerFactory{Writer: io.Discard}}
	settings.SetIncludeLoopbackCandidate(true)
	settings.SetIPFilter(net.IP.IsLoopback)
	settings.SetNetworkTypes([]pion.NetworkType{pion.NetworkTypeUDP4})
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	settings.DetachDataChannels()
	peer, err := pion.NewAPI(pion.WithSettingEngine(settings)).NewPeerConnection(pion.Configuration{})
	if err != nil {
		t.Fatal(err)
	}
	c := &page{peer: peer, opened: make(chan struct{})}
	t.Cleanup(c.Abort)
	if c.data, err = peer.CreateDataChannel("", &pion.DataChannelInit{Negotiated: new(true), ID: new(uint16(0)), Ordered: new(false), MaxRetransmits: new(uint16(0))}); err != nil {
		t.Fatal(err)
	}
	c.data.OnOpen(sync.OnceFunc(func() { close(c.opened) }))
	description, offerErr := peer.CreateOffer(nil)
	if err := errors.Join(offerErr, peer.SetLocalDescription(description)); err != nil {
		t.Fatal(err)
	}
	return c, description.SDP
}

// dial is invited to the relay's address, as a browser is to a router's.
func (h testHost) dial(t *testing.T, relay *pipetest.Relay) transport.Pipe {
	c, sdp := newPage(t)
	answer, err := h.Answer(t.Context(), sdp, loopback, []netip.AddrPort{relay.Address()})
	if err := errors.Join(err, c.peer.SetRemoteDescription(pion.SessionDescription{Type: pion.SDPTypeAnswer, SDP: answer})); err != nil {
		t.Fatal(err)
	}
	p := pump.Dial(transport.Info{}, func(ctx context.Context) (pump.Conn, transport.Info, error) { return c, transport.Info{}, c.await(ctx) })
	t.Cleanup(func() { p.Close() })
	return p
}

func TestPipesWorkThroughARouterWhicheverSideLeaves(t *testing.T) {
	h := listen(t)
	client := h.dial(t, pipetest.NewRelay(t, h.address))
	served := h.Next(t)
	if want := (transport.Info{Kind: "webrtc", Remote: "127.0.0.1", Overhead: 85}); served.Info() != want {
		t.Errorf("%+v, want %+v", served.Info(), want)
	}
	pipetest.Converse(t, client, served)
	client = h.dial(t, pipetest.NewRelay(t, h.address))
	pipetest.Converse(t, h.Next(t), client)
}

func TestClosedAndAbandonedPipesLeaveNoGoroutine(t *testing.T) {
	before := runtime.NumGoroutine()
	t.Run("", func(t *testing.T) {
		h := listen(t)
		for range 8 {
			client := h.dial(t, pipetest.NewRelay(t, h.address))
			pipetest.Converse(t, client, h.Next(t))
			_, abandoned := newPage(t)
			if _, err := h.Answer(t.Context(), abandoned, loopback, []netip.AddrPort{h.address}); err != nil {
				t.Fatal(err)
			}
		}
	})
	pipetest.Until(t, "the goroutines end", func() bool { return runtime.NumGoroutine() <= before })
}

func TestBurstsAreNeverBundledBeyondTheLimit(t *testing.T) {
	h := listen(t)
	relay := pipetest.NewRelay(t, h.address)
	client := h.dial(t, relay)
	served := h.Next(t)
	pipetest.Cross(t, client, served, []byte("open"))
	for size := range 100 {
		for range 6 {
			served.Send(0, make([]byte, transport.MaxDatagram))
			served.Send(0, make([]byte, 1+size))
		}
		pipetest.Cross(t, served, client, []byte{'#', byte(size)})
	}
	if largest, counts := relay.Traffic().Largest, h.drops.Counts(); largest > maxPacket || len(counts) > 0 {
		t.Errorf("the largest packet is %d bytes; dropped %v", largest, counts)
	}
}

func TestLostDatagramsAreNotResentAndHoldNothingUp(t *testing.T) {
	h := listen(t)
	relay, large := pipetest.NewRelay(t, h.address), 0
	relay.Rebind(func(datagram []byte, up bool) bool {
		if up || len(datagram) < transport.MaxDatagram {
			return false
		}
		large++
		return large%4 == 1
	})
	client := h.dial(t, relay)
	served := h.Next(t)
	pipetest.Cross(t, client, served, []byte("open"))
	for i := range 200 {
		datagram := append(make([]byte, transport.MaxDatagram-1), byte(i))
		served.Send(0, datagram)
		if i%4 == 0 {
			continue
		}
		pipetest.Until(t, "the next arrives", func() bool {
			got, ok := client.Receive(0)
			if ok && got[len(got)-1] != byte(i) {
				t.Fatalf("got datagram %d, want %d", got[len(got)-1], i)
			}
			return ok
		})
	}
}

func TestOverheadAndUpkeepAddUpToWhatARouterCarries(t *testing.T) {
	h := listen(t)
	relay := pipetest.NewRelay(t, h.address)
	var down, up atomic.Int64
	relay.Rebind(func(datagram []byte, isUp bool) bool {
		count := &down
		if isUp {
			count = &up
		}
		count.Add(int64(pump.IP(loopback) + pump.UDP + len(datagram)))
		return false
	})
	client := h.dial(t, relay)
	served := h.Next(t)
	pipetest.Cross(t, client, served, []byte("open"))
	datagram, rounds := []byte("hello"), 0
	round := func() {
		for _, way := range [][2]transport.Pipe{{client, served}, {served, client}} {
			way[0].Send(0, datagram)
			pipetest.Until(t, "it crosses", func() bool { return pipetest.Heard(way[1], datagram) })
		}
		rounds++
	}
	round()
	before, counted := served.Info().Upkeep, transport.Upkeep{Down: int(down.Load()), Up: int(up.Load())}
	rounds = 0
	pipetest.Until(t, "the client is told", func() bool { round(); return rounds >= 200 && client.Info().Upkeep.Up > 0 })
	info := served.Info()
	explained := rounds * (len(datagram) + info.Overhead)
	for way, share := range map[string]float64{
		"down": float64(explained+info.Upkeep.Down-before.Down) / float64(int(down.Load())-counted.Down),
		"up":   float64(explained+info.Upkeep.Up-before.Up) / float64(int(up.Load())-counted.Up),
	} {
		if math.Abs(share-1) > 0.02 {
			t.Errorf("%s, the host counts %.3f of what was carried", way, share)
		}
	}
}

func TestABrowserWithAnotherCertificateThanItsOffersIsRefused(t *testing.T) {
	h := listen(t)
	c, sdp := newPage(t)
	_, another := newPage(t)
	line := regexp.MustCompile(`a=fingerprint:.*`)
	answer, err := h.Answer(t.Context(), line.ReplaceAllString(sdp, line.FindString(another)), loopback, []netip.AddrPort{h.address})
	if err := errors.Join(err, c.peer.SetRemoteDescription(pion.SessionDescription{Type: pion.SDPTypeAnswer, SDP: answer})); err != nil {
		t.Fatal(err)
	}
	pipetest.Until(t, "the handshake ends", func() bool { return len(h.Door)+h.drops.Counts()["handshake unfinished"] > 0 })
	if len(h.Door) > 0 {
		t.Error("it was admitted")
	}
}

func TestAnAddressThatNeverAnswersGetsNoMoreThanItSent(t *testing.T) {
	h := listen(t)
	relay := pipetest.NewRelay(t, h.address)
	relay.Rebind(func(_ []byte, up bool) bool { return !up })
	h.dial(t, relay)
	pipetest.Until(t, "several checks are answered", func() bool { return relay.Traffic().Down > 2*relay.Traffic().Largest })
	if traffic := relay.Traffic(); traffic.Down > traffic.Up {
		t.Errorf("it sent %d bytes and got %d", traffic.Up, traffic.Down)
	}
}

func TestOtherDatagramsAreHandedOn(t *testing.T) {
	h := listen(t)
	if _, err := pipetest.Socket(t, loopback.String()).WriteToUDPAddrPort([]byte("not ours"), h.address); err != nil {
		t.Fatal(err)
	}
	pipetest.Until(t, "it is handed on", func() bool { return len(h.others) > 0 })
	if got := <-h.others; got != "not ours" {
		t.Errorf("got %q", got)
	}
}

func TestBadOffersAreRefusedAndWaitingOnesAreBounded(t *testing.T) {
	h := listen(t)
	_, good := newPage(t)
	answer := func(sdp string) error {
		_, err := h.Answer(t.Context(), sdp, loopback, []netip.AddrPort{h.address})
		return err
	}
	for _, bad := range []string{
		"", "hello", good[:len(good)/3], good + "a=ice-lite\r\n", good + "m=video 9 UDP/TLS/RTP/SAVPF 96\r\n",
		strings.Replace(good, "actpass", "passive", 1),
	} {
		if err := answer(bad); err == nil || !strings.HasPrefix(err.Error(), "bad offer") {
			t.Errorf("%q: %v", bad, err)
		}
	}
	for i := range maxHandshakesEach + 1 {
		if err := answer(good); errors.Is(err, ErrBusy) != (i == maxHandshakesEach) {
			t.Errorf("offer %d: %v", i, err)
		}
	}
}

func TestFitWidensTheBoundOnHandshakes(t *testing.T) {
	h := listen(t)
	_, offer := newPage(t)
	const clients = maxHandshakes + 8
	h.Fit(clients)
	for i := range clients + 1 {
		_, err := h.Answer(t.Context(), offer, netip.AddrFrom4([4]byte{127, 1, 0, byte(i)}), []netip.AddrPort{h.address})
		if errors.Is(err, ErrBusy) != (i == clients) {
			t.Errorf("offer %d: %v", i, err)
		}
	}
}

// FuzzAnswer gives a host any offer. Its socket is closed, so that nothing can be sent.
func FuzzAnswer(f *testing.F) {
	_, good := newPage(f)
	f.Add(good)
	f.Fuzz(func(t *testing.T, sdp string) {
		h := listen(t)
		h.mux.Close()
		if answer, err := h.Answer(t.Context(), sdp, loopback, []netip.AddrPort{h.address}); err == nil && !strings.Contains(answer, "a=ice-lite") {
			t.Errorf("answered %q", answer)
		}
	})
}
