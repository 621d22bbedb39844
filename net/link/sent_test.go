package link

import (
	"testing"
	"time"
)

func TestTheRecordOfSentPacketsGrowsOnlyWhileTheyMatter(t *testing.T) {
	var s sentLog
	var now time.Duration
	send := func(count int, acked bool) {
		for range count {
			now += 50 * time.Millisecond
			if p := s.add(now); acked {
				s.acknowledge(now, ack{present: true, newest: Seq(p.number)}, new(outbox))
			}
			s.fate(now)
		}
	}
	if send(3000, true); len(s.packets) != 256 {
		t.Errorf("a healthy link keeps %d packets", len(s.packets))
	}
	send(900, false) // an outage, after which the peer's first ack names the last packet before it
	for n := serial(2999); n < s.next; n++ {
		if p := s.find(n); p == nil || p.number != n {
			t.Fatalf("packet %d is on record as %+v", n, p)
		}
	}
}
