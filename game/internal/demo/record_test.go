package demo

import (
	"bytes"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

// startMatch starts a match that r records, with some clients on the average network.
func startMatch(t testing.TB, r *Recorder, clients int, change func(*match.Options), adjust ...func(*host.Options)) *sim.Match {
	t.Helper()
	described := match.Default()
	if described.Bots = 0; change != nil {
		change(&described)
	}
	options, err := described.HostOptions()
	if err != nil {
		t.Fatal(err)
	}
	options.KeepBots = true
	for _, each := range adjust {
		each(&options)
	}
	r.Attach(&options)
	m, err := sim.NewMatch(options)
	if err != nil {
		t.Fatal(err)
	}
	average, _ := transport.Preset("average")
	for range clients {
		m.Join(client.Options{Password: options.Password}, average)
	}
	return m
}

// memory is a sink that holds one file, and fails once it has no room.
type memory struct {
	bytes.Buffer
	room  int           // 0 is no limit
	stall chan struct{} // if set, writes wait until it is closed
}

var errFull = errors.New("no space left")

func (m *memory) write(p piece) error {
	if m.stall != nil {
		<-m.stall
	}
	if m.Len() == 0 {
		m.Write(p.start)
	}
	if m.Write(p.data); m.room > 0 && m.Len() > m.room {
		m.Truncate(m.room)
		return errFull
	}
	return p.err
}

func (m *memory) sync()        {}
func (m *memory) close() error { return m.write(piece{data: End()}) }

func (m *memory) open(t testing.TB, r *Recorder) *Demo {
	t.Helper()
	if err := r.Close(); err != nil {
		t.Fatal(err)
	}
	d, err := Open(m.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestADemoHoldsWhatHappened(t *testing.T) {
	for _, mode := range []world.Mode{"deathmatch", "teams", "horde"} {
		var file memory
		var truth [][]world.Body
		var rounds []world.Round
		var fired int
		r := newRecorder(FromHost, nil, nil, &file)
		m := startMatch(t, r, 3, func(m *match.Options) { m.Mode, m.Bots, m.Length = mode, 3, 15*time.Second }, func(o *host.Options) {
			o.Observe = func(h *host.Host) {
				w := h.World()
				var bodies []world.Body
				for _, b := range w.Bodies() {
					bodies = append(bodies, *b)
				}
				truth, rounds = append(truth, bodies), append(rounds, w.Round)
				for _, e := range w.Events() {
					if e.Kind == world.Fired {
						fired++
					}
				}
			}
		})
		m.Run(8 * time.Second)
		m.Players[0].Close()
		m.Run(24 * time.Second)
		d := file.open(t, r)
		if d.Frames != len(truth) || !d.Complete || len(d.Rounds()) != 2 || fired == 0 {
			t.Fatalf("%s: %d frames of %d, %d rounds, %d shots", mode, d.Frames, len(truth), len(d.Rounds()), fired)
		}
		for frame, bodies := range slices.Backward(truth) {
			f := d.Frame(frame)
			if len(f.Bodies) != len(bodies) || d.Standing(frame).Over != rounds[frame].Over {
				t.Fatalf("%s, frame %d: %d bodies, want %d; %+v", mode, frame, len(f.Bodies), len(bodies), d.Standing(frame))
			}
			for i, want := range bodies {
				got := f.Bodies[i]
				if got.ID != want.ID || got.Kind != want.Kind || got.Active != want.Active || got.Life != want.Life || got.Weapon != want.Weapon ||
					want.Kind.Moves() && got.Pos.Dist(want.Pos) > 0.1 || got.Intent.Dist(want.Thing().Intent) > 0.4 || got.Vel.Dist(want.Vel) > 0.55 {
					t.Fatalf("%s, frame %d: got %+v, want %+v", mode, frame, got, want)
				}
				if p := d.Player(want.ID, frame); want.Kind == world.Avatar && (p.Name != want.Name || p.Deaths != want.Deaths || got.Ammo != want.Ammo ||
					int(got.Health) != want.Health || math.Abs(world.Turn(got.Aim, want.Aim)) > 0.02 || frame == d.Frames-1 && p.Score != want.Score) {
					t.Fatalf("%s, frame %d: got %+v and %+v, want %+v", mode, frame, p, got, want)
				}
			}
			for _, e := range f.Events {
				if e.Kind == world.Fired {
					fired--
				}
			}
		}
		if link := d.Link(m.Players[1].Setup.You, d.Frames-1); fired != 0 || d.Err() != nil || link.RTT < 80 || link.RTT > 140 {
			t.Errorf("%s: %d shots are missing, the link is %+v, the error %v", mode, fired, link, d.Err())
		}
	}
}

func TestADemoKnowsAllThreePlacesOfADeath(t *testing.T) {
	var file memory
	r := newRecorder(FromHost, nil, nil, &file)
	startMatch(t, r, 4, func(m *match.Options) { m.Bots = 2 }).Run(60 * time.Second)
	d, judged := file.open(t, r), map[protocol.Judged]int{}
	for _, k := range d.Kills {
		judged[k.Judged]++
		victim, killer := d.Player(k.Victim, k.Frame), d.Player(k.Killer, k.Frame)
		switch {
		case k.At.Vec().Dist(d.Frame(k.Frame).Body(k.Victim).Pos) > 0.2, k.Self == nil && k.Frame < d.Frames-30:
			t.Errorf("%+v lacks a true place", k)
		case k.Self != nil && k.Self.Vec().Dist(k.At.Vec()) > 60, victim.Control == world.Bot && *k.Self != *k.At:
			t.Errorf("%s saw itself at %v, and was at %v", victim.Name, k.Self, k.At)
		case (k.Judged == protocol.ByTruth) != (killer.Control == world.Bot || k.KillerKind != world.Avatar):
			t.Errorf("%+v by %+v", k, killer)
		case k.Judged == protocol.OnScreen && (k.Age < 2 || k.Age > 20 || k.From == nil || k.Seen == nil):
			t.Errorf("over a round trip of 100 ms: %+v", k)
		}
	}
	if judged[protocol.OnScreen] == 0 || judged[protocol.ByTruth] == 0 {
		t.Errorf("deaths by how they were judged: %v", judged)
	}
}

func TestNoDebugKeepsTheKillersPlaceFromTheVictim(t *testing.T) {
	for _, noDebug := range []bool{false, true} {
		m := startMatch(t, nil, 4, nil, func(o *host.Options) { o.NoDebug = noDebug })
		told, places := 0, 0
		for told < 2 && m.Now < 3*time.Minute {
			m.Step()
			for _, p := range m.Players {
				if slices.ContainsFunc(p.Kills, func(k protocol.Kill) bool { return k.Victim == p.Setup.You && k.Weapon.Instant() }) {
					if told++; p.Killcam.HasFrom || p.Killcam.From != (world.Vec{}) {
						places++
					}
				}
			}
		}
		if told == 0 || (places == 0) != noDebug {
			t.Errorf("with NoDebug %v, %d of %d killcams gave the killer's place", noDebug, places, told)
		}
	}
}

func TestAGuestsDemoHoldsItsScreenAtAnyFrameRate(t *testing.T) {
	for _, every := range []int{1, 3} {
		var file memory
		r := newRecorder(FromGuest, nil, nil, &file)
		m := startMatch(t, nil, 4, nil)
		guest, shown := m.Players[0], map[int][]display.Thing{}
		for step := range 30 * world.TickRate {
			guest.Asleep = step%every != 0
			if m.Step(); !guest.Asleep {
				r.Follow(&guest.State)
				shown[r.frames-1] = slices.Clone(guest.Things())
			}
		}
		d := file.open(t, r)
		if s := d.Summary(); s.Origin != FromGuest || s.Guest != "Pilot 1" || s.Seconds < 29 || s.Seconds > 30.1 || s.Kills == 0 {
			t.Fatalf("got %+v", s)
		}
		for frame, things := range shown {
			for _, thing := range things {
				// A frame shows an instant up to a tick later than its tick.
				if b := d.Frame(frame).Body(thing.ID); frame > 60 && thing.Own && (b == nil || b.Pos.Dist(thing.Pos) > 10) && d.Frame(frame+1).Body(thing.ID).Life == d.Frame(frame - 1).Bodies[0].Life {
					t.Fatalf("frame %d: got %+v, shown at %v", frame, b, thing.Pos)
				}
			}
		}
		for _, k := range d.Kills {
			if own := k.Victim == guest.Setup.You; own != (k.Judged != protocol.Untold) || own != (k.Self != nil) {
				t.Errorf("a guest is told of its own deaths alone, but has %+v", k)
			}
		}
	}
}

func TestADemoHoldsNoSecret(t *testing.T) {
	var file memory
	r := newRecorder(FromHost, nil, nil, &file)
	m := startMatch(t, r, 0, nil, func(o *host.Options) { o.Password = "open-sesame" })
	m.Join(client.Options{Name: "Ann", Password: "open-sesame", Token: "token-of-ann"}, transport.Conditions{})
	m.Run(3 * time.Second)
	file.open(t, r)
	text := inflateAll(t, file.Bytes())
	for word, wanted := range map[string]bool{"Ann": true, "sesame": false, "token-of": false, "loopback": false} {
		if strings.Contains(text, word) != wanted {
			t.Errorf("holding %q: want %v", word, wanted)
		}
	}
}

func TestAFullDiskLosesAtMostTwoSecondsAndStopsNothing(t *testing.T) {
	var whole memory
	full, reported := memory{room: 9000}, make(chan error, 100)
	r := newRecorder(FromHost, nil, func(err error) { reported <- err }, &whole, &full)
	startMatch(t, r, 4, nil).Run(30 * time.Second)
	if err := r.Close(); !errors.Is(err, errFull) || !errors.Is(<-reported, errFull) {
		t.Fatalf("got %v", err)
	}
	cut, err := Open(full.Bytes())
	if err != nil || cut.Complete {
		t.Fatalf("got %v", err)
	}
	all, _ := Open(whole.Bytes())
	for size := full.room; ; size++ { // find the block that did not fit
		if longer, _ := Open(whole.Bytes()[:size]); longer.Frames > cut.Frames {
			if longer.Length()-cut.Length() > 2*time.Second || all.Length() < 29*time.Second {
				t.Errorf("%v are kept of %v, and %v were played", cut.Length(), longer.Length(), all.Length())
			}
			return
		}
	}
}

func TestACrashLeavesAllButTheLastTwoSeconds(t *testing.T) {
	path := filepath.Join(t.TempDir(), "crash.demo")
	r, err := RecordOptions{File: path}.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	m := startMatch(t, r, 2, nil)
	for _, more := range []time.Duration{time.Second / 2, 5400 * time.Millisecond} {
		m.Run(more)
		for deadline := time.Now().Add(time.Minute); ; time.Sleep(time.Millisecond) { // the file is read as a crash would leave it
			if d, err := Load(path); err == nil && !d.Complete && m.Now-d.Length() <= 2*time.Second {
				break
			} else if time.Now().After(deadline) {
				t.Fatalf("after %v: %v", m.Now, err)
			}
		}
	}
}

func TestAStalledDiskDoesNotHoldTheTick(t *testing.T) {
	file := memory{stall: make(chan struct{})}
	r := newRecorder(FromHost, nil, nil, &file)
	startMatch(t, r, 2, nil).Run(30 * time.Second) // it would never return
	close(file.stall)
	if d := file.open(t, r); d.Length() < 29*time.Second {
		t.Errorf("got %v", d.Length())
	}
}

func TestAFolderKeepsTheLatestRoundsWithinItsLimit(t *testing.T) {
	const limit = 30000
	dir := t.TempDir()
	os.WriteFile(filepath.Join(dir, "favourite.demo"), make([]byte, 2*limit), 0o666)
	r, err := RecordOptions{Dir: dir, DirLimit: limit}.Start()
	if err != nil {
		t.Fatal(err)
	}
	startMatch(t, r, 3, func(m *match.Options) { m.Length = 5 * time.Second }).Run(100 * time.Second)
	if err := r.Close(); err != nil {
		t.Fatal(err)
	}
	paths, _ := filepath.Glob(filepath.Join(dir, "*round*"))
	size, numbers := int64(0), []int{}
	for _, path := range paths {
		d, err := Load(path)
		if err != nil || !d.Complete || len(d.Rounds()) != 1 || len(d.Summary().Players) != 3 {
			t.Fatalf("%s: %v", path, err)
		}
		info, _ := os.Stat(path)
		size, numbers = size+info.Size(), append(numbers, d.Rounds()[0].Number)
	}
	slices.Sort(numbers)
	if n := len(numbers); size > limit || n < 2 || numbers[n-1] != 7 || numbers[0] != 8-n || n == 7 {
		t.Errorf("rounds %v take %d bytes", numbers, size)
	}
	if _, err := os.Stat(filepath.Join(dir, "favourite.demo")); err != nil {
		t.Error("a file that the folder did not name was deleted")
	}
}

func TestTheLastTwoRoundsAreKeptInMemory(t *testing.T) {
	var kept Kept
	r := kept.Record(FromHost)
	startMatch(t, r, 2, func(m *match.Options) { m.Length = 2 * time.Second }).Run(30 * time.Second)
	r.Close()
	rounds := kept.Rounds()
	if len(rounds) != 2 || rounds[0].Number != 3 {
		t.Fatalf("got %+v", rounds)
	}
	if d, err := Open(rounds[1].Bytes()); err != nil || !d.Complete || d.Frames != rounds[1].Frames || d.Frames < 11*world.TickRate {
		t.Errorf("got %v", err)
	}
}

func TestSavingARoundReplacesNothing(t *testing.T) {
	dir := t.TempDir()
	for _, c := range [][2]string{{"half", "r.demo"}, {"half", "r.demo"}, {"half and whole", "r.1.demo"}} {
		path, err := Save(dir, "r.demo", []byte(c[0]))
		if saved, _ := os.ReadFile(path); err != nil || path != filepath.Join(dir, c[1]) || string(saved) != c[0] {
			t.Errorf("%q went to %s: %v", c[0], path, err)
		}
	}
}

func TestARoomGivesUpOnAStalledDiskSooner(t *testing.T) {
	folder, err := RecordOptions{Dir: t.TempDir()}.OpenFolder(nil)
	if err != nil {
		t.Fatal(err)
	}
	r, file := folder.RecordRoom(1, nil), memory{stall: make(chan struct{})}
	r.spools[0].sink = &file
	for range 8 {
		r.spools[0].add(piece{data: make([]byte, 1<<20)})
	}
	if close(file.stall); !errors.Is(r.Close(), errSlowDisk) {
		t.Error("8 MiB were kept waiting")
	}
}

func TestAnEncodersPanicOnlyEndsTheRecording(t *testing.T) {
	if _, err := encodeApart(new(Encoder), nil); err == nil || !strings.Contains(err.Error(), "the recording has failed") {
		t.Error(err)
	}
}
