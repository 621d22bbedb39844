package replicate_test

import (
	"bytes"
	"errors"
	"maps"
	"math"
	"strings"
	"testing"
	"time"

	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
	"deadreckon/net/transport"
)

// ends is a host and a client with no channels, until a test opens some.
type ends struct {
	host   *replicate.Host
	client *replicate.Client
	peer   *replicate.Peer
	far    transport.Pipe
	tick   reckon.Tick
}

func newEnds(t *testing.T) *ends {
	near, far := transport.Loopback()
	host, err := replicate.NewHost(reckon.DefaultConfig(reckon.EPADR))
	must(t, err)
	client, err := replicate.NewClient(reckon.DefaultConfig(reckon.EPADR), near)
	must(t, err)
	return &ends{host: host, client: client, far: far}
}

// run plays a second, and returns the first error of either end.
func (e *ends) run(each ...func()) (err error) {
	if e.peer == nil {
		e.peer, _ = e.host.Join(e.far)
	}
	for i := 0; i < 60 && err == nil; i++ {
		for _, f := range each {
			f()
		}
		e.tick++
		now := time.Duration(e.tick) * time.Second / 60
		if err = e.host.Step(now, e.tick, nil); err == nil {
			err = e.client.Step(now)
		}
	}
	return err
}

func TestAHostAdmitsChallengesOrRefuses(t *testing.T) {
	for _, knows := range []bool{true, false} {
		e, answer := newEnds(t), ""
		e.host.Admit = func(p *replicate.Peer, hello []byte) error {
			switch string(hello) {
			case "":
				must(t, p.Post([]byte("friend?")))
				return replicate.ErrNotYet
			case "friend? yes":
				return p.Send([]byte("come in"))
			}
			return errors.New("strangers stay out")
		}
		e.client.Hello = func() []byte { return []byte(answer) }
		e.client.OnPost = func(data []byte) { answer = string(data) + map[bool]string{true: " yes"}[knows] }
		err := e.run()
		refusal, _ := errors.AsType[replicate.Refusal](err)
		message, _ := e.client.Receive()
		if knows && (err != nil || string(message) != "come in" || !e.client.Streaming()) ||
			!knows && (refusal != replicate.Refusal{Reason: replicate.ReasonRefused, Text: "strangers stay out"} || e.client.Stats().Bill.Down.Packets > 0) {
			t.Errorf("knows %v: error %v, message %q", knows, err, message)
		}
	}
}

func TestEachEndLearnsAtOnceThatTheOtherHasClosed(t *testing.T) {
	e := newEnds(t)
	must(t, e.run())
	e.client.Close()
	if e.run(); !errors.Is(e.peer.Err(), replicate.ErrLeft) {
		t.Errorf("the host has %v", e.peer.Err())
	}
	e = newEnds(t)
	must(t, e.run())
	e.host.Close(replicate.Refusal{Text: "closing time"})
	if err := e.run(); !errors.Is(err, transport.ErrPeerClosed) || err.Error() != "closing time" {
		t.Errorf("the client has %v", err)
	}
}

func TestTheLargestMessagesAndPostsArriveWhole(t *testing.T) {
	e, data := newEnds(t), bytes.Repeat([]byte("\xFF\xFE23456789abcde\n"), replicate.MaxMessage/16)
	var posts [][]byte
	e.client.OnPost = func(post []byte) { posts = append(posts, bytes.Clone(post)) }
	must(t, e.run())
	must(t, errors.Join(e.peer.Send(data), e.peer.Send(nil), e.client.Send(data), e.peer.Post(data), e.peer.Post(data[:1097])))
	must(t, e.run())
	up, _ := e.peer.Receive()
	down, _ := e.client.Receive()
	if !bytes.Equal(up, data) || !bytes.Equal(down, data) || len(posts) != 2 || !bytes.Equal(posts[0], data) || !bytes.Equal(posts[1], data[:1097]) {
		t.Errorf("%d bytes up, %d down, and %d posts", len(up), len(down), len(posts))
	}
	if empty, ok := e.client.Receive(); !ok || len(empty) > 0 {
		t.Errorf("the empty message is %q, %v", empty, ok)
	}
	if data = append(data, 0); e.peer.Send(data) == nil || e.client.Send(data) == nil || e.peer.Post(data) == nil {
		t.Error("a byte more is taken")
	}
}

