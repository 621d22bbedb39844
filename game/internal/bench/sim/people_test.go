package sim

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

// browser is one person's, at an address. Its tabs share an identity, and each has a token.
type browser struct {
	m                 *Match
	address, identity string
	tabs              int
}

func (m *Match) browserAt(address, identity string) *browser {
	return &browser{m: m, address: address, identity: identity}
}

// tab is a Player that can be reloaded.
type tab struct {
	*Player
	browser *browser
	options client.Options
}

func (b *browser) open(name string) *tab {
	b.tabs++
	t := &tab{browser: b, options: client.Options{Name: name, Identity: b.identity, Token: fmt.Sprint(b.identity, b.tabs)}}
	t.load()
	return t
}

func (t *tab) load() {
	m := t.browser.m
	t.Player = m.join(t.options, preset("good"), func(h *host.Host, pipe transport.Pipe) {
		h.Admit(addressed{pipe, t.browser.address, new(bytes.Buffer)})
	})
	t.hold(client.Intent{})
	m.Run(time.Second)
}

// close ends the page, with or without a goodbye that arrives.
func (t *tab) close(cleanly bool) {
	if t.options.Memory = t.Memory(); cleanly {
		t.browser.m.leave(t.Player)
	}
	t.browser.m.Remove(t.Player)
}

func (t *tab) reload() {
	t.close(true)
	t.load()
}

func (t *tab) say(line string) {
	t.Say(line, false)
	t.browser.m.Run(time.Second)
}

// strangers opens a tab for each name, each in a browser and at an address of its own.
func (m *Match) strangers(names ...string) (tabs []*tab) {
	for _, name := range names {
		n := m.joined + 1
		tabs = append(tabs, m.browserAt(fmt.Sprint("192.0.2.", n), fmt.Sprint("browser ", n)).open(name))
	}
	return tabs
}

func emptyMatch(t *testing.T) *Match {
	o := options(t, "open")
	o.AdminKey, o.Entropy = adminKey, "a run"
	return start(t, o, 0, preset("good"))
}

func (p *Player) mustPlay(t *testing.T) {
	t.Helper()
	if p.Status != display.Playing {
		t.Errorf("%s is not playing: %v", p.Name(), p.Err)
	}
}

func (m *Match) mustRefuse(t *testing.T, line, why string) {
	t.Helper()
	if reply := m.Host.Room().Command("test", line); reply.Outcome == room.Done || !strings.Contains(reply.Text, why) {
		t.Errorf("%s: %q, want a refusal with %q", line, reply.Text, why)
	}
}

func (m *Match) names() (names []string) {
	for _, p := range m.Host.Status().Players {
		names = append(names, p.Name)
	}
	return names
}

func TestSomeoneWhoHasJustLeftCanBeBannedAndNobodyElseIs(t *testing.T) {
	for _, goes := range []string{"leaves", "is kicked"} {
		m := emptyMatch(t)
		tabs := m.strangers("Player", "Player")
		if goes == "leaves" {
			tabs[1].close(true)
		} else {
			m.command(t, "kick Player 2")
		}
		m.mustRefuse(t, "kick Player 2", "not here")
		if status := m.command(t, "status"); !strings.Contains(status, "192.0.2.2 left ") {
			t.Errorf("status is\n%s", status)
		}
		if got := m.command(t, "ban Player 2"); got != "banned Player 2 at 192.0.2.2 for good" {
			t.Errorf("Player 2 %s, and then: %s", goes, got)
		}
		tabs[0].mustPlay(t)
		tabs[1].load()
		tabs[1].mustBeOut(t, "you are banned")
	}
}

func TestTheConsoleNeverGuessesBetweenReadings(t *testing.T) {
	m := emptyMatch(t)
	tabs := m.strangers("Player", "Player 2", "Bob", "Bob Smith", "Ann", "ANN", "1", "192.0.2.1", "Cy")
	tabs[8].close(true)
	tabs = append(tabs[:8], m.strangers("Cy")...)
	for line, why := range map[string]string{
		"ban Player 2 hours": "Player (#1) or Player 2 (#2)",
		"ban Player 3":       `no player is called "Player 3"`,
		"kick Player 3":      `no player is called "Player 3"`,
		"kick Bob Smith":     "Bob (#3) or Bob Smith (#4)",
		"kick ann":           "Ann (#5) or ANN (#6)",
		"kick 1":             "Player (#1) or 1 (#7)",
		"ban 192.0.2.1":      "the address or 192.0.2.1 (#8)",
		"ban Cy":             "Cy (#9, left 1s ago) or Cy (#10)",
		"kick #99":           "no player",
	} {
		m.mustRefuse(t, line, why)
	}
	if m.Run(time.Second); len(m.names()) != len(tabs) || m.command(t, "bans") != "bans: 0" {
		t.Errorf("only %q are left", m.names())
	}
	m.command(t, "ban 192.0.2.1/32")
	tabs[0].mustBeOut(t, "banned")
	m.Run(5 * time.Minute)
	m.command(t, "ban Cy")
	tabs[8].mustBeOut(t, "banned")
	m.command(t, "ban #9")
	m.mustRefuse(t, "unban Cy", "give the address")
}

