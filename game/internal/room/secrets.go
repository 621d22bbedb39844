package room

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"sync"
	"time"
)

const (
	maxTries    = 5 // wrong secrets from one guesser in triesWindow
	triesWindow = time.Minute
	maxGuessers = 1024
)

// Secrets holds what the password and the admin key are checked with. Rooms on different goroutines may share one.
type Secrets struct {
	mu              sync.Mutex
	entropy         string
	nonces          uint64 // given out so far
	password, admin secret
}

// NewSecrets takes a text that is random and secret.
func NewSecrets(entropy string) *Secrets { return &Secrets{entropy: entropy} }

type secret struct {
	text     string
	key      Key
	guessers Guessers
}

// set stretches those that have changed.
func (s *Secrets) set(password, adminKey string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	stretch := func(into *secret, purpose Purpose, text string) {
		if text != into.text {
			*into = secret{text, Stretch(purpose, text, s.draw(0)), Guessers{}}
		}
	}
	stretch(&s.password, ForJoining, password)
	stretch(&s.admin, ForAdmin, adminKey)
}

// draw returns a text that only this room can predict. The first is the salt, and the rest are nonces.
func (s *Secrets) draw(n uint64) string {
	sum := sha256.Sum256(fmt.Append(nil, n, " ", s.entropy))
	return fmt.Sprintf("%x", sum[:16])
}

func (s *Secrets) nonce() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.nonces++
	return s.draw(s.nonces)
}

// challenge is zero if there is no secret.
func (s *Secrets) challenge(of *secret, v *Visit) Challenge {
	s.mu.Lock()
	defer s.mu.Unlock()
	if of.text == "" {
		return Challenge{}
	}
	return Challenge{Salt: of.key.Salt, Nonce: v.binding.Nonce}
}

// PasswordChallenge returns what a visit needs to prove the password, if it must.
func (r *Room) PasswordChallenge(v *Visit) (_ Challenge, needed bool) {
	challenge := r.secrets.challenge(&r.secrets.password, v)
	return challenge, challenge != Challenge{} && !v.Local
}

// checkPassword returns a refusal unless one of a request's proofs is right, and notes which in the visit.
func (s *Secrets) checkPassword(now time.Time, guesser string, v *Visit, request Request) *Refusal {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.password.text == "" {
		return nil
	}
	if s.password.guessers.Blocked(guesser, now) {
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
	s.password.guessers.Fail(guesser, now)
	return &Refusal{WrongPassword, "wrong password"}
}

// Guessers counts wrong tries at one secret, by who made them.
type Guessers map[string]guesses

type guesses struct {
	count int
	since time.Time
}

// Blocked reports whether a guesser has no tries left. If so, even the right secret is refused.
func (g Guessers) Blocked(guesser string, now time.Time) bool {
	maps.DeleteFunc(g, func(_ string, tried guesses) bool { return now.Sub(tried.since) >= triesWindow })
	tried, known := g[guesser]
	return tried.count >= maxTries || !known && len(g) >= maxGuessers
}

// Fail counts a wrong try.
func (g Guessers) Fail(guesser string, now time.Time) {
	tried, known := g[guesser]
	if !known {
		tried.since = now
	}
	tried.count++
	g[guesser] = tried
}
