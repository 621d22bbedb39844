package menus

import (
	"cmp"
	"slices"

	"deadreckon/game/internal/room"
	"deadreckon/game/internal/view/arena"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/ui"
)

var colorNames, shapeNames = room.EmblemColors(), room.EmblemShapes()

// Emblem returns the color and shape in the settings. One that is unset or unknown is left to the host.
func (m *Menus) Emblem() room.Emblem {
	return room.Emblem{
		Color: uint8(slices.Index(colorNames, m.Settings.Color) + 1),
		Shape: uint8(slices.Index(shapeNames, m.Settings.Shape) + 1),
	}
}

// emblemRows choose the color and the shape, each beside a sample.
func (m *Menus) emblemRows() []ui.Row {
	emblem := m.Emblem()
	row := func(label string, names []string, chosen *string, hint string) ui.Row {
		options := append([]string{""}, names...)
		return ui.Row{
			ui.Stepper(label, cmp.Or(*chosen, "any"), func(by int) { *chosen = ui.Next(options, *chosen, by) }).Share(7).Hint(hint),
			ui.Picture(0, func(c *paint.Canvas, r paint.Rect) {
				if *chosen == "" {
					c.Label("?", r, ui.Plain.In(paint.Faint).Aligned(paint.Center))
				} else {
					arena.DrawEmblem(c, r.Center(), 14, emblem.Deal(nil))
				}
			}),
		}
	}
	return []ui.Row{
		row("Color", colorNames, &m.Settings.Color, "With \"any\", the host picks one that is free. In teams you wear the team's."),
		row("Shape", shapeNames, &m.Settings.Shape, "If someone has both your color and your shape, you get another shape."),
	}
}
