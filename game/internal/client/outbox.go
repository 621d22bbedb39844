package client

import (
	"slices"
	"time"

	"deadreckon/game/internal/room"
)

const (
	maxUnsaid = 32
	// stalledAfter is the silence after which the player is told that a line waits.
	stalledAfter = time.Second
)

// outbox keeps lines of chat until the host has taken them, so that a break loses none and doubles none.
type outbox struct {
	lines  []unsaid
	serial int           // of the last that was sent
	nextAt time.Duration // when another may go
}

type unsaid struct {
	room.Say      // its serial is 0 until it is sent on the present pipe
	late     bool // it has waited out a break
}

func init() {
	onMessage(func(c *Client, taken *room.SayAck) { c.outbox.drop(taken.Serial) })
}

func (o *outbox) drop(taken int) {
	o.lines = slices.DeleteFunc(o.lines, func(line unsaid) bool { return line.Serial != 0 && line.Serial <= taken })
}

// resume follows the first Welcome on a pipe, which says how far the host had got with its member.
func (o *outbox) resume(taken int, sameMember bool) {
	if sameMember {
		o.drop(taken)
	}
	o.serial = max(o.serial, taken)
	for i := range o.lines {
		o.lines[i].Serial, o.lines[i].late = 0, true
	}
}

func (c *Client) queueChat(say room.Say) {
	if len(c.outbox.lines) == maxUnsaid {
		c.reply("Not sent, as too many lines are waiting: " + say.Text)
		return
	}
	// In a stall it stays here, since the host would take a pile of lines for talking too fast.
	late := c.stalled()
	if late {
		c.reply("Waiting for the host: " + say.Text)
	}
	c.outbox.lines = append(c.outbox.lines, unsaid{say, late})
	c.sendChat()
}

func (c *Client) stalled() bool { return !c.welcomed() || c.conn.wire.Stats().Silence > stalledAfter }

// sendChat sends the lines that wait. Those that are late go at the pace that the host allows.
func (c *Client) sendChat() {
	o := &c.outbox
	for i := range o.lines {
		line := &o.lines[i]
		if line.Serial != 0 {
			continue
		}
		if c.stalled() || line.late && c.now < o.nextAt {
			return
		}
		o.serial++
		line.Serial, o.nextAt = o.serial, c.now+room.ChatEvery
		c.Tell(&line.Say)
	}
}
