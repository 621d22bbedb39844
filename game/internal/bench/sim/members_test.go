package sim

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

// enter joins someone who stands still, and whose token is their name unless one is given.
func (m *Match) enter(t *testing.T, name string, changes ...func(*client.Options)) *Player {
	t.Helper()
	o := client.Options{Name: name, Token: name}
	for _, change := range changes {
		change(&o)
	}
	p := m.Join(o, preset("good"))
	p.hold(client.Intent{})
	m.until(t, 5*time.Second, name+"'s answer", func() bool { return p.Status != display.Connecting })
	m.Run(time.Second / 2)
	return p
}

func (m *Match) leave(p *Player) {
	p.SetConditions(transport.Conditions{})
	p.Close()
	m.Remove(p)
	m.Run(time.Second / 2)
}

// gather starts a match, and has people enter it.
func gather(t *testing.T, o host.Options, names ...string) (*Match, []*Player) {
	t.Helper()
	m := start(t, o, 0, preset("good"))
	for _, name := range names {
		m.enter(t, name)
	}
	return m, slices.Clone(m.Players)
}

func withTeams(m *match.Options) { m.Mode = "teams" }

func withBots(n int) func(*match.Options) { return func(m *match.Options) { m.Bots = n } }

func spectating(o *client.Options) { o.Spectate = true }

// finishRound runs the clock out.
func (m *Match) finishRound(t *testing.T) {
	t.Helper()
	w := m.Host.World()
	w.Round.Ends = w.Tick
	if m.Run(time.Second / 2); !w.Round.Over {
		t.Fatal("the round goes on")
	}
}

func (m *Match) beginRound() {
	m.Host.SkipIntermission()
	m.Run(time.Second)
}

// heard returns a player's chat, a line each.
func (p *Player) heard() string {
	var text strings.Builder
	for _, line := range p.Chat() {
		fmt.Fprintf(&text, "%s: %s\n", line.Name, line.Text)
	}
	return text.String()
}

func (p *Player) mustHaveHeard(t *testing.T, want string) {
	t.Helper()
	if !strings.Contains(p.heard(), want) {
		t.Errorf("%s has not heard %q, only:\n%s", p.Name(), want, p.heard())
	}
}

func (m *Match) sides() (size [world.Swarm]int) {
	for _, b := range m.Host.World().Avatars() {
		size[b.Team]++
	}
	return size
}

func TestAReloadIsTheSamePlayerEvenOnAFullHost(t *testing.T) {
	o := options(t, "open")
	o.MaxClients = 2
	m, people := gather(t, o, "Ann", "Bob")
	ann, tally := people[0], world.Tally{Score: 7, Kills: 7, Deaths: 2}
	m.avatar(ann).Tally, m.avatar(ann).Health = tally, 40
	m.Run(time.Second)
	was := ann.Player(ann.Setup.You).Player
	for _, goesCleanly := range []bool{false, true} {
		if m.Remove(ann); goesCleanly {
			m.leave(ann)
		}
		ann = m.enter(t, "Ann")
		if now := ann.Player(ann.Setup.You); now.Player != was || now.Tally != tally || m.avatar(ann).Health != 40 || len(ann.Players()) != 2 || len(people[1].Members()) != 2 {
			t.Fatalf("left cleanly %v: back as %+v among %+v; %v", goesCleanly, now, ann.Players(), ann.Err)
		}
	}
}

func TestTwoTabsWithOneTokenEndAsTwoPlayers(t *testing.T) {
	m, _ := gather(t, options(t, "open"), "Ann", "Ann")
	m.Run(5 * time.Second)
	a, b := m.Players[0], m.Players[1]
	if a.Status != display.Playing || b.Status != display.Playing || a.Setup.You == b.Setup.You || a.Stats.Disconnects+b.Stats.Disconnects != 1 {
		t.Errorf("%+v, after %d and %d breaks", m.Host.Status().Players, a.Stats.Disconnects, b.Stats.Disconnects)
	}
}

