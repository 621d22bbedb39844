package view

import (
	"cmp"
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/sound"
	"deadreckon/game/internal/view/ui"
)

func (a *app) settingsPage() ui.Page {
	s := a.settings
	page := ui.Page{Title: "Settings", Width: 440, Back: a.back, Footer: ui.Row{ui.Button("Done", a.back).Primary()}}
	page.Add(a.nameField())
	if a.match.role != backdrop {
		page.Add(ui.Note("A new name shows from your next match on."))
	}
	page.Add(
		ui.Slider("Volume", percent(s.Volume), []float64{0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1}, s.Volume, func(volume float64) {
			s.Volume = volume
			a.speaker.SetVolume(volume)
			a.speaker.Play(sound.Rifle, 0)
		}),
		ui.Toggle("Mute", a.muted, a.flipMute),
		ui.Toggle("Screen shake", s.Shake, func() { s.Shake = !s.Shake }),
		ui.Toggle("Full screen", ebiten.IsFullscreen(), a.flipFullscreen),
		ui.Button("Keys", a.opener(a.keysPage)),
	)
	return page
}

func (a *app) keysPage() ui.Page {
	page := ui.Page{Title: "Keys", Width: 480, Back: a.back, Dense: true, Footer: ui.Row{
		ui.Button("Defaults", func() { a.input.Bindings, a.settings.Keys = controls.LoadBindings(nil), nil }),
		ui.Button("Done", a.back),
	}}
	for action := range controls.Menu {
		row := ui.Row{ui.Picture(0, func(c *paint.Canvas, r paint.Rect) { c.Label(action.Title(), r, plainText) }).Share(1.4)}
		for slot, button := range a.input.Bindings[action] {
			row = append(row, ui.Button(cmp.Or(button.Label(), "–"), func() { a.capture = &capture{action, slot, time.Now()} }))
		}
		page.Rows = append(page.Rows, row)
	}
	return page
}

// capture waits for the button that is to go in a slot.
type capture struct {
	action controls.Action
	slot   int
	since  time.Time
}

// captureLimit lets someone out who has only a mouse, whose every button would be bound.
const captureLimit = 8 * time.Second

func (a *app) updateCapture() {
	waiting, in := a.capture, &a.input
	button, pressed := in.TakeAny()
	touched := in.TakePress(a.screen.Bounds()) != nil
	if !pressed {
		if touched || time.Since(waiting.since) > captureLimit {
			a.capture = nil
		}
		return
	}
	if button == controls.Key(ebiten.KeyDelete) || button == controls.Key(ebiten.KeyBackspace) {
		button = 0
	}
	if loser, taken := in.Bindings.Bind(waiting.action, waiting.slot, button); taken {
		a.toasts.say(fmt.Sprintf("%s is no longer \"%s\"", button.Label(), loser.Title()))
	}
	a.capture, a.settings.Keys = nil, in.Bindings.Changes()
	a.save()
}

func (a *app) drawCapture(c *paint.Canvas) {
	screen := a.screen.Bounds()
	c.Fill(screen, paint.Scrim)
	panel := paint.Around(screen.Center(), min(360, screen.W-2*margin), 110)
	c.Panel(panel)
	panel = panel.Inset(16, 16)
	c.Label(a.capture.action.Title(), panel.CutTop(34), paint.Style{Size: paint.Large, Color: paint.Ink, Font: paint.Bold, Align: paint.Center})
	c.Paragraph("Press a key or a mouse button.\nDelete clears, and Esc leaves it as it is.", panel, plainText.In(paint.Muted).Aligned(paint.Center))
}
