//go:build !js

package server

import (
	"cmp"
	"errors"
	"io/fs"
	"log/slog"
	"os"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/lan"
	"deadreckon/game/internal/session"
)

// Share is Open for a match that a player hosts from the game.
func Share(address string, client fs.FS, match *session.Server) (*Server, error) {
	return Open(Config{Listen: address, Client: client, Announce: true}, match)
}

// Open is Listen for a running match, with the key and bans that were kept, and an answer for the local network.
func Open(config Config, match *session.Server) (*Server, error) {
	log := cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	state, err := OpenState(cmp.Or(config.StateFolder, DefaultStateFolder()), func(err error) { log.Error("cannot save the bans", "cause", err) })
	switch {
	case errors.Is(err, ErrNoFolder) && config.StateFolder == "":
		log.Warn("the links and bans will not outlast this run; give -state a folder", "cause", err)
	case err != nil:
		return nil, err
	default:
		if err := loadBans(state, match); err != nil {
			return nil, err
		}
		config.Key = state.Key
	}
	config.Admit, config.Status, config.SinceStep = match.Admit, match.Status, match.SinceStep
	s, err := Listen(config)
	if err != nil {
		return nil, err
	}
	s.state, s.match = state, match
	match.TimeSteps(s.metrics.observeStep)
	if config.Announce {
		if s.announcer, err = lan.Announce(s.local(), s.udp.Fingerprint(), s.describe); err != nil {
			log.Warn("cannot announce on the local network", "cause", err)
		}
	}
	return s, nil
}

func loadBans(state *State, match *session.Server) error {
	bans, err := state.Bans()
	if err == nil {
		match.Do(func(h *host.Host) { h.SetBans(bans, state.SaveBan) })
	}
	return err
}

// ReloadBans reads the bans again, for those that were added by hand or by another host.
func (s *Server) ReloadBans() error {
	if s.state == nil {
		return nil
	}
	return loadBans(s.state, s.match)
}

// Announced reports whether the match can be found on a local network.
func (s *Server) Announced() bool { return s.announcer != nil && s.announcer.Active() }

func (s *Server) describe() lan.Host {
	status := s.config.Status()
	machine, _ := os.Hostname()
	described := lan.Host{Name: cmp.Or(s.config.Name, machine, "Deadreckon"), Level: status.Level, Mode: string(status.Mode),
		Places: status.MaxClients, Locked: status.Locked}
	for _, player := range status.Players {
		if !player.Bot {
			described.Players++
		}
	}
	return described
}
