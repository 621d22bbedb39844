package main

import (
	"time"

	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
	"deadreckon/net/transport"
)

// player is one client, for a person or an autopilot.
type player struct {
	*replicate.Client
	moves    *replicate.Prediction[Keys, Body]
	aim      *replicate.StanceSender[Aim]
	shots    *replicate.ActionSender[Shot]
	statuses *replicate.StateReceiver[Status]
	tracers  *replicate.EventReceiver[Tracer]
	bolts    *replicate.ActionSender[Bolt]
	flights  *replicate.Projectiles
	starts   *replicate.EventReceiver[BoltStart]
	ends     *replicate.EventReceiver[BoltEnd]

	flashes   []Tracer            // of the last frame
	sparks    []replicate.Landing // the same
	targets   []replicate.Target
	readyAt   time.Duration
	hitsShown int
}

func newPlayer(pipe transport.Pipe) (*player, error) {
	c, err := replicate.NewClient(config(reckon.EPADR), pipe) // the host says which algorithm
	if err != nil {
		return nil, err
	}
	return &player{Client: c, moves: replicate.Predict(c, walk), aim: replicate.SendStance[Aim](c), shots: replicate.SendActions[Shot](c),
		statuses: replicate.ReceiveStates[Status](c), tracers: replicate.ReceiveEvents[Tracer](c),
		bolts: replicate.SendActions[Bolt](c), flights: replicate.FlyProjectiles(c), starts: replicate.ReceiveEvents[BoltStart](c), ends: replicate.ReceiveEvents[BoltEnd](c)}, nil
}

// frame fires before it steps, so that a shot meets what the player saw.
func (p *player) frame(now time.Duration, keys Keys, angle float64, fire weapon) error {
	p.flashes = p.flashes[:0]
	if body, ok := p.moves.Body(); ok && fire != noWeapon && now >= p.readyAt {
		p.readyAt = now + reloadTicks*time.Second/tickRate
		if fire == launcher {
			p.fireBolt(body, angle)
		} else {
			p.fire(body, angle)
		}
	}
	p.moves.Steer(keys)
	p.aim.Set(Aim{angle})
	err := p.Step(now)
	for _, tracer := range p.tracers.Take() {
		if tracer.Shooter != p.Self() { // it showed its own at once
			p.flashes = append(p.flashes, tracer)
		}
	}
	p.flyBolts()
	return err
}

func (p *player) fire(body Body, angle float64) {
	shot, length := Shot{Life: body.Life, Angle: angle}, reach(body.Pos, heading(angle))
	for other := range p.Copies() {
		if distance := strike(body.Pos, heading(angle), other.Shown, bodyWidth/2); distance < length {
			shot.Target, length = p.Sight(other.ID), distance
		}
	}
	if _, err := p.shots.Do(shot); err == nil && shot.Target.Seen {
		p.hitsShown++
	}
	p.flashes = append(p.flashes, Tracer{p.Self(), angle, length})
}
