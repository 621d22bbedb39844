package sim

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

// scripted returns a match on open ground whose mode has these members.
func scripted(t fataler, members string) host.Options {
	t.Helper()
	o := options(t, "open")
	scripts, err := scripting.Compile(map[string][]byte{"m.yhv": []byte("hazard Ring { outside = true; radius = 700; damage = 0; }\nmode M { goal = 0; " + members + " }")})
	if err != nil {
		t.Fatalf("%v", err)
	}
	o.Levels[0].Fixtures, o.Scripts, o.Rules = nil, scripts, scripts.Rules(world.Rules{Mode: "m"})
	return o
}

const (
	knockback = `behavior B on clock(900) { for (entity e in avatars()) push(e, rotate(vec(400, 0), random(0, 7))); }`
	wind      = `behavior B on clock(100) { for (entity e in avatars()) push(e, vec(int(now() / 3000) % 2 == 0 ? 60 : -60, 0)); }`
	whirl     = `behavior B on clock(1) { for (entity e in avatars()) push(e, rotate(vec(90, 0), now() / 300)); }`
	speeds    = `behavior B on clock(700) { for (entity e in avatars()) setSpeed(e, random(0, 360)); }`
	// lateKnockback is knockback as it would be without cues.
	lateKnockback = `behavior B on clock(900) { for (entity e in avatars()) moveTo(e, e.pos + rotate(vec(50, 0), random(0, 7))); }`
)

// corrections returns the cells a second by which peaceful players' predictions are put right.
func corrections(t fataler, members, network string, length time.Duration) float64 {
	m := start(t, scripted(t, members), 3, preset(network))
	for _, p := range m.Players {
		p.pacify()
	}
	total := func() (sum float64) {
		for _, p := range m.Players {
			sum += p.Stats.Corrected
		}
		return sum
	}
	m.Run(3 * time.Second)
	before := total()
	m.Run(length)
	return (total() - before) / length.Seconds() / float64(len(m.Players))
}

func TestPushesAndSpeedsArePredicted(t *testing.T) {
	const length = 20 * time.Second
	for _, network := range []string{"good", "poor"} {
		usual := corrections(t, "", network, length)
		for _, members := range []string{knockback, wind, whirl, speeds} {
			if got := corrections(t, members, network, length); got > 2*usual+1.5 {
				t.Errorf("%s: %.1f cells a second, against %.1f with no mode, for %s", network, got, usual, members)
			}
		}
	}
	if got := corrections(t, lateKnockback, "good", length); got < 30 {
		t.Errorf("what cannot be predicted costs only %.1f", got)
	}
}

// BenchmarkCorrections gives the cells a second by which a player is corrected under each thing that a mode can do.
func BenchmarkCorrections(b *testing.B) {
	for _, test := range [][2]string{{"nothing", ""}, {"knockback", knockback}, {"wind", wind}, {"whirl", whirl}, {"speeds", speeds}, {"moveTo", lateKnockback}} {
		b.Run(test[0], func(b *testing.B) {
			b.ReportMetric(0, "ns/op")
			for _, network := range []string{"good", "average", "poor"} {
				b.ReportMetric(corrections(b, test[1], network, 5*time.Minute), network)
			}
		})
	}
}

func TestAKnockbackGoesItsWholeWayOnAnyNetwork(t *testing.T) {
	for _, network := range []string{"none", "poor"} {
		m := start(t, scripted(t, ""), 1, preset(network))
		m.holdAll()
		m.Run(2 * time.Second)
		w, b := m.Host.World(), m.avatar(m.Players[0])
		w.Teleport(b, world.Vec{X: 400, Y: 400})
		for i := range 20 {
			m.Run(1500 * time.Millisecond)
			from, way := b.Pos, world.Vec{X: float64(400 - 800*(i%2))}
			w.Push(b, 0, way)
			if m.Run(1500 * time.Millisecond); math.Abs(b.Pos.Dist(from)-100) > 7 || m.Players[0].Own().Pos.Dist(b.Pos) > 0.1 {
				t.Fatalf("%s: push %d went %.1f cells, and is shown %.1f off", network, i, b.Pos.Dist(from), m.Players[0].Own().Pos.Dist(b.Pos))
			}
		}
	}
}

func TestAClientCannotDisobeyForLong(t *testing.T) {
	m := start(t, scripted(t, ""), 0, transport.Conditions{})
	raw, w := joinRaw(m), m.Host.World()
	w.Teleport(raw.body, world.Vec{X: 100, Y: 400})
	raw.step()
	w.SetSpeed(raw.body, 30)
	for tick := range 3 * world.TickRate {
		move := protocol.MoveToward(world.Vec{X: 1})
		move.Obeys, move.Cue = true, protocol.CueSerial(2+tick) // none of which it has been given
		raw.moves.Steer(move)
		if raw.step(); tick > world.TickRate+2 && raw.body.Vel.X > 30.01 {
			t.Fatalf("after %d ticks it still goes at %v", tick, raw.body.Vel)
		}
	}
}

