package protocol

import (
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/sha256"
	"fmt"
)

// The admin key never travels. Both sides stretch it with a salt, and the client
// signs each command with the result, a number that the host gives the pipe, and
// a serial number. So a command can be neither altered nor played again.

const (
	// MaxCommand is the most bytes in an admin command.
	MaxCommand = 1000

	maxReply = 40_000 // characters
	// keyRounds makes each guess slow for someone who has overheard a proof.
	keyRounds = 100_000
)

// AdminKey is a stretched key. The zero value is no key.
type AdminKey struct {
	Salt   string
	secret string
}

// NewAdminKey stretches a key, which takes tens of milliseconds. A host's salt must be random. "" gives no key.
func NewAdminKey(key, salt string) AdminKey {
	if key == "" {
		return AdminKey{}
	}
	secret, _ := pbkdf2.Key(sha256.New, key, []byte("deadreckon admin "+salt), keyRounds, sha256.Size) // fails only for other sizes
	return AdminKey{salt, string(secret)}
}

// Challenge is what a client needs to sign commands on one pipe.
type Challenge struct {
	Salt string `json:"salt"`
	Pipe uint64 `json:"pipe"` // never used twice with one salt
}

// AdminCommand is a line for the host's console. An empty one only logs in.
type AdminCommand struct {
	Line   string `json:"line,omitempty"`
	Serial int    `json:"serial"`          // higher than the pipe's last
	Proof  []byte `json:"proof,omitempty"` // the host's own player needs none
}

// Sign returns a command with its proof.
func (k AdminKey) Sign(pipe uint64, serial int, line string) *AdminCommand {
	mac := hmac.New(sha256.New, []byte(k.secret))
	fmt.Fprintf(mac, "%d %d %s", pipe, serial, line)
	return &AdminCommand{Line: line, Serial: serial, Proof: mac.Sum(nil)}
}

// Signed reports whether a command on a pipe was signed with k.
func (k AdminKey) Signed(pipe uint64, c *AdminCommand) bool {
	return k != AdminKey{} && hmac.Equal(c.Proof, k.Sign(pipe, c.Serial, c.Line).Proof)
}

// Outcome says how a command went.
type Outcome uint8

// The outcomes.
const (
	Done    Outcome = iota
	Failed          // it was understood, and cannot be done
	Misused         // it was not understood
	Denied          // the sender is no admin
)

// Reply answers an AdminCommand.
type Reply struct {
	Outcome Outcome `json:"outcome,omitempty"`
	Text    string  `json:"text,omitempty"`
}

func init() {
	define[AdminCommand]()
	define[Reply]()
}

func (*AdminCommand) kind() byte { return commandKind }
func (*Reply) kind() byte        { return replyKind }

func (c *AdminCommand) valid() bool { return len(c.Line) <= MaxCommand }

func (r *Reply) valid() bool {
	r.Text = cleanText(r.Text, maxReply, true)
	return r.Outcome <= Denied
}
