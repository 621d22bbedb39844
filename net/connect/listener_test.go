//go:build !js

package connect

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"deadreckon/net/transport"
)

// listen starts a listener on loopback.
func listen(t testing.TB, config Config) *Listener {
	t.Helper()
	config.Address = "127.0.0.1:0"
	l, err := config.Listen()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { l.Close() })
	return l
}

func until(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(4 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// ask makes one request, with headers given as name and value in turn.
func ask(t testing.TB, l *Listener, method, path, body string, headers ...string) (*http.Response, string) {
	t.Helper()
	request, err := http.NewRequest(method, "http://"+l.Address().String()+path, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	request.Close = true
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	request.Host = cmp.Or(request.Header.Get("Host"), request.Host)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response, string(text)
}

func TestListenAcceptsEachTransportAndServesThePage(t *testing.T) {
	l, err := Listen("127.0.0.1:0", fstest.MapFS{"index.html": {Data: []byte("<p>page")}})
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	if _, ok := l.Accept(); ok {
		t.Error("a client is accepted before any has dialled")
	}
	address := fmt.Sprint("127.0.0.1:", l.Port())
	for typed, kind := range map[string]string{address: "udp", l.Links()[0]: "udp", "ws://" + address: "websocket"} {
		client := Dial(typed)
		defer client.Close()
		var host transport.Pipe
		until(t, typed+" is accepted", func() (ok bool) { host, ok = l.Accept(); return ok })
		for _, way := range [][2]transport.Pipe{{client, host}, {host, client}} {
			until(t, typed+" carries a datagram", func() bool {
				way[0].Send(0, []byte(typed))
				datagram, _ := way[1].Receive(0)
				return string(datagram) == typed
			})
		}
		if host.Info().Kind != kind || client.Info().Kind != kind {
			t.Errorf("%s: %+v and %+v, want %s", typed, host.Info(), client.Info(), kind)
		}
	}
	if _, body := ask(t, l, "GET", "/?join=1", ""); body != "<p>page" {
		t.Errorf("the page is %q", body)
	}
}

func TestALinkFromAnotherHostIsRefused(t *testing.T) {
	l, other := listen(t, Config{}), listen(t, Config{})
	pipe := Dial(strings.Replace(l.Links()[0], l.Fingerprint(), other.Fingerprint(), 1))
	defer pipe.Close()
	until(t, "the dial ends", func() bool { return pipe.Err() != nil })
	if !errors.Is(pipe.Err(), transport.ErrWrongHost) {
		t.Error(pipe.Err())
	}
}

func TestClientsThatWaitForAcceptAreBounded(t *testing.T) {
	l := listen(t, Config{})
	join := func() transport.Pipe {
		pipe := Dial("ws://" + l.Address().String())
		t.Cleanup(func() { pipe.Close() })
		return pipe
	}
	for range maxWaiting {
		join()
	}
	until(t, "the queue is full", func() bool { return len(l.waiting) == maxWaiting })
	surplus := join()
	until(t, "one more is disconnected", func() bool { return surplus.Err() != nil })
	if counts := l.config.Drops.Counts(); counts["too many waiting"] != 1 {
		t.Errorf("%v, and the drops are %v", surplus.Err(), counts)
	}
}

func TestOnlyWelcomePagesMayJoin(t *testing.T) {
	l := listen(t, Config{Origins: []string{"HTTPS://Games.Example:443/arcade/"}})
	refusals := 0
	for _, c := range []struct {
		welcome bool
		headers []string
	}{
		{true, nil},
		{true, []string{"Origin", "http://" + l.Address().String()}},
		{true, []string{"Origin", "https://games.example"}},
		{true, []string{"Origin", "https://den.example", "Host", "den.example:443"}},
		{true, []string{"Origin", "https://den.example", "X-Forwarded-Host", "den.example"}},
		{false, []string{"Origin", "http://games.example"}},
		{false, []string{"Origin", "https://games.example.other.example"}},
		{false, []string{"Origin", "http://127.0.0.1:1"}},
		{false, []string{"Origin", "null"}},
		{false, []string{"Origin", "http://"}},
	} {
		for method, path := range map[string]string{"POST": "/rtc", "GET": "/ws"} {
			if response, _ := ask(t, l, method, path, "", c.headers...); (response.StatusCode != http.StatusForbidden) != c.welcome {
				t.Errorf("%s with %q: %s", path, c.headers, response.Status)
			}
			if !c.welcome {
				refusals++
			}
		}
	}
	if counted := l.config.Drops.Counts()["foreign origin"]; counted != refusals {
		t.Errorf("counted %d of %d refusals", counted, refusals)
	}
	if _, body := ask(t, l, "GET", "/ws", "", "Origin", "null"); !strings.HasSuffix(body, "open its own link\n") {
		t.Errorf("the refusal is %q", body)
	}
}

func TestRequestsAreBoundedInSize(t *testing.T) {
	l := listen(t, Config{})
	if response, _ := ask(t, l, "POST", "/rtc", strings.Repeat("x", maxOffer+1)); response.StatusCode != http.StatusRequestEntityTooLarge {
		t.Errorf("a large offer: %s", response.Status)
	}
	if response, _ := ask(t, l, "POST", "/rtc", "hello"); response.StatusCode != http.StatusBadRequest {
		t.Errorf("a bad offer: %s", response.Status)
	}
	if response, _ := ask(t, l, "GET", "/", "", "Cookie", strings.Repeat("x", 2*maxHeader)); response.StatusCode != http.StatusRequestHeaderFieldsTooLarge {
		t.Errorf("a large header: %s", response.Status)
	}
}

func TestUnfinishedRequestsAreBoundedInNumberAndTime(t *testing.T) {
	t.Parallel()
	l := listen(t, Config{})
	var conns []net.Conn
	for i := range maxConnectionsEach + 8 {
		conn, err := net.Dial("tcp", l.Address().String())
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		fmt.Fprint(conn, []string{"GET / HT", "POST /rtc HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\nv="}[i%2])
		conns = append(conns, conn)
	}
	until(t, "the surplus is refused", func() bool { return l.config.Drops.Counts()["too many connections"] == 8 })
	for _, conn := range conns {
		conn.SetDeadline(time.Now().Add(time.Minute))
		if _, err := io.Copy(io.Discard, conn); errors.Is(err, os.ErrDeadlineExceeded) {
			t.Fatal("the server never hung up")
		}
	}
	if response, _ := ask(t, l, "GET", "/", ""); response.StatusCode != http.StatusNotFound {
		t.Errorf("afterwards: %s", response.Status)
	}
}

func TestListenNamesWhatIsWrong(t *testing.T) {
	taken := listen(t, Config{}).Address().String()
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	for want, config := range map[string]Config{
		"the TCP port is in use":   {Address: taken},
		"port is in use; stop":     {Address: socket.LocalAddr().String()},
		":7777 every interface":    {Address: "7777"},
		"with a port up to 65535":  {Address: "127.0.0.1:77777"},
		"an origin is a site such": {Address: "127.0.0.1:0", Origins: []string{"games.example"}},
		"the public address":       {Address: "127.0.0.1:0", Public: "192.0.2.1:x"},
	} {
		if _, err := config.Listen(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: %v, want %q", config, err, want)
		}
	}
}

func TestLinksPutThePublicAddressFirstAndCanBeDialled(t *testing.T) {
	l := listen(t, Config{Public: "[2001:db8::7]:9000"})
	want := []string{"[2001:db8::7]:9000", l.Address().String()}
	var got []string
	for _, link := range l.Links() {
		address, _ := Parse(link, 0)
		got = append(got, address.Label())
	}
	if !slices.Equal(got, want) {
		t.Errorf("%q lead to %q, want %q", l.Links(), got, want)
	}
}

// An offer holds no address and the host only answers, so nothing is sent to the addresses named here.
const browserOffer = "v=0\r\no=- 1 2 IN IP4 127.0.0.1\r\ns=-\r\nt=0 0\r\na=group:BUNDLE 0\r\n" +
	"m=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\nc=IN IP4 0.0.0.0\r\na=ice-ufrag:abcd\r\na=ice-pwd:abcdefghijklmnopqrstuvwx\r\n" +
	"a=fingerprint:sha-256 00:11\r\na=setup:actpass\r\na=mid:0\r\na=sctp-port:5000\r\n"

func TestBrowsersAreInvitedToAddressesThatTheyCanReach(t *testing.T) {
	for _, c := range []struct {
		name    string
		config  Config
		headers []string
		want    []string // PORT stands for the listener's
	}{
		{"plain", Config{}, nil, []string{"127.0.0.1:PORT"}},
		{"told of a router", Config{Public: "203.0.113.9"}, nil, []string{"127.0.0.1:PORT", "203.0.113.9:PORT"}},
		{"reached through a router", Config{}, []string{"Host", "203.0.113.9:81"}, []string{"127.0.0.1:PORT", "203.0.113.9:81"}},
		{"behind a proxy", Config{Proxy: true}, []string{"X-Forwarded-For", "198.51.100.2"}, nil},
		{"behind a proxy, with UDP open", Config{Proxy: true, Public: "203.0.113.9:81"}, []string{"X-Forwarded-For", "198.51.100.2"}, []string{"203.0.113.9:81"}},
	} {
		l := listen(t, c.config)
		_, answer := ask(t, l, "POST", "/rtc", browserOffer, c.headers...)
		var got []string
		for line := range strings.Lines(answer) {
			if f := strings.Fields(line); strings.HasPrefix(line, "a=candidate") && f[1] == "1" {
				got = append(got, f[4]+":"+strings.ReplaceAll(f[5], fmt.Sprint(l.Address().Port()), "PORT"))
			}
		}
		if slices.Sort(got); !slices.Equal(got, c.want) {
			t.Errorf("%s: invited to %q, want %q\n%s", c.name, got, c.want, answer)
		}
	}
}

func TestAPlayerBehindAProxyIsKnownByTheProxysWordAlone(t *testing.T) {
	for proxy, want := range map[bool]string{true: "198.51.100.2", false: "127.0.0.1"} {
		remote := make(chan string, 1)
		l := listen(t, Config{Proxy: proxy, Admit: func(p transport.Pipe) { remote <- p.Info().Remote; p.Close() }})
		front := httptest.NewServer(http.StripPrefix("/games/dr", &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
			r.Out.URL.Scheme, r.Out.URL.Host = "http", l.Address().String()
			r.Out.Header.Set("X-Forwarded-For", "192.0.2.66, 198.51.100.2")
		}}))
		pipe := Dial(front.URL + "/games/dr/?join=1")
		until(t, "the pipe is admitted", func() bool { return len(remote) > 0 })
		if got := <-remote; got != want {
			t.Errorf("proxy %v: known as %s, want %s", proxy, got, want)
		}
		pipe.Close()
		front.Close()
	}
}

func TestAnAddressWithNoPortGetsTheDefault(t *testing.T) {
	taken := listen(t, Config{})
	if _, err := (Config{Address: "127.0.0.1", DefaultPort: taken.Port()}).Listen(); err == nil || !strings.Contains(err.Error(), taken.Address().String()) {
		t.Errorf("beside %v: %v", taken.Address(), err)
	}
}

func TestAnotherMachinesAddressCanBeToldFromOtherMistakes(t *testing.T) {
	if err := explain("192.0.2.1:7777", "TCP", os.NewSyscallError("bind", syscall.EADDRNOTAVAIL)); !errors.Is(err, ErrNotLocal) {
		t.Error(err)
	}
}

func TestFiftyRoomsOfSixteenFitFromOneAddress(t *testing.T) {
	if testing.Short() {
		t.Skip("it makes 1,600 connections")
	}
	const clients = 50 * 16
	l := listen(t, Config{MaxClients: clients})
	var pipes []transport.Pipe
	for _, scheme := range []string{"http://", "ws://"} {
		for joined := 50; joined <= clients; joined += 50 {
			for range 50 {
				pipe := Dial(scheme + l.Address().String())
				defer pipe.Close()
				pipes = append(pipes, pipe)
			}
			until(t, fmt.Sprint(joined, " have joined by ", scheme), func() bool {
				// A UDP handshake counts as under way until its client speaks.
				for _, pipe := range pipes[max(len(pipes)-100, 0):] {
					pipe.Send(0, []byte("hello"))
				}
				return len(l.waiting) == joined
			})
		}
		for range clients {
			l.Accept()
		}
	}
}
