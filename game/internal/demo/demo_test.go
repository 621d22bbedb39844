package demo

import (
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/reckon"
)

func firstNote(t testing.TB) Note {
	level, err := levels.Builtin("open")
	if err != nil {
		t.Fatal(err)
	}
	return Note{Round: &Round{Number: 1, Level: level, Rules: world.Rules{}.WithDefaults()},
		Settings: &Settings{Reckon: reckon.DefaultConfig(reckon.SDR), You: world.Nobody}, Players: []Player{{ID: 0, Name: "Ann", New: true}}}
}

// write returns a whole file. The first block gets firstNote, before its own notes.
func write(t testing.TB, blocks ...Block) []byte {
	var e Encoder
	data := Start(FromHost, time.Time{})
	blocks[0].Notes = append([]Note{firstNote(t)}, blocks[0].Notes...)
	for i := range blocks {
		block, err := e.Block(&blocks[i])
		if err != nil {
			t.Fatal(err)
		}
		data = append(data, block...)
	}
	return append(data, End()...)
}

// walk returns blocks in which Ann walks east.
func walk(seconds int) (blocks []Block) {
	east := world.Vec{X: 60}
	for second := range seconds {
		var b Block
		for i := range BlockFrames {
			b.Frames = append(b.Frames, Frame{Bodies: []Body{{Active: true, Pos: world.Vec{X: float64(second*BlockFrames + i), Y: 9}, Vel: east, Intent: east}}})
		}
		blocks = append(blocks, b)
	}
	return blocks
}

func TestAnyBodiesComeBackAsTheyWere(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	anywhere := func(reach float64) world.Vec {
		return world.Vec{X: reach * random.NormFloat64(), Y: reach * random.NormFloat64() * float64(random.IntN(2))}
	}
	var block Block
	for range BlockFrames {
		var f Frame
		for id := world.ID(0); int(id) < world.MaxBodies; id += world.ID(1 + random.IntN(3)*random.IntN(100)) {
			f.Bodies = append(f.Bodies, Body{ID: id, Life: uint8(random.IntN(2)), Active: random.IntN(2) == 0, Health: random.Int32N(300),
				Pos: anywhere(500), Vel: anywhere(200), Intent: anywhere(200), Aim: 9 * random.NormFloat64()})
		}
		block.Frames = append(block.Frames, f)
	}
	d, err := Open(write(t, block))
	if err != nil {
		t.Fatal(err)
	}
	for number, want := range block.Frames {
		if !slices.EqualFunc(d.Frame(number).Bodies, want.Bodies, func(a, b Body) bool {
			return a.ID == b.ID && a.Life == b.Life && a.Active == b.Active && a.Health == b.Health && a.Pos.Dist(b.Pos) < 0.1 &&
				a.Vel.Dist(b.Vel) < 0.55 && a.Intent.Dist(b.Intent) < 0.6 && math.Abs(world.Turn(a.Aim, b.Aim)) < 0.013
		}) {
			t.Fatalf("frame %d differs: %v", number, d.Err())
		}
	}
}

func TestNumbersThatAreNotFiniteDoNotSpoilAFile(t *testing.T) {
	blocks := walk(1)
	for i, x := range []float64{math.NaN(), math.Inf(1), -1e300} {
		b := &blocks[0].Frames[i].Bodies[0]
		b.Pos.X, b.Vel.Y, b.Intent.X, b.Aim = x, x, x, x
	}
	if d, err := Open(write(t, blocks...)); err != nil || d.Frame(9).Bodies[0].Pos != (world.Vec{X: 9, Y: 9}) {
		t.Errorf("got %v", err)
	}
}

func TestAFileCutAnywhereOpensUpToItsLastWholeBlock(t *testing.T) {
	data, frames := write(t, walk(4)...), 0
	for size := range len(data) {
		for _, zeros := range []int{0, 4096} {
			d, err := Open(append(data[:size:size], make([]byte, zeros)...))
			if err != nil && frames > 0 || err == nil && (d.Frames < frames || d.Frames%BlockFrames != 0 || d.Complete && zeros == 0) {
				t.Fatalf("cut at %d of %d: %v", size, len(data), err)
			}
			if err == nil && zeros == 0 {
				frames = d.Frames
			}
		}
	}
	if frames != 4*BlockFrames {
		t.Errorf("without its end it has %d frames", frames)
	}
}

