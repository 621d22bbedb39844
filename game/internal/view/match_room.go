package view

import (
	"cmp"
	"fmt"
	"strconv"

	"deadreckon/game/internal/room"
	"deadreckon/game/internal/view/menus"
	"deadreckon/game/internal/view/tuner"
	"deadreckon/game/internal/view/ui"
	"deadreckon/net/reckon"
)

// roomSetting is what an owner chooses, as the console names it.
type roomSetting struct{ mode, level, bots, algorithm string }

func (m *matchScreen) roomSetting() roomSetting {
	cl := m.Client
	now := roomSetting{mode: string(cl.Setup.Rules.Mode), bots: strconv.Itoa(cl.Room().Bots), algorithm: string(cl.Setup.Reckon.Algorithm)}
	if cl.Level != nil {
		now.level = cl.Level.Name
	}
	return now
}

// commands returns those that bring a setting about, in at most one new round. In it, "" is no change, and a new mode has its level.
func (s roomSetting) commands(now roomSetting) (lines []string) {
	differs := func(chosen, now string) bool { return chosen != "" && chosen != now }
	if differs(s.mode, now.mode) {
		lines = append(lines, "mode "+s.mode+" "+s.level)
	} else if differs(s.level, now.level) {
		lines = append(lines, "level "+s.level)
	}
	if differs(s.bots, now.bots) {
		lines = append(lines, "bots "+s.bots)
	}
	if differs(s.algorithm, now.algorithm) {
		lines = append(lines, "algo "+s.algorithm)
	}
	return lines
}

// withLevel fills in the level that suits a new mode, unless the owner has chosen one.
func (s roomSetting) withLevel(now roomSetting, choices room.Choices) roomSetting {
	if s.level == "" && s.mode != now.mode {
		s.level = choices.SuitedLevel(s.mode, now.level)
	}
	return s
}

// roomPage returns the page that shows how a server's room is set, and on which its owner changes that.
func (m *matchScreen) roomPage() func() ui.Page {
	pages, cl := &m.app.menus, m.Client
	var changes roomSetting // they wait for Apply, since a level or a mode starts a new round
	return func() ui.Page {
		info, owns := cl.Room(), cl.Owns()
		if !owns {
			changes = roomSetting{}
		}
		page := ui.Page{Title: "Room", Width: 440, Back: pages.Back, Footer: ui.Row{ui.Button("Back", pages.Back)}}
		page.Add(ui.Note(m.whoRuns()))

		choose := func(label string, options []string, shown string, chosen *string) ui.Widget {
			return ui.Choice(label, options, shown, func(option string) { *chosen = option }).EnabledIf(owns && len(options) > 0)
		}
		flip := func(label string, on bool, turnOn, turnOff string) ui.Widget {
			command := turnOn
			if on {
				command = turnOff
			}
			return ui.Toggle(label, on, func() { cl.Command(command) }).EnabledIf(owns)
		}
		now := m.roomSetting()
		next := changes.withLevel(now, cl.Choices())
		commands := next.commands(now)
		page.Add(
			choose("Mode", cl.Choices().Modes, cmp.Or(next.mode, now.mode), &changes.mode).Hint("Apply starts a new round in it."),
			choose("Level", cl.Choices().Levels, cmp.Or(next.level, now.level), &changes.level).Hint("Apply starts a new round on it."),
			choose("Bots", botCounts(), cmp.Or(next.bots, now.bots), &changes.bots).Hint("They give up their places as people join."),
			choose("Algorithm", algorithmNames(), cmp.Or(next.algorithm, now.algorithm), &changes.algorithm).
				Hint(tuner.DescribeAlgorithm(reckon.Algorithm(cmp.Or(next.algorithm, now.algorithm)))+"."),
			m.modRow(),
			flip("Paused", cl.Paused, "pause", "resume"),
			flip("Locked", info.Locked, "lock", "unlock").Hint("Nobody new can join, even with the link."),
			flip("Public", info.Public, "public", "private").Hint("Anyone can find the room under Join, and Quick play fills it unless it has a mod."),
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

func (m *matchScreen) modRow() ui.Widget {
	cl := m.Client
	if cl.Ticket() == "" {
		return ui.Note("This server refuses mods.")
	}
	return menus.ModButton(cl.Room().Mod, func() { m.app.menus.OpenRoomMods(m.seat.address, cl.Ticket()) }).
		Hint("Play one of your mods here.").EnabledIf(cl.Owns())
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
