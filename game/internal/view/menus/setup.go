package menus

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"deadreckon/game/internal/match"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/tuner"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// setup is the choices of the set-up menu.
type setup struct {
	chosen map[string]string // as the settings keep them: text, by the name of its flag
	*library
}

// options returns what the menu offers for a key, and which of that is the default.
func (s setup) options(key string) (options []string, usual string) {
	switch name, _, _ := strings.Cut(key, "."); name {
	case "mode":
		for _, mode := range s.modes {
			options = append(options, string(mode.Name))
		}
	case "level":
		if options = slices.Clone(s.chosenMode().Levels); options == nil {
			options = levels.Names()
		}
		if own := s.mod.LevelsFor(s.chosenMode()); own != nil {
			options = slices.Concat(own, slices.DeleteFunc(options, func(name string) bool { return slices.Contains(own, name) }))
		}
		for _, level := range s.levels {
			options = append(options, level.name)
		}
	case "bots":
		return counts(s.mode().Bots, 0, 1, 2, 3, 5, 7, 11, 15), strconv.Itoa(s.mode().Bots)
	case "allies":
		return counts(s.mode().Bots, 0, 1, 2, 3, 5), strconv.Itoa(s.mode().Bots)
	case "goal":
		goal := s.mode().Goal
		if goal == 0 {
			return []string{"0"}, "0"
		}
		return counts(goal, 1, (goal+3)/4, (goal+1)/2, goal*3/2, 2*goal, 5*goal), strconv.Itoa(goal)
	case "round":
		usual := s.mode().Length
		for _, length := range sorted(usual, time.Minute, 2*time.Minute, 3*time.Minute, 5*time.Minute, 10*time.Minute, 20*time.Minute) {
			options = append(options, length.String())
		}
		return options, usual.String()
	case "skill":
		options = []string{match.Default().Skill, "easy", "normal", "hard", "mixed"}
	case "drones":
		options = []string{"waves", "50", "100", "200", "300", "500"}
	case "pace":
		options = texts(world.Paces())
	case "algo":
		options = texts(reckon.Algorithms())
	case "net":
		return transport.Presets(), "good"
	}
	return options, options[0]
}

func sorted[T cmp.Ordered](values ...T) []T {
	slices.Sort(values)
	return slices.Compact(values)
}

func counts(values ...int) (out []string) {
	for _, value := range sorted(values...) {
		out = append(out, strconv.Itoa(value))
	}
	return out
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
	if slices.Contains(options, s.chosen[key]) {
		return s.chosen[key]
	}
	return usual
}

func (s setup) row(label, key string) ui.Widget {
	return s.rowAs(label, key, func(choice string) string { return choice })
}

func (s setup) rowAs(label, key string, show func(string) string) ui.Widget {
	options, _ := s.options(key)
	now := s.get(key)
	return ui.Stepper(label, show(now), func(by int) { s.chosen[key] = ui.Next(options, now, by) })
}

func (s setup) chosenMode() world.ModeSpec {
	name := world.Mode(s.get("mode"))
	return s.modes[slices.IndexFunc(s.modes, func(mode world.ModeSpec) bool { return mode.Name == name })]
}

// mode returns the mode that the level brings, or else the chosen one.
func (s setup) mode() world.ModeSpec {
	if own := s.ownLevel(s.chosen["level"]); own != nil && own.mode != "" {
		return own.spec
	}
	return s.chosenMode()
}

// Each mode has its own goal and round, since 20 kills and 20 waves are not alike.
func (s setup) goalKey() string  { return "goal." + string(s.mode().Name) }
func (s setup) roundKey() string { return "round." + string(s.mode().Name) }

