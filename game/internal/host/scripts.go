package host

import (
	"encoding/json"
	"fmt"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
)

// DefaultBudget is γ − T: half of a step, the other half being the third phase's.
const DefaultBudget = scripting.DefaultBudget

// Behaviours are the options of the second phase.
type Behaviours struct {
	Scripts *scripting.Scripts // nil for the built-in ones
	Policy  behavior.Policy
	Budget  time.Duration // 0 is DefaultBudget
	Skill   string        // of the bots

	Lineup []scripting.Seat  // bots that every round has; Options.Bots counts them
	Print  func(text string) // told of scripts' prints and faults; may be nil
}

// Scheduler is the second phase: the present round's scripts, and what outlasts them.
type Scheduler struct {
	runner   *scripting.Runner
	earlier  behavior.Stats // of past rounds
	warnings []string       // of what has no effect in the host's own scripts
	problem  string         // why the last scripts were refused

	form        scripting.Form
	confinement scripting.Confinement
	logged      int // lines of prints and faults
}

// Scheduler returns the second phase, to read.
func (h *Host) Scheduler() *Scheduler { return &h.scheduler }

// Stats returns the totals over all rounds.
func (s *Scheduler) Stats() behavior.Stats { return s.earlier.Plus(s.runner.Stats()) }

// Scripts returns the scripts in use.
func (s *Scheduler) Scripts() *scripting.Scripts { return s.runner.Scripts() }

// Report describes the last steps, and the entity of a body unless that is world.Nobody.
func (s *Scheduler) Report(inspect world.ID) scripting.Report { return s.runner.Report(inspect) }

// JSON returns a Report as clients get it.
func (s *Scheduler) JSON(inspect world.ID) []byte {
	report, _ := json.Marshal(s.Report(inspect)) // an unencodable one comes out empty, and is not shown
	return report
}

// startScripts begins a round's scripts.
func (h *Host) startScripts() {
	s, o := &h.scheduler, &h.options
	first := s.runner == nil
	if !first {
		s.earlier = s.Stats()
	}
	s.runner = scripting.New(h.world, scripting.Options{Scripts: o.Scripts, Policy: o.Policy, Budget: o.Budget,
		Skill: o.Skill, Seed: o.Seed + uint64(h.round), Stopwatch: o.Stopwatch, Lineup: o.Lineup, Form: &s.form, Print: o.Print, Confinement: h.confine()})
	if first && o.Access.Code == "" { // or every room of a server would log the same warnings
		h.warnOfScripts()
	}
}

// stepScripts comes before the world's step.
func (h *Host) stepScripts() {
	h.scheduler.runner.Step()
	for _, message := range h.scheduler.runner.Messages() {
		h.logScript(message)
		h.peers.broadcast(protocol.NewNotice(message, false))
	}
}

// introduce brings a newcomer up to date.
func (s *Scheduler) introduce(p *peer) {
	if s.problem != "" {
		p.Tell(protocol.NewNotice(s.problem, true))
	}
	s.tellWarnings(p)
}

// warnOfScripts logs what has no effect in the host's own scripts, and shows the local player.
func (h *Host) warnOfScripts() {
	const most = 3 // the check command lists them all
	s := &h.scheduler
	found := h.options.Scripts.Warnings(scripting.Setting{Levels: h.options.Levels, Skill: h.options.Skill,
		NoDrones: h.world.Rules.Drones == 0 && !h.world.Rules.Spec().Drones})
	s.warnings = nil
	for _, warning := range found[:min(len(found), most)] {
		text := scripting.Printable(warning.Error())
		if s.warnings = append(s.warnings, text); h.options.Print != nil {
			h.options.Print(text)
		}
		h.log.Warn("script", "says", text)
	}
	for _, p := range h.peers {
		s.tellWarnings(p)
	}
}

func (s *Scheduler) tellWarnings(p *peer) {
	for _, text := range s.warnings {
		if p.local {
			p.Tell(protocol.NewNotice(text, false))
		}
	}
}

// tune changes the policy and the budget, for this round and the later ones.
func (s *Scheduler) tune(o *Behaviours, tune *protocol.Tune) error {
	if tune.Scheduler != nil {
		if o.Policy.UnmarshalText([]byte(*tune.Scheduler)) != nil {
			return protocol.ErrMalformed
		}
		s.runner.SetPolicy(o.Policy)
	}
	if tune.Budget != nil {
		o.Budget = min(max(*tune.Budget, time.Microsecond), protocol.MaxBudget)
		s.runner.SetBudget(o.Budget)
	}
	return nil
}

// Reload takes new scripts. Given an error instead, it shows that to everyone, and the old ones play on.
func (h *Host) Reload(scripts *scripting.Scripts, err error) {
	s := &h.scheduler
	for _, mode := range []world.Mode{h.world.Rules.Mode, h.options.Rules.WithDefaults().Mode} {
		if err == nil && scripts.CheckMode(mode) != nil {
			err = fmt.Errorf("no script declares the mode %s any more, and it is being played", mode)
		}
	}
	if s.problem = ""; err != nil {
		s.problem = err.Error()
		h.log.Warn("scripts refused", "cause", err)
	} else {
		h.options.Scripts = scripts
		s.runner.Reload(scripts)
		h.log.Info("scripts reloaded")
		h.peers.broadcast(protocol.NewNotice("Scripts reloaded", false))
		h.warnOfScripts()
	}
	h.peers.broadcast(protocol.NewNotice(s.problem, true))
}
