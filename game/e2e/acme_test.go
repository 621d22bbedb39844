//go:build e2e && linux

package e2e

import (
	"crypto/x509"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const secureSite = "https://" + siteName + "/"

// startPebble runs a certificate authority on the server's loopback. It checks the name for real, on
// port 443, every time. It returns the arguments of a server that uses it, and a file with its root.
func startPebble(t *testing.T, server *machine, life time.Duration) (pebble program, serve []string, root string) {
	if _, err := exec.LookPath("pebble"); err != nil {
		t.Fatal("this test needs pebble")
	}
	folder := t.TempDir()
	server.env = []string{"SSL_CERT_FILE=" + borrowCertificate(t, folder), "PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0", "PEBBLE_AUTHZREUSE=0"}
	pebble = server.start("pebble", "-config", writeFile(t, folder, "pebble.json", fmt.Sprintf(`{"pebble": {
		"listenAddress": "127.0.0.1:14000", "managementListenAddress": "127.0.0.1:15000", "tlsPort": 443,
		"certificate": "%s/cert.pem", "privateKey": "%[1]s/key.pem", "certificateValidityPeriod": %.0f}}`, folder, life.Seconds())))
	const directory = "https://127.0.0.1:14000/dir"
	server.await(directory)
	_, root = server.await("https://127.0.0.1:15000/roots/0")
	config, err := filepath.Abs("../../docs/deploy/rooms.conf")
	if err != nil {
		t.Fatal(err)
	}
	return pebble, []string{"serve", "-config", config, "-acme", directory, "-state", t.TempDir()}, writeFile(t, folder, "root.pem", root)
}

func (m *machine) siteCertificate() *x509.Certificate {
	response, _ := m.await(secureSite + "healthz")
	return response.TLS.PeerCertificates[0]
}

func TestADomainIsTheWholeSetUp(t *testing.T) {
	n := newInternet(t)
	pebble, serve, root := startPebble(t, n.server, 90*24*time.Hour)
	server, home := n.server.game(serve...), n.home()
	home.env = []string{"SSL_CERT_FILE=" + root}
	home.until("a certificate, before any visitor", func() bool { return strings.Contains(server.log(), "HTTPS has a certificate") })
	first, opened := home.siteCertificate(), home.openRoom(secureSite)
	if want := secureSite + "?room=" + string(opened.Code); opened.Link != want {
		t.Errorf("the link is %s, want %s", opened.Link, want)
	}
	if response, _ := home.ask("GET", strings.Replace(opened.Link, "https", "http", 1), ""); response.Header.Get("Location") != opened.Link {
		t.Errorf("port 80 answers %d, and leads to %q", response.StatusCode, response.Header.Get("Location"))
	}
	b := home.browser()
	home.browserJoins(b, opened.Link, "webrtc")
	home.botJoins(opened.Link, "udp").stop()

	// It starts again with no authority, and before its name has an address.
	pebble.stop()
	server.stop()
	n.server.learnSite("")
	n.server.game(serve...)
	if !home.siteCertificate().Equal(first) {
		t.Error("the certificate was not kept")
	}
	n.server.learnSite(n.server.public)
	home.until("the server to learn its address", func() bool {
		_, invitation := home.await(secureSite + "udp")
		return strings.Contains(invitation, n.server.public+":443")
	})

	home.blockUDP()
	link := home.openRoom(secureSite).Link
	home.botJoins(link, "websocket")
	home.browserJoins(b, link, "websocket")
}

func TestACertificateIsRenewedOrTheLogSaysSo(t *testing.T) {
	n := newInternet(t)
	pebble, serve, _ := startPebble(t, n.server, 20*time.Second)
	server, home := n.server.game(serve...), n.home()
	first := home.siteCertificate()
	home.until("a later certificate", func() bool { return home.siteCertificate().NotAfter.After(first.NotAfter) })
	pebble.stop()
	before := len(server.log())
	home.until("the log to tell that renewing fails", func() bool { return strings.Contains(server.log()[before:], "has not been renewed") })
}
