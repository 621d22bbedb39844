package menus

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/lan"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/tab"
	"deadreckon/game/internal/view/ui"
)

// JoinForm is what the Join page starts with.
type JoinForm struct {
	Address string
	Player  session.Player // a name in it came from a link or a flag, and is not saved
	Failure error          // of the last try
}

const joinTitle = "Join a match"

var linkPassword = regexp.MustCompile(`[#?&]password=`)

type joinPage struct {
	*Menus
	JoinForm
	name   *string
	locked bool // the host wants another password
	public publicRooms

	lastHost           string // of the last try; the form's password belongs to it alone
	password, forOther string // what the field holds for that host, and for any other
}

// JoinPage returns the page that asks for a host.
func (m *Menus) JoinPage(form JoinForm) func() ui.Page {
	p := &joinPage{Menus: m, JoinForm: form, name: &m.Settings.Name, lastHost: form.Address}
	if form.Player.Name != "" {
		p.name = &p.Player.Name
	}
	if goodbye, _ := errors.AsType[protocol.Goodbye](form.Failure); goodbye.Reason == room.WrongPassword {
		p.locked, p.Player.Password, p.Player.PlainPassword = true, "", ""
	}
	if server, known := m.Server(); known { // a link would not fit the field
		if address, err := dial.Parse(form.Address); err == nil && address.Room != "" && server.InRoom(address.Room).String() == form.Address {
			p.Address = string(address.Room)
		}
	}
	p.password = p.Player.Password
	return p.build
}

// passwordField returns the password for the host that is named now. A link that brings its own needs no old one.
func (p *joinPage) passwordField() *string {
	if address, err := p.parse(); err == nil && address.String() == p.lastHost && address.Password == "" {
		return &p.password
	}
	return &p.forOther
}

// parse reads what is typed: a room's code, an address or a link.
func (p *joinPage) parse() (dial.Address, error) {
	server, known := p.Server()
	code, err := room.ParseCode(p.Address)
	switch typed := strings.TrimSpace(p.Address); {
	case err == nil && known:
		return server.InRoom(code), nil
	case err == nil && tab.InBrowser:
		return dial.Address{}, errors.New("this page has no server of rooms, so it needs the room's whole link")
	case err == nil:
		return dial.Address{}, errors.New("a code needs its server: choose that below, or give the room's whole link")
	case typed == "" && known:
		return server, nil
	case known && !strings.ContainsAny(typed, ".:/") && (room.LooksLikeCode(typed) || strings.Contains(typed, " ")):
		return dial.Address{}, err // more like a mistyped code than a machine's name
	}
	return dial.Parse(p.Address)
}

func (p *joinPage) join() {
	address, err := p.parse()
	if p.Failure = err; err == nil {
		p.Settings.NameAsked = true
		player := p.Player
		if typed := p.passwordField(); typed != &p.password || *typed != player.Password {
			player.Password, player.PlainPassword = *typed, ""
		}
		p.Program.Join(address, player)
	}
}

func (p *joinPage) build() ui.Page {
	page := ui.Page{Title: joinTitle, Width: 480, Back: p.Back, Footer: ui.Row{ui.Button("Back", p.Back), ui.Button("Join", p.join).Primary()}}
	label, placeholder := "Host", "an address or a link"
	server, hasRooms := p.Server()
	if hasRooms {
		label, placeholder = "Code", "a code or a link"
	} else if tab.InBrowser {
		placeholder = "this page's host, or a link"
	}
	if p.Failure != nil {
		page.Add(ui.Problem(ui.Sentence(p.Failure)))
	}
	address := ui.Field(label, placeholder, &p.Address, 600, p.join).SecretAfter(linkPassword)
	password := ui.Field("Password", "if there is one", p.passwordField(), room.MaxPassword, p.join).Secret()
	if p.locked {
		password = password.Primary()
	} else {
		address = address.Primary()
	}
	page.Add(
		address,
		password,
		nameField(p.name, nil),
		ui.Toggle("Only watch", p.Player.Spectate, func() { p.Player.Spectate = !p.Player.Spectate }),
	)
	if !tab.InBrowser {
		page.Add(p.serverButton())
	}
	if hasRooms {
		page.Add(p.roomRows(server)...)
	}
	if p.Program.Discover != nil {
		if p.discovery == nil {
			p.discovery = p.Program.Discover()
		}
		page.Add(ui.Heading("On this network"))
		hosts := p.discovery.Hosts()
		if len(hosts) == 0 {
			page.Add(ui.Note("No host has answered yet."))
		}
		for _, host := range hosts {
			page.Add(p.hostButton(describeHost(host), host.Address))
		}
	}
	if len(p.Settings.Recent) > 0 {
		page.Add(ui.Heading("Recent"))
	}
	for _, recent := range p.Settings.Recent {
		if address, err := dial.Parse(recent); err == nil {
			page.Add(p.hostButton(address.Label(), recent))
		}
	}
	return page
}

// StopDiscovery stops asking the local network for hosts, unless the Join page is showing.
func (m *Menus) StopDiscovery() {
	if m.discovery != nil && m.Top().Title() != joinTitle {
		m.discovery.Close()
		m.discovery = nil
	}
}

func describeHost(h lan.Host) string {
	text := fmt.Sprintf("%s: %s on %s, %d/%d", h.Name, h.Mode, h.Level, h.Players, h.Places)
	if h.Locked {
		text += ", password"
	}
	return text
}

func (p *joinPage) hostButton(label, address string) ui.Widget {
	return ui.Button(label, func() {
		p.Address = address
		p.join()
	})
}

func nameField(name *string, submit func()) ui.Widget {
	return ui.Field("Name", room.CleanName(""), name, room.MaxName, submit)
}

// NamePage returns the page that asks a newcomer for a name, and then calls join.
func (m *Menus) NamePage(join func()) func() ui.Page {
	done := func() {
		m.Settings.NameAsked = true
		join()
	}
	return func() ui.Page {
		page := ui.Page{Title: "Your name", Width: 440, Back: m.Back, Footer: ui.Row{ui.Button("Join", done).Primary()}}
		page.Add(
			ui.Note("What should the others call you? You can change it later, in Settings."),
			nameField(&m.Settings.Name, done).Primary(),
		)
		page.Rows = append(page.Rows, m.emblemRows()...)
		return page
	}
}
