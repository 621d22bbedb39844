//go:build e2e && linux

package e2e

import (
	"fmt"
	"io"
	"math"
	"net/http"
	"net/netip"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/server/relaytest"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
	"deadreckon/net/transport"
)

// A bill is counted while the players walk so many sides of a square.
const sides, sideTime = 50, 400 * time.Millisecond

var smallWindow = chromedp.WindowSize(400, 350) // so that the page keeps up its frames

// traffic is bytes, with their IP headers.
type traffic struct{ down, up float64 }

func (a traffic) plus(b traffic) traffic  { return traffic{a.down + b.down, a.up + b.up} }
func (a traffic) minus(b traffic) traffic { return traffic{a.down - b.down, a.up - b.up} }
func (a traffic) total() float64          { return a.down + a.up }

func (a traffic) String() string {
	seconds := (sides * sideTime).Seconds()
	return fmt.Sprintf("%.0f down and %.0f up", a.down/seconds, a.up/seconds)
}

func relayed(r *relaytest.Relay) traffic {
	return traffic{float64(r.Down.Load()), float64(r.Up.Load())}
}

func billed(bill measure.Bill) traffic {
	return traffic{float64(bill.Down.Total()), float64(bill.Up.Total())}
}

// overUDP returns what the datagrams of a bill would cost the desktop game.
func overUDP(bill measure.Bill) float64 {
	pipe, _ := transport.Loopback() // which bills as UDP does
	headers := bill.Down.Packets*pipe.Info().Overhead + bill.Up.Packets*pipe.Info().UpOverhead()
	return float64(bill.Total() - bill.Of(measure.Headers) + headers)
}

func (s served) metered() traffic {
	response, err := http.Get("http://" + s.address + "/metrics")
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	page, _ := io.ReadAll(response.Body)
	metric := func(name string) float64 {
		found := regexp.MustCompile(`(?m)^deadreckon_` + name + `_bytes_total (.+)$`).FindSubmatch(page)
		if found == nil {
			s.t.Fatalf("no %s bytes in:\n%s", name, page)
		}
		value, _ := strconv.ParseFloat(string(found[1]), 64)
		return value
	}
	return traffic{metric("sent"), metric("received")}
}

func agree(t *testing.T, who string, reported, counted traffic) {
	t.Helper()
	down, up := reported.down/counted.down, reported.up/counted.up
	t.Logf("%s reports %.3f of the count down, and %.3f up", who, down, up)
	if !(math.Abs(down-1) <= 0.05 && math.Abs(up-1) <= 0.05) {
		t.Errorf("%s reports %v bytes a second, and %v were counted", who, reported, counted)
	}
}

// pace walks round a square, and tells turn of each side.
func (b *tab) pace(sides int, turn func(side int)) {
	start := time.Now()
	for i := range sides {
		key := []string{"KeyD", "KeyS", "KeyA", "KeyW"}[i%4]
		turn(i % 4)
		b.key(key, input.DispatchKeyEventTypeKeyDown)
		if i > 0 {
			b.key([]string{"KeyW", "KeyD", "KeyS", "KeyA"}[i%4], input.DispatchKeyEventTypeKeyUp)
		}
		time.Sleep(time.Until(start.Add(time.Duration(i+1) * sideTime)))
	}
}

// twin plays over UDP as the desktop game does, and copies the page's player.
type twin struct {
	side  atomic.Int64
	frame atomic.Int64 // a time.Duration. Slow frames merge packets, so both must have the same.
}

// joinTwin joins a match until the test ends.
func joinTwin(t *testing.T, host string, interest protocol.Interest) *twin {
	address, err := dial.Parse(host)
	if err != nil {
		t.Fatal(err)
	}
	w := new(twin)
	w.frame.Store(int64(time.Second / world.TickRate))
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() {
		player := session.Join(address.Dial, session.Player{Name: "Desk"})
		defer player.Close()
		player.Client.SetInterest(interest)
		for ; t.Context().Err() == nil; time.Sleep(time.Duration(w.frame.Load())) {
			player.Update(client.Intent{Move: world.Heading(float64(w.side.Load()) * math.Pi / 2), Aim: world.Middle(), Fire: true})
		}
	})
	return w
}

// lead walks both players.
func (w *twin) lead(b *tab, sides int) {
	first, start := b.state().Frame, time.Now()
	b.pace(sides, func(side int) {
		if w.side.Store(int64(side)); side == 3 {
			w.frame.Store(int64(time.Since(start)) / int64(max(b.state().Frame-first, 1)))
		}
	})
}

