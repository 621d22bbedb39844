package view

import (
	"errors"
	"net/url"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/lobby"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/menus"
	"deadreckon/game/internal/view/tab"
	"deadreckon/net/transport"
)

// seat is how a guest came into the match.
type seat struct {
	address       dial.Address
	player        session.Player // as asked for, before the settings filled it in
	typed         dial.Address   // a name's default port, if that has failed and HTTPS is being tried
	firstFailure  error          // of that port
	kept          tab.Seat       // for a reload of the page
	inRoom        bool           // the server has named the room
	exitOnRefusal bool           // the command line asked to join
}

// roomMemory is what outlasts a match on a server of rooms.
type roomMemory struct {
	opened lobby.Opened // the last room that this window asked for
	invite bool         // show its link on getting in

	place, password string // of the last server that let the player in; all its rooms share the password
}

// joinMatch dials a host elsewhere.
func joinMatch(a *app, address dial.Address, player session.Player) *matchScreen {
	if player.Password == "" {
		player.Password, player.PlainPassword = address.Password, address.PlainPassword
	}
	if player.Password == "" && address.Room != "" && address.Place() == a.rooms.place {
		player.Password = a.rooms.password
	}
	a.settings.EnsureIdentity()
	player.Room = address.Room
	player.Token, player.Identity = address.Token(a.secret), address.Token(a.settings.Identity)
	kept := new(demo.Kept)
	s := &seat{address: address}
	redial := func() transport.Pipe { return s.address.Dial() } // the address gains a room once the server has chosen one
	m := showMatch(a, session.Join(redial, withProfile(a, player)), match.Default(), kept, kept.Record(demo.FromGuest))
	player.Memory = client.Memory{} // the Join page may offer this player to another host
	m.seat, s.player = s, player
	return m
}

// keptSeat returns the host that the page had joined before a reload, if any, and the player as they were there.
func (a *app) keptSeat(player session.Player) (dial.Address, session.Player, bool) {
	kept, ok := tab.KeptSeat()
	address, err := dial.Parse(kept.Address)
	player.Name, player.Password, player.Spectate, player.Memory.Admin = kept.Name, kept.Password, kept.Spectate, kept.Admin
	a.rooms.opened = lobby.Opened{Code: address.Room, Link: kept.Link}
	return address, player, ok && err == nil
}

// keepSeat notes a host that has let the player in: in the settings, and in the tab for a reload.
func (m *matchScreen) keepSeat() {
	cl, s := m.Client, m.seat
	if cl.Status != display.Playing {
		return
	}
	if code := cl.Room().Code; code != "" && (!s.inRoom || code != s.address.Room) {
		m.noteRoom(code)
	} else if !m.admitted && s.address.Room == "" {
		m.app.settings.AddRecent(s.address.String())
	}
	now := tab.Seat{Address: s.address.String(), Password: cl.Password(), Name: cl.Name(), Spectate: cl.Interest.Spectate, Admin: cl.Memory().Admin}
	if s.address.Room != "" {
		now.Link, now.Query = m.roomLink(), m.roomQuery()
	}
	if now != s.kept {
		s.kept = now
		tab.KeepSeat(now)
	}
}

// noteRoom follows getting into a server's room.
func (m *matchScreen) noteRoom(code room.Code) {
	a, s := m.app, m.seat
	s.inRoom, s.address.Room = true, code
	a.rooms.place, a.rooms.password = s.address.Place(), m.Client.Password()
	if !tab.InBrowser {
		a.settings.Server = s.address.Server().String()
	}
	if a.rooms.invite && a.rooms.opened.Code == code {
		a.rooms.invite = false
		m.openRoomInvite()
	}
}

func (m *matchScreen) openRoomInvite() {
	pages := &m.app.menus
	pages.Open(pages.RoomInvitePage(m.seat.address.Room, m.roomLink(), m.Client.Password()))
}

// roomLink returns the link by which the player came, unless only the server's own works for others.
func (m *matchScreen) roomLink() string {
	address := m.seat.address
	if address.IsLoopback() {
		if given, err := dial.Parse(m.app.rooms.opened.Link); err == nil && given.Room == address.Room {
			return given.Link()
		}
	}
	return address.Link()
}

// roomQuery returns the query with which this page opens the room.
func (m *matchScreen) roomQuery() string {
	address := m.seat.address
	query := url.Values{"room": {string(address.Room)}}
	if own, err := dial.ParseServer(tab.Server()); err != nil || own.Place() != address.Place() {
		query.Set("join", address.Server().String())
	}
	return query.Encode()
}

// leaveHost goes back to the Join page, which says why and is filled in for another try. For a room that has gone, it offers another.
func (m *matchScreen) leaveHost(why error) {
	a, s := m.app, m.seat
	if _, answered := errors.AsType[protocol.Goodbye](why); !answered && !m.admitted {
		if secure, other := s.address.OverHTTPS(); other {
			next := joinMatch(a, secure, s.player)
			next.seat.exitOnRefusal, next.seat.firstFailure = s.exitOnRefusal, why
			next.seat.typed, next.onFrame, next.overlays.Shown = s.address, m.onFrame, m.overlays.Shown
			return
		}
		if s.firstFailure != nil {
			s.address, why = s.typed, s.firstFailure
		}
	}
	if menus.IsGone(why) {
		tab.KeepSeat(tab.Seat{})
		a.toTitle(a.menus.GonePage(s.address.Server(), why))
		return
	}
	if s.exitOnRefusal && !m.admitted {
		a.exit = why
		return
	}
	if m.renamed {
		s.player.Name = ""
	}
	a.toTitle(a.menus.JoinPage(menus.JoinForm{Address: s.address.String(), Player: s.player, Failure: why}))
}