func TestAWrongUseSaysWhatToDo(t *testing.T) {
	type (
		named   struct{ Name string }
		private struct{ health int }
		badStep struct {
			X float64 `step:"fine"`
		}
		embedding struct {
			replicate.Sighting
			Angle float64
		}
		huge struct{ Path [40]float64 }
	)
	still := func(p puck, _ push) (puck, reckon.Vec) { return p, reckon.Vec{} }
	for advice, misuse := range map[string]func(e *ends) error{
		"named.Name is a string":   func(e *ends) error { replicate.SendStates[named](e.host).Set(1, named{"a"}); return e.run() },
		"give it a capital letter": func(e *ends) error { replicate.SendActions[private](e.client).Do(private{health: 1}); return e.run() },
		"give that field a name":   func(e *ends) error { replicate.SendActions[embedding](e.client); return e.run() },
		"no such level": func(e *ends) error {
			e.client.OnSetup = func(*replicate.Setup) error { return errors.New("no such level") }
			return e.run()
		},
		"a number above 0": func(e *ends) error { replicate.SendEvents[badStep](e.host); return e.run() },
		"split it into two types": func(e *ends) error {
			replicate.SendStates[huge](e.host).Set(1, huge{})
			replicate.ReceiveStates[huge](e.client)
			return e.run()
		},
		"a type of its own": func(e *ends) error {
			replicate.SendStates[vitals](e.host)
			replicate.SendStates[vitals](e.host)
			return e.run()
		},
		"straight after NewHost":           func(e *ends) error { e.run(); replicate.SendStates[vitals](e.host); return e.run() },
		"open the same types at both ends": func(e *ends) error { replicate.SendStates[vitals](e.host); return e.run() },
		"needs the game's Walk":            func(e *ends) error { replicate.Predict[push, puck](e.client, nil); return e.run() },
		"an ID must be below":              func(e *ends) error { replicate.SendStates[vitals](e.host).Set(5000, vitals{}); return e.run() },
		"set Peer.Self": func(e *ends) error {
			moves := replicate.PlayMoves(e.host, still)
			return e.run(func() { moves.Play(e.peer, puck{}) })
		},
		"call Play once": func(e *ends) error {
			moves := replicate.PlayMoves(e.host, still)
			return e.run(func() { e.peer.Self = 0; moves.Play(e.peer, puck{}); moves.Play(e.peer, puck{}) })
		},
		"send the rest as a message": func(e *ends) error { e.client.Hello = func() []byte { return make([]byte, 1001) }; return e.run() },
		"give both the same": func(e *ends) (err error) {
			config := reckon.DefaultConfig(reckon.SDR)
			config.TickRate = 20
			e.host, err = replicate.NewHost(config)
			must(t, err)
			return e.run()
		},
	} {
		if err := misuse(newEnds(t)); err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("want %q, got %v", advice, err)
		}
	}
}

func TestAPassingMistakeIsReportedOnceAndHarmsNothing(t *testing.T) {
	e, config := newEnds(t), reckon.DefaultConfig(reckon.EPADR)
	config.Bands[3].Reach = math.Inf(1)
	must(t, e.host.SetConfig(config))
	replicate.ReceiveStates[vitals](e.client)
	replicate.SendStates[vitals](e.host).Set(5000, vitals{})
	e.peer, _ = e.host.Join(e.far)
	if e.peer.SetUp(make([]byte, 2*replicate.MaxMessage)) == nil || e.run() == nil {
		t.Fatal("a mistake is not reported")
	}
	if err := e.run(); err != nil || !e.client.Streaming() {
		t.Errorf("afterwards: %v", err)
	}
}

