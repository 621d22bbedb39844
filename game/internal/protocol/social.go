package protocol

import (
	"slices"
	"strings"
	"time"

	"deadreckon/game/internal/world"
)

// MaxChat is the most characters in a line of chat.
const MaxChat = 120

// A person may say ChatBurst lines at once, and then one in each ChatEvery.
const (
	ChatBurst = 5
	ChatEvery = 2 * time.Second
)

// MemberID numbers a player in a match, from 1. Unlike an avatar's ID, a spectator has one, and nobody else ever gets it.
type MemberID uint32

// Welcome tells a client who it is, and what it needs for votes and admin commands.
// It comes after the first Setup on each pipe, and again when the host's configuration changes.
type Welcome struct {
	You MemberID `json:"you,omitempty"`
	Choices
	Challenge Challenge `json:"challenge,omitzero"`  // zero if the host has no admin key
	Proof     int       `json:"proof,omitempty"`     // which of the hello's was right
	Said      int       `json:"said,omitempty"`      // the serial of the member's last line of chat
	WasAdmin  bool      `json:"was_admin,omitempty"` // on an earlier pipe
}

// Choices are what can be voted for.
type Choices struct {
	Levels []string `json:"levels,omitempty"`
	Modes  []string `json:"modes,omitempty"`
}

// Member introduces a person, or with an empty name takes them away.
type Member struct {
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

// Taken says that the host has dealt with a line, which therefore need not be said again on another pipe.
type Taken struct {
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

// QuickPhrases returns lines for those who have no keyboard.
func QuickPhrases() []string {
	return []string{"Hello!", "Nice shot!", "Help!", "Follow me", "Defend!", "Attack!", "Sorry", "Good game"}
}

// CleanLine returns text as one line that is safe on a screen or a terminal, cut to a number of characters.
func CleanLine(text string, limit int) string {
	return strings.TrimSpace(cleanText(strings.Join(strings.Fields(text), " "), limit, false))
}

const (
	welcomeKind = tuneKind + 1 + iota
	memberKind
	profileKind
	joinTeamKind
	sayKind
	chatKind
	motionKind
	ballotKind
	pollKind
	commandKind
	replyKind
	takenKind
)

func init() {
	define[Welcome]()
	define[Member]()
	define[Profile]()
	define[JoinTeam]()
	define[Say]()
	define[Taken]()
	define[Chat]()
	define[Motion]()
	define[Ballot]()
	define[Poll]()
}

func (*Welcome) kind() byte  { return welcomeKind }
func (*Member) kind() byte   { return memberKind }
func (*Profile) kind() byte  { return profileKind }
func (*JoinTeam) kind() byte { return joinTeamKind }
func (*Say) kind() byte      { return sayKind }
func (*Taken) kind() byte    { return takenKind }
func (*Chat) kind() byte     { return chatKind }
func (*Motion) kind() byte   { return motionKind }
func (*Ballot) kind() byte   { return ballotKind }
func (*Poll) kind() byte     { return pollKind }

func (w *Welcome) valid() bool {
	for _, names := range [][]string{w.Levels, w.Modes} {
		for i := range names {
			names[i] = CleanWord(names[i])
		}
	}
	return w.Proof >= 0 && w.Proof < MaxProofs
}

// CleanWord is CleanLine for the name of a level, a mode or an algorithm.
func CleanWord(name string) string { return CleanLine(name, maxWord) }

func avatarOrNobody(id world.ID) bool { return id < world.MaxAvatars || id == world.Nobody }

func (m *Member) valid() bool {
	if m.Name != "" {
		m.Name = CleanName(m.Name)
	}
	return m.ID != 0 && len(m.Person) <= personIDLength && avatarOrNobody(m.Avatar)
}

func (p *Profile) valid() bool {
	p.Name = CleanName(p.Name)
	return true
}

func (j *JoinTeam) valid() bool { return j.Team == world.Blue || j.Team == world.Orange }

func (s *Say) valid() bool {
	s.Text = CleanLine(s.Text, MaxChat)
	return s.Text != ""
}

func (c *Chat) valid() bool {
	c.Name, c.Text = CleanLine(c.Name, MaxName), CleanLine(c.Text, maxText)
	return c.Kind <= ChatReply && len(c.Person) <= personIDLength && avatarOrNobody(c.Avatar)
}

func (m *Motion) valid() bool {
	m.Choice = CleanWord(m.Choice)
	return slices.Contains([]VoteKind{VoteLevel, VoteMode, VoteKick}, m.Kind)
}

func (*Taken) valid() bool  { return true }
func (*Ballot) valid() bool { return true }

func (p *Poll) valid() bool {
	p.Caller, p.Text = CleanLine(p.Caller, MaxName), CleanLine(p.Text, MaxChat)
	return p.Left >= 0 && p.Left <= time.Hour
}
