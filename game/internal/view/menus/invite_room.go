package menus

import (
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/ui"
)

// RoomInvitePage returns the page with a room's code, link and QR code.
func (m *Menus) RoomInvitePage(code room.Code, link, password string) func() ui.Page {
	whole := dial.WithPassword(link, password)
	picture, nameless := ui.NewQR(whole), m.Settings.Name == ""
	return func() ui.Page {
		const margins = 180 // what the title, the code and the buttons take of a low screen
		screen := m.Screen.Bounds()
		page := ui.Page{Title: "Invite friends", Width: 460, Back: m.Back}
		page.Footer = ui.Row{ui.Button("Copy link", func() { m.Copy(whole, "the link") }).InGesture().Primary()}
		if controls.CanShare() {
			page.Footer = append(page.Footer, ui.Button("Share", func() { controls.Share("Play Deadreckon with me", whole) }).InGesture())
		}
		page.Footer = append(page.Footer, ui.Button("Play", m.CloseAll))

		large := paint.Style{Size: paint.Large, Color: paint.Accent, Font: paint.Bold, Align: paint.Center}
		large.Size *= min(1, (screen.W-60)/large.Width(string(code)))
		advice := "Friends open the link, scan the picture, or give the code to Join."
		if password != "" {
			advice += " The code needs the password too: " + password
		}
		page.Add(ui.Text(string(code), large))
		if screen.H < 480 && screen.W > screen.H {
			page.Width = 620
			page.Rows = append(page.Rows, ui.Row{picture.Widget(screen.H - margins - 16), ui.Text("\n"+link+"\n\n"+advice, ui.Plain).Share(1.5)})
		} else {
			page.Add(picture.Widget(min(240, screen.H-2*margins+40)), ui.Text(link, ui.Plain.Aligned(paint.Center)), ui.Note(advice))
		}
		if nameless {
			page.Add(nameField(&m.Settings.Name, nil))
		}
		return page
	}
}
