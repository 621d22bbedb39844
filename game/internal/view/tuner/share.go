package tuner

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/view/tab"
	"deadreckon/game/internal/view/ui"
	"deadreckon/levels"
)

// flags returns the flags of play and sim that start a match as this one is now tuned.
func (p *Panel) flags() []string {
	tuned := p.match
	if p.session.Server != nil {
		tuned.Scheduler, tuned.Budget, tuned.NoRewind = p.asked.policy, p.asked.budget, p.asked.noRewind
	} else {
		tuned.Pace = p.session.Client.Setup.Rules.Pace
	}
	return append(tuned.WithReckoning(p.Asked()).Flags(), match.NetworkFlags(p.session.Conditions())...)
}

func (p *Panel) shareRow() ui.Row {
	return ui.Row{
		ui.Button("Copy flags", func() { p.Copy(commandLine(p.flags()), "the flags") }).InGesture().Hint("For deadreckon play or sim."),
		ui.Button("Copy link", func() { p.Copy(link(p.flags()), "the link") }).InGesture().Hint("Opens a match of one's own with these settings."),
	}
}

var shellSafe = regexp.MustCompile(`^[\pL\pN_./:=,+@%-]+$`)

// commandLine quotes what a shell would split.
func commandLine(flags []string) string {
	words := slices.Clone(flags)
	for i, word := range words {
		if !shellSafe.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

// link writes flags as the query of this page, or on a desktop, of the page that "deadreckon serve" gives.
// It leaves out the flags that name files, which a browser cannot read.
func link(flags []string) string {
	var query []string
	for i := 0; i < len(flags); i++ {
		name, value := strings.TrimPrefix(flags[i], "-"), ""
		if i+1 < len(flags) && !strings.HasPrefix(flags[i+1], "-") {
			i++
			value = flags[i]
		}
		switch {
		case name == "scripts" || name == "mod" || name == "downlink" || name == "uplink" || scripting.IsScript(value):
		case name == "level" && !slices.Contains(levels.Names(), value):
		case value == "":
			query = append(query, name)
		default:
			query = append(query, name+"="+url.QueryEscape(value))
		}
	}
	page := fmt.Sprintf("http://localhost:%d/", dial.DefaultPort)
	if own := tab.Address(); own != "" {
		page, _, _ = strings.Cut(own, "?")
	}
	return page + "?" + strings.Join(query, "&")
}
