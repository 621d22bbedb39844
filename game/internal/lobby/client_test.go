//go:build !js

package lobby

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"deadreckon/game/internal/dial"
)

func answering(t *testing.T, status int, body string) dial.Address {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		io.WriteString(w, body)
	}))
	t.Cleanup(site.Close)
	server, err := dial.ParseServer(site.URL)
	if err != nil {
		t.Fatal(err)
	}
	return server
}

func TestEveryWrongAnswerHasPlainWords(t *testing.T) {
	for _, c := range []struct {
		status     int
		body, want string
	}{
		{503, `{"error": "this server is full"}`, "this server is full"},
		{405, "Method Not Allowed", "is not a server of rooms"},
		{200, "<!doctype html>", "is not a server of rooms"},
		{200, `{"code": "kick #1"}`, "is not a server of rooms"},
		{502, "<h1>Bad Gateway</h1>", "error 502"},
	} {
		if _, err := Open(answering(t, c.status, c.body), Request{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%d %s gives %v", c.status, c.body, err)
		}
	}
}

func TestAListIsMadeSafeToShow(t *testing.T) {
	list, err := Rooms(answering(t, 200, `{"rooms": [{"code": "nonsense"}, {"code": "tiger-maple-radio-482", "mode": "a\nb"}]}`))
	if err != nil || len(list.Rooms) != 1 || strings.Contains(string(list.Rooms[0].Mode), "\n") {
		t.Errorf("%+v, error %v", list, err)
	}
}
