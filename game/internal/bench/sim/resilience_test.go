package sim

import (
	"errors"
	"math"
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
	"deadreckon/levels"
)

func TestAnInterruptedClientComesBackWithItsScore(t *testing.T) {
	for name, c := range map[string]struct {
		length    time.Duration
		interrupt func(p *Player, on bool)
	}{
		"a hiccup":           {time.Second, func(p *Player, on bool) { p.Asleep = on }},
		"a tab hidden":       {time.Minute, func(p *Player, on bool) { p.Asleep = on }},
		"a short outage":     {2 * time.Second, cut},
		"an outage":          {6 * time.Second, cut},
		"a very long outage": {40 * time.Second, cut},
	} {
		t.Run(name, func(t *testing.T) {
			m := start(t, options(t, "open"), 3, preset("average"))
			m.holdAll()
			p := m.Players[0]
			m.avatar(p).Tally = world.Tally{Score: 7, Kills: 7, Deaths: 2}
			p.hold(client.Intent{Move: world.Vec{X: 1}})
			m.Run(300 * time.Millisecond)

			c.interrupt(p, true)
			m.Run(c.length)
			if b := m.avatar(p); b != nil && b.Vel != (world.Vec{}) {
				t.Error("the avatar runs on with nobody at the keys")
			}
			p.hold(client.Intent{})
			c.interrupt(p, false)
			m.Run(2 * time.Second)
			if own := p.Player(p.Setup.You); p.Status != display.Playing || own.Name != "Pilot 1" || own.Score != 7 {
				t.Fatalf("status %d (%v), as %+v", p.Status, p.Err, own)
			}
			if shown := p.Thing(p.Setup.You).Pos; shown.Dist(m.avatar(p).Pos) > 0.1 {
				t.Errorf("shown at %v, truly at %v", shown, m.avatar(p).Pos)
			}
			for _, each := range m.Players {
				m.agrees(t, each)
			}
		})
	}
}

func cut(p *Player, on bool) {
	if p.SetConditions(preset("average")); on {
		p.SetConditions(outage)
	}
}

func TestAVanishedPeerIsDroppedInTenSecondsAndALeaverAtOnce(t *testing.T) {
	m := start(t, options(t, "open"), 3, preset("good"))
	m.holdAll()
	stays, vanishes, leaves := m.Players[0], m.Players[1], m.Players[2]
	m.Remove(vanishes)
	leaves.Close()
	if m.Run(10 * time.Second); len(m.Host.Status().Players) != 2 {
		t.Fatalf("before the timeout: %+v", m.Host.Status().Players)
	}
	if m.Run(700 * time.Millisecond); len(m.Host.Status().Players) != 1 {
		t.Fatalf("after the timeout: %+v", m.Host.Status().Players)
	}
	m.agrees(t, stays)
}

func TestARestartedHostIsRejoined(t *testing.T) {
	for _, saysGoodbye := range []bool{true, false} {
		m := start(t, options(t, "open"), 2, preset("average"))
		m.Run(5 * time.Second)
		if saysGoodbye {
			m.Host.Close()
		}
		var err error
		if m.Host, err = host.New(options(t, "warren")); err != nil {
			t.Fatal(err)
		}
		if m.holdAll(); !saysGoodbye {
			m.Run(protocol.Timeout) // it might be an outage
		}
		m.Run(2 * time.Second)
		for _, p := range m.Players {
			if p.Status != display.Playing || p.Level.Name != "warren" || p.Stats.Disconnects != 1 {
				t.Fatalf("goodbye %v: status %d on %s, %d disconnects", saysGoodbye, p.Status, p.Level.Name, p.Stats.Disconnects)
			}
			m.agrees(t, p)
		}
	}
}

// Commands wrap after 18 minutes, and the packets of a client after 36.
func TestClocksDriftAndCountersWrap(t *testing.T) {
	length := 38 * time.Minute
	if testing.Short() {
		length = time.Minute
	}
	o := options(t, "open")
	o.FirstTick, o.Rules.Endless = math.MaxUint32-600, true
	m := start(t, o, 2, preset("average"))
	m.Players[0].Drift, m.Players[1].Drift = 0.01, -0.01
	m.Run(20 * time.Second)
	for end := m.Now + length; m.Now < end; {
		deaths := m.avatar(m.Players[0]).Deaths + m.avatar(m.Players[1]).Deaths
		m.Run(time.Minute)
		for _, p := range m.Players {
			if tick, fraction := p.Tick, p.Fraction; math.Abs(float64(tick.Since(m.Host.World().Tick))+fraction) > 1.5 || p.Stats.Disconnects > 0 {
				t.Fatalf("at %v a client is at tick %d, and the host at %d; %d disconnects", m.Now, tick, m.Host.World().Tick, p.Stats.Disconnects)
			}
		}
		if deaths == m.avatar(m.Players[0]).Deaths+m.avatar(m.Players[1]).Deaths {
			t.Fatalf("at %v nobody has died for a minute", m.Now)
		}
	}
	if v := m.Host.Verdicts(); v[world.Counted] < 100*(v[world.Unexplained]+v[world.BadOrigin]+v[world.BadAim]) {
		t.Errorf("verdicts %v", v)
	}
}

