package client

import "deadreckon/net/link"

// Stats are running totals since New, and the path as it is now.
type Stats struct {
	link.Stats
	Transport string // loopback, udp, webrtc or websocket

	Packets      int // game packets received
	WireBytes    int // of those, with UDP, IP and encryption
	PayloadBytes int // of those, others' positions
	DebugBytes   int // what overlays asked for, counted apart
	Updates      int // new lines for reckoned things

	HitsShown   int // instant hits on this screen
	HitsCounted int // instant hits that the host has confirmed
	Disconnects int
	Dropped     map[string]int // by reason; the client's own map
}

// Stats returns the totals.
func (c *Client) Stats() Stats {
	stats := c.stats
	if c.conn != nil {
		stats.Stats, stats.Transport = c.conn.link.Stats(), c.conn.pipe.Info().Kind
	}
	return stats
}
