package view

import (
	"cmp"
	"net"
	"strconv"
	"strings"

	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/ui"
	"deadreckon/net/transport"
)

// passwordLength is in characters, of up to four bytes each.
const passwordLength = protocol.MaxPassword / 4

func (a *app) nameField() ui.Widget {
	return ui.Field("Name", protocol.CleanName(""), &a.settings.Name, protocol.MaxName, nil)
}

func problemText(problem string) ui.Widget { return ui.Text(problem, plainText.In(paint.Warning)) }

// joinForm is what the Join page asks for.
type joinForm struct {
	address, password string
	spectate          bool
	problem           string
	locked            bool // the problem is the password
}

func (a *app) joinPage(form joinForm) func() ui.Page {
	join := func() {
		address, err := dial.Parse(form.address)
		if err != nil {
			form.problem = sentence(err)
			return
		}
		a.save()
		a.startGuest(address, session.Player{Password: form.password, Spectate: form.spectate})
	}
	return func() ui.Page {
		page := ui.Page{Title: "Join a match", Width: 480, Back: a.back, Footer: ui.Row{ui.Button("Back", a.back), ui.Button("Join", join).Primary()}}
		placeholder := "an address or a link"
		if inBrowser {
			placeholder = "this page's host, or a link"
		}
		if form.problem != "" {
			page.Add(problemText(form.problem))
		}
		address := ui.Field("Host", placeholder, &form.address, 300, join)
		password := ui.Field("Password", "if there is one", &form.password, protocol.MaxPassword, join).Secret()
		if form.locked {
			password = password.Primary()
		} else {
			address = address.Primary()
		}
		page.Add(
			address,
			password,
			a.nameField(),
			ui.Toggle("Only watch", form.spectate, func() { form.spectate = !form.spectate }),
		)
		if len(a.settings.Recent) > 0 {
			page.Add(ui.Heading("Recent"))
		}
		for _, address := range a.settings.Recent {
			page.Add(ui.Button(address, func() {
				form.address = address
				join()
			}))
		}
		return page
	}
}

func (a *app) hostPage() func() ui.Page {
	if a.options.Listen == nil {
		return func() ui.Page {
			page := ui.Page{Title: "Host a match", Width: 440, Back: a.back, Footer: ui.Row{ui.Button("Back", a.back).Primary()}}
			page.Add(
				ui.Text("A browser cannot take connections, so one of you needs the desktop game.", plainText),
				ui.Note("There, choose Host, or run \"deadreckon serve\". It gives a link that opens the match in everyone else's browser."),
			)
			return page
		}
	}
	var port, password, problem string
	open := true
	usualPort := strconv.Itoa(dial.DefaultPort)
	start := func() {
		machine := "127.0.0.1"
		if open {
			machine = ""
		}
		address := net.JoinHostPort(machine, cmp.Or(strings.TrimSpace(port), usualPort))
		if err := a.startSetUp(address, password, transport.Conditions{}); err != nil {
			problem = sentence(err)
		}
	}
	return func() ui.Page {
		page := ui.Page{Title: "Host a match", Width: 440, Back: a.back, Footer: ui.Row{
			ui.Button("Back", a.back),
			ui.Button("Start", start).Primary().Hint("You get a link to send to your friends, and bots give up their places as they join."),
		}}
		if problem != "" {
			page.Add(problemText(problem))
		}
		page.Add(a.setup().rows()...)
		page.Add(
			a.nameField(),
			ui.Field("Password", "none", &password, passwordLength, start),
			ui.Field("Port", usualPort, &port, 5, start).Hint("Friends beyond your router need it forwarded, for both UDP and TCP."),
			ui.Toggle("Open to the network", open, func() { open = !open }).Hint("Off, only this computer can join."),
		)
		return page
	}
}

func (a *app) invitePage() ui.Page {
	page := ui.Page{Title: "Invite", Width: 480, Back: a.back, Footer: ui.Row{ui.Button("Done", a.back).Primary()}}
	if a.match.listener.ServesBrowsers() {
		page.Add(ui.Note("Friends open a link in a browser, or give it to Join in the desktop game. Choose one to copy it."))
	} else {
		page.Add(ui.Note("Friends give a link to Join in the desktop game. Choose one to copy it. For browsers to join too, build the game with \"make build\"."))
	}
	for _, link := range a.match.listener.Links() {
		page.Add(ui.Button(link, func() {
			if controls.Copy(link) {
				a.toasts.say("Copied")
			} else {
				a.toasts.say("There is no clipboard to copy to; on Linux, install xclip")
			}
		}))
	}
	return page
}