func TestRefusalsHaveTheirOwnPlainMessages(t *testing.T) {
	o := options(t, "open")
	o.Password, o.MaxClients = "sesame", 1
	m := start(t, o, 0, preset("none"))
	try := func(password string, want room.Reason, words string) {
		t.Helper()
		p := m.Join(client.Options{Password: password}, preset("average"))
		m.Run(time.Second)
		refusal, _ := errors.AsType[protocol.Goodbye](p.Err)
		if refusal.Reason != want || !strings.Contains(refusal.Text, words) || (p.Status == display.Failed) != (want != "") {
			t.Fatalf("with %q: status %d, %+v; want %q", password, p.Status, refusal, want)
		}
	}
	try("", room.WrongPassword, "needs a password")
	for range 5 {
		try("guess", room.WrongPassword, "wrong password")
	}
	try("sesame", room.TooManyTries, "in a minute")
	m.Run(time.Minute)
	try("sesame", "", "")
	try("sesame", room.MatchFull, "full")
}

func TestAHousematesTyposDoNotLockAPlayerOut(t *testing.T) {
	o := options(t, "open")
	o.Password = "sesame"
	m := start(t, o, 0, preset("none"))
	p := m.Join(client.Options{Password: o.Password}, preset("none"))
	m.await(t)
	for range 5 {
		m.Join(client.Options{Password: "typo"}, preset("none"))
	}
	for _, away := range []time.Duration{5 * time.Second, 15 * time.Second} { // still in the match, then dropped from it
		p.Asleep = true
		m.Run(away)
		p.Asleep = false
		if m.Run(time.Second); p.Status != display.Playing {
			t.Fatalf("after %v away: status %d, %v", away, p.Status, p.Err)
		}
	}
	guess := m.Join(client.Options{Token: "1", Password: "guess"}, preset("none"))
	if m.Run(time.Second); guess.Status != display.Failed {
		t.Error("a known token got in without the password")
	}
}

func TestASilentHostIsReported(t *testing.T) {
	m := start(t, options(t, "open"), 0, preset("none"))
	p := m.Join(client.Options{}, outage)
	if m.Run(16 * time.Second); p.Status != display.Failed || !m.Host.Idle() {
		t.Errorf("status %d; the host is idle: %v", p.Status, m.Host.Idle())
	}
}

func TestBotsGiveUpTheirPlacesAndNamesStayApart(t *testing.T) {
	m := start(t, options(t, "open", func(m *match.Options) { m.Bots = 2 }), 0, preset("none"))
	for i, wantBots := range []int{2, 1, 0, 0} {
		m.Join(client.Options{Name: "Sixteen letters!"}, preset("good"))
		m.await(t)
		names, bots := map[string]bool{}, 0
		for _, player := range m.Host.Status().Players {
			if names[room.CleanName(player.Name)] = true; player.Bot {
				bots++
			}
		}
		if bots != wantBots || len(names) != i+1+bots {
			t.Fatalf("with %d people: %+v", i+1, m.Host.Status().Players)
		}
	}
	for _, p := range m.Players[1:] {
		p.Close()
	}
	if m.Run(time.Second); len(m.Host.Status().Players) != 3 {
		t.Errorf("the bots did not come back: %+v", m.Host.Status().Players)
	}
}

func TestSixtyFourJoinAndTheNextIsRefused(t *testing.T) {
	m := start(t, options(t, "", func(m *match.Options) { m.Bots = 5 }), room.MaxClients, preset("poor"))
	late := m.Join(client.Options{}, preset("none"))
	if m.Run(time.Second); late.Status != display.Failed || len(m.Host.Status().Players) != room.MaxClients {
		t.Errorf("status %d with %d players", late.Status, len(m.Host.Status().Players))
	}
}

func TestALevelTooLargeToSendIsRefusedAtOnce(t *testing.T) {
	o := options(t, "open")
	long := strings.Repeat("𝔸", 40)
	o.Levels[0].Fixtures = nil
	for range levels.MaxFixtures {
		o.Levels[0].Fixtures = append(o.Levels[0].Fixtures, levels.Fixture{Name: long, Script: long, Group: long,
			Kind: levels.Door, Box: levels.Rect{X: 400, Y: 25, W: 25, H: 25}})
	}
	if _, err := host.New(o); err == nil || !strings.Contains(err.Error(), "shorten") {
		t.Errorf("error %v", err)
	}
}
