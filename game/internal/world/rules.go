package world

import (
	"cmp"
	"math"
	"slices"
	"time"
)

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

// Rules are a round's settings. They go to clients, and into demos, as JSON.
type Rules struct {
	Mode    Mode          `json:"mode"`
	Pace    Pace          `json:"pace"`
	Goal    int           `json:"goal"`    // in the mode's unit; 0 takes the mode's own, which may be none
	Length  time.Duration `json:"length"`  // 0 takes the mode's own
	Drones  int           `json:"drones"`  // held at this number instead of coming in waves
	Endless bool          `json:"endless"` // no goal and no clock

	// Reach is the range of the rifle and the rail. It is SightRadius, but a stored demo may hold another.
	Reach float64 `json:"reach"`

	// Script describes the mode if a script brings it, and is otherwise nil. It never changes.
	Script *ModeSpec `json:"script,omitempty"`
}

// WithDefaults fills in what r leaves at zero.
func (r Rules) WithDefaults() Rules {
	spec := r.Spec()
	r.Mode, r.Pace, r.Reach = cmp.Or(r.Mode, spec.Name), cmp.Or(r.Pace, ArenaPace), cmp.Or(r.Reach, SightRadius)
	if r.Goal, r.Length = cmp.Or(r.Goal, spec.Goal), cmp.Or(r.Length, spec.Length); spec.Goal == 0 {
		r.Goal = 0 // no score wins such a mode
	}
	return r
}

// Valid reports whether rules that came from a host or a file can be played and shown.
func (r Rules) Valid() bool {
	spec := r.Spec()
	return r.Mode == spec.Name && spec.valid() && slices.Contains(Paces(), r.Pace) && r.Reach > 0 && r.Reach <= MaxReach
}

// Range returns how far a weapon's shots go.
func (r Rules) Range(w Weapon) float64 {
	if own := w.Spec().Range; own > 0 {
		return own
	}
	return r.Reach
}

// Speed returns the cells that a weapon's projectiles fly in a second.
func (r Rules) Speed(w Weapon) float64 { return w.Spec().Speed * r.Pace.Scale() }

// HasTeam reports whether players can choose to be on a team.
func (r Rules) HasTeam(t Team) bool { return (t == Blue || t == Orange) && r.Spec().Sides == TwoTeams }

// TeamName returns what players call a side, like "Blue". It is empty where there are not two.
func (r Rules) TeamName(t Team) string {
	if !r.HasTeam(t) {
		return ""
	}
	return cmp.Or(r.Spec().TeamNames[t], [...]string{Blue: "Blue", Orange: "Orange"}[t])
}

// bySurvival reports whether outlasting the others is what counts: there is no goal, and everyone plays alone.
func (r Rules) bySurvival() bool { return r.Goal == 0 && r.Spec().Sides == Alone }

// Survival ranks a player by how long they were in the round, where that is what counts. Elsewhere it is 0 for all.
func (r Rules) Survival(out bool, lasted int) int {
	switch {
	case !r.bySurvival():
		return 0
	case out:
		return lasted
	}
	return math.MaxInt32
}

// FixtureTeam returns the side that turrets take.
func (r Rules) FixtureTeam() Team {
	if r.Spec().Sides == Together {
		return Blue
	}
	return Loners
}
