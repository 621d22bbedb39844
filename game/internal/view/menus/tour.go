package menus

import (
	"fmt"

	"deadreckon/game/internal/view/tour"
	"deadreckon/game/internal/view/ui"
)

// TourPage lists the scenes of the tour.
func (m *Menus) TourPage() ui.Page {
	page := ui.Page{Title: "The tour", Width: 440, Back: m.Back, Footer: ui.Row{
		ui.Button("Back", m.Back),
		ui.Button("Start", func() { m.Program.Lesson(0) }).Primary(),
	}}
	page.Add(ui.Note("How do you see where other players are, when all news of them is late? Nine short experiments, with you at the controls."))
	for i, lesson := range tour.Lessons() {
		page.Add(ui.Button(fmt.Sprintf("%d. %s", i+1, lesson.Title), func() { m.Program.Lesson(i) }))
	}
	return page
}
