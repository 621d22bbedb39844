package overlay

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// stage is the overlays on a guest of a real match, in virtual time.
type stage struct {
	*Overlays
	match  *sim.Match
	player *sim.Player
	canvas paint.Canvas
	target *ebiten.Image
}

func newStage(t *testing.T, match match.Options, noDebug bool) *stage {
	options, err := match.HostOptions()
	if err != nil {
		t.Fatal(err)
	}
	options.NoDebug = noDebug
	s := &stage{Overlays: New(), target: ebiten.NewImage(levels.Width, levels.Height)}
	if s.match, err = sim.NewMatch(options); err != nil {
		t.Fatal(err)
	}
	s.player = s.match.Join(client.Options{}, transport.Conditions{RTT: 100 * time.Millisecond, Loss: 0.1})
	s.Shown, s.Clock = choice.All, func() time.Time { return time.Time{}.Add(s.match.Now) }
	return s
}

// own makes the player the host's own.
func (s *stage) own(network transport.Conditions) {
	s.match.Remove(s.player)
	s.Conditions, s.player = network, s.match.JoinAsLocal(client.Options{}, network)
}

// run plays for a while, and calls each after every frame.
func (s *stage) run(length time.Duration, each ...func()) {
	for range world.Ticks(length) {
		s.match.Step()
		s.player.SetInterest(s.Update(&s.player.State))
		for _, f := range each {
			f()
		}
	}
}

func (s *stage) draw() {
	screen := paint.NewScreen(levels.Width, levels.Height, 1)
	view := screen.Fit(s.Layout(screen.Bounds()))
	s.canvas.Begin(s.target, screen)
	s.canvas.EnterWorld(view)
	s.DrawFloor(&s.canvas)
	s.DrawAbove(&s.canvas)
	s.canvas.LeaveWorld()
	s.Draw(&s.canvas, view)
	s.canvas.End()
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{"all": "all", "None": "none", "": "none", "4, 1": "1,4", "rings,rivals": "2,6", "1,2,3,4,5,6,all": "all"} {
		if got, err := choice.Parse(text); err != nil || got.String() != want {
			t.Errorf("%q gives %v, %v; want %s", text, got, err, want)
		}
	}
	for _, word := range []string{"0", "12", "-1", "grid"} {
		if _, err := choice.Parse("1," + word); err == nil || !strings.Contains(err.Error(), `"`+word+`"`) {
			t.Errorf("%q gives the error %v", word, err)
		}
	}
}

func TestATrailKeepsCornersLevelsAndJumps(t *testing.T) {
	var path trail
	for tick := 0.0; tick <= 10; tick++ {
		path.add(step{at: paint.V(3*min(tick, 5), 3*max(0, tick-5)), ticks: tick, level: onLine}, 1)
	}
	path.add(step{at: paint.V(15, 18), ticks: 11, level: 0}, 1)
	path.add(step{at: paint.V(15, 21), ticks: 12, level: 0}, 2)
	path.add(step{at: paint.V(0, 0), ticks: 7, level: 0}, 1) // arrived late
	path.forget(1)
	want := []step{{paint.V(3, 0), 1, onLine, true}, {paint.V(15, 0), 5, onLine, false}, {paint.V(15, 15), 10, onLine, false},
		{paint.V(15, 18), 11, 0, false}, {paint.V(15, 21), 12, 0, true}}
	if !slices.Equal(path.steps, want) {
		t.Errorf("got %v, want %v", path.steps, want)
	}
}

func TestRingsAreLabelledWithThePolicyInForce(t *testing.T) {
	flat := reckon.DefaultConfig(reckon.EPADR)
	flat.Threshold = 45
	for _, c := range []struct {
		config reckon.Config
		want   string
	}{
		{reckon.DefaultConfig(reckon.EPADR), "R/4 · 15 cells · EPFactor 1|R/2 · 21 cells · EPFactor 2|R · 30 cells · EPFactor 3|beyond R · 60 cells · EPFactor 4"},
		{flat, "R · 45 cells · EPFactor 1 at any distance|"},
		{reckon.DefaultConfig(reckon.SDR), "R · 30 cells at any distance|"},
		{reckon.DefaultConfig(reckon.Snapshot), "R · no threshold at any distance|"},
		{reckon.DefaultConfig(reckon.Foresight), "R/4 · priced|R/2 · priced|R · priced|beyond R · priced"},
	} {
		var labels []string
		for _, ring := range labelRings(c.config) {
			labels = append(labels, ring.label)
		}
		if got := strings.Join(labels, "|"); got != c.want {
			t.Errorf("%s: %q, want %q", c.config.Algorithm, got, c.want)
		}
	}
}

