//go:build !js

package server

import (
	"cmp"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"deadreckon/game/internal/safefile"
	"deadreckon/game/internal/server/statefile"
	"deadreckon/game/internal/settings"
)

const (
	keyFile            = "key.pem"
	certificatesFolder = "certificates"
)

// DefaultStateFolder returns where a host keeps its state unless told otherwise, or "" if the user has no home.
func DefaultStateFolder() string {
	if folder := os.Getenv("DEADRECKON_HOST_DIR"); folder != "" || settings.Folder() == "" {
		return folder
	}
	return filepath.Join(settings.Folder(), "host")
}

// errNoFolder is wrapped by the error of a state folder in which nothing can be kept.
var errNoFolder = errors.New("cannot keep the host's key and bans")

// loadKey reads a folder's key, or makes one. A file that cannot be understood is an error, and is never written over.
func loadKey(folder string) (*ecdsa.PrivateKey, error) {
	if folder == "" {
		return nil, fmt.Errorf("%w: there is no home folder", errNoFolder)
	}
	path := filepath.Join(folder, keyFile)
	if _, err := os.Stat(path); err != nil {
		if err := createKey(path); err != nil {
			return nil, fmt.Errorf("%w in %s: %w", errNoFolder, folder, err)
		}
	}
	text, err := statefile.Read(path)
	if err != nil {
		return nil, err
	}
	if block, _ := pem.Decode(text); block != nil {
		parsed, _ := x509.ParsePKCS8PrivateKey(block.Bytes)
		if key, ok := parsed.(*ecdsa.PrivateKey); ok {
			return key, nil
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
	if err := safefile.WriteFile(draft, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: encoded})); err != nil {
		return err
	}
	defer os.Remove(draft)
	// Unlike a rename, a link fails if another host has just made the key.
	if err := os.Link(draft, path); err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	return os.Rename(draft, path)
}
