package room

import (
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
)

// Neither the password nor the admin key travels. Both sides stretch the secret
// with the host's salt, and the client signs with the result. A proof covers a nonce
// that only its visit has, and the host's key as the client saw it. So it cannot be
// played again, nor passed on to the real host by an impostor.

// keyRounds makes each guess slow for someone who has overheard a proof. A host stretches once, so its checks are cheap.
const keyRounds = 100_000

// MaxProofs is how many readings of a password one try may hold, since one in a link can have two.
const MaxProofs = 2

// Purpose keeps the proofs of one secret from serving for another.
type Purpose string

// The secrets.
const (
	ForJoining Purpose = "password"
	ForAdmin   Purpose = "admin"
)

// Key is a stretched secret, which is good for one run of one host. The zero value is no key.
type Key struct {
	Salt   string `json:"salt"`
	Secret string `json:"secret"`
}

// Stretch takes tens of milliseconds. "" gives no key.
func Stretch(purpose Purpose, secret, salt string) Key {
	if secret == "" {
		return Key{}
	}
	key, _ := pbkdf2.Key(sha256.New, secret, fmt.Append(nil, "deadreckon ", string(purpose), " ", salt), keyRounds, sha256.Size) // fails only for other sizes
	return Key{salt, hex.EncodeToString(key)}
}

// Challenge is what a client needs to make proofs on one visit.
type Challenge struct {
	Salt  string `json:"salt"`
	Nonce string `json:"nonce"`
}

// Binding ties a proof to one visit.
type Binding struct {
	Nonce       string
	Fingerprint string // of the host's key, if the transport shows it
}

// Prove signs a text.
func (k Key) Prove(on Binding, text string) []byte {
	mac := hmac.New(sha256.New, []byte(k.Secret))
	fmt.Fprintf(mac, "%q %q %q", on.Nonce, on.Fingerprint, text)
	return mac.Sum(nil)
}

// Proves reports whether a proof is k's for a text.
func (k Key) Proves(proof []byte, on Binding, text string) bool {
	return k != Key{} && hmac.Equal(proof, k.Prove(on, text))
}
