// Package view is the program that a player sees: a window that shows one screen at a time.
//
// The screens are the title, a match, a scene of the tour, and a replay. Menus
// are a stack of pages above the screen, and while one is open it has all the
// input. Each frame runs input, then the client, then layout; Draw only paints.
//
// The packages below draw the match (arena, overlay, viewer), hold the pages (menus, tuner, chat),
// read devices (controls), and provide widgets (ui), shapes (paint), sounds (sound) and lessons (tour).
package view

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/settings"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/menus"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/probe"
	"deadreckon/game/internal/view/sound"
	"deadreckon/game/internal/view/tab"
	"deadreckon/game/internal/view/ui"
)

// screen is what fills the window, under the menus.
type screen interface {
	// update runs one frame. It has the input unless a menu or a replay does. It may show another screen.
	update(elapsed time.Duration, hasInput bool)
	// arrange lays the frame out, and returns the strip for toasts.
	arrange() (toasts paint.Rect)
	draw(c *paint.Canvas)
	// aiming reports whether the cursor is a crosshair.
	aiming() bool
	// describe tells an end-to-end test what is on show.
	describe(s *probe.State)
	// SetHidden says whether the browser's tab is out of sight.
	SetHidden(hidden bool)
	Close()
}

// app is the whole program, as Ebitengine runs it: the present screen, and what all screens share.
type app struct {
	screen screen

	options  Options
	settings *settings.File
	speaker  *sound.Speaker
	replays  replays
	opened   chan func() // see openFile
	secret   string      // by which hosts know this window or tab again
	rooms    roomMemory
	newSeed  func() uint64 // for each match that the menus start

	devices controls.Devices
	input   controls.Input
	focus   focus
	window  paint.Screen
	canvas  paint.Canvas

	menus      menus.Menus
	toasts     ui.Toasts
	toastStrip paint.Rect

	interrupted context.Context
	publish     func() error
	frames      int
	lastFrame   time.Time
	exit        error // ebiten.Termination, or why the program fails
}

// focus is the page or the screen that has the input.
type focus struct {
	page   *ui.Menu
	screen screen
}

func newApp(options Options, saved *settings.File, speaker *sound.Speaker) *app {
	a := &app{options: options, settings: saved, speaker: speaker, secret: tab.Secret(), newSeed: rand.Uint64}
	a.replays, a.opened = replays{app: a}, make(chan func())
	a.input.Device, a.input.Bindings = controls.LikelyDevice(), controls.LoadBindings(saved.Keys)
	a.menus = menus.Menus{
		Stack: ui.Stack{Speaker: speaker, Toasts: &a.toasts},
		Program: menus.Program{
			Play: a.startSetUp, CanHost: options.Listen != nil, Join: a.startGuest, Enter: a.enterRoom, Discover: options.Discover,
			Lesson: a.toLesson, Replays: a.replays.openPage, ChooseFile: a.fileChooser(),
		},
		Settings: saved, Input: &a.input, Screen: &a.window, Folder: settings.Folder(), UsualServer: cmp.Or(tab.Server(), options.Server), Muted: saved.Muted || options.Mute,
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
	a.window = paint.NewNotchedScreen(width, height, ebiten.Monitor().DeviceScaleFactor(), tab.Covered())
	return float64(a.window.PixelW), float64(a.window.PixelH)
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
	a.devices.Poll(a.window)
	a.openDropped(ebiten.DroppedFiles())
	a.followFragment()
	a.step(elapsed)

	shape := ebiten.CursorShapeDefault
	if !a.menus.Showing() && a.screen.aiming() {
		shape = ebiten.CursorShapeCrosshair
	}
	ebiten.SetCursorShape(shape)
	field, typing := a.menus.Top().Typing()
	controls.SetTyping(typing && a.input.Device != controls.Touchscreen, field.Scale(a.window.Scale/ebiten.Monitor().DeviceScaleFactor()))
	return a.exit
}

// step acts on what the devices reported.
func (a *app) step(elapsed time.Duration) {
	a.input.Update(&a.devices, elapsed)
	a.toasts.Age(elapsed)

	inMenu := a.menus.Showing()
	if inMenu {
		_, atTitle := a.screen.(*titleScreen)
		a.menus.Update(!atTitle)
	}
	a.useOpened()
	a.screen.update(elapsed, !inMenu)
	a.menus.StopDiscovery()
	a.toasts.Warn(a.settings.Autosave(inMenu || tab.InBrowser)) // a disk is too slow to wait for in a fight

	a.toastStrip = a.screen.arrange()
	now := focus{screen: a.screen}
	if a.menus.Showing() {
		a.toastStrip = a.menus.Arrange(a.window.Bounds())
		now = focus{page: a.menus.Top().Front()}
	}
	if now != a.focus {
		a.focus = now
		a.input.NewScreen()
	}
}

// Draw paints the frame that Update arranged.
func (a *app) Draw(target *ebiten.Image) {
	if a.screen == nil {
		return
	}
	c := &a.canvas
	c.Begin(target, a.window)
	a.screen.draw(c)
	a.menus.Draw(c)
	a.toasts.Draw(c, a.toastStrip)
	c.End()
	if err := a.publish(); err != nil {
		a.exit = err
	}
}

// handleGesture gives a browser's gesture to the page or the panel that has the input, and reports whether that used it.
func (a *app) handleGesture(g controls.Gesture) bool {
	if a.menus.Showing() {
		return a.menus.Top().HandleGesture(g, &a.input, ui.Everything)
	}
	m, inMatch := a.screen.(*matchScreen)
	return inMatch && m.handleGesture(g)
}

// state describes the window to an end-to-end test.
func (a *app) state() probe.State {
	top := a.menus.Top()
	s := probe.State{
		Frame: a.frames, Page: top.Title(), Texts: top.Texts(), Notices: a.toasts.Texts(), Settling: a.input.Settling(),
		Cursor: pixel(a.window, a.input.Cursor), Size: probe.Point{X: float64(a.window.PixelW), Y: float64(a.window.PixelH)},
	}
	if a.screen.describe(&s); a.menus.Showing() {
		s.Items = probeItems(a.window, top.Items())
	}
	return s
}

func pixel(window paint.Screen, at paint.Vec) probe.Point { return probe.Point(at.Scale(window.Scale)) }

func probeItems(window paint.Screen, items []ui.Item) (described []probe.Item) {
	for _, item := range items {
		described = append(described, probe.Item{Label: item.Label, Value: item.Value, At: pixel(window, item.At), Focused: item.Focused})
	}
	return described
}
