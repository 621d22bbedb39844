package view

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/sound"
	"deadreckon/game/internal/view/tour"
	"deadreckon/game/internal/view/ui"
)

// tourPage lists the scenes.
func (a *app) tourPage() ui.Page {
	page := ui.Page{Title: "The tour", Width: 440, Back: a.back, Footer: ui.Row{
		ui.Button("Back", a.back),
		ui.Button("Start", func() { a.turnTo(0) }).Primary(),
	}}
	page.Add(ui.Note("How do you see where other players are, when all news of them is late? Eight short experiments, with you at the controls."))
	for i, lesson := range tour.Lessons() {
		page.Add(ui.Button(fmt.Sprintf("%d. %s", i+1, lesson.Title), func() { a.turnTo(i) }))
	}
	return page
}

// turnTo opens a scene, or past either end of the tour, the title.
func (a *app) turnTo(lesson int) {
	if lesson >= 0 && lesson < len(tour.Lessons()) {
		a.try(a.startLesson(lesson))
		return
	}
	if a.toTitle(); lesson > 0 {
		a.toasts.tell("That was the tour. Every overlay and switch is there in a real match too.")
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

func (a *app) tourCard() ui.Page {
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
	page := ui.Page{Title: fmt.Sprintf("%d/%d  %s", m.lesson+1, count, scene.Title), Footer: ui.Row{
		ui.Button("Back", func() { a.turnTo(m.lesson - 1) }),
		next.Key(a.confirmKey()).Share(1.6),
	}}
	text, line := paint.Style{Size: paint.Body, Color: paint.Ink}, float64(lineHeight)
	if a.screen.Compact() {
		text.Size, line = 12, 16
	}
	readings := scene.Readings()
	page.Add(
		ui.Text(scene.Text, text),
		ui.Text(scene.Task, text.In(paint.Warning)),
		ui.Toggle(label, scene.On, scene.Flip),
		ui.Picture(float64(len(readings)+1)*line+6, func(c *paint.Canvas, r paint.Rect) { drawReadings(c, r, line, scene, readings) }),
	)
	return page
}

// drawReadings draws the figures in a column for each side of the switch, under a meter of how far it has been tried.
func drawReadings(c *paint.Canvas, r paint.Rect, line float64, scene *tour.Scene, readings []tour.Reading) {
	const column = 56
	head := r.CutTop(line + 6)
	for _, on := range []bool{true, false} {
		cell, style, color := head.CutRight(column), lesserText.Aligned(paint.Right), paint.Accent
		cell.CutLeft(10)
		if on == scene.On {
			style.Color, style.Font = paint.Ink, paint.Bold
		}
		if scene.Progress(on) == 1 {
			color = paint.Good
		}
		c.Meter(cell.CutBottom(6).Inset(0, 1), scene.Progress(on), color)
		c.Label(onOff(on), cell, style)
	}
	c.Label("Your own figures", head, lesserText.In(paint.Faint))
	for _, reading := range readings {
		drawColumns(c, r.CutTop(line), column, lesserText, plainText, reading.Label, reading.Off, reading.On)
	}
}