func (s setup) match() match.Options {
	m := match.Default()
	m.Level, m.Skill = s.get("level"), s.get("skill")
	m.Mode, m.Pace, m.Algorithm = world.Mode(s.get("mode")), world.Pace(s.get("pace")), reckon.Algorithm(s.get("algo"))
	if own := s.ownLevel(m.Level); own != nil {
		m.Level, m.Mode = own.Path, cmp.Or(own.mode, m.Mode)
	}
	m.Scripts, m.Mod = s.scripts, s.mod
	m.Goal, _ = strconv.Atoi(s.get(s.goalKey()))
	m.Length, _ = time.ParseDuration(s.get(s.roundKey()))
	if m.Bots, _ = strconv.Atoi(s.get("bots")); s.mode().Drones {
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
	return fmt.Sprintf("A %s round on %s, with %s.", s.mode().Name, s.levelTitle(s.get("level")), bots)
}

func (m *Menus) setup() setup {
	if m.Settings.Match == nil {
		m.Settings.Match = map[string]string{}
	}
	if file := m.Settings.Match["mod"]; m.library == nil || m.library.modFile != file {
		m.library, m.preview = readLibrary(m.Folder, file), preview{}
	}
	return setup{m.Settings.Match, m.library}
}

// reloadAndOpen opens a page that offers the player's levels and scripts as they are now.
func (m *Menus) reloadAndOpen(build func() ui.Page) {
	m.library, m.preview = nil, preview{}
	m.Open(build)
}

func (s setup) levelTitle(name string) string {
	if own := s.ownLevel(name); own != nil {
		return own.Title
	} else if own := s.mod.Level(name); own != nil {
		return own.Title
	}
	return name
}

// play starts the match that was last set up.
func (m *Menus) play() {
	conditions, _ := transport.Preset(m.setup().get("net"))
	m.Toasts.Warn(m.Program.Play(m.setup().match(), session.Player{Conditions: conditions}, Hosting{}))
}

// matchRows returns the choices that solo play and hosting share.
func (m *Menus) matchRows() []ui.Widget {
	s := m.setup()
	mode := s.mode()
	rows := []ui.Widget{
		s.row("Mode", "mode").Hint(mode.Summary),
		s.rowAs("Level", "level", s.levelTitle).Hint("The first level. Each round moves on to the next."),
	}
	problem := s.problem
	if own := s.ownLevel(s.get("level")); own != nil {
		rows[1], problem = rows[1].Hint("Your own level, from "+own.name+"."), cmp.Or(own.Err, problem)
		if own.mode != "" {
			rows[0] = ui.Stepper("Mode", string(mode.Name), nil).EnabledIf(false)
		}
	}
	if problem != nil {
		first, _, _ := strings.Cut(problem.Error(), "\n")
		rows = append(rows, ui.Problem(first))
	}
	if mode.Drones {
		rows = append(rows, s.row("Drones", "drones").Hint("Growing waves, or a number that is kept up."), s.row("Bot allies", "allies"))
	} else {
		rows = append(rows, s.row("Bots", "bots"))
	}
	if rows = append(rows, s.row("Bots' skill", "skill")); mode.Goal > 0 {
		rows = append(rows, s.row("Goal", s.goalKey()).Hint("The number of "+mode.Unit+" that wins a round.").EnabledIf(s.match().Drones == 0))
	}
	return append(rows, s.rowAs("Round", s.roundKey(), minutes).Hint("The longest that a round lasts."), m.modButton())
}

func minutes(length string) string {
	d, _ := time.ParseDuration(length)
	return fmt.Sprintf("%.3g min", d.Minutes())
}

func (m *Menus) setupPage() ui.Page {
	s := m.setup()
	page := ui.Page{Title: "Set up a match", Width: 440, Back: m.Back, Footer: ui.Row{
		ui.Button("Back", m.Back).Hint("Play on the title starts this match too."),
		ui.Button("Play", m.play).Primary().Hint(s.describe()),
	}}
	if server, known := m.Server(); known {
		page.Footer = ui.Row{
			ui.Button("Back", m.Back).Hint("The title's Play solo and Play with friends start this match too."),
			ui.Button("With friends", func() { m.playWithFriends(server) }).Hint("Open a private room for this match. Its network is the real one."),
			ui.Button("Play solo", m.play).Primary().Hint(s.describe()),
		}
	}
	if m.Screen.Bounds().H >= 740 {
		page.Add(ui.Picture(100, func(c *paint.Canvas, r paint.Rect) { m.preview.draw(c, r, s.match()) }))
	}
	page.Add(m.matchRows()...)
	conditions, _ := transport.Preset(s.get("net"))
	page.Add(
		s.row("Network", "net").Hint("Simulated: "+tuner.DescribeNetwork(conditions)+"."),
		s.row("Algorithm", "algo").Hint(tuner.DescribeAlgorithm(reckon.Algorithm(s.get("algo")))+"."),
		s.row("Pace", "pace").Hint("The paper's pace is six times slower, for watching."),
	)
	return page
}
