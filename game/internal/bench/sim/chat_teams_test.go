package sim

import (
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
)

func TestChatReachesItsAudienceAsText(t *testing.T) {
	m, people := gather(t, options(t, "open", withTeams), "Ann", "Bob", "Cy")
	ann, bob, cy, watcher := people[0], people[1], people[2], m.enter(t, "Watcher", spectating)
	ann.Say("hi\x1b[2J\nall \u202e<b>", false)
	ann.Say("left flank", true)
	ann.Say("//help", false)
	watcher.Say("he is behind you", true)
	bob.Say(strings.Repeat("é", 500), false)
	m.Run(time.Second)
	for p, want := range map[*Player][2]bool{ann: {true, false}, cy: {true, false}, bob: {false, false}, watcher: {false, true}} {
		p.mustHaveHeard(t, "Ann: hi[2J all <b>\n")
		p.mustHaveHeard(t, "Ann: /help\n")
		p.mustHaveHeard(t, "Bob: "+strings.Repeat("é", room.MaxChat)+"\n")
		if got := [2]bool{strings.Contains(p.heard(), "flank"), strings.Contains(p.heard(), "behind")}; got != want {
			t.Errorf("%s heard:\n%s", p.Name(), p.heard())
		}
	}
}

func TestChatIsLimitedAndCanBeMuted(t *testing.T) {
	m, people := gather(t, options(t, "open"), "Ann", "Bob", "Cy")
	ann, bob, cy := people[0], people[1], people[2]
	cy.Say("/mute ann", false)
	for range 20 {
		ann.Say("spam", false)
	}
	m.Run(time.Second)
	ann.mustHaveHeard(t, "too fast")
	// Neither a new pipe nor a new name gets round the limit or the mute.
	m.leave(ann)
	ann = m.enter(t, "Anna", func(o *client.Options) { o.Token = "Ann" })
	for range 20 {
		ann.Say("spam", false)
	}
	m.Run(time.Second)
	if n := strings.Count(bob.heard(), "spam"); n != 6 || strings.Contains(cy.heard(), "spam") {
		t.Errorf("%d lines got through in 3 s, and one who muted heard:\n%s", n, cy.heard())
	}
	cy.Say("/unmute Anna", false)
	m.Run(2 * time.Second)
	ann.Say("sorry", false)
	m.Run(time.Second)
	cy.mustHaveHeard(t, "Anna: sorry")
}

func TestFriendsMayShareASideWhenABotCanSwap(t *testing.T) {
	m, people := gather(t, options(t, "open", withTeams, withBots(3)), "Ann", "Bob")
	side := m.avatar(people[0]).Team
	people[1].ChooseTeam(side)
	for range 2 {
		if m.Run(time.Second); m.avatar(people[0]).Team != side || m.avatar(people[1]).Team != side || m.sides() != [world.Swarm]int{0, 2, 2} {
			t.Errorf("round %d: %+v", m.Host.Round(), m.Host.Status().Players)
		}
		m.finishRound(t)
		m.beginRound()
	}
}

func TestTeamsStayEven(t *testing.T) {
	m, people := gather(t, options(t, "open", withTeams), "Ann", "Bob", "Cy", "Di")
	ann, bob, cy, di := people[0], people[1], people[2], people[3]
	ann.Say("/team orange", false)
	m.Run(time.Second)
	ann.mustHaveHeard(t, "uneven")
	bob.ChooseTeam(world.Blue)
	if m.Run(time.Second); m.avatar(ann).Team != world.Orange || m.avatar(bob).Team != world.Blue {
		t.Fatalf("they have not swapped: %+v", m.Host.Status().Players)
	}
	m.leave(ann)
	m.leave(di)
	if m.Run(25 * time.Second); m.sides() != [world.Swarm]int{0, 2, 0} {
		t.Errorf("someone was moved before the others could come back: %v", m.sides())
	}
	if m.Run(40 * time.Second); m.avatar(bob).Team != world.Orange || m.avatar(cy).Team != world.Blue {
		t.Errorf("the newer of the two should have been moved: %+v", m.Host.Status().Players)
	}
	m.agrees(t, cy)
}
