// Package menus is the pages that need no match: the title, the tour's list, Set up, Mods, Host, Join, rooms, Settings, Keys and Help.
//
// To add a page, write a func() ui.Page and give it to Open or Opener. A page
// changes the settings in place, and the program saves them after the frame.
package menus

import (
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/lan"
	"deadreckon/game/internal/lobby"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/settings"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/ui"
)

// Program is what the menus can ask of the rest of the program.
type Program struct {
	// Play starts a match of one's own, with a new seed.
	Play    func(match match.Options, player session.Player, hosting Hosting) error
	CanHost bool
	Join    func(address dial.Address, player session.Player)
	// Enter joins a room that a server has given, and with invite, shows its link.
	Enter    func(server dial.Address, opened lobby.Opened, invite bool)
	Discover func() Discovery // nil where the local network cannot be asked
	Quit     func()           // nil in a browser

	Lesson     func(index int) // opens a scene of the tour
	Replays    func()          // opens their page
	ChooseFile func()          // opens a demo or a mod; nil on the desktop
}

// Hosting is how a match is opened to others. Its zero value is solo play.
type Hosting struct {
	Address string // to listen on
	NoDebug bool
}

// Discovery lists the hosts on the local network, until it is closed.
type Discovery interface {
	Hosts() []lan.Host
	Close()
}

// Menus is the open pages, and what they read and change.
type Menus struct {
	ui.Stack
	Program  Program
	Settings *settings.File
	Input    *controls.Input
	Screen   *paint.Screen
	Muted    bool // by the settings, or by a flag for this run

	Folder      string // holds the player's own levels and scripts; "" in a browser
	UsualServer string // of rooms: the page's, or the build's

	library   *library
	modFiles  []string // as the page of mods last found them
	preview   preview
	discovery Discovery
}

// backOnly is the footer of a page that only informs or changes settings.
func (m *Menus) backOnly(label string) ui.Row { return ui.Row{ui.Button(label, m.Back).Primary()} }

// Update gives a frame's input to the top page. Over a match, the menu's own key closes every page.
func (m *Menus) Update(overMatch bool) {
	top := m.Top()
	top.Update(m.Input, ui.Everything)
	switch {
	case top.Editing():
	case overMatch && (m.Input.Pressed(controls.Menu) || m.Input.Pressed(controls.Help) && top.Title() == helpTitle):
		m.CloseAll()
	default:
		m.WindowKeys()
	}
}
