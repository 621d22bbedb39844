package menus

import (
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/sound"
	"deadreckon/game/internal/view/tab"
	"deadreckon/game/internal/view/ui"
)

// SettingsPage is the player's name, sound and keys.
func (m *Menus) SettingsPage() ui.Page {
	s := m.Settings
	page := ui.Page{Title: "Settings", Width: 440, Back: m.Back, Footer: m.backOnly("Done")}
	page.Add(nameField(&s.Name, nil))
	page.Rows = append(page.Rows, m.emblemRows()...)
	page.Add(
		ui.Slider("Volume", ui.Percent(s.Volume), []float64{0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1}, s.Volume, func(volume float64) {
			s.Volume = volume
			m.Speaker.SetVolume(volume)
			m.Speaker.Play(sound.Rifle, 0)
		}),
		ui.Toggle("Mute", m.Muted, m.flipMute),
		ui.Toggle("Screen shake", s.Shake, func() { s.Shake = !s.Shake }),
		ui.Toggle("Killcam", s.Killcam, func() { s.Killcam = !s.Killcam }).Hint("While you wait to respawn, show how you were hit."),
	)
	if tab.CanFullscreen() {
		page.Add(ui.Toggle("Full screen", tab.Fullscreen(), m.flipFullscreen))
	}
	page.Add(ui.Button("Keys", m.openKeys))
	if !tab.InBrowser {
		page.Add(m.serverButton())
	}
	return page
}

// WindowKeys acts on the keys that work in a menu as well as in play.
func (m *Menus) WindowKeys() {
	if m.Input.Pressed(controls.Mute) {
		m.flipMute()
		m.Toasts.Say("Sound " + ui.OnOff(!m.Muted))
	}
	if m.Input.Pressed(controls.Fullscreen) {
		m.flipFullscreen()
	}
}

func (m *Menus) flipMute() {
	m.Muted = !m.Muted
	m.Settings.Muted = m.Muted
	m.Speaker.SetMuted(m.Muted)
}

func (m *Menus) flipFullscreen() {
	if !tab.CanFullscreen() {
		m.Toasts.Say("This browser has no full screen")
		return
	}
	m.Settings.Fullscreen = !tab.Fullscreen()
	tab.SetFullscreen(m.Settings.Fullscreen)
}
