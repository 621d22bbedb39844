package host

import (
	"crypto/subtle"
	"maps"
	"time"

	"deadreckon/game/internal/protocol"
)

const (
	maxTries    = 5 // wrong secrets from one origin in triesWindow
	triesWindow = time.Minute
	maxGuessers = 1024
)

// guessers counts wrong tries at one secret, by origin.
type guessers map[string]guesses

type guesses struct {
	count int
	since time.Duration
}

// blocked reports whether an origin has no tries left. If so, even the right secret is refused.
func (g guessers) blocked(origin string, now time.Duration) bool {
	maps.DeleteFunc(g, func(_ string, tried guesses) bool { return now-tried.since >= triesWindow })
	tried, known := g[origin]
	return tried.count >= maxTries || !known && len(g) >= maxGuessers
}

func (g guessers) fail(origin string, now time.Duration) {
	tried, known := g[origin]
	if !known {
		tried.since = now
	}
	tried.count++
	g[origin] = tried
}

// checkPassword returns the refusal, if any. One who has been let in before is no guesser, whatever others at its origin try.
func (l *lobby) checkPassword(h *Host, from, password string, known bool) *protocol.Goodbye {
	right := sameSecret(password, h.options.Password)
	switch {
	case right && known:
		return nil
	case l.guessers.blocked(from, h.now):
		return &protocol.Goodbye{Reason: protocol.TooManyTries, Text: "too many wrong passwords; try again in a minute"}
	case right:
		return nil
	case password == "":
		return &protocol.Goodbye{Reason: protocol.WrongPassword, Text: "this match needs a password"}
	}
	l.guessers.fail(from, h.now)
	return &protocol.Goodbye{Reason: protocol.WrongPassword, Text: "wrong password"}
}

func sameSecret(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }
