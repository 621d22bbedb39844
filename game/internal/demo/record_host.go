package demo

import (
	"slices"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// hostState is what a Recorder last saw of a host.
type hostState struct {
	world   *world.World
	tuning  host.Tuning
	avatars [world.MaxAvatars]*world.Body
	count   int // of those

	fixtures [levels.MaxFixtures]fixtureLook
}

// fixtureLook is all that can change about a fixture.
type fixtureLook struct {
	aim    float64
	health int
	life   uint8
	team   world.Team
	weapon world.Weapon
	active bool
}

// Attach makes the recorder follow the match that the options will start.
func (r *Recorder) Attach(options *host.Options) {
	if r != nil {
		options.AddObserver(r.observe)
	}
}

// observe records one step.
func (r *Recorder) observe(h *host.Host) {
	if r.closed {
		return
	}
	w := h.World()
	newRound := w != r.host.world
	if newRound {
		r.startRound()
		r.host = hostState{world: w}
	}
	f := r.beginFrame(w.Tick)
	if newRound {
		r.note().Round = &Round{Number: h.Round(), Rules: w.Rules, Level: w.Level}
	}
	if tuning := h.Tuning(); newRound || tuning != r.host.tuning {
		s := &Settings{You: world.Nobody, Reckon: h.Reckoning(), SendRate: tuning.SendRate, NoRewind: tuning.NoRewind}
		r.note().Settings, r.host.tuning = s, tuning
	}
	r.copyBodies(f, w)
	if events := w.Events(); len(events) > 0 {
		r.block.events = append(r.block.events, events...)
		f.Events = r.block.events[len(r.block.events)-len(events):]
	}
	r.observePlayers(h)
	r.observeDeaths(h)
	r.setRound(&w.Round)
	r.setObjectives(f, &w.Objectives)
	if r.linksDue() {
		for id, stats := range h.Links() {
			r.setLink(id, stats.RTT, stats.Jitter, stats.Loss)
		}
	}
	r.observeScheduler(h.Runner())
	r.endFrame()
}

// copyBodies is most of what recording costs a tick. It leaves out a fixture that has not changed in this block.
func (r *Recorder) copyBodies(f *Frame, w *world.World) {
	all := slices.Grow(r.block.bodies, len(w.Bodies()))
	for _, b := range w.Bodies() {
		if b.ID >= world.FirstFixture && b.ID < world.FirstDrone {
			look, was := fixtureLook{b.Aim, b.Health, b.Life, b.Team, b.Weapon, b.Active}, &r.host.fixtures[b.ID-world.FirstFixture]
			if look == *was && len(r.block.Frames) > 1 {
				continue
			}
			*was = look
		}
		all = all[:len(all)+1]
		to := &all[len(all)-1]
		to.Pos, to.Vel, to.Intent, to.Aim, to.Health = b.Pos, b.Vel, b.Thing().Intent, b.Aim, int32(b.Health)
		to.ID, to.Kind, to.Life, to.Team, to.Weapon, to.Active, to.Ammo = b.ID, b.Kind, b.Life, b.Team, b.Weapon, b.Active, b.Ammo
		to.Shielded = w.Shielded(b)
		if b.ID >= world.FirstDrone { // no screen shows these, and they would be most of a horde's bytes
			to.Aim, to.Health = 0, 0
		}
	}
	f.Bodies, r.block.bodies = all[len(r.block.bodies):], all
}

func (r *Recorder) observePlayers(h *host.Host) {
	s, w := &r.host, h.World()
	for _, b := range w.Avatars() {
		if was := &r.players[b.ID]; r.frames%tellEvery != 0 && s.avatars[b.ID] == b && was.Score == b.Score && was.Kills == b.Kills && was.Deaths == b.Deaths {
			continue // a new name, team or emblem can wait
		}
		p := playerOf(protocol.PlayerOf(b, h.Emblem(b.ID)), b.Tally)
		if p.New = s.avatars[b.ID] != b; s.avatars[b.ID] == nil {
			s.count++
		}
		s.avatars[b.ID] = b
		r.setPlayer(&p)
	}
	for id := world.ID(0); s.count > len(w.Avatars()); id++ {
		if s.avatars[id] != nil && w.Body(id) == nil {
			s.avatars[id], s.count = nil, s.count-1
			r.setPlayer(&Player{ID: id})
		}
	}
}

func (r *Recorder) observeDeaths(h *host.Host) {
	deaths, answers := h.Deaths()
	for i := range deaths {
		n, kill := r.note(), KillOf(&deaths[i])
		if r.players[kill.Victim].Control != world.Person {
			kill.Self = kill.At // it ran on the host
		}
		n.Kills = append(n.Kills, kill)
	}
	for _, answer := range answers {
		n := r.note()
		n.LastSeen = append(n.LastSeen, LastSeen{Victim: answer.Victim, Self: *PlaceOf(answer.At)})
	}
}

func (r *Recorder) observeScheduler(runner *scripting.Runner) {
	const lately = 10 // frames at a block's end, whose laxities it keeps
	s := &r.block.schedule
	step, asked, cost := runner.LastStep()
	s.Asked, s.Cost = append(s.Asked, int(asked.Microseconds())), append(s.Cost, int(cost.Microseconds()))
	s.Ran, s.Deferred, s.Missed = append(s.Ran, step.Ran), append(s.Deferred, step.PutOff+step.Preempted), append(s.Missed, step.Missed)
	if len(s.Ran) == 1 {
		s.Laxities = append(s.Laxities[:0], step.Laxities[:]...)
	} else if len(s.Ran) > BlockFrames-lately {
		for bin, count := range step.Laxities {
			s.Laxities[bin] += count
		}
	}
	if len(s.Ran) == 1 || r.blockEnds() {
		policy, budget, v := runner.Scheduling()
		s.Policy, s.Budget, s.Violations = policy.String(), budget, [...]int{v.Step, v.Interactivity, v.Budget, v.Deadline}
	}
}
