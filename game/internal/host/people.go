package host

import (
	"crypto/subtle"
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
)

const (
	maxAbsent      = 256 // members who are remembered for their return
	maxFormerNames = 160 // more than the allowance of chat lets anyone take in justLeft
	// ghostAfter is the silence after which a member's tab is taken to be closed or hidden, if its person has opened another.
	ghostAfter = 500 * time.Millisecond
	// justLeft is how long an admin may well mean someone who has gone.
	justLeft = 5 * time.Minute
)

// person is whoever uses one browser or one desktop game. Each of their tabs is
// a member, but they have one vote, one allowance of chat and one ban.
type person struct {
	id     room.PersonID
	since  time.Duration // when they first joined
	speech allowance
	ban    Ban    // the latest that was meant for them
	spared string // a banned address that they were already playing from
}

// members returns everyone who is known: those who have left, longest gone first, and then those who are here.
func (h *Host) members() []*member {
	all := slices.Clone(h.lobby.absent)
	for _, p := range h.peers {
		all = append(all, p.member)
	}
	return all
}

// recognise returns the person whom a hello comes from, and the member that it carries on. Either is nil if it is new.
func (h *Host) recognise(hello protocol.Hello) (who *person, m *member) {
	id := hello.Person()
	for _, each := range h.members() {
		if subtle.ConstantTimeCompare([]byte(each.token), []byte(hello.Token)) == 1 {
			return each.person, each
		}
		if each.person.id != id {
			continue
		}
		// A new tab has a new token, and takes the place of one that is closed or hidden.
		if who = each.person; each.client == nil || h.now-each.client.heard >= ghostAfter {
			m = each
		}
	}
	return who, m
}

// mayHaveJustHidden reports whether it is too soon to tell if another of a person's tabs is still in sight.
// The tab that they have just turned away from was heard a moment ago, and will not be again.
func (h *Host) mayHaveJustHidden(who *person, hello protocol.Hello, since time.Duration) bool {
	mine := func(p *peer) bool { return p.token == hello.Token }
	return !slices.ContainsFunc(h.peers, mine) && slices.ContainsFunc(h.peers, func(p *peer) bool {
		return p.person == who && h.now-p.heard < ghostAfter && p.heard < since+ghostAfter/2
	})
}

// newMember makes a member of a person, who is nil if they are new too.
func (l *lobby) newMember(h *Host, who *person, hello protocol.Hello) *member {
	if who == nil {
		who = &person{id: hello.Person(), since: h.now}
	}
	l.lastID++
	return &member{id: l.lastID, person: who, seat: seat{id: world.Nobody}}
}

// remember keeps a member that has left.
func (l *lobby) remember(m *member, now time.Duration) {
	m.leftAt = now
	if l.absent = append(l.absent, m); len(l.absent) > maxAbsent {
		l.absent = slices.Delete(l.absent, 0, 1)
	}
}

// goneFor returns how long ago a member left, or 0 if it is here.
func (m *member) goneFor(now time.Duration) time.Duration {
	if m.client != nil {
		return 0
	}
	return now - m.leftAt
}

// expel puts a member out, if it is here.
func (m *member) expel(goodbye protocol.Goodbye) {
	if m.expelled = true; m.client != nil {
		m.client.drop(goodbye)
	}
}
