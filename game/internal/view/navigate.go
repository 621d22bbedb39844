package view

import (
	"cmp"
	"errors"

	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/lobby"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/menus"
	"deadreckon/game/internal/view/tab"
	"deadreckon/game/internal/view/tour"
	"deadreckon/game/internal/view/ui"
)

// This file holds the ways from one screen to another.

// show closes the present screen and every menu, and puts next in their place.
func (a *app) show(next screen) {
	if a.screen != nil {
		a.screen.Close()
	}
	a.screen = next
	next.SetHidden(tab.Hidden())
	a.menus.CloseAll()
	a.toasts.Dismiss()
}

// begin shows the first screen, now that the window is up.
func (a *app) begin() error {
	o := a.options
	address, player, reloaded := a.keptSeat(o.guest())
	switch {
	case reloaded:
		a.followLink(address, player)
	case o.Join != nil:
		a.followLink(*o.Join, o.Player)
	case o.Player.Room != "":
		server, known := a.menus.Server()
		if !known {
			return errors.New("-room needs -join with its server, since Settings names none")
		}
		a.followLink(server.InRoom(o.Player.Room), o.Player)
	case o.Match != nil:
		m, err := hostMatch(a, *o.Match, o.Address, o.Player)
		if err != nil {
			return err
		}
		m.applyOptions()
	case o.Lesson != nil:
		t, err := startLesson(a, *o.Lesson)
		if err != nil {
			return err
		}
		t.applyOptions()
	default:
		if a.toTitle(); a.exit == nil && o.Replay != nil {
			if r := startReplay(a, *o.Replay); o.Overlays != nil {
				r.viewer.Overlays = *o.Overlays
			}
		}
	}
	return a.exit
}

// toTitle shows the title, and opens those pages above its own.
func (a *app) toTitle(pages ...func() ui.Page) {
	if a.exit = startTitle(a); a.exit == nil {
		for _, build := range pages {
			a.menus.Open(build)
		}
	}
}

// toLesson shows a scene of the tour, or past either end of it, the title.
func (a *app) toLesson(index int) {
	if index >= 0 && index < len(tour.Lessons()) {
		_, err := startLesson(a, index)
		a.toasts.Warn(err)
		return
	}
	if a.toTitle(); index > 0 {
		a.toasts.Tell("That was the tour. Every overlay and switch is there in a real match too.")
	}
}

// startSetUp hosts a match that the menus describe.
func (a *app) startSetUp(options match.Options, player session.Player, hosting menus.Hosting) error {
	options.Seed = a.newSeed()
	loaded, err := options.Load(player.Password, hosting.NoDebug)
	if err == nil {
		player.Seed = options.Seed
		_, err = hostMatch(a, loaded, hosting.Address, player)
	}
	return err
}

// startGuest joins the host that the menus name.
func (a *app) startGuest(address dial.Address, player session.Player) { joinMatch(a, address, player) }

// enterRoom joins a room that a server has just given.
func (a *app) enterRoom(server dial.Address, opened lobby.Opened, invite bool) {
	a.rooms.opened, a.rooms.invite = opened, invite
	joinMatch(a, server.InRoom(opened.Code), session.Player{})
}

// followLink joins the host that a link or the command line names. A page first asks a newcomer for a name, once.
func (a *app) followLink(address dial.Address, player session.Player) {
	join := func() {
		m := joinMatch(a, address, player)
		m.seat.exitOnRefusal = !tab.InBrowser
		m.applyOptions()
	}
	if tab.InBrowser && cmp.Or(player.Name, a.settings.Name) == "" && !a.settings.NameAsked {
		a.toTitle(a.menus.NamePage(join))
	} else {
		join()
	}
}

// followFragment joins with a password that was added to the open page's address.
func (a *app) followFragment() {
	fragment, changed := tab.TakeFragment()
	if !changed {
		return
	}
	if m, ok := uncovered(a.screen).(*matchScreen); ok && m.seat != nil && m.admitted {
		m.seat.kept = tab.Seat{} // the tab keeps a seat for one page address, so it must be kept anew
		return
	}
	address, err := dial.Parse(tab.Address())
	if a.options.Join != nil {
		address, err = *a.options.Join, nil
	} else if server, known := a.menus.Server(); known {
		address, err = server, nil
	}
	if address.Password, address.PlainPassword = dial.LinkPassword(fragment); err == nil && address.Password != "" {
		player := a.options.guest()
		player.Password = ""
		a.followLink(address, player)
	}
}
