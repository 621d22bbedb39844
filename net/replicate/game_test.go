package replicate_test

import (
	"time"

	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
	"deadreckon/net/transport"
)

// This file is a small game with every kind of channel. Its bodies have momentum.

type (
	push struct{ X, Y int8 }
	puck struct {
		Pos, Vel reckon.Vec
		Life     uint8
	}
	aim struct {
		Angle float64 `step:"0.01"`
	}
	poke struct {
		Serial int
		Target replicate.Sighting
	}
	vitals struct {
		Health, Score int
		Shielded      bool
	}
	purse struct{ Coins uint16 }
	spark struct{ Serial int }
)

func (p puck) Place() (reckon.Vec, uint8) { return p.Pos, p.Life }

const width = 0.5

type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func preset(name string) transport.Conditions {
	conditions, _ := transport.Preset(name)
	return conditions
}

var outage = transport.Conditions{Loss: 1}

type game struct {
	*replicate.Host
	t      fataler
	config reckon.Config
	moves  *replicate.Moves[push, puck]
	aims   *replicate.StanceReceiver[aim]
	pokes  *replicate.ActionReceiver[poke]
	vitals *replicate.StateSender[vitals]
	purses *replicate.StateSender[purse]
	sparks *replicate.EventSender[spark]

	players []*player
	things  []reckon.Thing
	others  []reckon.Thing // that are no player's
	ticks   int
	tick    reckon.Tick
	now     time.Duration
	onPoke  func(*player, poke)
	wrap    func(near, far transport.Pipe) (transport.Pipe, transport.Pipe)
}

type player struct {
	*replicate.Client
	moves  *replicate.Prediction[push, puck]
	aim    *replicate.StanceSender[aim]
	pokes  *replicate.ActionSender[poke]
	vitals *replicate.StateReceiver[vitals]
	purses *replicate.StateReceiver[purse]
	sparks *replicate.EventReceiver[spark]

	network   *transport.Impaired
	peer      *replicate.Peer
	body      puck // on the host
	skipped   bool // the host does not play its inputs
	corrected float64
	err       error
}

func (g *game) walk(p puck, move push) (puck, reckon.Vec) {
	dt := 1 / float64(g.config.TickRate)
	p.Vel = p.Vel.Lerp(reckon.Vec{X: float64(move.X), Y: float64(move.Y)}.Unit().Scale(6*width), min(20*dt, 1))
	p.Pos = p.Pos.Add(p.Vel.Scale(dt))
	return p, p.Vel
}

func newGame(t fataler, algorithm reckon.Algorithm, rate int) *game {
	g := &game{t: t, config: reckon.DefaultConfig(algorithm).InUnits(width), tick: reckon.Tick(0).Add(-3 * rate)} // the ticks wrap
	g.config.TickRate = rate
	h, err := replicate.NewHost(g.config)
	must(t, err)
	g.Host, g.moves, g.aims, g.pokes = h, replicate.PlayMoves(h, g.walk), replicate.ReceiveStance[aim](h), replicate.ReceiveActions[poke](h)
	g.vitals, g.purses, g.sparks = replicate.SendStates[vitals](h), replicate.SendStates[purse](h), replicate.SendEvents[spark](h)
	g.purses.Private = true
	return g
}

// join opens the client's channels in another order than the host's.
func (g *game) join(network transport.Conditions, seed uint64) *player {
	near, far := transport.Loopback()
	if g.wrap != nil {
		near, far = g.wrap(near, far)
	}
	p := &player{network: transport.Impair(near, network, seed<<8+uint64(len(g.players)))}
	var err error
	p.peer, err = g.Join(far)
	must(g.t, err)
	p.peer.Self, p.body.Pos.X = reckon.ID(len(g.players)), float64(len(g.players))
	p.Client, err = replicate.NewClient(g.config, p.network)
	must(g.t, err)
	p.sparks, p.purses, p.vitals = replicate.ReceiveEvents[spark](p.Client), replicate.ReceiveStates[purse](p.Client), replicate.ReceiveStates[vitals](p.Client)
	p.pokes, p.aim, p.moves = replicate.SendActions[poke](p.Client), replicate.SendStance[aim](p.Client), replicate.Predict(p.Client, g.walk)
	p.moves.Reconciled = func(fix replicate.Correction[puck]) {
		if !fix.Reborn {
			p.corrected += fix.Miss
		}
	}
	g.players = append(g.players, p)
	return p
}

func (g *game) step() {
	g.ticks++
	g.now = time.Duration(g.ticks) * time.Second / time.Duration(g.config.TickRate)
	g.Poll(g.now)
	g.things = append(g.things[:0], g.others...)
	for _, p := range g.players {
		if p.peer.Err() != nil {
			continue
		}
		if !g.Paused && !p.skipped {
			p.body = g.moves.Play(p.peer, p.body).Body
			g.pokes.Play(p.peer, func(action poke, _ replicate.ActionNumber) bool {
				if g.onPoke != nil {
					g.onPoke(p, action)
				}
				return true
			})
		}
		g.things = append(g.things, reckon.Thing{ID: p.peer.Self, Life: p.body.Life, Pos: p.body.Pos, Vel: p.body.Vel, Width: width})
	}
	if !g.Paused {
		g.tick++
	}
	must(g.t, g.Step(g.now, g.tick, g.things))
	for _, p := range g.players {
		p.err = p.Step(g.now)
	}
}

// run calls each before every step.
func (g *game) run(length time.Duration, each ...func()) {
	for end := g.now + length; g.now < end; g.step() {
		for _, f := range each {
			f()
		}
	}
}
