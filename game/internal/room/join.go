package room

import (
	"cmp"
	"crypto/subtle"
	"fmt"
	"slices"
	"time"

	"deadreckon/game/internal/world"
)

const (
	maxAbsent = 256 // members who are remembered for their return
	// hiddenAfter is the silence after which a member's tab is taken to be closed or hidden, if its person has opened another.
	hiddenAfter = 500 * time.Millisecond
)

// Source is where a visit comes from.
type Source struct {
	Remote      string // the address
	Transport   string // to show in the status
	Fingerprint string // of the host's key, if the transport shows it
	Local       bool   // the host's own player, who needs no password or key, and whom no ban keeps out
}

// Visit is one connection's dealings with a room, from before it asks to join.
type Visit struct {
	Source
	origin  string // what bans and limits apply to
	binding Binding
	proof   int // which of its proofs of the password was right

	loggedIn    bool
	lastCommand int        // its serial
	replies     []Response // that it is owed, in order

	// A ban on a housemate spares this visit's person once it is heard again, which a closed window never is.
	toSpare    bool
	heardAtBan time.Duration
}

// Arrive starts a visit.
func (r *Room) Arrive(from Source) *Visit {
	return &Visit{Source: from, origin: origin(from.Remote), binding: Binding{r.secrets.nonce(), from.Fingerprint}}
}

// Request asks to join.
type Request struct {
	Profile
	Token    string // a secret of one tab's; the same token resumes the same member
	Person   PersonID
	Spectate bool
	Proofs   [][]byte // of the password, over the token
}

// recognise returns the person whom a request comes from, and the member that it carries on. Either is nil if it is new.
func (r *Room) recognise(request Request) (who *person, m *Member) {
	for _, each := range r.members() {
		if subtle.ConstantTimeCompare([]byte(each.token), []byte(request.Token)) == 1 {
			return each.person, each
		}
		if each.person.id != request.Person {
			continue
		}
		// A new tab has a new token, and takes the place of one that is closed or hidden.
		if who = each.person; each.client == nil || r.now-each.client.LastHeard() >= hiddenAfter {
			m = each
		}
	}
	return who, m
}

// Replaces reports whether a request would take a member over from a client that is still here.
func (r *Room) Replaces(request Request) bool {
	_, m := r.recognise(request)
	return m != nil && m.client != nil
}

// MustWait reports whether it is too soon to tell if another of a person's tabs is still in sight, for a visit that began some time ago.
// The tab that they have just turned away from was heard a moment before the visit, and will not be again.
func (r *Room) MustWait(request Request, waited time.Duration) bool {
	sameTab := func(m *Member) bool { return m.token == request.Token }
	justHidden := func(m *Member) bool {
		silence := r.now - m.client.LastHeard()
		return m.person.id == request.Person && silence < hiddenAfter && silence > waited-hiddenAfter/2
	}
	return !slices.ContainsFunc(r.present, sameTab) && slices.ContainsFunc(r.present, justHidden)
}

// Join lets a visitor in, or returns why not. If the member had another client, the caller dismisses that, with no Leave.
// The new client is told nothing until Introduce, so that the caller can first tell it of the round.
func (r *Room) Join(v *Visit, request Request, client Client) (*Member, *Refusal) {
	who, m := r.recognise(request)
	if refusal := r.checkEntry(v, request, who); refusal != nil {
		return nil, refusal
	}
	newcomer := m == nil || m.client == nil
	if newcomer && len(r.present) >= r.options.MaxClients {
		return nil, &Refusal{MatchFull, fmt.Sprintf("the match is full (%d players)", r.options.MaxClients)}
	}
	verb := "resumed"
	if who == nil {
		who = newPerson(request.Person, r.now)
	}
	if m == nil {
		r.lastID++
		m, verb = &Member{id: r.lastID, person: who, seat: seat{id: world.Nobody}}, "joined"
	}
	m.client, m.visit, m.token, m.joinedAt, m.expelled = client, v, request.Token, r.now, false
	who.putOut = false
	m.wished, m.spectating = Profile{CleanName(request.Name), request.Emblem}, request.Spectate
	if newcomer {
		r.absent = slices.DeleteFunc(r.absent, func(other *Member) bool { return other == m })
		r.present = append(r.present, m)
		if m.avatar == nil { // otherwise it is still on the end screen
			r.grantName(m)
		}
	}
	if m.spectating {
		r.stand(m)
	} else {
		r.sit(m)
	}
	r.fillBots()
	if m.listed.ID == 0 { // otherwise the others know it by the one that it has
		r.grantEmblem(m)
	}
	r.log.Info(verb, "name", m.name, "transport", v.Transport, "from", v.Remote, "clients", len(r.present))
	return m, nil
}

// checkEntry applies the bans and the password. Who is nil for a stranger.
func (r *Room) checkEntry(v *Visit, request Request, who *person) *Refusal {
	if v.Local {
		return nil
	}
	refusal := cmp.Or(r.bans.refusal(who, request.Person, v.origin, r.date()), r.kicked.refusal(who, request.Person, v.origin, r.date()), r.checkLock(who, request.Person))
	if refusal != nil {
		return refusal
	}
	guesser := v.origin
	if who != nil { // one who has been let in before does not pay for a housemate's typos
		guesser = string(who.id)
	}
	return r.secrets.checkPassword(r.date(), guesser, v, request)
}

// Introduce tells a member that has just joined who it is, who else is here, and of any vote.
func (r *Room) Introduce(m *Member) {
	r.Welcome(m)
	m.admin = false // until it logs in on this visit
	for _, other := range r.present {
		if other.listed.ID != 0 {
			m.client.Tell(&other.listed)
		}
	}
	if r.told.Code != "" {
		m.client.Tell(&r.told.Info)
	}
	if lost := r.options.Modding.Lost; lost != "" {
		m.reply("%s", lost)
	}
	r.vote.tell(m, r.now)
}

// Welcome tells a member who it is, and what it can vote for.
func (r *Room) Welcome(m *Member) {
	m.client.Tell(&Welcome{You: m.id, Choices: Choices{r.rotation.levelNames(), r.modes().names(), r.modes().levels()},
		Challenge: r.AdminChallenge(m.visit), Proof: m.visit.proof, Said: m.said, Ticket: r.ticketOf(m), WasAdmin: m.admin})
}

// Leave ends a member's visit. The room remembers the member, in case it returns, and to do so may forget one that left long ago.
func (r *Room) Leave(m *Member, reason Reason) (forgotten *Member) {
	lastHeard := m.client.LastHeard()
	r.present = slices.DeleteFunc(r.present, func(other *Member) bool { return other == m })
	r.stand(m)
	r.fillBots()
	m.client, m.listed, m.leftAt = nil, MemberInfo{}, r.now
	r.broadcast(&MemberInfo{ID: m.id, Avatar: world.Nobody})
	r.freeName(m, lastHeard)
	r.noteOwnerLeaving(m, lastHeard, reason == Left || m.expelled)
	r.log.Info("left", "name", m.name, "reason", reason)
	if r.absent = append(r.absent, m); len(r.absent) > maxAbsent {
		forgotten = r.absent[0]
		r.absent = slices.Delete(r.absent, 0, 1)
	}
	return forgotten
}
