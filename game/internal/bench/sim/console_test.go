package sim

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/transport"
)

const adminKey = "correct horse battery"

// addressed is the host's end of a pipe in memory that seems to come from an address. It keeps all that crosses it.
type addressed struct {
	transport.Pipe
	remote  string
	crossed *bytes.Buffer
}

func (a addressed) Info() transport.Info { return transport.Info{Kind: "udp", Remote: a.remote} }

func (a addressed) Receive(now time.Duration) ([]byte, bool) {
	datagram, ok := a.Pipe.Receive(now)
	a.crossed.Write(datagram)
	return datagram, ok
}

func (m *Match) enterFrom(address, name string) (p *Player, sent *bytes.Buffer) {
	sent = new(bytes.Buffer)
	p = m.join(client.Options{Name: name, Token: name}, preset("good"), func(h *host.Host, pipe transport.Pipe) { h.Admit(addressed{pipe, address, sent}) })
	p.hold(client.Intent{})
	m.Run(time.Second)
	return p, sent
}

// call gives a command as the admin command does, over a poor network.
func (m *Match) call(t *testing.T, address, key, line string) room.Reply {
	t.Helper()
	near, far := transport.Loopback()
	sent := new(bytes.Buffer)
	m.Host.Admit(addressed{far, address, sent})
	console := client.NewConsole(transport.Impair(near, preset("poor"), uint64(m.Now)), "", key, line)
	for began := m.Now; ; m.Step() {
		reply, err := console.Update(m.Now - began)
		if err != nil || strings.Contains(sent.String(), key) {
			t.Fatalf("%s: %v, having sent %q", line, err, sent)
		}
		if reply != nil {
			return *reply
		}
	}
}

func (m *Match) command(t *testing.T, line string) string {
	t.Helper()
	reply := m.Host.Room().Command("test", line)
	if reply.Outcome != room.Done {
		t.Fatalf("%s: %s", line, reply.Text)
	}
	m.Run(time.Second)
	return reply.Text
}

func (p *Player) mustBeOut(t *testing.T, why string) {
	t.Helper()
	if p.Status != display.Failed || !strings.Contains(p.Err.Error(), why) {
		t.Errorf("%s has status %d (%v), and should be told %q", p.Name(), p.Status, p.Err, why)
	}
}

func (m *Match) playing() string {
	return fmt.Sprint(m.Host.Status().Level, ":", m.Host.Status().Mode)
}

func rotating(m *match.Options) { m.Stay = false }

func TestTheConsoleChangesTheMatch(t *testing.T) {
	m, people := gather(t, options(t, "", rotating), "Ann")
	ann := people[0]
	for _, c := range [][2]string{
		{"level Warren", "2 warren teams=false epadr 1"},
		{"mode teams", "3 warren teams=true epadr 1"},
		{"bots 3", "3 warren teams=true epadr 4"},
		{"algo sdr threshold=2", "3 warren teams=true sdr 4"},
		{"/RESTART", "4 warren teams=true sdr 4"},
	} {
		m.command(t, c[0])
		if got := fmt.Sprintf("%d %s teams=%v %s %d", ann.Setup.Round, ann.Level.Name, ann.HasTeams(), ann.Setup.Reckon.Algorithm, len(ann.Players())); got != c[1] {
			t.Errorf("after %s: %s, want %s", c[0], got, c[1])
		}
	}
	m.command(t, "say back in 100%s")
	ann.mustHaveHeard(t, ": back in 100%s\n")
	m.finishRound(t)
	m.beginRound()
	if status := m.command(t, "status"); m.playing() != "open:teams" || ann.Setup.Reckon.Threshold != 2 || !strings.Contains(status, "1  Ann") {
		t.Errorf("the next round is %s:\n%s", m.playing(), status)
	}
}