func TestTheConsoleIsNotMisledByANameThatHasPassedOn(t *testing.T) {
	m := emptyMatch(t)
	m.strangers("bob")[0].close(true)
	m.Run(6 * time.Minute)
	tabs := m.strangers("Bob", "Ann", "Ann Smith", "Pest")
	m.command(t, "kick bob")
	tabs[0].mustBeOut(t, "kicked")

	tabs[2].say("/name Zed")
	tabs[3].say("/name Nice")
	m.mustRefuse(t, "ban Ann Smith", "Ann (#3) or Ann Smith, now Zed (#4)")
	m.command(t, "ban Pest")
	tabs[3].mustBeOut(t, "you are banned")

	m.browserAt("198.51.100.1", "brother").open("Player")
	sister := m.browserAt("198.51.100.1", "sister").open("Player")
	m.command(t, "kick #6")
	sister.reload()
	m.mustRefuse(t, "ban Player", "or Player (#7)")
}

func TestAKickPutsOutEveryWindow(t *testing.T) {
	m := emptyMatch(t)
	home := m.browserAt("192.0.2.1", "pest")
	first, second := home.open("Pest"), home.open("Other")
	m.command(t, "kick Pest")
	first.mustBeOut(t, "kicked")
	second.mustBeOut(t, "kicked")
}

func TestABanSparesOnlyHousematesWhoAreReallyThere(t *testing.T) {
	for _, from := range []string{"the console", "another host"} {
		m := emptyMatch(t)
		const address = "192.0.2.1"
		closed, sister := m.browserAt(address, "a private window").open("Earlier"), m.browserAt(address, "sister").open("Sister")
		pest := m.browserAt(address, "pest").open("Pest")
		closed.close(false)
		if m.Run(time.Second); from == "the console" {
			m.command(t, "ban Pest")
		} else {
			m.Host.Room().SetBans([]room.Ban{{Address: address, Name: "Pest"}}, nil)
			m.Run(time.Second)
		}
		pest.mustBeOut(t, "you are banned")
		for _, each := range []*tab{pest, closed} {
			each.load()
			each.mustBeOut(t, "banned")
		}
		sister.reload()
		sister.mustPlay(t)
	}
}

func TestABansTimeIsReadAsPeopleWriteIt(t *testing.T) {
	m := emptyMatch(t)
	m.strangers("Ann")
	for words, want := range map[string]string{
		"2 hours": " for 2h0m0s", "2h": " for 2h0m0s", "for 90 mins spam": " for 1h30m0s (spam)", "1h30m": " for 1h30m0s",
		"1h 30m, 3rd time": " for 1h30m0s (3rd time)", "1.5 Days": " for 36h0m0s", "1w": " for 168h0m0s", "": " for good", "for spam": " for good (for spam)",
		"a bad sport": " for good (a bad sport)", "forever camped 2 hours": " for good (camped 2 hours)",
		"2 hours and 30 minutes": " for 2h30m0s", "1 day, 2 hours": " for 26h0m0s", "second offence": " for good (second offence)",
	} {
		m.Run(time.Second - m.Now%time.Second + time.Millisecond) // a ban ends on a whole second
		if got := m.command(t, "ban Ann "+words); got != "banned Ann at 192.0.2.1"+want {
			t.Errorf("%q: %s", words, got)
		}
	}
	for _, words := range []string{"30", "2 horus", "2M", "two hours", "an hour", "spam 2h", "2h30", "11 years", "0s", "500ms", strings.Repeat("9", 400) + "d",
		"for 30", "for 2M", "for 3 wks", "for 2 horus", "forty minutes", "sixty seconds", "until tomorrow", "1h 30"} {
		m.mustRefuse(t, "ban Ann "+words, "such as 30m")
	}
}

