package replicate_test

import (
	"errors"
	"math"
	"testing"
	"time"

	"deadreckon/net/measure"
	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
	"deadreckon/net/transport"
)

// runners circle for eight seconds, at five body widths a second, and then stand.
func runners(at time.Duration, width float64) (things []reckon.Thing) {
	for id := range reckon.ID(3) {
		sin, cos := math.Sincos(min(at.Seconds(), 8) + float64(id))
		thing := reckon.Thing{ID: id, Width: width, Pos: reckon.Vec{X: cos, Y: sin}.Scale(5 * width)}
		if at < 8*time.Second {
			thing.Vel = reckon.Vec{X: -sin, Y: cos}.Scale(5 * width)
		}
		things = append(things, thing)
	}
	return things
}

func TestAClientFollowsAHostOverABadNetwork(t *testing.T) {
	const width, frame = 0.5, 5 * time.Millisecond
	config := reckon.DefaultConfig(reckon.EPADR).InUnits(width)
	config.TickRate = 20
	host, err := replicate.NewHost(config)
	must(t, err)
	near, far := transport.Loopback()
	peer, err := host.Join(far)
	must(t, err)
	peer.Self, peer.Hidden = 0, func(id reckon.ID) bool { return id == 2 }
	poor, _ := transport.Preset("poor")
	client, err := replicate.NewClient(config, transport.Impair(near, poor, 1))
	must(t, err)
	must(t, client.Send([]byte("up")))
	must(t, peer.Send([]byte("down")))

	tick := reckon.Tick(0).Add(-100) // the ticks wrap, and the clocks differ
	var off measure.Mean
	var now time.Duration
	for ; now < 12*time.Second; now += frame {
		if now%(time.Second/20) == 0 {
			tick++
			must(t, host.Step(now, tick, runners(now, width)))
		}
		must(t, client.Step(now+time.Hour))
		if seen, ok := client.Copy(1); ok {
			off.Add(seen.Shown.Dist(runners(now, width)[1].Pos))
		}
	}
	if shown, _ := client.Tick(); off.Count() < 2000 || off.Value() > 1.5*width || math.Abs(float64(shown.Since(tick))) > 1 {
		t.Errorf("%d sightings, off by %.2f; the client is at tick %d of %d", off.Count(), off.Value(), shown, tick)
	}
	for seen := range client.Copies() {
		if seen.ID != 1 || seen.Shown.Dist(runners(now, width)[1].Pos) > width/10 {
			t.Errorf("at rest, it shows %+v", seen)
		}
	}
	up, _ := peer.Receive()
	if down, _ := client.Receive(); string(up) != "up" || string(down) != "down" {
		t.Errorf("the messages are %q and %q", up, down)
	}

	now += 16 * time.Second
	must(t, host.Step(now, tick+1, nil))
	must(t, host.Step(now+16*time.Second, tick+2, nil))
	if !errors.Is(peer.Err(), replicate.ErrSilent) {
		t.Errorf("a silent client gives %v", peer.Err())
	}
	if host.Step(now, tick+3, []reckon.Thing{{ID: reckon.MaxThings}}) == nil {
		t.Error("an ID out of range is not reported")
	}
}

// The lab measures the wire that a game has.
func TestAPairIsBilledLikeAHostAndItsClient(t *testing.T) {
	for _, rate := range []int{0, 5} {
		scene, config := reckon.NewScene(), reckon.DefaultConfig(reckon.SDR)
		config.Threshold = 2
		pair, err := replicate.NewPair(config, scene, transport.Conditions{}, 1)
		must(t, err)
		e := newEnds(t)
		must(t, e.host.SetConfig(config))
		must(t, e.run())
		joining := e.client.Stats().Bill
		pair.Rate, e.host.Rate = rate, rate
		for tick := e.tick + 1; tick < 720; tick++ {
			now := time.Duration(tick) * time.Second / 60
			scene.Step(tick, runners(now, 30))
			must(t, errors.Join(pair.Step(tick, reckon.Vec{}, reckon.Nobody), e.host.Step(now, tick, runners(now, 30)), e.client.Step(now)))
		}
		paired, real := pair.Bill(), e.client.Stats().Bill.Since(joining)
		if math.Abs(float64(paired.Total())/float64(real.Total())-1) > 0.02 || paired.Up.Packets == 0 || rate > 0 && paired.Down.Packets > 12*rate {
			t.Errorf("at rate %d: %+v against %+v", rate, paired, real)
		}
	}
}

func TestTheRoundTripIsLearnedInAStillWorld(t *testing.T) {
	config := reckon.DefaultConfig(reckon.SDR)
	host, err := replicate.NewHost(config)
	must(t, err)
	near, far := transport.Loopback()
	_, err = host.Join(far)
	must(t, err)
	client, err := replicate.NewClient(config, transport.Impair(near, transport.Conditions{RTT: 90 * time.Millisecond}, 1))
	must(t, err)
	for tick := range reckon.Tick(180) {
		now := time.Duration(tick) * time.Second / 60
		must(t, host.Step(now, tick, nil))
		must(t, client.Step(now))
	}
	if (client.RTT() - 90*time.Millisecond).Abs() > 2*time.Millisecond {
		t.Errorf("the round trip reads %v", client.RTT())
	}
}

func TestANarrowLinkIsNotOverfilled(t *testing.T) {
	scene, config := reckon.NewScene(), reckon.DefaultConfig(reckon.SDR)
	config.Threshold = 0.5
	pair, err := replicate.NewPair(config, scene, transport.Conditions{RTT: 40 * time.Millisecond, Capacity: 1500}, 1)
	must(t, err)
	for tick := range reckon.Tick(480) {
		scene.Step(tick, runners(time.Duration(tick)*time.Second/60, 60))
		must(t, pair.Step(tick, reckon.Vec{}, reckon.Nobody))
	}
	seen, _ := pair.Receiver.Copy(0)
	if age := reckon.Tick(479).Since(seen.Line.At); age > 20 {
		t.Errorf("the newest news is %d ticks old", age)
	}
}
