//go:build !js

package server

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/lobby"
	"deadreckon/game/internal/mod"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/server/rooms"
	"deadreckon/net/connect"
)

// roomRoutes adds those that only a server of rooms has.
func (s *Server) roomRoutes(mux *http.ServeMux) {
	handle := func(method, route string, answer http.HandlerFunc) {
		mux.HandleFunc(method+" /"+route, func(w http.ResponseWriter, r *http.Request) { s.listener.FromWelcomePages(answer)(w, r) })
	}
	handle("GET", lobby.RoomsRoute, func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, http.StatusOK, s.rooms.List()) })
	handle("POST", lobby.RoomsRoute, s.opening(s.rooms.Open))
	handle("POST", lobby.QuickRoute, s.opening(func(request lobby.Request, from string) (room.Code, error) { return s.rooms.Quick(request.Owner, from) }))
	handle("POST", lobby.ModRoute, s.changeMod)
	for _, route := range []string{lobby.RoomsRoute, lobby.QuickRoute, lobby.ModRoute} { // for a page that says that it sends JSON
		handle("OPTIONS", route, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Access-Control-Allow-Headers", "Content-Type")
		})
	}
}

// opening answers a request for a room with its code and link.
func (s *Server) opening(open func(request lobby.Request, from string) (room.Code, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		serveRoom(s, w, r, open)
	}
}

func (s *Server) changeMod(w http.ResponseWriter, r *http.Request) {
	serveRoom(s, w, r, func(change lobby.ModChange, from string) (room.Code, error) {
		typed := r.URL.Query().Get("room")
		code, _ := room.ParseCode(typed) // ChangeMod says what is wrong with it
		return code, s.rooms.ChangeMod(typed, change, from)
	})
}

// serveRoom reads a request, and answers with the room that comes of it.
func serveRoom[T lobby.Request | lobby.ModChange](s *Server, w http.ResponseWriter, r *http.Request, act func(request T, from string) (room.Code, error)) {
	from := s.listener.Caller(r).String()
	if r.ContentLength < 0 || r.ContentLength > lobby.SmallBody {
		end, err := s.uploads.begin(w, from)
		if err != nil {
			refuse(w, err)
			return
		}
		defer end()
	}
	request, err := readRequest[T](r.Body)
	var code room.Code
	if err == nil {
		code, err = act(request, from)
	}
	if err != nil {
		refuse(w, err)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)                                            // so that the link can be copied from a terminal
	_ = encoder.Encode(lobby.Opened{Code: code, Link: s.roomLink(r, code)}) // fails only if the caller has gone
}

// readRequest takes an empty body for the usual room.
func readRequest[T lobby.Request | lobby.ModChange](body io.Reader) (request T, err error) {
	text, err := io.ReadAll(transform.NewReader(body, unicode.BOMOverride(transform.Nop)))
	switch {
	case errors.As(err, new(*http.MaxBytesError)):
		return request, fmt.Errorf("the body is too large; the zip of a mod that is sent may take %d KiB", mod.MaxPacked>>10)
	case errors.Is(err, os.ErrDeadlineExceeded):
		return request, errors.New("the upload took too long; try a faster connection, or a smaller mod")
	case err != nil:
		return request, errors.New("the upload was cut short; try again")
	case len(bytes.TrimSpace(text)) == 0:
		return request, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&request)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return request, fmt.Errorf("%s cannot be that %s", strings.TrimPrefix(wrong.Field, "Setup."), wrong.Value)
	}
	if _, after := decoder.Token(); err == nil && after != io.EOF {
		err = errors.New("more follows the object")
	}
	if err != nil {
		return request, fmt.Errorf(`the body should be JSON such as {"mode": "horde", "level": "foundry", "bots": 3, "public": true}, but: %.100s`, strings.TrimPrefix(err.Error(), "json: "))
	}
	return request, nil
}

func refuse(w http.ResponseWriter, err error) {
	status := http.StatusBadRequest
	switch refusal, _ := errors.AsType[rooms.Refusal](err); refusal.Cause {
	case rooms.Gone:
		status = http.StatusNotFound
	case rooms.Banned, rooms.NoMods, rooms.NotOwner:
		status = http.StatusForbidden
	case rooms.TooManyRooms, rooms.TooFast, rooms.TooManyTries:
		status = http.StatusTooManyRequests
		w.Header().Set("Retry-After", "60")
	case rooms.Full, rooms.Overloaded, rooms.Unavailable:
		status = http.StatusServiceUnavailable
		w.Header().Set("Retry-After", "60")
	}
	writeJSON(w, status, lobby.Problem{Text: err.Error()})
}

func writeJSON[T any](w http.ResponseWriter, status int, value T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = cli.PrintJSON(w, value) // fails only if the caller has gone
}

// roomLink goes by the name under which the server was asked, since that may be a tunnel's or a proxy's.
func (s *Server) roomLink(r *http.Request, code room.Code) string {
	first := func(header string) string {
		value, _, _ := strings.Cut(r.Header.Get(header), ",")
		return strings.TrimSpace(value)
	}
	link, asked := s.Links()[0], url.URL{Scheme: "http", Host: r.Host}
	ip, _ := netip.ParseAddr(asked.Hostname())
	switch {
	case s.config.Proxy:
		asked = url.URL{Scheme: cmp.Or(first("X-Forwarded-Proto"), "http"), Host: cmp.Or(first("X-Forwarded-Host"), r.Host), Path: first("X-Forwarded-Prefix") + "/"}
		link = asked.String()
	case s.config.Domain != "":
	case (ip.IsLoopback() || asked.Hostname() == "localhost") && s.listener.Caller(r).IsLoopback() && asked.Port() == fmt.Sprint(s.Address().Port()):
	case asked.Port() != "":
		link = connect.Link(r.Host, s.listener.Fingerprint())
	default:
		asked.Scheme = cmp.Or(first("X-Forwarded-Proto"), "http")
		link = asked.String()
	}
	address, err := dial.Parse(link)
	if err != nil { // the headers were nonsense
		return "?room=" + string(code)
	}
	address.Room = code
	return address.String()
}
