package sim

import (
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

// Result is what a measured match showed. Errors are in cells, between what
// each client showed and the truth at the same instant; rates are per client.
type Result struct {
	Algorithm reckon.Algorithm `json:"algorithm"`
	Clients   int              `json:"clients"`
	Seconds   float64          `json:"seconds"`

	measure.Summary
	UnseenShare float64 `json:"unseen_share"` // of living things, those not yet shown, which have no error

	// ErrorWithin is near error at three fixed distances. The second is R/2 at the default R.
	ErrorWithin [len(nearDistances)]Within `json:"error_within"`

	Traffic
	Responsiveness
	QueueP95MS float64 `json:"queue_p95_ms"` // in the direction that waits longer
	Hits
	HitsByWeapon map[string]WeaponHits `json:"hits_by_weapon"`
	Fairness

	Kills       int     `json:"kills"` // of avatars and drones
	Rounds      int     `json:"rounds_finished"`
	Disconnects int     `json:"disconnects"`
	Players     []Score `json:"players"` // best first

	Scheduler  Scheduler  `json:"scheduler"`
	Timing     Timing     `json:"timing"`
	Conditions Conditions `json:"conditions"`
}

// nearDistances are in cells.
var nearDistances = [...]float64{100, 162.5, 250}

// Within is the mean error of the things within some distance of their observer, or 0 if there were none.
type Within struct {
	Distance  float64 `json:"distance"`
	MeanError float64 `json:"mean_error"`
	Sightings int     `json:"sightings"`
}

// Score is one player's totals over all rounds.
type Score struct {
	Name   string `json:"name"`
	Score  int    `json:"score"`
	Kills  int    `json:"kills"`
	Deaths int    `json:"deaths"`
}

// Scheduler is the totals of the scripts' scheduler.
type Scheduler struct {
	Steps           int `json:"steps"`
	OverBudgetSteps int `json:"over_budget_steps"`
	Deferred        int `json:"deferred"`
	Completed       int `json:"completed"`
	MissedDeadlines int `json:"missed_deadlines"`
	Faults          int `json:"faults"`
}

// Timing is the real time of the host's step: the only figures that a seed does not repeat.
type Timing struct {
	StepP50 float64 `json:"step_p50_ms"`
	StepP99 float64 `json:"step_p99_ms"`
}
