//go:build !js

package connect

import (
	"log"
	"net/http"
	"strings"
	"time"
)

// The bounds on an HTTP exchange.
const (
	requestTimeout  = 5 * time.Second
	responseTimeout = 10 * time.Second
	idleTimeout     = 30 * time.Second
	maxHeader       = 16 << 10
	maxOffer        = 16 << 10
)

func newHTTPServer(c Config, handler http.Handler) *http.Server {
	return &http.Server{
		Handler:        handler,
		ReadTimeout:    requestTimeout,
		WriteTimeout:   responseTimeout,
		IdleTimeout:    idleTimeout,
		MaxHeaderBytes: maxHeader,
		ErrorLog:       log.New(httpErrors(c), "", 0),
		ConnContext:    withConn,
	}
}

// httpErrors logs what net/http complains of. Failed handshakes are only counted, since scanners make them all day.
type httpErrors Config

func (c httpErrors) Write(line []byte) (int, error) {
	if text := strings.TrimSpace(string(line)); strings.HasPrefix(text, "http: TLS handshake error") {
		c.Drops.Add("handshake unfinished")
	} else {
		c.Log.Warn(text)
	}
	return len(line), nil
}
