package host

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
)

// MaxBans bounds the list of bans.
const MaxBans = 10_000

// Ban keeps an address out of the match. An address may have several, each with its own terms. It is stored as JSON.
type Ban struct {
	Address string    `json:"address"` // IPv4, or an IPv6 /64
	Name    string    `json:"name,omitempty"`
	Reason  string    `json:"reason,omitempty"`
	Until   time.Time `json:"until,omitzero"` // zero is for good; in UTC, so that bans can be compared
}

// Expired reports whether the ban is over by a date.
func (b Ban) Expired(now time.Time) bool { return !b.Until.IsZero() && !now.Before(b.Until) }

// terms says for how much longer, and why.
func (b Ban) terms(now time.Time) (text string) {
	if !b.Until.IsZero() {
		text = " for " + b.Until.Sub(now).Round(time.Second).String()
	}
	if b.Reason != "" {
		text += " (" + room.CleanLine(b.Reason, room.MaxChat) + ")"
	}
	return text
}

// goodbye is for the person whom the ban was meant for, or for anyone else at its address.
func (b Ban) goodbye(now time.Time, meant bool) protocol.Goodbye {
	subject := "your address is"
	if meant {
		subject = "you are"
	}
	return protocol.Goodbye{Reason: room.Banned, Text: subject + " banned from this host" + b.terms(now)}
}

// ParseOrigin reads an address as a Ban holds it. It may end in the length of its prefix.
func ParseOrigin(text string) (_ string, ok bool) {
	text, bits, cut := strings.Cut(text, "/")
	address, err := netip.ParseAddr(text)
	return origin(text), err == nil && (!cut || bits == "64" || bits == "32" && address.Is4())
}

// origin returns what limits and bans apply to: an address, or in IPv6 the /64 that one home is given.
func origin(remote string) string {
	address, err := netip.ParseAddr(remote)
	if err != nil {
		return remote
	}
	if address = address.Unmap(); address.Is4() {
		return address.String()
	}
	return netip.PrefixFrom(address.WithZone(""), 64).Masked().String()
}

type bans struct {
	list   []Ban
	save   func(ban Ban, lifted bool) Pending // may be nil
	saving Pending                            // of the latest change
}

// SetBans replaces the bans, and gives a function that saves each later change and must not block. A new ban acts as if it had been given here.
func (h *Host) SetBans(list []Ban, save func(ban Ban, lifted bool) Pending) {
	known := map[Ban]bool{}
	for _, ban := range h.bans.list {
		known[ban] = true
	}
	h.bans = bans{list: list, save: save}
	for _, ban := range h.bans.inForce(h.date()) {
		if known[ban] {
			continue
		}
		var meant *person
		for _, p := range h.peers {
			if p.origin == ban.Address && p.name == ban.Name {
				meant = p.person
			}
		}
		h.enforce(ban, meant, h.now)
	}
}

func (b *bans) inForce(now time.Time) []Ban {
	b.list = slices.DeleteFunc(b.list, func(ban Ban) bool { return ban.Expired(now) })
	return b.list
}

// longest returns the ban on an address that ends last.
func (b *bans) longest(address string, now time.Time) (last Ban, banned bool) {
	for _, ban := range b.inForce(now) {
		if ban.Address == address && (!banned || !last.Until.IsZero() && !ban.Expired(last.Until)) {
			last, banned = ban, true
		}
	}
	return last, banned
}

// holds reports whether a person's own ban is in force.
func (b *bans) holds(who *person, now time.Time) bool {
	return who != nil && slices.Contains(b.inForce(now), who.ban)
}

// refusal returns what a person, who may be nil, is told if they may not join from an address, or else nil.
func (b *bans) refusal(who *person, from string, now time.Time) *protocol.Goodbye {
	if b.holds(who, now) {
		return new(who.ban.goodbye(now, true))
	}
	if ban, banned := b.longest(from, now); banned && (who == nil || who.spared != from) {
		return new(ban.goodbye(now, false))
	}
	return nil
}

// add bans an address for a time, or with 0 for good, in place of an older ban if one is outdated. With the list full, the oldest is lifted.
func (b *bans) add(h *Host, ban Ban, length time.Duration, outdated func(Ban) bool) Ban {
	if length > 0 {
		ban.Until = h.date().Add(length).UTC().Round(time.Second)
	}
	if at := slices.IndexFunc(b.inForce(h.date()), outdated); at >= 0 {
		b.lift(h, b.list[at])
	} else if len(b.list) >= MaxBans {
		b.lift(h, b.list[0])
	}
	b.list = append(b.list, ban)
	h.log.Info("banned", "address", ban.Address, "name", ban.Name, "for", length, "reason", ban.Reason)
	b.changed(ban, false)
	return ban
}

func (b *bans) lift(h *Host, ban Ban) {
	b.list = slices.DeleteFunc(b.list, func(old Ban) bool { return old == ban })
	h.log.Info("unbanned", "address", ban.Address, "name", ban.Name)
	b.changed(ban, true)
}

func (b *bans) changed(ban Ban, lifted bool) {
	if b.save != nil {
		b.saving = b.save(ban, lifted)
	}
}

// banMember bans a member's person, and its address. Others who are playing from there may stay, if they first joined by a time.
func (b *bans) banMember(h *Host, m *member, length time.Duration, reason string, joinedBy time.Duration) Ban {
	ban := b.add(h, Ban{Address: m.origin, Name: m.name, Reason: reason}, length, func(old Ban) bool { return old == m.person.ban })
	h.enforce(ban, m.person, joinedBy)
	h.announce("%s is banned%s.", m.name, ban.terms(h.date()))
	return ban
}

// banAddress bans an address, and puts out everyone who is there.
func (b *bans) banAddress(h *Host, address string, length time.Duration, reason string) Ban {
	ban := b.add(h, Ban{Address: address, Reason: reason}, length, func(old Ban) bool { return old.Address == address && old.Name == "" })
	h.enforce(ban, nil, 0)
	return ban
}

// enforce puts out the person whom a ban is meant for, who may be nil, and others at its address.
// If it names someone, those who are playing from there and first joined by a time may stay.
func (h *Host) enforce(ban Ban, meant *person, joinedBy time.Duration) {
	if meant != nil {
		meant.ban = ban
	}
	for _, m := range h.members() {
		if m.person.spared == ban.Address && m.person != meant {
			m.person.spared = ""
		}
		switch p := m.client; {
		case m.owner:
		case m.person == meant:
			m.expel(ban.goodbye(h.date(), true))
		case m.origin != ban.Address:
		case ban.Name != "" && p != nil && m.person.since <= joinedBy:
			p.staying = true
		default:
			m.expel(ban.goodbye(h.date(), false))
		}
	}
}

func (b Ban) describe(now time.Time) string {
	terms := b.terms(now)
	if b.Until.IsZero() {
		terms = " for good" + terms
	}
	if b.Name == "" {
		return b.Address + terms
	}
	return fmt.Sprintf("%s at %s%s", room.CleanName(b.Name), b.Address, terms)
}
