package client

import "deadreckon/game/internal/world"

// observer returns the avatar whose rings apply, or Nobody, and the place that they centre on.
func (c *Client) observer() (world.ID, world.Vec) {
	id := c.Setup.You
	if c.Player(c.Interest.Eye).Name != "" && (id == world.Nobody || c.Setup.Debug) {
		id = c.Interest.Eye
	}
	switch {
	case id == world.Nobody:
	case id == c.Setup.You && c.own.known:
		return id, c.own.shown
	case int(id) < len(c.copies) && c.copies[id] != nil:
		return id, c.copies[id].to
	}
	return id, world.Middle()
}

// NextObserver watches as the next avatar, and after the last as oneself again.
func (c *Client) NextObserver() {
	for id := c.Interest.Eye + 1; id < world.MaxAvatars; id++ { // Nobody wraps to 0
		if c.Roster[id].Name != "" && id != c.Setup.You {
			c.observeAs(id)
			return
		}
	}
	c.observeAs(world.Nobody)
}

func (c *Client) observeAs(eye world.ID) {
	interest := c.Interest
	interest.Eye = eye
	c.SetInterest(interest)
}
