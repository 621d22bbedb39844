package view

import (
	"fmt"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/overlay"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
)

// matchMenu is the page behind Esc.
func (a *app) matchMenu() ui.Page {
	m, cl := a.match, a.match.Client
	page := ui.Page{Title: "Menu", Width: 400, Back: a.back}
	joined := cl.Status() == client.Playing
	page.Add(ui.Button("Resume", a.back).Primary().Key(a.input.Label(controls.Menu)))
	second := ui.Button("Tuning", func() {
		m.tuning = true
		a.closePages()
	}).Key(a.input.Label(controls.Tuning)).EnabledIf(joined)
	if m.scene != nil {
		second = ui.Button("Scenes", a.opener(a.tourPage))
	}
	page.Rows = append(page.Rows,
		ui.Row{ui.Button("Overlays", a.opener(a.overlaysPage)), second},
		ui.Row{ui.Button("Help", a.opener(a.helpPage)).Key(a.input.Label(controls.Help)), ui.Button("Settings", a.opener(a.settingsPage))},
	)
	if m.listener != nil {
		page.Add(ui.Button("Invite", a.opener(a.invitePage)))
	}
	if m.scene == nil && m.playback == nil {
		interest := cl.Interest()
		page.Add(ui.Toggle("Spectate", interest.Spectate, func() {
			interest.Spectate = !interest.Spectate
			cl.SetInterest(interest)
		}).EnabledIf(joined))
	}
	leave := "Leave"
	if m.listener != nil {
		leave = "End the match"
	}
	page.Footer = ui.Row{ui.Button(leave, func() { a.toTitle() })}
	if !inBrowser {
		page.Footer = append(page.Footer, ui.Button("Quit", a.quit))
	}
	return page
}

var overlayNotes = [overlay.Last]string{
	"True paths against reckoned ones.",
	"The observer's thresholds by distance, and the level's regions.",
	"Where each update was sent, and why.",
	"Error, updates, bytes, round trip and loss.",
	"The scripts' cost against their budget. Click an entity to inspect it.",
	"One avatar under every algorithm at once.",
}

func (a *app) overlaysPage() ui.Page {
	m, cl := a.match, a.match.Client
	page := ui.Page{Title: "Overlays", Width: 420, Back: a.back, Footer: ui.Row{
		ui.Button("All or none", a.flipAllOverlays),
		ui.Button("Done", a.closePages),
	}}
	for i, note := range overlayNotes {
		n := overlay.Traces + overlay.Number(i)
		label := fmt.Sprintf("%d  %s", n, (controls.Overlay1 + controls.Action(i)).Title())
		page.Add(ui.Toggle(label, m.overlays.Shown.Has(n), func() { a.flipOverlay(n) }).Hint(note).EnabledIf(!m.required.Has(n)))
	}
	observer := "nobody"
	if id, _ := cl.Observer(); id != world.Nobody {
		observer = cl.Player(id).Name
	}
	page.Add(ui.Button("Observer: "+observer, a.nextObserver).Key(a.input.Label(controls.NextObserver)).Hint("Whose rings apply, and whose view you get."))
	return page
}

// confirmKey names the button that chooses in a menu, on the device in use.
func (a *app) confirmKey() string {
	switch a.input.Device {
	case controls.Touchscreen:
		return ""
	case controls.Gamepad:
		return controls.PadA.Label()
	}
	return "Enter"
}
