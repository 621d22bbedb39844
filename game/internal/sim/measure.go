package sim

import (
	"fmt"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

const (
	joinLimit = 30 * time.Second
	settling  = time.Second // after the last join, for clocks and first sights

	// ceasefire is how long the last shots get to reach the host, once the measuring is over.
	ceasefire = 2 * time.Second
)

// Result is what a measured match showed. Errors are in cells, between what
// each client showed and the truth at the same instant; rates are per client.
type Result struct {
	Algorithm reckon.Algorithm `json:"algorithm"`
	Clients   int              `json:"clients"`
	Seconds   float64          `json:"seconds"`

	MeanError     float64 `json:"mean_error"`
	NearMeanError float64 `json:"near_mean_error"` // within R/2
	P99Error      float64 `json:"p99_error"`
	MaxError      float64 `json:"max_error"`
	P99Jump       float64 `json:"p99_jump"`     // shown movement in one tick
	UnseenShare   float64 `json:"unseen_share"` // of living things, those not yet shown, which have no error

	UpdatesPerS      float64 `json:"updates_per_s"`
	PayloadBytesPerS float64 `json:"payload_bytes_per_s"`
	WireBytesPerS    float64 `json:"wire_bytes_per_s"`
	PacketsPerS      float64 `json:"packets_per_s"`

	Kills        int     `json:"kills"` // of avatars and drones
	Rounds       int     `json:"rounds_finished"`
	HitsShown    int     `json:"hits_shown"` // less those whose shooter or target was already dead
	HitAgreement float64 `json:"hit_agreement"`
	Disconnects  int     `json:"disconnects"`

	Scheduler Scheduler `json:"scheduler"`
	Timing    Timing    `json:"timing"`
}

// Scheduler is the second phase's totals.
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

// Measure plays a match with autopilots for a length of time, counted from when all have joined.
func Measure(options host.Options, clients int, conditions transport.Conditions, length time.Duration) (Result, error) {
	var g gauge
	options.KeepBots, options.Witness = true, g.witness
	m, err := NewMatch(options)
	if err != nil {
		return Result{}, err
	}
	for range clients {
		m.Join(client.Options{}, conditions)
	}
	if err := m.AwaitJoins(); err != nil {
		return Result{}, err
	}
	m.Run(settling)

	g = gauge{radius: options.Reckon.Radius, last: make([][]sighting, clients)}
	before, ticks := m.totals(), max(world.Ticks(length), 1)
	for range ticks {
		m.Step()
		g.observe(m)
	}
	result := g.result(before, m.totals(), float64(ticks)/world.TickRate)
	result.Algorithm = options.Reckon.Algorithm

	for _, p := range m.Players {
		p.Play = func(time.Duration, *client.Client) client.Intent { return client.Intent{} }
	}
	m.Run(ceasefire + conditions.RTT)
	verdicts := m.Host.Verdicts()
	result.HitsShown, result.HitAgreement = m.totals().hitsShown-verdicts[world.AlreadyDead], 1
	if result.HitsShown > 0 {
		result.HitAgreement = float64(verdicts[world.Counted]) / float64(result.HitsShown)
	}
	return result, nil
}

// AwaitJoins steps until every player is in the match.
func (m *Match) AwaitJoins() error {
	deadline := m.Now + joinLimit
	for _, p := range m.Players {
		for p.Status() != client.Playing {
			if p.Status() == client.Failed {
				return fmt.Errorf("a client could not join: %w", p.Err())
			}
			if m.Now > deadline {
				return fmt.Errorf("a client could not join in %v on this network", joinLimit)
			}
			m.Step()
		}
	}
	return nil
}

// totals are the running counts of a match.
type totals struct {
	updates, payload, wire, packets, hitsShown, disconnects int
	scheduler                                               Scheduler
}

func (m *Match) totals() totals {
	s := m.Host.SchedulerStats()
	t := totals{updates: m.Host.Updates(), scheduler: Scheduler{s.Steps, s.OverBudgetSteps, s.Deferred, s.Completed, s.MissedDeadlines, s.Faults}}
	for _, p := range m.Players {
		stats := p.Stats()
		t.payload, t.wire, t.packets = t.payload+stats.PayloadBytes, t.wire+stats.WireBytes, t.packets+stats.Packets
		t.hitsShown, t.disconnects = t.hitsShown+stats.HitsShown, t.disconnects+stats.Disconnects
	}
	return t
}
