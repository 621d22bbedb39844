package host

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"deadreckon/game/internal/protocol"
)

// MaxBans bounds the list of bans.
const MaxBans = 10_000

// Ban keeps an address out of the match. It is stored as JSON.
type Ban struct {
	Address string    `json:"address"` // IPv4, or an IPv6 /64
	Name    string    `json:"name,omitempty"`
	Reason  string    `json:"reason,omitempty"`
	Until   time.Time `json:"until,omitzero"` // zero is for good
}

// Expired reports whether the ban is over by a date.
func (b Ban) Expired(now time.Time) bool { return !b.Until.IsZero() && !now.Before(b.Until) }

// terms says for how much longer, and why.
func (b Ban) terms(now time.Time) (text string) {
	if !b.Until.IsZero() {
		text = " for " + b.Until.Sub(now).Round(time.Second).String()
	}
	if b.Reason != "" {
		text += " (" + protocol.CleanLine(b.Reason, protocol.MaxChat) + ")"
	}
	return text
}

func (b Ban) goodbye(now time.Time) protocol.Goodbye {
	return protocol.Goodbye{Reason: protocol.Banned, Text: "you are banned from this host" + b.terms(now)}
}

// ParseOrigin reads an address as a Ban holds it.
func ParseOrigin(text string) (_ string, ok bool) {
	_, err := netip.ParseAddr(strings.TrimSuffix(text, "/64"))
	return origin(strings.TrimSuffix(text, "/64")), err == nil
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
	list    []Ban
	changed func(ban Ban, lifted bool) // may be nil
}

// SetBans replaces the bans, and gives a function that is told of each later change and must not block.
func (h *Host) SetBans(list []Ban, changed func(ban Ban, lifted bool)) { h.bans = bans{list, changed} }

func (b *bans) inForce(now time.Time) []Ban {
	b.list = slices.DeleteFunc(b.list, func(ban Ban) bool { return ban.Expired(now) })
	return b.list
}

func (b *bans) find(address string, now time.Time) (Ban, bool) {
	if at := slices.IndexFunc(b.inForce(now), func(ban Ban) bool { return ban.Address == address }); at >= 0 {
		return b.list[at], true
	}
	return Ban{}, false
}

// add bans an address for a time, or with 0 for good. With the list full, the oldest ban is lifted.
func (b *bans) add(h *Host, ban Ban, length time.Duration) Ban {
	if length > 0 {
		ban.Until = h.date().Add(length).UTC().Round(time.Second)
	}
	if b.list = slices.DeleteFunc(b.inForce(h.date()), func(old Ban) bool { return old.Address == ban.Address }); len(b.list) >= MaxBans {
		b.lift(h, b.list[0])
	}
	b.list = append(b.list, ban)
	h.log.Info("banned", "address", ban.Address, "name", ban.Name, "for", length, "reason", ban.Reason)
	if b.changed != nil {
		b.changed(ban, false)
	}
	return ban
}

func (b *bans) lift(h *Host, ban Ban) {
	b.list = slices.DeleteFunc(b.list, func(old Ban) bool { return old.Address == ban.Address })
	h.log.Info("unbanned", "address", ban.Address, "name", ban.Name)
	if b.changed != nil {
		b.changed(ban, true)
	}
}

// banMember bans a person's address. Others who have already joined from there may stay.
func (b *bans) banMember(h *Host, m *member, length time.Duration, reason string) Ban {
	ban, banned := b.find(m.origin, h.date())
	// A short ban must not take the place of a longer one.
	if !banned || length == 0 || !ban.Until.IsZero() && ban.Until.Before(h.date().Add(length)) {
		ban = b.add(h, Ban{Address: m.origin, Name: m.name, Reason: reason}, length)
	}
	h.lobby.expel(m, ban.goodbye(h.date()))
	h.announce("%s is banned%s.", m.name, ban.terms(h.date()))
	return ban
}

// banAddress bans an address, and puts out everyone who is there.
func (b *bans) banAddress(h *Host, address string, length time.Duration, reason string) Ban {
	ban := b.add(h, Ban{Address: address, Reason: reason}, length)
	there := slices.Clone(h.lobby.absent)
	for _, p := range h.peers {
		there = append(there, p.member)
	}
	for _, m := range there {
		if m.origin == address {
			h.lobby.expel(m, ban.goodbye(h.date()))
		}
	}
	return ban
}

func (b Ban) describe(now time.Time) string {
	if b.Name == "" {
		return b.Address + b.terms(now)
	}
	return fmt.Sprintf("%s at %s%s", protocol.CleanName(b.Name), b.Address, b.terms(now))
}
