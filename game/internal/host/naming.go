package host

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
	*member
	as      string // their name, or one that they have just given up
	words   int    // that name the player
	exact   bool   // in letter case
	bounded bool   // by quotes or a #, so that the next word cannot be part of the name
}

// readings returns every member that the first words could mean, here or gone.
func readings(h *Host, words []string) (all []reading) {
	digits, marked := strings.CutPrefix(words[0], "#")
	number, err := strconv.ParseUint(digits, 10, 32)
	for _, m := range h.members() {
		if err == nil && uint64(m.id) == number {
			if marked { // no name can capture this
				return []reading{{m, m.name, 1, true, true}}
			}
			all = append(all, reading{m, m.name, 1, true, false})
		}
		for _, name := range m.recentNames(h.now) {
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
	for i, r := range all {
		if !slices.ContainsFunc(all[:i], func(other reading) bool { return other.outranks(r, false, h) }) &&
			!slices.ContainsFunc(all[i+1:], func(other reading) bool { return other.outranks(r, true, h) }) {
			kept = append(kept, r)
		}
	}
	return kept
}

// recentNames ends with the present one.
func (m *member) recentNames(now time.Duration) (names []string) {
	for _, f := range m.former {
		if now-f.until <= justLeft {
			names = append(names, f.name)
		}
	}
	return append(names, m.name)
}

// outranks reports whether r leaves no doubt that another reading of the same words is not meant. Newer says that r is the later of the two.
func (r reading) outranks(other reading, newer bool, h *Host) bool {
	switch longGone := other.goneFor(h.now) > justLeft; {
	case r.words != other.words:
		return false
	case longGone != (r.goneFor(h.now) > justLeft):
		return longGone
	case r.exact != other.exact:
		return r.exact
	}
	return newer && r.person == other.person
}

func (r reading) describe(h *Host) string {
	if r.as != r.name {
		return r.as + ", now " + r.member.describe(h)
	}
	return r.member.describe(h)
}

// cutPlayer finds the one member whom the start of args names. Fits says whether some words can follow a name that is not in quotes.
func cutPlayer(h *Host, args string, fits func(rest string) bool) (_ *member, rest string, err error) {
	words := strings.Fields(args)
	after := func(r reading) string { return strings.Join(words[r.words:], " ") }
	all := readings(h, words)
	valid := slices.DeleteFunc(slices.Clone(all), func(r reading) bool { return !r.bounded && !fits(after(r)) })
	switch {
	case len(valid) == 1 && valid[0].owner:
		return nil, "", errors.New(valid[0].name + " runs this match")
	case len(valid) == 1:
		return valid[0].member, after(valid[0]), nil
	case len(valid) > 1:
		var choices []string
		for _, r := range valid[:min(len(valid), maxListed)] {
			choices = append(choices, r.describe(h))
		}
		return nil, "", fmt.Errorf("that could mean %s; give the number, with its #", strings.Join(choices, " or "))
	case len(all) > 0:
		r := all[len(all)-1]
		return nil, "", fmt.Errorf("no player is called %q; for %s, give the number, with its #, and any time with its unit, such as 30m",
			strings.Join(words[:r.words+1], " "), r.describe(h))
	case slices.ContainsFunc(h.world.Avatars(), func(b *world.Body) bool { return strings.EqualFold(b.Name, args) && b.Control == world.Bot }):
		return nil, "", fmt.Errorf("%s is a bot; bots sets their number", args)
	}
	return nil, "", fmt.Errorf("no player is called %q; status lists them", args)
}

func (m *member) describe(h *Host) string {
	if m.client == nil {
		return fmt.Sprintf("%s (#%d, %s)", m.name, m.id, m.departure(h))
	}
	return fmt.Sprintf("%s (#%d)", m.name, m.id)
}

func (m *member) departure(h *Host) string {
	return fmt.Sprint("left ", m.goneFor(h.now).Round(time.Second), " ago")
}

// startsWithNumber reports whether the first word is only digits, like the end of "Player 2".
func startsWithNumber(text string) bool {
	word, _, _ := strings.Cut(text, " ")
	return word != "" && strings.Trim(word, "0123456789") == ""
}
