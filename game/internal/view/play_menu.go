package view

import (
	"cmp"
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
	flip := "Hide"
	if p.overlays.Shown&^p.required == choice.None {
		flip = "Bring back"
	}
	page := ui.Page{Title: "Overlays", Width: 420, Back: p.app.menus.Back, Footer: ui.Row{
		ui.Button(flip, p.flipOverlays).Key(p.app.input.Label(controls.AllOverlays)),
		ui.Button("Show all", func() { p.showOverlays(choice.All) }).EnabledIf(p.overlays.Shown != choice.All),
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

// flipOverlays turns the overlays off, or brings the same ones back. The saved choice stays.
func (p *play) flipOverlays() {
	a, free := p.app, p.overlays.Shown&^p.required
	if p.required != choice.None && free|p.hidden == choice.None {
		a.toasts.Say("This scene needs its overlays")
		return
	}
	p.overlays.Shown, p.hidden = free.Flip(cmp.Or(p.hidden, chosenOverlays(a)))
	if p.required == choice.None {
		a.settings.OverlaysOff = p.overlays.Shown == choice.None
	}
	if p.overlays.Shown == choice.None && a.input.Label(controls.AllOverlays) != "" {
		a.toasts.Say(a.input.Hints(does(controls.AllOverlays, "brings the overlays back")))
	} else {
		a.toasts.Dismiss()
	}
}

// showOverlays also saves the choice, unless a lesson made part of it.
func (p *play) showOverlays(shown choice.Set) {
	if p.overlays.Shown, p.hidden = shown, choice.None; p.required == choice.None {
		p.app.settings.Overlays, p.app.settings.OverlaysOff = shown.String(), false
	}
}

func (p *play) nextObserver() {
	if setup := p.Client.Setup; !setup.Debug && setup.You != world.Nobody {
		p.app.toasts.Say("This host lets only spectators watch as others")
		return
	}
	p.Client.NextObserver()
}
