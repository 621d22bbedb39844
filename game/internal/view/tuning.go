package view

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// tuning is what the owner has last asked of the host. The host's answer takes
// a round trip, so two quick presses of a key must not both start from that.
type tuning struct {
	reckoning reckon.Config
	policy    behavior.Policy
	budget    time.Duration
	noRewind  bool
}

func tuningOf(o host.Options) tuning {
	return tuning{o.Reckon, o.Policy, cmp.Or(o.Budget, host.DefaultBudget), o.NoRewind}
}

func (m *match) setReckoning(config reckon.Config) {
	m.tuned.reckoning = config
	m.Client.Tune(protocol.Tune{Reckon: &config})
}

func (m *match) setPolicy(policy behavior.Policy) {
	m.tuned.policy = policy
	m.Client.Tune(protocol.Tune{Scheduler: new(policy.String())})
}

func (m *match) setBudget(budget time.Duration) {
	m.tuned.budget = min(max(budget, time.Microsecond), host.MaxBudget)
	m.Client.Tune(protocol.Tune{Budget: &m.tuned.budget})
}

func (m *match) setNoRewind(noRewind bool) {
	m.tuned.noRewind = noRewind
	m.Client.Tune(protocol.Tune{NoRewind: &noRewind})
}

func (m *match) setNetwork(preset string) {
	conditions, _ := transport.Preset(preset)
	m.SetConditions(conditions)
}

func (m *match) untune() {
	m.setReckoning(m.untuned.reckoning)
	m.setPolicy(m.untuned.policy)
	m.setBudget(m.untuned.budget)
	m.setNoRewind(m.untuned.noRewind)
}

var algorithmNotes = map[reckon.Algorithm]string{
	reckon.EPADR:     "predicts errors, and cares most for what is near",
	reckon.SDR:       "standard dead reckoning, with one threshold",
	reckon.SDR2:      "standard dead reckoning with acceleration",
	reckon.Bands:     "standard dead reckoning with thresholds by distance",
	reckon.PVB:       "standard dead reckoning that blends velocities",
	reckon.Fixed:     "position and velocity at a fixed interval",
	reckon.Snapshot:  "states at 20 Hz, shown in the past, as in most shooters",
	reckon.Exact:     "an update at the slightest difference",
	reckon.Foresight: "small corrections, sent before the error shows",
}

func networkName(conditions transport.Conditions) string {
	for _, name := range transport.Presets() {
		if preset, _ := transport.Preset(name); preset == conditions {
			return name
		}
	}
	return "custom"
}

func describeNetwork(c transport.Conditions) string {
	if c == (transport.Conditions{}) {
		return "no simulated delay or loss"
	}
	return fmt.Sprintf("%s, %s round trip, %s lost", networkName(c), milliseconds(c.RTT), percent(c.Loss))
}

func milliseconds(d time.Duration) string {
	if d >= time.Second {
		return fmt.Sprintf("%.3g s", d.Seconds())
	}
	return fmt.Sprintf("%.3g ms", d.Seconds()*1000)
}

func percent(fraction float64) string { return fmt.Sprintf("%.3g%%", 100*fraction) }

func cells(length float64) string { return fmt.Sprintf("%.4g cells", length) }

// timeSlider has its stops in milliseconds.
func timeSlider(label string, now time.Duration, set func(time.Duration), stops ...float64) ui.Widget {
	durations := make([]time.Duration, len(stops))
	for i, stop := range stops {
		durations[i] = time.Duration(stop * float64(time.Millisecond))
	}
	return ui.Slider(label, milliseconds(now), durations, now, set)
}

func (a *app) tuningPanel() ui.Page {
	m := a.match
	page := ui.Page{Title: "Tuning", Footer: ui.Row{
		ui.Button("Reset", m.untune).EnabledIf(m.role == owner),
		ui.Button("Close", func() { m.tuning = false }).Key(a.input.Label(controls.Tuning)),
	}}
	if m.role == owner {
		page.Add(m.reckoningRows(m.tuned.reckoning)...)
	} else {
		page.Add(ui.Note("Only the host can change the reckoning."))
		for _, row := range m.reckoningRows(m.Client.Setup().Reckon) {
			page.Add(row.EnabledIf(false))
		}
	}
	page.Add(m.networkRows()...)
	if m.role == owner {
		page.Add(
			ui.Heading("Host"),
			ui.Toggle("Rewind for hits", !m.tuned.noRewind, func() { m.setNoRewind(!m.tuned.noRewind) }).
				Hint("Judge a shot by what its shooter saw."),
			ui.Stepper("Scheduler", m.tuned.policy.String(), func(by int) { m.setPolicy(ui.Next(behavior.Policies(), m.tuned.policy, by)) }).
				Hint("What is put off when the scripts want more than the budget."),
			timeSlider("Budget", m.tuned.budget, m.setBudget, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 4, 8, 16).
				Hint("The scripts' time in each step."),
		)
	}
	if m.OwnsTime() {
		page.Add(ui.Slider("Speed", describeSpeed(m.Speed()), []float64{1.0 / 16, 0.125, 0.25, 0.5, 1, 2, 4}, m.Speed(), m.SetSpeed))
	}
	if m.role == owner {
		page.Rows = append(page.Rows, ui.Row{
			ui.Toggle("Pause", m.Paused(), func() { m.SetPaused(!m.Paused()) }),
			ui.Button("Step", m.Step).EnabledIf(m.OwnsTime()),
		})
	}
	return page
}

