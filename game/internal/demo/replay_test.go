package demo

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

func preset(name string) *transport.Conditions {
	conditions, _ := transport.Preset(name)
	return &conditions
}

// play runs a match of some clients on the average network, and returns its demo. It calls each after every step.
func play(t testing.TB, clients int, length time.Duration, change func(*match.Options, *host.Options), each func(*sim.Match)) *Demo {
	t.Helper()
	described := match.Default()
	described.Bots, described.Length, described.Goal = 0, 2*time.Hour, 10000
	if change != nil {
		change(&described, new(host.Options))
	}
	options, err := described.HostOptions()
	if err != nil {
		t.Fatal(err)
	}
	if options.KeepBots = true; change != nil {
		change(&described, &options)
	}
	var kept Kept
	recorder := kept.Record(FromHost)
	recorder.Attach(&options)
	m, err := sim.NewMatch(options)
	if err != nil {
		t.Fatal(err)
	}
	for range clients {
		m.Join(client.Options{}, *preset("average"))
	}
	for range world.Ticks(length) {
		if m.Step(); each != nil {
			each(m)
		}
	}
	recorder.Close()
	d, err := Open(kept.Rounds()[0].Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func watchAll(s *Replay, d *Demo) Figures {
	s.Jump(0)
	for frame := range d.Frames {
		s.Advance(float64(frame))
	}
	figures, _ := s.Figures()
	return figures
}

func TestAViewComputedAgainIsLikeTheOneThatThePlayerHad(t *testing.T) {
	for _, algorithm := range []reckon.Algorithm{reckon.EPADR, reckon.Snapshot, reckon.Exact, reckon.Foresight} {
		if testing.Short() && algorithm != reckon.EPADR {
			continue
		}
		var live measure.Mean
		var own []world.Vec
		d := play(t, 6, time.Minute, func(m *match.Options, _ *host.Options) { m.Algorithm = algorithm }, func(m *sim.Match) {
			var at world.Vec
			for _, thing := range m.Players[0].Things() {
				if b := m.Host.World().Body(thing.ID); thing.Own {
					at = thing.Pos
				} else if thing.Copy != nil && b != nil && b.Active && b.Life == thing.Life {
					live.Add(thing.Pos.Dist(b.Pos))
				}
			}
			own = append(own, at)
		})
		s := NewReplay(d, Viewpoint{Player: "Pilot 1"})
		// Live, foresight also knows the moves that the host has yet to play, and fills the packets that effects send.
		if again := watchAll(s, d).Errors.All.Value(); again < 0.75*live.Value() || again > 1.25*live.Value() && algorithm != reckon.Foresight || again > 1.5*live.Value() {
			t.Errorf("%s: the error was %.1f, and computed again is %.1f", algorithm, live.Value(), again)
		}
		var predicted, truth measure.Mean
		s.Jump(0)
		for frame, was := range own[len(own)-d.Frames:] {
			if s.Advance(float64(frame)); was != (world.Vec{}) && s.Thing(s.Observer) != nil {
				predicted.Add(s.Thing(s.Observer).Pos.Dist(was))
				truth.Add(s.Truth().Body(s.Observer).Pos.Dist(was))
			}
		}
		if _, how := s.Title(); predicted.Value() > 0.6*truth.Value() || how != "computed again" {
			t.Errorf("%s: the own avatar is %.1f from where it was shown, and the truth %.1f; %q", algorithm, predicted.Value(), truth.Value(), how)
		}
	}
}

func TestSidesDifferOnlyByWhatIsAskedFor(t *testing.T) {
	d := play(t, 4, 20*time.Second, nil, nil)
	sdr := func(threshold float64, network string) Figures {
		config := reckon.DefaultConfig(reckon.SDR)
		config.Threshold = threshold
		return watchAll(NewReplay(d, Viewpoint{Player: "Pilot 2", Reckon: &config, Network: preset(network)}), d)
	}
	loose, tight, poor := sdr(30, "good"), sdr(2, "good"), sdr(2, "poor")
	if again := sdr(2, "poor"); again != poor || loose.Ticks != d.Frames-leastWarmUp {
		t.Errorf("the same view came out as %v and %v", poor, again)
	}
	if tight.Errors.All.Value() > loose.Errors.All.Value()/2 || tight.BytesPerSecond() <= loose.BytesPerSecond() || poor.Errors.All.Value() < 1.5*tight.Errors.All.Value() {
		t.Errorf("loose: %v; tight: %v; tight on a poor network: %v", loose, tight, poor)
	}
}

func TestTheDefaultStandsInForAPredictorThatThisBuildLacks(t *testing.T) {
	blocks, later := walk(2), firstNote(t)
	later.Frame, later.Round, later.Players, later.Settings.Reckon.Predict = 1, nil, nil, "psychic"
	blocks[0].Notes = []Note{later}
	d, err := Open(write(t, blocks...))
	if err != nil {
		t.Fatal(err)
	}
	s := NewReplay(d, Viewpoint{Spectator: true})
	if figures := watchAll(s, d); figures.Errors.All.Count() == 0 || !strings.HasPrefix(s.Settings(), "sdr (this game lacks the predictor psychic)") {
		t.Errorf("%s: %v", s.Settings(), figures)
	}
}

func TestTheHostsViewAndABotsAreTheTruth(t *testing.T) {
	d := play(t, 1, 10*time.Second, func(m *match.Options, _ *host.Options) { m.Bots = 3 }, nil)
	for _, viewpoint := range []Viewpoint{{}, {Player: Names(d, 99)[1]}} {
		s := NewReplay(d, viewpoint)
		s.Jump(400)
		for _, b := range d.Frame(400).Bodies {
			if thing := s.Thing(b.ID); b.Kind == world.Avatar && b.Active && (thing == nil || thing.Pos != b.Pos) {
				t.Errorf("%+v shows %+v as %+v", viewpoint, b, thing)
			}
		}
		if _, how := s.Title(); (viewpoint.Player == "") != (how == "the truth") {
			t.Errorf("got %q", how)
		}
	}
}

func TestAJumpShowsTheProjectilesThatPlayingThereDoes(t *testing.T) {
	d := play(t, 2, 20*time.Second, func(m *match.Options, _ *host.Options) { m.Bots = 6 }, nil)
	for _, viewpoint := range []Viewpoint{{}, {Player: "Pilot 1", Network: preset("poor")}} {
		playing, jumping, seen, kills := NewReplay(d, viewpoint), NewReplay(d, viewpoint), 0, 0
		playing.Jump(0)
		for frame := range d.Frames {
			playing.Advance(float64(frame) + 0.5)
			if kills += len(playing.Kills); frame%17 != 0 {
				continue
			}
			if jumping.Jump(float64(frame) + 0.5); !slices.Equal(jumping.Projectiles, playing.Projectiles) {
				t.Fatalf("frame %d: %+v, want %+v", frame, jumping.Projectiles, playing.Projectiles)
			}
			seen += len(playing.Projectiles)
		}
		if want := len(KillsIn(d, 0, d.Frames-playing.lag)); seen == 0 || kills != want {
			t.Errorf("%d projectiles, and %d kills of %d", seen, kills, want)
		}
	}
}

func TestAJumpInAHordePlaysFewFrames(t *testing.T) {
	d := play(t, 1, 12*time.Second, func(m *match.Options, _ *host.Options) { m.Mode, m.Drones = "horde", 300 }, nil)
	for _, by := range []int{-250, -60, -1, 60, 250} {
		s, from := NewReplay(d, Viewpoint{Player: "Pilot 1"}), d.Frames-300
		s.Jump(float64(from))
		s.Jump(float64(from + by))
		if f, _ := s.Figures(); f.Ticks == 0 || f.Ticks > 90 {
			t.Errorf("a jump of %+d played %d frames", by, f.Ticks)
		}
	}
}

func TestEveryOverlayHasSomethingToShow(t *testing.T) {
	d := play(t, 2, 10*time.Second, func(m *match.Options, _ *host.Options) { m.Bots, m.Mode, m.Level = 3, "hill", "summit" }, nil)
	s := NewReplay(d, Viewpoint{Player: "Pilot 1"})
	s.Jump(100)
	s.Interest.Truth, s.Interest.Scheduler, s.Interest.Rivals = true, true, (s.Observer+1)%5
	var samples, marks, motions int
	var report scripting.Report
	for frame := 100; frame < 500; frame++ {
		s.Advance(float64(frame))
		samples, marks = samples+len(s.Debug.Samples), marks+len(s.Debug.Updates)
		motions += len(s.Debug.Motions)
		if len(s.Debug.Report) > 0 {
			json.Unmarshal(s.Debug.Report, &report)
		}
	}
	if samples == 0 || marks == 0 || len(report.Ran) != scripting.HistorySteps || slices.Max(report.Ran) == 0 || s.Stats.Bill.Total() == 0 || len(s.Objectives.Marks) == 0 {
		t.Errorf("%d samples, %d marks, %+v, %+v, %+v", samples, marks, report, s.Stats, s.Objectives)
	}
	if motions < 2*400 {
		t.Errorf("there are %d motions of four other avatars in 400 frames", motions)
	}
}

func TestPuppetsFollowADemo(t *testing.T) {
	d := play(t, 3, 2*time.Second, nil, nil)
	w, direct := world.New(d.Level(0), world.Rules{Endless: true}, 0, 1), Puppets(d)
	for range d.Frames + 100 { // once round, and on
		direct(w)
		w.Step()
	}
	for _, b := range d.Frame(99).Bodies[:3] {
		if !slices.ContainsFunc(w.Avatars(), func(puppet *world.Body) bool { return puppet.Name == d.Player(b.ID, 99).Name && puppet.Pos == b.Pos }) {
			t.Errorf("no puppet is at %v", b.Pos)
		}
	}
}

func TestFiguresAreOfTheSettingsThatTheyAreShownUnder(t *testing.T) {
	steps := 0
	d := play(t, 3, 12*time.Second, func(_ *match.Options, o *host.Options) {
		if o != nil {
			o.AddObserver(func(h *host.Host) {
				if steps++; steps == 6*world.TickRate {
					h.SetReckoning(h.Reckoning().Switch(reckon.Exact))
				}
			})
		}
	}, nil)
	s := NewReplay(d, Viewpoint{Player: "Pilot 1"})
	s.Jump(0)
	if f, _ := s.Figures(); !strings.HasSuffix(f.String(), "– B/s") {
		t.Errorf("at the start: %v", f)
	}
	changedAt, bill := 0, 0
	for frame := range d.Frames {
		s.Advance(float64(frame))
		if changedAt == 0 && strings.HasPrefix(s.Settings(), "exact") {
			changedAt = frame
		}
		if f, _ := s.Figures(); f.Ticks > frame-changedAt || f.Ticks >= world.TickRate && f.BytesPerSecond() > 3000 || s.Stats.Bill.Total() < bill {
			t.Fatalf("frame %d, changed at %d: %v over %d ticks", frame, changedAt, f, f.Ticks)
		}
		bill = s.Stats.Bill.Total()
	}
	if f, _ := s.Figures(); changedAt == 0 || f.Ticks < 5*world.TickRate {
		t.Errorf("changed at frame %d, and measured for %d ticks", changedAt, f.Ticks)
	}
}

func TestAReplayShowsWhatAModeDidToThePlayers(t *testing.T) {
	type moment struct {
		phase  world.Phase
		out    int
		radius float64
	}
	var truth []moment
	d := play(t, 1, 70*time.Second, func(m *match.Options, _ *host.Options) { m.Mode, m.Bots, m.Goal = "lastman", 3, 0 }, func(m *sim.Match) {
		w := m.Host.World()
		if w.Tick == 600 {
			w.Eliminate(w.Avatars()[0])
		}
		now := moment{phase: w.Round.Phase}
		for _, b := range w.Avatars() {
			if b.Out {
				now.out++
			}
		}
		for _, ring := range w.Objectives.Marks {
			now.radius = ring.Radius
		}
		truth = append(truth, now)
	})
	s := NewReplay(d, Viewpoint{})
	for _, frame := range []int{90, 400, 700, 1800, 2400} {
		s.Jump(float64(frame))
		want, out := truth[frame+len(truth)-d.Frames], 0
		for _, p := range s.Players() {
			if p.Out {
				out++
			}
		}
		if ring := s.Objectives.Marks[0]; s.Round.Phase != want.phase || out != want.out || math.Abs(ring.Radius-want.radius) > 4 || !ring.Outside || s.Things()[0].FullHealth() != 200 {
			t.Errorf("frame %d: phase %d, %d out, %+v, %+v; want %+v", frame, s.Round.Phase, out, ring, s.Things()[0], want)
		}
	}
}