func TestABannedPersonIsOutInEveryTabAndAtEveryAddress(t *testing.T) {
	m := emptyMatch(t)
	home := m.browserAt("192.0.2.1", "pest")
	private := m.browserAt(home.address, "a private window").open("Earlier")
	private.close(true)
	first, second := home.open("Pest"), home.open("Other")
	m.command(t, "ban Pest")
	second.mustBeOut(t, "you are banned")
	for _, each := range []*tab{first, second, private} {
		each.load()
		each.mustBeOut(t, "banned")
	}
	home.address = "192.0.2.2"
	home.open("Pest").mustBeOut(t, "you are banned")
	m.command(t, "unban #2")
	home.open("Pest").mustPlay(t)
}

func TestEachBanAtOneAddressHasItsOwnTerms(t *testing.T) {
	m := emptyMatch(t)
	ann, bob := m.browserAt("192.0.2.1", "ann").open("Ann"), m.browserAt("192.0.2.1", "bob").open("Bob")
	m.command(t, "ban Ann cheating")
	if got := m.command(t, "ban Bob 1m rude"); !strings.HasSuffix(got, " for 1m0s (rude)") {
		t.Error(got)
	}
	bob.mustBeOut(t, "(rude)")
	bob.load()
	bob.mustBeOut(t, "(rude)")
	m.Run(time.Minute)
	ann.load()
	bob.load()
	ann.mustBeOut(t, "host (cheating)")
	bob.mustPlay(t)
	m.command(t, "ban Bob")
	if got := m.command(t, "unban Bob"); !strings.Contains(got, "still banned: Ann") {
		t.Error(got)
	}
}

func TestAVoterWhoReloadsStillCounts(t *testing.T) {
	for _, when := range []string{"before the call", "before voting", "after voting"} {
		m := emptyMatch(t)
		tabs := m.strangers("Ann", "Bob", "Cy", "Di")
		ann, bob := tabs[0], tabs[1]
		if when == "before the call" {
			bob.close(true)
		}
		ann.say("/vote level warren")
		tabs[2].say("/yes")
		if when == "after voting" {
			bob.say("/no")
		}
		if when != "before the call" {
			bob.close(true)
		}
		m.Run(5 * time.Second)
		bob.load()
		if poll := bob.Poll(); poll == nil || poll.Needed != 3 || poll.Voted != (when == "after voting") {
			t.Fatalf("a reload %s leaves the vote at %+v:\n%s", when, poll, ann.heard())
		}
		bob.say("/yes")
		if passed := strings.Contains(ann.heard(), "passed"); passed == (when == "after voting") {
			t.Errorf("a reload %s:\n%s", when, ann.heard())
		}
	}
}

func TestAVoteDoesNotWaitForThoseWhoAreLongGone(t *testing.T) {
	m := emptyMatch(t)
	tabs := m.strangers("Ann", "Bob")
	tabs[1].close(true)
	tabs[0].say("/vote level warren")
	m.Run(15 * time.Second)
	tabs[0].mustHaveHeard(t, "passed")
}

func TestTabsDoNotOutvotePeopleAndFriendsBehindOneRouterCount(t *testing.T) {
	for _, c := range []struct {
		who        string
		identities [3]string
		others     string
		want       string
	}{
		{"three tabs", [3]string{"a", "a", "a"}, "", "failed"},
		{"three private windows", [3]string{"a", "b", "c"}, "/no", "More addresses were against"},
		{"three friends", [3]string{"a", "b", "c"}, "", "passed"},
	} {
		m := emptyMatch(t)
		others := m.strangers("Ann", "Bob")
		var home []*tab
		for i, identity := range c.identities {
			b := m.browserAt("198.51.100.1", identity)
			b.tabs = i
			home = append(home, b.open("Cy"))
		}
		home[0].say("/vote level warren")
		home[1].say("/yes")
		home[2].say("/yes")
		others[0].say(c.others)
		others[1].say(c.others)
		if m.Run(30 * time.Second); !strings.Contains(others[0].heard(), c.want) {
			t.Errorf("%s: want %q in\n%s", c.who, c.want, others[0].heard())
		}
	}
}

