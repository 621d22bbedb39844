package view

import (
	"fmt"
	"math/rand/v2"

	"deadreckon/game/internal/match"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/arena"
	"deadreckon/game/internal/view/chat"
	"deadreckon/game/internal/view/menus"
	"deadreckon/game/internal/view/overlay"
	"deadreckon/game/internal/view/tab"
	"deadreckon/game/internal/view/tour"
	"deadreckon/game/internal/view/tuner"
	"deadreckon/game/internal/view/ui"
)

// endMatch leaves the present match, and ends it if it runs in this process.
func (a *app) endMatch() {
	if m := a.match; m != nil {
		m.Close()
		if m.listener != nil {
			_ = m.listener.Close() // there is nothing left to do about a failure
		}
	}
}

// replace ends the present match, and closes every menu.
func (a *app) replace(next *liveMatch) {
	a.endMatch()
	if a.seat.admitted {
		tab.KeepSeat(tab.Seat{})
	}
	a.match, a.seat = next, seat{savedName: a.settings.Name}
	a.tuner = tuner.New(next.Session, &a.toasts, a.menus.Copy)
	a.chat = chat.New(next.Client, &a.menus.Stack, &a.input)
	next.layers = append(next.layers, chatLayer{a.chat, next, &a.input})
	next.SetHidden(tab.Hidden())
	a.menus.CloseAll()
	a.toasts.Hush()
	a.followReplays(next)
}

func (a *app) newMatch(s *session.Session, as role) *liveMatch {
	speaker := a.speaker
	if as == backdrop {
		speaker = nil
	}
	m := &liveMatch{Session: s, role: as, view: arena.New(speaker), overlays: overlay.New()}
	m.side.Speaker, m.buttons.speaker = speaker, speaker
	var err error
	if m.overlays.Shown, err = overlay.Parse(a.settings.Overlays); err != nil {
		m.overlays.Shown = overlay.Default
	}
	return m
}

func (a *app) startHosted(own OwnMatch, player session.Player, as role) (*liveMatch, error) {
	if as == owner {
		a.replays.keep(&own.Host)
	}
	s, err := session.Solo(own.Host, a.complete(player))
	if err != nil {
		return nil, err
	}
	m := a.newMatch(s, as)
	if own.Address != "" {
		s.Share()
		if m.listener, err = a.options.Listen(own.Address, s.Server); err != nil {
			s.Close()
			return nil, err
		}
	}
	s.Server.WatchScripts(own.Scripts)
	a.replace(m)
	a.tuner.Own(own.Described, own.Host)
	return m, nil
}

func (a *app) startOwn(own OwnMatch, player session.Player) error {
	if player.Password = own.Host.Password; own.Address != "" {
		a.settings.Identify()
		player.Identity = a.settings.Identity // it goes no further than this program's own host
	}
	m, err := a.startHosted(own, player, owner)
	if err == nil && m.listener != nil {
		invitation := m.listener.Invitation()
		for _, link := range invitation.Links {
			fmt.Fprintln(a.options.Messages, "friends can join at", link)
		}
		if invitation.Warning != "" {
			fmt.Fprintln(a.options.Messages, "warning:", invitation.Warning)
		}
		a.menus.Open(a.menus.InvitePage(invitation, player.Password))
	}
	return err
}

// startSetUp starts a match that the menus describe.
func (a *app) startSetUp(match match.Options, player session.Player, hosting menus.Hosting) error {
	options, err := match.HostOptions()
	if err != nil {
		return err
	}
	options.Password, options.NoDebug, player.Seed = player.Password, hosting.NoDebug, match.Seed
	return a.startOwn(OwnMatch{Described: match, Host: options, Scripts: match.Scripts, Address: hosting.Address}, player)
}

func (a *app) startLesson(index int) error {
	scene := tour.Open(index)
	options, err := scene.HostOptions()
	if err != nil {
		return err
	}
	m, err := a.startHosted(OwnMatch{Host: options}, session.Player{Seed: rand.Uint64()}, pupil)
	if err != nil {
		return err
	}
	m.scene, m.lesson = scene, index
	m.overlays.Shown, err = overlay.Parse(scene.Overlays)
	m.required = m.overlays.Shown
	return err
}

func (a *app) startTitle() error {
	described := match.Default()
	described.Bots, described.Seed = 6, rand.Uint64()
	options, err := described.HostOptions()
	if err != nil {
		return err
	}
	m, err := a.startHosted(OwnMatch{Host: options}, session.Player{Spectate: true}, backdrop)
	if err != nil {
		return err
	}
	m.overlays.Shown = overlay.Of(overlay.Traces)
	a.menus.Open(a.menus.TitlePage)
	return nil
}

// toTitle leaves the match, and opens those pages above the title.
func (a *app) toTitle(pages ...func() ui.Page) {
	if a.exit = a.startTitle(); a.exit == nil {
		for _, build := range pages {
			a.menus.Open(build)
		}
	}
}