func TestNudgingEveryoneLosesNoHitAndHidesNoBody(t *testing.T) {
	m := start(t, scripted(t, `behavior B on clock(100) { for (entity e in avatars()) moveTo(e, e.pos + vec(2, 0)); }`), 4, preset("average"))
	living, shown, hits := 0, 0, 0
	for range 20 * world.TickRate {
		m.Step()
		for _, b := range m.Host.World().Avatars() {
			if b.Active {
				if living++; m.Players[0].Thing(b.ID) != nil {
					shown++
				}
			}
		}
	}
	for _, p := range m.Players {
		p.pacify()
	}
	m.Run(2 * time.Second)
	for _, p := range m.Players {
		hits += p.Stats.HitsShown
	}
	if got := CountHits(hits, m.Host.Verdicts()); got.HitsShown < 50 || got.HitAgreement < 0.99 || float64(shown) < 0.97*float64(living) {
		t.Errorf("%+v; %d of %d bodies were shown", got, shown, living)
	}
}

func TestAShotWithAWeaponThatHasJustBeenTakenCounts(t *testing.T) {
	m, a, b := face(t, "average")
	a.hold(client.Intent{Aim: world.Vec{X: 400, Y: 400}, Fire: true})
	w := m.Host.World()
	m.until(t, time.Second, "the hit", func() bool { return a.Stats.HitsShown > 0 })
	for _, weapon := range world.Arsenal() {
		w.TakeWeapon(m.avatar(a), weapon)
	}
	if m.Run(2 * time.Second); a.Stats.HitsShown != 1 || m.avatar(b).Health != 82 {
		t.Errorf("%d hits were shown, and the target has %d", a.Stats.HitsShown, m.avatar(b).Health)
	}
	w.GiveWeapon(m.avatar(a), world.Rail)
	if m.Run(500 * time.Millisecond); a.Weapon != world.Rail || m.avatar(b).Health != 2 {
		t.Errorf("given the rail, it holds %v, and the target has %d", a.Weapon, m.avatar(b).Health)
	}
}

func TestAClosingRingCostsOneMessage(t *testing.T) {
	m := start(t, scripted(t, `behavior B on roundStart { setRadius(spawn("Ring", pos), 100, 30000); }`), 1, preset("average"))
	m.holdAll()
	m.Run(10 * time.Second)
	late := m.Join(client.Options{}, preset("average"))
	m.Run(2 * time.Second)
	for _, p := range m.Players {
		if got, want := p.Objectives.Marks[0], m.Host.World().Objectives.Marks[0]; math.Abs(got.Radius-want.Radius) > 1 || !got.Outside || want.Radius > 470 {
			t.Errorf("a client has %+v, and the host %+v", got, want)
		}
	}
	// With no word from the host, it goes on closing.
	late.SetConditions(outage)
	if m.Run(2 * time.Second); math.Abs(late.Objectives.Marks[0].Radius-m.Host.World().Objectives.Marks[0].Radius) > 1 {
		t.Errorf("in an outage it is %v", late.Objectives.Marks[0].Radius)
	}
	told := m.Host.World().Objectives.Clone()
	if m.Run(5 * time.Second); protocol.ObjectivesChange(&told, &m.Host.World().Objectives) != nil {
		t.Error("there is news of it")
	}
}

func TestARingThatAScriptClosesStepByStepIsReckoned(t *testing.T) {
	for _, every := range []int{1, 100, 400} {
		m := start(t, scripted(t, fmt.Sprintf(`entity ring;
			behavior A on roundStart { ring = spawn("Ring", pos); }
			behavior B on clock(%d) { setRadius(ring, now() < 45000 ? max(700 - now() / 110, 350) : 350 + (now() - 45000) / 200); }`, every)), 1, transport.Conditions{})
		p, lines, worst := m.Players[0], 0, 0.0
		m.holdAll()
		m.Run(2 * time.Second)
		line := p.Objectives.Marks[0].Resize
		for range 58 * world.TickRate {
			m.Step()
			shown := p.Objectives.Marks[0]
			if worst = max(worst, math.Abs(shown.Radius-m.Host.World().Objectives.Marks[0].Radius)); shown.Resize != line {
				line, lines = shown.Resize, lines+1
			}
		}
		if lines == 0 || lines > 12 || worst > 6 || line.To < line.From {
			t.Errorf("every %d ms: %d lines, the last %+v, and up to %.1f cells off", every, lines, line, worst)
		}
	}
}