// A game may start its ticks again with a level, or skip some.
func TestTheGamesTicksMayJump(t *testing.T) {
	for _, by := range []int{-4000, -100, 1500} {
		for _, newScene := range []bool{false, true} {
			g := newGame(t, reckon.Foresight, 30)
			p, hits := g.join(preset("average"), 1), 0
			g.join(preset("average"), 1)
			g.run(5*time.Second, g.wander(1))
			if g.tick = g.tick.Add(by); newScene {
				g.NewScene(g.tick)
			}
			g.run(2*time.Second, g.wander(2))
			g.onPoke = func(p *player, action poke) {
				if p.peer.CouldHaveShown(action.Target) {
					hits++
				}
			}
			p.pokes.Do(poke{Target: p.Sight(1)})
			g.sparks.Broadcast(1, spark{}, replicate.Urgent)
			happened := g.tick + 1
			g.run(time.Second)
			_, told := maps.Collect(p.sparks.Take())[happened]
			if tick, _ := p.Tick(); p.err != nil || math.Abs(float64(tick.Since(g.tick))) > 1 || hits != 1 || !told {
				t.Errorf("by %d, with a new scene %v: error %v, at tick %d of %d, with %d hits; the event came: %v", by, newScene, p.err, tick, g.tick, hits, told)
			}
		}
	}
}

func TestKeysWorkAfterAnOutageOfAMinute(t *testing.T) {
	g := newGame(t, reckon.SDR, 30)
	p := g.join(preset("good"), 1)
	g.Timeout, p.Timeout = time.Hour, time.Hour
	g.run(2 * time.Second)
	p.network.SetConditions(outage)
	p.moves.Steer(push{X: 1})
	g.run(time.Minute)
	p.network.SetConditions(preset("good"))
	if g.run(2 * time.Second); p.err != nil || p.body.Vel.X < 5*width {
		t.Errorf("error %v; it moves at %v", p.err, p.body.Vel)
	}
}

// spoiler damages some of the datagrams that cross a pipe.
type spoiler struct {
	transport.Pipe
	spoil func([]byte) []byte
}

func (s spoiler) Send(now time.Duration, datagram []byte) { s.Pipe.Send(now, s.spoil(datagram)) }

// FuzzDamage checks that no bytes make either end panic, or harm another client.
func FuzzDamage(f *testing.F) {
	f.Add(true, uint8(5), []byte{0xFF, 0x80})
	f.Add(false, uint8(6), []byte{0x55, 0, 0xAA, 7, 0xFF, 0xFF, 0xFF, 0xFF, 1})
	f.Add(true, uint8(0), []byte{0x83})
	f.Fuzz(func(t *testing.T, down bool, at uint8, damage []byte) {
		g, count := newGame(t, reckon.Foresight, 30), 0
		other := g.join(preset("none"), 1)
		g.wrap = func(near, far transport.Pipe) (transport.Pipe, transport.Pipe) {
			spoil := func(datagram []byte) []byte {
				if count++; count > 3 && count%3 == 0 {
					datagram = append(bytes.Clone(datagram), make([]byte, max(int(at)+len(damage)-len(datagram), 0))...)
					for i, b := range damage {
						datagram[int(at)+i] ^= b
					}
				}
				return datagram
			}
			if down {
				return near, spoiler{far, spoil}
			}
			return spoiler{near, spoil}, far
		}
		p := g.join(preset("none"), 1)
		g.onPoke = func(p *player, action poke) { p.peer.CouldHaveShown(action.Target) }
		g.run(3*time.Second, g.wander(1), func() {
			p.pokes.Do(poke{Target: p.Sight(0)})
			g.vitals.Set(0, vitals{Health: g.ticks})
			g.sparks.Broadcast(0, spark{g.ticks}, replicate.Urgent)
		})
		if state, _ := other.vitals.Of(0); other.err != nil || state.Health < g.ticks-10 {
			t.Errorf("the other client has %v and %+v", other.err, state)
		}
	})
}
