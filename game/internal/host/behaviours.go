package host

import (
	"encoding/json"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/cast"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

// MaxBudget is the most time that behaviours may be given in a step.
const MaxBudget = time.Second

// DefaultBudget is γ − T: half of a step, the other half being the third phase's.
const DefaultBudget = cast.DefaultBudget

// Behaviours are the options of the second phase.
type Behaviours struct {
	Scripts *cast.Scripts // nil for the built-in ones
	Policy  behavior.Policy
	Budget  time.Duration // 0 is DefaultBudget
	Skill   string        // of the bots
}

// behaviours is the second phase: the present round's cast, and what outlasts it.
type behaviours struct {
	cast    *cast.Cast
	earlier behavior.Stats // of past rounds
	problem string         // why the last scripts were refused
}

func (h *Host) startBehaviours() {
	o := &h.options
	if o.Budget == 0 {
		o.Budget = DefaultBudget
	}
	if h.behaviours.cast != nil {
		h.behaviours.earlier = h.SchedulerStats()
	}
	h.behaviours.cast = cast.New(h.world, cast.Options{Scripts: o.Scripts, Policy: o.Policy, Budget: o.Budget,
		Skill: o.Skill, Seed: o.Seed + uint64(h.round), Stopwatch: o.Stopwatch})
}

func (h *Host) stepBehaviours() {
	b := &h.behaviours
	b.cast.Step()
	for _, message := range b.cast.Messages() {
		h.log.Warn("script", "says", message)
		h.broadcast(protocol.NewNotice(message, false))
	}
}

func (b *behaviours) report(inspect world.ID) []byte {
	report, _ := json.Marshal(b.cast.Report(inspect)) // an unencodable one comes out empty, and is not shown
	return report
}

func (h *Host) tuneBehaviours(tune protocol.Tune) error {
	o := &h.options
	if tune.Scheduler != nil {
		if o.Policy.UnmarshalText([]byte(*tune.Scheduler)) != nil {
			return protocol.ErrMalformed
		}
		h.behaviours.cast.SetPolicy(o.Policy)
	}
	if tune.Budget != nil {
		o.Budget = min(max(*tune.Budget, time.Microsecond), MaxBudget)
		h.behaviours.cast.SetBudget(o.Budget)
	}
	return nil
}

// Reload takes new scripts. Given an error instead, it shows that to everyone, and the old ones play on.
func (h *Host) Reload(scripts *cast.Scripts, err error) {
	b := &h.behaviours
	if b.problem = ""; err != nil {
		b.problem = err.Error()
		h.log.Warn("scripts refused", "cause", err)
	} else {
		h.options.Scripts = scripts
		b.cast.Reload(scripts)
		h.log.Info("scripts reloaded")
		h.broadcast(protocol.NewNotice("Scripts reloaded", false))
	}
	h.broadcast(protocol.NewNotice(b.problem, true))
}

// SchedulerStats returns the scheduler's totals over all rounds.
func (h *Host) SchedulerStats() behavior.Stats {
	return h.behaviours.earlier.Plus(h.behaviours.cast.Stats())
}
