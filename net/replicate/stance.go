package replicate

import (
	"deadreckon/net/bitpack"
	"deadreckon/net/link"
)

// StanceSender is the client's end of a stance.
type StanceSender[S comparable] struct {
	channel
	client *Client
	codec  *codec[S]
	value  S
}

// SendStance opens a channel for an input that changes too often to be worth packets of its own, such as where
// the player aims. It rides in every packet, so at least five times a second. Its other end is [ReceiveStance].
func SendStance[S comparable](c *Client) *StanceSender[S] {
	s, ok := &StanceSender[S]{client: c}, false
	if s.channel, s.codec, ok = open[S](&c.channels, stanceChannel, ""); ok {
		insert(&c.inputs, inputWriter(s))
	}
	return s
}

// Set changes the stance. [Client.Hurry] sends it at once.
func (s *StanceSender[S]) Set(value S) { s.value = value }

func (s *StanceSender[S]) writeInput(w *bitpack.Writer, _ link.Seq, _ int) {
	s.codec.write(s.client.beginRecord(), &s.value)
	bits, _ := s.client.endRecord(&s.channel)
	w.Copy(s.client.recordBuffer, 0, bits)
}

func (s *StanceSender[S]) acked(link.Seq) {}

// StanceReceiver is the host's end of a stance.
type StanceReceiver[S comparable] struct {
	channel
	codec *codec[S]
	read  S // of the packet being read
}

// ReceiveStance opens the other end of [SendStance].
func ReceiveStance[S comparable](h *Host) *StanceReceiver[S] {
	r, ok := &StanceReceiver[S]{}, false
	if r.channel, r.codec, ok = open[S](&h.channels, stanceChannel, ""); ok {
		insert(&h.inputs, inputReader(r))
	}
	return r
}

// Of returns a client's newest stance, which is the zero one until the first has come.
func (r *StanceReceiver[S]) Of(p *Peer) S { return *partOf[S](p, &r.channel) }

func (r *StanceReceiver[S]) readInput(in *bitpack.Reader, _ command) { r.read = r.codec.read(in) }

func (r *StanceReceiver[S]) takeInput(p *Peer, in arrival) {
	if in.latest {
		*partOf[S](p, &r.channel) = r.read
	}
}
