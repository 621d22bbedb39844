package host

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/net/transport"
)

const (
	maxTries    = 5 // wrong secrets from one guesser in triesWindow
	triesWindow = time.Minute
	maxGuessers = 1024
)

// secrets holds what the password and the admin key are checked with.
type secrets struct {
	entropy         string
	pipes           uint64 // that have had a nonce
	password, admin secret
}

type secret struct {
	text     string
	key      room.Key
	guessers guessers
}

// set stretches those that have changed.
func (s *secrets) set(password, adminKey string) {
	stretch := func(into *secret, purpose room.Purpose, text string) {
		if text != into.text {
			*into = secret{text, room.Stretch(purpose, text, s.salt()), guessers{}}
		}
	}
	stretch(&s.password, room.ForJoining, password)
	stretch(&s.admin, room.ForAdmin, adminKey)
}

// draw returns a text that only this host can foretell.
func (s *secrets) draw(n uint64) string {
	sum := sha256.Sum256(fmt.Append(nil, n, " ", s.entropy))
	return fmt.Sprintf("%x", sum[:16])
}

func (s *secrets) salt() string { return s.draw(0) }

func (s *secrets) bind(pipe transport.Pipe) room.Binding {
	s.pipes++
	return room.Binding{Nonce: s.draw(s.pipes), Fingerprint: pipe.Info().Fingerprint}
}

func (s *secrets) challenge(on room.Binding) room.Challenge {
	return room.Challenge{Salt: s.salt(), Nonce: on.Nonce}
}

// checkPassword returns which of a hello's proofs is right, or else the refusal.
func (s *secrets) checkPassword(now time.Duration, guesser string, on room.Binding, hello protocol.Hello) (int, *protocol.Goodbye) {
	if s.password.guessers.blocked(guesser, now) {
		return 0, &protocol.Goodbye{Reason: room.TooManyTries, Text: "too many wrong passwords; try again in a minute"}
	}
	if len(hello.Proofs) == 0 {
		return 0, &protocol.Goodbye{Reason: room.WrongPassword, Text: "this match needs a password"}
	}
	if right := slices.IndexFunc(hello.Proofs, func(proof []byte) bool { return s.password.key.Proves(proof, on, hello.Token) }); right >= 0 {
		return right, nil
	}
	s.password.guessers.fail(guesser, now)
	return 0, &protocol.Goodbye{Reason: room.WrongPassword, Text: "wrong password"}
}

// guessers counts wrong tries at one secret, by who made them.
type guessers map[string]guesses

type guesses struct {
	count int
	since time.Duration
}

// blocked reports whether a guesser has no tries left. If so, even the right secret is refused.
func (g guessers) blocked(guesser string, now time.Duration) bool {
	maps.DeleteFunc(g, func(_ string, tried guesses) bool { return now-tried.since >= triesWindow })
	tried, known := g[guesser]
	return tried.count >= maxTries || !known && len(g) >= maxGuessers
}

func (g guessers) fail(guesser string, now time.Duration) {
	tried, known := g[guesser]
	if !known {
		tried.since = now
	}
	tried.count++
	g[guesser] = tried
}
