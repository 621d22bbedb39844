package client

import (
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

func init() {
	onMessage(func(c *Client, change *protocol.Objectives) { change.Apply(&c.objectives) })
}

// Objectives returns what the host's scripts show in this round. It is never nil.
func (c *Client) Objectives() *world.Objectives { return &c.objectives }
