package transport_test

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"deadreckon/net/transport"
	"deadreckon/net/transport/internal/queue"
)

const ms = time.Millisecond

// delays sends a datagram each millisecond, one way, and returns how long each arrival took.
func delays(c transport.Conditions, seed uint64, upstream bool, count int) (took []time.Duration) {
	near, far := transport.Loopback()
	impaired := transport.Impair(near, c, seed)
	from, to := far, transport.Pipe(impaired)
	if upstream {
		from, to = to, from
	}
	for now := time.Duration(0); now < time.Duration(count)*ms+time.Second; now += ms {
		if now < time.Duration(count)*ms {
			from.Send(now, binary.BigEndian.AppendUint64(nil, uint64(now)))
		}
		from.Receive(now)
		for datagram, ok := to.Receive(now); ok; datagram, ok = to.Receive(now) {
			took = append(took, now-time.Duration(binary.BigEndian.Uint64(datagram)))
		}
	}
	return took
}

func TestImpairDoesWhatItsConditionsSayInEachDirection(t *testing.T) {
	const count = 20_000
	c := transport.Conditions{RTT: 200 * ms, Jitter: 30 * ms, Loss: 0.1, Dup: 0.25}
	for _, upstream := range []bool{true, false} {
		took := delays(c, 1, upstream, count)
		if share := float64(len(took)) / count; math.Abs(share-0.9*1.25) > 0.015 {
			t.Errorf("upstream %v: %.3f arrivals a datagram", upstream, share)
		}
		if !slices.Equal(took, delays(c, 1, upstream, count)) || slices.Equal(took, delays(c, 2, upstream, count)) {
			t.Errorf("upstream %v: the seed does not decide the outcome", upstream)
		}
		slices.Sort(took)
		if least, middle, most := took[0], took[len(took)/2], took[len(took)-1]; least != 71*ms || (middle-100*ms).Abs() > ms || most != 130*ms {
			t.Errorf("upstream %v: delays %v, %v, %v", upstream, least, middle, most)
		}
	}
}

func TestLastWordsArriveBeforeTheEnd(t *testing.T) {
	for _, hostLeaves := range []bool{true, false} {
		near, far := transport.Loopback()
		leaver, stayer := far, transport.Pipe(transport.Impair(near, transport.Conditions{RTT: 100 * ms}, 1))
		if !hostLeaves {
			leaver, stayer = stayer, leaver
		}
		leaver.Send(0, []byte("bye"))
		leaver.Close()
		heard := ""
		for now := time.Duration(0); now < time.Second && stayer.Err() == nil; now += ms {
			datagram, _ := stayer.Receive(now)
			heard += string(datagram)
		}
		if heard != "bye" || !errors.Is(stayer.Err(), transport.ErrPeerClosed) || !errors.Is(leaver.Err(), transport.ErrClosed) {
			t.Errorf("host leaves %v: heard %q, then %v and %v", hostLeaves, heard, stayer.Err(), leaver.Err())
		}
	}
}

func TestAnUnreadPipeKeepsOnlyTheLatest(t *testing.T) {
	a, b := transport.Loopback()
	for i := range 10_000 {
		a.Send(0, binary.BigEndian.AppendUint16(nil, uint16(i)))
	}
	for want := 10_000 - queue.Depth; want < 10_000; want++ {
		if got, ok := b.Receive(0); !ok || int(binary.BigEndian.Uint16(got)) != want {
			t.Fatalf("got %x, want %d", got, want)
		}
	}
}

func TestPresetsAreValidAndNonsenseIsNot(t *testing.T) {
	for _, name := range transport.Presets() {
		if c, ok := transport.Preset(name); !ok || c.Validate() != nil {
			t.Errorf("%s: %+v", name, c)
		}
	}
	for _, c := range []transport.Conditions{{RTT: -ms}, {Jitter: time.Hour}, {Loss: 10}, {Dup: math.NaN()}, {Burst: 0.5}, {Loss: 0.9, Burst: 2}, {Capacity: -1}, {Queue: -ms}} {
		if c.Validate() == nil {
			t.Errorf("%+v is accepted", c)
		}
	}
}
