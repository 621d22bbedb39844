package room

import (
	"strings"
	"testing"
	"time"
)

// newRoom returns a server's room that Ann has opened.
func newRoom(t *testing.T) *fakeMatch {
	return newMatch(t, Options{Access: Access{Code: "tiger-maple-radio-482", Owner: PersonOf("Ann")}, AdminKey: "the server's own"})
}

func (c *fakeClient) order(line string) Reply {
	c.match.run(ownerEvery)
	c.send(&AdminCommand{Line: line})
	return c.reply
}

func (c *fakeClient) drop() { c.leaveFor("timeout") }

func (f *fakeMatch) mustBeOwnedBy(name string) {
	f.t.Helper()
	if f.run(time.Second / 10); f.told.Owner != PersonOf(name) {
		f.t.Fatalf("%s should run the room", name)
	}
}

func TestOnlyTheOpenerRunsARoomEvenIfAFriendComesFirst(t *testing.T) {
	f := newRoom(t)
	bob, ann := f.join("Bob", "192.0.2.2"), f.join("Ann", "192.0.2.1")
	f.mustBeOwnedBy("Ann")
	for _, line := range []string{"level citadel", "mode teams warren", "bots 2", "algo sdr", "pause", "lock", "public"} {
		if reply := bob.order(line); reply.Outcome != Denied {
			t.Errorf("Bob's %s: %+v", line, reply)
		}
		if reply := ann.order(line); reply.Outcome != Done || line == "pause" && reply.Text != "" { // it is announced
			t.Errorf("Ann's %s: %+v", line, reply)
		}
	}
	f.run(time.Second)
	if s := f.told; f.round != 3 || s.Level != "warren" || s.Mode != "teams" || s.Bots != 2 || s.Algorithm != "sdr" || !f.paused || !s.Locked || !s.Public {
		t.Errorf("%+v", s)
	}
}

func TestAnOwnerHasNoPowerOverTheServer(t *testing.T) {
	f := newRoom(t)
	f.SetBans([]Ban{{Address: "192.0.2.9"}}, func(ban Ban, _ bool) Pending {
		t.Errorf("%+v reached the server's bans", ban)
		return nil
	})
	ann, _, _, _ := f.join("Ann", "192.0.2.1"), f.join("Bob", "192.0.2.2"), f.join("Cy", "192.0.2.3"), f.join("Di", "192.0.2.4")
	for _, line := range []string{"ban Bob", "ban 192.0.2.2", "unban 192.0.2.9", "bans", "reload", "bots 16", ""} {
		if reply := ann.order(line); reply.Outcome == Done {
			t.Errorf("%q: %+v", line, reply)
		}
	}
	if reply := ann.order("status"); strings.Contains(reply.Text, "192.0.2") || !strings.Contains(reply.Text, "Bob") {
		t.Errorf("status shows:\n%s", reply.Text)
	}
	ann.order("kick Bob")
	f.run(reloadTime)
	ann.send(&Motion{Kind: VoteKick, Member: f.clients[2].id})
	f.clients[1].send(&Ballot{Serial: 1, Yes: true})
	if f.run(time.Second); len(f.clients) != 2 {
		t.Fatalf("%d are left", len(f.clients))
	}
	if _, refusal := f.try("Bob again", "192.0.2.2", ""); refusal == nil || !strings.Contains(refusal.Text, "from this room") {
		t.Errorf("from the kicked address: %+v", refusal)
	}
	f.run(kickLength)
	f.join("Bob", "192.0.2.2")

	for range ownerBurst + 1 {
		ann.send(&AdminCommand{Line: "restart"})
	}
	if ann.reply.Outcome != Failed {
		t.Errorf("a flood of restarts: %+v", ann.reply)
	}
}

func TestKickingAHousemateDoesNotKeepOutTheRestOfTheHouse(t *testing.T) {
	f := newRoom(t)
	ann, _ := f.join("Ann", "192.0.2.1"), f.join("Bob", "192.0.2.1")
	ann.order("kick Bob")
	f.run(time.Second)
	f.join("Cy", "192.0.2.1")
	if _, refusal := f.try("Bob", "192.0.2.1", ""); refusal == nil {
		t.Error("Bob is back at once")
	}
}

func TestARoomPassesOnWhenItsOwnerLeavesButNotWhenTheyReload(t *testing.T) {
	f := newRoom(t)
	ann, bob := f.join("Ann", "192.0.2.1"), f.join("Bob", "192.0.2.2")
	f.run(time.Second)
	f.join("Cy", "192.0.2.3")
	ann.order("pause")
	ann.drop()
	f.run(reloadTime - time.Second)
	if f.mustBeOwnedBy("Ann"); !f.paused {
		t.Error("a reload has ended the pause")
	}
	f.run(2 * time.Second)
	if f.mustBeOwnedBy("Bob"); f.paused {
		t.Error("the pause has outlasted its owner")
	}
	ann = f.join("Ann", "192.0.2.1") // a phone that was sending the link
	f.mustBeOwnedBy("Ann")

	ann.leave()
	f.mustBeOwnedBy("Bob")
	f.join("Ann", "192.0.2.1")
	f.mustBeOwnedBy("Bob")

	bob.drop()
	f.run(justLeft + time.Second)
	f.join("Bob", "192.0.2.2")
	f.mustBeOwnedBy("Ann") // who has been in it longest
}

func TestALockAdmitsOnlyThoseWhoHaveBeenInTheRoom(t *testing.T) {
	f := newRoom(t)
	ann, bob, _ := f.join("Ann", "192.0.2.1"), f.join("Bob", "192.0.2.3"), f.join("Cy", "192.0.2.3")
	ann.order("lock")
	bob.drop()
	ann.order("kick Cy") // while his housemate is away
	f.run(kickLength + time.Second)
	restarted := newMatch(t, Options{Access: f.access, Regulars: f.people().Regulars})
	for _, room := range []*fakeMatch{f, restarted} {
		room.join("Bob", "192.0.2.2")
		for _, name := range []string{"Cy", "Di"} {
			if _, refusal := room.try(name, "192.0.2.3", ""); refusal == nil || refusal.Reason != RoomLocked {
				t.Errorf("%s: %+v", name, refusal)
			}
		}
	}
	ann.order("unlock")
	f.join("Di", "192.0.2.4")
}

func TestRoomsThatShareSecretsShareTheLimitOnTries(t *testing.T) {
	secrets := NewSecrets("entropy")
	secrets.set("", "the key")
	var reply Reply
	for range maxTries + 1 {
		f := newMatch(t, Options{Access: Access{Code: "tiger-maple-radio-482"}, Secrets: secrets})
		c := f.join("Mallory", "192.0.2.7")
		c.send(&AdminCommand{Line: "bans", Serial: 1, Proof: []byte("a guess")})
		reply = c.reply
	}
	if !strings.Contains(reply.Text, "too many") {
		t.Errorf("%+v", reply)
	}
}
