package client

import (
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
	"deadreckon/net/transport"
)

// channels are the client's ends of the game's.
type channels struct {
	moves   *replicate.Prediction[protocol.Move, protocol.Own]
	stance  *replicate.StanceSender[protocol.Stance]
	shots   *replicate.ActionSender[protocol.Shot]
	looks   *replicate.StateReceiver[protocol.Look]
	effects *replicate.EventReceiver[protocol.Effect]

	projectiles *replicate.Projectiles
}

func newWire(pipe transport.Pipe) *replicate.Client {
	wire, _ := replicate.NewClient(reckon.DefaultConfig(reckon.EPADR), pipe) // the host sends its own
	wire.Timeout = protocol.Timeout
	return wire
}

func (c *Client) dial() *connection {
	pipe := c.options.Dial()
	wire := newWire(pipe)
	wire.Dropped, wire.OnSetup, wire.OnCopy = c.Stats.Dropped, c.takeSetup, c.takeCopy
	wire.Hello = func() []byte { return c.hello().Bytes() }
	wire.OnMessage = func(data []byte) { c.noteDrop(c.takeMessage(data)) }
	wire.OnPost = func(data []byte) { c.noteDrop(c.takePost(data)) }
	wire.FreePost = isTruthPost
	replicate.ReceiveExtras(wire, c.takeExtra)
	conn := &connection{pipe: pipe, wire: wire, profile: c.profile(), channels: channels{
		moves:   replicate.Predict(wire, c.walk),
		stance:  replicate.SendStance[protocol.Stance](wire),
		shots:   replicate.SendActions[protocol.Shot](wire),
		looks:   replicate.ReceiveStates[protocol.Look](wire),
		effects: replicate.ReceiveEvents[protocol.Effect](wire),

		projectiles: replicate.FlyProjectiles(wire),
	}}
	conn.projectiles.Reach = func(from, heading world.Vec, limit float64) float64 { return c.Terrain.Ray(from, heading, limit) }
	conn.moves.Slight, conn.moves.Reconciled, conn.looks.Changed = slightTurn, c.reconciled, c.takeLook
	replicate.ReceiveStates[protocol.Private](wire).Changed = c.takePrivate
	return conn
}

func (c *Client) noteDrop(err error) {
	if err != nil {
		c.Stats.Dropped[err.Error()]++
	}
}

func (c *Client) takePost(data []byte) error {
	switch {
	case len(data) == 0:
	case data[0] == protocol.ChallengePost:
		return c.readChallenge(data[1:])
	case data[0] == protocol.TruthPost:
		return c.readTruth(data[1:])
	case data[0] == protocol.ReportPost:
		return c.readReport(data[1:])
	}
	return protocol.ErrMalformed
}

// takeSetup reads the game's note on a Setup. A new scene is a new round, and all else starts afresh too.
func (c *Client) takeSetup(s *replicate.Setup) error {
	note, _ := protocol.Decode(s.Note)
	setup, ok := note.(*protocol.Setup)
	if !ok || s.Self >= world.MaxAvatars && s.Self != world.Nobody {
		return protocol.ErrMalformed
	}
	serial := c.Setup.Serial
	if s.NewScene {
		level := new(levels.Level)
		if level.UnmarshalBinary(setup.Level) != nil {
			return protocol.ErrMalformed
		}
		next := display.Match{Level: level, Terrain: world.NewTerrain(level), Tick: s.Tick,
			Setup: protocol.Setup{You: world.Nobody}, Round: world.Round{Ends: s.Tick, Winner: world.Nobody}}
		if c.conn.wire.Joined() { // the clock runs on
			next.ScriptError, next.Tick, next.Fraction = c.ScriptError, c.Tick, c.Fraction
		}
		if c.out {
			c.observeAs(world.Nobody)
		}
		c.watched = c.Player(c.Interest.Eye).Name
		c.Match, c.roundState, setup.Level = next, new(roundState), nil
	} else if c.Setup.You == world.Nobody && s.Self != world.Nobody {
		c.observeAs(world.Nobody) // a spectator who joins in needs the finest band round itself
	}
	if s.Self != c.Setup.You {
		c.own, c.Weapon, c.Ammo, c.Return = ownAvatar{}, 0, world.Ammo{}, protocol.Return{}
	}
	s.Config.Move = c.Terrain.SlideOnWalls
	setup.Reckon, setup.You, setup.Serial = s.Config, s.Self, serial+1
	c.Setup = *setup
	return nil
}
