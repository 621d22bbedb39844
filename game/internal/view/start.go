package view

import (
	"cmp"
	"fmt"
	"math/rand/v2"

	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/arena"
	"deadreckon/game/internal/view/overlay"
	"deadreckon/game/internal/view/tour"
	"deadreckon/game/internal/view/ui"
)

// replace ends the present match, and closes every menu.
func (a *app) replace(next *match) {
	if m := a.match; m != nil {
		m.Close()
		if m.listener != nil {
			_ = m.listener.Close() // there is nothing left to do about a failure
		}
	}
	a.match, a.pages = next, nil
	a.toasts.hush()
}

func (a *app) newMatch(s *session.Session, as role) *match {
	speaker := a.speaker
	if as == backdrop {
		speaker = nil
	}
	m := &match{Session: s, role: as, view: arena.New(speaker), overlays: overlay.New()}
	m.side.Speaker, m.buttons.speaker = speaker, speaker
	var err error
	if m.overlays.Shown, err = overlay.Parse(a.settings.Overlays); err != nil {
		m.overlays.Shown = overlay.Default
	}
	return m
}

func (a *app) named(player session.Player) session.Player {
	player.Name = cmp.Or(player.Name, a.settings.Name)
	return player
}

func (a *app) startHosted(own OwnMatch, player session.Player, as role) (*match, error) {
	s, err := session.Solo(own.Host, a.named(player))
	if err != nil {
		return nil, err
	}
	m := a.newMatch(s, as)
	m.playback, m.tuned = own.Playback, tuningOf(own.Host)
	m.untuned = m.tuned
	if own.Address != "" {
		s.Share()
		if m.listener, err = a.options.Listen(own.Address, s.Server); err != nil {
			s.Close()
			return nil, err
		}
	}
	s.Server.WatchScripts(own.Scripts)
	a.replace(m)
	return m, nil
}

func (a *app) startOwn(own OwnMatch, player session.Player) error {
	player.Password = own.Host.Password
	m, err := a.startHosted(own, player, owner)
	if err == nil && m.listener != nil {
		for _, link := range m.listener.Links() {
			fmt.Fprintln(a.options.Messages, "friends can join at", link)
		}
		a.open(a.invitePage)
	}
	return err
}

func (a *app) startGuest(address dial.Address, player session.Player) {
	player.Password = cmp.Or(player.Password, address.Password)
	m := a.newMatch(session.Join(address.Dial, a.named(player)), guest)
	m.joined = joinForm{address: address.String(), password: player.Password, spectate: player.Spectate}
	a.replace(m)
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
	described := session.DefaultMatch()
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
	a.open(a.titlePage)
	return nil
}

// toTitle leaves the match, and opens those pages above the title.
func (a *app) toTitle(pages ...func() ui.Page) {
	if a.exit = a.startTitle(); a.exit == nil {
		for _, build := range pages {
			a.open(build)
		}
	}
}

// try shows why something that the player asked for cannot be done.
func (a *app) try(err error) {
	if err != nil {
		a.toasts.warn(err)
	}
}
