package protocol

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"strings"
	"unicode"
)

// The limits on what a person types.
const (
	MaxName     = 16  // characters
	MaxPassword = 128 // bytes
	maxToken    = 64
	maxWord     = 64   // characters in the name of a level, a mode or an algorithm
	maxText     = 2000 // characters of a host's message
)

// Version is that of the wire. A build speaks only its own, so raise it with any change to the bytes.
const Version = 3

// MaxProofs is how many readings of a password one try may hold, since one in a link can have two.
const MaxProofs = 2

// Hello asks to join. A client repeats it until a game packet or a Goodbye comes.
type Hello struct {
	Version  int    `json:"version"`
	Name     string `json:"name"`
	Token    string `json:"token"`              // a secret of one tab's; the same token resumes the same player
	Identity string `json:"identity,omitempty"` // a secret that all of a person's tabs share
	Spectate bool   `json:"spectate,omitempty"`
	Emblem   Emblem `json:"emblem,omitzero"`
	Console  bool   `json:"console,omitempty"` // only to give an admin command

	HasPassword bool     `json:"has_password,omitempty"` // so a host that needs one sends a Challenge
	Proofs      [][]byte `json:"proofs,omitempty"`       // over the token, once that has come
}

// PersonID is what others know a person by, through reloads and the host's restarts. It does not give their identity away.
type PersonID string

const personIDLength = 16

// Person returns who says hello. Without an identity, each token is a person.
func (h Hello) Person() PersonID {
	sum := sha256.Sum256([]byte(cmp.Or(h.Identity, h.Token)))
	return PersonID(base64.RawURLEncoding.EncodeToString(sum[:])[:personIDLength])
}

// Datagram returns h as a datagram.
func (h Hello) Datagram() []byte { return appendJSON([]byte{HelloChannel}, h) }

// ParseHello reads what follows the channel byte. Of another version's hello it reads only the version.
func ParseHello(body []byte) (Hello, error) {
	var first struct{ Version int }
	if json.Unmarshal(body, &first) != nil || first.Version == 0 {
		return Hello{}, ErrMalformed
	}
	hello := Hello{Version: first.Version}
	if hello.Version == Version && (json.Unmarshal(body, &hello) != nil || hello.Token == "" || len(hello.Token) > maxToken || len(hello.Proofs) > MaxProofs) {
		return Hello{}, ErrMalformed
	}
	return hello, nil
}

// Reason says why a connection ends.
type Reason string

// The reasons.
const (
	WrongVersion  Reason = "version"
	WrongPassword Reason = "password"
	TooManyTries  Reason = "tries"
	MatchFull     Reason = "full"
	TimedOut      Reason = "timeout"
	HostStopped   Reason = "stopped"
	Left          Reason = "left"
	Kicked        Reason = "kicked"
	Banned        Reason = "banned"
	Replaced      Reason = "replaced" // another pipe has come with the same token
)

// Goodbye refuses or ends a connection. As an error, it is the text for the person.
type Goodbye struct {
	Reason Reason `json:"reason"`
	Text   string `json:"text,omitempty"`
}

func (g Goodbye) Error() string { return g.Text }

// Final reports whether dialling again would only be refused again.
func (g Goodbye) Final() bool { return g.Reason != TimedOut && g.Reason != HostStopped }

// Datagram returns g as a datagram.
func (g Goodbye) Datagram() []byte { return appendJSON([]byte{GoodbyeChannel}, g) }

// ParseGoodbye reads what follows the channel byte.
func ParseGoodbye(body []byte) (Goodbye, error) {
	var g Goodbye
	if json.Unmarshal(body, &g) != nil || g.Reason == "" {
		return Goodbye{}, ErrMalformed
	}
	if g.Text = cleanText(g.Text, maxText, false); g.Text == "" {
		g.Text = "the host ended the connection"
	}
	return g, nil
}

// CleanName returns a name that is safe to show: at most MaxName characters,
// with no control or direction characters, and never empty.
func CleanName(name string) string {
	name = strings.TrimSpace(cleanText(strings.Join(strings.Fields(name), " "), MaxName, false))
	if !strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) }) {
		return "Player"
	}
	return name
}

func cleanText(text string, limit int, lines bool) string {
	const zeroWidthNonJoiner, zeroWidthJoiner = '\u200c', '\u200d' // part of Persian words and of emoji
	return strings.Map(func(r rune) rune {
		keep := unicode.IsGraphic(r) || r == zeroWidthJoiner || r == zeroWidthNonJoiner || lines && (r == '\n' || r == '\t')
		if !keep || limit == 0 {
			return -1
		}
		limit--
		return r
	}, strings.ToValidUTF8(text, ""))
}

// appendJSON is for this package's own types, whose only unencodable values are non-finite floats.
// Those give an empty body, which the other side counts as malformed.
func appendJSON[T any](buf []byte, value T) []byte {
	body, _ := json.Marshal(value)
	return append(buf, body...)
}
