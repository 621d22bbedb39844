package protocol

import (
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/bitpack"
	"deadreckon/net/replicate"
)

// The samples use only values that the wire holds exactly.
const sampleTick world.Tick = 1<<32 - 3

var (
	sampleShot   = Shot{Life: 2, Weapon: world.Rail, From: world.Vec{X: 1000, Y: 0.25}, Aim: -math.Pi / 2, Target: 300, TargetLife: 4, Shown: world.Vec{X: 7.5, Y: 8}, View: 1023}
	sampleStance = Stance{Facing: 201, Weapon: world.Rail, Uses: 3, Sample: Sample{Taken: true, ID: 5, Life: 1, Tick: 177, Shown: world.Vec{X: 1, Y: 2}}}
)

type packer[T any] interface {
	*T
	replicate.Packer
}

func pack(p replicate.Packer) []byte {
	var w bitpack.Writer
	p.Pack(&w)
	return w.Bytes()
}

func unpack[T any, P packer[T]](data []byte) (value T, err error) {
	r := newReader(data)
	P(&value).Unpack(r.Reader)
	return value, r.err()
}

// travels checks that a value arrives as it is, and that no part of its bytes passes for one.
func travels[T any, P packer[T]](t *testing.T, value T) {
	t.Helper()
	data := pack(P(&value))
	got, err := unpack[T, P](data)
	same(t, got, value, err)
	for n := range data {
		if _, err := unpack[T, P](data[:n]); err == nil {
			t.Errorf("%+v cut to %d bytes passes", value, n)
		}
	}
}

// travelsAgain checks whatever some bytes decode to.
func travelsAgain[T any, P packer[T]](t *testing.T, data []byte) {
	if value, err := unpack[T, P](data); err == nil {
		travels[T, P](t, value)
	}
}

func sampleMessages() []Message {
	return []Message{
		&Setup{Round: 2, Level: []byte{1, 2}, Rules: world.Rules{}.WithDefaults(), SendRate: 15},
		&Player{ID: 4, Name: `Zoë <b>"&`, Team: world.Orange, Control: world.Bot},
		&Notice{Text: "a.yhv:1:2: no\n\tx = y;", ScriptError: true},
		&Summary{Setting: "sdr -threshold 2", Length: time.Minute, MeanError: 1.5},
		&Standings{Round: world.Round{Ends: sampleTick, Over: true, Winner: world.Nobody, WinnerTeam: world.Swarm, TeamScores: [3]int{-1, 70000, 3}, Wave: 2, Lives: 5},
			Scores: []Score{{ID: 95, Tally: world.Tally{Score: -2, Kills: 300, Deaths: 1}, RTT: 1200 * time.Millisecond}}},
		&Kill{Killer: 500, KillerKind: world.Gnat, Victim: 3, Weapon: world.Bite},
		new(NoInterest()),
		&room.Chat{Kind: room.ChatTeam, Avatar: 3, Name: "Ann", Text: "left flank"},
		&Tune{Paused: new(true), Budget: new(time.Millisecond)},
	}
}

func same[T any](t *testing.T, got, want T, err error) {
	t.Helper()
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("error %v\n got %+v\nwant %+v", err, got, want)
	}
}

func TestRoundTrips(t *testing.T) {
	travels(t, sampleShot)
	travels(t, Shot{Target: world.Nobody})
	travels(t, Shot{Weapon: world.Plasma, Target: world.Nobody, View: 1023})
	travels(t, sampleStance)
	for heading := range Heading(directions + 1) {
		travels(t, Move{Heading: heading})
	}
	travels(t, Move{Obeys: true, Cue: 255})
	travels(t, Cue{Serial: 200})
	travels(t, Own{Cue: Cue{7, world.Motion{Faster: -180, Push: [2]int16{-world.MaxPush, world.MaxPush}, Lasts: world.PushTicks}}})
	travels(t, Return{true, 1<<32 - 1})
	travels(t, Own{Pos: world.Vec{X: 999.75, Y: 3.25}, Life: 3, Alive: true})
	travels(t, Ammo{world.Ammo{world.Scatter: 1, world.Rail: 200, world.Claw: 255}, world.Claw, 4})
	travels(t, Gear{Life: 1, Weapon: world.Bolt, Active: true})
	travels(t, Health(world.MostHealth))
	travels(t, Facing(200))

	for _, want := range sampleMessages() {
		got, err := Decode(Encode(want))
		same(t, got, want, err)
	}
}

func TestTruncatedPacketsAreRefused(t *testing.T) {
	truth, kill := sampleTruth(), Encode(&Kill{})
	for n := range truth {
		if new(TruthReader).Read(truth[:n], 0) == nil {
			t.Errorf("a truth cut to %d bytes passes", n)
		}
	}
	for n := range kill {
		if _, err := Decode(kill[:n]); err == nil {
			t.Errorf("a kill cut to %d bytes passes", n)
		}
	}
}

func TestTheLongestHelloCanBeSent(t *testing.T) {
	worst := Hello{Version: Version, Name: strings.Repeat("<", room.MaxName), Identity: strings.Repeat("a", maxToken), Proofs: [][]byte{make([]byte, 32), make([]byte, 32)}, Token: strings.Repeat("a", maxToken), Spectate: true}
	if n := len(worst.Bytes()); n > 1000 {
		t.Errorf("a hello takes %d bytes", n)
	}
}

func TestMovesKeepTheKeysDirections(t *testing.T) {
	for _, direction := range []world.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: -3, Y: 3}, {X: -1, Y: -1}} {
		if got := MoveToward(direction).Heading.Steer(); got.Dist(direction.Unit()) > 1e-9 {
			t.Errorf("%v becomes %v", direction, got)
		}
	}
	if MoveToward(world.Vec{X: math.NaN()}).Heading != Still || MoveToward(world.Vec{Y: math.Inf(1)}).Heading != Still {
		t.Error("a non-finite direction moves")
	}
}

func TestAnotherVersionsHelloIsRecognised(t *testing.T) {
	if hello, err := ParseHello([]byte(`{"version":2,"name":{"first":"x"}}`)); err != nil || hello.Version != 2 {
		t.Errorf("%+v, %v", hello, err)
	}
}

// FuzzDecoders gives the same bytes to every decoder. What one accepts must encode and decode again.
func FuzzDecoders(f *testing.F) {
	f.Add(pack(&sampleShot))
	f.Add(pack(&sampleStance))
	f.Add(Hello{Version: Version, Name: "a", Token: "b"}.Bytes())
	for _, m := range sampleMessages() {
		f.Add(Encode(m))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		travelsAgain[Shot](t, data)
		travelsAgain[Stance](t, data)
		travelsAgain[Move](t, data)
		travelsAgain[Own](t, data)
		travelsAgain[Ammo](t, data)
		travelsAgain[Gear](t, data)
		e, r := new(Effect), newReader(data)
		if e.UnpackAfter(r.Reader, new(Effect)); r.err() == nil && !(e.Weapon.Valid() && e.Victim.Valid()) {
			t.Errorf("%+v passes", e)
		}
		if m, err := Decode(data); err == nil {
			if _, err := Decode(Encode(m)); err != nil {
				t.Errorf("%+v does not encode again", m)
			}
		}
		if hello, err := ParseHello(data); err == nil && len([]rune(room.CleanName(hello.Name))) > room.MaxName {
			t.Error("a name is too long")
		}
		if goodbye := GoodbyeOf(replicate.Refusal{Text: string(data)}); strings.ContainsAny(goodbye.Text, "\x00\x1b\n") {
			t.Error("a goodbye keeps control characters")
		}
	})
}
