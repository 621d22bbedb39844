package client

import (
	"reflect"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

// handlers says what the client does with each type of message. It does not change once main runs.
var handlers = map[reflect.Type]func(*Client, protocol.Message){}

// onMessage is called from init.
func onMessage[M protocol.Message](handle func(*Client, M)) {
	handlers[reflect.TypeFor[M]()] = func(c *Client, m protocol.Message) { handle(c, m.(M)) }
}

func init() {
	onMessage((*Client).takePlayer)
	onMessage((*Client).takeStandings)
	onMessage((*Client).takeNotice)
	onMessage((*Client).takeKillcam)
	onMessage(func(c *Client, change *protocol.Objectives) { change.Apply(&c.Objectives) })
	onMessage(func(c *Client, kill *protocol.Kill) { c.Kills = append(c.Kills, *kill) })
	onMessage(func(c *Client, summary *protocol.Summary) { c.Summary = summary })
}

// Tell sends the host a reliable message, if there is a pipe.
func (c *Client) Tell(m protocol.Message) {
	if c.conn == nil {
		return
	}
	if c.conn.wire.Send(protocol.Encode(m)) != nil {
		c.Stats.Dropped["unsent message"]++
	}
}

// takeMessage acts on a reliable message from the host.
func (c *Client) takeMessage(data []byte) error {
	m, err := protocol.Decode(data)
	if err != nil {
		return err
	}
	handle := handlers[reflect.TypeOf(m)]
	if handle == nil { // one that only clients send, or a Setup
		return protocol.ErrMalformed
	}
	handle(c, m)
	return nil
}

func (c *Client) takePlayer(player *protocol.Player) {
	old, watching := &c.Roster[player.ID], player.ID == c.Interest.Eye
	same := old.Name != "" && player.Name != ""
	switch {
	case c.watched != "" && player.Name == c.watched:
		c.watched = ""
		c.observeAs(player.ID)
	case watching && !same && (old.Name != "" || c.watched != ""):
		c.observeAs(world.Nobody)
	}
	if !same {
		*old = display.Player{}
	}
	old.Player = *player
}

func (c *Client) takeStandings(standings *protocol.Standings) {
	c.Round, c.watched = standings.Round, "" // they follow a new round's players
	for _, score := range standings.Scores {
		c.Roster[score.ID].Tally, c.Roster[score.ID].RTT = score.Tally, score.RTT
	}
}

func (c *Client) takeNotice(notice *protocol.Notice) {
	if notice.ScriptError {
		c.ScriptError = notice.Text
	} else {
		c.Notices = append(c.Notices, notice.Text)
	}
}

// takeKillcam answers with where this screen had the avatar when it died, for the host's demo.
func (c *Client) takeKillcam(killcam *protocol.Killcam) {
	c.Killcam, c.killer = killcam, killcam.Killer
	if at, known := c.OwnPath.At(killcam.Tick); known {
		c.Tell(&protocol.LastSeen{At: at})
	}
}
