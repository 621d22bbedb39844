//go:build !js

package connect

import (
	"strings"
	"testing"
)

func TestParseReadsWhatPeopleTypeAndPaste(t *testing.T) {
	for _, c := range []struct {
		typed, want string
		udp         bool
	}{
		{"192.0.2.7", "192.0.2.7:7777", true},
		{" den.example:9000\n", "den.example:9000", true},
		{"den.example:", "den.example:7777", true},
		{"::1", "[::1]:7777", true},
		{"[2001:db8::7]", "[2001:db8::7]:7777", true},
		{"[2001:db8::7]:80", "[2001:db8::7]:80", true},
		{"fe80::1%eth0", "http://[fe80::1%25eth0]:7777/", true},
		{"192.0.2.7:7777/?join=1", "192.0.2.7:7777", true},
		{"HTTP://192.0.2.7:7777/index.html?join=1#password=a%26b+c", "192.0.2.7:7777", true},
		{"http://den.example/?password=x", "http://den.example/", false},
		{"den.example/play", "http://den.example/play/", false},
		{"https://den.example/games/dr/?join=1", "https://den.example/games/dr/", false},
		{"ws://127.0.0.1:7777/ws", "ws://127.0.0.1:7777/", false},
	} {
		a, err := Parse(c.typed, 7777)
		if err != nil || a.String() != c.want || a.direct() != c.udp {
			t.Errorf("%q: %v, udp %v, error %v", c.typed, a, a.direct(), err)
		}
	}
}

func TestParseNamesTheMistake(t *testing.T) {
	for typed, want := range map[string]string{
		"":                              "give the host's address",
		"two words":                     "is not an address",
		"den.example:http":              "is not an address",
		":7777":                         "is not an address",
		"den.example:70000":             "from 1 to 65535",
		"den.example:0":                 "from 1 to 65535",
		"den.example/?fingerprint=12ab": "copy the whole link",
		"ftp://den.example":             `not "ftp"`,
		strings.Repeat("x", 3000):       "at most 2000",
	} {
		if _, err := Parse(typed, 7777); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: error %v, want %q", typed, err, want)
		}
	}
}

// Recent addresses are stored as text, so that text must name the same host again.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{"::1", "a:1", "https://a/b/c.html?x#password=y", "ws://a/ws/ws"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		a, err := Parse(typed, 7777)
		if err != nil || len(a.String()) > maxTyped {
			return
		}
		if again, err := Parse(a.String(), 0); err != nil || again.base != a.base || again.fingerprint != a.fingerprint {
			t.Fatalf("%q is %q, which reads as %q, error %v", typed, a, again, err)
		}
	})
}

func TestExtrasAreKeptOutOfTheTextAndThePlace(t *testing.T) {
	a, err := Parse("wss://den.example:9000/play/ws?team=red%21#a+b%20c", 0)
	query, fragment := a.Extras()
	if err != nil || query.Get("team") != "red!" || fragment != "a+b%20c" || a.String() != "wss://den.example:9000/play/" || a.Place() != "den.example:9000/play/" {
		t.Errorf("%v at %q, with %v and %q, error %v", a, a.Place(), query, fragment, err)
	}
}
