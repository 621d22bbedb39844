package host

import (
	"reflect"

	"deadreckon/game/internal/protocol"
)

// handlers says what the host does with each type of message. It does not change once main runs.
var handlers = map[reflect.Type]func(*Host, *peer, protocol.Message) error{}

// onMessage is called from init. A handler's error is counted as a reason for dropping.
func onMessage[M protocol.Message](handle func(*Host, *peer, M) error) {
	handlers[reflect.TypeFor[M]()] = func(h *Host, p *peer, m protocol.Message) error { return handle(h, p, m.(M)) }
}

func init() {
	onMessage(takeInterest)
	onMessage(takeTune)
}

// takeMessage acts on a client's reliable message.
func (h *Host) takeMessage(p *peer, data []byte) error {
	m, err := protocol.Decode(data)
	if err != nil {
		return err
	}
	handle := handlers[reflect.TypeOf(m)]
	if handle == nil {
		return protocol.ErrMalformed
	}
	return handle(h, p, m)
}

func takeInterest(_ *Host, p *peer, interest *protocol.Interest) error {
	p.interest = *interest
	return nil
}

func takeTune(h *Host, p *peer, tune *protocol.Tune) error {
	if !p.owner {
		return errNotOwner
	}
	return h.tune(*tune)
}