func TestANewTabEscapesNeitherAKickVoteNorTheWaitAfterAFailedOne(t *testing.T) {
	for _, identity := range []string{"pest", "a private window"} {
		m := emptyMatch(t)
		tabs := m.strangers("Ann", "Bob")
		brother := m.browserAt("198.51.100.1", "brother").open("Brother")
		home := m.browserAt("198.51.100.1", "pest")
		pest := home.open("Pest")
		pest.say("/vote level warren")
		tabs[0].say("/no")
		tabs[1].say("/no")
		home.identity = identity
		second := home.open("Second")
		second.say("/vote level warren")
		second.mustHaveHeard(t, "failed, so wait")
		second.close(true)
		m.Run(15 * time.Second)

		brother.say("/vote kick Pest")
		home.identity += identity[4:] // yet another private window
		third := home.open("Third")
		tabs[0].say("/yes")
		tabs[1].say("/yes")
		pest.mustBeOut(t, "by vote")
		third.mustBeOut(t, "by vote")
		brother.mustPlay(t)
	}
}

func TestAVoteDoesNotShortenAnAdminsBan(t *testing.T) {
	m := emptyMatch(t)
	tabs := m.strangers("Ann", "Bob", "Pest")
	tabs[0].say("/vote kick Pest")
	m.command(t, "ban Pest cheating")
	tabs[1].say("/yes")
	m.Run(6 * time.Minute)
	tabs[2].load()
	tabs[2].mustBeOut(t, "(cheating)")
}

func TestAMuteFollowsThePerson(t *testing.T) {
	m := emptyMatch(t)
	tabs := m.strangers("Ann", "Pest", "Bob")
	ann, pest, bob := tabs[0], tabs[1], tabs[2]
	pest.close(true)
	ann.say("/mute pest")
	pest.load()
	for _, step := range []struct {
		what string
		do   func()
	}{
		{"the muter's reload", ann.reload},
		{"a kick", func() { m.command(t, "kick Pest"); pest.load() }},
		{"a new tab", func() { pest.close(true); pest = pest.browser.open("Nice") }},
		{"the host's restart", func() {
			m.Host.Close()
			m.Players[0], m.Players[len(m.Players)-1] = m.Players[len(m.Players)-1], m.Players[0] // so that the numbers differ
			m.Host = emptyMatch(t).Host
			m.Run(3 * time.Second)
		}},
	} {
		step.do()
		pest.say("spam after " + step.what)
		bob.say("hello after " + step.what)
		bob.mustHaveHeard(t, "spam after "+step.what)
		if ann.mustHaveHeard(t, "hello after "+step.what); strings.Contains(ann.heard(), "spam") {
			t.Errorf("after %s:\n%s", step.what, ann.heard())
		}
	}
}

func TestAnAdminStaysLoggedInThroughAReloadOrIsTold(t *testing.T) {
	m := emptyMatch(t)
	ann := m.strangers("Ann")[0]
	ann.say("/login " + adminKey)
	if ann.reload(); !ann.Admin() || strings.Contains(fmt.Sprint(ann.Memory()), adminKey) {
		t.Errorf("after a reload, with %v:\n%s", ann.Memory(), ann.heard())
	}
	ann.say("/bots 1")
	ann.mustHaveHeard(t, "bots: 1")

	ann.close(true)
	next := ann.browser.open("Ann")
	next.mustHaveHeard(t, "no longer logged in")
	if next.reload(); strings.Contains(next.heard(), "no longer") {
		t.Error("told twice")
	}
	next.close(true)
	o := options(t, "open")
	o.AdminKey, o.Entropy = adminKey, "another run"
	m.Host = start(t, o, 0, preset("good")).Host
	if ann.load(); ann.Admin() || next.Admin() {
		t.Error("an admin without a key")
	}
	ann.mustHaveHeard(t, "no longer logged in")
}

func TestOpeningTheLinkAgainLeavesNoGhostAndKeepsTheName(t *testing.T) {
	m := emptyMatch(t)
	bob := m.strangers("Ann", "Bob")[1]
	m.avatar(bob.Player).Score = 7
	bob.close(false)
	m.Run(time.Second)
	if bob = bob.browser.open("Bob"); fmt.Sprint(m.names()) != "[Ann Bob]" || m.avatar(bob.Player).Score != 7 {
		t.Errorf("in the same browser: %+v", m.Host.Status().Players)
	}

	bob.close(false)
	m.Run(time.Second)
	m.browserAt(bob.browser.address, "another browser").open("Bob")
	namesake := m.strangers("Ann")[0]
	m.leave(m.Players[0])
	if m.Run(12 * time.Second); fmt.Sprint(m.names()) != "[Bob Ann 2]" {
		t.Errorf("once the ghost has gone: %q", m.names())
	}
	namesake.mustPlay(t)
}

