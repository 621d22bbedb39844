package replicate

import (
	"errors"
	"slices"

	"deadreckon/net/bitpack"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
)

// maxActions is how many of one type may wait, at either end.
const maxActions = 24

// ErrTooManyActions is what [ActionSender.Do] returns while the host has yet to acknowledge 24.
var ErrTooManyActions = errors.New("24 actions are waiting for the host: try again on a later frame")

// ActionNumber counts one client's actions of one type, from 1, and wraps.
type ActionNumber uint8

type action[A comparable] struct {
	command command
	number  ActionNumber
	value   A
	arrived reckon.Tick // at the host
}

// ActionSender is the client's end of a channel of actions.
type ActionSender[A comparable] struct {
	channel
	client  *Client
	codec   *codec[A]
	number  ActionNumber // the newest
	waiting []repeated[action[A]]
}

// SendActions opens a channel for what a player does once, such as a shot. Its other end is [ReceiveActions].
func SendActions[A comparable](c *Client) *ActionSender[A] {
	s, ok := &ActionSender[A]{client: c}, false
	if s.channel, s.codec, ok = open[A](&c.channels, actionChannel, ""); ok {
		insert(&c.inputs, inputWriter(s))
	}
	return s
}

// Do sends an action with the next Step, and repeats it until it is acknowledged or a second old.
// The host plays it on the same tick as the move that the player was making.
func (s *ActionSender[A]) Do(value A) (ActionNumber, error) {
	if len(s.waiting) == maxActions {
		return 0, ErrTooManyActions
	}
	s.number++
	s.waiting, s.client.urgent = append(s.waiting, repeated[action[A]]{item: action[A]{s.client.command, s.number, value, 0}}), true
	return s.number, nil
}

func (s *ActionSender[A]) writeInput(w *bitpack.Writer, seq link.Seq, roomBits int) {
	c, full := s.client, false
	for len(s.waiting) > 0 && c.command.since(s.waiting[0].item.command) > int(c.rate) {
		s.waiting = slices.Delete(s.waiting, 0, 1)
	}
	for i := range s.waiting {
		a, record := &s.waiting[i].item, c.beginRecord()
		if record.Tiered(uint32(c.command-a.command), backTiers...); i == 0 { // the rest follow it
			record.Put(uint32(a.number), 8)
		}
		s.codec.write(record, &a.value)
		bits, _ := c.endRecord(&s.channel)
		if full = full || w.Len()+bits >= roomBits; full {
			s.waiting[i].sent = false
			continue
		}
		c.copyRecord(w, bits)
		s.waiting[i].sentIn(seq)
	}
	w.Flag(false)
}

func (s *ActionSender[A]) acked(seq link.Seq) { s.waiting = unacked(s.waiting, seq) }

// ActionReceiver is the host's end of a channel of actions.
type ActionReceiver[A comparable] struct {
	channel
	codec *codec[A]
	read  []action[A] // of the packet being read
}

// actionQueue is one client's actions that have yet to be played.
type actionQueue[A comparable] struct {
	waiting []action[A]
	begun   bool
	last    action[A] // to be queued
}

func (q *actionQueue[A]) expire(h *Host) {
	for len(q.waiting) > 0 && h.tick.Since(q.waiting[0].arrived) > int(h.rate) {
		q.waiting = slices.Delete(q.waiting, 0, 1)
	}
}

// ReceiveActions opens the other end of [SendActions].
func ReceiveActions[A comparable](h *Host) *ActionReceiver[A] {
	r, ok := &ActionReceiver[A]{}, false
	if r.channel, r.codec, ok = open[A](&h.channels, actionChannel, ""); ok {
		insert(&h.inputs, inputReader(r))
	}
	return r
}

// Play hands over each of a client's actions that is due on the coming tick, once and in order. Call it before each Step.
// If do returns false, that action and those behind it wait for the next tick, for a second at most. A changed client
// can send any value at any rate, so the game must check both.
func (r *ActionReceiver[A]) Play(p *Peer, do func(action A, number ActionNumber) (done bool)) {
	q := partOf[actionQueue[A]](p, &r.channel)
	p.nextCommand()
	q.expire(p.host)
	for len(q.waiting) > 0 && q.waiting[0].command.since(p.inputs.played) <= 0 && do(q.waiting[0].value, q.waiting[0].number) {
		q.waiting = slices.Delete(q.waiting, 0, 1)
	}
}

// holds reports whether a client's action has arrived, and has yet to be played.
func (r *ActionReceiver[A]) holds(p *Peer, number ActionNumber) bool {
	q := partOf[actionQueue[A]](p, &r.channel)
	return len(q.waiting) > 0 && number-q.waiting[0].number <= q.last.number-q.waiting[0].number
}

func (r *ActionReceiver[A]) readInput(in *bitpack.Reader, newest command) {
	var a action[A]
	for r.read = r.read[:0]; more(in, len(r.read), maxActions); {
		if a.command, a.number = newest-command(in.Tiered(backTiers...)), a.number+1; len(r.read) == 0 {
			a.number = ActionNumber(in.Get(8))
		}
		a.value = r.codec.read(in)
		r.read = append(r.read, a)
	}
}

func (r *ActionReceiver[A]) takeInput(p *Peer, _ arrival) {
	q := partOf[actionQueue[A]](p, &r.channel)
	q.expire(p.host)
	for _, a := range r.read {
		a.arrived = p.host.tick
		// The numbers alone would not do, since they can wrap within an outage.
		later := a.command.since(q.last.command)
		if (!q.begun || later > 0 || later == 0 && int8(a.number-q.last.number) > 0) && len(q.waiting) < maxActions {
			q.waiting, q.begun, q.last = append(q.waiting, a), true, a
		}
	}
}