func TestEveryAlgorithmDrawsAndItsLegendNamesEveryMarker(t *testing.T) {
	for _, algorithm := range reckon.Algorithms() {
		match := match.Default()
		match.Algorithm, match.Drones = algorithm, 30
		s := newStage(t, match, false)
		s.draw()
		seen := map[reckon.Cause]bool{}
		s.run(8*time.Second, func() {
			for _, m := range s.overlays[choice.Updates].(*markers).live {
				seen[m.Cause] = true
			}
		})
		s.draw()
		for cause := range seen {
			if !slices.ContainsFunc(s.dock.legend, func(e entry) bool { return e.text == cause.String() }) {
				t.Errorf("%s: the legend lacks %q", algorithm, cause)
			}
		}
		if len(seen) < 2 || len(s.focus.traced) != maxTraced || len(s.overlays[choice.Rivals].(*rivals).rows) != len(reckon.Algorithms()) {
			t.Errorf("%s: causes %v, %d traced, %d rivals", algorithm, seen, len(s.focus.traced), len(s.overlays[choice.Rivals].(*rivals).rows))
		}
	}
}

func TestTheNetworkCardAgreesWithTheClientAndStartsAfreshAfterAChange(t *testing.T) {
	s := newStage(t, match.Default(), false)
	s.run(5 * time.Second)
	n := s.overlays[choice.Network].(*network)
	s.Conditions.Loss = 0.1
	s.run(world.Duration(1))
	if n.totals.tally.Errors.Count() > 0 || n.totals.bands != [maxBands]band{} || !math.IsNaN(n.quote(errorSeries, quoteSlices)) {
		t.Fatal("figures outlived the settings that they were measured on")
	}
	var errors measure.Mean
	const length = graphSlices * sliceTicks * time.Second / world.TickRate
	before := s.player.Stats
	s.run(length, func() {
		for _, sample := range s.player.Debug.Samples {
			errors.Add(sample.True.Dist(sample.Shown))
		}
	})
	grown := s.player.Stats.Since(before)
	for series, want := range map[series]float64{
		errorSeries:  errors.Value(),
		updateSeries: float64(grown.Updates) / length.Seconds(),
		byteSeries:   grown.Bill.Rates(length.Seconds()).Total,
		rttSeries:    grown.RTT.Seconds() * 1000,
	} {
		if got := n.quote(series, graphSlices); !(math.Abs(got-want) < 0.1*want) {
			t.Errorf("%s: %v, want about %v", graphs[series].name, got, want)
		}
	}
	if near, far := n.totals.bands[1].errors.Value(), n.totals.bands[3].errors.Value(); !(near < far) {
		t.Errorf("the error within R/2 is %v, and beyond R %v", near, far)
	}
}

func TestAReplayAgreesWithTheMatchAndFindsCheaperRivals(t *testing.T) {
	match := match.Default()
	match.Length = 17 * time.Second
	s := newStage(t, match, false)
	s.own(transport.Conditions{RTT: 100 * time.Millisecond})
	s.Shown = choice.None // a rerun has no debug stream
	s.run(time.Second)
	joined := s.player.Stats.Bill
	s.run(15 * time.Second)
	bill := float64(s.player.Stats.Bill.Since(joined).Total())
	rerun, _ := s.enter(s.basis.config, 0)
	if estimate := rerun.wire * s.history.seconds(); math.Abs(estimate-bill) > 0.3*bill {
		t.Errorf("the whole bill was %.0f bytes, and is estimated at %.0f", bill, estimate)
	}
	live, again := s.overlays[choice.Network].(*network).totals.tally.Errors.Mean(), rerun.mean
	if math.Abs(again-live) > 0.25*live {
		t.Errorf("the mean error was %.1f, and is %.1f when replayed", live, again)
	}
	for s.run(2 * time.Second); len(s.contest.pending) > 0; {
		s.runContest()
	}
	own, best := s.contest.own, s.contest.best()
	if len(best) < 3 || best[0].wire > own.wire {
		t.Fatalf("against %+v it found %+v", own, best)
	}
	for _, e := range best {
		if e.mean > own.mean || e.near > own.near || e.wire < best[0].wire {
			t.Errorf("%+v is listed against %+v", e, own)
		}
	}
}

