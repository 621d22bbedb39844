package room

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"time"

	"deadreckon/game/internal/world"
)

// Message is something that a room and a client tell each other.
type Message interface {
	// Sanitize makes the text of a received message safe to show, and reports whether the rest of it is valid.
	Sanitize() bool
}

// A person may say ChatBurst lines at once, and then one in each ChatEvery.
const (
	ChatBurst = 5
	ChatEvery = 2 * time.Second
)

// MemberID numbers a player in a match, from 1. Unlike an avatar's ID, a spectator has one, and nobody else ever gets it.
type MemberID uint32

// PersonID is what others know a person by, through reloads and the host's restarts.
type PersonID string

// MaxMuted is how many people a player can have muted. The oldest mute gives way to a new one.
const MaxMuted = 200

const personIDLength = 16

// Valid reports whether id is empty, or could have come from PersonOf.
func (id PersonID) Valid() bool {
	decoded, _ := base64.RawURLEncoding.DecodeString(string(id))
	return id == "" || len(id) == personIDLength && len(decoded) == personIDLength*6/8
}

// PersonOf returns the ID of whoever holds a secret. It does not give the secret away.
func PersonOf(secret string) PersonID {
	sum := sha256.Sum256([]byte(secret))
	return PersonID(base64.RawURLEncoding.EncodeToString(sum[:])[:personIDLength])
}

// MaxClients bounds a room's clients, spectators included.
const MaxClients = 64

// Reason says why a client is refused or put out.
type Reason string

// The reasons that a room gives.
const (
	WrongPassword Reason = "password"
	TooManyTries  Reason = "tries"
	MatchFull     Reason = "full"
	Kicked        Reason = "kicked"
	Banned        Reason = "banned"
	RoomLocked    Reason = "locked"
	Left          Reason = "left" // by choice
)

// Refusal keeps a client out, or puts it out.
type Refusal struct {
	Reason Reason `json:"reason"`
	Text   string `json:"text,omitempty"` // for the person
}

// Welcome tells a client who it is, and what it needs for votes and admin commands.
// It comes at the start of each visit, and again when the host's configuration changes.
type Welcome struct {
	You MemberID `json:"you,omitempty"`
	Choices
	Challenge Challenge `json:"challenge,omitzero"`  // zero if the host has no admin key
	Proof     int       `json:"proof,omitempty"`     // which of the client's proofs of the password was right
	Said      int       `json:"said,omitempty"`      // the serial of the member's last line of chat
	WasAdmin  bool      `json:"was_admin,omitempty"` // on an earlier visit
	Ticket    string    `json:"ticket,omitempty"`    // for sending a mod, where one may be sent
}

// Choices are what can be voted for.
type Choices struct {
	Levels []string `json:"levels,omitempty"`
	Modes  []string `json:"modes,omitempty"`
	// ModeLevels has the levels of each mode that lists some.
	ModeLevels map[string][]string `json:"mode_levels,omitempty"`
}

// MemberInfo introduces a member, or with an empty name takes them away.
type MemberInfo struct {
	ID     MemberID `json:"id"`
	Person PersonID `json:"person,omitempty"`
	Name   string   `json:"name,omitempty"`
	Avatar world.ID `json:"avatar"` // Nobody while they watch
}

// Profile asks for another name or emblem.
type Profile struct {
	Name   string `json:"name"`
	Emblem Emblem `json:"emblem,omitzero"`
}

// JoinTeam asks for a side.
type JoinTeam struct {
	Team world.Team `json:"team"`
}

// Say is a line of chat on its way to the host.
type Say struct {
	Text   string `json:"text"`
	Team   bool   `json:"team,omitempty"`
	Serial int    `json:"serial"`
}

// SayAck says that the host has dealt with a line, which therefore need not be said again after a reconnection.
type SayAck struct {
	Serial int `json:"serial"`
}

// ChatKind says who speaks, and to whom.
type ChatKind uint8

// The kinds of chat.
const (
	ChatAll   ChatKind = iota // a person, to everyone
	ChatTeam                  // a person, to their side
	ChatHost                  // the host, to everyone
	ChatReply                 // the host, to one person
)

