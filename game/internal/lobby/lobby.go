// Package lobby is how a player finds or opens a room on a server: the JSON of
// the routes under /rooms, which both sides share, and a client for them.
package lobby

import (
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// The routes, under the server's page. A server without -rooms has none of them.
const (
	// RoomsRoute answers GET with a List. To POST, it takes a Request and answers with Opened.
	RoomsRoute = "rooms"
	// QuickRoute takes a POST of a Request, of which it reads only the owner. It answers with
	// Opened, for the fullest public room that has a place, or else for a new one.
	QuickRoute = "rooms/quick"
	// ModRoute takes a POST of a ModChange, with the room's code as "room" in the query, where a proxy can see it. It answers with Opened.
	ModRoute = "rooms/mod"
)

// Setup is the match that a room starts with. What is left out is the server's own choice.
type Setup struct {
	Mode      world.Mode       `json:"mode,omitempty"`
	Level     string           `json:"level,omitempty"` // the first
	Bots      *int             `json:"bots,omitempty"`
	Skill     string           `json:"skill,omitempty"`
	Drones    int              `json:"drones,omitempty"` // a number to keep up, in a mode that has drones
	Goal      int              `json:"goal,omitempty"`
	Seconds   int              `json:"seconds,omitempty"` // of a round
	Pace      world.Pace       `json:"pace,omitempty"`
	Algorithm reckon.Algorithm `json:"algorithm,omitempty"`
}

// Request asks for a room.
type Request struct {
	Setup
	Public bool `json:"public,omitempty"`
	// Owner is who runs the room. It is no secret, since joining as that person takes one. With none, the first to join does.
	Owner room.PersonID `json:"owner,omitempty"`
	Mod   *Mod          `json:"mod,omitempty"` // whose modes and maps the Setup may name
}

// Mod is a mod on its way to a server.
type Mod struct {
	Name string `json:"name"`
	Zip  []byte `json:"zip"`
}

// ModChange has an open room play a mod, or with nil none.
type ModChange struct {
	Ticket string `json:"ticket"` // the owner's, from the room
	Mod    *Mod   `json:"mod,omitempty"`
}

// Opened is a room to join.
type Opened struct {
	Code room.Code `json:"code"`
	// Link is by the name that the server was asked under. If that is loopback, it is by one that others can reach, if there is one.
	Link string `json:"link"`
}

// List is the public rooms that can be joined, fullest first.
type List struct {
	Rooms []Listed `json:"rooms"`
}

// Listed is a public room.
type Listed struct {
	Code    room.Code  `json:"code"`
	Mode    world.Mode `json:"mode"`
	Level   string     `json:"level"`
	Players int        `json:"players"` // people, not bots
	Places  int        `json:"places"`
	Modded  bool       `json:"modded,omitempty"` // its owner has brought a mod, and so has named the mode and the level
}

// Problem is the answer to a request that is refused.
type Problem struct {
	Text string `json:"error"` // for the person
}

func (p Problem) Error() string { return p.Text }
