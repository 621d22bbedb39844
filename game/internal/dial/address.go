// Package dial adds to package connect's addresses what only this game has:
// a default port, rooms and passwords in links, and a token for each host.
package dial

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net/url"
	"strings"

	"deadreckon/game/internal/room"
	"deadreckon/net/connect"
	"deadreckon/net/transport"
)

// DefaultPort is where a host listens unless told otherwise.
const DefaultPort = 7777

// Address is where a host is. Its String leaves out the password.
type Address struct {
	connect.Address
	// Room is the room that a link names, on a server of rooms.
	Room room.Code
	// Password comes from a link that ends in #password=…. If the link can also
	// be read as written out by hand, PlainPassword is that reading.
	Password, PlainPassword string

	bareName string // see OverHTTPS
}

// Parse reads a host's name or address, with or without a port, or a link to its
// page. In a browser, "" and "1" mean the host that served the page.
func Parse(typed string) (Address, error) {
	if strings.TrimSpace(typed) == "1" { // from a link's ?join=1
		typed = ""
	}
	if _, err := room.ParseCode(typed); err == nil { // as a name, it would be sent to DNS
		return Address{}, errors.New("that is a room's code, not an address; give it as -room, with its server as -join")
	}
	address, err := connect.Parse(typed, DefaultPort)
	if err != nil {
		return Address{}, err
	}
	query, fragment := address.Extras()
	password, plain := LinkPassword(fragment)
	parsed := Address{Address: address, Password: cmp.Or(password, query.Get("password")), PlainPassword: plain, bareName: bareName(typed)}
	if query.Get("room") != "" {
		code, err := room.ParseCode(query.Get("room"))
		return parsed.InRoom(code), err
	}
	return parsed, nil
}

// String returns a text that Parse reads as the same host and room. With a room, it is the link to share.
func (a Address) String() string { return a.routed().String() }

// Dial returns a pipe to the host. The hello must name the room too.
func (a Address) Dial() transport.Pipe { return a.routed().Dial() }

// routed names the room where a proxy in front of several servers can see it.
func (a Address) routed() connect.Address {
	if a.Room == "" {
		return a.Address
	}
	return a.WithQuery(url.Values{"room": {string(a.Room)}})
}

// Token returns the token to give this host. Each host gets its own, made from
// the player's secret, so that no host can pose as the player to another.
func (a Address) Token(secret string) string {
	sum := sha256.Sum256([]byte(secret + " " + a.Place()))
	return hex.EncodeToString(sum[:16])
}
