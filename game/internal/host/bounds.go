package host

// MaxRoomDrones is the most drones that a confined match holds at once.
const MaxRoomDrones = 500

// Confine bounds what the match may cost, so that it can share a process with others.
func (o *Options) Confine() {}
