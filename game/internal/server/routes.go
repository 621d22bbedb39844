//go:build !js

package server

import (
	"fmt"
	"io"
	"net/http"
	"time"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/server/rooms"
)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", s.health)
	mux.Handle("GET /metrics", s.metrics)
	mux.HandleFunc("GET /status", s.status)
	mux.Handle("GET /", clientFiles(s.config.Client))
	if s.rooms != nil {
		s.roomRoutes(mux)
	}
	return mux
}

// status is the match's own report, and what never reached the match.
type status struct {
	host.Status
	*rooms.Totals                 // nil for one match
	TransportDrops map[string]int `json:"transport_drops"`
	LogDropped     int64          `json:"log_dropped"`
}

func (s *Server) currentStatus() status {
	current := status{Status: s.config.Status(), TransportDrops: s.drops.Counts()}
	if s.rooms != nil {
		current.Totals = new(s.rooms.Totals())
	}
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

// status lists the players only of an open match: anyone may ask, so who plays is as private as the match.
func (s *Server) status(w http.ResponseWriter, r *http.Request) {
	if s.rooms == nil || !r.URL.Query().Has("room") {
		current := s.currentStatus()
		if current.Locked || s.rooms != nil {
			current.Players = []room.PlayerStatus{}
		}
		writeJSON(w, http.StatusOK, current)
		return
	}
	current, err := s.rooms.StatusOf(r.URL.Query().Get("room"), s.listener.Caller(r).String())
	if err != nil {
		refuse(w, err)
		return
	}
	if current.Locked {
		current.Players = []room.PlayerStatus{}
	}
	writeJSON(w, http.StatusOK, current)
}
