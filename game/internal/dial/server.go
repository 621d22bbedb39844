package dial

import (
	"net/netip"
	"net/url"
	"regexp"
	"strings"

	"deadreckon/game/internal/room"
	"deadreckon/net/connect"
)

// ParseServer is Parse for a server of rooms, where a public name alone means HTTPS.
func ParseServer(typed string) (Address, error) {
	address, err := Parse(typed)
	return address.Server(), err
}

// Server returns the address of a server of rooms itself, with no room.
func (a Address) Server() Address { return a.InRoom("") }

// InRoom returns the address of a room on this server.
func (a Address) InRoom(code room.Code) Address {
	a, _ = a.OverHTTPS()
	a.Room = code
	return a
}

var (
	publicName = regexp.MustCompile(`(?i)^([\w-]+\.)+[a-z][\w-]*\.?/?($|[?#])`)
	localName  = regexp.MustCompile(`(?i)\.(local|lan|home|arpa|internal|localdomain|localhost)\.?/?($|[?#])`)
)

// bareName returns what was typed if it is a public name with no scheme, port or path, and otherwise "".
func bareName(typed string) string {
	if name := publicName.FindString(strings.TrimSpace(typed)); !localName.MatchString(name) {
		return strings.TrimRight(name, "/?#")
	}
	return ""
}

// OverHTTPS returns the other thing that a public name with no port can mean, if that is what was typed.
func (a Address) OverHTTPS() (_ Address, other bool) {
	secure, err := connect.Parse("https://"+a.bareName, 0)
	if query, _ := a.Extras(); err != nil || query.Has("fingerprint") { // a key is for the host's own port
		return a, false
	}
	a.Address, a.bareName = secure, ""
	return a, true
}

// Link returns the link to a room, which a browser can open too.
func (a Address) Link() string {
	link := a.String()
	if rest, ok := strings.CutPrefix(link, "ws"); ok {
		return "http" + rest
	}
	return link
}

// IsLoopback reports whether the address means another machine to everyone else.
func (a Address) IsLoopback() bool {
	page, err := url.Parse(a.URL("/"))
	if err != nil {
		return false
	}
	ip, _ := netip.ParseAddr(page.Hostname())
	return ip.IsLoopback() || ip.IsUnspecified() || strings.HasSuffix("."+strings.ToLower(page.Hostname()), ".localhost")
}
