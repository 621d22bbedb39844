package menus

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/lobby"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/mod"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/tab"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
)

// This file holds the pages that ask a server for a room.

// Server returns the server of rooms, if one is known. A page keeps to its own.
func (m *Menus) Server() (dial.Address, bool) {
	typed := m.UsualServer
	if !tab.InBrowser {
		typed = cmp.Or(m.Settings.Server, typed)
	}
	if typed == "" {
		return dial.Address{}, false
	}
	server, err := dial.ParseServer(typed)
	return server, err == nil
}

// serverButton opens the page on which a desktop chooses its server of rooms.
func (m *Menus) serverButton() ui.Widget {
	label := "Choose a server of rooms"
	if server, ok := m.Server(); ok {
		label = "Server: " + server.Label()
	}
	return ui.Button(label, func() { m.Open(m.serverPage()) }).Hint("For Quick play, Play with friends and rooms' codes.")
}

func (m *Menus) serverPage() func() ui.Page {
	typed := m.Settings.Server
	var failure error
	save := func() {
		var server dial.Address
		if failure = nil; typed == "" {
			m.Settings.Server = ""
		} else if server, failure = dial.ParseServer(typed); failure == nil {
			m.Settings.Server = server.String() // without any password or room of a pasted link
		}
		if failure == nil {
			m.Back()
		}
	}
	return func() ui.Page {
		page := ui.Page{Title: "Server of rooms", Width: 480, Back: m.Back, Footer: ui.Row{ui.Button("Back", m.Back), ui.Button("Save", save).Primary()}}
		page.Add(
			ui.Note("Give a name such as play.example.com, or NAME:7777 for a server without HTTPS. Joining a room by its link sets this too."),
			ui.Field("Server", cmp.Or(m.UsualServer, "none"), &typed, 600, save).SecretAfter(linkPassword).Primary(),
		)
		if failure != nil {
			page.Add(ui.Problem(ui.Sentence(failure)))
		}
		return page
	}
}

// answer is what came of asking a server.
type answer[T lobby.List | lobby.Opened] struct {
	value T
	err   error
}

// inBackground asks without holding up a frame.
func inBackground[T lobby.List | lobby.Opened](ask func() (T, error)) <-chan answer[T] {
	answered := make(chan answer[T], 1)
	go func() {
		value, err := ask()
		answered <- answer[T]{value, err}
	}()
	return answered
}

// person returns who the player will be on a server.
func (m *Menus) person(server dial.Address) room.PersonID {
	m.Settings.EnsureIdentity()
	return protocol.Hello{Identity: server.Token(m.Settings.Identity)}.Person()
}

func (m *Menus) quickPlay(server dial.Address) {
	owner := m.person(server)
	m.awaitRoom("Quick play", server, false, func() <-chan answer[lobby.Opened] {
		return inBackground(func() (lobby.Opened, error) { return lobby.Quick(server, owner) })
	})
}

func (m *Menus) playWithFriends(server dial.Address) {
	m.awaitRoom("Play with friends", server, true, func() <-chan answer[lobby.Opened] {
		setup, err := m.setup().forServer()
		request := lobby.Request{Setup: setup, Owner: m.person(server), Mod: toSend(m.setup().mod)}
		return inBackground(func() (lobby.Opened, error) {
			if err != nil {
				return lobby.Opened{}, err
			}
			return lobby.Open(server, request)
		})
	})
}

// awaitRoom opens a page that asks for a room and joins it, or else says why not.
func (m *Menus) awaitRoom(title string, server dial.Address, forFriends bool, ask func() <-chan answer[lobby.Opened]) {
	var remedies ui.Row
	if forFriends {
		remedies = ui.Row{ui.Button("Set up", func() { m.Back(); m.reloadAndOpen(m.setupPage) })}
	}
	m.await(title, "Asking "+server.Label()+" for a room…", remedies, func(opened lobby.Opened) { m.Program.Enter(server, opened, forFriends) }, ask)
}

