package demo

import (
	"cmp"
	"slices"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// compose lists the things and projectiles of the moment on show.
func (s *Replay) compose() {
	heard, next := s.demo.Frame(s.within(s.frame-s.lag)), s.demo.Frame(s.within(s.frame-s.lag+1))
	s.ClearThings()
	s.copies, s.Eye = slices.Grow(s.copies[:0], len(heard.Bodies)), world.Middle()
	for i := range heard.Bodies {
		if b := &heard.Bodies[i]; b.ID >= world.FirstFixture && int(b.ID-world.FirstFixture) < len(s.Level.Fixtures) {
			s.addFixture(b, next.Body(b.ID))
		}
	}
	s.addOwn(heard.Body(s.Observer))
	if s.computed {
		s.addReckoned(heard, next)
	} else {
		for i := range heard.Bodies {
			if b := &heard.Bodies[i]; b.Active && moves(b) && b.ID != s.Observer {
				thing := s.dress(b, next.Body(b.ID))
				s.copies = append(s.copies, reckon.Copy{ID: b.ID, Life: b.Life, Tag: uint8(b.Kind), Shown: b.Pos, Vel: b.Vel})
				thing.Copy = &s.copies[len(s.copies)-1]
				s.AddThing(thing)
			}
		}
	}
	slices.SortFunc(s.Things(), func(a, b display.Thing) int { return cmp.Compare(a.ID, b.ID) })
	s.flyProjectiles()
}

// dress returns a body as it is on its way to the next frame's, which may be nil.
func (s *Replay) dress(b, next *Body) display.Thing {
	t := display.Thing{ID: b.ID, Kind: b.Kind, Life: b.Life, Team: b.Team, Pos: b.Pos, Vel: b.Vel, Aim: b.Aim,
		Health: int(b.Health), Weapon: b.Weapon, Active: b.Active, Shielded: b.Shielded}
	if next != nil && next.Life == b.Life {
		t.Pos, t.Aim = s.glide(b.Pos, next.Pos), b.Aim+world.Turn(b.Aim, next.Aim)*s.Fraction
	}
	if b.Kind == world.Avatar {
		player := s.demo.Player(b.ID, s.frame)
		t.Name, t.MaxHealth = player.Name, player.MaxHealth
	} else if b.Kind.IsDrone() {
		if b.Vel.Dot(b.Vel) > 1 {
			s.aims[b.ID] = float32(world.Angle(b.Vel))
		}
		t.Aim = float64(s.aims[b.ID])
	}
	return t
}

func (s *Replay) glide(from, to world.Vec) world.Vec {
	if from.Dist(to) > display.LongestStep {
		return from
	}
	return from.Lerp(to, s.Fraction)
}

func (s *Replay) addFixture(b, next *Body) {
	fixture := &s.Level.Fixtures[b.ID-world.FirstFixture]
	t := s.dress(b, next)
	t.Kind, t.Name, t.Fixture, t.Pos = world.FixtureKind(fixture), fixture.Name, fixture, world.At(fixture.Box.Center())
	s.Terrain.SetDoor(b.ID, b.Active)
	s.AddThing(t)
}

// addOwn shows the viewpoint's avatar as prediction would have: where the host was to have it once the inputs arrived.
func (s *Replay) addOwn(heard *Body) {
	if heard == nil || heard.Kind != world.Avatar {
		s.Eye = s.lastPlace()
		return
	}
	t := s.dress(heard, nil)
	t.Own, s.Weapon, s.Ammo = s.Setup.You != world.Nobody, heard.Weapon, heard.Ammo
	now, next := s.predicted(heard, s.frame+s.lead), s.predicted(heard, s.frame+s.lead+1)
	t.Pos, t.Vel, t.Aim = s.glide(now.Pos, next.Pos), now.Vel, now.Aim+world.Turn(now.Aim, next.Aim)*s.Fraction
	if s.Eye = t.Pos; t.Active {
		s.AddThing(t)
	}
}

// predicted returns the avatar in a later frame of the same life. If it had died
// by then, its own screen had not heard so, and had it going on.
func (s *Replay) predicted(heard *Body, frame int) Body {
	frame = s.within(frame)
	b := s.demo.Frame(frame).Body(s.Observer)
	if b == nil || b.Life != heard.Life {
		return *heard
	}
	later := *b
	if kill := s.lastDeath(frame); !b.Active && s.lead > 0 && kill != nil && kill.Self != nil {
		later.Pos = b.Pos.Lerp(kill.Self.Vec(), min(float64(frame-kill.Frame)/float64(s.lead), 1))
	}
	return later
}

func (s *Replay) lastDeath(frame int) *Kill {
	kills := KillsIn(s.demo, s.round.First, frame+1)
	for i := len(kills) - 1; i >= 0; i-- {
		if kills[i].Victim == s.Observer {
			return &kills[i]
		}
	}
	return nil
}

// lastPlace is where to look from while the avatar is not in the frame, as a guest's is not while it is dead.
func (s *Replay) lastPlace() world.Vec {
	if kill := s.lastDeath(s.frame + world.TickRate/2); kill != nil && cmp.Or(kill.Self, kill.At) != nil {
		return cmp.Or(kill.Self, kill.At).Vec()
	}
	return world.Middle()
}

func (s *Replay) addReckoned(heard, heardNext *Frame) {
	now := s.rerun.at(s.frame)
	next := s.rerun.at(s.within(s.frame + 1))
	for i := range now.copies {
		shown := &now.copies[i]
		b := heard.Body(shown.ID)
		if b == nil || b.Life != shown.Life || uint8(b.Kind) != shown.Tag { // its looks have yet to come, or it has gone
			kind := world.Kind(shown.Tag)
			b = &Body{ID: shown.ID, Kind: kind, Life: shown.Life, Team: s.demo.Player(shown.ID, s.frame).Team, Active: true, Health: int32(kind.Spec().Health)}
		}
		if !b.Active || shown.ID == s.Observer {
			continue
		}
		t := s.dress(b, heardNext.Body(b.ID))
		t.Pos, t.Vel, t.Copy = shown.Shown, shown.Vel, shown
		if later := next.copy(shown.ID); later != nil && later.Life == shown.Life {
			t.Pos = s.glide(shown.Shown, later.Shown)
		}
		if b.Kind == world.Avatar { // a drone in a door for a frame is not worth a horde's worth of tests
			t.Pos = s.Terrain.Nearest(t.Pos, b.Kind.Spec().Width)
		}
		s.AddThing(t)
	}
}
