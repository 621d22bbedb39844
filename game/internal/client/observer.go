package client

import "deadreckon/game/internal/world"

// observer returns the avatar whose rings apply, or Nobody, and the place that they centre on.
func (c *Client) observer() (world.ID, world.Vec) {
	id := c.Setup.You
	if c.Player(c.Interest.Eye).Name != "" && (id == world.Nobody || c.Setup.Debug || c.Player(id).Out) {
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
		if c.watchable(id) {
			c.observeAs(id)
			return
		}
	}
	c.observeAs(world.Nobody)
}

func (c *Client) watchable(id world.ID) bool {
	return c.Player(id).Name != "" && !c.Player(id).Out && id != c.Setup.You
}

// watchWhileOut has an eliminated player watch someone who is still in: a friend, or else their killer, or else anyone.
func (c *Client) watchWhileOut() {
	you, wasOut := c.Player(c.Setup.You), c.out
	if c.out = you.Out; wasOut && !c.out {
		c.observeAs(world.Nobody)
	}
	if !c.out || c.watchable(c.Interest.Eye) {
		return
	}
	choice, best := world.Nobody, -1
	for id := range world.ID(world.MaxAvatars) {
		rank := 0
		if !you.Team.Opposes(c.Player(id).Team) {
			rank = 2
		} else if id == c.killer {
			rank = 1
		}
		if rank > best && c.watchable(id) {
			choice, best = id, rank
		}
	}
	c.observeAs(choice)
}

func (c *Client) observeAs(eye world.ID) {
	interest := c.Interest
	interest.Eye = eye
	c.SetInterest(interest)
}
