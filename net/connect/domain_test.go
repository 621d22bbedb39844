//go:build !js

package connect

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"deadreckon/net/transport"
)

const testDomain = "play.example.com"

// logLines is a log that a test can read while it is written.
type logLines chan string

func (l logLines) Write(line []byte) (int, error) {
	select {
	case l <- string(line):
	default:
	}
	return len(line), nil
}

func (l logLines) await(t *testing.T, want string) {
	t.Helper()
	until(t, "the log says "+want, func() bool { return len(l) > 0 && strings.Contains(<-l, want) })
}

// domainConfig has an authority on loopback that refuses everything, and counts what it is asked.
// With Public, the name is never looked up.
func domainConfig(t *testing.T) (_ Config, asked *atomic.Int32, _ logLines) {
	asked, lines := new(atomic.Int32), make(logLines, 100)
	authority := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked.Add(1)
		http.NotFound(w, r)
	}))
	t.Cleanup(authority.Close)
	return Config{Domain: testDomain, Public: "127.0.0.1", ACME: authority.URL, Certificates: t.TempDir(), Log: slog.New(slog.NewTextHandler(lines, nil))}, asked, lines
}

// listenSecurely starts a listener that finds a certificate in its folder. Until the
// test ends, every HTTP client trusts that, and reaches this listener whatever it asks for.
func listenSecurely(t *testing.T, config Config) *Listener {
	key, keyErr := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	template := &x509.Certificate{DNSNames: []string{testDomain}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(24 * time.Hour)}
	certificate, signErr := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	private, privateErr := x509.MarshalPKCS8PrivateKey(key)
	file := slices.Concat(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}))
	folder := filepath.Join(config.Certificates, "127.0.0.1")
	if err := errors.Join(keyErr, signErr, privateErr, os.MkdirAll(folder, 0o700), os.WriteFile(filepath.Join(folder, testDomain), file, 0o600)); err != nil {
		t.Fatal(err)
	}
	l, roots, usual := listen(t, config), x509.NewCertPool(), http.DefaultTransport
	roots.AppendCertsFromPEM(file)
	http.DefaultTransport = &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: roots},
		DialContext:     func(context.Context, string, string) (net.Conn, error) { return net.Dial("tcp", l.Address().String()) },
	}
	t.Cleanup(func() { http.DefaultTransport = usual })
	return l
}

// cross returns the host's end of a pipe, once a datagram has crossed it each way.
func cross(t *testing.T, l *Listener, client transport.Pipe) (host transport.Pipe) {
	t.Helper()
	t.Cleanup(func() { client.Close() })
	until(t, "the client is accepted", func() (ok bool) {
		if client.Err() != nil {
			t.Fatal(client.Err())
		}
		host, ok = l.Accept()
		return ok
	})
	for _, way := range [][2]transport.Pipe{{client, host}, {host, client}} {
		until(t, "a datagram crosses", func() bool {
			way[0].Send(0, []byte("hello"))
			datagram, _ := way[1].Receive(0)
			return string(datagram) == "hello"
		})
	}
	return host
}

