package room

import (
	"slices"
	"time"
)

// kickLength is how long a vote or a room's owner keeps someone out.
const kickLength = 5 * time.Minute

// SetBans replaces the bans, and gives a function that saves each later change and must not block. A new ban acts as if it had been given here.
func (r *Room) SetBans(list []Ban, save func(ban Ban, lifted bool) Pending) {
	known := map[Ban]bool{}
	for _, ban := range r.bans.list {
		known[ban] = true
	}
	r.bans.list, r.bans.save = list, save
	for _, ban := range r.bans.inForce(r.date()) {
		if known[ban] {
			continue
		}
		var meant *person
		for _, m := range r.present {
			if m.person.id == ban.Person || ban.Person == "" && m.visit.origin == ban.Address && m.name == ban.Name {
				meant = m.person
			}
		}
		r.enforce(&r.bans, ban, meant, r.now)
	}
}

// banMember bans a member's person, and its address. Others who are playing from there may stay, if they first joined by a time.
func (r *Room) banMember(list *banList, m *Member, length time.Duration, reason string, joinedBy time.Duration) Ban {
	ban := Ban{Address: m.visit.origin, Name: m.name, Reason: reason}
	if r.access.Code != "" {
		ban.Person = m.person.id
	}
	if list == &r.kicked && slices.ContainsFunc(r.members(), func(other *Member) bool { return r.Owns(other) && other.visit.origin == ban.Address }) {
		ban.Address = string(m.person.id) // more of the owner's friends may come from there
	}
	ban = list.add(ban, r.date(), length, func(old Ban) bool { return old == m.person.ban })
	r.enforce(list, ban, m.person, joinedBy)
	r.announce("%s is %s%s.", m.name, list.verb(), ban.terms(r.date()))
	return ban
}

// kickFor puts a member out for a while, on the word of other players. In a server's room that reaches no further.
func (r *Room) kickFor(m *Member, reason string, joinedBy time.Duration) {
	list := &r.bans
	if r.access.Code != "" {
		list = &r.kicked
	}
	if !r.bans.holds(m.person, r.date()) { // an admin's ban stands
		r.banMember(list, m, kickLength, reason, joinedBy)
	}
}

// banAddress bans an address, and puts out everyone who is there.
func (r *Room) banAddress(address string, length time.Duration, reason string) Ban {
	ban := r.bans.add(Ban{Address: address, Reason: reason}, r.date(), length, func(old Ban) bool { return old.Address == address && old.Name == "" })
	r.enforce(&r.bans, ban, nil, 0)
	return ban
}

// enforce puts out the person whom a ban is meant for, who may be nil, and others at its address.
// If it names someone, those who are playing from there and first joined by a time may stay.
func (r *Room) enforce(list *banList, ban Ban, meant *person, joinedBy time.Duration) {
	if meant != nil {
		meant.ban = ban
		r.putOut(meant)
	}
	for _, m := range r.members() {
		if m.person.spared == ban.Address && m.person != meant {
			m.person.spared = ""
		}
		switch {
		case m.visit.Local:
		case m.person == meant:
			m.expel(list.refusalBy(ban, r.date(), true))
		case m.visit.origin != ban.Address:
		case ban.Name != "" && m.client != nil && m.person.since <= joinedBy:
			m.visit.toSpare, m.visit.heardAtBan = true, m.client.LastHeard()
		default:
			m.expel(list.refusalBy(ban, r.date(), false))
		}
	}
}

// spareIfHeard lets the housemate of a banned person come back from that address, once they prove to be still there.
func (m *Member) spareIfHeard() {
	if v := m.visit; v.toSpare && !m.expelled && m.client.LastHeard() > v.heardAtBan {
		v.toSpare, m.person.spared = false, v.origin
	}
}
