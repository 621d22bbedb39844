package protocol

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
)

// The samples use only values that the wire holds exactly.
const sampleTick world.Tick = 1<<32 - 3

func sampleInput() Input {
	return Input{HasEpoch: true, Epoch: 3, Newest: 1, Changes: []Change{{65535, Still}, {0, 1}, {1, directions}}, Facing: 200, Weapon: world.Rail, Uses: 3,
		Shots: []Shot{
			{Command: 65530, Shot: world.Shot{Number: 7, Life: 2, Weapon: world.Plasma, From: world.Vec{X: 1000, Y: 0.25}, Aim: -math.Pi / 2, Target: world.Nobody}},
			{Command: 65534, Shot: world.Shot{Number: 8, From: world.Vec{X: 5, Y: 750}, Target: 300, TargetLife: 4, Shown: world.Vec{X: 7.5, Y: 8}, View: 1234}},
		},
		Sample: Sample{ID: 5, Life: 1, Tick: 1177, Shown: world.Vec{X: 1, Y: 2}}}
}

// sampleState has no effects, which have tests of their own.
func sampleState() State {
	return State{Named: true, Epoch: 9, Tick: sampleTick, Streaming: true,
		Own: Own{Present: true, Alive: true, Command: 12, Life: 3, Pos: world.Vec{X: 999.75, Y: 3.25}, Shot: 4, Ammo: world.Ammo{world.Scatter: 1, world.Rail: 12}},
		Looks: []Look{{ID: world.FirstDrone - 1, Life: 1, Facing: 64, Health: 100, Weapon: world.Bolt, Active: true, Parts: WholeLook},
			{ID: 2, Shielded: true, Parts: WholeLook}, {ID: 7, Facing: 200, Parts: LookFacing}},
		Positions: []byte{}}
}

func sampleTruth() Truth {
	return Truth{Tick: sampleTick, Eye: world.Vec{X: 4, Y: 5}, Spots: []Spot{{ID: 300, Life: 2, Pos: world.Vec{X: 1.5, Y: 700}}},
		Marks: []reckon.Update{{ID: 300, Pos: world.Vec{X: 9, Y: 8.25}, Cause: reckon.Repair, Band: 3, Lost: true}}}
}

