package room

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"deadreckon/game/internal/world"
)

// A name may have spaces and digits, so the words of a command can sometimes be
// read in two ways. The console then asks; it never picks one.

// reading is one way to take the start of a command's words as a player.
type reading struct {
	*Member
	as      string // their name, or one that they have just given up
	words   int    // that name the player
	exact   bool   // in letter case
	bounded bool   // by quotes or a #, so that the next word cannot be part of the name
}

// readings returns every member that the first words could mean, here or gone.
func (r *Room) readings(words []string) (all []reading) {
	digits, marked := strings.CutPrefix(words[0], "#")
	number, err := strconv.ParseUint(digits, 10, 32)
	for _, m := range r.members() {
		if err == nil && uint64(m.id) == number {
			if marked { // no name can capture this
				return []reading{{m, m.name, 1, true, true}}
			}
			all = append(all, reading{m, m.name, 1, true, false})
		}
		for _, name := range m.recentNames(r.now) {
			n := min(strings.Count(name, " ")+1, len(words))
			typed := strings.Join(words[:n], " ")
			for _, form := range []string{name, `"` + name + `"`} {
				if strings.EqualFold(typed, form) {
					all = append(all, reading{m, name, n, typed == form, form != name})
				}
			}
		}
	}
	if marked && err == nil {
		return nil
	}
	var kept []reading
	for i, each := range all {
		if !slices.ContainsFunc(all[:i], func(other reading) bool { return other.outranks(each, false, r.now) }) &&
			!slices.ContainsFunc(all[i+1:], func(other reading) bool { return other.outranks(each, true, r.now) }) {
			kept = append(kept, each)
		}
	}
	return kept
}

// recentNames ends with the present one.
func (m *Member) recentNames(now time.Duration) (names []string) {
	for _, f := range m.former {
		if now-f.until <= justLeft {
			names = append(names, f.name)
		}
	}
	return append(names, m.name)
}

// outranks reports whether a reading is surely meant rather than another of the same words. Newer says that it is the later of the two.
func (a reading) outranks(other reading, newer bool, now time.Duration) bool {
	switch longGone := other.goneFor(now) > justLeft; {
	case a.words != other.words:
		return false
	case longGone != (a.goneFor(now) > justLeft):
		return longGone
	case a.exact != other.exact:
		return a.exact
	}
	return newer && a.person == other.person
}

func (a reading) describe(now time.Duration) string {
	if a.as != a.name {
		return a.as + ", now " + a.Member.describe(now)
	}
	return a.Member.describe(now)
}

// cutPlayer finds the one member whom the start of args names. Fits says whether some words can follow a name that is not in quotes.
func (r *Room) cutPlayer(args string, fits func(rest string) bool) (_ *Member, rest string, err error) {
	words := strings.Fields(args)
	after := func(each reading) string { return strings.Join(words[each.words:], " ") }
	all := r.readings(words)
	valid := slices.DeleteFunc(slices.Clone(all), func(each reading) bool { return !each.bounded && !fits(after(each)) })
	switch {
	case len(valid) == 1 && valid[0].visit.Local:
		return nil, "", errors.New(valid[0].name + " runs this match")
	case len(valid) == 1:
		return valid[0].Member, after(valid[0]), nil
	case len(valid) > 1:
		var choices []string
		for _, each := range valid[:min(len(valid), maxListed)] {
			choices = append(choices, each.describe(r.now))
		}
		return nil, "", fmt.Errorf("that could mean %s; give the number, with its #", strings.Join(choices, " or "))
	case len(all) > 0:
		each := all[len(all)-1]
		return nil, "", fmt.Errorf("no player is called %q; for %s, give the number, with its #, and any time with its unit, such as 30m",
			strings.Join(words[:each.words+1], " "), each.describe(r.now))
	case slices.ContainsFunc(r.world.Avatars(), func(b *world.Body) bool { return strings.EqualFold(b.Name, args) && b.Control == world.Bot }):
		return nil, "", fmt.Errorf("%s is a bot; bots sets their number", args)
	}
	return nil, "", fmt.Errorf("no player is called %q; status lists them", args)
}

func (m *Member) describe(now time.Duration) string {
	if m.client == nil {
		return fmt.Sprintf("%s (#%d, %s)", m.name, m.id, m.departure(now))
	}
	return fmt.Sprintf("%s (#%d)", m.name, m.id)
}

func (m *Member) departure(now time.Duration) string {
	return fmt.Sprint("left ", m.goneFor(now).Round(time.Second), " ago")
}

// startsWithNumber reports whether the first word is only digits, like the end of "Player 2".
func startsWithNumber(text string) bool {
	word, _, _ := strings.Cut(text, " ")
	return word != "" && strings.Trim(word, "0123456789") == ""
}
