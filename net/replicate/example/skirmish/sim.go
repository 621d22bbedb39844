package main

import (
	"errors"
	"slices"
	"time"

	"deadreckon/net/measure"
	"deadreckon/net/transport"
)

// result is what autopilots were shown and what it cost each of them. Errors are in metres.
type result struct {
	measure.Rates
	measure.Summary
	HitsShown       int     `json:"hits_shown"` // less those whose shooter or target had already died
	HitAgreement    float64 `json:"hit_agreement"`
	RawHitAgreement float64 `json:"raw_hit_agreement"`
}

const (
	// Joining and the last shots' verdicts get this long, outside the measurement.
	margin = 3 * time.Second
	// framesPerTick lets the autopilots see the game as a window at 60 Hz would.
	framesPerTick = 2
)

// simulate plays a match of autopilots in virtual time.
func simulate(o options) (result, error) {
	s, pilots, err := o.start(o.network)
	if err != nil {
		return result{}, err
	}
	var tally measure.Tally
	var before, after measure.Bill
	screens := make([]measure.Screen, len(pilots))
	for frame, now := 0, time.Duration(0); now < o.length+2*margin; frame++ {
		now = time.Duration(frame) * time.Second / (tickRate * framesPerTick)
		measuring, onTick := now >= margin && now < margin+o.length, frame%framesPerTick == 0
		if onTick {
			err = s.step(now)
		}
		for i, p := range pilots {
			if err = errors.Join(err, p.play(now, measuring)); measuring && onTick {
				compare(s, p.player, o.config.Radius, &tally, &screens[i])
			}
		}
		if err != nil {
			return result{}, err
		}
		if now < margin {
			before = billOf(pilots)
		} else if measuring {
			after = billOf(pilots)
		}
	}
	if slices.ContainsFunc(pilots, func(p *autopilot) bool { return !p.Streaming() }) {
		return result{}, errors.New("a player could not join on this network")
	}
	shown := 0
	for _, p := range pilots {
		shown += p.hitsShown
	}
	share := func(of int) float64 {
		if of == 0 {
			return 1
		}
		return float64(s.hits) / float64(of)
	}
	return result{after.Since(before).Rates(o.length.Seconds() * float64(len(pilots))), tally.Summary(tickRate), shown - s.tooLate, share(shown - s.tooLate), share(shown)}, nil
}

// compare holds a player's screen against the host's truth at the same instant.
func compare(s *server, p *player, radius float64, tally *measure.Tally, screen *measure.Screen) {
	for shown := range p.Copies() {
		if truth := &s.fighters[shown.ID]; truth.Life == shown.Life {
			tally.Add(screen, measure.Sighting{ID: shown.ID, Life: shown.Life, Tick: s.tick, Shown: measure.Flat(shown.Shown), True: measure.Flat(truth.Pos),
				Near: measure.Near(truth.Pos.Dist(s.fighters[p.Self()].Pos), radius)})
		}
	}
}

func billOf(pilots []*autopilot) (bill measure.Bill) {
	for _, p := range pilots {
		bill = bill.Plus(p.Stats().Bill)
	}
	return bill
}

// start returns a server, with the autopilots that are to join it.
func (o options) start(network transport.Conditions) (*server, []*autopilot, error) {
	s, err := newServer(o.config, o.seed)
	if err != nil {
		return nil, nil, err
	}
	s.Rate = o.rate
	pilots, err := addAutopilots(s, o.players, network, o.seed)
	return s, pilots, err
}
