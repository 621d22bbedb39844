package view

import (
	"fmt"
	"slices"

	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/view/viewer"
	"deadreckon/game/internal/world"
)

// replays is what there is to watch: the latest rounds, which are recorded in memory, and demo files.
type replays struct {
	app     *app
	present *demo.Kept           // nil unless a match is being recorded
	earlier []demo.RecordedRound // of earlier matches, the latest first
}

// presentRounds returns those of the present match that are long enough to watch, the latest first.
func (r *replays) presentRounds() []demo.RecordedRound {
	if r.present == nil {
		return nil
	}
	return slices.DeleteFunc(r.present.Rounds(), func(round demo.RecordedRound) bool { return round.Frames < world.TickRate })
}

// rounds returns the latest two, of whatever match.
func (r *replays) rounds() []demo.RecordedRound {
	rounds := append(r.presentRounds(), r.earlier...)
	return rounds[:min(len(rounds), 2)]
}

// endMatch keeps the latest rounds, and lets the rest of the recording go.
func (r *replays) endMatch() { r.earlier, r.present = r.rounds(), nil }

func (r *replays) watchRound(round demo.RecordedRound) {
	d, err := demo.Open(round.Bytes())
	if r.app.toasts.Warn(err); err == nil {
		startReplay(r.app, viewer.Options{Demo: d, Save: func() { r.saveRound(round) }})
	}
}

func (r *replays) saveRound(round demo.RecordedRound) {
	where, err := saveDemo(demo.FileName(round.Began, round.Round), round.Bytes())
	if r.app.toasts.Warn(err); err == nil {
		r.app.toasts.Tell("Saved " + where)
	}
}

// openPage lists the latest rounds, and the demos that have been saved.
func (r *replays) openPage() {
	a, saved := r.app, savedDemos()
	a.menus.Open(func() ui.Page {
		page := ui.Page{Title: "Replays", Width: 480, Dense: a.window.Compact(), Back: a.menus.Back, Footer: ui.Row{ui.Button("Back", a.menus.Back)}}
		for i, round := range r.rounds() {
			seconds := round.Frames / world.TickRate
			label := fmt.Sprintf("%s: %s, %d:%02d", [...]string{"Last round", "The one before"}[i], round.Level.Title, seconds/60, seconds%60)
			page.Rows = append(page.Rows, ui.Row{ui.Button(label, func() { r.watchRound(round) }).Share(4), ui.Button("Save", func() {
				r.saveRound(round)
				saved = savedDemos()
			})})
		}
		if len(page.Rows) == 0 {
			page.Add(ui.Note("Play a round, and it is kept here to watch or save."))
		}
		page.Add(r.fileRows(saved)...)
		return page
	})
}