func TestAPlayerFollowsTheTabInFront(t *testing.T) {
	for _, away := range []time.Duration{time.Second, 20 * time.Second} {
		m := emptyMatch(t)
		first := m.strangers("Ann", "Bob")[1]
		m.avatar(first.Player).Score = 7
		m.Remove(first.Player) // a hidden tab gets no frames
		front, behind := first.browser.open("Bob"), first
		for range 3 {
			if m.Run(away); fmt.Sprint(m.names()) != "[Ann Bob]" || m.avatar(front.Player).Score != 7 {
				t.Fatalf("after %v in a tab: %+v", away, m.Host.Status().Players)
			}
			m.Remove(front.Player)
			front, behind = behind, front
			m.Players = append(m.Players, front.Player)
			m.Run(2 * time.Second)
		}
	}
}

func TestTeamChatNeverReachesAnotherSide(t *testing.T) {
	m, people := gather(t, options(t, "open"), "Ann", "Bob")
	ann, bob, watcher := people[0], people[1], m.enter(t, "Cy", spectating)
	m.finishRound(t)
	late := m.enter(t, "Di")
	ann.SetInterest(protocol.Interest{Spectate: true, Eye: world.Nobody, Rivals: world.Nobody, Inspect: world.Nobody})
	m.Run(time.Second)
	ann.Say("between spectators", true)
	bob.Tell(&room.Say{Text: "typed in a round with teams", Team: true, Serial: 1})
	m.Run(time.Second)
	watcher.mustHaveHeard(t, "between spectators")
	bob.mustHaveHeard(t, "Not sent, as you have no team")
	if heard := bob.heard() + late.heard(); strings.Contains(heard, "between") || strings.Contains(late.heard()+watcher.heard(), "typed") {
		t.Errorf("the players heard\n%s", heard)
	}
}

func TestRejoiningDoesNotSkipTheWaitToRespawn(t *testing.T) {
	for _, how := range []string{"dead", "watching while hurt"} {
		m, people := gather(t, options(t, "open"), "Ann", "Bob")
		ann, bob := people[0], people[1]
		w := m.Host.World()
		if m.avatar(bob).Health = 1; how == "dead" {
			w.Teleport(m.avatar(ann), m.avatar(bob).Pos.Add(world.Middle().Sub(m.avatar(bob).Pos).Unit().Scale(80)))
			ann.hold(client.Intent{Aim: m.avatar(bob).Pos, Fire: true})
		} else {
			bob.SetInterest(protocol.Interest{Spectate: true, Eye: world.Nobody, Rivals: world.Nobody, Inspect: world.Nobody})
		}
		id := bob.Setup.You
		alive := func() bool { return w.Body(id) != nil && w.Body(id).Active }
		m.until(t, 5*time.Second, "Bob's end", func() bool { return !alive() })
		died := m.Now
		ann.hold(client.Intent{})
		bob.SetConditions(transport.Conditions{})
		bob.Close()
		m.Step()
		m.Join(client.Options{Name: "Bob", Token: "Bob"}, preset("good")).hold(client.Intent{})
		m.until(t, 3*time.Second, "Bob's return", alive)
		if waited := m.Now - died; waited < world.Duration(world.RespawnTicks-1) {
			t.Errorf("%s: back after %v", how, waited)
		}
	}
}

func TestChatOutlastsAnOutage(t *testing.T) {
	for _, length := range []time.Duration{3 * time.Second, 16 * time.Second, time.Minute} {
		for _, way := range []string{"both ways", "only the answers"} {
			m := emptyMatch(t)
			bob := m.strangers("Bob")[0]
			deaf := false
			ann := m.join(client.Options{Name: "Ann"}, preset("good"), func(h *host.Host, pipe transport.Pipe) { h.Admit(muffled{pipe, &deaf}) })
			ann.hold(client.Intent{})
			m.Run(time.Second)
			if deaf = true; way == "both ways" {
				ann.SetConditions(outage)
			}
			want := ""
			for i := range 8 {
				ann.Say(fmt.Sprint("line ", i), false)
				want += fmt.Sprintf("Ann: line %d\n", i)
				m.Run(length / 8)
			}
			deaf = false
			ann.SetConditions(preset("good"))
			if m.Run(40 * time.Second); bob.heard() != want {
				t.Errorf("%v, %s: Bob heard\n%sand Ann\n%s", length, way, bob.heard(), ann.heard())
			}
		}
	}
}

// muffled is a host's end that can lose all that it sends.
type muffled struct {
	transport.Pipe
	on *bool
}

func (m muffled) Send(now time.Duration, datagram []byte) {
	if !*m.on {
		m.Pipe.Send(now, datagram)
	}
}