func TestTheConsoleNamesEachMistake(t *testing.T) {
	m, _ := gather(t, options(t, "open", withBots(1)), "Ann")
	for line, want := range map[string]string{
		"dance": "unknown command", "kick": "usage: kick", "status now": "usage: status", "bots many": "usage: bots",
		"bots 99": "from 0 to 32", "kick Zed": "no player", "kick Azimuth": "is a bot", "ban Ann 5x": "such as 30m", "ban Ann -5m": "such as 30m",
		"unban Ann": "no ban", "level ../x.tmj": "it has open", "mode golf": "deathmatch", "algo magic": "epadr",
		"algo sdr interval=1s": "no parameter", "algo sdr threshold=-1": "threshold", "say " + strings.Repeat("x", 121): "120 characters",
	} {
		if reply := m.Host.Room().Command("test", line); reply.Outcome == room.Done || !strings.Contains(reply.Text, want) {
			t.Errorf("%s: %+v, want %q", line, reply, want)
		}
	}
	if status := m.Host.Status(); status.Round != 1 || len(status.Players) != 2 || status.Algorithm != "epadr" {
		t.Errorf("a refused command changed the match: %+v", status)
	}
}

func TestAKickFindsTheRightPlayer(t *testing.T) {
	for line, want := range map[string]string{
		"kick Ann": "Ann", "kick ann 2 rude": "Ann 2", `kick "Ann" 2 fouls`: "Ann", "kick #1": "Ann", "kick 2": "Ann 2", `kick "1"`: "1", "kick ANN": "ANN",
	} {
		m, people := gather(t, options(t, "open"), "Ann", "Ann 2", "#1", "1", "ANN")
		m.command(t, line)
		for _, p := range people {
			if out := p.Status == display.Failed; out != (p.Name() == want) || out && !strings.Contains(p.Err.Error(), "kicked") {
				t.Errorf("after %s, %s has status %d: %v", line, p.Name(), p.Status, p.Err)
			}
		}
	}
}

func TestABanKeepsAnAddressOutUntilItEnds(t *testing.T) {
	m, _ := gather(t, options(t, "open"))
	var changes []string
	m.Host.Room().SetBans(nil, func(ban room.Ban, lifted bool) room.Pending {
		changes = append(changes, fmt.Sprint(ban.Address, " ", lifted))
		return nil
	})
	ann, _ := m.enterFrom("2001:db8::1", "Ann")
	brother, _ := m.enterFrom("2001:db8::2", "Brother")
	m.command(t, "ban Ann 1m camping")
	ann.mustBeOut(t, "(camping)")
	for _, name := range []string{"Ann", "Disguised"} {
		again, _ := m.enterFrom("2001:db8::3", name)
		again.mustBeOut(t, "banned")
	}
	m.leave(brother)
	if brother, _ = m.enterFrom("2001:db8::2", "Brother"); brother.Status != display.Playing {
		t.Errorf("one who had already joined from there cannot come back: %v", brother.Err)
	}
	m.Run(time.Minute)
	ann, _ = m.enterFrom("192.0.2.1", "Ann")
	if cousin, _ := m.enterFrom("2001:db8::3", "Cousin"); cousin.Status != display.Playing {
		t.Errorf("the ban outlasts its time: %v", cousin.Err)
	}
	m.command(t, "ban 192.0.2.1")
	ann.mustBeOut(t, "banned")
	m.command(t, "unban ::ffff:192.0.2.1")
	ann, _ = m.enterFrom("192.0.2.1", "Ann")
	if want := []string{"2001:db8::/64 false", "192.0.2.1 false", "192.0.2.1 true"}; ann.Status != display.Playing || !slices.Equal(changes, want) {
		t.Errorf("%v; the changes were %q", ann.Err, changes)
	}
}

func TestAdminIsOffWithoutAKeyAndWrongKeysAreLimited(t *testing.T) {
	o := options(t, "open")
	m, _ := gather(t, o)
	expect := func(address, key string, outcome room.Outcome, want string) {
		t.Helper()
		if reply := m.call(t, address, key, "status"); reply.Outcome != outcome || !strings.Contains(reply.Text, want) {
			t.Errorf("from %s with %q: %+v, want %q", address, key, reply, want)
		}
	}
	expect("192.0.2.1", adminKey, room.Denied, "admin is off")

	// Neither a password, nor a full match, nor a ban keeps an admin out.
	o.AdminKey, o.Password, o.MaxClients = adminKey, "sesame", 1
	m, _ = gather(t, o)
	m.enter(t, "Ann", func(o *client.Options) { o.Password = "sesame" })
	m.command(t, "ban 192.0.2.2")
	for range 5 {
		expect("192.0.2.1", "a guess", room.Denied, "wrong admin key")
	}
	expect("192.0.2.1", adminKey, room.Denied, "too many")
	expect("192.0.2.2", adminKey, room.Done, "1 of 1 places")
	m.Run(time.Minute)
	expect("192.0.2.1", adminKey, room.Done, "Ann")
}

