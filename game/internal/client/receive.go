package client

import (
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
)

func (c *Client) readGame(packet []byte) error {
	conn := c.conn
	seq, payload, err := conn.link.Open(c.now, packet)
	if err != nil {
		return err
	}
	conn.heard, conn.answered = c.now, true
	for message, ok := conn.link.Message(); ok; message, ok = conn.link.Message() {
		if err := c.readMessage(message); err != nil {
			c.stats.Dropped[err.Error()]++
		}
	}
	if !conn.ready {
		return nil
	}
	state := &c.state
	if err := state.Parse(payload, conn.newest); err != nil {
		return err
	}
	if state.Tick.Since(conn.newest) >= 0 {
		if conn.paused && !state.Paused {
			conn.clock = link.Clock{}
		}
		conn.newest, conn.paused = state.Tick, state.Paused
	}
	if conn.paused {
		c.status, c.err = Playing, nil // no stream starts until the pause ends
	}
	if !state.Streaming {
		return nil
	}
	if c.next != nil && state.Epoch == c.setup.Epoch {
		c.receiver, c.epoch, c.next = c.next, state.Epoch, nil
		c.status, c.err = Playing, nil
	}
	if c.receiver == nil || state.Epoch != c.epoch {
		return nil // overtaken by a newer epoch
	}
	c.correct(state.Own, state.Tick)
	c.takeLooks(state.Looks, state.Tick)
	c.takeEffects(state.Effects)
	if len(state.Positions) == 0 {
		return nil
	}
	c.stats.PayloadBytes += len(state.Positions)
	if c.receiver.Read(reckon.Packet(seq), state.Tick, state.Positions) != nil {
		return protocol.ErrMalformed
	}
	return nil
}

func (c *Client) readMessage(data []byte) error {
	message, err := protocol.Decode(data)
	if setup, ok := message.(*protocol.Setup); ok {
		return c.takeSetup(setup)
	}
	switch m := message.(type) {
	case nil:
		return err
	case *protocol.Player:
		if was := c.players[m.ID].Name; m.ID == c.interest.Eye && was != "" && was != m.Name {
			c.observeAs(world.Nobody) // the ID is now nobody's, or a stranger's
		}
		c.players[m.ID] = Player{Player: *m}
	case *protocol.Standings:
		c.round = m.Round
		for _, score := range m.Scores {
			c.players[score.ID].Tally, c.players[score.ID].RTT = score.Tally, score.RTT
		}
	case *protocol.Kill:
		c.kills = append(c.kills, *m)
	case *protocol.Summary:
		c.summary = m
	case *protocol.Notice:
		if m.ScriptError {
			c.scriptError = m.Text
		} else {
			c.notices = append(c.notices, m.Text)
		}
	default:
		return protocol.ErrMalformed
	}
	return nil
}

// takeSetup prepares the next epoch. With a level it is a new round, and all else starts afresh too.
func (c *Client) takeSetup(setup *protocol.Setup) error {
	conn, sameRound := c.conn, setup.Level == nil
	if !sameRound {
		level := new(levels.Level)
		if level.UnmarshalBinary(setup.Level) != nil {
			return protocol.ErrMalformed
		}
		next := newMatch(level, setup.Tick)
		if conn.ready {
			next.scriptError = c.scriptError
		}
		c.match, setup.Level = next, nil
	} else if !conn.ready {
		return protocol.ErrMalformed
	}
	setup.Reckon.Move = c.terrain.SlideOnWalls
	receiver, err := reckon.NewReceiver(setup.Reckon)
	if err != nil {
		return protocol.ErrMalformed
	}
	if sameRound && c.setup.You == world.Nobody && setup.You != world.Nobody {
		c.observeAs(world.Nobody) // a spectator who joins in needs the finest band round itself
	}
	if setup.You != c.setup.You {
		c.own = ownAvatar{}
	}
	c.setup, c.next = *setup, receiver
	if !conn.ready {
		conn.ready, conn.base, conn.newest = true, setup.Tick, setup.Tick
	}
	return nil
}

func (c *Client) takeLooks(looks []protocol.Look, sent world.Tick) {
	for _, look := range looks {
		known := &c.looks[look.ID]
		if known.faced && sent.Since(known.turned) < 0 {
			look.Facing = known.Facing
		} else {
			known.Facing, known.turned, known.faced = look.Facing, sent, true
		}
		if look.Turn || known.ever && sent.Since(known.sent) < 0 {
			continue
		}
		if !known.ever || look.Life != known.Life {
			known.aim = look.Facing.Angle()
		}
		known.Look, known.sent, known.ever = look, sent, true
		c.terrain.SetDoor(look.ID, look.Active)
	}
}