// reckoningRows offers the settings that the algorithm heeds.
func (m *match) reckoningRows(c reckon.Config) []ui.Widget {
	c.Bands = slices.Clone(c.Bands)
	is := func(algorithms ...reckon.Algorithm) bool { return slices.Contains(algorithms, c.Algorithm) }
	rows := []ui.Widget{
		ui.Choice("Algorithm", reckon.Algorithms(), c.Algorithm, func(next reckon.Algorithm) { m.setReckoning(protocol.WithAlgorithm(c, next)) }).
			Hint(string(c.Algorithm) + ": " + algorithmNotes[c.Algorithm] + "."),
	}
	add := func(when bool, row ui.Widget) {
		if when {
			rows = append(rows, row)
		}
	}
	graded, periodic := is(reckon.EPADR, reckon.Bands, reckon.Foresight), is(reckon.Fixed, reckon.Snapshot)
	threshold := cells(c.Threshold)
	if c.Threshold == 0 {
		threshold = map[bool]string{true: "by distance", false: "its own"}[graded]
	}
	add(!periodic, ui.Slider("Threshold", threshold, []float64{0, 2, 5, 10, 15, 21, 30, 45, 60, 90, 120}, c.Threshold, setter(m, &c, &c.Threshold)).
		Hint("The error that sends an update. A number applies at every distance."))
	for i := range c.Bands {
		band, label := &c.Bands[i], "beyond"
		if i < len(c.Bands)-1 {
			label = fmt.Sprintf("to %.0f", band.Reach*c.Radius)
		}
		stops := []float64{0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 1, 1.5, 2, 3, 4}
		add(graded && c.Threshold == 0, ui.Slider("   "+label, cells(band.Widths*world.Avatar.Spec().Width), stops, band.Widths, setter(m, &c, &band.Widths)).
			Hint("An avatar's threshold in this ring. A drone's is smaller, as its body is."))
	}
	add(true, ui.Slider("Radius R", cells(c.Radius), []float64{100, 150, 200, 250, 325, 400, 500, 650, 800}, c.Radius, setter(m, &c, &c.Radius)).
		Hint("The outer ring, and the reach of the rifle and the rail."))
	add(!is(reckon.Snapshot), timeSlider("Converge T", c.Converge, setter(m, &c, &c.Converge), 0, 50, 100, 250, 400, 600, 1000, 2000).
		Hint("How long a copy takes to glide to an update. At 0 it jumps."))
	add(is(reckon.EPADR), ui.Slider("Levels K", strconv.Itoa(c.Levels), []int{1, 2, 3, 4, 5, 6}, c.Levels, setter(m, &c, &c.Levels)).
		Hint("Each update in mid-glide halves the time, and the Kth jumps."))
	add(is(reckon.EPADR), timeSlider("Settling", c.Settle, setter(m, &c, &c.Settle), 0, 25, 50, 100, 150, 200, 300, 500).
		Hint("How long a turn must hold before it is reported."))
	add(periodic, timeSlider("Interval", c.Interval, setter(m, &c, &c.Interval), 50, 100, 200, 500, 1000, 2000).
		Hint("The time between updates."))
	return rows
}

// setter returns a function that changes one field of c and sends it to the host.
func setter[T any](m *match, c *reckon.Config, field *T) func(T) {
	return func(value T) {
		*field = value
		m.setReckoning(*c)
	}
}

func (m *match) networkRows() []ui.Widget {
	c := m.Conditions()
	return []ui.Widget{
		ui.Heading("Your simulated network"),
		ui.Choice("Preset", transport.Presets(), networkName(c), m.setNetwork),
		timeSlider("Round trip", c.RTT, func(d time.Duration) { c.RTT = d; m.SetConditions(c) }, 0, 20, 40, 70, 100, 150, 200, 300, 500, 1000),
		timeSlider("Jitter", c.Jitter, func(d time.Duration) { c.Jitter = d; m.SetConditions(c) }, 0, 3, 6, 15, 30, 60, 100),
		ui.Slider("Loss", percent(c.Loss), []float64{0, 0.002, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5}, c.Loss, func(f float64) { c.Loss = f; m.SetConditions(c) }),
	}
}
