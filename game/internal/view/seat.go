package view

import (
	"cmp"
	"slices"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/menus"
	"deadreckon/game/internal/view/tab"
)

// seat is how the player came into the present match.
type seat struct {
	address       dial.Address   // of the host, for a guest
	player        session.Player // as asked for, before the settings filled it in
	savedName     string         // the settings' name when it was last looked at
	kept          tab.Seat
	exitOnRefusal bool // the command line asked to join
	admitted      bool
	greeted       bool
}

// complete fills in what the settings say of the player.
func (a *app) complete(player session.Player) session.Player {
	player.Name, player.Emblem = cmp.Or(player.Name, a.settings.Name), a.menus.Emblem()
	player.Memory.Muted = converted[room.PersonID](a.settings.MutedPeople)
	return player
}

func converted[To, From ~string](texts []From) (all []To) {
	for _, text := range texts {
		all = append(all, To(text))
	}
	return all
}

func (a *app) startGuest(address dial.Address, player session.Player) {
	if player.Password == "" {
		player.Password, player.PlainPassword = address.Password, address.PlainPassword
	}
	a.settings.Identify()
	player.Token, player.Identity = address.Token(a.secret), address.Token(a.settings.Identity)
	a.replace(a.newMatch(session.Join(address.Dial, a.complete(player)), guest))
	player.Memory = client.Memory{} // Join may offer this player to another host
	a.seat.address, a.seat.player = address, player
}

// followLink joins the host that a link or the command line names. A page first asks a newcomer for a name, once.
func (a *app) followLink(address dial.Address, player session.Player) {
	join := func() {
		a.startGuest(address, player)
		a.seat.exitOnRefusal = !tab.InBrowser
		a.applyOptions()
	}
	if tab.InBrowser && cmp.Or(player.Name, a.settings.Name) == "" && !a.settings.NameAsked {
		a.toTitle(a.menus.NamePage(join))
	} else {
		join()
	}
}

// rejoin takes the seat that the page had before a reload, if it had one.
func (a *app) rejoin() bool {
	kept, ok := tab.KeptSeat()
	address, err := dial.Parse(kept.Address)
	if !ok || err != nil {
		return false
	}
	player := a.options.guest()
	player.Name, player.Password, player.Spectate = kept.Name, kept.Password, kept.Spectate
	player.Memory.Admin = kept.Admin
	a.followLink(address, player)
	return true
}

// followFragment joins with a password that was added to the open page's address.
func (a *app) followFragment() {
	fragment, changed := tab.TakeFragment()
	if !changed {
		return
	}
	a.seat.kept = tab.Seat{} // a seat is kept for one address
	address, err := dial.Parse(tab.Address())
	if a.options.Join != nil {
		address, err = *a.options.Join, nil
	}
	address.Password, address.PlainPassword = dial.LinkPassword(fragment)
	if err == nil && address.Password != "" && (a.match.role != guest || !a.seat.admitted) {
		player := a.options.guest()
		player.Password = ""
		a.followLink(address, player)
	}
}

// followClient acts on being let in, refused or cut off for good.
func (a *app) followClient() {
	m, s := a.match, &a.seat
	status := m.Client.Status()
	if status == client.Failed && s.admitted {
		a.input.Interrupt()
	}
	switch {
	case m.role == backdrop:
	case status == client.Playing:
		if !s.admitted && m.role == guest {
			a.settings.Remember(s.address.String())
		}
		if s.admitted = true; !s.greeted && !m.Client.Round().Over {
			s.greeted = true
			a.greet()
		}
		a.followProfile()
	case status != client.Failed:
	case s.exitOnRefusal && !s.admitted:
		a.exit = m.Client.Err()
	case m.role == guest:
		a.toTitle(a.menus.JoinPage(menus.JoinForm{Address: s.address.String(), Player: s.player, Failure: m.Client.Err()}))
	default:
		a.toTitle()
		a.toasts.Warn(m.Client.Err())
	}
}

// followProfile tells the host of a new emblem, and of a new name once it is typed in full. It keeps the mutes, and a guest's seat, for a reload.
func (a *app) followProfile() {
	cl, s := a.match.Client, &a.seat
	cl.SetEmblem(a.menus.Emblem())
	if name := a.settings.Name; name != s.savedName && !a.menus.Top().Editing() {
		s.savedName, s.player.Name = name, ""
		cl.Rename(name)
	}
	memory := cl.Memory()
	if !slices.EqualFunc(memory.Muted, a.settings.MutedPeople, func(id room.PersonID, saved string) bool { return string(id) == saved }) {
		a.settings.MutedPeople = converted[string](memory.Muted)
	}
	if a.match.role != guest {
		return
	}
	kept := tab.Seat{Address: s.kept.Address, Password: cl.Password(), Name: cl.Name(), Spectate: cl.Interest().Spectate, Admin: memory.Admin}
	if kept != s.kept || kept.Address == "" {
		kept.Address = s.address.String()
		s.kept = kept
		tab.KeepSeat(kept)
	}
}
