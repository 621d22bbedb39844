package viewer

import (
	"fmt"

	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/tuner"
	"deadreckon/game/internal/view/ui"
	"deadreckon/net/reckon"
)

func (v *Viewer) page(title string) ui.Page {
	pages := v.program.Pages
	return ui.Page{Title: title, Width: 440, Dense: true, Back: pages.Back, Footer: ui.Row{ui.Button("Back", pages.Back).Primary()}}
}

// viewPage chooses whose screen is shown, and how.
func (v *Viewer) viewPage() ui.Page {
	page, pages := v.page("View"), v.program.Pages
	leaving := func(act func()) func() { return func() { pages.CloseAll(); act() } }
	if v.demo.Origin == demo.FromGuest {
		page.Add(ui.Note(ui.Sentence(demo.ErrNoTruth)))
	} else {
		who, _ := v.panes[0].replay.Title()
		page.Add(ui.Stepper("Watch as", who, v.watchNext), ui.Toggle("Side by side", len(v.panes) > 1, v.flipSideBySide))
		var sides ui.Row
		for side := range v.panes {
			label := [...][]string{{"Algorithm and network"}, {"First side", "Second side"}}[len(v.panes)-1][side]
			sides = append(sides, ui.Button(label, pages.Opener(func() ui.Page { return v.sidePage(label, side) })))
		}
		page.Rows = append(page.Rows, sides)
	}
	page.Add(ui.Toggle("Close up", v.zoomed, func() { v.zoomed = !v.zoomed }).Hint("Follow the player on show."), ui.Heading("Overlays"))
	for n := choice.Number(1); n <= choice.Last; n++ {
		if toggle := ui.Toggle(n.String(), v.Overlays.Has(n), func() { v.Overlays.Toggle(n) }); n%2 == 1 {
			page.Add(toggle)
		} else {
			page.Rows[len(page.Rows)-1] = append(page.Rows[len(page.Rows)-1], toggle)
		}
	}
	more := ui.Row{ui.Button("Scores", leaving(func() { v.scores = !v.scores }))}
	switch v.program.Input.Device {
	case controls.Gamepad: // it has no buttons to spare for these
		more = append(more, ui.Button("Reverse", leaving(v.flipReverse)), ui.Button("Step", leaving(func() { v.step(1) })))
	case controls.Keyboard, controls.Mouse:
		more = append(more, ui.Button("Keys", pages.Opener(v.keysPage)))
	}
	if v.save != nil {
		more = append(more, ui.Button("Save", v.save))
	}
	page.Rows = append(page.Rows, more)
	return page
}

// sidePage sets what one view is computed with.
func (v *Viewer) sidePage(title string, side int) ui.Page {
	page, view := v.page(title), v.views()[side]
	page.Add(ui.Stepper("Network", networkName(view), func(by int) { v.nextNetwork(side, by) }))
	page.Add(tuner.ReckoningRows(view.Config(v.demo, v.frame()), func(config reckon.Config) {
		v.change(side, func(view *demo.Viewpoint) { view.Reckon = &config })
	})...)
	page.Footer = append(ui.Row{ui.Button("As recorded", func() {
		v.change(side, func(view *demo.Viewpoint) { view.Reckon, view.Network, view.Rate = nil, nil, 0 })
	})}, page.Footer...)
	return page
}

func (v *Viewer) keysPage() ui.Page {
	page := v.page("Replay keys")
	add := func(key, does string) {
		page.Add(ui.Picture(16, func(c *paint.Canvas, r paint.Rect) {
			c.Label(key, r.CutLeft(90), strong)
			c.Label(does, r, lesser)
		}))
	}
	for _, s := range v.shortcuts() {
		if key := v.program.Input.Bindings[s.action].Label(); key != "" && s.does != "" {
			add(key, s.does)
		}
	}
	add(",", "Step back one tick")
	add(fmt.Sprint("1 to ", int(choice.Last)), "One overlay")
	add("Esc", "Close")
	return page
}

// Remark says what is unusual about the recording, if anything.
func (v *Viewer) Remark() string {
	switch d := v.demo; {
	case !d.Complete:
		return "This demo was cut short. It plays up to " + minutes(d.Length()) + "."
	case d.Scale < 1:
		return fmt.Sprintf("The trace is shrunk to %.0f%%, to fit the arena.", 100*d.Scale)
	}
	return ""
}