func TestOneWhoIsCutOffComesBackOnTheSameSide(t *testing.T) {
	for bots := range 4 {
		m, people := gather(t, options(t, "open", withTeams, withBots(bots)), "Ann", "Bob")
		bob, side := people[1], m.avatar(people[1]).Team
		bob.SetConditions(outage)
		m.Run(12 * time.Second)
		m.enter(t, "Cy") // who takes the place that is free
		bob.SetConditions(preset("good"))
		m.until(t, 20*time.Second, "the return", func() bool { return bob.Status == display.Playing })
		m.Run(time.Second)
		if size := m.sides(); m.avatar(bob).Team != side || max(size[world.Blue]-size[world.Orange], size[world.Orange]-size[world.Blue]) > 1 {
			t.Errorf("%d bots: back on %d, not %d, with sides %v", bots, m.avatar(bob).Team, side, size)
		}
	}
}

func TestASpectatorWatchesTheSamePlayerInTheNextRound(t *testing.T) {
	m, people := gather(t, options(t, "open", withBots(4)), "Ann", "Bob", "Cy")
	m.leave(people[0])
	watcher := m.enter(t, "Watcher", spectating)
	for range len(watcher.Players()) {
		watcher.NextObserver()
		id := watcher.Observer
		was := watcher.Player(id).Player
		m.finishRound(t)
		m.beginRound()
		if id = watcher.Observer; watcher.Player(id).Player != was || was.Name == "" {
			t.Errorf("watched %+v, and now %+v", was, watcher.Player(id).Player)
		}
	}
}

func TestAFinishedRoundsResultNeverChanges(t *testing.T) {
	var results []room.Result
	o := options(t, "open", withBots(2))
	o.Finished = func(r room.Result) { results = append(results, r) }
	m, people := gather(t, o, "Ann", "Bob")
	ann, bob := people[0], people[1]
	for _, b := range m.Host.World().Avatars() {
		if b.Score = -1; b.Control == world.Bot {
			b.Score = 5
		}
	}
	m.finishRound(t)
	lines := func(p *Player) (all []string) {
		for _, line := range p.Players() {
			all = append(all, fmt.Sprint(line.Place, line.Player, line.Tally))
		}
		return all
	}
	result := lines(ann)
	late := m.enter(t, "Late")
	m.leave(bob)
	ann.Rename("Anna")
	ann.SetInterest(protocol.Interest{Spectate: true, Eye: world.Nobody, Rivals: world.Nobody, Inspect: world.Nobody})
	m.Run(time.Second)
	if !slices.Equal(lines(ann), result) || !slices.Equal(lines(late), result) || !late.Waiting() {
		t.Errorf("the result was %v\nand is %v\nor for the newcomer %v", result, lines(ann), lines(late))
	}
	var places []int
	for _, p := range results[0].Players {
		places = append(places, p.Place)
	}
	if len(results) != 1 || results[0].Winner != "Azimuth" || !slices.Equal(places, []int{1, 2, 2}) || ann.Players()[2].Place != 2 {
		t.Errorf("results %+v", results)
	}
	m.beginRound()
	if late.Waiting() || m.avatar(late) == nil || m.avatar(ann) != nil || ann.Members()[0].Name != "Anna" {
		t.Errorf("in the next round: %+v", m.Host.Status().Players)
	}
	m.agrees(t, late)
}

func TestAJoinerNeverTakesTheSeatOfTheHostsOwnBot(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "mine.yhv"), []byte("entity MyBot { behavior Go on clock(100) { steer(vec(1, 0)); } }"), 0o600); err != nil {
		t.Fatal(err)
	}
	m, people := gather(t, options(t, "open", withBots(3), func(m *match.Options) { m.Scripts = folder }), "A", "B", "C", "D", "E")
	for range 2 {
		var bots []string
		for _, p := range people[0].Players() {
			if p.Control == world.Bot {
				bots = append(bots, p.Name)
			}
		}
		if !slices.Equal(bots, []string{"MyBot"}) {
			t.Errorf("round %d has the bots %q", m.Host.Round(), bots)
		}
		m.finishRound(t)
		m.beginRound()
	}
}

func TestAFullMatchHasALineAndAnEmblemForEveryone(t *testing.T) {
	m := start(t, options(t, "open"), room.MaxClients, preset("none"))
	m.holdAll()
	m.Run(time.Second)
	last, emblems := m.Players[room.MaxClients-1], map[room.Emblem]bool{}
	for _, p := range last.Players() {
		emblems[p.Emblem] = p.Emblem.Complete()
	}
	if len(emblems) != room.MaxClients || !emblems[last.Player(last.Setup.You).Emblem] || len(last.Members()) != room.MaxClients {
		t.Errorf("%d emblems and %d members", len(emblems), len(last.Members()))
	}
	if !reflect.DeepEqual(last.Members(), m.Players[0].Members()) {
		t.Error("the first and the last to join list different members")
	}
}

