package protocol

import (
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/world"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
)

// The samples use only values that the wire holds exactly.
const sampleTick world.Tick = 1<<32 - 3

func sampleInput() Input {
	return Input{Epoch: 3, Newest: 65535, Moves: []Move{Still, 1, directions}, Facing: 200, Weapon: world.Rail, Uses: 9,
		Shots: []Shot{
			{Command: 65530, Shot: world.Shot{Number: 7, Life: 2, Weapon: world.Plasma, From: world.Vec{X: 1000, Y: 0.25}, Aim: -math.Pi / 2, Target: world.Nobody}},
			{Command: 65534, Shot: world.Shot{Number: 8, From: world.Vec{X: 5, Y: 750}, Target: 300, TargetLife: 4, Shown: world.Vec{X: 7.5, Y: 8}, View: 1234}},
		},
		Glimpse: Glimpse{ID: 5, Life: 1, Tick: 77, Shown: world.Vec{X: 1, Y: 2}}}
}

func sampleState() State {
	at := world.Vec{X: 999, Y: 3}
	return State{Epoch: 9, Tick: sampleTick, Streaming: true,
		Own: Own{Present: true, Alive: true, Command: 12, Life: 3, Pos: world.Vec{X: 999.75, Y: 3.25}, Shot: 4, Ammo: world.Ammo{world.Scatter: 1, world.Rail: 12}},
		Looks: []Look{{ID: world.FirstDrone - 1, Life: 1, Facing: 64, Health: 100, Weapon: world.Bolt, Active: true}, {ID: 2, Shielded: true},
			{ID: 7, Facing: 200, Turn: true}},
		Effects: []Effect{
			{Serial: 1, Event: world.Event{Kind: world.Fired, Tick: sampleTick - 5, Actor: 1, Target: world.Nobody, At: at, To: at.Add(world.Vec{X: 80})}},
			{Serial: 2, Event: world.Event{Kind: world.Fired, Tick: sampleTick, Actor: 1, Target: world.Nobody, Weapon: world.Rocket, Shot: 9, At: at, To: at}},
			{Serial: 3, Event: world.Event{Kind: world.Landed, Tick: sampleTick, Actor: 1, Target: world.Nobody, Weapon: world.Scatter, Shot: 9, Pellet: 6, At: at}},
			{Serial: 4, Event: world.Event{Kind: world.Destroyed, Tick: sampleTick, Actor: world.Nobody, Target: 400, Victim: world.Brute, Amount: 85, At: at}},
			{Serial: 5, Event: world.Event{Kind: world.Took, Tick: sampleTick, Actor: 1, Target: world.FirstFixture, At: at}},
		},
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
	err := input.Parse(new(sampleInput()).Append(nil))
	same(t, input, sampleInput(), err)

	var state State
	err = state.Parse(new(sampleState()).Append(nil), sampleTick.Add(100)) // known from after the wrap
	same(t, state, sampleState(), err)

	var truth Truth
	err = truth.Parse(new(sampleTruth()).Append(nil)[1:], sampleTick.Add(-100))
	same(t, truth, sampleTruth(), err)

	for _, want := range sampleMessages() {
		got, err := Decode(Encode(want))
		same(t, got, want, err)
	}
}

func TestTruncatedPacketsAreRefused(t *testing.T) {
	state, truth, kill := new(sampleState()).Append(nil), new(sampleTruth()).Append(nil)[1:], Encode(&Kill{})
	for n := range state {
		if new(State).Parse(state[:n], 0) == nil {
			t.Errorf("a state cut to %d bytes passes", n)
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
	for _, effect := range state.Effects {
		if n := len(appendEffects(nil, []Effect{effect}, sampleTick)); n > EffectBytes {
			t.Errorf("an effect of kind %d takes %d bytes", effect.Kind, n)
		}
	}
	state.Effects = []Effect{{Serial: 900, Event: world.Event{Kind: world.Hurt, Tick: sampleTick - 50, Actor: 2000, Target: 2001, Weapon: world.Bolt, At: world.Vec{X: 500}}}}
	if n := len(state.Append(nil)); n != StateBytes+2*LookBytes+2+EffectBytes {
		t.Errorf("a state takes %d bytes", n)
	}
	input := sampleInput()
	input.Moves, input.Shots = make([]Move, maxMoves), input.Shots[1:]
	if n := len(input.Append(nil)); n != InputBytes+ShotBytes {
		t.Errorf("an input takes %d bytes", n)
	}
	if n := len((&Truth{Spots: make([]Spot, MaxSpots), Marks: make([]reckon.Update, MaxMarks)}).Append(nil)); n > link.MaxDatagram {
		t.Errorf("a truth takes %d bytes", n)
	}
	if n := 5 + len(reckon.Algorithms())*(1+RivalRoom); n > link.MinPayload {
		t.Errorf("rivals take %d bytes", n)
	}
	worst := Hello{Version: Version, Name: strings.Repeat("<", MaxName), Password: strings.Repeat("<", MaxPassword), Token: strings.Repeat("a", maxToken), Spectate: true}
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

func TestNamesAreCleaned(t *testing.T) {
	for name, want := range map[string]string{
		"Zoë":                   "Zoë",
		"  two \t words\n":      "two words",
		"a\x00\x1b[31mb":        "a[31mb",
		"evil\u202etxt":         "eviltxt",
		"<b>=1+1</b>":           "<b>=1+1</b>",
		"bad\xffbytes":          "badbytes",
		strings.Repeat("界", 40): strings.Repeat("界", MaxName),
		"":                      "Player",
		"\u200d\u0301":          "Player",
	} {
		if got := CleanName(name); got != want {
			t.Errorf("CleanName(%q) = %q, want %q", name, got, want)
		}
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
	f.Add(new(sampleState()).Append(nil))
	f.Add(new(sampleTruth()).Append(nil)[1:])
	f.Add((&Rivals{Positions: make([][]byte, len(reckon.Algorithms()))}).Append(nil))
	f.Add(Hello{Version: Version, Name: "a", Token: "b"}.Datagram()[1:])
	f.Add(Goodbye{Reason: MatchFull}.Datagram()[1:])
	for _, m := range sampleMessages() {
		f.Add(Encode(m))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var input, inputAgain Input
		if input.Parse(data) == nil {
			err := inputAgain.Parse(input.Append(nil))
			same(t, inputAgain, input, err)
		}
		var state State
		if state.Parse(data, 0) == nil && new(State).Parse(state.Append(nil), 0) != nil {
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
		if hello, err := ParseHello(data); err == nil && len([]rune(CleanName(hello.Name))) > MaxName {
			t.Error("a name is too long")
		}
		if goodbye, err := ParseGoodbye(data); err == nil && strings.ContainsAny(goodbye.Text, "\x00\x1b\n") {
			t.Error("a goodbye keeps control characters")
		}
	})
}
