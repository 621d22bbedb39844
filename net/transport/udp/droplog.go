//go:build !js

package udp

import (
	"io"
	"strings"

	"github.com/pion/logging"

	"deadreckon/net/transport"
)

// The reasons for which a datagram is dropped.
const (
	dropOversized = "oversized"
	dropMalformed = "malformed"
	dropStranger  = "unknown connection"
	dropReplayed  = "replayed"
	dropForged    = "failed decryption"
	dropBusy      = "too many handshakes"
	dropHandshake = "handshake unfinished"
	dropFlood     = "flood"
)

// dropLog counts the records that DTLS discards, of which it tells only its log.
type dropLog struct{ drops *transport.Drops }

func (l dropLog) NewLogger(string) logging.LeveledLogger {
	return dropLogger{logging.NewDefaultLeveledLoggerForScope("", logging.LogLevelDisabled, io.Discard), l.drops}
}

type dropLogger struct {
	logging.LeveledLogger
	drops *transport.Drops
}

func (l dropLogger) Debugf(format string, _ ...any) {
	switch {
	case strings.Contains(format, "duplicated packet"):
		l.drops.Add(dropReplayed)
	case strings.Contains(format, "decrypt failed"):
		l.drops.Add(dropForged)
	}
}
