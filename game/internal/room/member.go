package room

import (
	"slices"
	"time"

	"golang.org/x/time/rate"

	"deadreckon/game/internal/world"
)

// justLeft is how long an admin may well mean someone who has gone.
const justLeft = 5 * time.Minute

// person is whoever uses one browser or one desktop game. Each of their tabs is
// a member, but they have one vote, one limit on chat and one ban.
type person struct {
	id        PersonID
	since     time.Duration // when they first joined
	chatLimit *rate.Limiter
	ban       Ban    // the latest that was meant for them
	putOut    bool   // since they last joined
	spared    string // a banned address that they were already playing from
}

func newPerson(id PersonID, now time.Duration) *person {
	return &person{id: id, since: now, chatLimit: rate.NewLimiter(rate.Every(ChatEvery), ChatBurst)}
}

// Member is a player or a spectator, known by a token. It outlasts its visits and the rounds.
type Member struct {
	id     MemberID
	person *person
	token  string
	ticket string // see ticketOf
	client Client // nil while it is absent
	visit  *Visit // the latest
	admin  bool   // it has logged in on that visit
	said   int    // the serial of its last line of chat

	joinedAt, leftAt time.Duration // the latest
	expelled         bool          // rather than leaving

	name   string
	former []formerName // oldest first
	emblem Emblem
	// wished is the latest profile asked for, and granted the one that name and emblem come from.
	wished, granted Profile
	listed          MemberInfo // what the clients have been told

	spectating   bool          // by choice, rather than waiting for an avatar
	avatar       *world.Body   // nil while it watches or waits
	seat         seat          // the latest
	kept         kept          // of this round, while it has no avatar
	benchedUntil uint64        // the step before which it may not have an avatar again
	wantsTeam    world.Team    // Loners unless it waits for someone to swap with
	teamSince    time.Duration // when it joined its side
	choseTeam    bool          // rather than being dealt it
}

// Avatar returns the member's body, or nil while it watches or waits.
func (m *Member) Avatar() *world.Body { return m.avatar }

// AvatarID returns the ID of that body, or Nobody.
func (m *Member) AvatarID() world.ID {
	if m.avatar == nil {
		return world.Nobody
	}
	return m.avatar.ID
}

// Emblem returns the color and shape that the member has been dealt.
func (m *Member) Emblem() Emblem { return m.emblem }

// SetSpectating says whether the member would rather watch. Reseat acts on it.
func (m *Member) SetSpectating(watch bool) { m.spectating = watch }

// goneFor returns how long ago a member left, or 0 if it is here.
func (m *Member) goneFor(now time.Duration) time.Duration {
	if m.client != nil {
		return 0
	}
	return now - m.leftAt
}

// expel puts a member out, if it is here.
func (m *Member) expel(why Refusal) {
	if m.expelled = true; m.client != nil {
		m.client.Dismiss(why)
	}
}

// members returns everyone who is known: those who have left, longest gone first, and then those who are here.
func (r *Room) members() []*Member { return slices.Concat(r.absent, r.present) }

// PublishMembers tells everyone of the members whose name or avatar has changed.
func (r *Room) PublishMembers() {
	for _, m := range r.present {
		if info := (MemberInfo{ID: m.id, Person: m.person.id, Name: m.name, Avatar: m.AvatarID()}); info != m.listed {
			m.listed = info
			r.broadcast(&m.listed)
		}
	}
}
