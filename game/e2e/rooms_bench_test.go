//go:build e2e

package e2e

import (
	"flag"
	"fmt"
	"io"
	"math"
	"net/http"
	"regexp"
	"runtime/debug"
	"strconv"
	"testing"
	"time"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/lobby"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/server/rooms"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

var roomsFor = flag.Duration("rooms-for", 30*time.Second, "how long BenchmarkRooms measures each load")

// figures are a server's over some seconds of play.
type figures struct {
	core         float64 // the server's processor time, in cores
	megabytes    float64 // its peak resident memory
	played       string  // the mode and the level, of the first room
	slowestTicks float64 // a second
	// late is the share of all steps that began over two ticks late. A room catches up after a stall, so its ticks would hide one.
	late float64
	// Of each client, a second. They show that two loads were alike.
	frames, packets float64
}

// measure watches some rooms, or with "" a single match.
func (c *crowd) measure(codes ...room.Code) (f figures) {
	s := c.server
	time.Sleep(3 * time.Second) // for the newcomers' first packets, and a horde's entry
	type sample struct {
		tick uint64
		at   time.Time
	}
	// A slow answer is asked for again, since it would leave the tick's time unknown.
	read := func(code room.Code) sample {
		for tries := 1; ; tries++ {
			asked := time.Now()
			if tick := s.statusOf(code).Tick; time.Since(asked) < 50*time.Millisecond || tries == 5 {
				return sample{tick, asked}
			}
		}
	}
	first := map[room.Code]sample{}
	for _, code := range codes {
		first[code] = read(code)
	}
	steps := func() (all, inTime float64) {
		read := s.metrics()
		return read("deadreckon_step_late_seconds_count"), read(`deadreckon_step_late_seconds_bucket\{le="0\.0333\d*"\}`)
	}
	allBefore, inTimeBefore := steps()
	began, before := time.Now(), c.load()
	cpuBefore, _ := s.usage()
	time.Sleep(*roomsFor)
	cpu, megabytes := s.usage()
	seconds, after := time.Since(began).Seconds(), c.load()

	clientSeconds := seconds * float64(after.clients)
	f = figures{core: (cpu - cpuBefore).Seconds() / seconds, megabytes: megabytes, slowestTicks: math.Inf(1),
		frames: float64(after.frames-before.frames) / clientSeconds, packets: float64(after.packets-before.packets) / clientSeconds}
	status := s.statusOf(codes[0])
	f.played = fmt.Sprint(status.Mode, " on ", status.Level)
	all, inTime := steps()
	f.late = 1 - (inTime-inTimeBefore)/(all-allBefore)
	for _, code := range codes {
		last := read(code)
		f.slowestTicks = min(f.slowestTicks, float64(last.tick-first[code].tick)/last.at.Sub(first[code].at).Seconds())
	}
	c.checkLasted()
	return f
}

func (c *crowd) checkLasted() {
	c.await(display.Playing)
	if l := c.load(); l.disconnects > 0 || l.scriptsStopped {
		c.server.t.Errorf("the load did not last: %+v", l)
	}
}

func (c *crowd) open(setup lobby.Setup) room.Code {
	opened, err := lobby.Open(c.address, lobby.Request{Setup: setup})
	if err != nil {
		c.server.t.Fatal(err)
	}
	return opened.Code
}

func serveRooms(b *testing.B, args ...string) served {
	return serve(b, gameBinary(b), append(args, "-listen", "127.0.0.1:0", "-state", b.TempDir(), "-rooms", "50", "-rooms-per-address", "2000")...)
}

// report gives a figure, and fails if it is outside what is promised.
func report(b *testing.B, unit string, value, least, most float64) {
	b.Helper()
	if b.ReportMetric(value, unit); !(value >= least && value <= most) {
		b.Errorf("%s is %.4g, and must be from %v to %v", unit, value, least, most)
	}
}

// BenchmarkRooms sets 40 rooms of 8 against a single match of 8, all at serve's defaults, and then adds the worst neighbour.
func BenchmarkRooms(b *testing.B) {
	const count, each = 40, 8
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // the clients leave the server more of the machine
	var single figures
	b.Run("single", func(b *testing.B) {
		c := serve(b, gameBinary(b), "-listen", "127.0.0.1:0", "-state", b.TempDir()).newCrowd()
		c.join(each, "")
		single = c.measure("")
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(100*single.core, "%core")
		b.ReportMetric(single.megabytes, "MB")
		b.ReportMetric(single.packets, "packets/client/s")
	})
	b.Run("forty", func(b *testing.B) {
		c := serveRooms(b, "-scripts", "testdata/greedy", "-mode", "deathmatch").newCrowd()
		worst := c.open(lobby.Setup{Mode: "greedy", Bots: new(room.MaxRoomBots), Drones: host.MaxRoomDrones, Algorithm: reckon.Foresight})
		var codes []room.Code
		for range count {
			codes = append(codes, c.open(lobby.Setup{}))
		}
		for _, code := range codes {
			c.join(each, code)
		}
		many := c.measure(codes...)
		if many.played != single.played {
			b.Fatalf("the rooms play %s, and the single match %s", many.played, single.played)
		}
		neighbours := c.server.newCrowd() // apart, since a horde's frames are slow
		neighbours.join(rooms.UsualPlaces, worst)
		neighbours.economise()
		beside := c.measure(codes...)
		neighbours.checkLasted()

		b.Logf("\nsingle: %+v\nforty:  %+v\nbeside: %+v\nworst:  %+v", single, many, beside, neighbours.load())
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(100*many.core, "%core")
		b.ReportMetric(100*beside.core, "beside-%core")
		report(b, "cpu-ratio", many.core/(count*single.core), 0, 0.8)
		report(b, "MB", many.megabytes, 0, 400)
		report(b, "beside-MB", beside.megabytes, 0, 400)
		report(b, "slowest-ticks/s", many.slowestTicks, 59, world.TickRate+1)
		report(b, "beside-slowest-ticks/s", beside.slowestTicks, 58, world.TickRate+1)
		report(b, "%late", 100*many.late, 0, 5)
		report(b, "beside-%late", 100*beside.late, 0, 5)
		// Clients that fell behind, as they do on a busy machine, would flatter the server.
		report(b, "packets-ratio", many.packets/single.packets, 0.85, 1.25)
		report(b, "beside-packets-ratio", beside.packets/single.packets, 0.85, 1.25)
	})
}

// BenchmarkRoomsChurn opens 1,000 rooms, plays in each, and closes it.
func BenchmarkRoomsChurn(b *testing.B) {
	c := serveRooms(b).newCrowd()
	churn := func(rooms int) {
		const atOnce = 20
		for range rooms / atOnce {
			var codes []room.Code
			for range atOnce {
				codes = append(codes, c.open(lobby.Setup{}))
			}
			c.join(2, codes...)
			time.Sleep(100 * time.Millisecond)
			for _, code := range codes {
				fmt.Fprintln(c.server.console, "close", code)
			}
			c.await(display.Failed)
			c.leave()
		}
	}
	churn(100) // which fills the caches and pools
	heapBefore, goroutinesBefore := c.server.settle()
	churn(1000)
	heap, goroutines := c.server.settle()
	_, megabytes := c.server.usage()

	b.ReportMetric(0, "ns/op")
	b.ReportMetric(heap, "heap-MB")
	b.ReportMetric(goroutines, "goroutines")
	b.ReportMetric(megabytes, "peak-MB")
	report(b, "more-heap-MB", heap-heapBefore, math.Inf(-1), 1)
	report(b, "more-goroutines", goroutines-goroutinesBefore, math.Inf(-1), 10) // idle HTTP connections come and go
}

// settle returns the live heap, in megabytes, and the goroutines. Reading /metrics makes garbage, so reading it often brings collections on.
func (s served) settle() (heap, goroutines float64) {
	time.Sleep(2 * time.Second) // closed connections linger
	const collections = "go_gc_duration_seconds_count"
	// The first may have begun already, and a sync.Pool takes two to empty.
	for goal, deadline := s.metrics()(collections)+3, time.Now().Add(30*time.Second); time.Now().Before(deadline); {
		if read := s.metrics(); read(collections) >= goal {
			// The next collection is due at twice what the last found live.
			return read("go_memstats_next_gc_bytes") / 2e6, read("go_goroutines")
		}
	}
	s.t.Fatal("the server does not collect its garbage")
	return 0, 0
}

func (s served) metrics() func(name string) float64 {
	response, err := http.Get("http://" + s.address + "/metrics")
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body) // what is missing is reported below
	return func(name string) float64 {
		found := regexp.MustCompile(`(?m)^` + name + ` (\S+)$`).FindSubmatch(text)
		if found == nil {
			s.t.Fatalf("/metrics has no %s: %.200s", name, text)
		}
		value, _ := strconv.ParseFloat(string(found[1]), 64)
		return value
	}
}
