package protocol

import "fmt"

const (
	// MaxCommand is the most bytes in an admin command.
	MaxCommand = 1000

	maxReply = 40_000 // characters
)

// AdminCommand is a line for the host's console. An empty one only logs in.
type AdminCommand struct {
	Line   string `json:"line,omitempty"`
	Serial int    `json:"serial"`          // higher than the pipe's last
	Proof  []byte `json:"proof,omitempty"` // the host's own player needs none
}

// Signed returns the text that the proof covers. The serial keeps a command from being played again on its own pipe.
func (c *AdminCommand) Signed() string { return fmt.Sprint(c.Serial, " ", c.Line) }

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
