package view

import (
	"cmp"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/arena"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/probe"
	"deadreckon/game/internal/view/tab"
	"deadreckon/levels"
)

// titleScreen is a silent match of bots, behind the title's pages.
type titleScreen struct{ liveMatch }

func startTitle(a *app) error {
	options := match.Default()
	options.Bots, options.Seed = 6, a.newSeed()
	loaded, err := options.Load("", false)
	if err != nil {
		return err
	}
	s, err := session.Host(loaded.Host, session.Player{Spectate: true})
	if err != nil {
		return err
	}
	a.show(&titleScreen{newLiveMatch(a, s, nil, choice.Of(choice.Traces))})
	a.menus.UsualServer = cmp.Or(tab.Server(), a.options.Server) // only now, so that a late answer moves no button
	a.menus.Open(a.menus.TitlePage)
	return nil
}

func (t *titleScreen) update(elapsed time.Duration, _ bool) { t.advance(elapsed, client.Intent{}) }

// arrange has the arena fill the window, whatever its shape, so that the legend falls outside.
func (t *titleScreen) arrange() paint.Rect {
	const legend = 40
	window := t.app.window.Bounds()
	scale := max(window.W/levels.Width, window.H/levels.Height)
	box := paint.Around(window.Center(), levels.Width*scale, levels.Height*scale+legend)
	box.Y += legend / 4
	t.field = t.overlays.Layout(box)
	t.drawing = arena.Options{Quiet: true, Floor: t.overlays.DrawFloor, Above: t.overlays.DrawAbove}
	t.view.Arrange(t.app.window, t.field, t.drawing)
	return window
}

func (t *titleScreen) draw(c *paint.Canvas) {
	t.view.Draw(c, t.field, t.drawing)
	t.overlays.Draw(c, t.view.Viewport())
}

func (t *titleScreen) aiming() bool { return false }

func (t *titleScreen) describe(s *probe.State) {
	s.Scene = "title"
	t.liveMatch.describe(s)
}
