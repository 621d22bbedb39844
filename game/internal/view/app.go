// Package view is the program that a player sees: the window, its menus, and one match at a time.
//
// There is always a match. Behind the title it is one that bots play. Menus are
// a stack of pages above it, and while one is open it has all the input. Each
// frame runs input, then the client, then layout; Draw only paints.
//
// The packages below draw the match (arena, overlay), read devices (controls),
// and provide widgets (ui), shapes (paint), sounds (sound) and lessons (tour).
package view

import (
	"context"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/settings"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/sound"
	"deadreckon/game/internal/view/ui"
)

// app is the whole program, as Ebitengine runs it.
type app struct {
	options  Options
	settings *settings.File
	speaker  *sound.Speaker
	muted    bool

	devices controls.Devices
	input   controls.Input
	screen  paint.Screen
	canvas  paint.Canvas

	match   *match
	pages   []*page
	capture *capture // of a key for a binding
	toasts  toasts
	preview preview

	interrupted context.Context
	publish     func() error
	frames      int
	lastFrame   time.Time
	exit        error // ebiten.Termination, or why the program fails
}

// page is an open menu.
type page struct {
	ui.Menu
	build func() ui.Page
	title string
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
	a.step(elapsed)
	a.setCursor()
	return a.exit
}

// step acts on what the devices reported.
func (a *app) step(elapsed time.Duration) {
	a.input.Update(&a.devices, elapsed)
	a.toasts.age(elapsed)

	inMenu := len(a.pages) > 0
	if inMenu {
		a.updateMenu()
	}
	a.updateMatch(elapsed, !inMenu)
	a.arrange()
}

func (a *app) updateMenu() {
	if a.capture != nil {
		a.updateCapture()
		return
	}
	top := a.top()
	top.Update(&a.input, ui.Everything)
	switch {
	case top.Editing():
	case a.match.role != backdrop && (a.input.Pressed(controls.Menu) || a.input.Pressed(controls.Help) && top.title == "Help"):
		a.closePages()
	default:
		a.windowKeys()
	}
}

func (a *app) top() *page {
	if len(a.pages) == 0 {
		return nil
	}
	return a.pages[len(a.pages)-1]
}

func (a *app) open(build func() ui.Page) {
	a.toasts.hush()
	a.pages = append(a.pages, &page{Menu: ui.Menu{Speaker: a.speaker}, build: build})
}

// opener returns a function that opens a page, for a button.
func (a *app) opener(build func() ui.Page) func() { return func() { a.open(build) } }

func (a *app) back() {
	a.pages = a.pages[:len(a.pages)-1]
	a.save()
}

func (a *app) closePages() {
	a.pages = nil
	a.save()
}

func (a *app) save() {
	if err := a.settings.Save(); err != nil {
		a.toasts.warn(err)
	}
}

// margin keeps panels off the screen's edge.
const margin = 8

func (a *app) arrange() {
	a.arrangeMatch()
	if top := a.top(); top != nil {
		built := top.build()
		top.title = built.Title
		top.Arrange(built, a.screen.Bounds().Inset(margin, margin))
	}
}

func (a *app) setCursor() {
	shape := ebiten.CursorShapeDefault
	if len(a.pages) == 0 && a.match.steering() && a.match.field.Contains(a.input.Cursor) {
		shape = ebiten.CursorShapeCrosshair
	}
	ebiten.SetCursorShape(shape)
}

// Draw paints the frame that Update arranged.
func (a *app) Draw(target *ebiten.Image) {
	if a.match == nil {
		return
	}
	c := &a.canvas
	c.Begin(target, a.screen)
	a.drawMatch(c)
	if top := a.top(); top != nil {
		c.Fill(a.screen.Bounds(), paint.Scrim.Fade(0.6))
		top.Draw(c)
	}
	if a.capture != nil {
		a.drawCapture(c)
	}
	a.drawToasts(c)
	c.End()
	if err := a.publish(); err != nil {
		a.exit = err
	}
}

// windowKeys are the keys that work in a menu as well as in play.
func (a *app) windowKeys() {
	if a.input.Pressed(controls.Mute) {
		a.flipMute()
		a.toasts.say("Sound " + onOff(!a.muted))
	}
	if a.input.Pressed(controls.Fullscreen) {
		a.flipFullscreen()
	}
}

func (a *app) flipMute() {
	a.muted = !a.muted
	a.settings.Muted = a.muted
	a.speaker.SetMuted(a.muted)
	a.save()
}

func (a *app) flipFullscreen() {
	a.settings.Fullscreen = !ebiten.IsFullscreen()
	ebiten.SetFullscreen(a.settings.Fullscreen)
	a.save()
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}
