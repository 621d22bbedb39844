// Package protocol is what this game's host and client say to each other over package replicate.
// docs/protocol.md explains the design.
//
// Move, Stance and Shot go up in replicate's channels, and Own, Look, Private and Effect
// come down. Messages are reliable. A guest's Truth is an extra, which rides in packets that
// leave anyway. A Challenge, the scheduler's report and the local player's Truth are posts.
//
// What is rare travels as compressed JSON, and what is frequent as packed bits. Decoders
// check everything that the other side could use to index or divide.
package protocol

import (
	"errors"
	"time"
)

// A post begins with one of these bytes.
const (
	ChallengePost byte = iota
	TruthPost
	ReportPost // the scheduler's, as JSON
)

// Timeout is the silence after which a host drops a client: an outage of ten seconds, and the gaps between packets on either side of it.
const Timeout = 10*time.Second + 500*time.Millisecond

// ErrMalformed is what every decoder returns for bytes that it cannot accept.
var ErrMalformed = errors.New("malformed")
