package view

import (
	"cmp"
	"fmt"
	"strconv"

	"deadreckon/game/internal/room"
	"deadreckon/game/internal/view/tuner"
	"deadreckon/game/internal/view/ui"
	"deadreckon/net/reckon"
)

// roomChanges are what the owner has chosen and not yet applied, since a level or a mode starts a new round. "" is no change.
type roomChanges struct{ mode, level, bots, algorithm string }

// roomPage returns the page that shows how a server's room is set, and on which its owner changes that.
func (m *matchScreen) roomPage() func() ui.Page {
	pages, cl := &m.app.menus, m.Client
	var changes roomChanges
	return func() ui.Page {
		info, owns := cl.Room(), cl.Owns()
		if !owns {
			changes = roomChanges{}
		}
		page := ui.Page{Title: "Room", Width: 440, Back: pages.Back, Footer: ui.Row{ui.Button("Back", pages.Back)}}
		page.Add(ui.Note(m.whoRuns()))

		var commands []string
		choose := func(label, command string, options []string, now string, chosen *string) ui.Widget {
			if *chosen != "" && *chosen != now {
				commands = append(commands, command+" "+*chosen)
			}
			return ui.Choice(label, options, cmp.Or(*chosen, now), func(next string) { *chosen = next }).EnabledIf(owns && len(options) > 0)
		}
		flip := func(label string, on bool, turnOn, turnOff string) ui.Widget {
			command := turnOn
			if on {
				command = turnOff
			}
			return ui.Toggle(label, on, func() { cl.Command(command) }).EnabledIf(owns)
		}
		level, algorithm := "", string(cl.Setup.Reckon.Algorithm)
		if cl.Level != nil {
			level = cl.Level.Name
		}
		page.Add(
			choose("Mode", "mode", cl.Choices().Modes, string(cl.Setup.Rules.Mode), &changes.mode).Hint("Apply starts a new round in it."),
			choose("Level", "level", cl.Choices().Levels, level, &changes.level).Hint("Apply starts a new round on it."),
			choose("Bots", "bots", botCounts(), strconv.Itoa(info.Bots), &changes.bots).Hint("They give up their places as people join."),
			choose("Algorithm", "algo", algorithmNames(), algorithm, &changes.algorithm).
				Hint(tuner.DescribeAlgorithm(reckon.Algorithm(cmp.Or(changes.algorithm, algorithm)))+"."),
			flip("Paused", cl.Paused, "pause", "resume"),
			flip("Locked", info.Locked, "lock", "unlock").Hint("Nobody new can join, even with the link."),
			flip("Public", info.Public, "public", "private").Hint("Anyone can find the room under Join, and Quick play fills it."),
		)
		if !owns {
			return page
		}
		for _, member := range cl.Members() {
			if member.Person != cl.Person() {
				page.Add(ui.Button("Kick "+member.Name, func() { m.command(fmt.Sprintf("kick #%d", member.ID)) }))
			}
		}
		page.Footer = append(page.Footer, ui.Button("Apply", func() { m.command(commands...) }).Primary().EnabledIf(len(commands) > 0))
		return page
	}
}

// command goes back to the match, where the change or the server's refusal shows.
func (m *matchScreen) command(lines ...string) {
	for _, line := range lines {
		m.Client.Command(line)
	}
	m.app.menus.CloseAll()
}

func (m *matchScreen) whoRuns() string {
	cl := m.Client
	if cl.Owns() {
		return "You run this room. If you leave, it passes to whoever has been here longest."
	}
	for _, member := range cl.Members() {
		if member.Person == cl.Room().Owner {
			return member.Name + " runs this room."
		}
	}
	return "Whoever runs this room is away."
}

func botCounts() (counts []string) {
	for n := range room.MaxRoomBots + 1 {
		counts = append(counts, strconv.Itoa(n))
	}
	return counts
}

func algorithmNames() (names []string) {
	for _, algorithm := range reckon.Algorithms() {
		names = append(names, string(algorithm))
	}
	return names
}
