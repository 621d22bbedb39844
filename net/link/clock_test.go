package link_test

import (
	"testing"
	"time"

	"deadreckon/net/link"
	"deadreckon/net/transport"
)

// follow runs a clock against a host whose time is hostTime of ours, and calls
// check on each tick with the estimate's error and its step.
func follow(network transport.Conditions, span time.Duration, hostTime func(time.Duration) time.Duration, check func(now, miss, step time.Duration)) {
	near, host := transport.Loopback()
	client := transport.Impair(near, network, 1)
	var clock link.Clock
	var last time.Duration
	for now := time.Duration(0); now < span; now += tick {
		if now/tick%3 == 0 {
			host.Send(now, []byte(hostTime(now).String()))
		}
		for stamp, ok := client.Receive(now); ok; stamp, ok = client.Receive(now) {
			sent, _ := time.ParseDuration(string(stamp))
			clock.Sample(now, sent, network.RTT+tick) // polling adds half a tick each way
		}
		if clock.Ready() {
			estimate := clock.Now(now)
			check(now, estimate-hostTime(now), estimate-last)
			last = estimate
		}
	}
}

func TestClockFollowsDriftSmoothly(t *testing.T) {
	for network, tolerance := range map[transport.Conditions]time.Duration{{RTT: 40 * ms, Jitter: 6 * ms}: 6 * ms, worst: 45 * ms} {
		for _, rate := range []float64{0.99, 1, 1.01} {
			hostTime := func(now time.Duration) time.Duration { return time.Hour + time.Duration(float64(now)*rate) }
			follow(network, 10*time.Minute, hostTime, func(now, miss, step time.Duration) {
				if now > 10*time.Second && (miss.Abs() > tolerance || (step-tick).Abs() > tick/7) {
					t.Fatalf("%+v at rate %v, after %v: off by %v, step %v", network, rate, now, miss, step)
				}
			})
		}
	}
}

func TestClockFollowsAJumpEitherWay(t *testing.T) {
	for _, jump := range []time.Duration{time.Minute, -time.Minute} {
		hostTime := func(now time.Duration) time.Duration { return time.Hour + now + jump*(now/(5*time.Second)) }
		follow(transport.Conditions{RTT: 100 * ms}, 9*time.Second, hostTime, func(now, miss, _ time.Duration) {
			if now > 6*time.Second && miss.Abs() > tick {
				t.Fatalf("%v after a jump of %v: off by %v", now-5*time.Second, jump, miss)
			}
		})
	}
}

func TestClockIgnoresAPileOfStalePackets(t *testing.T) {
	var clock link.Clock
	for now := time.Duration(0); now < 3*time.Second; now += 2 * tick {
		clock.Sample(now, now-20*ms, 40*ms)
		clock.Now(now)
	}
	const woke = 8 * time.Second
	for sent := 3 * time.Second; sent < woke-20*ms; sent += 2 * tick {
		clock.Sample(woke, sent, 40*ms)
	}
	if miss := clock.Now(woke) - woke; miss.Abs() > 2*tick {
		t.Errorf("off by %v after a stall", miss)
	}
}
