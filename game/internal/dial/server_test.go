//go:build !js

package dial

import "testing"

func TestAPublicNameAloneIsAServerWithHTTPS(t *testing.T) {
	const key = "?fingerprint=00112233445566778899aabbccddeeff"
	for typed, want := range map[string]string{
		"play.example.com":                                    "https://play.example.com/",
		" Play.example.com/ ":                                 "https://Play.example.com/",
		"play.example.com/?room=tiger-maple-radio-482":        "https://play.example.com/",
		"http://play.example.com/?room=tiger-maple-radio-482": "http://play.example.com/",
		"play.example.com:7777":                               "play.example.com:7777",
		"play.example.com/" + key:                             "http://play.example.com:7777/" + key,
		"192.0.2.7":                                           "192.0.2.7:7777",
		"den":                                                 "den:7777",
		"den.local":                                           "den.local:7777",
	} {
		if server, err := ParseServer(typed); err != nil || server.String() != want {
			t.Errorf("%q gives %q and error %v, not %q", typed, server, err, want)
		}
	}
	if host, _ := Parse("play.example.com"); host.String() != "play.example.com:7777" {
		t.Errorf("with no room, the name is first tried as %s", host)
	}
}

func TestARoomsLinkOpensInABrowser(t *testing.T) {
	for _, c := range []struct {
		typed, link string
		loopback    bool
	}{
		{"wss://den.example/game/ws", "https://den.example/game/", false},
		{"192.0.2.7", "http://192.0.2.7:7777/", false},
		{"LOCALHOST:81", "http://LOCALHOST:81/", true},
		{"::1", "http://[::1]:7777/", true},
	} {
		server, _ := ParseServer(c.typed)
		if link := server.InRoom("tiger-maple-radio-482").Link(); link != c.link+"?room=tiger-maple-radio-482" || server.IsLoopback() != c.loopback {
			t.Errorf("%q gives %q; loopback is %v", c.typed, link, server.IsLoopback())
		}
	}
}
