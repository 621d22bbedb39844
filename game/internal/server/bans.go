//go:build !js

package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"deadreckon/game/internal/room"
	"deadreckon/game/internal/server/statefile"
)

const (
	bansFile    = "bans.json"
	bansLock    = "bans.lock"
	bansVersion = 1

	lockWait  = time.Second     // short enough for a host that is stopping to wait three times
	saveAgain = 2 * time.Second // after a failure
)

type storedBans struct {
	Version int        `json:"version"`
	Bans    []room.Ban `json:"bans"`
}

// banStore keeps a host's bans in a folder that other hosts may share. It saves
// in the background, so the tick never waits on the disk, and all that is waiting at once.
type banStore struct {
	folder string
	log    *slog.Logger

	file    sync.Mutex // held while the file is read or written
	failing bool       // under file

	mu      sync.Mutex
	unsaved []banChange
	timer   *time.Timer
	closed  bool
}

type banChange struct {
	ban    room.Ban
	lifted bool
	told   chan<- room.Reply // nil once it has been
}

func (s *banStore) path() string { return filepath.Join(s.folder, bansFile) }

func (s *banStore) read() ([]room.Ban, error) {
	path := s.path()
	stored, err := statefile.ReadJSON[storedBans](path, bansVersion, "lift every ban")
	if err != nil {
		return nil, err
	}
	for i, ban := range stored.Bans {
		address, ok := room.ParseOrigin(ban.Address)
		if !ok {
			return nil, fmt.Errorf("%s: ban %d has the address %q, which is neither IPv4 nor IPv6", path, i+1, ban.Address)
		}
		stored.Bans[i].Address, stored.Bans[i].Until = address, ban.Until.UTC()
	}
	return stored.Bans, nil
}

// applyChanges returns the bans that are in force after some changes.
func applyChanges(bans []room.Ban, changes []banChange) []room.Ban {
	gone, now := map[room.Ban]bool{}, time.Now()
	for _, change := range changes {
		if gone[change.ban] = change.lifted; !change.lifted {
			bans = append(bans, change.ban)
		}
	}
	kept := []room.Ban{}
	for _, ban := range bans {
		if !gone[ban] && !ban.Expired(now) {
			kept, gone[ban] = append(kept, ban), true // each only once
		}
	}
	return kept
}

func (s *banStore) waiting() []banChange {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.unsaved)
}

// load gives a host the bans in the file, with its own changes that are not yet there.
func (s *banStore) load(to hosted) error {
	s.file.Lock()
	defer s.file.Unlock()
	bans, err := s.read()
	if err == nil {
		to.SetBans(func() []room.Ban { return applyChanges(bans, s.waiting()) }, s.change)
	}
	return err
}

// change has a change saved, and tells how the first try went.
func (s *banStore) change(ban room.Ban, lifted bool) room.Pending {
	if _, ok := room.ParseOrigin(ban.Address); !ok {
		return nil // a pipe within this process
	}
	told := make(chan room.Reply, 1)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unsaved = append(s.unsaved, banChange{ban, lifted, told})
	s.saveIn(0)
	return told
}

// saveIn is called with mu held. At most one save waits for the file.
func (s *banStore) saveIn(delay time.Duration) {
	switch {
	case s.closed:
	case s.timer == nil:
		s.timer = time.AfterFunc(delay, func() { _ = s.save() }) // it logs a failure
	case s.timer.Stop():
		s.timer.Reset(delay)
	}
}

func (s *banStore) save() error {
	s.file.Lock()
	defer s.file.Unlock()
	s.mu.Lock()
	changes := slices.Clone(s.unsaved)
	s.timer = nil
	s.mu.Unlock()
	if len(changes) == 0 {
		return nil
	}

	err := s.write(changes)
	var reply room.Reply
	if err != nil {
		reply = room.Reply{Outcome: room.Failed, Text: fmt.Sprint("That holds for now, but is not saved, so the host will go on trying: ", err)}
	}
	if err != nil && !s.failing {
		s.log.Error("cannot save the bans", "cause", err)
	} else if err == nil && s.failing {
		s.log.Info("the bans are saved")
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	for i, change := range changes {
		if change.told != nil {
			change.told <- reply
			s.unsaved[i].told = nil
		}
	}
	if s.failing = err != nil; s.failing {
		s.saveIn(saveAgain)
	} else {
		s.unsaved = s.unsaved[len(changes):]
	}
	return err
}

// write reads the file again under a lock, which keeps what other hosts have saved.
func (s *banStore) write(changes []banChange) error {
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	lock := flock.New(filepath.Join(s.folder, bansLock))
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("another program holds %s", lock.Path())
	} else if err != nil {
		return err
	}
	defer lock.Unlock()
	bans, err := s.read()
	if err != nil {
		return err
	}
	return statefile.WriteJSON(s.path(), storedBans{bansVersion, applyChanges(bans, changes)})
}

// close makes a last try at what is not saved.
func (s *banStore) close() error {
	s.mu.Lock()
	if s.closed = true; s.timer != nil {
		s.timer.Stop()
	}
	s.mu.Unlock()
	if err := s.save(); err != nil {
		return fmt.Errorf("%d changes to the bans are not saved: %w", len(s.waiting()), err)
	}
	return nil
}

// unsavable stands for a store where there is no folder.
func unsavable(cause error) func(room.Ban, bool) room.Pending {
	return func(room.Ban, bool) room.Pending {
		told := make(chan room.Reply, 1)
		told <- room.Reply{Outcome: room.Failed, Text: fmt.Sprint("That holds only until the host stops: ", cause)}
		return told
	}
}
