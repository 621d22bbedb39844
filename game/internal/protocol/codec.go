package protocol

import (
	"encoding/json"
	"fmt"
)

// Message is a reliable message of the game link: a kind byte, then a body.
// To add one, give a type these methods and call define from its file's init.
type Message interface {
	kind() byte
	// valid checks a decoded message, and makes its text safe to show.
	valid() bool
}

// packed is a Message that is frequent enough to travel as bytes. The rest travel as JSON.
type packed interface {
	append([]byte) []byte
	parse(*reader)
}

// blanks makes an empty message of each kind. It does not change once main runs.
var blanks [256]func() Message

// define lets Decode read messages of type *T.
func define[T any, M interface {
	*T
	Message
}]() {
	kind := M(new(T)).kind()
	if blanks[kind] != nil {
		panic(fmt.Sprintf("protocol: %T and %T are both kind %d", blanks[kind](), new(T), kind))
	}
	blanks[kind] = func() Message { return M(new(T)) }
}

// Encode returns m's bytes.
func Encode(m Message) []byte {
	buf := []byte{m.kind()}
	if p, ok := m.(packed); ok {
		return p.append(buf)
	}
	return appendJSON(buf, m)
}

// Decode returns the message in data, with its text made safe to show.
func Decode(data []byte) (Message, error) {
	r := newReader(data)
	blank := blanks[r.u8()]
	if blank == nil {
		return nil, ErrMalformed
	}
	m := blank()
	if p, ok := m.(packed); ok {
		p.parse(&r)
	} else {
		r.Require(json.Unmarshal(r.Bytes(len(r.Rest())), m) == nil)
	}
	if r.end() != nil || !m.valid() {
		return nil, ErrMalformed
	}
	return m, nil
}
