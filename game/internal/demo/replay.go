package demo

import (
	"cmp"
	"math"
	"slices"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/reckon"
)

// Screen shows one viewpoint of a demo at any moment. Its ticks are the demo's
// frames, and its methods mean what a client's do.
type Screen struct {
	// A client that never joins answers for what no demo holds, such as notices and chat.
	*client.Client

	// Aside moves the place that Observer gives, to frame a shot.
	Aside world.Vec

	demo      *Demo
	viewpoint Viewpoint
	rerun     rerun

	frame    int
	fraction float64
	self     world.ID
	eye      world.Vec
	computed bool
	// A computed view hears of others lag frames late, and shows its own avatar lead frames early.
	lag, lead int

	round   *Round
	level   *levels.Level
	terrain *world.Terrain
	setup   protocol.Setup
	ranking []client.Player

	things  []client.Thing
	copies  []reckon.Copy // of things that are not reckoned
	aims    [world.MaxBodies]float32
	ammo    world.Ammo
	weapon  world.Weapon
	effects []world.Event
	kills   []protocol.Kill
	shots   shots
	debug   debug
}

// NewScreen returns a screen that shows nothing until Jump is called.
func NewScreen(d *Demo, viewpoint Viewpoint) *Screen {
	return &Screen{Client: client.New(client.Options{}), demo: d, viewpoint: viewpoint, self: world.Nobody,
		rerun: rerun{demo: d, viewpoint: viewpoint, only: world.Nobody, self: world.Nobody}, debug: debug{interest: protocol.NoInterest()}}
}

// Viewpoint returns what NewScreen was given.
func (s *Screen) Viewpoint() Viewpoint { return s.viewpoint }

// Jump shows a moment, given in frames, with no effects of what came before.
func (s *Screen) Jump(at float64) {
	s.moveTo(at)
	s.shots.recall(s)
	s.compose()
	s.debug.gather(s, s.frame, true)
}

// Advance shows a moment soon after the last one, with the effects of the frames between.
func (s *Screen) Advance(at float64) {
	from, round := s.frame, s.round
	if s.moveTo(at); s.round != round {
		from, s.shots.flights = s.frame, nil
	}
	for frame := from + 1; frame <= s.frame; frame++ {
		s.hear(frame, func(e *world.Event, age int) {
			s.effects = append(s.effects, *e)
			s.shots.take(s, e, frame-age)
		})
		for _, k := range KillsIn(s.demo, frame-s.lag, frame-s.lag+1) {
			s.kills = append(s.kills, protocol.Kill{Killer: k.Killer, KillerKind: k.KillerKind, Victim: k.Victim, Weapon: k.Weapon})
		}
	}
	s.compose()
	s.debug.gather(s, from, false)
}

// KillsIn returns the kills from one frame up to another.
func KillsIn(d *Demo, from, to int) []Kill {
	index := func(frame int) int {
		i, _ := slices.BinarySearchFunc(d.Kills, frame, func(k Kill, frame int) int { return cmp.Compare(k.Frame, frame) })
		return i
	}
	return d.Kills[index(from):index(max(from, to))]
}

func (s *Screen) moveTo(at float64) {
	d := s.demo
	whole, fraction := math.Modf(min(max(at, 0), float64(d.Frames-1)))
	s.frame, s.fraction, s.effects, s.kills = int(whole), fraction, s.effects[:0], s.kills[:0]
	if round := d.Round(s.frame); round != s.round {
		s.round, s.level, s.terrain = round, new(*round.Level), world.NewTerrain(round.Level) // a new pointer marks a new round
	}
	s.self = s.viewpoint.avatar(d, s.frame, s.self)
	s.computed, s.lag, s.lead = s.viewpoint.computed(d, s.frame, s.self), 0, 0
	settings := d.Settings(s.frame)
	s.setup = protocol.Setup{Round: s.round.Number, Rules: s.round.Rules, Reckon: s.viewpoint.Config(d, s.frame), NoRewind: settings.NoRewind,
		You: s.self, Owner: true, Debug: d.Origin != FromGuest}
	if s.computed {
		s.lag = world.Ticks(s.Conditions().RTT / 2)
	}
	if d.Player(s.self, s.frame).Control == world.Person {
		s.lead = s.lag
	}
	if d.Origin == FromTrace {
		s.setup.You = world.Nobody // its players have no health or weapons to show
	}
}