// Chat is a line of chat on its way from the host.
type Chat struct {
	Kind   ChatKind `json:"kind,omitempty"`
	Person PersonID `json:"person,omitempty"` // "" for the host
	Avatar world.ID `json:"avatar"`
	Name   string   `json:"name,omitempty"`
	Text   string   `json:"text"`
}

// VoteKind says what a vote is about.
type VoteKind string

// The kinds of vote.
const (
	VoteLevel VoteKind = "level"
	VoteMode  VoteKind = "mode"
	VoteKick  VoteKind = "kick"
)

// Motion calls a vote.
type Motion struct {
	Kind   VoteKind `json:"kind"`
	Choice string   `json:"choice,omitempty"` // a level or a mode
	Member MemberID `json:"member,omitempty"` // to kick
}

// Ballot is one person's answer to the vote with a serial number.
type Ballot struct {
	Serial int  `json:"serial"`
	Yes    bool `json:"yes,omitempty"`
}

// Poll is how a vote stands. With no text, it is over.
type Poll struct {
	Serial int           `json:"serial"`
	Caller string        `json:"caller,omitempty"`
	Text   string        `json:"text,omitempty"`
	Yes    int           `json:"yes,omitempty"`
	No     int           `json:"no,omitempty"`
	Needed int           `json:"needed,omitempty"`
	Left   time.Duration `json:"left,omitempty"`
	Voted  bool          `json:"voted,omitempty"` // or joined too late to
}

// AdminCommand is a line for the host's console. An empty one only logs in.
type AdminCommand struct {
	Line   string `json:"line,omitempty"`
	Serial int    `json:"serial"`          // higher than the visit's last
	Proof  []byte `json:"proof,omitempty"` // the host's own player needs none
}

// Signed returns the text that the proof covers. The serial keeps a command from being played again within its own visit.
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

// QuickPhrases returns lines for those who have no keyboard.
func QuickPhrases() []string {
	return []string{"Hello!", "Nice shot!", "Help!", "Follow me", "Defend!", "Attack!", "Sorry", "Good game"}
}

func (w *Welcome) Sanitize() bool {
	for _, names := range slices.AppendSeq([][]string{w.Levels, w.Modes}, maps.Values(w.ModeLevels)) {
		for i := range names {
			names[i] = CleanWord(names[i])
		}
	}
	return w.Proof >= 0 && w.Proof < MaxProofs
}

func avatarOrNobody(id world.ID) bool { return id < world.MaxAvatars || id == world.Nobody }

func (m *MemberInfo) Sanitize() bool {
	if m.Name != "" {
		m.Name = CleanName(m.Name)
	}
	return m.ID != 0 && len(m.Person) <= personIDLength && avatarOrNobody(m.Avatar)
}

func (p *Profile) Sanitize() bool {
	p.Name = CleanName(p.Name)
	return true
}

func (j *JoinTeam) Sanitize() bool { return j.Team == world.Blue || j.Team == world.Orange }

func (s *Say) Sanitize() bool {
	s.Text = CleanLine(s.Text, MaxChat)
	return s.Text != ""
}

func (c *Chat) Sanitize() bool {
	c.Name, c.Text = CleanLine(c.Name, MaxName), CleanLine(c.Text, MaxText)
	return c.Kind <= ChatReply && len(c.Person) <= personIDLength && avatarOrNobody(c.Avatar)
}

func (m *Motion) Sanitize() bool {
	m.Choice = CleanWord(m.Choice)
	return slices.Contains([]VoteKind{VoteLevel, VoteMode, VoteKick}, m.Kind)
}

func (*SayAck) Sanitize() bool { return true }
func (*Ballot) Sanitize() bool { return true }

func (p *Poll) Sanitize() bool {
	p.Caller, p.Text = CleanLine(p.Caller, MaxName), CleanLine(p.Text, MaxChat)
	return p.Left >= 0 && p.Left <= time.Hour
}

func (c *AdminCommand) Sanitize() bool { return len(c.Line) <= MaxCommand }

func (r *Reply) Sanitize() bool {
	r.Text = CleanText(r.Text, maxReply)
	return r.Outcome <= Denied
}
