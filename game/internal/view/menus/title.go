package menus

import (
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/ui"
)

// TitlePage is the first page.
func (m *Menus) TitlePage() ui.Page {
	page := ui.Page{Width: 380}
	logoHeight := 128.0
	if m.Screen.Bounds().H < 480 {
		logoHeight = 96
	}
	page.Add(
		ui.Picture(logoHeight, drawLogo),
		ui.Button("Play", m.play).Primary().Key(m.Input.ConfirmLabel()).Hint(m.setup().describe()),
	)
	page.Rows = append(page.Rows,
		ui.Row{
			ui.Button("Tour", m.Opener(m.TourPage)).Hint("Learn dead reckoning in two minutes."),
			ui.Button("Set up", func() { m.reloadAndOpen(m.setupPage) }).Hint("Choose the mode, level, bots and network."),
		},
		ui.Row{
			ui.Button("Host", func() { m.reloadAndOpen(m.hostPage()) }).Hint("Start a match that friends can join."),
			ui.Button("Join", func() { m.Open(m.JoinPage(JoinForm{})) }).Hint("Join a friend's match."),
		},
	)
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
