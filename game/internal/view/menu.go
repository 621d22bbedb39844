package view

import (
	"fmt"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/view/chat"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/menus"
	"deadreckon/game/internal/view/overlay"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
)

// inMatchMenu is the pages behind Esc.
type inMatchMenu struct {
	match *liveMatch
	chat  *chat.Chat
	*menus.Menus
}

func (a *app) matchMenu() ui.Page {
	return inMatchMenu{a.match, a.chat, &a.menus}.page(func() { a.toTitle() })
}

func (p inMatchMenu) page(leave func()) ui.Page {
	m, cl := p.match, p.match.Client
	page := ui.Page{Title: "Menu", Width: 400, Back: p.Back}
	joined := cl.Status() == client.Playing
	page.Add(ui.Button("Resume", p.Back).Primary().Key(p.Input.Label(controls.Menu)))
	second := ui.Button("Tuning", func() {
		m.tuning = true
		p.CloseAll()
	}).Key(p.Input.Label(controls.Tuning)).EnabledIf(joined)
	if m.scene != nil {
		second = ui.Button("Scenes", p.Opener(p.Program.Tour))
	}
	page.Rows = append(page.Rows,
		ui.Row{ui.Button("Overlays", p.Opener(p.overlaysPage)), second},
		ui.Row{ui.Button("Help", p.Opener(p.HelpPage)).Key(p.Input.Label(controls.Help)), ui.Button("Settings", p.Opener(p.SettingsPage))},
	)
	page.Rows = append(page.Rows, p.socialRows()...)
	page.Footer = ui.Row{ui.Button("Leave", leave)}
	if m.listener != nil {
		page.Add(ui.Button("Invite", func() { p.Open(p.InvitePage(m.listener.Invitation(), cl.Password())) }))
		page.Footer = ui.Row{ui.Button("End the match", leave)}
	}
	if m.scene == nil {
		interest := cl.Interest()
		page.Add(ui.Toggle("Spectate", interest.Spectate, func() {
			interest.Spectate = !interest.Spectate
			cl.SetInterest(interest)
		}).EnabledIf(joined))
	}
	if p.Program.Quit != nil {
		page.Footer = append(page.Footer, ui.Button("Quit", p.Program.Quit))
	}
	return page
}

func (p inMatchMenu) socialRows() (rows []ui.Row) {
	m, cl := p.match, p.match.Client
	if m.scene != nil {
		return nil
	}
	// These pages stand low, over the running match, so the menu must not come back when they close.
	alone := func(open func()) func() { return func() { p.CloseAll(); open() } }
	console := ui.Button("Console", alone(p.chat.OpenConsole)).Key(p.Input.Label(controls.Console))
	if !m.hasChat() {
		rows = []ui.Row{{ui.Button("Replays", p.Program.Replays), console}}
	} else {
		rows = []ui.Row{
			{ui.Button("Chat", alone(func() { p.chat.Open(false) })), ui.Button("Players", p.Opener(p.chat.PlayersPage)), ui.Button("Vote", p.chat.OpenVote)},
			{ui.Button("Replays", p.Program.Replays), console},
		}
	}
	if you := cl.Setup().You; cl.HasTeams() && cl.Setup().Rules.HasTeam(world.Orange) && you != world.Nobody {
		other, label := world.Blue, "Join the blue team"
		if cl.Player(you).Team == world.Blue {
			other, label = world.Orange, "Join the orange team"
		}
		rows = append(rows, ui.Row{ui.Button(label, alone(func() { cl.ChooseTeam(other) }))})
	}
	return rows
}

func (p inMatchMenu) overlaysPage() ui.Page {
	m, cl := p.match, p.match.Client
	page := ui.Page{Title: "Overlays", Width: 420, Back: p.Back, Footer: ui.Row{
		ui.Button("All or none", p.flipAllOverlays),
		ui.Button("Done", p.CloseAll),
	}}
	for n := overlay.Number(1); n <= overlay.Last; n++ {
		label := fmt.Sprintf("%d  %s", int(n), n)
		page.Add(ui.Toggle(label, m.overlays.Shown.Has(n), func() { p.flipOverlay(n) }).Hint(n.Note()).EnabledIf(!m.required.Has(n)))
	}
	observer := "nobody"
	if id, _ := cl.Observer(); id != world.Nobody {
		observer = cl.Player(id).Name
	}
	page.Add(ui.Button("Observer: "+observer, p.nextObserver).Key(p.Input.Label(controls.NextObserver)).Hint("Whose rings apply, and whose view you get."))
	return page
}

func (p inMatchMenu) flipOverlay(n overlay.Number) {
	shown := p.match.overlays.Shown
	shown.Toggle(n)
	p.showOverlays(shown)
}

func (p inMatchMenu) flipAllOverlays() {
	if p.match.overlays.Shown == overlay.All {
		p.showOverlays(overlay.None)
	} else {
		p.showOverlays(overlay.All)
	}
}

func (p inMatchMenu) showOverlays(shown overlay.Set) {
	if p.match.overlays.Shown = shown; p.match.scene == nil {
		p.Settings.Overlays = shown.String()
	}
}

func (p inMatchMenu) nextObserver() {
	cl := p.match.Client
	if setup := cl.Setup(); !setup.Debug && setup.You != world.Nobody {
		p.Toasts.Say("This host lets only spectators watch as others")
		return
	}
	cl.NextObserver()
}

// chatLayer lays the chat over the arena.
type chatLayer struct {
	*chat.Chat
	match *liveMatch
	input *controls.Input
}

// update casts no vote with a D-pad that is working a panel, or by a button that the scoreboard hides.
func (l chatLayer) update(elapsed time.Duration, hasInput bool) {
	inPanel := l.input.Device == controls.Gamepad && (l.match.tuning || l.match.result != nil)
	l.Update(elapsed, hasInput && !inPanel, l.match.drawing.Scoreboard)
}

func (l chatLayer) height() float64          { return l.Height() }
func (l chatLayer) arrange(clear paint.Rect) { l.Arrange(clear) }
func (l chatLayer) draw(c *paint.Canvas)     { l.Draw(c) }
func (l chatLayer) items() []ui.Item         { return l.Items() }
