package lobby

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
)

const (
	// A request whose body is over SmallBody is an upload. It has UploadTime to arrive, which lets the largest mod through at 50 kbit/s.
	SmallBody  = 16 << 10
	UploadTime = time.Minute

	maxAnswer = 256 << 10
	maxName   = 60 // of a mode or a level
)

// patience is how long a request may take, with its answer.
func patience(body []byte) time.Duration {
	const usual = 10 * time.Second
	if len(body) > SmallBody {
		return UploadTime + usual
	}
	return usual
}

// Rooms asks a server for its list. Like Open and Quick, it waits for the answer, and its error is for the player.
func Rooms(server dial.Address) (list List, err error) {
	err = ask(server, RoomsRoute, nil, &list)
	list.Rooms = slices.DeleteFunc(list.Rooms, func(listed Listed) bool { return !listed.Code.Valid() })
	for i := range list.Rooms {
		listed := &list.Rooms[i]
		listed.Mode, listed.Level = world.Mode(room.CleanLabel(string(listed.Mode), maxName)), room.CleanLabel(listed.Level, maxName)
	}
	return list, err
}

// Open asks a server for a new room.
func Open(server dial.Address, request Request) (Opened, error) {
	return post(server, RoomsRoute, request)
}

// Quick asks a server for a public room with a place. The owner runs it, if it is new.
func Quick(server dial.Address, owner room.PersonID) (Opened, error) {
	return post(server, QuickRoute, Request{Owner: owner})
}

// ChangeMod asks a server to change the mod of a room.
func ChangeMod(server dial.Address, code room.Code, change ModChange) (Opened, error) {
	return post(server, ModRoute+"?room="+string(code), change)
}

func post[T Request | ModChange](server dial.Address, route string, request T) (opened Opened, err error) {
	body, _ := json.Marshal(request) // nothing in either can fail to encode
	if err = ask(server, route, body, &opened); err == nil && !opened.Code.Valid() {
		err = noRooms(server)
	}
	return opened, err
}

func noRooms(server dial.Address) error {
	return fmt.Errorf("%s is not a server of rooms", server.Label())
}

// response is what fetch gets.
type response struct {
	status  int
	refusal string // of a page from another site
	body    []byte
}

// ask makes a POST, or with no body a GET.
func ask[T List | Opened](server dial.Address, route string, body []byte, answer *T) error {
	path, _, _ := strings.Cut(route, "?")
	got, err := fetch(server.URL(path)+route[len(path):], body)
	var problem Problem
	switch {
	case err != nil:
		return fmt.Errorf("%s cannot be reached: %w", server.Label(), err)
	case got.status/100 == 2 && json.Unmarshal(got.body, answer) == nil:
		return nil
	case json.Unmarshal(got.body, &problem) == nil && problem.Text != "":
		return Problem{room.CleanLabel(problem.Text, room.MaxText)}
	case got.refusal != "":
		return errors.New(room.CleanLabel(got.refusal, room.MaxText))
	case got.status/100 == 2 || got.status == 404 || got.status == 405:
		return noRooms(server)
	}
	return fmt.Errorf("%s answers with error %d; try again in a moment", server.Label(), got.status)
}
