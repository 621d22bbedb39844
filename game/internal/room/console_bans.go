package room

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// The console's commands that put people out.

func (r *Room) kick(by caller, args string) (string, error) {
	m, reason, err := r.cutPlayer(args, func(rest string) bool { return !startsWithNumber(rest) })
	if err != nil {
		return "", err
	}
	if by.owner != nil {
		return r.kickAsOwner(by.owner, m, reason)
	}
	if m.client == nil {
		return "", fmt.Errorf("%s is not here; ban would keep them out", m.describe(r.now))
	}
	r.putOut(m.person)
	why := Ban{Reason: reason}.terms(r.date())
	for _, tab := range r.present {
		if tab.person == m.person {
			tab.expel(Refusal{Reason: Kicked, Text: "you were kicked" + why})
		}
	}
	r.announce("%s was kicked%s.", m.name, why)
	return "kicked " + m.name, nil
}

func (r *Room) kickAsOwner(owner, m *Member, reason string) (string, error) {
	switch {
	case m.person == owner.person:
		return "", errors.New("to leave, use the menu")
	case m.person.id == r.claim:
		return "", errors.New(m.name + " runs this room, and may be back")
	case slices.ContainsFunc(r.present, func(tab *Member) bool { return tab.person == m.person && tab.admin }):
		return "", errors.New(m.name + " runs this server")
	}
	r.kickFor(m, cmp.Or(CleanLine(reason, MaxChat), "by "+owner.name), r.now)
	return "kicked " + m.name, nil
}

func (r *Room) ban(_ caller, args string) (string, error) {
	word, rest, _ := strings.Cut(args, " ")
	address, isAddress := ParseOrigin(word)
	var m *Member
	if !isAddress && r.options.ServerCommands != nil {
		return "", errors.New("that is no address; to ban a player, name their room too: room NUMBER ban PLAYER")
	} else if !isAddress {
		var err error
		m, rest, err = r.cutPlayer(args, func(rest string) bool {
			_, _, err := cutLength(rest)
			return err == nil || !startsWithNumber(rest)
		})
		if err != nil {
			return "", err
		}
	} else if named := r.readings(strings.Fields(args)); len(named) > 0 {
		return "", fmt.Errorf("that could mean the address or %s; end the address with /32 or /64, or give the number, with its #", named[0].describe(r.now))
	}
	length, reason, err := cutLength(rest)
	switch reason = CleanLine(reason, MaxChat); {
	case err != nil:
		return "", err
	case isAddress:
		return "banned " + r.banAddress(address, length, reason).describe(r.date()), nil
	}
	return "banned " + r.banMember(&r.bans, m, length, reason, r.now).describe(r.date()), nil
}

func (r *Room) unban(_ caller, args string) (string, error) {
	address, _ := ParseOrigin(args)
	meant := func(ban Ban) bool {
		return ban.Address == address || ban.Name != "" && strings.EqualFold(ban.Name, strings.Trim(args, `"`))
	}
	for _, m := range r.members() {
		if args == fmt.Sprint("#", m.id) {
			meant = func(ban Ban) bool { return ban == m.person.ban }
		}
	}
	var found []Ban
	for _, ban := range r.bans.inForce(r.date()) {
		if meant(ban) {
			found = append(found, ban)
		}
	}
	if len(found) == 0 {
		return "", fmt.Errorf("there is no ban on %q; bans lists them", args)
	}
	address = found[0].Address
	if slices.ContainsFunc(found, func(ban Ban) bool { return ban.Address != address }) {
		return "", fmt.Errorf("that could mean any of these; give the address:\n%s", r.describeBans(found))
	}
	for _, ban := range found {
		r.bans.lift(ban)
	}
	if other, banned := r.bans.longest(address, r.date()); banned {
		return fmt.Sprintf("unbanned %s, but the address is still banned: %s", found[0].Name, other.describe(r.date())), nil
	}
	return "unbanned " + address, nil
}

func (r *Room) listBans(_ caller, _ string) (string, error) {
	list := r.bans.inForce(r.date())
	heading := fmt.Sprint("bans: ", len(list))
	if len(list) > maxListed {
		heading += fmt.Sprint("; these are the latest ", maxListed)
	}
	return strings.TrimSpace(heading + "\n" + r.describeBans(list)), nil
}

func (r *Room) describeBans(list []Ban) string {
	var lines []string
	for _, ban := range list[max(len(list)-maxListed, 0):] {
		lines = append(lines, ban.describe(r.date()))
	}
	return strings.Join(lines, "\n")
}
