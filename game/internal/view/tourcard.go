package view

import (
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/sound"
	"deadreckon/game/internal/view/tour"
	"deadreckon/game/internal/view/ui"
)

// tourPage lists the scenes.
func (a *app) tourPage() ui.Page {
	page := ui.Page{Title: "The tour", Width: 440, Back: a.menus.Back, Footer: ui.Row{
		ui.Button("Back", a.menus.Back),
		ui.Button("Start", func() { a.turnTo(0) }).Primary(),
	}}
	page.Add(ui.Note("How do you see where other players are, when all news of them is late? Nine short experiments, with you at the controls."))
	for i, lesson := range tour.Lessons() {
		page.Add(ui.Button(fmt.Sprintf("%d. %s", i+1, lesson.Title), func() { a.turnTo(i) }))
	}
	return page
}

// turnTo opens a scene, or past either end of the tour, the title.
func (a *app) turnTo(lesson int) {
	if lesson >= 0 && lesson < len(tour.Lessons()) {
		a.toasts.Warn(a.startLesson(lesson))
		return
	}
	if a.toTitle(); lesson > 0 {
		a.toasts.Tell("That was the tour. Every overlay and switch is there in a real match too.")
	}
}

func (a *app) tourKeys() {
	switch m, in := a.match, &a.input; {
	case m.scene == nil: // a button on the card has ended the tour
	case in.Pressed(controls.Use):
		a.speaker.Play(sound.Click, 0)
		m.scene.Flip()
	case in.Take(controls.Key(ebiten.KeyEnter), controls.Key(ebiten.KeyNumpadEnter), controls.PadA):
		a.turnTo(m.lesson + 1)
	case in.Take(controls.Key(ebiten.KeyBackspace), controls.PadB):
		a.turnTo(m.lesson - 1)
	}
}

// tourCard returns the card of the scene. Its figures are never cut off: in too little
// room they take the explanation's place once there are any, and that moves behind a button.
func (a *app) tourCard(room paint.Rect) ui.Page {
	m, scene := a.match, a.match.scene
	count := len(tour.Lessons())
	next := ui.Button("Next", func() { a.turnTo(m.lesson + 1) })
	if m.lesson == count-1 {
		next = ui.Button("Finish", func() { a.turnTo(count) })
	}
	if scene.Done() {
		next = next.Primary()
	}
	label := scene.Switch
	if key := a.input.Label(controls.Use); key != "" {
		label += " (" + key + ")"
	}
	page := ui.Page{Title: fmt.Sprintf("%d/%d  %s", m.lesson+1, count, scene.Title), Dense: true, Footer: ui.Row{
		ui.Button("Back", func() { a.turnTo(m.lesson - 1) }),
		next.Key(a.input.ConfirmLabel()).Share(1.6),
	}}
	if (paint.Style{Size: paint.Body, Font: paint.Bold}).Width(page.Title) > room.W-3*ui.Margin {
		page.Title = scene.Title
	}
	text, line := paint.Style{Size: paint.Body, Color: paint.Ink}, float64(ui.LineHeight)
	if a.screen.Compact() {
		text.Size, line = 12, 16
	}
	readings := scene.Readings()
	why, task, flip := ui.Text(scene.Text, text), ui.Text(scene.Task, text.In(paint.Warning)), ui.Toggle(label, scene.On, scene.Flip)
	figures := ui.Picture(float64(len(readings)+1)*line+6, func(c *paint.Canvas, r paint.Rect) { drawReadings(c, r, line, scene, readings) })
	fits := func(widgets ...ui.Widget) bool {
		page.Rows = nil
		page.Add(widgets...)
		return page.Height(room.W) <= room.H
	}
	if fits(why, task, flip, figures) {
		return page
	}
	page.Footer = slices.Insert(page.Footer, 1, ui.Button("Why?", a.menus.Opener(func() ui.Page {
		return ui.Page{Title: scene.Title, Width: 440, Back: a.menus.Back, Footer: ui.Row{ui.Button("Done", a.menus.Back)},
			Rows: []ui.Row{{ui.Text(scene.Text, ui.Plain)}, {ui.Text(scene.Task, ui.Plain.In(paint.Warning))}}}
	})))
	begun := scene.On || scene.Progress(false) > 0 || scene.Progress(true) > 0
	if (begun || !fits(why, task, flip)) && !fits(task, flip, figures) {
		fits(flip, figures)
	}
	return page
}

// drawReadings draws the figures in a column for each side of the switch, under a meter of how far it has been tried.
func drawReadings(c *paint.Canvas, r paint.Rect, line float64, scene *tour.Scene, readings []tour.Reading) {
	const column = 56
	head := r.CutTop(line + 6)
	for _, on := range []bool{true, false} {
		cell, style, color := head.CutRight(column), ui.Lesser.Aligned(paint.Right), paint.Accent
		cell.CutLeft(10)
		if on == scene.On {
			style.Color, style.Font = paint.Ink, paint.Bold
		}
		if scene.Progress(on) == 1 {
			color = paint.Good
		}
		c.Meter(cell.CutBottom(6).Inset(0, 1), scene.Progress(on), color)
		c.Label(ui.OnOff(on), cell, style)
	}
	c.Label("Your own figures", head, ui.Lesser.In(paint.Faint))
	for _, reading := range readings {
		row := r.CutTop(line)
		c.Label(reading.On, row.CutRight(column), ui.Plain.Aligned(paint.Right))
		c.Label(reading.Off, row.CutRight(column), ui.Plain.Aligned(paint.Right))
		c.Label(reading.Label, row, ui.Lesser)
	}
}
