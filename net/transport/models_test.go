package transport_test

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"deadreckon/net/transport"
)

func TestLossesComeInRunsOfTheMeanLength(t *testing.T) {
	const count = 100_000
	near, far := transport.Loopback()
	pipe := transport.Impair(near, transport.Conditions{Loss: 0.1, Burst: 5}, 1)
	lost, runs, losing := 0.0, 0.0, false
	for range count {
		pipe.Send(0, []byte{1})
		_, arrived := far.Receive(0)
		if !arrived {
			if lost++; !losing {
				runs++
			}
		}
		losing = !arrived
	}
	if math.Abs(lost/count-0.1) > 0.01 || math.Abs(lost/runs-5) > 0.3 {
		t.Errorf("%.3f lost, in runs of %.2f", lost/count, lost/runs)
	}
}

// arrivals sends datagrams of a size on the wire at some times, and returns when each arrived.
func arrivals(c transport.Conditions, down bool, size int, sent ...time.Duration) (at []time.Duration, waits []transport.Wait) {
	near, far := transport.Loopback()
	impaired := transport.Impair(near, c, 1)
	impaired.WatchQueue(func(w transport.Wait) { waits = append(waits, w) })
	from, to, overhead := transport.Pipe(impaired), far, near.Info().UpOverhead()
	if down {
		from, to, overhead = to, from, near.Info().Overhead
	}
	for now := time.Duration(0); now < 2*time.Second; now += ms {
		for ; len(sent) > 0 && sent[0] == now; sent = sent[1:] {
			from.Send(now, make([]byte, size-overhead))
		}
		from.Receive(now)
		for _, ok := to.Receive(now); ok; _, ok = to.Receive(now) {
			at = append(at, now/ms)
		}
	}
	return at, waits
}

func TestACapacityQueuesAndThenDrops(t *testing.T) {
	for _, down := range []bool{true, false} {
		at, waits := arrivals(transport.Conditions{RTT: 20 * ms, Capacity: 1000, Queue: 250 * ms}, down, 100, 0, 0, 0, 0, 500*ms)
		want := []transport.Wait{{Down: down}, {Time: 100 * ms, Down: down}, {Time: 200 * ms, Down: down}, {Time: 250 * ms, Down: down, Dropped: true}, {Down: down}}
		if !slices.Equal(at, []time.Duration{110, 210, 310, 610}) || !slices.Equal(waits, want) {
			t.Errorf("down %v: arrived at %d, waits %v", down, at, waits)
		}
	}
}

func TestARecordedLinkSharesLosesAndRepeatsItsChances(t *testing.T) {
	link, err := transport.ReadSchedule("link", strings.NewReader("10\n20\n20\n100\n"))
	if err != nil {
		t.Fatal(err)
	}
	sent := []time.Duration{0, 0, 0, 30 * ms, 200 * ms, 305 * ms}
	for down, want := range map[bool][]time.Duration{true: {10, 10, 20, 100, 200, 310}, false: {0, 0, 0, 30, 200, 305}} {
		if at, _ := arrivals(transport.Conditions{Downlink: link}, down, 600, sent...); !slices.Equal(at, want) {
			t.Errorf("down %v: arrived at %d, want %d", down, at, want)
		}
	}
}

func TestRecordedLinksOpenOrSayWhyNot(t *testing.T) {
	for text, want := range map[string]string{
		"0\r\n5\r\n\r\n": "", "# note\n 5": "", "1\r2\r": "",
		"": "no time after 0", "0\n0\n": "no time after 0", "5\n4\n": "line 2 goes back", "1\n\x1b[2J\n": `line 2 is "\x1b[2J"`, "-1\n": "line 1",
	} {
		if _, err := transport.ReadSchedule("link", strings.NewReader(text)); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestRadioPresetsStallButNeverForLong(t *testing.T) {
	for name, longest := range map[string][2]time.Duration{"wifi": {150 * ms, 500 * ms}, "mobile": {700 * ms, 3 * time.Second}} {
		c, _ := transport.Preset(name)
		if again, _ := transport.Preset(name); c != again {
			t.Errorf("%s is not equal to itself", name)
		}
		near, far := transport.Loopback()
		pipe := transport.Impair(near, c, 1)
		var heard, silence time.Duration
		var took []time.Duration
		for now := time.Duration(0); now < 5*time.Minute; now += 20 * ms {
			far.Send(now, binary.BigEndian.AppendUint64(nil, uint64(now)))
			for datagram, ok := pipe.Receive(now); ok; datagram, ok = pipe.Receive(now) {
				heard, silence = now, max(silence, now-heard)
				took = append(took, now-time.Duration(binary.BigEndian.Uint64(datagram)))
			}
		}
		slices.Sort(took)
		if median := took[len(took)/2]; silence < longest[0] || silence > longest[1] || median > c.RTT/2+30*ms {
			t.Errorf("%s: the longest silence is %v and the median delay %v", name, silence, median)
		}
	}
}

func TestWaitedLeavesOutOnlyTheWaitForAPoll(t *testing.T) {
	near, far := transport.Loopback()
	impaired := transport.Impair(near, transport.Conditions{RTT: 40 * ms}, 1)
	impaired.Receive(0)
	far.Send(5*ms, []byte("down"))
	impaired.Send(6*ms, []byte("up"))
	impaired.Receive(16 * ms)
	far.Receive(30 * ms)
	if _, ok := impaired.Receive(32 * ms); !ok || impaired.Waited() != 7*ms {
		t.Errorf("down: arrived %v, waited %v", ok, impaired.Waited())
	}
	if _, ok := far.Receive(40 * ms); !ok || far.Waited() != 14*ms {
		t.Errorf("up: arrived %v, waited %v", ok, far.Waited())
	}
}
