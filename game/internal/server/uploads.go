//go:build !js

package server

import (
	"net/http"
	"slices"
	"sync"
	"time"

	"deadreckon/game/internal/lobby"
	"deadreckon/game/internal/mod"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/server/rooms"
)

const (
	// maxBody has room for a mod in base64.
	maxBody = mod.MaxPacked*4/3 + lobby.SmallBody

	maxUploads        = 32
	maxNetworkUploads = 2
	// answerTime follows an upload's own.
	answerTime = 10 * time.Second
)

// uploads are the requests being served whose bodies may be over lobby.SmallBody.
type uploads struct {
	mu       sync.Mutex
	networks []string // of each
}

// begin takes a place for an upload from an address, and gives it longer than other requests. A refusal is a rooms.Refusal.
func (u *uploads) begin(w http.ResponseWriter, from string) (end func(), err error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	network := room.Network(from, 48)
	theirs := slices.DeleteFunc(slices.Clone(u.networks), func(other string) bool { return other != network })
	switch {
	case len(theirs) >= maxNetworkUploads:
		return nil, rooms.Refusal{Cause: rooms.TooFast, Text: "your address is sending other mods; try again when those have arrived"}
	case len(u.networks) >= maxUploads:
		return nil, rooms.Refusal{Cause: rooms.Overloaded, Text: "the server is taking too many mods at once; try again in a moment"}
	}
	u.networks = append(u.networks, network)
	control, due := http.NewResponseController(w), time.Now().Add(lobby.UploadTime)
	_, _ = control.SetReadDeadline(due), control.SetWriteDeadline(due.Add(answerTime)) // they fail only if the caller has gone
	return func() {
		u.mu.Lock()
		defer u.mu.Unlock()
		at := slices.Index(u.networks, network)
		u.networks = slices.Delete(u.networks, at, at+1)
	}, nil
}
