package demo

import (
	"cmp"
	"math"
	"slices"
	"time"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// Replay fills a display.State with one viewpoint of a demo, at any moment. Its ticks are the demo's frames.
type Replay struct {
	display.State // callers set its Interest, may move its Eye until the next frame, and only read the rest

	demo      *Demo
	viewpoint Viewpoint
	rerun     rerun

	frame    int
	round    *Round
	computed bool
	// A computed view hears of others lag frames late, and shows its own avatar lead frames early.
	lag, lead int

	copies  []reckon.Copy // of things that are not reckoned
	aims    [world.MaxBodies]float32
	flights []flight

	reported int // the frame of the scheduler's last report, or -1
}

// NewReplay returns a replay that shows nothing until Jump is called.
func NewReplay(d *Demo, viewpoint Viewpoint) *Replay {
	return &Replay{State: display.State{Status: display.Playing, Observer: world.Nobody, Interest: protocol.NoInterest()},
		demo: d, viewpoint: viewpoint, rerun: newRerun(d, viewpoint)}
}

// Viewpoint returns what NewReplay was given.
func (s *Replay) Viewpoint() Viewpoint { return s.viewpoint }

// Jump shows a moment, given in frames, with no effects of what came before.
func (s *Replay) Jump(at float64) {
	s.moveTo(at)
	s.findFlights()
	s.compose()
	s.fillDebug(s.frame)
	s.reported = -1
}

// Advance shows a moment soon after the last one, with the effects of the frames between.
func (s *Replay) Advance(at float64) {
	from, round := s.frame, s.round
	if s.moveTo(at); s.round != round {
		from, s.flights = s.frame, nil
	}
	for frame := from + 1; frame <= s.frame; frame++ {
		s.hear(frame, func(e *world.Event, age int) {
			s.Effects = append(s.Effects, *e)
			s.trackShot(e, frame, age)
			s.trackHit(e)
		})
		for _, k := range KillsIn(s.demo, frame-s.lag, frame-s.lag+1) {
			s.Kills = append(s.Kills, protocol.Kill{Killer: k.Killer, KillerKind: k.KillerKind, Victim: k.Victim, Weapon: k.Weapon})
		}
	}
	s.compose()
	s.fillDebug(from)
}

// KillsIn returns the kills from one frame up to another.
func KillsIn(d *Demo, from, to int) []Kill {
	index := func(frame int) int {
		i, _ := slices.BinarySearchFunc(d.Kills, frame, func(k Kill, frame int) int { return cmp.Compare(k.Frame, frame) })
		return i
	}
	return d.Kills[index(from):index(max(from, to))]
}

func (s *Replay) moveTo(at float64) {
	d := s.demo
	whole, fraction := math.Modf(min(max(at, 0), float64(d.Frames-1)))
	s.frame, s.Fraction, s.Effects, s.Hits, s.Kills = int(whole), fraction, s.Effects[:0], s.Hits[:0], s.Kills[:0]
	if round := d.Round(s.frame); round != s.round {
		s.round, s.Level, s.Terrain = round, new(*round.Level), world.NewTerrain(round.Level) // a new pointer marks a new round
	}
	s.Tick, s.Round = world.Tick(s.frame), d.Standing(s.frame)
	s.Observer = s.viewpoint.avatar(d, s.frame, s.Observer)
	s.computed, s.lag, s.lead = s.viewpoint.computed(d, s.frame, s.Observer), 0, 0
	settings := d.Settings(s.frame)
	s.Setup = protocol.Setup{Round: s.round.Number, Rules: s.round.Rules, Reckon: s.viewpoint.Config(d, s.frame), NoRewind: settings.NoRewind,
		SendRate: cmp.Or(s.viewpoint.Rate, settings.SendRate),
		You:      s.Observer, Local: true, Debug: d.Origin != FromGuest}
	if s.computed {
		s.lag = world.Ticks(s.Conditions().RTT / 2)
	}
	if d.Player(s.Observer, s.frame).Control == world.Person {
		s.lead = s.lag
	}
	if d.Origin == FromTrace {
		s.Setup.You = world.Nobody // its players have no health or weapons to show
	}
	s.Objectives = world.Objectives{}
	if shown := d.Frame(s.within(s.frame - s.lag)).Objectives; shown != nil {
		s.Objectives = *shown
	}
	s.fillRoster()
}

func (s *Replay) fillRoster() {
	for id := range world.ID(world.MaxAvatars) {
		s.Roster[id] = display.Player{}
		if p := s.demo.Player(id, s.frame); p.Name != "" {
			s.Roster[id] = display.Player{
				Player: protocol.Player{ID: id, Name: p.Name, Team: p.Team, Control: p.Control, Emblem: room.Emblem{Color: p.Color, Shape: p.Shape}, Out: p.Out, Lasted: p.Lasted, MaxHealth: p.MaxHealth},
				Tally:  world.Tally{Score: p.Score, Kills: p.Kills, Deaths: p.Deaths},
				RTT:    time.Duration(s.demo.Link(id, s.frame).RTT) * time.Millisecond,
			}
		}
	}
}

// within returns a frame of the round on show: the one asked for, or the nearest.
func (s *Replay) within(frame int) int {
	frame = min(max(frame, s.round.First), s.demo.Frames-1)
	if later := s.demo.Round(frame); later != s.round {
		return max(later.First-1, s.frame)
	}
	return frame
}

// hear passes on the events that this screen learns of in a frame, and how many frames old each is by then.
func (s *Replay) hear(frame int, take func(e *world.Event, age int)) {
	each := func(offset int, wanted bool) {
		if s.within(frame+offset) != frame+offset {
			return
		}
		f := s.demo.Frame(frame + offset)
		for i := range f.Events {
			if e := &f.Events[i]; ((e.Kind == world.Fired || e.Kind == world.Landed) && e.Actor == s.Observer) == wanted {
				take(e, f.Tick.Since(e.Tick)+max(-offset, 0))
			}
		}
	}
	each(-s.lag, false)
	each(s.lead, true)
}

// Figures returns the running error and cost of a computed view, under its present settings.
func (s *Replay) Figures() (_ Figures, computed bool) {
	if !s.computed {
		return Figures{}, false
	}
	return Figures(s.rerun.at(s.frame).figures), true
}

// Truth returns the frame on show as it was recorded.
func (s *Replay) Truth() *Frame { return s.demo.Frame(s.frame) }
