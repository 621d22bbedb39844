package menus

import (
	"strings"

	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/ui"
)

// helpLine says what some buttons do.
type helpLine struct{ keys, does string }

func (m *Menus) helpLines() (play, netcode []helpLine) {
	keys := func(actions ...controls.Action) string {
		var labels []string
		for _, action := range actions {
			if label := m.Input.Label(action); label != "" {
				labels = append(labels, label)
			}
		}
		return strings.Join(labels, " ")
	}
	const inMenu = "overlays, observer, tuning, time"
	switch m.Input.Device {
	case controls.Touchscreen:
		return []helpLine{{"Left thumb", "move"}, {"Right thumb", "aim; push further to fire"}, {"Bottom bar", "choose a weapon"}, {"Chat", "talk, with others in the match"}},
			[]helpLine{{"Menu", inMenu}, {"Tap a body", "inspect it, in overlays 5 and 6"}}
	case controls.Gamepad:
		return []helpLine{
				{"Left stick", "move"}, {"Right stick", "aim"}, {keys(controls.Fire), "fire"},
				{keys(controls.PreviousWeapon, controls.NextWeapon), "change weapon"}, {keys(controls.Use), "use"}, {keys(controls.Scoreboard), "scoreboard"},
				{keys(controls.Chat), "chat"}, {keys(controls.TeamChat), "team chat"}, {keys(controls.VoteYes), "vote yes"}, {keys(controls.VoteNo), "vote no"},
			},
			[]helpLine{{keys(controls.AllOverlays), "overlays off, and back on"}, {keys(controls.Inspect), "inspect what you aim at"}, {keys(controls.Menu), inMenu}}
	}
	var weapons []controls.Action
	for action := range controls.Menu {
		if _, ok := action.Weapon(); ok && actionTitle(action) != "" {
			weapons = append(weapons, action)
		}
		if _, ok := action.Overlay(); ok && actionTitle(action) != "" {
			netcode = append(netcode, helpLine{keys(action), strings.ToLower(actionTitle(action))})
		}
	}
	play = []helpLine{
		{keys(controls.MoveUp, controls.MoveLeft, controls.MoveDown, controls.MoveRight), "move"},
		{keys(controls.Fire), "fire at the cursor"},
		{keys(controls.MoveToCursor), "move to the cursor"},
		{keys(controls.FireUp, controls.FireLeft, controls.FireDown, controls.FireRight), "fire without a mouse"},
		{keys(controls.NextWeapon, controls.PreviousWeapon), "next weapon; or the wheel"},
		{keys(weapons...), "choose a weapon"},
		{keys(controls.Use), "use"},
		{keys(controls.Scoreboard), "scoreboard"},
		{keys(controls.Chat, controls.TeamChat), "chat to all, or to the team"},
		{keys(controls.VoteYes, controls.VoteNo), "vote yes or no"},
		{keys(controls.Console), "admin's console"},
		{keys(controls.Pause, controls.StepTick), "pause; step one tick"},
		{keys(controls.Mute), "mute"},
		{keys(controls.Fullscreen), "full screen"},
		{keys(controls.Menu), "menu"},
	}
	return play, append(netcode,
		helpLine{keys(controls.AllOverlays), "overlays off, and back on"},
		helpLine{keys(controls.Inspect) + " or click", "inspect, in overlays 5 and 6"},
		helpLine{keys(controls.NextAlgorithm), "next algorithm"},
		helpLine{keys(controls.NextNetwork), "next network"},
		helpLine{keys(controls.NextObserver), "watch as another observer"},
		helpLine{keys(controls.Tuning), "tuning panel"},
		helpLine{keys(controls.NextScheduler), "next scheduler"},
		helpLine{keys(controls.LessBudget, controls.MoreBudget), "halve and double its budget"},
		helpLine{keys(controls.Slower, controls.Faster), "slow and speed time"},
	)
}

const helpTitle = "Help"

// HelpPage lists the controls of the device in use.
func (m *Menus) HelpPage() ui.Page {
	page := ui.Page{Title: helpTitle, Width: 660, Back: m.Back, Footer: m.backOnly("Done")}
	page.Add(ui.Note("Everyone else on your screen is a guess, reckoned from the last update that the host sent you. " +
		"The overlays show how good that guess is, and what it costs. What you see is what you hit."))
	play, netcode := m.helpLines()
	row := ui.Row{helpColumn("Playing", play), helpColumn("The netcode", netcode)}
	if m.Screen.Bounds().W >= 600 {
		page.Rows = append(page.Rows, row)
	} else {
		page.Add(row...)
	}
	return page
}

func helpColumn(heading string, lines []helpLine) ui.Widget {
	return ui.Picture(float64(len(lines)+1)*ui.LineHeight+6, func(c *paint.Canvas, r paint.Rect) {
		c.Label(heading, r.CutTop(ui.LineHeight), ui.HeadingStyle)
		for _, line := range lines {
			row := r.CutTop(ui.LineHeight)
			c.Label(line.keys, row.CutLeft(96), paint.Style{Size: 14, Color: paint.Ink, Font: paint.Bold})
			c.Label(line.does, row, ui.Plain.In(paint.Muted))
		}
	})
}
