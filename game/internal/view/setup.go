package view

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// setup is the choices of the set-up menu, as the settings keep them: text, by the name of its flag.
type setup map[string]string

// options returns what the menu offers for a key, and which of that is the default.
func (s setup) options(key string) (options []string, usual int) {
	switch key {
	case "level":
		return levels.Names(), 0
	case "mode":
		return texts(world.Modes()), 0
	case "bots":
		return []string{"0", "1", "2", "3", "5", "7", "11", "15"}, 4
	case "allies":
		return []string{"0", "1", "2", "3", "5"}, 2
	case "skill":
		return []string{"mixed", "easy", "normal", "hard"}, 0
	case "drones":
		return []string{"waves", "50", "100", "200", "300", "500"}, 0
	case "pace":
		return texts(world.Paces()), 0
	case "algo":
		return texts(reckon.Algorithms()), 0
	}
	return transport.Presets(), slices.Index(transport.Presets(), "good")
}

func texts[T ~string](values []T) (out []string) {
	for _, value := range values {
		out = append(out, string(value))
	}
	return out
}

// get returns the choice for a key, or the default if the one stored is not on offer.
func (s setup) get(key string) string {
	options, usual := s.options(key)
	if slices.Contains(options, s[key]) {
		return s[key]
	}
	return options[usual]
}

func (s setup) row(label, key string) ui.Widget {
	options, _ := s.options(key)
	return ui.Choice(label, options, s.get(key), func(choice string) { s[key] = choice })
}

func (s setup) horde() bool { return world.Mode(s.get("mode")) == world.Horde }

func (s setup) match() session.Match {
	m := session.DefaultMatch()
	m.Level, m.Skill, m.Seed = s.get("level"), s.get("skill"), rand.Uint64()
	m.Mode, m.Pace, m.Algorithm = world.Mode(s.get("mode")), world.Pace(s.get("pace")), reckon.Algorithm(s.get("algo"))
	if m.Bots, _ = strconv.Atoi(s.get("bots")); s.horde() {
		m.Bots, _ = strconv.Atoi(s.get("allies"))
		m.Drones, _ = strconv.Atoi(s.get("drones")) // "waves" is 0
	}
	return m
}

func (s setup) describe() string {
	m := s.match()
	bots := fmt.Sprintf("%d bots", m.Bots)
	if m.Bots == 1 {
		bots = "1 bot"
	}
	return fmt.Sprintf("A %s round on %s, with %s.", m.Mode, m.Level, bots)
}

func (a *app) setup() setup {
	if a.settings.Match == nil {
		a.settings.Match = setup{}
	}
	return a.settings.Match
}

// play starts the match that was last set up.
func (a *app) play() {
	conditions, _ := transport.Preset(a.setup().get("net"))
	a.try(a.startSetUp("", "", conditions))
}

func (a *app) startSetUp(address, password string, conditions transport.Conditions) error {
	a.save()
	match := a.setup().match()
	options, err := match.HostOptions()
	if err != nil {
		return err
	}
	options.Password = password
	return a.startOwn(OwnMatch{Host: options, Address: address}, session.Player{Conditions: conditions, Seed: match.Seed})
}

var modeNotes = map[world.Mode]string{
	world.Deathmatch: "Everyone for themselves.",
	world.Teams:      "Blue against orange.",
	world.Horde:      "Everyone together against the drones.",
}

// rows returns the choices that solo play and hosting share.
func (s setup) rows() []ui.Widget {
	rows := []ui.Widget{
		s.row("Mode", "mode").Hint(modeNotes[world.Mode(s.get("mode"))]),
		s.row("Level", "level").Hint("The first level. Each round moves on to the next."),
	}
	if s.horde() {
		rows = append(rows, s.row("Drones", "drones").Hint("Growing waves, or a number that is kept up."), s.row("Bot allies", "allies"))
	} else {
		rows = append(rows, s.row("Bots", "bots"))
	}
	return append(rows, s.row("Bots' skill", "skill"))
}

func (a *app) setupPage() ui.Page {
	s := a.setup()
	page := ui.Page{Title: "Set up a match", Width: 440, Back: a.back, Footer: ui.Row{
		ui.Button("Back", a.back).Hint("Play on the title starts this match too."),
		ui.Button("Play", a.play).Primary().Hint(s.describe()),
	}}
	if a.screen.Bounds().H >= 700 {
		page.Add(ui.Picture(150, func(c *paint.Canvas, r paint.Rect) { a.preview.draw(c, r, s.get("level")) }))
	}
	page.Add(s.rows()...)
	conditions, _ := transport.Preset(s.get("net"))
	page.Add(
		s.row("Network", "net").Hint("Simulated: "+describeNetwork(conditions)+"."),
		s.row("Algorithm", "algo").Hint(s.get("algo")+": "+algorithmNotes[reckon.Algorithm(s.get("algo"))]+"."),
		s.row("Pace", "pace").Hint("The paper's pace is six times slower, for watching."),
	)
	return page
}

// preview is a small plan of a built-in level.
type preview struct{ level *levels.Level }

func (p *preview) draw(c *paint.Canvas, r paint.Rect, name string) {
	if p.level == nil || p.level.Name != name {
		level, err := levels.Builtin(name)
		if err != nil {
			return
		}
		p.level = level
	}
	plan := paint.Around(r.Center(), r.H*levels.Width/levels.Height, r.H)
	scale := plan.H / levels.Height
	place := func(box levels.Rect) paint.Rect {
		return paint.R(plan.X+box.X*scale, plan.Y+box.Y*scale, box.W*scale, box.H*scale)
	}
	c.Fill(plan, paint.Floor)
	for row, walls := range p.level.Walls {
		for col, wall := range walls {
			if wall {
				const size = levels.TileSize
				c.Fill(place(levels.Rect{X: float64(col * size), Y: float64(row * size), W: size, H: size}), paint.Faint.Mix(paint.Wall, 0.5))
			}
		}
	}
	for _, f := range p.level.Fixtures {
		switch f.Kind {
		case levels.Door:
			c.Fill(place(f.Box), paint.Yellow.Fade(0.7))
		case levels.Turret:
			c.Disc(place(f.Box).Center(), 3, paint.Red)
		case levels.Pickup:
			c.Disc(place(f.Box).Center(), 2, paint.Green)
		}
	}
}