func TestAClickPicksWhatToInspectAndOffCostsNothing(t *testing.T) {
	s := newStage(t, match.Default(), false)
	s.run(2 * time.Second)
	s.draw()
	things := s.player.Things()
	door := things[slices.IndexFunc(things, func(t display.Thing) bool { return t.Kind == world.Door })]
	s.Click(s.view.ToScreen(door.Pos))
	s.run(2 * time.Second)
	if e := s.overlays[choice.Scheduler].(*scheduler).report.Entity; e == nil || e.ID != door.ID || e.Script != "Door" || len(e.Behaviors[0].Timeline) == 0 {
		t.Fatalf("inspecting %+v, want the door %d", e, door.ID)
	}
	s.Shown = choice.Of(choice.Rings)
	s.run(2 * time.Second)
	before := s.player.Stats.Bill.Of(measure.Debug)
	if s.run(time.Second); s.player.Stats.Bill.Of(measure.Debug) != before {
		t.Error("the debug stream flows though no overlay needs it")
	}
}

func TestOverlaysDrawWithoutTheDebugStream(t *testing.T) {
	s := newStage(t, match.Default(), true)
	s.run(3 * time.Second)
	s.draw()
	if track := s.overlays[choice.Traces].(*traces).tracks[0]; len(track.shown.steps) == 0 || len(track.truth.steps) > 0 || s.overlays[choice.Scheduler].(*scheduler).heard {
		t.Errorf("a refused stream left %+v, and a report: %v", track, s.overlays[choice.Scheduler].(*scheduler).heard)
	}
	// A host may also send a report whose columns disagree.
	s.overlays[choice.Scheduler] = &scheduler{heard: true, report: scripting.Report{Budget: -1, Cost: []int{-5, math.MaxInt}, Deferred: make([]int, 999),
		Entity: &scripting.Inspection{ID: s.focus.inspected, Behaviors: make([]scripting.Behavior, 99), Attributes: make([]scripting.Attribute, 99)}}}
	s.dock.repaint()
	s.draw()
}

func TestAGuestsOutlinesMoveSteadilyAndCatchUpInAPause(t *testing.T) {
	options := match.Default()
	options.Level = "open"
	s := newStage(t, options, false)
	owner := s.match.JoinAsLocal(client.Options{}, transport.Conditions{})
	s.player.SetConditions(transport.Conditions{RTT: 100 * time.Millisecond})
	s.Shown = choice.Default
	s.run(2 * time.Second)
	newest := func() (tick world.Tick) {
		for _, each := range s.overlays[choice.Traces].(*traces).tracks {
			tick = max(tick, each.sample.Tick)
		}
		return tick
	}
	var still, age measure.Mean
	last := newest()
	s.run(10*time.Second, func() {
		step := newest().Since(last)
		if last = newest(); step > 2 {
			t.Errorf("the outlines moved on by %d ticks in a frame", step)
		}
		still.Add(float64(1 - min(step, 1)))
		age.Add(float64(s.player.Tick.Since(last)))
	})
	if still.Value() > 0.15 || age.Value() > 18 {
		t.Errorf("they stood still in %.2f of the frames, and were %.1f ticks old", still.Value(), age.Value())
	}
	owner.Tune(protocol.Tune{Paused: new(true)})
	if s.run(time.Second); newest() != s.match.Host.World().Tick {
		t.Errorf("paused at tick %d, they are of tick %d", s.match.Host.World().Tick, newest())
	}
}

func TestInAHordeAGuestTracesWhatItIsToldOf(t *testing.T) {
	options := match.Default()
	options.Mode, options.Drones = "horde", 150
	s := newStage(t, options, false)
	s.player.SetConditions(transport.Conditions{RTT: 100 * time.Millisecond})
	s.Shown = choice.Default
	s.run(2 * time.Second)
	var outlined measure.Mean
	s.run(10*time.Second, func() {
		for _, c := range s.focus.traced {
			if track := s.overlays[choice.Traces].(*traces).find(c.id); track.sampled && s.player.Tick.Since(track.sample.Tick) < 20 {
				outlined.Add(1)
			} else {
				outlined.Add(0)
			}
		}
	})
	if outlined.Value() < 0.85 {
		t.Errorf("%.2f of the traced things have a recent true place", outlined.Value())
	}
}

