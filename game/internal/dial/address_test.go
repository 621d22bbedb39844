//go:build !js

package dial

import (
	"strings"
	"testing"
)

func TestParseReadsWhatPeopleTypeAndPaste(t *testing.T) {
	for _, c := range []struct {
		typed, want, password string
		udp                   bool
	}{
		{"192.0.2.7", "192.0.2.7:7777", "", true},
		{" den.example:9000\n", "den.example:9000", "", true},
		{"den.example:", "den.example:7777", "", true},
		{"::1", "[::1]:7777", "", true},
		{"[2001:db8::7]", "[2001:db8::7]:7777", "", true},
		{"[2001:db8::7]:80", "[2001:db8::7]:80", "", true},
		{"fe80::1%eth0", "http://[fe80::1%25eth0]:7777/", "", true},
		{"192.0.2.7:7777/?join=1", "192.0.2.7:7777", "", true},
		{"HTTP://192.0.2.7:7777/index.html?join=1#password=a%26b+c", "192.0.2.7:7777", "a&b c", true},
		{"http://den.example/?password=x", "http://den.example/", "x", false},
		{"den.example/play", "http://den.example/play/", "", false},
		{"https://den.example/games/dr/?join=1", "https://den.example/games/dr/", "", false},
		{"ws://127.0.0.1:7777/ws", "ws://127.0.0.1:7777/", "", false},
	} {
		a, err := Parse(c.typed)
		if err != nil || a.String() != c.want || a.Password != c.password || a.direct() != c.udp {
			t.Errorf("%q: %v, password %q, udp %v, error %v", c.typed, a, a.Password, a.direct(), err)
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
		if _, err := Parse(typed); err == nil || !strings.Contains(err.Error(), want) {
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
		a, err := Parse(typed)
		if err != nil || len(a.String()) > maxTyped {
			return
		}
		if again, err := Parse(a.String()); err != nil || again.base != a.base || again.fingerprint != a.fingerprint {
			t.Fatalf("%q is %q, which reads as %q, error %v", typed, a, again, err)
		}
	})
}

func TestALinkCarriesAnyPassword(t *testing.T) {
	const link = "http://192.0.2.7:7777/?join=1&fingerprint=00112233445566778899aabbccddeeff"
	for _, password := range []string{"a+b&c", "a+b", "a b", "x&name=y", "100%", "a%20b", "#1=é", "a;b", "a&"} {
		if a, err := Parse(WithPassword(link, password)); err != nil || a.Password != password || a.fingerprint == "" {
			t.Errorf("encoded, %q reads as %+v, error %v", password, a, err)
		}
		if a, err := Parse(link + "#password=" + password); err != nil || a.Password != password && a.PlainPassword != password {
			t.Errorf("written out, %q reads as %+v, error %v", password, a, err)
		}
	}
}

func TestAPasswordThatIsNoFormHasOneReading(t *testing.T) {
	for fragment, want := range map[string]string{"password=a+b&c": "a+b&c", "password=5%25%20off%": "5% off%", "password=sesame": "sesame", "top": ""} {
		if password, _ := LinkPassword(fragment); password != want {
			t.Errorf("%q gives %q, want %q", fragment, password, want)
		}
	}
}

func TestEachHostGetsItsOwnToken(t *testing.T) {
	token := func(typed, secret string) string {
		a, _ := Parse(typed)
		return a.Token(secret)
	}
	if mine := token("den.example", "s"); mine != token("http://den.example:7777/?join=1#password=x", "s") || mine == token("den.example:7778", "s") || mine == token("den.example", "t") {
		t.Error("a token should depend on the host and the secret, and on nothing else")
	}
}

func TestAFingerprintIsNeverSilentlyIgnored(t *testing.T) {
	a, _ := Parse("ws://127.0.0.1:7777/?fingerprint=00112233445566778899aabbccddeeff")
	if err := a.Dial().Err(); err == nil || !strings.Contains(err.Error(), "cannot check") {
		t.Errorf("dialling gives %v", err)
	}
}
