package protocol

import (
	"encoding/json"
	"reflect"

	"deadreckon/game/internal/room"
)

// Message is a reliable message: a kind byte, then a body.
// To add one, give its type this method and a line in kinds.
type Message interface {
	// Sanitize makes the text of a decoded message safe to show, and reports whether the rest of it is valid.
	Sanitize() bool
}

// kinds makes an empty message of each kind, to decode into.
var kinds = map[byte]func() Message{
	1:  func() Message { return new(Setup) },
	2:  func() Message { return new(Player) },
	3:  func() Message { return new(Notice) },
	4:  func() Message { return new(Summary) },
	5:  func() Message { return new(Standings) },
	6:  func() Message { return new(Kill) },
	7:  func() Message { return new(NoInterest()) },
	8:  func() Message { return new(Tune) },
	9:  func() Message { return new(room.Welcome) },
	10: func() Message { return new(room.MemberInfo) },
	11: func() Message { return new(room.Profile) },
	12: func() Message { return new(room.JoinTeam) },
	13: func() Message { return new(room.Say) },
	14: func() Message { return new(room.Chat) },
	15: func() Message { return new(room.Motion) },
	16: func() Message { return new(room.Ballot) },
	17: func() Message { return new(room.Poll) },
	18: func() Message { return new(room.AdminCommand) },
	19: func() Message { return new(room.Reply) },
	20: func() Message { return new(room.SayAck) },
	21: func() Message { return new(room.Info) },
	48: func() Message { return new(Objectives) },
	64: func() Message { return new(Killcam) },
	65: func() Message { return new(LastSeen) },
}

// kindOf is the inverse of kinds.
var kindOf = func() map[reflect.Type]byte {
	inverse := map[reflect.Type]byte{}
	for kind, empty := range kinds {
		inverse[reflect.TypeOf(empty())] = kind
	}
	return inverse
}()

// packed is a Message that is frequent enough to travel as bytes. The rest travel as JSON.
type packed interface {
	append([]byte) []byte
	parse(reader)
}

// Encode returns m's bytes.
func Encode(m Message) []byte {
	buf := []byte{kindOf[reflect.TypeOf(m)]}
	if p, ok := m.(packed); ok {
		return p.append(buf)
	}
	return appendJSON(buf, m)
}

// Decode returns the message in data, with its text made safe to show.
func Decode(data []byte) (Message, error) {
	r := newReader(data)
	empty := kinds[r.u8()]
	if empty == nil {
		return nil, ErrMalformed
	}
	m := empty()
	if p, ok := m.(packed); ok {
		p.parse(r)
	} else {
		r.Require(json.Unmarshal(r.Bytes(len(r.Rest())), m) == nil)
	}
	if r.end() != nil || !m.Sanitize() {
		return nil, ErrMalformed
	}
	return m, nil
}
