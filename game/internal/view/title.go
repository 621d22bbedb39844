package view

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/ui"
)

func (a *app) titlePage() ui.Page {
	page := ui.Page{Width: 380}
	logoHeight := 128.0
	if a.screen.Bounds().H < 480 {
		logoHeight = 96
	}
	page.Add(
		ui.Picture(logoHeight, drawLogo),
		ui.Button("Play", a.play).Primary().Key(a.confirmKey()).Hint(a.setup().describe()),
	)
	page.Rows = append(page.Rows,
		ui.Row{
			ui.Button("Tour", a.opener(a.tourPage)).Hint("Learn dead reckoning in two minutes."),
			ui.Button("Set up", a.opener(a.setupPage)).Hint("Choose the mode, level, bots and network."),
		},
		ui.Row{
			ui.Button("Host", func() { a.open(a.hostPage()) }).Hint("Start a match that friends can join."),
			ui.Button("Join", func() { a.open(a.joinPage(joinForm{})) }).Hint("Join a friend's match."),
		},
	)
	last := ui.Row{ui.Button("Settings", a.opener(a.settingsPage)).Hint("Name, sound and keys.")}
	if !inBrowser {
		last = append(last, ui.Button("Quit", a.quit))
	}
	page.Rows = append(page.Rows, last)
	return page
}

func (a *app) quit() { a.exit = ebiten.Termination }

// drawLogo draws the name over the game's subject: a true path that turns, and a guess that runs on and glides back.
func drawLogo(c *paint.Canvas, r paint.Rect) {
	r.CutBottom(10)
	c.Label("The shooter that shows its netcode", r.CutBottom(20), lesserText.Aligned(paint.Center))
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

// icon is an avatar in its rings, for the window.
func icon(size int) image.Image {
	picture := image.NewRGBA(image.Rect(0, 0, size, size))
	half := float64(size) / 2
	for y := range size {
		for x := range size {
			distance := math.Hypot(float64(x)+0.5-half, float64(y)+0.5-half)
			within := func(share float64) float64 { return paint.Clamp(share*half - distance + 0.5) }
			picture.Set(x, y, paint.Orange.Mix(paint.Floor, within(0.82)).Mix(paint.Sky, within(0.45)).Fade(within(1)))
		}
	}
	return picture
}
