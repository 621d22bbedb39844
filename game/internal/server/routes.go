//go:build !js

package server

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/room"
	"deadreckon/net/transport/webrtc"
)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", s.health)
	mux.Handle("GET /metrics", s.metrics)
	mux.HandleFunc("GET /status", s.status)
	mux.HandleFunc("POST /rtc", s.fromWelcomePages(s.signal))
	mux.HandleFunc("GET /ws", s.fromWelcomePages(s.socket))
	mux.Handle("GET /", clientFiles(s.config.Client))
	return http.MaxBytesHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-cache")
		mux.ServeHTTP(w, r)
	}), maxOffer)
}

// status is the match's own report, and what never reached the match.
type status struct {
	host.Status
	TransportDrops map[string]int `json:"transport_drops"`
	LogDropped     int64          `json:"log_dropped"`
}

func (s *Server) currentStatus() status {
	current := status{Status: s.config.Status(), TransportDrops: s.drops.Counts()}
	if s.config.LogDropped != nil {
		current.LogDropped = s.config.LogDropped()
	}
	return current
}

// stallLimit is how long the match may go without a step and still be healthy. An empty one naps for a quarter of a second.
const stallLimit = 2 * time.Second

func (s *Server) health(w http.ResponseWriter, _ *http.Request) {
	if since := s.config.SinceStep; since != nil && since() > stallLimit {
		http.Error(w, fmt.Sprint("no tick for ", since().Round(time.Second)), http.StatusServiceUnavailable)
		return
	}
	_, _ = io.WriteString(w, "ok\n")
}

func (s *Server) status(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	current := s.currentStatus()
	if current.Locked { // anyone may ask, so who plays is as private as the match
		current.Players = []room.PlayerStatus{}
	}
	_ = cli.PrintJSON(w, current) // fails only if the caller has gone
}

// signal answers a browser's WebRTC offer.
func (s *Server) signal(w http.ResponseWriter, r *http.Request) {
	offer, err := io.ReadAll(r.Body)
	if errors.As(err, new(*http.MaxBytesError)) {
		s.drops.Add("oversized")
		http.Error(w, "an offer is at most 16 KiB", http.StatusRequestEntityTooLarge)
		return
	}
	if err != nil {
		http.Error(w, "the offer did not arrive in time", http.StatusRequestTimeout)
		return
	}
	invitations := s.invitations(r)
	if len(invitations) == 0 {
		http.Error(w, "this host has no UDP address for you; use the WebSocket", http.StatusServiceUnavailable)
		return
	}
	switch answer, err := s.webrtc.Answer(r.Context(), string(offer), s.caller(r), invitations); {
	case errors.Is(err, webrtc.ErrBusy):
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	case err != nil:
		s.drops.Add("malformed")
		http.Error(w, err.Error(), http.StatusBadRequest)
	default:
		w.Header().Set("Content-Type", "application/sdp")
		_, _ = io.WriteString(w, answer)
	}
}

func (s *Server) socket(w http.ResponseWriter, r *http.Request) {
	// What waits in the kernel behind a stall cannot be dropped, and arrives stale.
	_ = connOf(r).SetWriteBuffer(64 << 10)
	s.websocket.Serve(w, r, s.caller(r))
}
