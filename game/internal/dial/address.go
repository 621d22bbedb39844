// Package dial adds to package connect's addresses what only this game has:
// a default port, passwords in links, and a token for each host.
package dial

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"deadreckon/net/connect"
)

// DefaultPort is where a host listens unless told otherwise.
const DefaultPort = 7777

// Address is where a host is. Its String leaves out the password.
type Address struct {
	connect.Address
	// Password comes from a link that ends in #password=…. If the link can also
	// be read as written out by hand, PlainPassword is that reading.
	Password, PlainPassword string
}

// Parse reads a host's name or address, with or without a port, or a link to its
// page. In a browser, "" and "1" mean the host that served the page.
func Parse(typed string) (Address, error) {
	if strings.TrimSpace(typed) == "1" { // from a link's ?join=1
		typed = ""
	}
	address, err := connect.Parse(typed, DefaultPort)
	if err != nil {
		return Address{}, err
	}
	query, fragment := address.Extras()
	password, plain := LinkPassword(fragment)
	return Address{address, cmp.Or(password, query.Get("password")), plain}, nil
}

// Token returns the token to give this host. Each host gets its own, made from
// the player's secret, so that no host can pose as the player to another.
func (a Address) Token(secret string) string {
	sum := sha256.Sum256([]byte(secret + " " + a.Place()))
	return hex.EncodeToString(sum[:16])
}
