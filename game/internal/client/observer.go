package client

import "deadreckon/game/internal/world"

// Observer returns the avatar whose rings apply, or Nobody, and the place that they centre on.
func (c *Client) Observer() (world.ID, world.Vec) {
	id := c.setup.You
	if c.Player(c.interest.Eye).Name != "" && (id == world.Nobody || c.setup.Debug) {
		id = c.interest.Eye
	}
	switch {
	case id == world.Nobody:
	case id == c.setup.You && c.own.known:
		return id, c.own.shown
	case int(id) < len(c.copies) && c.copies[id] != nil:
		return id, c.copies[id].to
	}
	return id, world.Middle()
}

// NextObserver watches as the next avatar, and after the last as oneself again.
func (c *Client) NextObserver() {
	for id := c.interest.Eye + 1; id < world.MaxAvatars; id++ { // Nobody wraps to 0
		if c.players[id].Name != "" && id != c.setup.You {
			c.observeAs(id)
			return
		}
	}
	c.observeAs(world.Nobody)
}

func (c *Client) observeAs(eye world.ID) {
	interest := c.interest
	interest.Eye = eye
	c.SetInterest(interest)
}
