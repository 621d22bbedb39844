package protocol

import (
	"time"

	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// Setup is the note on one of replicate's Setups: a new round, another algorithm, or another role for the client.
type Setup struct {
	Round    int         `json:"round"`           // from 1
	Level    []byte      `json:"level,omitempty"` // only when the round is new to the client
	Rules    world.Rules `json:"rules"`
	SendRate int         `json:"send_rate,omitempty"` // 0 is what suits the algorithm
	NoRewind bool        `json:"no_rewind,omitempty"`
	Local    bool        `json:"local,omitempty"` // the player is in the host's own process
	Debug    bool        `json:"debug,omitempty"` // whether the host sends what overlays ask for

	// The client fills these in from replicate's own Setup.
	Reckon reckon.Config `json:"-"`
	You    world.ID      `json:"-"` // Nobody for a spectator
	Serial int           `json:"-"` // counts the Setups
}

// Player introduces an avatar, or with an empty name takes it away.
type Player struct {
	ID      world.ID      `json:"id"`
	Name    string        `json:"name,omitempty"`
	Team    world.Team    `json:"team,omitempty"`
	Control world.Control `json:"control,omitempty"`
	Emblem  room.Emblem   `json:"emblem,omitzero"`

	// What the mode has made of it.
	Out       bool `json:"out,omitempty"`        // eliminated
	Lasted    int  `json:"lasted,omitempty"`     // ticks until then
	MaxHealth int  `json:"max_health,omitempty"` // 0 is the usual
}

// PlayerOf returns an avatar's entry.
func PlayerOf(b *world.Body, emblem room.Emblem) Player {
	p := Player{ID: b.ID, Name: b.Name, Team: b.Team, Control: b.Control, Emblem: emblem, Out: b.Out}
	if b.Out {
		p.Lasted = b.Lasted
	}
	if b.MaxHealth() != b.Spec().Health {
		p.MaxHealth = b.MaxHealth()
	}
	return p
}

// Notice is text for the screen.
type Notice struct {
	Text string `json:"text"`
	// ScriptError marks a message that stays until the next one so marked; an empty text clears it.
	ScriptError bool `json:"script_error,omitempty"`
}

// Summary is how wrong one client's view of a round was, since the reckoning last changed, by the samples that it sent.
type Summary struct {
	Setting      string        `json:"setting"` // the algorithm and its flags
	Length       time.Duration `json:"length"`
	MeanError    float64       `json:"mean_error"`              // cells
	NearError    float64       `json:"near_error"`              // the same within R/2
	AlignedError float64       `json:"aligned_error,omitempty"` // once ShownDelay is taken out
	ShownDelay   time.Duration `json:"shown_delay,omitempty"`
}

// Interest is what a client wants to be told.
type Interest struct {
	Spectate  bool     `json:"spectate,omitempty"`
	Eye       world.ID `json:"eye"`                 // the avatar to observe as; Nobody for one's own
	Truth     bool     `json:"truth,omitempty"`     // true positions
	Marks     bool     `json:"marks,omitempty"`     // with Truth, the updates of those things; the local player always has them
	Standby   bool     `json:"standby,omitempty"`   // the local player gathers the Truth though no overlay shows it, so it does not pay a guest's bytes
	Rivals    world.ID `json:"rivals"`              // the avatar whose every tick is wanted, or Nobody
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

func (s *Setup) Sanitize() bool { return s.Rules.Valid() && s.SendRate >= 0 }

func (p *Player) Sanitize() bool {
	if p.Name != "" {
		p.Name = room.CleanName(p.Name)
	}
	return p.ID < world.MaxAvatars && p.Team < world.Swarm && p.Control <= world.Puppet && p.MaxHealth >= 0
}

func (n *Notice) Sanitize() bool {
	n.Text = room.CleanText(n.Text, room.MaxText)
	return true
}

func (s *Summary) Sanitize() bool {
	s.Setting = room.CleanLabel(s.Setting, room.MaxText)
	return true
}

func (*Interest) Sanitize() bool { return true }
func (t *Tune) Sanitize() bool   { return t.Reckon == nil || t.Reckon.Validate() == nil }

// NewNotice returns a Notice, cut to the length that clients show.
func NewNotice(text string, scriptError bool) *Notice {
	return &Notice{Text: room.CleanText(text, room.MaxText), ScriptError: scriptError}
}
