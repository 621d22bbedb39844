package view

import (
	"fmt"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/probe"
	"deadreckon/game/internal/view/sound"
	"deadreckon/game/internal/view/tour"
	"deadreckon/game/internal/view/tuner"
	"deadreckon/game/internal/view/ui"
)

// tourScreen is one scene of the tour: a small match, with the lesson's card beside it.
type tourScreen struct {
	play
	scene *tour.Scene
	index int // of the lesson
}

func startLesson(a *app, index int) (*tourScreen, error) {
	scene := tour.Open(index)
	shown, err := choice.Parse(scene.Overlays)
	if err != nil {
		return nil, err
	}
	loaded, err := scene.Load()
	if err != nil {
		return nil, err
	}
	s, err := session.Host(loaded.Host, withProfile(a, session.Player{Seed: a.newSeed()}))
	if err != nil {
		return nil, err
	}
	t := &tourScreen{play: newPlay(a, s, shown), scene: scene, index: index}
	t.asked, t.required, t.greeted = scene.Reckoning, shown, index > 0
	a.show(t)
	return t, nil
}

func (t *tourScreen) next()     { t.app.toLesson(t.index + 1) }
func (t *tourScreen) previous() { t.app.toLesson(t.index - 1) }

func (t *tourScreen) update(elapsed time.Duration, hasInput bool) {
	if t.chat.Update(elapsed, hasInput, t.drawing.Scoreboard); hasInput {
		if t.updateCard(); t.app.screen != t {
			return
		}
	}
	t.run(elapsed, hasInput, t.perform)
	t.scene.Update(tour.Stage{Client: t.Client, SetNetwork: t.SetConditions, HostTotals: t.Server.Totals})
	t.followStatus(t.leaveWithWarning)
}

func (t *tourScreen) updateCard() {
	in := &t.app.input
	t.buttons.update(in)
	switch t.side.Update(in, ui.Pointers); {
	case t.app.screen != t: // a button on the card has left the scene
	case in.Pressed(controls.Use):
		t.app.speaker.Play(sound.Click, 0)
		t.scene.Flip()
	case in.Take(controls.Key(ebiten.KeyEnter), controls.Key(ebiten.KeyNumpadEnter), controls.PadA):
		t.next()
	case in.Take(controls.Key(ebiten.KeyBackspace), controls.PadB):
		t.previous()
	}
}

func (t *tourScreen) perform(action controls.Action) {
	switch pages := &t.app.menus; {
	case action == controls.Menu:
		pages.Open(func() ui.Page { return t.baseMenu(ui.Button("Scenes", pages.Opener(pages.TourPage)), "Leave") })
	case action == controls.Tuning || tuner.Handles(action):
		t.app.toasts.Say("In the tour, the card's switch changes the match")
	default:
		t.play.perform(action)
	}
}

func (t *tourScreen) arrange() paint.Rect {
	window := t.app.window.Bounds()
	if t.arrangeField(t.dock(t.card(sideRoom(window)), window)); t.app.input.Device == controls.Touchscreen {
		t.placeTouchControls(0, nil)
	}
	t.arrangeArena(!t.scene.Dimmed)
	t.arrangeMessages()
	return t.freeArea
}

func (t *tourScreen) draw(c *paint.Canvas) {
	t.drawArena(c)
	t.overlays.Draw(c, t.view.Viewport())
	if t.side.Draw(c); !t.app.menus.Showing() {
		t.drawControls(c)
		t.drawChat(c)
	}
}

func (t *tourScreen) describe(s *probe.State) {
	s.Scene, s.Lesson, s.Tried, s.Done = "tour", t.scene.Name, t.scene.Progress(t.scene.On) == 1, t.scene.Done()
	t.describeWith(s, t.side.Items())
}

// card returns the card of the scene. Its figures are never cut off: in too little
// room they take the explanation's place once there are any, and that moves behind a button.
func (t *tourScreen) card(room paint.Rect) ui.Page {
	a, scene := t.app, t.scene
	count := len(tour.Lessons())
	next := ui.Button("Next", t.next)
	if t.index == count-1 {
		next = ui.Button("Finish", t.next)
	}
	if scene.Done() {
		next = next.Primary()
	}
	label := scene.Switch
	if key := a.input.Label(controls.Use); key != "" {
		label += " (" + key + ")"
	}
	page := ui.Page{Title: fmt.Sprintf("%d/%d  %s", t.index+1, count, scene.Title), Dense: true, Footer: ui.Row{
		ui.Button("Back", t.previous),
		next.Key(a.input.ConfirmLabel()).Share(1.6),
	}}
	if (paint.Style{Size: paint.Body, Font: paint.Bold}).Width(page.Title) > room.W-3*ui.Margin {
		page.Title = scene.Title
	}
	text, line := paint.Style{Size: paint.Body, Color: paint.Ink}, float64(ui.LineHeight)
	if a.window.Compact() {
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
