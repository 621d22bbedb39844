package view

import (
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/menus"
	"deadreckon/game/internal/view/tab"
)

// seat is how a guest came into the match.
type seat struct {
	address       dial.Address
	player        session.Player // as asked for, before the settings filled it in
	kept          tab.Seat       // for a reload of the page
	exitOnRefusal bool           // the command line asked to join
}

// joinMatch dials a host elsewhere.
func joinMatch(a *app, address dial.Address, player session.Player) *matchScreen {
	if player.Password == "" {
		player.Password, player.PlainPassword = address.Password, address.PlainPassword
	}
	a.settings.EnsureIdentity()
	player.Token, player.Identity = address.Token(a.secret), address.Token(a.settings.Identity)
	kept := new(demo.Kept)
	m := showMatch(a, session.Join(address.Dial, withProfile(a, player)), match.Default(), kept, kept.Record(demo.FromGuest))
	player.Memory = client.Memory{} // the Join page may offer this player to another host
	m.seat = &seat{address: address, player: player}
	return m
}

// keptSeat returns the host that the page had joined before a reload, if any, and the player as they were there.
func keptSeat(player session.Player) (dial.Address, session.Player, bool) {
	kept, ok := tab.KeptSeat()
	address, err := dial.Parse(kept.Address)
	player.Name, player.Password, player.Spectate, player.Memory.Admin = kept.Name, kept.Password, kept.Spectate, kept.Admin
	return address, player, ok && err == nil
}

// keepSeat notes a host that has let the player in: among the recent ones, and in the tab for a reload.
func (m *matchScreen) keepSeat() {
	cl, s := m.Client, m.seat
	if cl.Status != display.Playing {
		return
	}
	if !m.admitted {
		m.app.settings.AddRecent(s.address.String())
	}
	now := tab.Seat{Address: s.address.String(), Password: cl.Password(), Name: cl.Name(), Spectate: cl.Interest.Spectate, Admin: cl.Memory().Admin}
	if now != s.kept {
		s.kept = now
		tab.KeepSeat(now)
	}
}

// leaveHost goes back to the Join page, which says why and is filled in for another try.
func (m *matchScreen) leaveHost(why error) {
	a, s := m.app, m.seat
	if s.exitOnRefusal && !m.admitted {
		a.exit = why
		return
	}
	if m.renamed {
		s.player.Name = ""
	}
	a.toTitle(a.menus.JoinPage(menus.JoinForm{Address: s.address.String(), Player: s.player, Failure: why}))
}
