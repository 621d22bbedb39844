package demo

import (
	"slices"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

// Sampler turns a client's frames, which come at any rate, into one frame for each tick.
type Sampler struct {
	started       bool
	tick          world.Tick // of the client's last frame
	fraction      float64
	before, after []Body // in the client's last two frames
	events        []world.Event
	kills         []Kill
	killcam       *protocol.Killcam // the last one used
}

// longestGap is the most ticks that are filled in between two of a client's frames. A longer stall is left out.
const longestGap = world.TickRate

// Sample takes the client's last Update. For each tick that has passed it calls
// frame, and fills in what that returns. Then it calls done, with the deaths learned of.
func (s *Sampler) Sample(c *display.State, frame func(world.Tick) *Frame, done func([]Kill)) {
	s.before, s.after = s.after, appendThings(s.before[:0], c)
	for _, e := range c.Effects {
		e.Tick = e.Tick.Add(-e.Lead) // so that a replay flies a projectile as far ahead as the screen did
		s.events = append(s.events, e)
	}
	for _, kill := range c.Kills {
		s.kills = append(s.kills, s.explain(c, kill))
	}
	tick, fraction := c.Tick, c.Fraction
	ticks := tick.Since(s.tick)
	span := float64(ticks) + fraction - s.fraction
	if !s.started || ticks < 0 || ticks > longestGap {
		s.started, s.before, ticks = true, s.before[:0], 1
	}
	for i := 1; i <= ticks; i++ {
		f, kills := frame(tick.Add(i-ticks)), []Kill(nil)
		f.Bodies = between(f.Bodies, s.before, s.after, (float64(i)-s.fraction)/span)
		if i == ticks {
			f.Events, kills = append(f.Events, s.events...), s.kills
			s.events, s.kills = s.events[:0], nil
		}
		done(kills)
	}
	s.tick, s.fraction = tick, fraction
}

func appendThings(bodies []Body, c *display.State) []Body {
	for _, t := range c.Things() {
		b := Body{ID: t.ID, Kind: t.Kind, Life: t.Life, Team: t.Team, Weapon: t.Weapon, Active: t.Active, Shielded: t.Shielded,
			Health: int32(t.Health), Pos: t.Pos, Vel: t.Vel, Intent: t.Vel}
		if t.Own {
			b.Ammo = c.Ammo
		}
		if !t.Kind.IsDrone() {
			b.Aim = t.Aim
		}
		bodies = append(bodies, b)
	}
	return bodies
}

// between appends the bodies of after, each a share of the way from where it was before.
func between(bodies, before, after []Body, share float64) []Body {
	for _, b := range after {
		for len(before) > 0 && before[0].ID < b.ID {
			before = before[1:]
		}
		if len(before) > 0 && before[0].ID == b.ID && before[0].Life == b.Life {
			b.Pos = before[0].Pos.Lerp(b.Pos, share)
		}
		bodies = append(bodies, b)
	}
	return bodies
}

// explain gathers what this client knows of a death. It is told how the killer saw only its own.
func (s *Sampler) explain(c *display.State, told protocol.Kill) Kill {
	kill := Kill{Victim: told.Victim, Killer: told.Killer, KillerKind: told.KillerKind, Weapon: told.Weapon}
	tick := c.Tick
	blow := slices.IndexFunc(s.events, func(e world.Event) bool { return e.Kind == world.Destroyed && e.Target == told.Victim })
	if blow >= 0 {
		kill.At, tick = PlaceOf(s.events[blow].At), s.events[blow].Tick
	}
	if told.Victim != c.Setup.You {
		return kill
	}
	killcam := c.Killcam
	if killcam != nil && killcam != s.killcam {
		kill, tick, s.killcam = KillOf(killcam), killcam.Tick, killcam
	} else if blow < 0 {
		return kill // it is not known when it was
	}
	if at, known := c.OwnPath.At(tick); known {
		kill.Self = PlaceOf(at)
	}
	now := c.Tick
	kill.Late = min(max(now.Since(tick), 0), longestGap)
	return kill
}

// guestState is what a Recorder last saw of a client.
type guestState struct {
	Sampler
	serial int // of its Setup
}

// Follow records what a client's last Update showed. It is for a guest, whose host is elsewhere.
func (r *Recorder) Follow(c *display.State) {
	if r == nil || r.closed || c.Level == nil {
		return
	}
	var f *Frame
	r.guest.Sample(c, func(tick world.Tick) *Frame {
		f = r.beginGuestFrame(c, tick)
		return f
	}, func(kills []Kill) {
		if len(kills) > 0 {
			r.note().Kills = kills
		}
		r.endGuestFrame(c, f)
	})
}

func (r *Recorder) beginGuestFrame(c *display.State, tick world.Tick) *Frame {
	setup, newRound := c.Setup, c.Level != r.level
	if newRound {
		r.startRound()
	}
	f := r.beginFrame(tick)
	if newRound {
		r.level = c.Level
		r.note().Round = &Round{Number: setup.Round, Rules: setup.Rules, Level: r.level}
	}
	if g := &r.guest; newRound || setup.Serial != g.serial {
		g.serial = setup.Serial
		r.note().Settings = &Settings{Reckon: setup.Reckon, NoRewind: setup.NoRewind, You: setup.You}
	}
	return f
}

func (r *Recorder) endGuestFrame(c *display.State, f *Frame) {
	for id := range world.ID(world.MaxAvatars) {
		if told := c.Player(id); told.Name != "" {
			p := PlayerOf(told)
			p.New = r.players[id].Name == ""
			r.setPlayer(&p)
		} else if r.players[id].Name != "" {
			r.setPlayer(&Player{ID: id})
		}
	}
	r.setRound(new(c.Round))
	r.setObjectives(f, &c.Objectives)
	if r.linksDue() {
		for _, p := range c.Players() {
			if stats := c.Stats; p.ID == c.Setup.You {
				r.setLink(p.ID, stats.RTT, stats.Jitter, stats.Loss)
			} else if p.RTT > 0 {
				r.setLink(p.ID, p.RTT, 0, 0)
			}
		}
	}
	r.endFrame()
}

// PlayerOf returns a client's entry for an avatar as a demo's.
func PlayerOf(p display.Player) Player {
	return playerOf(p.Player, p.Tally)
}
