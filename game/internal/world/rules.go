package world

import "time"

// Mode is a kind of match.
type Mode string

// The modes.
const (
	Deathmatch Mode = "deathmatch"
	Teams      Mode = "teams"
	Horde      Mode = "horde"
)

// Modes lists the modes.
func Modes() []Mode { return []Mode{Deathmatch, Teams, Horde} }

// Pace is how fast things move.
type Pace string

// The paces: for play, and for the paper's experiments at 30 cells a second.
const (
	ArenaPace Pace = "arena"
	PaperPace Pace = "paper"
)

// Paces lists the paces.
func Paces() []Pace { return []Pace{ArenaPace, PaperPace} }

// Scale returns the factor on every speed.
func (p Pace) Scale() float64 {
	if p == PaperPace {
		return 1.0 / 6
	}
	return 1
}

// Converge returns the convergence time T that suits the pace.
func (p Pace) Converge() time.Duration {
	if p == PaperPace {
		return time.Second
	}
	return Duration(10)
}

// Rules are a round's settings.
type Rules struct {
	Mode    Mode          `json:"mode"`
	Pace    Pace          `json:"pace"`
	Goal    int           `json:"goal"`    // kills, or waves in horde mode; 0 takes the mode's own
	Length  time.Duration `json:"length"`  // 0 takes the mode's own
	Drones  int           `json:"drones"`  // held at this number instead of coming in waves
	Endless bool          `json:"endless"` // no goal and no clock
	Reach   float64       `json:"reach"`   // of instant-hit weapons; 0 is SightRadius
}

// WithDefaults fills in what r leaves at zero.
func (r Rules) WithDefaults() Rules {
	if r.Mode == "" {
		r.Mode = Deathmatch
	}
	if r.Pace == "" {
		r.Pace = ArenaPace
	}
	goal, length := 20, 3*time.Minute
	switch r.Mode {
	case Teams:
		goal, length = 40, 4*time.Minute
	case Horde:
		goal, length = 8, 6*time.Minute
	}
	if r.Goal == 0 {
		r.Goal = goal
	}
	if r.Length == 0 {
		r.Length = length
	}
	if r.Reach == 0 {
		r.Reach = SightRadius
	}
	return r
}

// Range returns how far a weapon's shots go.
func (r Rules) Range(w Weapon) float64 {
	if own := w.Spec().Range; own > 0 {
		return own
	}
	return r.Reach
}

// FixtureTeam returns the side that turrets take.
func (r Rules) FixtureTeam() Team {
	if r.Mode == Horde {
		return Blue
	}
	return Loners
}
