// Package tour is a series of short experiments on the real host and client.
//
// Each [Lesson] is a small match with one switch. The player tries it off and
// on, and a [Scene] measures both, so the figures on the card are their own.
// The package draws nothing: the view shows a scene like any other match.
package tour

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// Lesson describes one scene.
type Lesson struct {
	Name     string // for -tour, and for links
	Title    string
	Text     string
	Task     string
	Switch   string
	Overlays string // as -overlays takes them
	Dimmed   bool   // beyond R, as in a match

	start    world.Vec
	director func(*world.World) // moves the puppets, on the host
	horde    int                // drones
	setting  func(on bool) setting
	figures  []figure
	progress func(t *tally, on bool) float64 // 1 once that side of the switch has been tried
}

// setting is all that a switch can change.
type setting struct {
	reckoning   reckon.Config
	network     transport.Conditions
	noReckoning bool // copies stand where the last update put them
	noRewind    bool
	policy      behavior.Policy
}

// Find returns the index of the lesson with that name, or that number from 1.
func Find(name string) (int, error) {
	var names []string
	for i, lesson := range Lessons() {
		if strings.EqualFold(name, lesson.Name) || name == strconv.Itoa(i+1) {
			return i, nil
		}
		names = append(names, lesson.Name)
	}
	return 0, fmt.Errorf("unknown scene %q; choose 1 to %d, or from %s", name, len(names), strings.Join(names, ", "))
}

// Scene is a lesson under way.
type Scene struct {
	Lesson
	On bool

	tallies     [2]tally   // off, on
	applied     bool       // the host has been told of the present setting
	measureFrom world.Tick // the tick from which the view shows the present setting
	budgetSet   bool       // the horde's budget has been set
	busyAt      world.Tick // when a puppet last moved
	last        counters
	trails      map[world.ID]trail
	drawn       drawnTicks
}

// Stage is what a scene runs on.
type Stage struct {
	Client     *client.Client
	SetNetwork func(transport.Conditions)
	HostTotals func() (verdicts [world.VerdictCount]int, scheduler behavior.Stats)
}

// Open returns the scene of a lesson, switched off.
func Open(index int) *Scene {
	return &Scene{Lesson: Lessons()[index], trails: map[world.ID]trail{}}
}

// Load returns the scene's match: open ground with nothing on it but the lesson.
func (s *Scene) Load() (match.Loaded, error) {
	off := s.setting(false)
	options := match.Default().WithReckoning(off.reckoning)
	options.Level, options.Stay, options.Bots, options.Drones, options.Scheduler = "open", true, 0, s.horde, off.policy
	for _, mode := range world.Modes() {
		if s.horde > 0 && (world.Rules{Mode: mode}).Spec().Drones {
			options.Mode = mode
			break
		}
	}
	loaded, err := options.Load("", false)
	if err != nil {
		return loaded, err
	}
	var placed *world.Body
	loaded.Direct(func(w *world.World) {
		if you := player(w); you != nil && you != placed {
			placed = you
			w.Teleport(you, s.start)
		}
		s.director(w)
	})
	return loaded, nil
}

func player(w *world.World) *world.Body {
	avatars := w.Avatars()
	if i := slices.IndexFunc(avatars, func(b *world.Body) bool { return b.Control == world.Person }); i >= 0 {
		return avatars[i]
	}
	return nil
}

// Reckoning returns what the present side of the switch asks of the host.
func (s *Scene) Reckoning() reckon.Config { return s.setting(s.On).reckoning }

// Flip throws the switch.
func (s *Scene) Flip() { s.On, s.applied = !s.On, false }

// settling is how long after a flip, beyond the round trip, the old setting may still show.
const settling = 400 * time.Millisecond

// Update follows each Update of the stage's client.
func (s *Scene) Update(stage Stage) {
	cl := stage.Client
	if cl.Status != display.Playing {
		return
	}
	now := cl.Tick
	s.drawn.add(now + 1) // a frame shows the way from its tick to the next
	if !s.applied {
		set := s.setting(s.On)
		stage.SetNetwork(set.network)
		cl.SetReckoning(!set.noReckoning)
		cl.Tune(set.tune())
		s.applied, s.measureFrom = true, now.Add(world.Ticks(set.network.RTT+settling))
	}
	counts := read(stage)
	if s.horde > 0 && !s.budgetSet {
		if s.budgetSet = tightenBudget(cl); !s.budgetSet {
			s.measureFrom = now.Add(world.Ticks(settling))
		}
	}
	if now.Since(s.measureFrom) >= 0 {
		s.measure(s.tally(s.On), cl, counts)
	}
	s.last = counts
}

// tightenBudget allows the horde three quarters of the time that it takes on this
// machine, once it has gathered. The budget then stays, so that both sides are judged by one line.
func tightenBudget(cl *client.Client) (done bool) {
	const judged = world.TickRate
	var report scripting.Report
	if json.Unmarshal(cl.Debug.Report, &report) != nil || len(report.Cost) < 2*judged {
		return false
	}
	costs := report.Cost[len(report.Cost)-judged:]
	slices.Sort(costs)
	cl.Tune(protocol.Tune{Budget: new(time.Duration(costs[judged/2]) * time.Microsecond * 3 / 4)})
	return true
}

func (s *Scene) tally(on bool) *tally {
	if on {
		return &s.tallies[1]
	}
	return &s.tallies[0]
}

// Progress returns how far one side of the switch has been tried, from 0 to 1.
func (s *Scene) Progress(on bool) float64 { return min(s.progress(s.tally(on), on), 1) }

// Done reports whether both sides have been tried.
func (s *Scene) Done() bool { return s.Progress(false) == 1 && s.Progress(true) == 1 }

// Reading is one figure, as measured with the switch off and on.
type Reading struct{ Label, Off, On string }

// Readings returns the lesson's figures so far.
func (s *Scene) Readings() []Reading {
	var readings []Reading
	for _, f := range s.figures {
		readings = append(readings, Reading{f.label, f.text(s.tally(false)), f.text(s.tally(true))})
	}
	return readings
}
