package viewer

import (
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
)

// State is what an end-to-end test may know of a viewer.
type State struct {
	Shown    *display.State // of the first view
	Viewport paint.Viewport
	Seconds  float64
	Speed    float64 // negative in reverse
	Paused   bool
	Texts    []string // each view's captions, or the killcam's
	Items    []ui.Item
}

// State describes the viewer as it was last drawn.
func (v *Viewer) State() State {
	s := State{Shown: &v.panes[0].replay.State, Viewport: v.panes[0].view.Viewport(), Seconds: v.at / world.TickRate, Speed: v.speed, Paused: v.paused}
	if v.reverse {
		s.Speed = -s.Speed
	}
	for _, p := range v.panes {
		who, how := p.replay.Title()
		if s.Texts = append(s.Texts, who+": "+how); p.replay.Settings() != "" {
			figures, _ := p.replay.Figures()
			s.Texts = append(s.Texts, p.replay.Settings(), figures.String())
		}
	}
	if v.spotlight != nil {
		s.Texts = append(s.Texts, v.spotlight.caption)
	}
	if k := v.killcam.Killcam; k != nil {
		s.Texts = []string{k.Title, k.Sentence}
	}
	for _, b := range v.bar.buttons {
		s.Items = append(s.Items, ui.Item{Label: b.label, At: b.area.Center()})
	}
	s.Items = append(s.Items, ui.Item{Label: "Timeline", At: v.bar.track.Center()})
	return s
}
