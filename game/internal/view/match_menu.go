package view

import (
	"slices"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
)

// menuPage is the page behind Esc.
func (m *matchScreen) menuPage() ui.Page {
	pages, in, cl := &m.app.menus, &m.app.input, m.Client
	joined, leave := cl.Status == display.Playing, "Leave"
	if m.listener != nil {
		leave = "End the match"
	}
	// These lead back to the running match, so the menu must not come back when they close.
	closing := func(then func()) func() { return func() { pages.CloseAll(); then() } }
	page := m.baseMenu(ui.Button("Tuning", closing(func() { m.tuning = true })).Key(in.Label(controls.Tuning)).EnabledIf(joined), leave)
	if m.seat != nil && m.seat.inRoom {
		page.Rows = slices.Insert(page.Rows, 1, ui.Row{
			ui.Button("Invite", m.openRoomInvite).Hint("The room's link and code."),
			ui.Button("Room", func() { pages.Open(m.roomPage()) }).Hint(m.whoRuns()),
		})
	}
	if m.outAlone() {
		page.Rows = slices.Insert(page.Rows, 1, ui.Row{ui.Button("End the round", closing(m.EndRound))})
	}
	if m.hasChat() {
		page.Rows = append(page.Rows, ui.Row{
			ui.Button("Chat", closing(func() { m.chat.Open(false) })), ui.Button("Players", pages.Opener(m.chat.PlayersPage)), ui.Button("Vote", m.chat.OpenVote),
		})
	}
	page.Rows = append(page.Rows, ui.Row{
		ui.Button("Replays", m.app.replays.openPage), ui.Button("Console", closing(m.chat.OpenConsole)).Key(in.Label(controls.Console)),
	})
	if you := cl.Setup.You; cl.HasTeams() && cl.Setup.Rules.HasTeam(world.Orange) && you != world.Nobody {
		other, label := world.Blue, "Join the blue team"
		if cl.Player(you).Team == world.Blue {
			other, label = world.Orange, "Join the orange team"
		}
		page.Add(ui.Button(label, closing(func() { cl.ChooseTeam(other) })))
	}
	if m.listener != nil {
		page.Add(ui.Button("Invite", func() { pages.Open(pages.InvitePage(m.listener.Invitation(), cl.Password())) }))
	}
	interest := cl.Interest
	page.Add(ui.Toggle("Spectate", interest.Spectate, func() {
		interest.Spectate = !interest.Spectate
		cl.SetInterest(interest)
	}).EnabledIf(joined))
	return page
}
