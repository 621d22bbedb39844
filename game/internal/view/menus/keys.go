package menus

import (
	"cmp"
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
)

// actionTitle names an action for a list. It is empty for the key of a weapon or an overlay that does not exist.
func actionTitle(action controls.Action) string {
	if n, ok := action.Overlay(); ok {
		if choice.Number(n) > choice.Last {
			return ""
		}
		return choice.Number(n).String()
	}
	if slot, ok := action.Weapon(); ok {
		if slot >= len(world.Arsenal()) {
			return ""
		}
		return ui.Capital(world.Arsenal()[slot].Spec().Name)
	}
	return action.Title()
}

// refreshKeys takes up what another window or tab has rebound.
func (m *Menus) refreshKeys() {
	m.Settings.RefreshKeys()
	m.Input.Bindings = controls.LoadBindings(m.Settings.Keys)
}

func (m *Menus) openKeys() {
	m.refreshKeys()
	m.Open(m.keysPage)
}

func (m *Menus) resetKeys() {
	m.refreshKeys()
	m.Input.Bindings, m.Settings.Keys = controls.LoadBindings(nil), nil
}

func (m *Menus) keysPage() ui.Page {
	page := ui.Page{Title: "Keys", Width: 480, Back: m.Back, Dense: true, Footer: ui.Row{
		ui.Button("Defaults", m.resetKeys),
		ui.Button("Done", m.Back),
	}}
	if action, missing := m.Input.Bindings.Missing(); missing {
		page.Add(ui.Problem(fmt.Sprintf("\"%s\" has no key.", action.Title())))
	}
	for action := range controls.Menu {
		title := actionTitle(action)
		if title == "" {
			continue
		}
		row := ui.Row{ui.Picture(0, func(c *paint.Canvas, r paint.Rect) { c.Label(title, r, ui.Plain) }).Share(1.4)}
		for slot, button := range m.Input.Bindings[action] {
			row = append(row, ui.Button(cmp.Or(button.Label(), "–"), func() { m.Open(m.bindPage(action, slot)) }))
		}
		page.Rows = append(page.Rows, row)
	}
	return page
}

// bindPage returns the page that waits for the button that is to go in a slot.
func (m *Menus) bindPage(action controls.Action, slot int) func() ui.Page {
	var refusal error
	bind := func(button controls.Button) {
		var remark string
		m.refreshKeys()
		if remark, refusal = m.Input.Bindings.Rebind(action, slot, button, actionTitle); refusal == nil {
			m.Settings.Keys = m.Input.Bindings.Changes()
			m.Toasts.Say(remark)
			m.Back()
		}
	}
	listen := func(in *controls.Input) {
		switch button, pressed := in.TakeBindable(); {
		case button == controls.Key(ebiten.KeyDelete) || button == controls.Key(ebiten.KeyBackspace):
			bind(0)
		case pressed:
			bind(button)
		}
	}
	return func() ui.Page {
		page := ui.Page{Title: actionTitle(action), Width: 400, Back: m.Back, Listen: listen, Footer: ui.Row{
			ui.Button("Left click", func() { bind(controls.MouseLeft) }),
			ui.Button("Clear", func() { bind(0) }),
			ui.Button("Cancel", m.Back).Primary(),
		}}
		page.Add(ui.Note("Press a key or a mouse button. Delete clears the slot, and Esc leaves it as it is."))
		if refusal != nil {
			page.Add(ui.Problem(ui.Sentence(refusal)))
		}
		return page
	}
}
