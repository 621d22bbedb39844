//go:build unix

package release

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// transcript is a short match between the released host and the released
// client: every datagram, and what each side made of them. Ann walks and fires
// among three bots, then stands still.
type transcript struct {
	Algorithm reckon.Algorithm
	Down, Up  [][][]byte // by step
	Screens   []screen   // what the client showed
	Roster    []string
	Kills     int
	Walked    world.Vec // how far the host moved Ann
	Shots     int       // that the host had her fire
}

type screen struct {
	Step   int
	Things map[world.ID]shown
}

type shown struct {
	Pos    world.Vec
	Health int
}

func eachTranscript(t *testing.T, test func(*testing.T, transcript)) {
	paths, _ := filepath.Glob("testdata/protocol1/*.json.gz")
	if len(paths) != 9 {
		t.Fatalf("found %d transcripts, not one for each released algorithm", len(paths))
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			file, err := os.Open(path)
			if err != nil {
				t.Fatal(err)
			}
			defer file.Close()
			var recorded transcript
			unzipped, err := gzip.NewReader(file)
			if err == nil {
				err = json.NewDecoder(unzipped).Decode(&recorded)
			}
			if err != nil {
				t.Fatal(err)
			}
			test(t, recorded)
		})
	}
}

func transcriptHost(t *testing.T, algorithm reckon.Algorithm, bots int, witness func(*world.World)) *host.Host {
	match := session.DefaultMatch()
	match.Level, match.Bots, match.Algorithm = "open", bots, algorithm
	options, err := match.HostOptions()
	if err != nil {
		t.Fatal(err)
	}
	options.Witness = witness
	h, err := host.New(options)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

// speak sends one side's recorded datagrams, and discards the answers.
func speak(pipe transport.Pipe, step int, datagrams [][]byte) {
	for more := true; more; {
		_, more = pipe.Receive(world.Duration(step))
	}
	for _, datagram := range datagrams {
		pipe.Send(world.Duration(step), datagram)
	}
}

func rosterOf(c *client.Client) (names []string) {
	for _, p := range c.Players() {
		names = append(names, p.Name)
	}
	return slices.Sorted(slices.Values(names))
}

func TestClientReadsTheReleasedHost(t *testing.T) {
	const tolerance = 2 // cells, for floats and for a clock that settles differently
	eachTranscript(t, func(t *testing.T, recorded transcript) {
		near, far := transport.Loopback()
		c := client.New(client.Options{Name: "Ann", Token: "ann", Dial: func() transport.Pipe { return near }})
		kills, screens := 0, recorded.Screens
		for step, datagrams := range recorded.Down {
			speak(far, step, datagrams)
			c.Update(world.Duration(step), annsIntent(step))
			kills += len(c.Kills())
			if len(screens) == 0 || screens[0].Step != step {
				continue
			}
			for id, want := range screens[0].Things {
				if got := c.Thing(id); got == nil || got.Pos.Dist(want.Pos) > tolerance || got.Health != want.Health {
					t.Errorf("step %d: thing %d is %+v, and was %+v", step, id, got, want)
				}
			}
			screens = screens[1:]
		}
		if roster := rosterOf(c); c.Status() != client.Playing || !slices.Equal(roster, recorded.Roster) || kills != recorded.Kills {
			t.Errorf("status %v (%v), roster %v and %d kills; the released client had %v and %d", c.Status(), c.Err(), roster, kills, recorded.Roster, recorded.Kills)
		}
		if dropped := c.Stats().Dropped; len(dropped) > 0 {
			t.Errorf("dropped %v", dropped)
		}
	})
}

func annsIntent(step int) client.Intent {
	switch {
	case step < 30 || step >= 90:
		return client.Intent{}
	case step < 60:
		return client.Intent{Move: world.Vec{X: 1}, Aim: world.Middle(), Fire: true}
	}
	return client.Intent{Move: world.Vec{X: -1, Y: 1}, Aim: world.Middle()}
}

// annWatcher sums up what the host makes of Ann's inputs.
type annWatcher struct {
	start, end world.Vec
	shots      int
}

func (a *annWatcher) witness(w *world.World) {
	for _, b := range w.Avatars() {
		if b.Name != "Ann" {
			continue
		}
		if a.end = b.Pos; a.start == (world.Vec{}) {
			a.start = b.Pos
		}
		for _, e := range w.Events() {
			if e.Kind == world.Fired && e.Actor == b.ID {
				a.shots++
			}
		}
	}
}

func TestHostReadsTheReleasedClient(t *testing.T) {
	eachTranscript(t, func(t *testing.T, recorded transcript) {
		var ann annWatcher
		h := transcriptHost(t, recorded.Algorithm, 3, ann.witness)
		near, far := transport.Loopback()
		h.Admit(far)
		for step, datagrams := range recorded.Up[:120] {
			h.Step(world.Duration(step))
			speak(near, step, datagrams)
			h.Receive(world.Duration(step))
		}
		if walked := ann.end.Sub(ann.start); walked.Dist(recorded.Walked) > 0.5 || ann.shots != recorded.Shots {
			t.Errorf("Ann walked %v and fired %d shots; on the released host, %v and %d", walked, ann.shots, recorded.Walked, recorded.Shots)
		}
		if dropped := h.Status().Dropped; len(dropped) > 0 {
			t.Errorf("dropped %v", dropped)
		}
	})
}
