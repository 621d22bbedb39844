package room

import (
	"fmt"
	"log/slog"
	"net/netip"
	"slices"
	"strings"
	"time"
)

// maxBans bounds the list of bans.
const maxBans = 10_000

// Ban keeps an address out of the match. An address may have several, each with its own terms. It is stored as JSON.
type Ban struct {
	Address string    `json:"address"` // IPv4, or an IPv6 /64
	Name    string    `json:"name,omitempty"`
	Person  PersonID  `json:"person,omitempty"` // on a server of rooms, so that every room knows whom it is for
	Reason  string    `json:"reason,omitempty"`
	Until   time.Time `json:"until,omitzero"` // zero is for good; in UTC, so that bans can be compared
}

// Expired reports whether the ban is over by a date.
func (b Ban) Expired(now time.Time) bool { return !b.Until.IsZero() && !now.Before(b.Until) }

// Covers reports whether the ban keeps out a newcomer, who may be "", from an address.
func (b Ban) Covers(id PersonID, remote string, now time.Time) bool {
	return !b.Expired(now) && (b.Address == origin(remote) || id != "" && b.Person == id)
}

// terms says for how much longer, and why.
func (b Ban) terms(now time.Time) (text string) {
	if !b.Until.IsZero() {
		text = " for " + b.Until.Sub(now).Round(time.Second).String()
	}
	if b.Reason != "" {
		text += " (" + CleanLine(b.Reason, MaxChat) + ")"
	}
	return text
}

// refusalBy is for the person whom a ban was meant for, or for anyone else at its address.
func (b *banList) refusalBy(ban Ban, now time.Time, meant bool) Refusal {
	subject := "your address is"
	if meant {
		subject = "you are"
	}
	return Refusal{Reason: Banned, Text: subject + " " + b.effect + ban.terms(now)}
}

// ParseOrigin reads an address as a Ban holds it. It may end in the length of its prefix.
func ParseOrigin(text string) (_ string, ok bool) {
	text, bits, cut := strings.Cut(text, "/")
	address, err := netip.ParseAddr(text)
	return origin(text), err == nil && (!cut || bits == "64" || bits == "32" && address.Is4())
}

// origin returns what limits and bans apply to: an address, or in IPv6 the /64 that one home is given.
func origin(remote string) string { return Network(remote, 64) }

// Network returns an IPv4 address as it is, and of an IPv6 one, the prefix of that many bits.
func Network(remote string, bits int) string {
	address, err := netip.ParseAddr(remote)
	if err != nil {
		return remote
	}
	if address = address.Unmap(); address.Is4() {
		return address.String()
	}
	return netip.PrefixFrom(address.WithZone(""), bits).Masked().String()
}

// banList is the bans in force, and where their changes go.
type banList struct {
	log    *slog.Logger
	effect string // in words
	list   []Ban
	save   func(ban Ban, lifted bool) Pending // may be nil
	saving Pending                            // of the latest change
}

func (b *banList) verb() string { return strings.Fields(b.effect)[0] }

func (b *banList) inForce(now time.Time) []Ban {
	b.list = slices.DeleteFunc(b.list, func(ban Ban) bool { return ban.Expired(now) })
	return b.list
}

// longest returns the ban on an address that ends last.
func (b *banList) longest(address string, now time.Time) (last Ban, banned bool) {
	for _, ban := range b.inForce(now) {
		if ban.Address == address && (!banned || !last.Until.IsZero() && !ban.Expired(last.Until)) {
			last, banned = ban, true
		}
	}
	return last, banned
}

// holds reports whether a person's own ban is in force.
func (b *banList) holds(who *person, now time.Time) bool {
	return who != nil && slices.Contains(b.inForce(now), who.ban)
}

// refusal returns what a person is told if they may not join from an address, or else nil. Who is nil for a stranger.
func (b *banList) refusal(who *person, id PersonID, from string, now time.Time) *Refusal {
	if at := slices.IndexFunc(b.inForce(now), func(ban Ban) bool { return ban.Person == id }); at >= 0 && id != "" {
		return new(b.refusalBy(b.list[at], now, true))
	}
	if b.holds(who, now) {
		return new(b.refusalBy(who.ban, now, true))
	}
	if ban, banned := b.longest(from, now); banned && (who == nil || who.spared != from) {
		return new(b.refusalBy(ban, now, false))
	}
	return nil
}

// add bans an address for a time, or with 0 for good, in place of the first older ban that it replaces. With the list full, the oldest is lifted.
func (b *banList) add(ban Ban, now time.Time, length time.Duration, replaces func(Ban) bool) Ban {
	if length > 0 {
		ban.Until = now.Add(length).UTC().Round(time.Second)
	}
	if at := slices.IndexFunc(b.inForce(now), replaces); at >= 0 {
		b.lift(b.list[at])
	} else if len(b.list) >= maxBans {
		b.lift(b.list[0])
	}
	b.list = append(b.list, ban)
	b.log.Info(b.verb(), "address", ban.Address, "name", ban.Name, "for", length, "reason", ban.Reason)
	b.changed(ban, false)
	return ban
}

func (b *banList) lift(ban Ban) {
	b.list = slices.DeleteFunc(b.list, func(old Ban) bool { return old == ban })
	b.log.Info("unbanned", "address", ban.Address, "name", ban.Name)
	b.changed(ban, true)
}

func (b *banList) changed(ban Ban, lifted bool) {
	if b.save != nil {
		b.saving = b.save(ban, lifted)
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
	return fmt.Sprintf("%s at %s%s", CleanName(b.Name), b.Address, terms)
}
