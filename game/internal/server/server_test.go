//go:build !js

package server

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/room"
	"deadreckon/net/connect"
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
}

func TestWithoutTheClientThePageSaysHowToGetIt(t *testing.T) {
	if _, body := ask(t, listen(t, Config{}), "GET", "/?join=1", ""); !strings.Contains(body, "make build") {
		t.Errorf("the page says %q", body)
	}
}

func TestARefusedPageIsToldTheFlagAndCounted(t *testing.T) {
	s := listen(t, Config{Origins: []string{"https://games.example"}})
	if response, _ := ask(t, s, "POST", "/rtc", "", "Origin", "https://games.example"); response.StatusCode == http.StatusForbidden {
		t.Error("a listed site is refused")
	}
	const want = "this host does not admit pages from other sites: open its own link, or have it started with -origin"
	if response, _ := ask(t, s, "POST", "/rtc", "", "Origin", "https://other.example"); response.Header.Get("Deadreckon-Refusal") != want {
		t.Errorf("%s, %v", response.Status, response.Header)
	}
	var report status
	if _, body := ask(t, s, "GET", "/status", ""); json.Unmarshal([]byte(body), &report) != nil || report.TransportDrops["foreign origin"] != 1 {
		t.Errorf("after one refusal: %s", body)
	}
}

func TestListeningOnARoutersAddressNamesTheFlag(t *testing.T) {
	const want = "cannot listen: that is not an address of this machine; a router's address goes in -public"
	if err := withFlag(fmt.Errorf("cannot listen: %w", connect.ErrNotLocal)); err.Error() != want {
		t.Error(err)
	}
}
