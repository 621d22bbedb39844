//go:build !js

package server

import (
	"cmp"
	"encoding/json"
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
	"testing"
	"testing/fstest"
	"time"

	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/room"
	"deadreckon/net/transport"
)

// listen starts a server on loopback. Without a match in config, it hangs up on everyone.
func listen(t testing.TB, config Config) *Server {
	t.Helper()
	config.Listen = cmp.Or(config.Listen, "127.0.0.1:0")
	if config.Admit == nil {
		config.Admit = func(p transport.Pipe) { p.Close() }
		config.Status = func() host.Status { return host.Status{Status: room.Status{Level: "foundry"}} }
	}
	s, err := Listen(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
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
func ask(t testing.TB, s *Server, method, path, body string, headers ...string) (*http.Response, string) {
	t.Helper()
	request, err := http.NewRequest(method, "http://"+s.Address().String()+path, strings.NewReader(body))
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

func TestPagesAnswer(t *testing.T) {
	s := listen(t, Config{Client: fstest.MapFS{"index.html": {Data: []byte("<p>page")}, "deadreckon.wasm.gz": {Data: []byte("packed")}}})
	for _, c := range []struct {
		method, path string
		code         int
		kind, body   string
	}{
		{"GET", "/healthz", 200, "text/plain", "ok"},
		{"GET", "/status", 200, "application/json", `"level": "foundry"`},
		{"GET", "/?join=1&name=Zo%C3%AB", 200, "text/html", "<p>page"},
		{"GET", "/deadreckon.wasm.gz", 200, "application/gzip", "packed"},
		{"GET", "/%2e%2e/go.mod", 404, "text/plain", "not found"},
		{"DELETE", "/status", 405, "text/plain", "Not Allowed"},
	} {
		response, body := ask(t, s, c.method, c.path, "")
		if response.StatusCode != c.code || !strings.HasPrefix(response.Header.Get("Content-Type"), c.kind) || !strings.Contains(body, c.body) {
			t.Errorf("%s %s: %s, %v, %q", c.method, c.path, response.Status, response.Header, body)
		}
	}
	first, _ := ask(t, s, "GET", "/deadreckon.wasm.gz", "")
	if again, _ := ask(t, s, "GET", "/deadreckon.wasm.gz", "", "If-None-Match", first.Header.Get("ETag")); again.StatusCode != http.StatusNotModified {
		t.Errorf("a second visit downloads the game again: %s", again.Status)
	}
}

func TestWithoutTheClientThePageSaysHowToGetIt(t *testing.T) {
	if _, body := ask(t, listen(t, Config{}), "GET", "/?join=1", ""); !strings.Contains(body, "make build") {
		t.Errorf("the page says %q", body)
	}
}

func TestOnlyWelcomePagesMayJoin(t *testing.T) {
	s := listen(t, Config{Origins: []string{"HTTPS://Games.Example:443/arcade/"}})
	refusals := 0
	for _, c := range []struct {
		welcome bool
		headers []string
	}{
		{true, nil},
		{true, []string{"Origin", "http://" + s.Address().String()}},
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
			if response, _ := ask(t, s, method, path, "", c.headers...); (response.StatusCode != http.StatusForbidden) != c.welcome {
				t.Errorf("%s with %q: %s", path, c.headers, response.Status)
			}
			if !c.welcome {
				refusals++
			}
		}
	}
	var report status
	if _, body := ask(t, s, "GET", "/status", ""); json.Unmarshal([]byte(body), &report) != nil || report.TransportDrops["foreign origin"] != refusals {
		t.Errorf("after %d refusals: %s", refusals, body)
	}
}

func TestRequestsAreBoundedInSize(t *testing.T) {
	s := listen(t, Config{})
	if response, _ := ask(t, s, "POST", "/rtc", strings.Repeat("x", maxOffer+1)); response.StatusCode != http.StatusRequestEntityTooLarge {
		t.Errorf("a large offer: %s", response.Status)
	}
	if response, _ := ask(t, s, "POST", "/rtc", "hello"); response.StatusCode != http.StatusBadRequest {
		t.Errorf("a bad offer: %s", response.Status)
	}
	if response, _ := ask(t, s, "GET", "/", "", "Cookie", strings.Repeat("x", 2*maxHeader)); response.StatusCode != http.StatusRequestHeaderFieldsTooLarge {
		t.Errorf("a large header: %s", response.Status)
	}
}

func TestUnfinishedRequestsAreBoundedInNumberAndTime(t *testing.T) {
	t.Parallel()
	s := listen(t, Config{})
	var conns []net.Conn
	for i := range maxConnectionsEach + 8 {
		conn, err := net.Dial("tcp", s.Address().String())
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		fmt.Fprint(conn, []string{"GET / HT", "POST /rtc HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\nv="}[i%2])
		conns = append(conns, conn)
	}
	until(t, "the surplus is refused", func() bool { return s.drops.Counts()["too many connections"] == 8 })
	for _, conn := range conns {
		conn.SetDeadline(time.Now().Add(time.Minute))
		if _, err := io.Copy(io.Discard, conn); errors.Is(err, os.ErrDeadlineExceeded) {
			t.Fatal("the server never hung up")
		}
	}
	if response, _ := ask(t, s, "GET", "/healthz", ""); response.StatusCode != http.StatusOK {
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
		"the TCP port is in use":   {Listen: taken},
		"port is in use; stop":     {Listen: socket.LocalAddr().String()},
		":7777 every interface":    {Listen: "7777"},
		"with a port up to 65535":  {Listen: "127.0.0.1:77777"},
		"an origin is a site such": {Listen: "127.0.0.1:0", Origins: []string{"games.example"}},
		"the public address":       {Listen: "127.0.0.1:0", Public: "192.0.2.1:x"},
	} {
		if _, err := Listen(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: %v, want %q", config, err, want)
		}
	}
}

func TestLinksPutThePublicAddressFirstAndCanBeDialled(t *testing.T) {
	s := listen(t, Config{Public: "[2001:db8::7]:9000"})
	want := []string{"[2001:db8::7]:9000", s.Address().String()}
	var got []string
	for _, link := range s.Links() {
		address, _ := dial.Parse(link)
		got = append(got, address.Label())
	}
	if !slices.Equal(got, want) {
		t.Errorf("%q lead to %q, want %q", s.Links(), got, want)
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
		want    []string // PORT stands for the server's
	}{
		{"plain", Config{}, nil, []string{"127.0.0.1:PORT"}},
		{"told of a router", Config{Public: "203.0.113.9"}, nil, []string{"127.0.0.1:PORT", "203.0.113.9:PORT"}},
		{"reached through a router", Config{}, []string{"Host", "203.0.113.9:81"}, []string{"127.0.0.1:PORT", "203.0.113.9:81"}},
		{"behind a proxy", Config{Proxy: true}, []string{"X-Forwarded-For", "198.51.100.2"}, nil},
		{"behind a proxy, with UDP open", Config{Proxy: true, Public: "203.0.113.9:81"}, []string{"X-Forwarded-For", "198.51.100.2"}, []string{"203.0.113.9:81"}},
	} {
		s := listen(t, c.config)
		_, answer := ask(t, s, "POST", "/rtc", browserOffer, c.headers...)
		var got []string
		for line := range strings.Lines(answer) {
			if f := strings.Fields(line); strings.HasPrefix(line, "a=candidate") && f[1] == "1" {
				got = append(got, f[4]+":"+strings.ReplaceAll(f[5], fmt.Sprint(s.Address().Port()), "PORT"))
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
		s := listen(t, Config{Proxy: proxy, Admit: func(p transport.Pipe) { remote <- p.Info().Remote; p.Close() }})
		front := httptest.NewServer(http.StripPrefix("/games/dr", &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
			r.Out.URL.Scheme, r.Out.URL.Host = "http", s.Address().String()
			r.Out.Header.Set("X-Forwarded-For", "192.0.2.66, 198.51.100.2")
		}}))
		address, _ := dial.Parse(front.URL + "/games/dr/?join=1")
		pipe := address.Dial()
		until(t, "the pipe is admitted", func() bool { return len(remote) > 0 })
		if got := <-remote; got != want {
			t.Errorf("proxy %v: known as %s, want %s", proxy, got, want)
		}
		pipe.Close()
		front.Close()
	}
}
