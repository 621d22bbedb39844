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
	bans := &banStore{folder: cmp.Or(config.StateFolder, DefaultStateFolder()), log: log}
	var err error
	switch config.Key, err = loadKey(bans.folder); {
	case errors.Is(err, errNoFolder) && config.StateFolder == "":
		log.Warn("the links and bans will not outlast this run; give -state a folder", "cause", err)
		match.Do(func(h *host.Host) { h.Room().SetBans(nil, unsavable(err)) })
		bans = nil
	case err != nil:
		return nil, err
	default:
		if err := bans.load(match.Do); err != nil {
			return nil, err
		}
	}
	config.Admit, config.Status, config.SinceStep = match.Admit, match.Status, match.SinceStep
	s, err := Listen(config)
	if err != nil {
		return nil, err
	}
	s.bans, s.match = bans, match
	match.TimeSteps(s.metrics.observeStep)
	if config.Announce {
		if s.announcer, err = lan.Announce(s.listener.LocalAddresses(), s.listener.Fingerprint(), s.describe); err != nil {
			log.Warn("cannot announce on the local network", "cause", err)
		}
	}
	return s, nil
}

// ReloadBans reads the bans again, for those that were added by hand or by another host.
func (s *Server) ReloadBans() error {
	if s.bans == nil {
		return nil
	}
	return s.bans.load(s.match.Do)
}

// Announced reports whether the match can be found on a local network.
func (s *Server) Announced() bool { return s.announcer != nil && s.announcer.Active() }

func (s *Server) describe() lan.Host {
	status := s.config.Status()
	machine, _ := os.Hostname()
	return lan.Host{Name: cmp.Or(s.config.Name, machine, "Deadreckon"), Level: status.Level, Mode: string(status.Mode),
		Players: status.Clients, Places: status.MaxClients, Locked: status.Locked}
}