func TestAnAdminInTheGameNeverSendsTheKey(t *testing.T) {
	o := options(t, "open")
	o.AdminKey = adminKey
	m, people := gather(t, o, "Bob")
	ann, sent := m.enterFrom("192.0.2.1", "Ann")
	for _, line := range []string{"/kick Bob", "/logn " + adminKey, "/login a guess", "/kick Bob"} {
		ann.Say(line, false)
	}
	if m.Run(time.Second); ann.Admin() || people[0].Status != display.Playing {
		t.Fatalf("obeyed without the key:\n%s", ann.heard())
	}
	ann.Say("/login "+adminKey, false)
	ann.Say("/kick Bob", false)
	m.Run(time.Second)
	people[0].mustBeOut(t, "kicked")
	ann.Asleep = true
	m.Run(20 * time.Second)
	ann.Asleep = false
	if m.Run(2 * time.Second); !ann.Admin() || ann.Stats.Disconnects != 1 || strings.Contains(sent.String(), adminKey) {
		t.Errorf("after a break, admin is %v:\n%s", ann.Admin(), ann.heard())
	}

	owner := m.JoinAsLocal(client.Options{}, preset("good"))
	m.Run(time.Second)
	owner.Command("help")
	owner.Command("kick Ann")
	m.Run(time.Second)
	owner.mustHaveHeard(t, "say TEXT · tell everyone")
	ann.mustBeOut(t, "kicked")
}

func TestASignedCommandCannotBeAlteredOrPlayedAgain(t *testing.T) {
	o := options(t, "open")
	o.AdminKey = adminKey
	m, people := gather(t, o, "Bob")
	ann, sent := m.enterFrom("192.0.2.1", "Ann")
	ann.Login(adminKey)
	ann.Command("restart")
	m.Run(time.Second)
	var signed room.AdminCommand
	if err := json.Unmarshal(regexp.MustCompile(`\{"line":.*?\}`).Find(sent.Bytes()), &signed); err != nil {
		t.Fatal(err)
	}
	altered := signed
	altered.Line, altered.Serial = "level warren", signed.Serial+1
	ann.Tell(&altered)
	people[0].Tell(&signed) // on another pipe
	ann.Tell(&signed)
	if m.Run(time.Second); m.Host.Round() != 2 || m.playing() != "open:deathmatch" {
		t.Errorf("round %d is %s", m.Host.Round(), m.playing())
	}
}

func TestAMajorityChoosesTheNextLevelAndMode(t *testing.T) {
	m, people := gather(t, options(t, "", rotating), "Ann", "Bob", "Cy")
	ann, bob, cy := people[0], people[1], people[2]
	if choices := ann.Choices(); !slices.Equal(choices.Levels, levels.All()) || !slices.Contains(choices.Modes, "teams") {
		t.Errorf("the choices are %+v", choices)
	}
	ann.Say("/vote level warren", false)
	m.Run(time.Second)
	late := m.enter(t, "Late")
	late.Tell(&room.Ballot{Serial: 1, Yes: true})
	ann.Tell(&room.Ballot{Serial: 1, Yes: true})
	bob.Say("/vote mode teams", false)
	m.Run(time.Second)
	if poll := cy.Poll(); poll == nil || poll.Caller != "Ann" || poll.Yes != 1 || poll.Needed != 2 || poll.Voted || poll.Left > 28*time.Second || !late.Poll().Voted {
		t.Fatalf("the vote stands at %+v", poll)
	}
	bob.mustHaveHeard(t, "another is under way")
	cy.Vote(true)
	if m.Run(time.Second); cy.Poll() != nil || !cy.Round.Over {
		t.Fatalf("the round has not ended:\n%s", cy.heard())
	}
	bob.CallVote(room.Motion{Kind: room.VoteMode, Choice: "teams"})
	m.Run(time.Second)
	cy.Say("/yes", false)
	late.Vote(true)
	if m.Run(10 * time.Second); m.playing() != "warren:teams" || m.sides() != [world.Swarm]int{0, 2, 2} {
		t.Errorf("%s, with sides %v", m.playing(), m.sides())
	}
}

