package client

import (
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/net/link"
)

// sendEveryV1 is every second tick, with room for frames that come early.
const sendEveryV1 = 30 * time.Millisecond

// sendV1 is send for a host of wire version 1, which plays only the commands that it has heard.
func (c *Client) sendV1() {
	conn := c.conn
	if c.now-conn.sentAt < sendEveryV1 && !conn.fired {
		return
	}
	datagram, seq := conn.link.Begin(c.now, append(c.buffer[:0], protocol.GameChannel))
	in := c.gather(seq, link.MaxDatagram-len(datagram))
	var moves [protocol.MovesV1]protocol.Change
	for i := range moves {
		command := conn.command - protocol.Command(len(moves)-1-i)
		moves[i] = protocol.Change{Command: command, Move: conn.moves[uint8(command)]}
	}
	in.Changes = moves[:]
	c.post(in.AppendV1(datagram), len(datagram))
}
