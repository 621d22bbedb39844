// Package dial turns what a person types or pastes into a pipe to a host. The
// same text works on the desktop and in a browser, each by its best transport.
package dial

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
)

// DefaultPort is where a host listens unless told otherwise.
const DefaultPort = 7777

const (
	maxTyped         = 2000
	fingerprintBytes = 16
)

// isHost reports whether text has only the characters of a host's name or address.
func isHost(text string) bool {
	return text != "" && strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.:%-_") == ""
}

// Address is where a host is.
type Address struct {
	// Password comes from a link that ends in #password=…. If the link can also
	// be read as written out by hand, PlainPassword is that reading.
	Password, PlainPassword string

	base        url.URL // of the host's page; its path ends in a slash
	fingerprint string  // of the host's key, or "" to accept any
}

// Parse reads a host's name or address, with or without a port, or a link to its
// page. In a browser, "" and "1" mean the host that served the page.
func Parse(typed string) (Address, error) {
	typed = strings.TrimSpace(typed)
	if typed == "" || typed == "1" {
		if typed = ownPage(); typed == "" {
			return Address{}, errors.New("give the host's address, such as 192.168.1.20:7777, or its link")
		}
	}
	if len(typed) > maxTyped {
		return Address{}, fmt.Errorf("an address is at most %d bytes long", maxTyped)
	}
	typed, fragment, _ := strings.Cut(typed, "#") // so that no error repeats the password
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
	a := Address{base: url.URL{Scheme: u.Scheme, Host: strings.TrimSuffix(u.Host, ":"), Path: folder(u)}}
	a.Password, a.PlainPassword = LinkPassword(fragment)
	a.Password = cmp.Or(a.Password, u.Query().Get("password"))
	a.fingerprint = strings.ToLower(u.Query().Get("fingerprint"))
	if digits, err := hex.DecodeString(a.fingerprint); u.Query().Has("fingerprint") && (err != nil || len(digits) != fingerprintBytes) {
		return Address{}, fmt.Errorf("the link's fingerprint should be %d hexadecimal digits; copy the whole link again", 2*fingerprintBytes)
	}
	if bare && u.Port() == "" && a.base.Path == "/" {
		a.base.Host += ":" + strconv.Itoa(DefaultPort)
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

// String returns a short text that Parse reads as the same host, with the same key. It leaves out the password.
func (a Address) String() string {
	if a.fingerprint != "" {
		return a.base.String() + "?fingerprint=" + a.fingerprint
	}
	return a.Label()
}

// Token returns the token to give this host. Each host gets its own, made from
// the player's secret, so that no host can pose as the player to another.
func (a Address) Token(secret string) string {
	sum := sha256.Sum256([]byte(secret + " " + a.base.Host + a.base.Path))
	return hex.EncodeToString(sum[:16])
}

// Label returns the shortest text that names the host, for showing.
func (a Address) Label() string {
	if a.direct() && !strings.Contains(a.base.Host, "%") {
		return a.base.Host
	}
	return a.base.String()
}

// Link returns the link to share for a host at HOST:PORT whose key has a fingerprint.
func Link(hostPort, fingerprint string) string {
	link := url.URL{Scheme: "http", Host: hostPort, Path: "/", RawQuery: "join=1&fingerprint=" + url.QueryEscape(fingerprint)}
	return link.String()
}
