package menus

import (
	"slices"

	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/ui"
)

const quickHint = "Join the fullest public room, or start one with bots."

// TitlePage is the first page.
func (m *Menus) TitlePage() ui.Page {
	page := ui.Page{Width: 380}
	logoHeight, low := 128.0, m.Screen.Bounds().H < 480
	if low {
		logoHeight = 96
	}
	page.Add(ui.Picture(logoHeight, drawLogo))
	tour := ui.Button("Tour", m.Opener(m.TourPage)).Hint("Learn dead reckoning in two minutes.")
	setUp := ui.Button("Set up", func() { m.reloadAndOpen(m.setupPage) }).Hint("Choose the mode, level, bots and network.")
	others := ui.Row{ui.Button("Join", func() { m.Open(m.JoinPage(JoinForm{})) }).Hint("Join a friend's match.")}
	if m.Program.CanHost {
		others = slices.Insert(others, 0, ui.Button("Host", func() { m.reloadAndOpen(m.hostPage()) }).Hint("Start a match on this computer that friends can join."))
	}
	if server, known := m.Server(); known {
		first := ui.Row{
			ui.Button("Quick play", func() { m.quickPlay(server) }).Primary().Key(m.Input.ConfirmLabel()).Hint(quickHint),
			ui.Button("Play with friends", func() { m.playWithFriends(server) }).Hint("A private room, with a link to send. " + m.setup().describe()),
		}
		if low {
			page.Rows = append(page.Rows, first)
		} else {
			page.Add(first...)
		}
		page.Rows = append(page.Rows, ui.Row{ui.Button("Play solo", m.play).Hint(m.setup().describe()), setUp}, slices.Insert(others, 0, tour))
	} else {
		page.Add(ui.Button("Play", m.play).Primary().Key(m.Input.ConfirmLabel()).Hint(m.setup().describe()))
		page.Rows = append(page.Rows, ui.Row{tour, setUp}, others)
	}
	last := ui.Row{
		ui.Button("Settings", m.Opener(m.SettingsPage)).Hint("Name, look, sound and keys."),
		ui.Button("Replays", m.Program.Replays).Hint("Watch your last round, or a saved demo."),
	}
	if m.Program.Quit != nil {
		last = append(last, ui.Button("Quit", m.Program.Quit))
	}
	page.Rows = append(page.Rows, last)
	return page
}

// drawLogo draws the name over the game's subject: a true path that turns, and a guess that runs on and glides back.
func drawLogo(c *paint.Canvas, r paint.Rect) {
	r.CutBottom(10)
	c.Label("The shooter that shows its netcode", r.CutBottom(20), ui.Lesser.Aligned(paint.Center))
	c.Label("DEADRECKON", r.CutBottom(44), paint.Style{Size: min(paint.Huge, r.W/8), Color: paint.Ink, Font: paint.Bold, Align: paint.Center})
	r = paint.Around(r.Center(), 250, r.H-8)
	at := func(x, y float64) paint.Vec { return paint.V(r.X+x*r.W, r.Y+y*r.H) }
	start, turn, guess, now := at(0, 0.9), at(0.45, 0.9), at(0.75, 0.9), at(0.95, 0.15)
	c.Streak(start, turn, 3, paint.Sky.Fade(0), paint.Sky)
	c.Line(turn, now, 3, paint.Sky)
	c.Dashes(turn, guess, 2, 9, paint.Orange)
	c.Dashes(guess, now, 2, 9, paint.Orange)
	c.Ring(guess, 5, 2, paint.Orange)
	c.Glow(now, 22, paint.Sky.Fade(0.4))
	c.Disc(now, 8, paint.Sky)
}
