package protocol

import (
	"cmp"
	"encoding/json"

	"deadreckon/game/internal/room"
	"deadreckon/net/replicate"
)

const maxToken = 64 // bytes

// Version is that of the wire. A build speaks only its own, so raise it with any change to the bytes.
const Version = 7

// Hello asks to join. So that any version can be told to update, it keeps its version key.
type Hello struct {
	Version  int         `json:"version"`
	Name     string      `json:"name"`
	Token    string      `json:"token"`              // a secret of one tab's; the same token resumes the same player
	Identity string      `json:"identity,omitempty"` // a secret that all of a person's tabs share
	Spectate bool        `json:"spectate,omitempty"`
	Emblem   room.Emblem `json:"emblem,omitzero"`
	Room     room.Code   `json:"room,omitempty"`    // on a server of rooms; with none, any public one
	Console  bool        `json:"console,omitempty"` // only to give an admin command

	HasPassword bool     `json:"has_password,omitempty"` // so a host that needs one sends a Challenge
	Proofs      [][]byte `json:"proofs,omitempty"`       // over the token, once that has come
}

// Person returns who says hello. Without an identity, each token is a person.
func (h Hello) Person() room.PersonID { return room.PersonOf(cmp.Or(h.Identity, h.Token)) }

// Bytes returns h as the host takes it.
func (h Hello) Bytes() []byte { return appendJSON(nil, h) }

// ParseHello undoes Bytes. Of another version's hello it reads only the version.
func ParseHello(body []byte) (Hello, error) {
	var first struct{ Version int }
	if json.Unmarshal(body, &first) != nil || first.Version == 0 {
		return Hello{}, ErrMalformed
	}
	hello := Hello{Version: first.Version}
	if hello.Version == Version && (json.Unmarshal(body, &hello) != nil || hello.Token == "" || len(hello.Token) > maxToken || len(hello.Proofs) > room.MaxProofs) {
		return Hello{}, ErrMalformed
	}
	return hello, nil
}

// Challenge returns the post that answers a hello that has yet to prove the password.
func Challenge(c room.Challenge) []byte { return appendJSON([]byte{ChallengePost}, c) }

// ParseChallenge reads what follows the post's first byte.
func ParseChallenge(body []byte) (c room.Challenge, err error) {
	if json.Unmarshal(body, &c) != nil || c.Salt == "" {
		return c, ErrMalformed
	}
	return c, nil
}

// The reasons for which a connection ends, beside those that a room gives.
const (
	WrongVersion room.Reason = "version"
	TimedOut     room.Reason = replicate.ReasonTimeout
	HostStopped  room.Reason = "stopped"
	RoomGone     room.Reason = "gone"     // the server has no room with that code, or has closed it
	ServerFull   room.Reason = "busy"     // it has no place, and can open no room
	Replaced     room.Reason = "replaced" // another pipe has come with the same token
)

// Goodbye refuses or ends a connection. As an error, it is the text for the person.
type Goodbye room.Refusal

// Stopped is what every client is told when the host stops. They dial until it is back.
var Stopped = Goodbye{Reason: HostStopped, Text: "the host has stopped"}

func (g Goodbye) Error() string { return g.Text }

// Final reports whether dialling again would only be refused again.
func (g Goodbye) Final() bool { return g.Reason != TimedOut && g.Reason != HostStopped }

// Refusal returns g as it travels.
func (g Goodbye) Refusal() replicate.Refusal {
	return replicate.Refusal{Reason: string(g.Reason), Text: g.Text}
}

// GoodbyeOf undoes Refusal, and makes the text safe to show.
func GoodbyeOf(r replicate.Refusal) Goodbye {
	return Goodbye{Reason: room.Reason(r.Reason), Text: cmp.Or(room.CleanLabel(r.Text, room.MaxText), "the host ended the connection")}
}

// appendJSON is for this package's own types, whose only unencodable values are non-finite floats.
// Those give an empty body, which the other side counts as malformed.
func appendJSON[T any](buf []byte, value T) []byte {
	body, _ := json.Marshal(value)
	return append(buf, body...)
}