func TestABrowsersBillIsTrueAndNearTheDesktops(t *testing.T) {
	_, binary := webBuild(t)
	for _, c := range []struct {
		name, flags string
		rtt         time.Duration
		loss        float64
	}{
		{"epadr", "-algo epadr", 40 * time.Millisecond, 0},
		{"foresight", "-algo foresight", 40 * time.Millisecond, 0},
		{"lossy", "-algo epadr", 100 * time.Millisecond, 0.02},
		{"busy", "-algo snapshot", 40 * time.Millisecond, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			web, desk := relaytest.New(t, c.rtt, c.loss), relaytest.New(t, c.rtt, c.loss)
			// With -proxy, the host invites the browser to the relay alone.
			s := serve(t, binary, append(strings.Fields(c.flags), "-listen", "127.0.0.1:0", "-proxy", "-public", web.Address(), "-bots", "6", "-seed", "1")...)
			web.Serve(netip.MustParseAddrPort(s.address))
			desk.Serve(netip.MustParseAddrPort(s.address))
			b := openBrowser(t, smallWindow, chromedp.Flag("allow-loopback-in-peer-connection", true))
			if kind := b.play("http://" + s.address + "/?join=1&name=Web").Transport; kind != "webrtc" {
				t.Fatalf("the browser uses %s", kind)
			}
			twin := joinTwin(t, desk.Address(), b.frames(2).Interest)
			call(b, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: chromedp.MousePressed, X: 250, Y: 100, Button: input.MouseButtonLeft, ClickCount: 1})
			twin.lead(b, 12)

			bill, metered, browser, desktop := b.frames(1).Bill, s.metered(), relayed(web), relayed(desk)
			twin.lead(b, sides)
			bill, metered, browser, desktop = b.frames(1).Bill.Since(bill), s.metered().minus(metered), relayed(web).minus(browser), relayed(desk).minus(desktop)
			agree(t, "the browser", billed(bill), browser)
			agree(t, "the host", metered, browser.plus(desktop))
			seconds := (sides * sideTime).Seconds()
			model := sim.CountTraffic(bill, 0, seconds).BrowserBytesPerS * seconds / browser.total()
			if t.Logf("sim's estimate is %.3f of the count", model); c.loss == 0 && math.Abs(model-1) > 0.08 {
				t.Error("sim's estimate is too far off")
			}
			same, other := browser.total()/overUDP(bill), browser.total()/desktop.total()
			t.Logf("bytes a second: the browser %v, the desktop %v", browser, desktop)
			t.Logf("the browser pays %.2f times what its datagrams cost over UDP, and %.2f times what the other player does", same, other)
			// It pays up to 1.7 times as much. The rest allows for a busy machine, and for two players who see and fire different amounts.
			const most, luck = 1.85, 0.25
			if same > most || other > most+luck {
				t.Errorf("the browser should pay at most %v times as much", most)
			}
		})
	}
}

// cabled returns what has crossed the cable of twoMachines.
func cabled(t *testing.T) traffic {
	const ethernet = 14
	table, err := os.ReadFile("/proc/thread-self/net/dev")
	if err != nil {
		t.Fatal(err)
	}
	_, row, _ := strings.Cut(string(table), "cable:")
	var n [10]float64 // bytes and packets received come first, and those sent last
	if _, err := fmt.Sscan(row, &n[0], &n[1], &n[2], &n[3], &n[4], &n[5], &n[6], &n[7], &n[8], &n[9]); err != nil {
		t.Fatal(err)
	}
	return traffic{n[8] - ethernet*n[9], n[0] - ethernet*n[1]}
}

func TestABrowsersBillIsTrueOverWebSocket(t *testing.T) {
	_, binary := webBuild(t)
	guest := twoMachines(t)
	s := serve(t, binary, "-listen", hostIP+":0", "-bots", "6", "-seed", "1")
	b := openBrowser(t, guest, smallWindow, chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE "+hostIP)) // its look-ups would use the cable too
	if kind := b.play("http://" + s.address + "/?join=ws://" + s.address + "&name=Web&overlays=none").Transport; kind != "websocket" {
		t.Fatalf("the browser uses %s", kind)
	}
	b.pace(12, func(int) {})
	bill, counted := b.frames(1).Bill, cabled(t)
	b.pace(sides, func(int) {})
	bill, counted = b.frames(1).Bill.Since(bill), cabled(t).minus(counted)
	t.Logf("bytes a second: %v", counted)
	agree(t, "the browser", billed(bill), counted)
}