// within returns a frame of the round on show: the one asked for, or the nearest.
func (s *Screen) within(frame int) int {
	frame = min(max(frame, s.round.First), s.demo.Frames-1)
	if later := s.demo.Round(frame); later != s.round {
		return max(later.First-1, s.frame)
	}
	return frame
}

// hear passes on the events that this screen learns of in a frame, and how many frames old each is by then.
func (s *Screen) hear(frame int, take func(e *world.Event, age int)) {
	each := func(offset int, wanted bool) {
		if s.within(frame+offset) != frame+offset {
			return
		}
		f := s.demo.Frame(frame + offset)
		for i := range f.Events {
			if e := &f.Events[i]; (e.Kind == world.Fired && e.Actor == s.self) == wanted {
				take(e, f.Tick.Since(e.Tick)+max(-offset, 0))
			}
		}
	}
	each(-s.lag, false)
	each(s.lead, true)
}

// Figures returns the running error and cost of a computed view.
func (s *Screen) Figures() (_ Figures, computed bool) {
	if !s.computed {
		return Figures{}, false
	}
	return s.rerun.at(s.frame).figures, true
}

// Truth returns the frame on show as it was recorded.
func (s *Screen) Truth() *Frame { return s.demo.Frame(s.frame) }

// The rest are the methods of a client.

func (s *Screen) Status() client.Status            { return client.Playing }
func (s *Screen) Level() *levels.Level             { return s.level }
func (s *Screen) Terrain() *world.Terrain          { return s.terrain }
func (s *Screen) Setup() *protocol.Setup           { return &s.setup }
func (s *Screen) Round() world.Round               { return s.demo.Standing(s.frame) }
func (s *Screen) Tick() (world.Tick, float64)      { return world.Tick(s.frame), s.fraction }
func (s *Screen) Observer() (world.ID, world.Vec)  { return s.self, s.eye.Add(s.Aside) }
func (s *Screen) Things() []client.Thing           { return s.things }
func (s *Screen) Projectiles() []client.Projectile { return s.shots.flying }
func (s *Screen) Weapon() world.Weapon             { return s.weapon }
func (s *Screen) Ammo() world.Ammo                 { return s.ammo }
func (s *Screen) Effects() []world.Event           { return s.effects }
func (s *Screen) Kills() []protocol.Kill           { return s.kills }

func (s *Screen) TimeLeft() time.Duration {
	return world.Duration(max(s.Round().Ends.Since(world.Tick(s.frame)), 0))
}

func (s *Screen) Objectives() *world.Objectives {
	return cmp.Or(s.demo.Frame(s.within(s.frame-s.lag)).Objectives, s.Client.Objectives())
}

func (s *Screen) Thing(id world.ID) *client.Thing {
	if i, found := slices.BinarySearchFunc(s.things, id, func(t client.Thing, id world.ID) int { return cmp.Compare(t.ID, id) }); found {
		return &s.things[i]
	}
	return nil
}

func (s *Screen) Player(id world.ID) client.Player {
	p := s.demo.Player(id, s.frame)
	if p.Name == "" {
		return client.Player{}
	}
	emblem := room.Emblem{Color: p.Color, Shape: p.Shape}
	return client.Player{Player: protocol.Player{ID: id, Name: p.Name, Team: p.Team, Control: p.Control, Emblem: emblem},
		Tally: world.Tally{Score: p.Score, Kills: p.Kills, Deaths: p.Deaths}, RTT: time.Duration(s.demo.Link(id, s.frame).RTT) * time.Millisecond}
}

func (s *Screen) Players() []client.Player {
	s.ranking = s.ranking[:0]
	for id := range world.ID(world.MaxAvatars) {
		if p := s.Player(id); p.Name != "" {
			s.ranking = append(s.ranking, p)
		}
	}
	client.Rank(s.ranking)
	return s.ranking
}
