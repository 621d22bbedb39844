package sim

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
	"deadreckon/net/transport"
)

const (
	joinLimit = 30 * time.Second
	settling  = time.Second // after the last join, for clocks and first sights

	// ceasefire is how long the last shots get to reach the host, once the measuring is over and they have landed.
	ceasefire = 2 * time.Second
	// volleyTicks is the time over which the first shots are spread.
	volleyTicks = world.TickRate / 4
)

// Trial is a match of autopilots to be measured.
type Trial struct {
	Host    host.Options // its Observe sees only the steps that are measured
	Clients int
	Pilot   PilotStyle
	Weapon  *world.Weapon // if set, the pilots hold it, with endless ammunition
	Network transport.Conditions
	Length  time.Duration // counted from when all have joined and settled

	Overlays Overlays

	// Prints, if set, gets what scripts print, with the match's time.
	Prints io.Writer
}

// Run plays the trial, unless ctx ends first.
func (t Trial) Run(ctx context.Context) (Result, error) {
	g := newGauge(t.Host.Reckon.Radius, t.Clients)
	options := t.Host
	options.KeepBots, options.Unattended = true, t.Clients == 0
	if t.Weapon != nil {
		options.Director = resupply(*t.Weapon, options.Director)
	}
	steps := 0
	if t.Prints != nil {
		options.Print = func(text string) { fmt.Fprintf(t.Prints, "%s %s\n", matchTime(world.Duration(steps)), text) }
	}
	options.Observe = func(h *host.Host) {
		steps++
		if g.recordTruth(h.World()); g.running && t.Host.Observe != nil {
			t.Host.Observe(h)
		}
	}
	m, err := NewMatch(options)
	if err != nil {
		return Result{}, err
	}
	m.Pilot, m.WatchQueue = t.Pilot, g.queued
	m.Overlays = t.Overlays
	measured := 0 // ticks
	for i := range t.Clients {
		// Nobody fires before or after the measuring, so every verdict is on a measured shot.
		// They start in turn, or the first tick would hold a volley that no match has.
		p := m.Join(client.Options{}, t.Network)
		play := p.Play
		p.Play = func(now time.Duration, c *client.Client) client.Intent {
			intent := play(now, c)
			if t.Weapon != nil {
				c.Select(*t.Weapon)
				intent.Fire = intent.Fire && c.Weapon == *t.Weapon
			}
			intent.Fire = intent.Fire && g.running && measured > i%volleyTicks
			return intent
		}
	}
	if err := m.AwaitJoins(); err != nil {
		return Result{}, err
	}
	m.Run(settling)

	before := m.totals()
	g.running = true
	for range max(world.Ticks(t.Length), 1) {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		m.Step()
		g.observe(m)
		measured++
	}
	g.running = false
	result := g.result(before, m.totals())
	result.Algorithm = options.Reckon.Algorithm
	result.Conditions = Describe(options.Levels[0].Name, m.Host.World().Rules, options.Reckon, t.Network)
	result.Conditions.Seed, result.Conditions.Pilot = options.Seed, t.Pilot

	for quiet := 0; quiet < world.Ticks(ceasefire+t.Network.RTT); quiet++ {
		m.Step()
		if g.hits.observe(m); slices.ContainsFunc(m.Players, (*Player).hasShotInFlight) {
			quiet = 0
		}
	}
	result.HitsByWeapon = g.hits.result(m.Host)
	result.Hits = CountHits(m.totals().hitsShown, m.Host.Verdicts())
	return result, nil
}

func (p *Player) hasShotInFlight() bool {
	return p.Status == display.Playing && !p.Paused && slices.ContainsFunc(p.Projectiles, func(shot display.Projectile) bool { return shot.Owner == p.Setup.You })
}

// matchTime writes a time as minutes and seconds, such as 1:05.25.
func matchTime(d time.Duration) string {
	hundredths := d.Round(10*time.Millisecond).Milliseconds() / 10
	return fmt.Sprintf("%d:%02d.%02d", hundredths/6000, hundredths/100%60, hundredths%100)
}

// AwaitJoins steps until every player is in the match.
func (m *Match) AwaitJoins() error {
	deadline := m.Now + joinLimit
	for _, p := range m.Players {
		for p.Status != display.Playing {
			if p.Status == display.Failed {
				return fmt.Errorf("a client could not join: %w", p.Err)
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
	bill                            measure.Bill
	corrected                       float64
	updates, hitsShown, disconnects int
	scheduler                       Scheduler
}

func (m *Match) totals() totals {
	s := m.Host.Scheduler().Stats()
	t := totals{updates: m.Host.Updates(), scheduler: Scheduler{s.Steps, s.OverBudgetSteps, s.Deferred, s.Completed, s.MissedDeadlines, s.Faults}}
	for _, p := range m.Players {
		stats := p.Stats
		t.bill, t.corrected = t.bill.Plus(stats.Bill), t.corrected+stats.Corrected
		t.hitsShown, t.disconnects = t.hitsShown+stats.HitsShown, t.disconnects+stats.Disconnects
	}
	return t
}
