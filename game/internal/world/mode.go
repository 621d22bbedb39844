package world

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Mode names a kind of match.
type Mode string

// modes are the modes written in Go, each in a file of its own. The first is the default.
var modes = []mode{deathmatch{}, teams{}, &horde{}}

// mode is everything that differs from one kind of match to another. A new one
// can embed deathmatch or teams, and replace only the methods that it changes.
type mode interface {
	spec() ModeSpec

	// step runs before the bodies move, until the round is over.
	step(w *World)
	// killed scores a death. The killer is nil if it has left, or was no body.
	killed(w *World, victim, killer *Body)
	// checkEnd calls EndRound once the round is decided.
	checkEnd(w *World, timeUp bool)

	// The rest is wording. It runs on clients, which have no World.

	goalText(r Rules) string
	stageText(round Round) string
	standing(r Rules, round Round) (left, right Counter)
	resultText(r Rules, round Round) string
}

// stateful is a mode that remembers things during a round.
type stateful interface {
	// fresh returns the mode with the state that a round starts from.
	fresh(w *World) mode
}

// Sides says who fights whom.
type Sides string

// The ways to take sides.
const (
	Alone    Sides = "alone"    // everyone is one of the Loners
	TwoTeams Sides = "teams"    // Blue against Orange
	Together Sides = "together" // everyone is Blue, and so are the turrets
)

// ModeSpec describes a mode to menus, flags and clients.
type ModeSpec struct {
	Name    Mode   `json:"name"`
	Title   string `json:"title"`
	Summary string `json:"summary"` // one sentence
	Sides   Sides  `json:"sides"`
	Unit    string `json:"unit"` // what the goal counts, in the plural

	Objective string        `json:"objective,omitempty"` // what wins, in the mode's own words; {goal} stands for the number
	TeamNames [Swarm]string `json:"team_names,omitzero"` // by Team, in the plural; "" is its color

	// Before a round is played.
	Players   int           `json:"players,omitempty"` // the fewest avatars with which it starts
	WarmUp    time.Duration `json:"warm_up,omitempty"`
	Countdown time.Duration `json:"countdown,omitempty"`

	// The defaults.
	Goal   int           `json:"goal"` // 0 is none
	Length time.Duration `json:"length"`
	Bots   int           `json:"bots"`
	Levels []string      `json:"levels,omitempty"` // the built-in levels that suit it; none means any

	// Drones is set if the fight is against drones: their nests are shown, Set up
	// offers their number, and scores change too often to send each change.
	Drones bool `json:"drones,omitempty"`
}

// The most characters in a ModeSpec's texts.
const (
	MaxModeTitle   = 40 // its name, unit and objective too
	MaxModeSummary = 120
)

func (s ModeSpec) valid() bool {
	fits := func(text string, most int) bool {
		return utf8.RuneCountInString(text) <= most && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) })
	}
	return s.Name != "" && fits(string(s.Name), MaxModeTitle) && fits(s.Title, MaxModeTitle) && fits(s.Unit, MaxModeTitle) &&
		fits(s.Objective, MaxModeTitle) && fits(s.TeamNames[Blue], MaxLabel) && fits(s.TeamNames[Orange], MaxLabel) &&
		fits(s.Summary, MaxModeSummary) && (s.Sides == Alone || s.Sides == TwoTeams || s.Sides == Together)
}

// specs describes the modes, in their order. Clients ask for one many times a frame.
var specs = func() (all []ModeSpec) {
	for _, m := range modes {
		all = append(all, m.spec())
	}
	return all
}()

// Modes lists the modes written in Go. Scripts add others.
func Modes() (names []Mode) {
	for _, spec := range specs {
		names = append(names, spec.Name)
	}
	return names
}

// index returns m's place in modes. One that is unknown counts as the default.
func (m Mode) index() int {
	for i := range specs {
		if specs[i].Name == m {
			return i
		}
	}
	return 0
}

func (r Rules) mode() mode {
	if r.Script != nil {
		return scripted{r.Script}
	}
	return modes[r.Mode.index()]
}

// Spec describes the rules' mode.
func (r Rules) Spec() ModeSpec {
	if r.Script != nil {
		return *r.Script
	}
	return specs[r.Mode.index()]
}

// GoalText says what wins a round, like "First to 20 kills". It is empty if nothing does.
func (r Rules) GoalText() string {
	if r.Endless {
		return ""
	}
	return r.mode().goalText(r)
}

// StageText names the part of the round that is under way, like "Wave 3", or is
// empty. The HUD announces it whenever it changes.
func (r Rules) StageText(round Round) string { return r.mode().stageText(round) }

// Standing returns the two numbers to show beside the clock. If they have no
// labels, the HUD shows the player's score and the best rival's.
func (r Rules) Standing(round Round) (left, right Counter) { return r.mode().standing(r, round) }

// Verdict says how a finished round came out. The winner's name is empty if there is none, or if they have left.
func (r Rules) Verdict(round Round, winner string) string {
	switch text := r.mode().resultText(r, round); {
	case text != "":
		return text
	case round.Winner == Nobody:
		return "A draw"
	case winner == "":
		return "The round is over"
	}
	return winner + " wins"
}
