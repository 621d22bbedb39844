package main

import (
	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
)

// This file is the second weapon, whose shots take time to arrive: what travels, then the player's side, then the host's.

// Bolt goes to the host. BoltStart and BoltEnd go to everyone.
type Bolt struct {
	Life  uint8   // the shooter's
	Angle float64 `step:"0.002"`
	Tick  uint16  // that the shooter's screen showed
}
type BoltStart struct {
	ID    replicate.ProjectileID
	From  vec     `step:"0.02"`
	Angle float64 `step:"0.005"`
	Lag   int
}
type BoltEnd struct {
	ID     replicate.ProjectileID
	Target reckon.ID
}

func projectile(id replicate.ProjectileID, from vec, angle float64) replicate.Projectile {
	return replicate.Projectile{ProjectileID: id, From: from, Heading: heading(angle), Speed: boltSpeed, Radius: boltRadius, Length: reach(from, heading(angle))}
}

func (p *player) fireBolt(body Body, angle float64) {
	tick, _ := p.Tick()
	if number, err := p.bolts.Do(Bolt{body.Life, angle, uint16(tick)}); err == nil {
		p.flights.Launch(projectile(replicate.ProjectileID{Owner: p.Self(), Shot: number}, body.Pos, angle))
	}
}

// flyBolts follows the step, so that the player's own strike what this frame draws.
func (p *player) flyBolts() {
	for tick, start := range p.starts.Take() {
		if start.ID.Owner != p.Self() {
			p.flights.Show(projectile(start.ID, start.From, start.Angle), tick, start.Lag, true)
		}
	}
	for _, end := range p.ends.Take() {
		p.flights.End(end.ID, end.Target == p.Self())
	}
	p.targets = p.targets[:0]
	for other := range p.Copies() {
		p.targets = append(p.targets, replicate.Target{ID: other.ID, Life: other.Life, At: other.Shown, Width: bodyWidth})
	}
	body, _ := p.moves.Body()
	at, _ := p.moves.Shown()
	p.sparks = p.flights.Fly(p.targets, replicate.Target{Life: body.Life, At: at, Width: bodyWidth})
	for _, spark := range p.sparks {
		p.hitsShown += len(spark.Hits)
	}
}

func (s *server) playBolts(p *replicate.Peer) {
	f := &s.fighters[p.Self]
	s.bolts.Play(p, func(bolt Bolt, number replicate.ActionNumber) bool {
		if !f.fire() {
			return false
		}
		id := replicate.ProjectileID{Owner: p.Self, Shot: number}
		if f.firedDead[number] = bolt.Life != f.Life; f.firedDead[number] {
			return true
		}
		if lag, ok := s.judge.Launch(p, projectile(id, f.Pos, bolt.Angle), reckon.Tick(bolt.Tick)); ok {
			s.starts.Broadcast(p.Self, BoltStart{id, f.Pos, bolt.Angle, lag}, replicate.Minor)
		}
		return true
	})
	s.judge.Play(p, func(report replicate.Report) {
		for _, hit := range report.Hits {
			target := &s.fighters[hit.ID%maxPlayers]
			if hit.Life != target.Life || f.firedDead[report.Shot] {
				s.tooLate++
			} else if hit.Ruling == replicate.Counts {
				s.hits++
				f.wound(target, s.random)
				s.ends.Broadcast(p.Self, BoltEnd{report.ProjectileID, hit.ID}, replicate.Minor)
			}
		}
	})
}
