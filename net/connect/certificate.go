//go:build !js

package connect

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
)

// The waits between tries for a first certificate. Autocert remembers a failure
// for a minute, and Let's Encrypt allows five failures an hour.
const (
	firstRetry = 65 * time.Second
	lastRetry  = 15 * time.Minute
)

// certifier has a domain's certificate, which autocert gets, stores and renews.
// Only keep asks for one, so no visitor can use up the authority's patience.
type certifier struct {
	name    string
	manager *autocert.Manager
	log     *slog.Logger
	tried   chan struct{} // closed once the first try is over
	held    atomic.Bool
}

// authorityOf returns the name of the authority with an ACME directory.
func authorityOf(directory string) (string, error) {
	u, err := url.Parse(cmp.Or(directory, autocert.DefaultACMEDirectory))
	if err != nil || u.Hostname() == "" || u.Scheme != "https" && u.Scheme != "http" {
		return "", fmt.Errorf("an ACME directory is a link such as https://ca.example.com/directory, not %q", directory)
	}
	return u.Hostname(), nil
}

func newCertifier(c Config) (*certifier, error) {
	if c.Certificates == "" {
		return nil, errors.New("a domain needs a folder to keep its certificate in")
	}
	// Each authority has a folder, or a trial's certificate would be served long after the trial.
	authority, _ := authorityOf(c.ACME) // parsed has checked it
	folder := filepath.Join(c.Certificates, url.QueryEscape(authority))
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, fmt.Errorf("cannot keep certificates: %w", err)
	}
	return &certifier{name: c.Domain, log: c.Log.With("domain", c.Domain), tried: make(chan struct{}), manager: &autocert.Manager{
		Prompt:     autocert.AcceptTOS,
		Cache:      autocert.DirCache(folder),
		HostPolicy: autocert.HostWhitelist(c.Domain),
		Client:     &acme.Client{DirectoryURL: cmp.Or(c.ACME, autocert.DefaultACMEDirectory)},
	}}, nil
}

// wrap offers no HTTP/2, so that a connection is one request or one WebSocket at a time, as the gate counts on.
func (c *certifier) wrap(stream net.Listener) net.Listener {
	return tls.NewListener(stream, &tls.Config{GetCertificate: c.answer, NextProtos: []string{"http/1.1", acme.ALPNProto}})
}

// answer gives the one certificate whatever name is asked for, so that a check on the machine itself can use its address.
func (c *certifier) answer(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	if slices.Equal(hello.SupportedProtos, []string{acme.ALPNProto}) {
		if hello.ServerName != c.name {
			return nil, errors.New("a challenge for another name")
		}
		return c.manager.GetCertificate(hello)
	}
	select {
	case <-c.tried:
	case <-time.After(requestTimeout):
	}
	if !c.held.Load() {
		return nil, errors.New("there is no certificate yet")
	}
	return c.get()
}

// get asks as a client that knows ECDSA would. For any other, autocert orders a second certificate.
func (c *certifier) get() (*tls.Certificate, error) {
	return c.manager.GetCertificate(&tls.ClientHelloInfo{ServerName: c.name, CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}})
}

// keep gets the first certificate, and then reports on its renewals until ctx ends, since autocert is silent.
func (c *certifier) keep(ctx context.Context) {
	const advice = "the name must lead to this machine, and TCP port 443 must be open to everyone"
	tried := sync.OnceFunc(func() { close(c.tried) })
	var known *x509.Certificate
	for retry := firstRetry; ctx.Err() == nil; {
		certificate, err := c.get()
		c.held.Store(err == nil)
		tried()
		if ctx.Err() != nil {
			return
		}
		if err != nil {
			c.log.Error("no certificate, so HTTPS does not work yet: "+advice, "next_try_in", retry, "error", err)
			sleep(ctx, retry)
			retry = min(2*retry, lastRetry)
			continue
		}
		leaf := certificate.Leaf
		life := leaf.NotAfter.Sub(leaf.NotBefore)
		if !leaf.Equal(known) {
			c.log.Info("HTTPS has a certificate", "until", leaf.NotAfter)
		} else if time.Until(leaf.NotAfter) < min(life/6, 15*24*time.Hour) { // half of the time for renewing has gone
			c.log.Error("the certificate has not been renewed: "+advice, "until", leaf.NotAfter)
		}
		known = leaf
		sleep(ctx, min(max(life/12, time.Second), time.Hour))
	}
}
