package connect

import (
	"encoding/hex"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
)

const (
	maxTyped         = 2000
	fingerprintBytes = 16
)

// isHost reports whether text has only the characters of a host's name or address.
func isHost(text string) bool {
	return text != "" && strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.:%-_") == ""
}

// Address is where a host is. It is for a game that checks, shows or stores an address before it dials.
type Address struct {
	base        url.URL // of the host's page; its path ends in a slash
	fingerprint string  // of the host's key, or "" to accept any

	query, fragment string // of the link, still escaped

	noUDPUntil *atomic.Int64 // a Unix time; copies share it, so that rejoining does not wait for UDP again
}

// Parse reads HOST:PORT, or a link to a host's page. In a browser, "" means the host that
// served the page. A HOST alone gets defaultPort, or is a mistake if that is 0.
func Parse(typed string, defaultPort uint16) (Address, error) {
	if typed = strings.TrimSpace(typed); typed == "" {
		if typed = ownPage(); typed == "" {
			return Address{}, errors.New("give the host's address, such as 192.168.1.20:7777, or its link")
		}
	}
	if len(typed) > maxTyped {
		return Address{}, fmt.Errorf("an address is at most %d bytes long", maxTyped)
	}
	typed, fragment, _ := strings.Cut(typed, "#") // so that no error repeats a secret
	link, bare := typed, !strings.Contains(typed, "://")
	if ip, err := netip.ParseAddr(strings.Trim(typed, "[]")); err == nil && ip.Is6() {
		link = "[" + strings.Replace(ip.String(), "%", "%25", 1) + "]"
	}
	if bare {
		link = "http://" + link
	}
	u, err := url.Parse(link)
	if err != nil || !isHost(u.Hostname()) || u.User != nil {
		return Address{}, fmt.Errorf("%q is not an address, such as 192.168.1.20:7777, or a link", typed)
	}
	if !slices.Contains([]string{"http", "https", "ws", "wss"}, u.Scheme) {
		return Address{}, fmt.Errorf("a link starts with http, https, ws or wss, not %q", u.Scheme)
	}
	if port, err := strconv.ParseUint(u.Port(), 10, 16); u.Port() != "" && (err != nil || port == 0) {
		return Address{}, fmt.Errorf("a port is a number from 1 to 65535, not %s", u.Port())
	}
	a := Address{base: url.URL{Scheme: u.Scheme, Host: strings.TrimSuffix(u.Host, ":"), Path: folder(u)}, query: u.RawQuery, fragment: fragment, noUDPUntil: new(atomic.Int64)}
	a.fingerprint = strings.ToLower(u.Query().Get("fingerprint"))
	if digits, err := hex.DecodeString(a.fingerprint); u.Query().Has("fingerprint") && (err != nil || len(digits) != fingerprintBytes) {
		return Address{}, fmt.Errorf("the link's fingerprint should be %d hexadecimal digits; copy the whole link again", 2*fingerprintBytes)
	}
	if bare && u.Port() == "" && a.base.Path == "/" {
		if defaultPort == 0 {
			return Address{}, fmt.Errorf("%q needs the host's port, as in %s:7777", a.base.Host, a.base.Host)
		}
		a.base.Host += ":" + strconv.Itoa(int(defaultPort))
	}
	return a, nil
}

// folder returns the path under which the host answers.
func folder(link *url.URL) string {
	p := path.Clean("/" + link.Path)
	endpoint := strings.HasSuffix(p, ".html") || strings.HasPrefix(link.Scheme, "ws") && path.Base(p) == "ws"
	if endpoint && !strings.HasSuffix(link.Path, "/") {
		p = path.Dir(p)
	}
	return strings.TrimSuffix(p, "/") + "/"
}

// direct reports whether the address names the host's own port, rather than a proxy's.
func (a Address) direct() bool {
	return a.base.Scheme == "http" && a.base.Port() != "" && a.base.Path == "/"
}

// String returns a short text that Parse reads as the same host, with the same key. It leaves out the rest of a link.
func (a Address) String() string {
	link := a.base
	if a.fingerprint != "" {
		link.RawQuery = strings.TrimPrefix(link.RawQuery+"&fingerprint="+a.fingerprint, "&")
	}
	if link.RawQuery == "" {
		return a.Label()
	}
	return link.String()
}

// WithQuery returns the address with a query that its requests carry, so that a proxy can choose among hosts by it. Its String has the query too.
func (a Address) WithQuery(query url.Values) Address {
	a.base.RawQuery = query.Encode()
	return a
}

// URL returns the http or https address of one of the host's routes, such as "status".
func (a Address) URL(route string) string {
	u := a.base.JoinPath(route)
	u.Scheme = strings.Replace(u.Scheme, "ws", "http", 1)
	return u.String()
}

// Label returns the shortest text that names the host, for showing.
func (a Address) Label() string {
	if a.direct() && !strings.Contains(a.base.Host, "%") {
		return a.base.Host
	}
	a.base.RawQuery = ""
	return a.base.String()
}

// Place returns the host, port and path, which are the same in every link to one host, whatever its scheme or key.
func (a Address) Place() string { return a.base.Host + a.base.Path }

// Extras returns the link's query, and what follows its # as it was written. A game may put its own values in either.
func (a Address) Extras() (query url.Values, fragment string) {
	query, _ = url.ParseQuery(a.query) // a malformed pair is left out
	return query, a.fragment
}

// Link returns the link to share for a host at HOST:PORT whose key has a fingerprint.
func Link(hostPort, fingerprint string) string {
	link := url.URL{Scheme: "http", Host: hostPort, Path: "/", RawQuery: "join=1&fingerprint=" + url.QueryEscape(fingerprint)}
	return link.String()
}
