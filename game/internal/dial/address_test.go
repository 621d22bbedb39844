//go:build !js

package dial

import (
	"strings"
	"testing"
)

func TestParseAddsTheDefaultPortAndReadsThePassword(t *testing.T) {
	for _, c := range []struct{ typed, want, password string }{
		{"192.0.2.7", "192.0.2.7:7777", ""},
		{"HTTP://192.0.2.7:7777/index.html?join=1#password=a%26b+c", "192.0.2.7:7777", "a&b c"},
		{"http://den.example/?password=x", "http://den.example/", "x"},
	} {
		if a, err := Parse(c.typed); err != nil || a.String() != c.want || a.Password != c.password {
			t.Errorf("%q: %v, password %q, error %v", c.typed, a, a.Password, err)
		}
	}
}

func TestOneMeansThePagesOwnHostWhichADesktopLacks(t *testing.T) {
	if a, err := Parse(" 1 "); err == nil || !strings.Contains(err.Error(), "give the host's address") {
		t.Errorf("%v, error %v", a, err)
	}
}

func TestALinkCarriesAnyPassword(t *testing.T) {
	const link = "http://192.0.2.7:7777/?join=1&fingerprint=00112233445566778899aabbccddeeff"
	for _, password := range []string{"a+b&c", "a+b", "a b", "x&name=y", "100%", "a%20b", "#1=é", "a;b", "a&"} {
		if a, err := Parse(WithPassword(link, password)); err != nil || a.Password != password || !strings.Contains(a.String(), "fingerprint=") {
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

func TestACodeIsNeverTakenForAMachinesName(t *testing.T) {
	if address, err := Parse("Tiger-maple-radio-482"); err == nil {
		t.Errorf("it is read as %v", address)
	}
}
