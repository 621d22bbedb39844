package reckontest_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"deadreckon/net/reckon"
	"deadreckon/net/reckon/reckontest"
)

// builtIn is listed before any test registers an algorithm.
var builtIn = reckon.Algorithms()

func TestEveryBuiltInAlgorithm(t *testing.T) {
	for _, a := range builtIn {
		spec, _ := reckon.Lookup(a)
		if err := reckontest.TestSpec(spec); err != nil {
			t.Error(err)
		}
		if testing.Short() {
			continue
		}
		c := reckon.DefaultConfig(a).InUnits(0.6)
		c.TickRate, c.Height, c.Heading, c.Heartbeat = 20, true, 0.2, 0
		if err := reckontest.TestConfig(c); err != nil {
			t.Errorf("in metres at 20 Hz, with poses and no heartbeat: %v", err)
		}
	}
}

func TestARuleThatNeverSendsStillSettles(t *testing.T) {
	if err := reckontest.TestSpec(reckon.Spec{Name: "mute", Send: func(reckon.Situation) bool { return false }}); err != nil {
		t.Error(err)
	}
}

type deafSender struct{ reckon.Sender }

func (s deafSender) Lost(p reckon.Packet) { s.Acked(p) }

type greedySender struct{ reckon.Sender }

func (s greedySender) Append(buf []byte, p reckon.Packet, _ int) []byte {
	return s.Sender.Append(buf, p, 1000)
}

// faultyReceiver reads through a function.
type faultyReceiver struct {
	reckon.Receiver
	read   func(*faultyReceiver, reckon.Packet, reckon.Tick, []byte) error
	newest reckon.Tick
}

func (r *faultyReceiver) Read(p reckon.Packet, sent reckon.Tick, payload []byte) error {
	return r.read(r, p, sent, payload)
}

func TestFaultsAreFound(t *testing.T) {
	sdr, _ := reckon.Lookup(reckon.SDR)
	sending := func(name reckon.Algorithm, wrap func(reckon.Sender) reckon.Sender) reckon.Spec {
		return reckon.Spec{Name: name, NewSender: func(c reckon.Config, scene *reckon.Scene) (reckon.Sender, error) {
			s, err := sdr.NewSender(c, scene)
			return wrap(s), err
		}}
	}
	reading := func(name reckon.Algorithm, read func(*faultyReceiver, reckon.Packet, reckon.Tick, []byte) error) reckon.Spec {
		return reckon.Spec{Name: name, NewReceiver: func(c reckon.Config) (reckon.Receiver, error) {
			r, err := sdr.NewReceiver(c)
			return &faultyReceiver{Receiver: r, read: read}, err
		}}
	}
	for want, spec := range map[string]reckon.Spec{
		"deaf: respawns":        sending("deaf", func(s reckon.Sender) reckon.Sender { return deafSender{s} }),
		"greedy: short packets": sending("greedy", func(s reckon.Sender) reckon.Sender { return greedySender{s} }),
		"unwrapped: wrap-around": reading("unwrapped", func(r *faultyReceiver, p reckon.Packet, sent reckon.Tick, payload []byte) error {
			if r.newest = max(r.newest, sent); sent < r.newest && r.newest-sent > 1000 {
				return nil
			}
			return r.Receiver.Read(p, sent, payload)
		}),
		"brittle: malformed payloads, seed 0: panic": reading("brittle", func(r *faultyReceiver, p reckon.Packet, sent reckon.Tick, payload []byte) error {
			if err := r.Receiver.Read(p, sent, payload); err != nil {
				panic(err)
			}
			return nil
		}),
		"but changed the copies": reading("hasty", func(r *faultyReceiver, p reckon.Packet, sent reckon.Tick, payload []byte) error {
			err := r.Receiver.Read(p, sent, slices.Clone(payload))
			if err != nil {
				r.Step(sent + 5)
			}
			return err
		}),
		"a name is": {Name: "No Good"},
	} {
		if err := reckontest.TestSpec(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := reckontest.TestConfig(reckon.DefaultConfig("absent")); !errors.Is(err, reckon.ErrUnknownAlgorithm) {
		t.Errorf("got %v", err)
	}
}
