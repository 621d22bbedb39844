package menus

import (
	"cmp"
	"errors"
	"net"
	"strconv"
	"strings"

	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/tab"
	"deadreckon/game/internal/view/ui"
)

// passwordLength is in characters, of up to four bytes each.
const passwordLength = room.MaxPassword / 4

func (m *Menus) hostPage() func() ui.Page {
	var port string
	var failure error
	password, open, noDebug := randomPassword(), true, false
	usualPort := strconv.Itoa(dial.DefaultPort)
	start := func() {
		machine := "127.0.0.1"
		if open {
			machine = ""
		}
		address := net.JoinHostPort(machine, cmp.Or(strings.TrimSpace(port), usualPort))
		failure = m.Program.Play(m.setup().match(), session.Player{Password: password}, Hosting{Address: address, NoDebug: noDebug})
	}
	return func() ui.Page {
		page := ui.Page{Title: "Host a match", Width: 520, Back: m.Back, Footer: ui.Row{
			ui.Button("Back", m.Back),
			ui.Button("Start", start).Primary().Hint("You get a link to send to your friends, and bots give up their places as they join."),
		}}
		if failure != nil {
			page.Add(ui.Problem(ui.Sentence(failure)))
		}
		other := ui.Button("Clear", func() { password = "" }).Hint("Then type a password of your own, or leave the match open to anyone.")
		if password == "" {
			other = ui.Button("Make up", func() { password = randomPassword() }).Hint("With no password, anyone who can reach this computer can join.")
		}
		page.Add(nameField(&m.Settings.Name, nil))
		page.Rows = append(page.Rows, ui.Row{
			ui.Field("Password", "none", &password, passwordLength, start).Share(5).Hint("The link that you copy carries it, or you can say it."), other,
		})
		page.Add(
			ui.Field("Port", usualPort, &port, 5, start).Hint("Friends beyond your router need it forwarded, for both UDP and TCP."),
			ui.Toggle("Open to the network", open, func() { open = !open }).Hint("Off, only this computer can join."),
			ui.Toggle("Hide true positions", noDebug, func() { noDebug = !noDebug }).Hint("As -no-debug: guests' overlays go without what would help a cheat."),
		)
		page.Add(m.matchRows()...)
		return page
	}
}

// Invitation is how others can reach one's own match.
type Invitation struct {
	Links          []string
	ServesBrowsers bool
	Warning        string // why some of them cannot
}

// InvitePage returns the page with the links to one's own match.
func (m *Menus) InvitePage(to Invitation, password string) func() ui.Page {
	withPassword := password
	return func() ui.Page {
		page := ui.Page{Title: "Invite", Width: 480, Back: m.Back, Footer: m.backOnly("Done")}
		if to.Warning != "" {
			page.Add(ui.Problem(ui.Sentence(errors.New(to.Warning))))
		}
		if to.ServesBrowsers {
			page.Add(ui.Note("Friends open a link in a browser, or give it to Join in the desktop game. Choose one to copy it."))
		} else {
			page.Add(ui.Note("Friends give a link to Join in the desktop game. Choose one to copy it. For browsers to join too, build the game with \"make build\"."))
		}
		for _, link := range to.Links {
			page.Add(ui.Button(link, func() { m.Copy(dial.WithPassword(link, withPassword), "the link") }))
		}
		if password != "" {
			page.Add(ui.Text("The password is "+password, ui.Plain))
			page.Add(ui.Toggle("Copy with the password", withPassword != "", func() {
				withPassword = ui.Next([]string{password, ""}, withPassword, 1)
			}))
		}
		return page
	}
}

// Copy puts text on the clipboard and says what it copied. Where it cannot, it shows the text on a page.
func (m *Menus) Copy(text, what string) {
	if controls.Copy(text) {
		m.Toasts.Say("Copied " + what)
		return
	}
	why := "There is no clipboard to copy to. On Linux, install xclip, xsel or wl-clipboard."
	if tab.InBrowser {
		why = "The browser refuses to copy."
	}
	m.Open(func() ui.Page {
		page := ui.Page{Title: "Not copied", Width: 520, Back: m.Back, Footer: m.backOnly("Done")}
		page.Add(ui.Note(why), ui.Text(text, ui.Plain))
		return page
	})
}
