package host

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
)

// member is a player in the match, known by a token. It outlasts its pipes and the rounds.
type member struct {
	id     room.MemberID
	person *person
	token  string
	client *peer  // nil while it is absent
	origin string // of the latest pipe
	owner  bool
	admin  bool // it has logged in on its latest pipe

	joinedAt, leftAt time.Duration // the latest
	expelled         bool          // rather than leaving

	name   string
	former []formerName // oldest first
	emblem room.Emblem
	// wished is the latest profile asked for, and granted the one that name and emblem come from.
	wished, granted room.Profile
	listed          room.MemberInfo // what the clients have been told

	avatar       *world.Body   // nil for a spectator
	seat         seat          // the latest
	benchedUntil uint64        // the step before which it may not have an avatar again
	wantsTeam    world.Team    // Loners unless it waits for someone to swap with
	teamSince    time.Duration // when it joined its side
	choseTeam    bool          // rather than being dealt it

	round   int  // that kept and account belong to
	kept    kept // while it has no avatar
	account account
	said    int // the serial of its last line of chat
}

// formerName is one that a member had until a time.
type formerName struct {
	name  string
	until time.Duration
}

// kept is what a member's next avatar in the same round starts with.
type kept struct {
	world.Tally
	health int // so that rejoining does not heal; 0 is full
}

// seat is what an avatar keeps from one round to the next, and through a break.
type seat struct {
	id   world.ID
	team world.Team // Loners until it has played in a mode with two teams
}

func (m *member) self() world.ID {
	if m.avatar == nil {
		return world.Nobody
	}
	return m.avatar.ID
}

func init() {
	onMessage(func(_ *Host, p *peer, profile *room.Profile) error {
		p.wished = *profile
		return nil
	})
}

// grantProfile gives a member the name and emblem that it has asked for. A new
// name is announced, so it waits for the allowance of chat. Nothing changes on the end screen.
func (m *member) grantProfile(h *Host) {
	if h.world.Round.Over {
		return
	}
	if m.wished.Name != m.granted.Name && m.person.speech.spend(h.now) {
		old := m.name
		if m.takeName(h); m.name != old {
			h.announce("%s is now %s.", old, m.name)
			h.log.Info("renamed", "name", old, "to", m.name)
		}
	}
	if m.wished.Emblem != m.granted.Emblem {
		m.takeEmblem(h)
	}
}

func (m *member) takeName(h *Host) {
	old := m.name
	if m.granted.Name, m.name = m.wished.Name, uniqueName(h, m.wished.Name, m); old != m.name && old != "" {
		m.former = slices.DeleteFunc(m.former, func(f formerName) bool { return h.now-f.until > justLeft })
		m.former = append(m.former[max(len(m.former)+1-maxFormerNames, 0):], formerName{old, h.now})
	}
	if m.avatar != nil {
		m.avatar.Name = m.name
	}
}

// bequeathName frees the name of a client that has gone for one who was numbered only because of its ghost.
func (p *peer) bequeathName(h *Host) {
	for _, heir := range h.peers {
		if heir.granted.Name == p.name && (heir.person == p.person || heir.joinedAt >= p.heard) {
			heir.granted.Name = "" // so that it is granted afresh
		}
	}
}

// takeEmblem deals a member an emblem. One that it has chosen or had before is taken from the bots if need be.
func (m *member) takeEmblem(h *Host) {
	wish := m.wished.Emblem
	if wish == m.granted.Emblem && m.emblem.Complete() {
		wish = m.emblem
	}
	for id, emblem := range h.bots.emblems {
		if emblem.Color == wish.Color && !h.world.Round.Over {
			h.bots.emblems[id] = room.Emblem{}
		}
	}
	m.emblem = room.Emblem{}
	m.granted.Emblem, m.emblem = m.wished.Emblem, wish.Deal(emblemsInUse(h))
}

func emblemsInUse(h *Host) (taken []room.Emblem) {
	for _, p := range h.peers {
		taken = append(taken, p.emblem)
	}
	return slices.DeleteFunc(append(taken, h.bots.emblems[:]...), func(e room.Emblem) bool { return !e.Complete() })
}

// nameTaken reports whether anyone but a member, which may be nil, has a name.
func nameTaken(h *Host, name string, but *member) bool {
	return slices.ContainsFunc(h.world.Avatars(), func(b *world.Body) bool { return b.Name == name && (but == nil || b != but.avatar) }) ||
		slices.ContainsFunc(h.peers, func(p *peer) bool { return p.name == name && p.member != but })
}

// uniqueName numbers a name that is in use, so that the scoreboard tells two people apart.
func uniqueName(h *Host, name string, of *member) string {
	stem := []rune(name)
	for n := 2; nameTaken(h, name, of); n++ {
		number := fmt.Sprintf(" %d", n)
		name = strings.TrimSpace(string(stem[:min(len(stem), room.MaxName-len(number))])) + number
	}
	return name
}
