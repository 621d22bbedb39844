//go:build !js

package server

import (
	"fmt"
	"io"
	"net/http"
	"time"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/room"
)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", s.health)
	mux.Handle("GET /metrics", s.metrics)
	mux.HandleFunc("GET /status", s.status)
	mux.Handle("GET /", clientFiles(s.config.Client))
	return mux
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