func TestAVoteEndsARoundInAnyPhase(t *testing.T) {
	for _, settings := range []string{"players = 9;", "warmup = 600;", "countdown = 60;", `behavior B on timeUp { announce("Time", ""); }`} {
		m := start(t, scripted(t, settings), 1, transport.Conditions{})
		p := m.Players[0]
		m.Run(time.Second)
		p.Say("/vote mode teams", false)
		m.until(t, 5*time.Second, "the end, with "+settings, func() bool { return p.Round.Over })
		if said := p.Objectives.Announcement.Text; (said == "Time") != strings.Contains(settings, "timeUp") {
			t.Errorf("with %s it said %q", settings, said)
		}
	}
}

func TestWordsForOnePlayerReachOnlyThatOne(t *testing.T) {
	m := start(t, scripted(t, `behavior B on roundStart {
		wait(2000);
		counter("All", 1, ""); announce("To all", "");
		wait(1000);
		counter(avatars()[1], "Yours", 2, "red"); announce(avatars()[1], "To you", "red");
	}`), 2, preset("poor"))
	m.Run(6 * time.Second)
	for _, p := range m.Players {
		want := "To all [{All 1 0}]"
		if p.Setup.You == 1 {
			want = "To you [{All 1 0} {Yours 2 3}]"
		}
		if got := fmt.Sprint(p.Objectives.Announcement.Text, " ", p.Objectives.Counters); got != want {
			t.Errorf("avatar %d is told %s", p.Setup.You, got)
		}
	}
}

// sitOut has a player spectate for a time, and then come back.
func (m *Match) sitOut(p *Player, length time.Duration) {
	interest := p.Interest
	interest.Spectate = true
	p.SetInterest(interest)
	m.Run(length)
	interest.Spectate = false
	p.SetInterest(interest)
	m.Run(time.Second)
}

func TestSittingOutDoesNotPay(t *testing.T) {
	for mode, lost := range map[world.Mode]func(*world.Body) bool{
		"lastman":   func(b *world.Body) bool { return b.Out },
		"infection": func(b *world.Body) bool { return b.Team == world.Orange },
	} {
		m := start(t, options(t, "open", func(m *match.Options) { m.Mode = mode }), 4, transport.Conditions{})
		m.holdAll()
		m.Run(5 * time.Second)
		p := m.Players[slices.IndexFunc(m.Players, func(p *Player) bool { return !lost(m.avatar(p)) })]
		for i, want := range []bool{false, true} {
			if m.sitOut(p, 9*time.Second); lost(m.avatar(p)) != want {
				t.Errorf("%s: after %d absences of 9 s, it has lost: %v", mode, i+1, !want)
			}
		}
		late := m.Join(client.Options{}, transport.Conditions{})
		if m.Run(time.Second); !lost(m.avatar(late)) {
			t.Errorf("%s: a latecomer plays on", mode)
		}
	}
}

func TestANewcomerTakesTheSeatOfABotThatIsOut(t *testing.T) {
	m := start(t, options(t, "open", func(m *match.Options) { m.Mode, m.Bots = "lastman", 2 }), 1, transport.Conditions{})
	m.Run(time.Second)
	w := m.Host.World()
	w.Eliminate(w.Avatars()[slices.IndexFunc(w.Avatars(), func(b *world.Body) bool { return b.Control == world.Bot })])
	m.Join(client.Options{}, transport.Conditions{})
	if m.Run(time.Second); len(w.Avatars()) != 3 || slices.ContainsFunc(w.Avatars(), func(b *world.Body) bool { return b.Out }) {
		t.Errorf("the players are %+v", m.Players[0].Players())
	}
}

func TestAReloadFreesEvenThoseWhoAreAway(t *testing.T) {
	o := scripted(t, `sides = "teams"; behavior B(entity who) on join { if (now() < 2000) { setTeam(who, "blue"); eliminate(who); } }`)
	m := start(t, o, 2, transport.Conditions{})
	m.Run(3 * time.Second)
	p := m.Players[0]
	p.SetInterest(protocol.Interest{Spectate: true, Eye: world.Nobody, Rivals: world.Nobody, Inspect: world.Nobody})
	m.Run(time.Second)
	m.Host.Reload(o.Scripts, nil)
	if m.sitOut(p, 3*time.Second); !m.avatar(p).Active || m.Host.World().TeamsAssigned() {
		t.Errorf("out: %v; the mode chooses the teams: %v", m.avatar(p).Out, m.Host.World().TeamsAssigned())
	}
}

