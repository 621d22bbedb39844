package room

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"time"
)

const (
	maxTries    = 5 // wrong secrets from one guesser in triesWindow
	triesWindow = time.Minute
	maxGuessers = 1024
)

// secrets holds what the password and the admin key are checked with.
type secrets struct {
	entropy         string
	nonces          uint64 // given out so far
	password, admin secret
}

type secret struct {
	text     string
	key      Key
	guessers guessers
}

// set stretches those that have changed.
func (s *secrets) set(password, adminKey string) {
	stretch := func(into *secret, purpose Purpose, text string) {
		if text != into.text {
			*into = secret{text, Stretch(purpose, text, s.draw(0)), guessers{}}
		}
	}
	stretch(&s.password, ForJoining, password)
	stretch(&s.admin, ForAdmin, adminKey)
}

// draw returns a text that only this room can predict. The first is the salt, and the rest are nonces.
func (s *secrets) draw(n uint64) string {
	sum := sha256.Sum256(fmt.Append(nil, n, " ", s.entropy))
	return fmt.Sprintf("%x", sum[:16])
}

func (s *secrets) nonce() string {
	s.nonces++
	return s.draw(s.nonces)
}

// challenge is zero if there is no secret.
func (s *secret) challenge(v *Visit) Challenge {
	if s.text == "" {
		return Challenge{}
	}
	return Challenge{Salt: s.key.Salt, Nonce: v.binding.Nonce}
}

// PasswordChallenge returns what a visit needs to prove the password, if it must.
func (r *Room) PasswordChallenge(v *Visit) (_ Challenge, needed bool) {
	return r.secrets.password.challenge(v), r.options.Password != "" && !v.Owner
}

// checkPassword returns a refusal unless one of a request's proofs is right, and notes which in the visit.
func (s *secrets) checkPassword(now time.Duration, guesser string, v *Visit, request Request) *Refusal {
	if s.password.guessers.blocked(guesser, now) {
		return &Refusal{TooManyTries, "too many wrong passwords; try again in a minute"}
	}
	if len(request.Proofs) == 0 {
		return &Refusal{WrongPassword, "this match needs a password"}
	}
	for i, proof := range request.Proofs {
		if s.password.key.Proves(proof, v.binding, request.Token) {
			v.proof = i
			return nil
		}
	}
	s.password.guessers.fail(guesser, now)
	return &Refusal{WrongPassword, "wrong password"}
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