func sampleMessages() []Message {
	return []Message{
		&Setup{Epoch: 1, Tick: sampleTick, Round: 2, Level: []byte{1, 2}, Rules: world.Rules{}.WithDefaults(), Reckon: reckon.DefaultConfig(reckon.EPADR), You: world.Nobody},
		&Player{ID: 4, Name: `Zoë <b>"&`, Team: world.Orange, Control: world.Bot},
		&Notice{Text: "a.yhv:1:2: no\n\tx = y;", ScriptError: true},
		&Summary{Algorithm: reckon.SDR, Length: time.Minute, MeanError: 1.5, WireBytes: 9},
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
	var input Input
	err := input.Parse(new(sampleInput()).Append(nil), 65000, 1300)
	same(t, input, sampleInput(), err)

	var state State
	want := sampleState()
	want.Restarts, want.Own.Age = MaxRestarts-1, 30
	want.Looks = append(want.Looks, Look{ID: 8, Health: 200, Parts: LookHealth}, Look{ID: 9, Health: 1, Facing: 4, Parts: LookHealth | LookFacing})
	payload := want.Append(nil, 0)
	err = state.Parse(payload, 0, sampleTick.Add(100), 65000)
	if bits := state.Bits; bits.Own < 50 || bits.Looks < 60 || bits.Own+bits.Looks+bits.Effects > 8*len(payload)-24 {
		t.Errorf("a state of %d bytes has %+v", len(payload), bits)
	}
	state.Bits = Bits{}
	same(t, state, want, err)

	var truth Truth
	err = truth.Parse(new(sampleTruth()).Append(nil)[1:], sampleTick.Add(-100))
	same(t, truth, sampleTruth(), err)

	for _, want := range sampleMessages() {
		got, err := Decode(Encode(want))
		same(t, got, want, err)
	}
}

func TestTruncatedPacketsAreRefused(t *testing.T) {
	state, truth, kill := new(sampleState()).Append(nil, 0), new(sampleTruth()).Append(nil)[1:], Encode(&Kill{})
	for n := range state {
		if new(State).Parse(state[:n], 0, 0, 0) == nil {
			t.Errorf("a state cut to %d bytes passes", n)
		}
	}
	input := new(sampleInput()).Append(nil)
	for n := range input {
		if new(Input).Parse(input[:n], 0, 0) == nil {
			t.Errorf("an input cut to %d bytes passes", n)
		}
	}
	for n := range truth {
		if new(Truth).Parse(truth[:n], 0) == nil {
			t.Errorf("a truth cut to %d bytes passes", n)
		}
	}
	for n := range kill {
		if _, err := Decode(kill[:n]); err == nil {
			t.Errorf("a kill cut to %d bytes passes", n)
		}
	}
}

func TestStatedSizesBoundTheEncodings(t *testing.T) {
	state := sampleState()
	for _, weapon := range world.Arsenal() {
		state.Own.Ammo[weapon] = 255
	}
	state.Own.Age, state.Looks = 255, state.Looks[:1]
	state.Effects = []Effect{{Event: world.Event{Kind: world.Hurt, Tick: sampleTick - 50, Actor: 2000, Target: 2001, Weapon: world.Bolt, At: world.Vec{X: 500}}}}
	if n := len(state.Append(nil, 0)); n > StateBytes+LookBytes+EffectBytes {
		t.Errorf("a state takes %d bytes", n)
	}
	input := sampleInput()
	input.Changes, input.Shots, input.Sample.ID = slices.Repeat([]Change{{30000, 2}}, MaxChanges), input.Shots[1:], 2000
	if n := len(input.Append(nil)); n > InputBytes+ShotBytes {
		t.Errorf("an input takes %d bytes", n)
	}
	if idle := (Input{Sample: Sample{ID: world.Nobody}}); len(idle.Append(nil)) != 4 || len((&State{Streaming: true}).Append(nil, 0)) != 3 {
		t.Error("an input or a state with no news has grown")
	}
	if n := len((&Truth{Spots: make([]Spot, MaxSpots), Marks: make([]reckon.Update, MaxMarks)}).Append(nil)); n > link.MaxDatagram {
		t.Errorf("a truth takes %d bytes", n)
	}
	if n := 5 + len(RivalAlgorithms())*(1+RivalRoom); n > link.MinPayload {
		t.Errorf("rivals take %d bytes", n)
	}
	worst := Hello{Version: Version, Name: strings.Repeat("<", room.MaxName), Identity: strings.Repeat("a", maxToken), Proofs: [][]byte{make([]byte, 32), make([]byte, 32)}, Token: strings.Repeat("a", maxToken), Spectate: true}
	if n := len(worst.Datagram()); n > link.MaxDatagram {
		t.Errorf("a hello takes %d bytes", n)
	}
}

func TestMovesKeepTheKeysDirections(t *testing.T) {
	for _, direction := range []world.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: -3, Y: 3}, {X: -1, Y: -1}} {
		if got := MoveToward(direction).Steer(); got.Dist(direction.Unit()) > 1e-9 {
			t.Errorf("%v becomes %v", direction, got)
		}
	}
	if MoveToward(world.Vec{X: math.NaN()}) != Still || MoveToward(world.Vec{Y: math.Inf(1)}) != Still {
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
	f.Add(new(sampleInput()).Append(nil))
	f.Add(new(sampleState()).Append(nil, 0))
	f.Add(new(sampleTruth()).Append(nil)[1:])
	f.Add((&Rivals{Positions: make([][]byte, len(RivalAlgorithms()))}).Append(nil))
	f.Add(Hello{Version: Version, Name: "a", Token: "b"}.Datagram()[1:])
	f.Add(Goodbye{Reason: room.MatchFull}.Datagram()[1:])
	for _, m := range sampleMessages() {
		f.Add(Encode(m))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var input, inputAgain Input
		if input.Parse(data, 0, 0) == nil {
			err := inputAgain.Parse(input.Append(nil), 0, 0)
			same(t, inputAgain, input, err)
		}
		var state State
		if state.Parse(data, 0, 0, 0) == nil && new(State).Parse(state.Append(nil, 0), 0, 0, 0) != nil {
			t.Error("a state does not encode again")
		}
		var truth Truth
		if truth.Parse(data, 0) == nil && string(truth.Append(nil)[1:]) != string(data) {
			t.Error("a truth encodes differently")
		}
		var rivals Rivals
		if rivals.Parse(data, 0) == nil && string(rivals.Append(nil)) != string(data) {
			t.Error("rivals encode differently")
		}
		if m, err := Decode(data); err == nil {
			if _, err := Decode(Encode(m)); err != nil {
				t.Errorf("%+v does not encode again", m)
			}
		}
		if hello, err := ParseHello(data); err == nil && len([]rune(room.CleanName(hello.Name))) > room.MaxName {
			t.Error("a name is too long")
		}
		if goodbye, err := ParseGoodbye(data); err == nil && strings.ContainsAny(goodbye.Text, "\x00\x1b\n") {
			t.Error("a goodbye keeps control characters")
		}
	})
}