func TestThePlayerHoldsWhatWasGivenLastInEveryLife(t *testing.T) {
	m := start(t, scripted(t, `behavior B(entity who) on spawn { take(who); give(who, "claw"); give(who, "rail", 1); }`), 1, preset("average"))
	m.holdAll()
	for life := range 3 {
		p := m.Players[0]
		if m.Run(4 * time.Second); p.Weapon != world.Rail || m.avatar(p).Weapon != world.Rail {
			t.Errorf("in life %d it holds %v", life, p.Weapon)
		}
		m.Host.World().Harm(m.avatar(p), 999)
	}
}

func TestTheEliminatedWatchAndCannotGetBackByRejoining(t *testing.T) {
	o := scripted(t, `behavior B(entity who) on join { if (now() < 3000) setMaxHealth(who, 400); }`)
	m := start(t, o, 3, preset("average"))
	m.holdAll()
	m.Run(4 * time.Second)
	w, out := m.Host.World(), m.Players[0]
	if own := out.Own(); own.Health != 400 || own.FullHealth() != 400 {
		t.Errorf("it is shown with %d of %d", own.Health, own.FullHealth())
	}
	w.Eliminate(m.avatar(out))
	m.Run(time.Second)
	watched := out.Observer
	if out.Own() != nil || watched == out.Setup.You || !m.Players[1].Player(out.Setup.You).Out {
		t.Fatalf("avatar %d watches %d", out.Setup.You, watched)
	}
	w.Eliminate(w.Body(watched))
	if m.Run(time.Second); !w.Body(out.Observer).Active {
		t.Errorf("it still watches %d", out.Observer)
	}
	m.sitOut(out, 4*time.Second)
	if b := m.avatar(out); b.Active || !b.Out || b.MaxHealth() != 400 {
		t.Errorf("after spectating, it is alive: %v, with at most %d", b.Active, b.MaxHealth())
	}
	w.Respawn(m.avatar(out), 2*world.TickRate, nil)
	if m.Run(time.Second); !out.Return.Timed || out.Return.At.Since(w.Tick) != world.TickRate || out.Observer != out.Setup.You {
		t.Errorf("it expects %+v at %d, and watches %d", out.Return, w.Tick, out.Observer)
	}
}

func TestTheRoomLeavesTheTeamsThatAModeChose(t *testing.T) {
	o := scripted(t, `sides = "teams"; blue = "Hiders"; behavior B(entity who) on join { setTeam(who, "blue"); }`)
	o.Bots, o.KeepBots = 3, true
	m := start(t, o, 3, transport.Conditions{})
	m.holdAll()
	m.Run(time.Second)
	m.Players[0].Say("/team orange", false)
	m.Remove(m.Players[2])
	m.Run(70 * time.Second)
	if slices.ContainsFunc(m.Host.World().Avatars(), func(b *world.Body) bool { return b.Team != world.Blue || m.Players[0].Player(b.ID).Team != world.Blue }) {
		t.Errorf("the sides are %+v", m.Players[0].Players())
	}
}

func TestAModeThatChangesEveryoneOnEveryTickDropsNobody(t *testing.T) {
	o := scripted(t, `sides = "teams"; int n;
		behavior B on clock(1) {
			if (now() > 8000) return;
			n++;
			for (entity e in avatars()) {
				setTeam(e, n % 2 == 0 ? "blue" : "orange"); setMaxHealth(e, 100 + n % 500); counter(e, "N", n, ""); announce(e, "" + n, "");
				if (n % 3 == 0) eliminate(e); else respawn(e, pos);
			}
		}`)
	o.Bots, o.KeepBots = 15, true
	m := start(t, o, 2, preset("poor"))
	m.Run(14 * time.Second)
	for _, p := range m.Players {
		for _, b := range m.Host.World().Avatars() {
			if got := p.Player(b.ID); got.Team != b.Team || got.MaxHealth != b.MaxHealth() || got.Out != b.Out || p.Stats.Disconnects > 0 {
				t.Fatalf("after %d breaks a client has %+v for %v, %d, %v", p.Stats.Disconnects, got, b.Team, b.MaxHealth(), b.Out)
			}
		}
	}
}

func TestAResultPlacesItsWinnerFirst(t *testing.T) {
	m := start(t, scripted(t, ""), 3, transport.Conditions{})
	m.holdAll()
	m.Run(time.Second)
	w := m.Host.World()
	best := w.Avatars()[2]
	w.Award(best, 5)
	w.Eliminate(best)
	w.EndRoundNow()
	if r := m.Host.Room().Result(); r.Winner != best.Name || r.Players[0].Name != best.Name || r.Players[0].Place != 1 || r.Players[1].Place != 2 || r.Players[2].Place != 2 {
		t.Errorf("%+v", r)
	}
}