func TestANameAndAnEmblemChangeInTheMatch(t *testing.T) {
	m, people := gather(t, options(t, "open", withBots(4)), "Ann", "Bob")
	ann, bob := people[0], people[1]
	id := ann.Setup.You
	m.avatar(ann).Score = 3
	interest := bob.Interest
	interest.Eye = id
	bob.SetInterest(interest)
	var wish room.Emblem
	for _, p := range ann.Players() {
		if p.Control == world.Bot {
			wish = p.Emblem
		}
	}
	ann.Rename("Bob")
	ann.SetEmblem(wish)
	m.Run(2 * time.Second)
	if seen := bob.Player(id); seen.Name != "Bob 2" || seen.Emblem != wish || seen.Tally != m.avatar(ann).Tally || bob.Interest.Eye != id {
		t.Errorf("seen as %+v, wishing %+v, by one who watches %d", seen, wish, bob.Interest.Eye)
	}
	bob.mustHaveHeard(t, "Ann is now Bob 2.")
	colors := map[uint8]bool{}
	for _, p := range bob.Players() {
		colors[p.Emblem.Color] = true
	}
	if len(colors) != len(bob.Players()) {
		t.Errorf("a color is shared: %+v", bob.Players())
	}
}

func TestAnotherVersionIsToldWhoMustUpdate(t *testing.T) {
	m, _ := gather(t, options(t, "open"))
	for hello, want := range map[string]string{
		`{"version":1,"name":"Ann","token":"t"}`:                           "your game is older than the host's; update it",
		`{"version":1,"newest":2,"name":"Ann","token":"t","console":true}`: "your game is older than the host's; update it",
		`{"version":99,"name":{"first":"Ann"}}`:                            "the host's game is older than yours",
	} {
		near, far := transport.Loopback()
		m.Host.Admit(far)
		near.Send(m.Now, []byte("\x00"+hello))
		m.Step()
		if answer, _ := near.Receive(m.Now); !strings.HasPrefix(string(answer), "\x01"+`{"reason":"version","text":"`+want) {
			t.Errorf("%s is answered %q", hello, answer)
		}
	}
}

func TestANetworkThatLosesEverythingIsNotBlamedOnTheOtherSide(t *testing.T) {
	m := start(t, options(t, "open"), 0, outage)
	p := m.Join(client.Options{}, outage)
	if m.Run(20 * time.Second); p.Status != display.Failed || !strings.Contains(p.Err.Error(), "losing every packet") {
		t.Errorf("status %d: %v", p.Status, p.Err)
	}
}

func TestAClientThatLacksTheHostsAlgorithmIsToldItsName(t *testing.T) {
	m := start(t, options(t, "open"), 0, preset("none"))
	c := tapped(m, func(datagram []byte) []byte { return bytes.Replace(datagram, []byte(`"epadr"`), []byte(`"eager"`), 1) })
	if m.runWith(c, time.Second); c.Status != display.Failed || !strings.Contains(c.Err.Error(), `"eager"`) {
		t.Errorf("status %d: %v", c.Status, c.Err)
	}
}

func TestARoundThatIsEndedFromOutsideTheWorldHasOneResult(t *testing.T) {
	results, end := 0, false
	o := options(t, "open")
	o.Finished = func(room.Result) { results++ }
	o.Director = func(w *world.World) {
		if end && !w.Round.Over {
			w.EndRound(world.Nobody, world.Loners)
		}
	}
	m, people := gather(t, o, "Ann")
	end = true
	if m.Run(2 * time.Second); results != 1 || people[0].Summary == nil {
		t.Errorf("%d results, and the summary %v", results, people[0].Summary)
	}
}

func TestAHelloFromAnAbandonedPipeDoesNotTakeThePlayer(t *testing.T) {
	m, people := gather(t, options(t, "open"), "Ann")
	near, far := transport.Loopback()
	for range 30 {
		near.Send(m.Now, helloDatagram(protocol.Hello{Version: protocol.Version, Name: "Ann", Token: "Ann"}))
	}
	near.Close()
	m.Host.Admit(far)
	if m.Run(2 * time.Second); people[0].Stats.Disconnects != 0 || len(people[0].Players()) != 1 {
		t.Errorf("%v: %+v", people[0].Err, people[0].Players())
	}
}
