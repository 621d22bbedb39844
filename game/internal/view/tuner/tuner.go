// Package tuner changes a running match: the tuning panel, and the keys that do the same.
package tuner

import (
	"fmt"
	"slices"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/ui"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// Panel tunes one match.
type Panel struct {
	Copy func(text, what string) // to the clipboard

	session *session.Session
	toasts  *ui.Toasts
	match   match.Options // as it was started

	// asked is what the owner last asked of the host. The host's answer takes
	// a round trip, so two quick presses of a key must not both start from that.
	asked, initial hostSettings
	answerDue      time.Duration // on the session's clock
	initialNetwork transport.Conditions
	followed       bool // initial is a host's elsewhere
}

type hostSettings struct {
	reckoning reckon.Config
	policy    behavior.Policy
	budget    time.Duration
	noRewind  bool
}

// New returns the panel of a match that was started from those options. A guest can change only their own network, unless they run the room.
func New(s *session.Session, started match.Options, toasts *ui.Toasts, copy func(text, what string)) *Panel {
	initial := hostSettings{started.Reckoning(), started.Scheduler, started.Budget, started.NoRewind}
	return &Panel{
		Copy: copy, session: s, toasts: toasts, match: started,
		asked: initial, initial: initial, initialNetwork: s.Conditions(),
	}
}

// owns reports whether the player may change the reckoning. In a server's room, that can pass from one to another.
func (p *Panel) owns() bool { return p.session.Server != nil || p.session.Client.Owns() }

// Follow notes how a host elsewhere began, and how it judges hits now. Call it in each frame.
func (p *Panel) Follow() {
	cl := p.session.Client
	if p.session.Server != nil || cl.Level == nil {
		return
	}
	if !p.followed {
		p.followed, p.initial.reckoning, p.initial.noRewind = true, cl.Setup.Reckon, cl.Setup.NoRewind
	}
	if p.session.Now() >= p.answerDue {
		p.asked.noRewind = cl.Setup.NoRewind
	}
}

// Asked returns the reckoning that the owner has just asked for, or else the host's, which the console can change too.
func (p *Panel) Asked() reckon.Config {
	if cl := p.session.Client; !p.owns() || cl.Level != nil && p.session.Now() >= p.answerDue {
		return cl.Setup.Reckon
	}
	return p.asked.reckoning
}

func (p *Panel) answerTime() time.Duration {
	return p.session.Now() + 2*p.session.Conditions().RTT + time.Second
}

func (p *Panel) setReckoning(config reckon.Config) {
	p.asked.reckoning, p.answerDue = config, p.answerTime()
	p.session.Client.Tune(protocol.Tune{Reckon: &config})
}

func (p *Panel) setPolicy(policy behavior.Policy) {
	p.asked.policy = policy
	p.session.Client.Tune(protocol.Tune{Scheduler: new(policy.String())})
}

func (p *Panel) setBudget(budget time.Duration) {
	p.asked.budget = min(max(budget, time.Microsecond), protocol.MaxBudget)
	p.session.Client.Tune(protocol.Tune{Budget: &p.asked.budget})
}

func (p *Panel) setNoRewind(noRewind bool) {
	p.asked.reckoning = p.Asked()
	p.asked.noRewind, p.answerDue = noRewind, p.answerTime()
	p.session.Client.Tune(protocol.Tune{NoRewind: &noRewind})
}

// reset puts everything on the panel back as the match began. A pause stays.
func (p *Panel) reset() {
	p.session.SetConditions(p.initialNetwork)
	p.session.SetSpeed(1)
	if p.owns() {
		p.setReckoning(p.initial.reckoning)
		p.setNoRewind(p.initial.noRewind)
	}
	if p.session.Server != nil {
		p.setPolicy(p.initial.policy)
		p.setBudget(p.initial.budget)
	}
}

// Page returns the panel, with a button that closes it.
func (p *Panel) Page(close ui.Widget) ui.Page {
	s := p.session
	page := ui.Page{Title: "Tuning", Footer: ui.Row{ui.Button("Reset", p.reset), close}}
	if !p.owns() {
		page.Add(ui.Note("Only the host can change the reckoning."))
		for _, row := range ReckoningRows(p.Asked(), nil) {
			page.Add(row.EnabledIf(false))
		}
		page.Add(p.networkRows()...)
		page.Rows = append(page.Rows, p.shareRow())
		return page
	}
	page.Add(ReckoningRows(p.Asked(), p.setReckoning)...)
	page.Add(p.networkRows()...)
	page.Add(
		ui.Heading("Host"),
		ui.Toggle("Rewind for hits", !p.asked.noRewind, func() { p.setNoRewind(!p.asked.noRewind) }).
			Hint("Judge a shot by what its shooter saw."),
	)
	if s.Server != nil {
		page.Add(
			ui.Stepper("Scheduler", p.asked.policy.String(), func(by int) { p.setPolicy(ui.Next(behavior.Policies(), p.asked.policy, by)) }).
				Hint("What is put off when the scripts want more than the budget."),
			timeSlider("Budget", p.asked.budget, p.setBudget, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 4, 8, 16).
				Hint("The scripts' time in each step."),
		)
	}
	if s.IsSolo() {
		page.Add(ui.Slider("Speed", DescribeSpeed(s.Speed()), []float64{1.0 / 16, 0.125, 0.25, 0.5, 1, 2, 4}, s.Speed(), s.SetSpeed))
	}
	page.Rows = append(page.Rows, ui.Row{
		ui.Toggle("Pause", s.Paused(), func() { s.SetPaused(!s.Paused()) }),
		ui.Button("Step", s.Step).EnabledIf(s.IsSolo()),
	}, p.shareRow())
	return page
}

// timeSlider has its stops in milliseconds.
func timeSlider(label string, now time.Duration, set func(time.Duration), stops ...float64) ui.Widget {
	durations := make([]time.Duration, len(stops))
	for i, stop := range stops {
		durations[i] = time.Duration(stop * float64(time.Millisecond))
	}
	return ui.Slider(label, ui.Duration(now), durations, now, set)
}

// Handles reports whether an action is the key for the next network, algorithm or scheduler, or for the budget.
func Handles(action controls.Action) bool {
	return slices.Contains([]controls.Action{controls.NextNetwork, controls.NextAlgorithm, controls.NextScheduler, controls.LessBudget, controls.MoreBudget}, action)
}

// Change acts on a key that the panel Handles.
func (p *Panel) Change(action controls.Action) {
	switch {
	case action == controls.NextNetwork:
		p.setNetwork(ui.Next(transport.Presets(), NetworkName(p.session.Conditions()), 1))
		p.toasts.Say("Network: " + DescribeNetwork(p.session.Conditions()))
	case !p.owns():
		p.toasts.Say("Only the host can change that")
	case action == controls.NextAlgorithm:
		next := ui.Next(reckon.Algorithms(), p.Asked().Algorithm, 1)
		p.setReckoning(p.Asked().Switch(next))
		p.toasts.Say(DescribeAlgorithm(next))
	case p.session.Server == nil:
		p.toasts.Say("The server sets the scheduler")
	case action == controls.NextScheduler:
		p.setPolicy(ui.Next(behavior.Policies(), p.asked.policy, 1))
		p.toasts.Say("Scheduler: " + p.asked.policy.String())
	default:
		budget := p.asked.budget * 2
		if action == controls.LessBudget {
			budget = p.asked.budget / 2
		}
		p.setBudget(budget)
		p.toasts.Say("Budget: " + ui.Duration(p.asked.budget) + " a step")
	}
}

// DescribeSpeed writes how fast match time runs, such as "× 1/4".
func DescribeSpeed(speed float64) string {
	if speed < 1 {
		return fmt.Sprintf("× 1/%g", 1/speed)
	}
	return fmt.Sprintf("× %g", speed)
}
