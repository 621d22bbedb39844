package main

import (
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
)

const maxPlayers = 64

// server runs the game. A player's seat is the ID of their thing.
type server struct {
	*replicate.Host
	moves    *replicate.Moves[Keys, Body]
	aims     *replicate.StanceReceiver[Aim]
	shots    *replicate.ActionReceiver[Shot]
	statuses *replicate.StateSender[Status]
	tracers  *replicate.EventSender[Tracer]
	bolts    *replicate.ActionReceiver[Bolt]
	judge    *replicate.ProjectileJudge
	starts   *replicate.EventSender[BoltStart]
	ends     *replicate.EventSender[BoltEnd]

	seats    [maxPlayers]*replicate.Peer
	fighters [maxPlayers]fighter
	things   []reckon.Thing
	tick     reckon.Tick
	random   *rand.Rand

	hits, tooLate int // that have counted; whose shooter or target had died
}

func newServer(c reckon.Config, seed uint64) (*server, error) {
	h, err := replicate.NewHost(c)
	if err != nil {
		return nil, err
	}
	s := &server{Host: h, moves: replicate.PlayMoves(h, walk), aims: replicate.ReceiveStance[Aim](h), shots: replicate.ReceiveActions[Shot](h),
		statuses: replicate.SendStates[Status](h), tracers: replicate.SendEvents[Tracer](h), random: rand.New(rand.NewPCG(seed, 0))}
	s.bolts, s.starts, s.ends = replicate.ReceiveActions[Bolt](h), replicate.SendEvents[BoltStart](h), replicate.SendEvents[BoltEnd](h)
	s.judge, h.Admit = replicate.JudgeProjectiles(h, s.bolts), s.admit
	s.statuses.Urgency = func(_ reckon.ID, was, now Status) replicate.Urgency {
		if now.Health != was.Health {
			return replicate.Soon
		}
		return replicate.Whenever
	}
	return s, nil
}

func (s *server) admit(p *replicate.Peer, _ []byte) error {
	seat := slices.Index(s.seats[:], nil)
	if seat < 0 {
		return errors.New("the game is full")
	}
	p.Self, s.seats[seat], s.fighters[seat].score = reckon.ID(seat), p, 0
	s.fighters[seat].respawn(s.random)
	return nil
}

func (s *server) step(now time.Duration) error {
	s.Poll(now)
	for p := range s.Peers() {
		f := &s.fighters[p.Self]
		played := s.moves.Play(p, f.Body)
		f.moveTo(played.From, played.Body)
		s.shots.Play(p, func(shot Shot, _ replicate.ActionNumber) bool { return s.shoot(p, shot) })
		s.playBolts(p)
	}
	s.tick, s.things = s.tick+1, s.things[:0]
	for seat, p := range s.seats {
		if f := &s.fighters[seat]; p != nil && p.Err() == nil {
			s.things = append(s.things, reckon.Thing{ID: p.Self, Life: f.Life, Pos: f.Pos, Vel: f.vel, Width: bodyWidth})
			s.statuses.Set(p.Self, Status{s.aims.Of(p), f.health, f.score})
		} else if p != nil {
			s.statuses.Remove(p.Self)
			s.seats[seat] = nil
		}
	}
	return s.Step(now, s.tick, s.things)
}

// shoot reports false if the shot must wait for the gun.
func (s *server) shoot(p *replicate.Peer, shot Shot) bool {
	f, seen := &s.fighters[p.Self], shot.Target
	if !f.fire() {
		return false
	}
	target, length := &s.fighters[seen.ID%maxPlayers], reach(f.Pos, heading(shot.Angle))
	if seen.Seen && (shot.Life != f.Life || seen.Life != target.Life) {
		s.tooLate++
	} else if p.CouldHaveShown(seen) && canHit(f.Pos, seen.Shown) {
		s.hits, length = s.hits+1, f.Pos.Dist(seen.Shown)
		f.wound(target, s.random)
	}
	s.tracers.Broadcast(p.Self, Tracer{p.Self, shot.Angle, length}, replicate.Minor)
	return true
}