func TestAVoteFailsWithoutAMajority(t *testing.T) {
	m, people := gather(t, options(t, "open"), "Ann", "Bob")
	ann, bob := people[0], people[1]
	ann.Say("/vote level nowhere", false)
	ann.Say("/vote kick Bob", false)
	ann.Say("/vote level warren", false)
	m.Run(31 * time.Second)
	ann.Say("/vote level warren", false)
	bob.Say("/vote mode horde", false)
	m.Run(time.Second)
	ann.Vote(false)
	m.Run(time.Second)
	for _, want := range []string{`no level "nowhere"`, "at least 3", "failed: play warren", "failed, so wait", "failed: play horde"} {
		ann.mustHaveHeard(t, want)
	}
	if ann.Round.Over || m.playing() != "open:deathmatch" {
		t.Errorf("the match has changed to %s", m.playing())
	}
}

func TestLeavingDoesNotEscapeAKickVote(t *testing.T) {
	m, people := gather(t, options(t, "open"), "Ann", "Bob")
	pest, _ := m.enterFrom("192.0.2.9", "Pest")
	people[0].Say("/vote kick pest", false)
	m.Run(time.Second)
	m.leave(pest)
	people[1].Vote(true)
	m.Run(time.Second)
	pest, _ = m.enterFrom("192.0.2.9", "Pest")
	pest.mustBeOut(t, "by vote")
}

func TestAPlaylistRotatesLevelsAndModes(t *testing.T) {
	o := options(t, "", rotating, func(m *match.Options) { m.Goal = 3 })
	o.Playlist = []room.Entry{{Level: o.Levels[4]}, {Level: o.Levels[1], Mode: "teams"}, {Level: o.Levels[2], Mode: "horde"}}
	m, people := gather(t, o, "Ann")
	var played []string
	for range 4 {
		played = append(played, fmt.Sprint(m.playing(), " to ", people[0].Setup.Rules.Goal))
		m.finishRound(t)
		m.beginRound()
	}
	if want := []string{"open:deathmatch to 3", "drydock:teams to 40", "citadel:horde to 8", "open:deathmatch to 3"}; !slices.Equal(played, want) {
		t.Errorf("played %q", played)
	}
	if m.command(t, "level citadel"); m.playing() != "citadel:horde" {
		t.Errorf("a level of the playlist starts as %s", m.playing())
	}
}

func TestNewOptionsDropNobodyAndBadOnesChangeNothing(t *testing.T) {
	m, people := gather(t, options(t, "open"), "Ann")
	next := options(t, "warren", withTeams, withBots(2))
	next.Password = "sesame"
	if m.Host.Reconfigure(host.Options{Reckon: next.Reckon}) == nil {
		t.Error("options with no level were taken")
	}
	if err := m.Host.Reconfigure(next); err != nil {
		t.Fatal(err)
	}
	m.enter(t, "Bob").mustBeOut(t, "needs a password")
	if m.playing() != "open:deathmatch" || len(people[0].Players()) != 3 {
		t.Errorf("%s with %+v", m.playing(), people[0].Players())
	}
	m.finishRound(t)
	m.beginRound()
	if m.playing() != "warren:teams" || people[0].Stats.Disconnects != 0 {
		t.Errorf("then %s", m.playing())
	}
	m.agrees(t, people[0])
}

func TestAPassedVoteEndsARoundOfAnyMode(t *testing.T) {
	m, people := gather(t, options(t, "open", withBots(3)), "Ann")
	for _, mode := range append(people[0].Choices().Modes, "deathmatch") {
		people[0].Say("/vote mode "+mode, false)
		if m.Run(12 * time.Second); string(people[0].Setup.Rules.Mode) != mode || people[0].Round.Over {
			t.Fatalf("voted for %s, and it is %s:\n%s", mode, m.playing(), people[0].heard())
		}
	}
}

func FuzzConsole(f *testing.F) {
	for _, line := range []string{`kick "Zoë K" x`, "ban #1 7d \x1b[2J", "ban ::1/64 9", "unban zoë k", "algo sdr threshold=2", "mode hill", "bots 9"} {
		f.Add(line)
	}
	o := options(f, "open")
	f.Fuzz(func(t *testing.T, line string) {
		m, _ := gather(t, o, "Zoë K")
		reply := m.Host.Room().Command("test", line)
		if m.Run(time.Second / 4); reply.Text == "" || strings.ContainsFunc(reply.Text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' }) {
			t.Errorf("%q is answered %q", line, reply.Text)
		}
	})
}
