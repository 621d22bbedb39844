// Package view is the program that a player sees: the window, its menus, and one match at a time.
//
// There is always a match. Behind the title it is one that bots play. Menus are
// a stack of pages above it, and while one is open it has all the input. Each
// frame runs input, then the client, then layout; Draw only paints.
//
// The packages below draw the match (arena, overlay), hold the pages (menus, tuner),
// read devices (controls), and provide widgets (ui), shapes (paint), sounds (sound) and lessons (tour).
package view

import (
	"context"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/settings"
	"deadreckon/game/internal/view/chat"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/menus"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/sound"
	"deadreckon/game/internal/view/tab"
	"deadreckon/game/internal/view/tuner"
	"deadreckon/game/internal/view/ui"
)

// app is the whole program, as Ebitengine runs it.
type app struct {
	options  Options
	settings *settings.File
	speaker  *sound.Speaker

	devices controls.Devices
	input   controls.Input
	screen  paint.Screen
	canvas  paint.Canvas

	match   *liveMatch
	seat    seat
	tuner   *tuner.Panel
	chat    *chat.Chat
	replays replays

	secret string // by which hosts know this window or tab again
	front  front

	menus      menus.Menus
	toasts     ui.Toasts
	toastStrip paint.Rect

	interrupted context.Context
	publish     func() error
	frames      int
	lastFrame   time.Time
	exit        error // ebiten.Termination, or why the program fails
}

func newApp(options Options, saved *settings.File, speaker *sound.Speaker) *app {
	a := &app{options: options, settings: saved, speaker: speaker, secret: tab.Secret()}
	a.input.Device, a.input.Bindings = controls.LikelyDevice(), controls.LoadBindings(saved.Keys)
	a.menus = menus.Menus{
		Stack: ui.Stack{Speaker: speaker, Toasts: &a.toasts},
		Program: menus.Program{
			Play: a.startSetUp, CanHost: options.Listen != nil, Join: a.startGuest, Browse: options.Browse,
			Tour: a.tourPage, Replays: a.openReplays,
		},
		Settings: saved, Input: &a.input, Screen: &a.screen, Folder: settings.Folder(), Muted: saved.Muted || options.Mute,
	}
	if !tab.InBrowser {
		a.menus.Program.Quit = func() { a.exit = ebiten.Termination }
	}
	speaker.SetVolume(saved.Volume)
	speaker.SetMuted(a.menus.Muted)
	return a
}

// LayoutF gives every pixel of the window to the game.
func (a *app) LayoutF(width, height float64) (float64, float64) {
	a.screen = paint.NewScreen(width, height, ebiten.Monitor().DeviceScaleFactor())
	return float64(a.screen.PixelW), float64(a.screen.PixelH)
}

// Layout is never called, since there is LayoutF.
func (a *app) Layout(width, height int) (int, int) { return width, height }

// Update runs one frame.
func (a *app) Update() error {
	now := time.Now()
	if a.frames++; a.frames == 1 {
		a.lastFrame = now
		if err := a.begin(); err != nil {
			return err
		}
	}
	elapsed := now.Sub(a.lastFrame)
	a.lastFrame = now
	if a.interrupted.Err() != nil {
		return ebiten.Termination
	}
	a.devices.Poll(a.screen)
	a.openDropped()
	a.followFragment()
	a.step(elapsed)

	shape := ebiten.CursorShapeDefault
	if !a.menus.Showing() && !a.watching() && a.match.steering() && a.match.field.Contains(a.input.Cursor) && !a.chat.OnAnswer(a.input.Cursor) {
		shape = ebiten.CursorShapeCrosshair
	}
	ebiten.SetCursorShape(shape)
	field, typing := a.menus.Top().Typing()
	controls.SetTyping(typing && a.input.Device != controls.Touchscreen, field.Scale(a.screen.Scale/ebiten.Monitor().DeviceScaleFactor()))
	return a.exit
}

// step acts on what the devices reported.
func (a *app) step(elapsed time.Duration) {
	a.input.Update(&a.devices, elapsed)
	a.toasts.Age(elapsed)

	inMenu := a.menus.Showing()
	if inMenu {
		a.menus.Update(a.match.role != backdrop || a.watching())
	}
	a.updateMatch(elapsed, a.updateReplays(elapsed, !inMenu))
	a.recordFrame(elapsed)
	a.menus.StopBrowsing()
	a.toasts.Warn(a.settings.KeepUp(inMenu || tab.InBrowser)) // a disk is too slow to wait for in a fight

	a.arrangeMatch()
	if a.toastStrip = a.match.clear; a.watching() {
		a.toastStrip = a.arrangeViewer()
	}
	if a.menus.Showing() {
		a.toastStrip = a.menus.Arrange(a.screen.Bounds())
	}
	a.followFront()
}

// Draw paints the frame that Update arranged.
func (a *app) Draw(target *ebiten.Image) {
	if a.match == nil {
		return
	}
	c := &a.canvas
	c.Begin(target, a.screen)
	if a.watching() {
		a.drawViewer(c)
	} else {
		a.drawMatch(c)
	}
	a.menus.Draw(c)
	a.toasts.Draw(c, a.toastStrip)
	c.End()
	if err := a.publish(); err != nil {
		a.exit = err
	}
}