func TestNoChangedByteGoesUnnoticed(t *testing.T) {
	data := write(t, walk(3)...)
	for at := range data {
		changed := slices.Clone(data)
		changed[at] ^= 0x21
		if d, err := Open(changed); err == nil && (at < len(data)-len(End()) || d.Complete) {
			t.Fatalf("byte %d of %d was changed, and the file opens", at, len(data))
		}
	}
}

type endless struct{ read int }

func (e *endless) Read(p []byte) (int, error) { e.read += len(p); return len(p), nil }

func TestBadFilesAreRefusedByTheirCause(t *testing.T) {
	good := write(t, walk(2)...)
	changed := func(at int, to byte) []byte { return slices.Concat(good[:at], []byte{to}, good[at+1:]) }
	noted := func(n Note) []byte {
		blocks := walk(2)
		blocks[1].Notes = []Note{n}
		return write(t, blocks...)
	}
	plain, _ := flate.NewWriter(nil, flate.BestSpeed)
	for cause, data := range map[string][]byte{
		"is empty":          nil,
		"not a Deadreckon":  []byte("t,id,x,y\n0,a,1,1\n"),
		"before its first":  Start(FromHost, time.Time{}),
		"line endings":      bytes.Replace(good, []byte("\r\n"), []byte("\n"), 1),
		"in format 2":       changed(len(magic), 2),
		"1 s in: a checksu": changed(len(good)-len(End())-3, 0x55),
		"cannot exist":      noted(Note{Players: []Player{{ID: world.MaxAvatars, Name: "x"}}}),
		"out of order":      noted(Note{Frame: BlockFrames}),
		"settings are":      noted(Note{Settings: &Settings{}}),
		"notes to about":    slices.Concat(good[:len(good)-len(End())], bytes.Repeat(seal(plain, playBlock, 1, []byte(`[{"links":[{}`+strings.Repeat(",{}", 300000)+`]}]`)), 99)),
		"be inflated":       slices.Concat(good[:len(good)-len(End())], seal(plain, playBlock, 1, make([]byte, maxPart+1))),
	} {
		if _, err := Read(bytes.NewReader(data)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
	var zeros endless
	if _, err := Read(io.MultiReader(strings.NewReader("GIF89a"), &zeros)); !errors.Is(err, ErrNotDemo) || zeros.read > 100 {
		t.Errorf("got %v after %d bytes", err, zeros.read)
	}
	huge := filepath.Join(t.TempDir(), "huge.demo")
	if err := errors.Join(os.WriteFile(huge, good, 0o666), os.Truncate(huge, MaxBytes+1)); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(huge); !errors.Is(err, errTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestADemoOutlivesChangesToTheRules(t *testing.T) {
	blocks := walk(1)
	blocks[0].Frames[0].Events = []world.Event{{Kind: world.Fired, Weapon: 0}, {Kind: world.Fired, Weapon: 1}, {Kind: world.Fired, Weapon: 2}}
	later := firstNote(t)
	later.Frame, later.Round.Rules.Mode, later.Settings.Reckon.Algorithm = 1, "tag", "telepathy"
	blocks[0].Notes = []Note{later}
	plain, _ := flate.NewWriter(nil, flate.BestSpeed)
	header := `{"origin":"host","tick_rate":60,"future":true,"kinds":["avatar"],"weapons":[{"name":"rocket","speed":123,"pellets":1},{"name":"bow","speed":9},{"name":"laser"}]}`
	d, err := Open(slices.Concat([]byte(magic), []byte{version}, seal(plain, headerBlock, 0, []byte(header), []byte(dictionary)), seal(plain, 'X', 0, []byte("unknown")),
		write(t, blocks...)[len(Start(FromHost, time.Time{})):]))
	if err != nil {
		t.Fatal(err)
	}
	events := d.Frame(0).Events
	if events[0].Weapon != world.Rocket || d.Weapon(world.Rocket).Speed != 123 || events[1].Weapon.Instant() || !events[2].Weapon.Instant() ||
		d.Round(1).Rules.Spec().Name != "tag" || d.Settings(1).Reckon.Algorithm != "telepathy" {
		t.Errorf("got %+v", events)
	}
}

func TestTheSummaryFollowsPlayersThroughRenamesReturnsAndRounds(t *testing.T) {
	blocks, again := walk(2), firstNote(t)
	for i, players := range [][]Player{
		{{ID: 1, Name: "Bob", New: true, Score: 2, Kills: 2}, {ID: 2, Name: "Jib\x1b[2J", New: true, Deaths: 1}},
		{{ID: 0, Name: "Anna", Score: 1, Kills: 1}, {ID: 1}},
		{{ID: 2, Name: "Bob", New: true, Score: 3, Kills: 3}},
	} {
		blocks[0].Notes = append(blocks[0].Notes, Note{Frame: 1 + i, Players: players})
	}
	again.Players = []Player{{ID: 0, Name: "Bob", New: true, Score: 1, Kills: 1, Deaths: 4}}
	blocks[1].Notes = []Note{again}
	d, err := Open(write(t, blocks...))
	if err != nil {
		t.Fatal(err)
	}
	want := []Total{{"Bob", 4, 4, 4}, {"Anna", 1, 1, 0}, {"Jib[2J", 0, 0, 1}}
	if got := d.Summary(); !reflect.DeepEqual(got.Players, want) || got.Rounds != 2 || got.Seconds != 2 || d.Player(2, BlockFrames).Name != "" {
		t.Errorf("got %+v", got)
	}
}

// useAll reads all that a viewer or an export would.
func useAll(d *Demo) {
	d.Summary()
	for frame := range min(d.Frames, 10*BlockFrames) {
		d.Frame(frame).Body(0)
		d.Standing(frame)
		d.Link(d.Settings(frame).You, frame).Conditions()
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(write(f, walk(2)...))
	f.Fuzz(func(t *testing.T, data []byte) {
		if d, err := Open(data); err == nil {
			useAll(d)
		}
	})
}

// FuzzBlock gets past the checksum and the compressor, to what they guard.
func FuzzBlock(f *testing.F) {
	start := write(f, walk(1)...)
	start = start[:len(start)-len(End())]
	for _, name := range []string{"host", "guest"} {
		d, err := Load("testdata/v1-" + name + Ext)
		if err != nil {
			f.Fatal(err)
		}
		for _, b := range d.blocks.all[:8] {
			notes, _ := d.blocks.inflate(b.first)
			notes = slices.Clone(notes)
			frames, _ := d.blocks.inflate(b.second)
			f.Add(uint8(b.frames), notes, slices.Clone(frames))
		}
	}
	stored, _ := flate.NewWriter(nil, flate.NoCompression)
	first, _ := Open(start)
	f.Fuzz(func(t *testing.T, count uint8, notes, frames []byte) {
		if d, err := open(slices.Concat(start, seal(stored, playBlock, int(count), notes, frames)), maps.Clone(first.levels)); err == nil {
			useAll(d)
		}
	})
}

// The files in testdata were written by the first release that had demos. They must never be made again.
func TestVersion1DemosOpenWhole(t *testing.T) {
	for name, want := range map[string]string{
		"host":  "harbor ctf epadr true, best {Bearing 1 1 0}; 720 frames, 10800 bodies at 251.1, 123 events, 6 kills with 21 places; marks 74880, ran 2640, link {4 113 9 12}",
		"guest": "foundry teams epadr true, best {Pilot 1 1 1 0}; 715 frames, 13313 bodies at 219.3, 161 events, 1 kills with 1 places; marks 0, ran 0, link {4 101 0 0}",
	} {
		d, err := Load("testdata/v1-" + name + Ext)
		if err != nil {
			t.Fatal(err)
		}
		var bodies, events, marks, ran, places int
		var sum world.Vec
		for frame := range d.Frames {
			f := d.Frame(frame)
			for _, b := range f.Bodies {
				bodies, sum = bodies+1, sum.Add(b.Pos).Add(b.Intent).Add(world.Heading(b.Aim).Scale(float64(b.Health)))
			}
			if events += len(f.Events); f.Objectives != nil {
				marks += len(f.Objectives.Marks) + int(f.Objectives.Marks[0].At.X)
			}
			if f.Schedule != nil {
				ran += f.Schedule.Ran[0]
			}
		}
		for _, k := range d.Kills {
			places += len(slices.DeleteFunc([]*Place{k.At, k.Seen, k.From, k.Self}, func(p *Place) bool { return p == nil }))
		}
		s := d.Summary()
		got := fmt.Sprintf("%s %s %s %v, best %v; %d frames, %d bodies at %.1f, %d events, %d kills with %d places; marks %d, ran %d, link %v", s.Level, s.Mode, s.Algorithm, s.Complete,
			s.Players[0], d.Frames, bodies, sum.Len()/float64(bodies), events, s.Kills, places, marks, ran, d.Link(4, d.Frames-1))
		if got != want || d.Err() != nil {
			t.Errorf("got  %s\nwant %s\n%v", got, want, d.Err())
		}
	}
}
