package host

import (
	"fmt"
	"slices"
	"strings"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
)

// The console's commands that put people out.

func kick(h *Host, args string) (string, error) {
	m, reason, err := cutPlayer(h, args, func(rest string) bool { return !startsWithNumber(rest) })
	if err != nil {
		return "", err
	}
	if m.client == nil {
		return "", fmt.Errorf("%s is not here; ban would keep them out", m.describe(h))
	}
	why := Ban{Reason: reason}.terms(h.date())
	for _, p := range h.peers {
		if p.person == m.person {
			p.expel(protocol.Goodbye{Reason: room.Kicked, Text: "you were kicked" + why})
		}
	}
	h.announce("%s was kicked%s.", m.name, why)
	return "kicked " + m.name, nil
}

func ban(h *Host, args string) (string, error) {
	word, rest, _ := strings.Cut(args, " ")
	address, isAddress := ParseOrigin(word)
	var m *member
	if !isAddress {
		var err error
		m, rest, err = cutPlayer(h, args, func(rest string) bool {
			_, _, err := cutLength(rest)
			return err == nil || !startsWithNumber(rest)
		})
		if err != nil {
			return "", err
		}
	} else if named := readings(h, strings.Fields(args)); len(named) > 0 {
		return "", fmt.Errorf("that could mean the address or %s; end the address with /32 or /64, or give the number, with its #", named[0].describe(h))
	}
	length, reason, err := cutLength(rest)
	switch reason = room.CleanLine(reason, room.MaxChat); {
	case err != nil:
		return "", err
	case isAddress:
		return "banned " + h.bans.banAddress(h, address, length, reason).describe(h.date()), nil
	}
	return "banned " + h.bans.banMember(h, m, length, reason, h.now).describe(h.date()), nil
}

func unban(h *Host, args string) (string, error) {
	address, _ := ParseOrigin(args)
	meant := func(ban Ban) bool {
		return ban.Address == address || ban.Name != "" && strings.EqualFold(ban.Name, strings.Trim(args, `"`))
	}
	for _, m := range h.members() {
		if args == fmt.Sprint("#", m.id) {
			meant = func(ban Ban) bool { return ban == m.person.ban }
		}
	}
	var found []Ban
	for _, ban := range h.bans.inForce(h.date()) {
		if meant(ban) {
			found = append(found, ban)
		}
	}
	if len(found) == 0 {
		return "", fmt.Errorf("there is no ban on %q; bans lists them", args)
	}
	address = found[0].Address
	if slices.ContainsFunc(found, func(ban Ban) bool { return ban.Address != address }) {
		return "", fmt.Errorf("that could mean any of these; give the address:\n%s", describeBans(h, found))
	}
	for _, ban := range found {
		h.bans.lift(h, ban)
	}
	if other, banned := h.bans.longest(address, h.date()); banned {
		return fmt.Sprintf("unbanned %s, but the address is still banned: %s", found[0].Name, other.describe(h.date())), nil
	}
	return "unbanned " + address, nil
}

func listBans(h *Host, _ string) (string, error) {
	list := h.bans.inForce(h.date())
	heading := fmt.Sprint("bans: ", len(list))
	if len(list) > maxListed {
		heading += fmt.Sprint("; these are the latest ", maxListed)
	}
	return strings.TrimSpace(heading + "\n" + describeBans(h, list)), nil
}

func describeBans(h *Host, list []Ban) string {
	var lines []string
	for _, ban := range list[max(len(list)-maxListed, 0):] {
		lines = append(lines, ban.describe(h.date()))
	}
	return strings.Join(lines, "\n")
}