// await opens a page that asks a server. After a refusal, it offers some remedies and another try.
func (m *Menus) await(title, waiting string, remedies ui.Row, granted func(lobby.Opened), ask func() <-chan answer[lobby.Opened]) {
	answered := ask()
	var failure error
	m.Open(func() ui.Page {
		page := ui.Page{Title: title, Width: 440, Back: m.Back, Footer: ui.Row{ui.Button("Back", m.Back)}}
		if failure == nil {
			page.Add(ui.Note(waiting))
			page.Listen = func(*controls.Input) {
				if len(answered) == 0 {
					return
				}
				got := <-answered
				if failure = got.err; failure == nil {
					granted(got.value)
				}
			}
			return page
		}
		page.Add(ui.Problem(ui.Sentence(failure)))
		page.Footer = append(page.Footer, remedies...)
		page.Footer = append(page.Footer, ui.Button("Try again", func() { answered, failure = ask(), nil }).Primary())
		return page
	})
}

// toSend returns nil for no mod.
func toSend(played *mod.Mod) *lobby.Mod {
	if played == nil {
		return nil
	}
	return &lobby.Mod{Name: played.Name(), Zip: played.Packed}
}

// OpenRoomMods opens the page on which the owner of a room, who holds a ticket, chooses its mod.
func (m *Menus) OpenRoomMods(address dial.Address, ticket string) {
	m.OpenMods("Choose one, and this room starts a round of it. The others need nothing.", func(_ string, chosen *mod.Mod) {
		change := lobby.ModChange{Ticket: ticket, Mod: toSend(chosen)}
		m.await("Mods", "Sending it to "+address.Label()+"…", nil, func(lobby.Opened) { m.CloseAll() }, func() <-chan answer[lobby.Opened] {
			return inBackground(func() (lobby.Opened, error) { return lobby.ChangeMod(address.Server(), address.Room, change) })
		})
	})
}

// forServer returns the match as a server of rooms takes it.
func (s setup) forServer() (lobby.Setup, error) {
	const advice = "a server takes your own levels and modes only as a mod, and %s is yours; zip it and drop that here, or choose another in Set up"
	mode, chosen := s.mode(), s.match()
	if own := s.ownLevel(s.get("level")); own != nil {
		return lobby.Setup{}, fmt.Errorf(advice, own.name)
	}
	if s.mod == nil && !slices.ContainsFunc(match.Modes(), func(builtIn world.ModeSpec) bool { return builtIn.Name == mode.Name }) {
		return lobby.Setup{}, fmt.Errorf(advice, mode.Name)
	}
	asked := lobby.Setup{Mode: chosen.Mode, Level: chosen.Level, Bots: &chosen.Bots, Skill: chosen.Skill, Drones: chosen.Drones,
		Pace: chosen.Pace, Algorithm: chosen.Algorithm}
	// What is left out follows the mode, if the owner changes that.
	if chosen.Goal != mode.Goal {
		asked.Goal = chosen.Goal
	}
	if chosen.Length != mode.Length {
		asked.Seconds = int(chosen.Length.Seconds())
	}
	return asked, nil
}

// IsGone reports whether a connection ended because the server has no such room.
func IsGone(why error) bool {
	goodbye, _ := errors.AsType[protocol.Goodbye](why)
	return goodbye.Reason == protocol.RoomGone
}

// GonePage returns the page that says why a room is no more, and offers another on its server.
func (m *Menus) GonePage(server dial.Address, why error) func() ui.Page {
	return func() ui.Page {
		page := ui.Page{Title: "That room has gone", Width: 440, Back: m.Back, Footer: ui.Row{ui.Button("Back", m.Back)}}
		page.Add(
			ui.Problem(ui.Sentence(why)),
			ui.Button("Open a new room", func() { m.playWithFriends(server) }).Primary().Hint("You get a new link to send to your friends."),
			ui.Button("Quick play", func() { m.quickPlay(server) }).Hint(quickHint),
		)
		return page
	}
}
