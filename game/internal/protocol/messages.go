package protocol

import (
	"slices"
	"time"

	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// Setup starts an epoch: a new round, another algorithm, or another role for the client.
type Setup struct {
	Epoch    Epoch         `json:"epoch"`
	Tick     world.Tick    `json:"tick"`
	Round    int           `json:"round"`           // from 1
	Level    []byte        `json:"level,omitempty"` // only when the round is new to the client
	Rules    world.Rules   `json:"rules"`
	Reckon   reckon.Config `json:"reckon"`
	NoRewind bool          `json:"no_rewind,omitempty"`
	You      world.ID      `json:"you"` // Nobody for a spectator
	Owner    bool          `json:"owner,omitempty"`
	Debug    bool          `json:"debug,omitempty"` // whether the host sends what overlays ask for
}

// Player introduces an avatar, or with an empty name takes it away.
type Player struct {
	ID      world.ID      `json:"id"`
	Name    string        `json:"name,omitempty"`
	Team    world.Team    `json:"team,omitempty"`
	Control world.Control `json:"control,omitempty"`
	Emblem  room.Emblem   `json:"emblem,omitzero"`
}

// Notice is text for the screen.
type Notice struct {
	Text string `json:"text"`
	// ScriptError marks a message that stays until the next one so marked; an empty text clears it.
	ScriptError bool `json:"script_error,omitempty"`
}

// Summary is what one client's view of a round was worth, and what it cost.
type Summary struct {
	Algorithm    reckon.Algorithm `json:"algorithm"`
	Length       time.Duration    `json:"length"`        // of the client's part in the round
	MeanError    float64          `json:"mean_error"`    // cells, over the samples that it sent
	NearError    float64          `json:"near_error"`    // the same within R/2
	PayloadBytes int              `json:"payload_bytes"` // others' positions
	WireBytes    int              `json:"wire_bytes"`    // all game traffic, with headers

	AlignedError float64       `json:"aligned_error,omitempty"` // cells, once ShownDelay is taken out
	ShownDelay   time.Duration `json:"shown_delay,omitempty"`
	Mixed        bool          `json:"mixed,omitempty"` // the reckoning changed in mid-round
}

// Interest is what a client wants to be told.
type Interest struct {
	Spectate  bool     `json:"spectate,omitempty"`
	Eye       world.ID `json:"eye"`                 // the avatar to observe as; Nobody for one's own
	Truth     bool     `json:"truth,omitempty"`     // true positions and update marks
	Rivals    world.ID `json:"rivals"`              // the avatar that every algorithm should reckon, or Nobody
	Scheduler bool     `json:"scheduler,omitempty"` // the scheduler's reports
	Inspect   world.ID `json:"inspect"`             // the body that they should detail, or Nobody
}

// NoInterest asks for nothing but the game.
func NoInterest() Interest {
	return Interest{Eye: world.Nobody, Rivals: world.Nobody, Inspect: world.Nobody}
}

// MaxBudget is the most time that behaviours may be given in a step.
const MaxBudget = time.Second

// Tune changes the match. Only its owner may send it; what is nil stays as it is.
type Tune struct {
	Reckon    *reckon.Config `json:"reckon,omitempty"`
	Scheduler *string        `json:"scheduler,omitempty"`
	Budget    *time.Duration `json:"budget,omitempty"`
	NoRewind  *bool          `json:"no_rewind,omitempty"`
	Paused    *bool          `json:"paused,omitempty"`
}

// Lacks returns the name of the host's algorithm if this program does not have it, or "".
func (s *Setup) Lacks() string {
	if slices.Contains(reckon.Algorithms(), s.Reckon.Algorithm) {
		return ""
	}
	return room.CleanWord(string(s.Reckon.Algorithm))
}

func (s *Setup) Sanitize() bool {
	return (s.You < world.MaxAvatars || s.You == world.Nobody) &&
		(s.Lacks() != "" || s.Reckon.Validate() == nil) &&
		s.Rules.Valid()
}

func (p *Player) Sanitize() bool {
	if p.Name != "" {
		p.Name = room.CleanName(p.Name)
	}
	return p.ID < world.MaxAvatars && p.Team < world.Swarm && p.Control <= world.Puppet
}

func (n *Notice) Sanitize() bool {
	n.Text = room.CleanText(n.Text, room.MaxText)
	return true
}

func (s *Summary) Sanitize() bool { return slices.Contains(reckon.Algorithms(), s.Algorithm) }
func (*Interest) Sanitize() bool  { return true }
func (t *Tune) Sanitize() bool    { return t.Reckon == nil || t.Reckon.Validate() == nil }

// NewNotice returns a Notice, cut to the length that clients show.
func NewNotice(text string, scriptError bool) *Notice {
	return &Notice{Text: room.CleanText(text, room.MaxText), ScriptError: scriptError}
}
