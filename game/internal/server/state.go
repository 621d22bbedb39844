//go:build !js

package server

import (
	"bytes"
	"cmp"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/safefile"
	"deadreckon/game/internal/settings"
)

const (
	keyFile      = "key.pem"
	bansFile     = "bans.json"
	bansVersion  = 1
	maxStateFile = 16 << 20
)

// DefaultStateFolder returns where a host keeps its state unless told otherwise, or "" if the user has no home.
func DefaultStateFolder() string {
	if folder := os.Getenv("DEADRECKON_HOST_DIR"); folder != "" || settings.Folder() == "" {
		return folder
	}
	return filepath.Join(settings.Folder(), "host")
}

// State is what a host keeps across restarts: its key and its bans. Several hosts may share one folder.
type State struct {
	Key *ecdsa.PrivateKey

	folder string
	failed func(error)

	mu      sync.Mutex
	unsaved []banChange
	saving  sync.Mutex
	savers  sync.WaitGroup
}

type banChange struct {
	ban    host.Ban
	lifted bool
}

type storedBans struct {
	Version int        `json:"version"`
	Bans    []host.Ban `json:"bans"`
}

// ErrNoFolder is wrapped by the error of a state folder in which nothing can be kept.
var ErrNoFolder = errors.New("cannot keep the host's key and bans")

// OpenState reads a folder's key, or makes one. Failed is told when bans cannot be saved.
// A file that cannot be understood is an error, and is never written over.
func OpenState(folder string, failed func(error)) (*State, error) {
	if folder == "" {
		return nil, fmt.Errorf("%w: there is no home folder", ErrNoFolder)
	}
	path := filepath.Join(folder, keyFile)
	if _, err := os.Stat(path); err != nil {
		if err := createKey(path); err != nil {
			return nil, fmt.Errorf("%w in %s: %w", ErrNoFolder, folder, err)
		}
	}
	text, err := safefile.ReadFile(path, maxStateFile)
	if err != nil {
		return nil, err
	}
	if block, _ := pem.Decode(text); block != nil {
		parsed, _ := x509.ParsePKCS8PrivateKey(block.Bytes)
		if key, ok := parsed.(*ecdsa.PrivateKey); ok {
			return &State{Key: key, folder: folder, failed: failed}, nil
		}
	}
	return nil, fmt.Errorf("%s is not an ECDSA key in PKCS #8; restore it, or remove it to get a new key and new links", path)
}

func createKey(path string) error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	encoded, err := x509.MarshalPKCS8PrivateKey(key)
	if err := cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return err
	}
	draft := path + "." + rand.Text()
	if err := safefile.WriteFile(draft, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: encoded}), 0o600); err != nil {
		return err
	}
	defer os.Remove(draft)
	// Unlike a rename, a link fails if another host has just made the key.
	if err := os.Link(draft, path); err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	return os.Rename(draft, path)
}

// Bans returns the bans in force: those in the file, with any changes that are not yet saved.
func (s *State) Bans() ([]host.Ban, error) {
	s.saving.Lock()
	defer s.saving.Unlock()
	bans, _, err := s.merged()
	return bans, err
}

func (s *State) merged() (bans []host.Ban, changes int, err error) {
	path := filepath.Join(s.folder, bansFile)
	text, err := safefile.ReadFile(path, maxStateFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, 0, err
	}
	var stored storedBans
	if text = bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\ufeff"))); len(text) > 0 {
		if err := json.Unmarshal(text, &stored); err != nil {
			return nil, 0, fmt.Errorf("%s: %w; mend it, or remove it to lift every ban", path, err)
		}
	}
	if stored.Version > bansVersion {
		return nil, 0, fmt.Errorf("%s is of version %d, from a newer release; this one reads version %d", path, stored.Version, bansVersion)
	}
	bans = stored.Bans
	for i, ban := range bans {
		var ok bool
		if bans[i].Address, ok = host.ParseOrigin(ban.Address); !ok {
			return nil, 0, fmt.Errorf("%s: ban %d has the address %q, which is neither IPv4 nor IPv6", path, i+1, ban.Address)
		}
	}
	s.mu.Lock()
	unsaved := slices.Clone(s.unsaved)
	s.mu.Unlock()
	for _, change := range unsaved {
		if bans = slices.DeleteFunc(bans, func(ban host.Ban) bool { return ban.Address == change.ban.Address }); !change.lifted {
			bans = append(bans, change.ban)
		}
	}
	return slices.DeleteFunc(bans, func(ban host.Ban) bool { return ban.Expired(time.Now()) }), len(unsaved), nil
}

// SaveBan saves a change in the background, so the tick never waits on the disk.
// It reads the file again first, which keeps what other hosts have saved.
func (s *State) SaveBan(ban host.Ban, lifted bool) {
	if _, ok := host.ParseOrigin(ban.Address); !ok {
		return // a pipe within this process
	}
	s.mu.Lock()
	s.unsaved = append(s.unsaved, banChange{ban, lifted})
	s.mu.Unlock()
	s.savers.Go(s.save)
}

func (s *State) save() {
	s.saving.Lock()
	defer s.saving.Unlock()
	bans, changes, err := s.merged()
	if err == nil && changes > 0 {
		text, _ := json.MarshalIndent(storedBans{bansVersion, append([]host.Ban{}, bans...)}, "", "  ") // strings and dates always encode
		err = safefile.WriteFile(filepath.Join(s.folder, bansFile), append(text, '\n'), 0o600)
	}
	if err != nil {
		s.failed(err) // the changes wait for the next save
		return
	}
	s.mu.Lock()
	s.unsaved = s.unsaved[changes:]
	s.mu.Unlock()
}

// Close waits until the bans are saved.
func (s *State) Close() { s.savers.Wait() }