func TestNumbersAreShort(t *testing.T) {
	for x, want := range map[float64]string{0: "0.0", 7.24: "7.2", 99.96: "100", 1234: "1234", 35120: "35.1k", 2e6: "2M"} {
		if got := steady(x); got != want {
			t.Errorf("%v shows as %s, want %s", x, got, want)
		}
	}
	for d, want := range map[time.Duration]string{0: "0 ms", 120 * time.Microsecond: "120 µs", 8333 * time.Microsecond: "8.3 ms", -1183 * time.Millisecond: "-1.2 s"} {
		if got := duration(d); got != want {
			t.Errorf("%v shows as %s, want %s", d, got, want)
		}
	}
	if got := []float64{ceiling(3, 10), ceiling(21, 10), ceiling(501, 10), ceiling(math.NaN(), 10)}; !slices.Equal(got, []float64{10, 50, 1000, 10}) {
		t.Errorf("tops %v", got)
	}
}

// The bold row is a rerun of what the player really gets, whatever the settings, for the owner and for a guest.
// It meets other losses, and has no inputs for its acks to ride with.
func TestTheOwnRivalAgreesWithTheScreen(t *testing.T) {
	for _, owner := range []bool{true, false} {
		for _, threshold := range []float64{2, 30} {
			options := match.Default()
			options.Algorithm, options.Params, options.SendRate = reckon.SDR, match.Params{"threshold": threshold}, 15
			s := newStage(t, options, false)
			if owner {
				s.own(transport.Conditions{RTT: 100 * time.Millisecond})
			}
			s.run(2 * time.Second)
			s.Jump()
			var shown measure.Mean
			s.run(40*time.Second, func() {
				for _, sample := range s.player.Debug.Samples {
					if sample.ID == s.focus.compared {
						shown.Add(sample.True.Dist(sample.Shown))
					}
				}
			})
			rows := s.overlays[choice.Rivals].(*rivals).rows
			own := rows[slices.IndexFunc(rows, func(r rival) bool { return r.own })]
			if rerun := own.tally.Errors.Mean(); own.label != s.basis.label || !strings.HasSuffix(own.label, "-rate 15") || math.Abs(rerun/shown.Value()-1) > 0.35 {
				t.Errorf("owner %v: %q is off by %.1f, and the screen with %q by %.1f", owner, own.label, rerun, s.basis.label, shown.Value())
			}
		}
	}
}

func TestTheRivalsFollowTheirSubjectAndHoldStillInAPause(t *testing.T) {
	s := newStage(t, match.Default(), false)
	s.own(transport.Conditions{})
	s.run(5 * time.Second)
	errors := func() (all []float64) {
		for _, r := range s.overlays[choice.Rivals].(*rivals).rows {
			all = append(all, r.tally.Errors.Mean())
		}
		return all
	}
	s.player.Tune(protocol.Tune{Paused: new(true)})
	s.run(time.Second)
	playing, first := errors(), s.focus.compared
	s.focus.compared = (first + 1) % 3
	s.run(time.Second)
	other := errors()
	s.focus.compared = first
	if s.run(time.Second); len(playing) != len(reckon.Algorithms()) || slices.Equal(other, playing) || !slices.Equal(errors(), playing) {
		t.Errorf("in play %.2f; of another %.2f; and of the first again %.2f", playing, other, errors())
	}
}

func TestLostTicksAreFilledInForEveryThing(t *testing.T) {
	var h history
	for _, tick := range []world.Tick{10, 11, 15, 13, 15} {
		for id := range world.ID(3) {
			h.add(protocol.Motion{Tick: tick, Thing: reckon.Thing{ID: id, Pos: world.Vec{X: float64(tick)}}}, world.Vec{}, false)
		}
	}
	for i, past := range h.ticks {
		if len(h.ticks) != 6 || len(past.things) != 3 || past.things[2].Pos.X != float64(10+i) {
			t.Fatalf("tick %d of %d is %+v", i, len(h.ticks), past)
		}
	}
}
