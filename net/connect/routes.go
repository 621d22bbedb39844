//go:build !js

package connect

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"deadreckon/net/transport/webrtc"
)

func (l *Listener) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /rtc", l.FromWelcomePages(l.signal))
	mux.HandleFunc("GET /ws", l.FromWelcomePages(l.socket))
	mux.HandleFunc("GET /"+udpRoute, l.FromWelcomePages(l.invite))
	if l.config.Handler != nil {
		mux.Handle("/", l.config.Handler)
	}
	return http.MaxBytesHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-cache")
		mux.ServeHTTP(w, r)
	}), max(l.config.MaxBody, maxOffer))
}

// signal answers a browser's WebRTC offer.
func (l *Listener) signal(w http.ResponseWriter, r *http.Request) {
	offer, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxOffer))
	if errors.As(err, new(*http.MaxBytesError)) {
		l.config.Drops.Add("oversized")
		http.Error(w, "an offer is at most 16 KiB", http.StatusRequestEntityTooLarge)
		return
	}
	if err != nil {
		http.Error(w, "the offer did not arrive in time", http.StatusRequestTimeout)
		return
	}
	invitations := l.invitations(r)
	if len(invitations) == 0 {
		http.Error(w, "this host has no UDP address for you; use the WebSocket", http.StatusServiceUnavailable)
		return
	}
	switch answer, err := l.webrtc.Answer(r.Context(), string(offer), l.Caller(r), invitations); {
	case errors.Is(err, webrtc.ErrBusy):
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	case err != nil:
		l.config.Drops.Add("malformed")
		http.Error(w, err.Error(), http.StatusBadRequest)
	default:
		w.Header().Set("Content-Type", "application/sdp")
		_, _ = io.WriteString(w, answer)
	}
}

// invite tells a desktop client how to reach the host by UDP.
func (l *Listener) invite(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(udpInvitation{l.invitations(r), l.Fingerprint()})
}

func (l *Listener) socket(w http.ResponseWriter, r *http.Request) {
	// What waits in the kernel behind a stall cannot be dropped, and arrives stale.
	_ = connOf(r).SetWriteBuffer(64 << 10)
	l.websocket.Serve(w, r, l.Caller(r))
}
