//go:build !js

package server

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"time"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/lan"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/server/rooms"
	"deadreckon/game/internal/session"
	"deadreckon/net/transport"
)

// Share is Open for a match that a player hosts from the game.
func Share(address string, client fs.FS, match *session.Server) (*Server, error) {
	return Open(Config{Listen: address, Client: client, Announce: true}, match)
}

// hosted is one match, or many rooms.
type hosted interface {
	Admit(transport.Pipe)
	Status() host.Status
	SinceStep() time.Duration
	TimeSteps(func(took, late time.Duration))
	SetBans(list func() []room.Ban, save func(ban room.Ban, lifted bool) room.Pending)
}

// Open is Listen for a running match, with the key and bans that were kept, and an answer for the local network.
func Open(config Config, match *session.Server) (*Server, error) { return open(config, match, nil) }

// OpenRooms is Open for a server of rooms, which it starts.
func OpenRooms(config Config, all *rooms.Rooms) (*Server, error) { return open(config, all, all) }

func open(config Config, match hosted, all *rooms.Rooms) (*Server, error) {
	log, folder := cmp.Or(config.Log, slog.New(slog.DiscardHandler)), cmp.Or(config.StateFolder, DefaultStateFolder())
	bans := &banStore{folder: folder, log: log}
	var err error
	switch config.Key, err = loadKey(folder); {
	case errors.Is(err, errNoFolder) && config.StateFolder == "" && config.Domain != "":
		return nil, fmt.Errorf("%w; -domain keeps its certificate there too, so give -state a folder", err)
	case errors.Is(err, errNoFolder) && config.StateFolder == "":
		log.Warn("the links and bans will not outlast this run; give -state a folder", "cause", err)
		match.SetBans(func() []room.Ban { return nil }, unsavable(err))
		bans, folder = nil, ""
	case err != nil:
		return nil, err
	default:
		if err := bans.load(match); err != nil {
			return nil, err
		}
	}
	config.Admit, config.Status, config.SinceStep = match.Admit, match.Status, match.SinceStep
	s := &Server{config: config, bans: bans, match: match, rooms: all, folder: folder}
	if err := s.listen(); err != nil {
		return nil, err
	}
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
	return s.bans.load(s.match)
}

// Announced reports whether the match can be found on a local network.
func (s *Server) Announced() bool { return s.announcer != nil && s.announcer.Active() }

func (s *Server) describe() lan.Host {
	status := s.config.Status()
	machine, _ := os.Hostname()
	return lan.Host{Name: cmp.Or(s.config.Name, machine, "Deadreckon"), Level: status.Level, Mode: string(status.Mode),
		Players: status.Clients, Places: status.MaxClients, Locked: status.Locked}
}
