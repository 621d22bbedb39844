//go:build e2e

package e2e

import (
	"slices"
	"strings"
	"sync"
	"time"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// phases is how many instants of a tick the clients' frames are spread over. Real players'
// frames do not fall together, and a server whose packets came in one burst would wake less.
const phases = 16

// crowd plays many real clients, each with its own socket, as the bot command does. They are
// cheap only in that they share one goroutine, and draw nothing.
type crowd struct {
	server  served
	address dial.Address
	stop    chan struct{}
	playing sync.WaitGroup

	mu      sync.Mutex
	guests  []*guest
	joins   int
	frames  int
	slow    bool // see economise
	stopped bool // a host has said that it stopped its scripts
}

type guest struct {
	*session.Session
	pilot *sim.Autopilot
	phase int
}

func (s served) newCrowd() *crowd {
	address, err := dial.Parse(s.address)
	if err != nil {
		s.t.Fatal(err)
	}
	c := &crowd{server: s, address: address, stop: make(chan struct{})}
	c.playing.Go(c.play)
	s.t.Cleanup(func() {
		close(c.stop)
		c.playing.Wait()
		c.leave()
	})
	return c
}

func (c *crowd) play() {
	ticker := time.NewTicker(world.Duration(1) / phases)
	defer ticker.Stop()
	for began, done := time.Now(), 0; ; {
		select {
		case <-c.stop:
			return
		case <-ticker.C:
		}
		due := int(time.Since(began).Seconds() * world.TickRate * phases)
		for done = max(done, due-phases); done < due; done++ { // like a slow screen, it skips the frames that it has missed
			c.frame(done)
		}
	}
}

func (c *crowd) frame(instant int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, g := range c.guests {
		if g.phase == instant%phases && (!c.slow || instant/phases%2 == 0) {
			g.Update(g.pilot.Intent(g.Now(), g.Client))
			c.frames++
			c.stopped = c.stopped || slices.ContainsFunc(g.Client.Notices, func(text string) bool { return strings.Contains(text, "scripts are stopped") })
		}
	}
}

// join adds some clients to each of some rooms, and waits until all play.
func (c *crowd) join(each int, codes ...room.Code) {
	c.mu.Lock()
	for _, code := range codes {
		for range each {
			c.joins++
			seed := uint64(c.joins)
			g := &guest{session.Join(c.address.InRoom(code).Dial, session.Player{Name: "Guest", Room: code, Seed: seed}), sim.Keys.New(seed), c.joins * 7 % phases}
			sim.Overlays{}.Ask(g.Client)
			c.guests = append(c.guests, g)
		}
	}
	c.mu.Unlock()
	c.await(display.Playing)
}

// economise is for clients in a horde, whose frames would take a quarter of the machine. It halves their
// frame rate and, for this round, takes the walls off their screens. The server knows of neither.
func (c *crowd) economise() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.slow = true
	for _, g := range c.guests {
		bare := *g.Client.Level
		bare.Walls = [levels.Rows][levels.Cols]bool{}
		*g.Client.Terrain = *world.NewTerrain(&bare)
	}
}

// await returns once every client has a status.
func (c *crowd) await(status display.Status) {
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		c.mu.Lock()
		var odd *display.State
		if i := slices.IndexFunc(c.guests, func(g *guest) bool { return g.Client.Status != status }); i >= 0 {
			odd = new(c.guests[i].Client.State)
		}
		c.mu.Unlock()
		if odd == nil {
			return
		}
		if time.Now().After(deadline) {
			c.server.t.Fatalf("a client has status %d, not %d: %v", odd.Status, status, odd.Err)
		}
	}
}

func (c *crowd) leave() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, g := range c.guests {
		g.Close()
	}
	c.guests = nil
}

// load is what a crowd has done so far.
type load struct {
	clients, frames, packets, disconnects int
	scriptsStopped                        bool
}

func (c *crowd) load() load {
	c.mu.Lock()
	defer c.mu.Unlock()
	l := load{clients: len(c.guests), frames: c.frames, scriptsStopped: c.stopped}
	for _, g := range c.guests {
		stats := &g.Client.Stats
		l.packets += stats.Bill.Up.Packets + stats.Bill.Down.Packets
		l.disconnects += stats.Disconnects
	}
	return l
}
