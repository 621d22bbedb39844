package view

import (
	"fmt"

	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
)

// baseMenu returns the rows that the page behind Esc always has, with one button of the screen's own.
func (p *play) baseMenu(own ui.Widget, leave string) ui.Page {
	pages, in := &p.app.menus, &p.app.input
	page := ui.Page{Title: "Menu", Width: 400, Back: pages.Back, Footer: ui.Row{ui.Button(leave, func() { p.app.toTitle() })}, Rows: []ui.Row{
		{ui.Button("Resume", pages.Back).Primary().Key(in.Label(controls.Menu))},
		{ui.Button("Overlays", pages.Opener(p.overlaysPage)), own},
		{ui.Button("Help", pages.Opener(pages.HelpPage)).Key(in.Label(controls.Help)), ui.Button("Settings", pages.Opener(pages.SettingsPage))},
	}}
	if quit := pages.Program.Quit; quit != nil {
		page.Footer = append(page.Footer, ui.Button("Quit", quit))
	}
	return page
}

func (p *play) overlaysPage() ui.Page {
	page := ui.Page{Title: "Overlays", Width: 420, Back: p.app.menus.Back, Footer: ui.Row{
		ui.Button("All or none", p.toggleAllOverlays),
		ui.Button("Done", p.app.menus.CloseAll),
	}}
	for n := choice.Number(1); n <= choice.Last; n++ {
		label := fmt.Sprintf("%d  %s", int(n), n)
		page.Add(ui.Toggle(label, p.overlays.Shown.Has(n), func() { p.toggleOverlay(n) }).Hint(n.Note()).EnabledIf(!p.required.Has(n)))
	}
	observer := "nobody"
	if id := p.Client.Observer; id != world.Nobody {
		observer = p.Client.Player(id).Name
	}
	page.Add(ui.Button("Observer: "+observer, p.nextObserver).Key(p.app.input.Label(controls.NextObserver)).Hint("Whose rings apply, and whose view you get."))
	return page
}

func (p *play) toggleOverlay(n choice.Number) {
	shown := p.overlays.Shown
	shown.Toggle(n)
	p.showOverlays(shown)
}

func (p *play) toggleAllOverlays() {
	if p.overlays.Shown == choice.All {
		p.showOverlays(choice.None)
	} else {
		p.showOverlays(choice.All)
	}
}

// showOverlays also saves the choice, unless a lesson made part of it.
func (p *play) showOverlays(shown choice.Set) {
	if p.overlays.Shown = shown; p.required == choice.None {
		p.app.settings.Overlays = shown.String()
	}
}

func (p *play) nextObserver() {
	if setup := p.Client.Setup; !setup.Debug && setup.You != world.Nobody {
		p.app.toasts.Say("This host lets only spectators watch as others")
		return
	}
	p.Client.NextObserver()
}