func TestADomainIsUnderstoodOrRefused(t *testing.T) {
	for typed, want := range map[string]string{
		"Play.Example.COM.": testDomain, " https://play.example.com/": testDomain, "bücher.example": "xn--bcher-kva.example",
		"play.example.com:443": "", "http://play.example.com": "", "example.com/play": "", "203.0.113.9": "", "[2001:db8::1]": "",
		"localhost": "", "*.example.com": "", "play..example.com": "", "example.com..": "", "a.example,b.example": "", ".": "",
	} {
		if c, err := (Config{Domain: typed}).parsed(); c.Domain != want || (err != nil) != (want == "") {
			t.Errorf("%q is read as %q, error %v", typed, c.Domain, err)
		}
	}
	for want, c := range map[string]Config{"the proxy's job": {Domain: testDomain, Proxy: true}, "an ACME directory is": {Domain: testDomain, ACME: "staging"}} {
		if err := c.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
}

func TestVisitorsNeitherReachTheAuthorityNorFillTheLog(t *testing.T) {
	config, asked, lines := domainConfig(t)
	l := listen(t, config)
	lines.await(t, "no certificate, so HTTPS does not work yet")
	before := asked.Load()
	// The last knows only RSA, for which autocert would order another certificate.
	for _, visitor := range []*tls.Config{{ServerName: testDomain}, {ServerName: "other.example"},
		{ServerName: testDomain, MaxVersion: tls.VersionTLS12, CipherSuites: []uint16{tls.TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256}}} {
		if _, err := tls.Dial("tcp", l.Address().String(), visitor); err == nil {
			t.Error("a handshake works with no certificate")
		}
	}
	until(t, "the handshakes are counted", func() bool { return l.config.Drops.Counts()["handshake unfinished"] == 3 })
	if before == 0 || asked.Load() != before || len(lines) > 0 {
		t.Errorf("the authority was asked %d times at the start and %d in all, and %d more lines were logged", before, asked.Load(), len(lines))
	}
}

func TestAnHTTPSLinkLeadsToUDPWithTheHostsKey(t *testing.T) {
	config, asked, _ := domainConfig(t)
	l := listenSecurely(t, config)
	if want := []string{fmt.Sprintf("https://%s:%d/?join=1", testDomain, l.Port())}; !slices.Equal(l.Links(), want) {
		t.Errorf("the links are %q, want %q", l.Links(), want)
	}
	client := Dial(l.Links()[0])
	if cross(t, l, client); client.Info().Kind != "udp" || client.Info().Fingerprint != l.Fingerprint() || asked.Load() > 0 {
		t.Errorf("%+v, and the authority was asked %d times", client.Info(), asked.Load())
	}
}

func TestAWebSocketUnderHTTPSIsGuardedAndCounted(t *testing.T) {
	config, _, _ := domainConfig(t)
	l := listenSecurely(t, config)
	for origin, want := range map[string]int{"https://" + testDomain: http.StatusUpgradeRequired, "https://other.example": http.StatusForbidden} {
		request, _ := http.NewRequest("GET", "https://"+testDomain+"/ws", nil)
		request.Header.Set("Origin", origin)
		response, err := http.DefaultClient.Do(request)
		if err != nil || response.StatusCode != want {
			t.Fatalf("from %s: %v, error %v", origin, response, err)
		}
		response.Body.Close()
	}
	client := Dial("wss://" + testDomain)
	host := cross(t, l, client)
	if info := host.Info(); info.Kind != "websocket" || info.Remote != "127.0.0.1" || info.Overhead != 20+32+22+2 {
		t.Errorf("%+v", info)
	}
	until(t, "TCP's acks are counted", func() bool {
		host.Send(0, []byte("news"))
		return host.Info().Upkeep.Up > 0 || runtime.GOOS != "linux"
	})
}

// invitingTo is an HTTPS proxy to l that gives its own answer at /udp, to those who name the room.
func invitingTo(t *testing.T, l *Listener, udp net.Addr, fingerprint string) (_ Address, asked *atomic.Int32) {
	asked = new(atomic.Int32)
	mux := http.NewServeMux()
	mux.Handle("/", httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: l.Address().String()}))
	mux.HandleFunc("/udp", func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("room") == "den" {
			asked.Add(1)
			fmt.Fprintf(w, `{"addresses": [%q], "fingerprint": %q}`, udp, fingerprint)
		}
	})
	proxy, usual := httptest.NewTLSServer(mux), http.DefaultTransport
	http.DefaultTransport = proxy.Client().Transport
	t.Cleanup(func() { http.DefaultTransport = usual; proxy.Close() })
	address, _ := Parse(proxy.URL, 0)
	return address.WithQuery(url.Values{"room": {"den"}}), asked
}

// silentPort stands for UDP that is blocked.
func silentPort(t *testing.T) net.Addr {
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { socket.Close() })
	return socket.LocalAddr()
}

func TestAnHTTPSLinkFallsBackToWebSocketAndRemembers(t *testing.T) {
	l, impostor := listen(t, Config{}), net.UDPAddrFromAddrPort(listen(t, Config{}).Address())
	for name, c := range map[string]struct {
		udp net.Addr
		key string
	}{"blocked": {silentPort(t), l.Fingerprint()}, "another key": {impostor, l.Fingerprint()}, "no key": {impostor, ""}} {
		t.Run(name, func(t *testing.T) {
			address, asked := invitingTo(t, l, c.udp, c.key)
			for range 2 {
				client := address.Dial()
				if cross(t, l, client); client.Info().Kind != "websocket" {
					t.Errorf("%+v", client.Info())
				}
			}
			if c.key != "" && asked.Load() != 1 {
				t.Errorf("UDP was tried %d times", asked.Load())
			}
		})
	}
}

func TestClosingWhileUDPIsTriedEndsThePipe(t *testing.T) {
	l := listen(t, Config{})
	address, asked := invitingTo(t, l, silentPort(t), l.Fingerprint())
	pipe := address.Dial()
	until(t, "the host is asked", func() bool { return asked.Load() > 0 })
	if pipe.Close(); !errors.Is(pipe.Err(), transport.ErrClosed) {
		t.Error(pipe.Err())
	}
}
