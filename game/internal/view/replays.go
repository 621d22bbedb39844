package view

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/view/overlay"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/probe"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/view/viewer"
	"deadreckon/game/internal/world"
)

// replays is the program's part in recording and watching: the latest rounds, the killcam, and the viewer.
type replays struct {
	present, next keeper
	earlier       []demo.RecordedRound // of earlier matches, the latest first

	killcam *viewer.LiveKillcam // nil where the player cannot die
	viewer  *viewer.Viewer      // nil unless it is open; it then has the screen
	opened  chan openedDemo
}

// keeper records one match in memory. Its zero value records nothing.
type keeper struct {
	kept     *demo.Kept
	recorder *demo.Recorder
}

// openedDemo is a file that was read beside the frames.
type openedDemo struct {
	demo *demo.Demo
	err  error
}

func newKeeper(origin demo.Origin) keeper {
	kept := new(demo.Kept)
	return keeper{kept, kept.Record(origin)}
}

// keep has the match that the options will start recorded.
func (r *replays) keep(options *host.Options) {
	r.next.recorder.Close() // of a match that failed to start
	r.next = newKeeper(demo.FromHost)
	r.next.recorder.Attach(options)
}

// rounds returns those that are worth watching, the latest first.
func (k keeper) rounds() []demo.RecordedRound {
	if k.kept == nil {
		return nil
	}
	return slices.DeleteFunc(k.kept.Rounds(), func(round demo.RecordedRound) bool { return round.Frames < world.TickRate })
}

// rounds returns the latest two, of whatever match.
func (r *replays) rounds() []demo.RecordedRound {
	rounds := append(r.present.rounds(), r.earlier...)
	return rounds[:min(len(rounds), 2)]
}

// followReplays turns to a new match, or to none. The one before has stopped.
func (a *app) followReplays(m *liveMatch) {
	r := &a.replays
	r.present.recorder.Close() // it has no file, so it cannot fail
	r.earlier, r.present, r.killcam, r.viewer = r.rounds(), keeper{}, nil, nil
	switch {
	case m == nil || m.role == backdrop || m.role == pupil:
		return
	case m.role == guest:
		r.present = newKeeper(demo.FromGuest)
	default:
		r.present, r.next = r.next, keeper{}
	}
	r.killcam = new(viewer.LiveKillcam)
}

func (a *app) resultButtons() []ui.Widget {
	rounds := a.replays.present.rounds()
	if len(rounds) == 0 {
		return nil
	}
	return []ui.Widget{ui.Button("Watch", func() { a.watchRound(rounds[0]) }), ui.Button("Save", func() { a.saveRound(rounds[0]) })}
}

// watching reports whether the viewer has the screen.
func (a *app) watching() bool { return a.replays.viewer != nil }

func (a *app) arrangeViewer() (toasts paint.Rect) { return a.replays.viewer.Arrange(a.screen) }

func (a *app) drawViewer(c *paint.Canvas) { a.replays.viewer.Draw(c) }

// drawKillcam reports whether it has taken the arena's place.
func (a *app) drawKillcam(c *paint.Canvas, area paint.Rect) bool {
	showing := a.replays.killcam != nil && a.replays.killcam.Showing() && !a.match.drawing.Scoreboard && !a.menus.Showing()
	if showing {
		a.replays.killcam.Draw(c, area, a.match.view.MenuButton())
	}
	return showing
}

// startReplay starts the program in the viewer.
func (a *app) startReplay(options viewer.Options) error {
	if err := a.startTitle(); err != nil {
		return err
	}
	if a.watch(options); a.options.Overlays != nil {
		a.replays.viewer.Overlays = *a.options.Overlays
	}
	return nil
}

func (a *app) openReplays() { a.menus.Open(a.replaysPage()) }

// updateReplays runs before the match does, and reports whether it leaves the input to the match.
func (a *app) updateReplays(elapsed time.Duration, hasInput bool) bool {
	r := &a.replays
	select {
	case opened := <-r.opened:
		a.watchOpened(opened.demo, opened.err)
	default:
	}
	switch {
	case a.watching():
		if r.viewer.Update(elapsed, hasInput); hasInput {
			a.menus.WindowKeys()
		}
		return false
	case r.killcam != nil && hasInput:
		r.killcam.Update(&a.input)
	}
	return hasInput
}

// recordFrame runs after the match has.
func (a *app) recordFrame(elapsed time.Duration) {
	r, m := &a.replays, a.match
	if m.role == guest {
		r.present.recorder.Follow(m.Client)
	}
	if r.killcam == nil {
		return
	}
	sentence := r.killcam.Follow(m.Client, elapsed)
	if !a.settings.Killcam {
		r.killcam.Stop()
	} else if sentence != "" && !a.watching() {
		a.toasts.Tell(sentence)
	}
}

// watch opens the viewer over whatever is on the screen. Solo play waits under it.
func (a *app) watch(options viewer.Options) {
	a.menus.CloseAll()
	a.toasts.Hush()
	v := viewer.New(options, viewer.Program{Input: &a.input, Pages: &a.menus.Stack, Speaker: a.speaker, Close: a.closeViewer})
	if shown, err := overlay.Parse(a.settings.Overlays); err == nil {
		v.Overlays = shown
	}
	a.replays.viewer = v
	remark := cmp.Or(v.Remark(), v.Greeting())
	if !a.match.OwnsTime() {
		remark = "The match goes on while you watch."
	}
	if remark != "" {
		a.toasts.Tell(remark)
	}
}

func (a *app) closeViewer() {
	a.toasts.Hush()
	if a.replays.viewer = nil; a.match.role == backdrop {
		a.menus.Open(a.menus.TitlePage)
		a.openReplays()
	}
}

func (a *app) watchOpened(d *demo.Demo, err error) {
	if a.toasts.Warn(err); err == nil {
		a.watch(viewer.Options{Demo: d})
	}
}

func (a *app) watchRound(round demo.RecordedRound) {
	d, err := demo.Open(round.Bytes())
	if a.toasts.Warn(err); err == nil {
		a.watch(viewer.Options{Demo: d, Save: func() { a.saveRound(round) }})
	}
}

func (a *app) saveRound(round demo.RecordedRound) {
	where, err := saveDemo(demo.FileName(round.Began, round.Round), round.Bytes())
	if a.toasts.Warn(err); err == nil {
		a.toasts.Tell("Saved " + where)
	}
}

// open reads a file beside the frames, since a browser gives it only by and by.
func (r *replays) open(name string, read func() (*demo.Demo, error)) {
	if r.opened == nil {
		r.opened = make(chan openedDemo)
	}
	go func(opened chan<- openedDemo) {
		d, err := read()
		if err != nil {
			err = fmt.Errorf("cannot open %s: %w", name, err)
		}
		opened <- openedDemo{d, err}
	}(r.opened)
}

// openDropped opens the first of the files that were dropped on the window in this frame, if any were.
func (a *app) openDropped() {
	files := ebiten.DroppedFiles()
	if files == nil {
		return
	}
	a.replays.open("what was dropped", func() (*demo.Demo, error) {
		entries, err := fs.ReadDir(files, ".")
		if err != nil || len(entries) == 0 {
			return nil, errors.Join(errors.New("it is not a file"), err)
		}
		file, err := files.Open(entries[0].Name())
		if err != nil {
			return nil, err
		}
		defer file.Close()
		return demo.ReadFile(file)
	})
}

// replaysPage lists the latest rounds, and the demos that have been saved.
func (a *app) replaysPage() func() ui.Page {
	saved := savedDemos()
	return func() ui.Page {
		page := ui.Page{Title: "Replays", Width: 480, Dense: a.screen.Compact(), Back: a.menus.Back, Footer: ui.Row{ui.Button("Back", a.menus.Back)}}
		for i, round := range a.replays.rounds() {
			seconds := round.Frames / world.TickRate
			label := fmt.Sprintf("%s: %s, %d:%02d", [...]string{"Last round", "The one before"}[i], round.Level.Title, seconds/60, seconds%60)
			page.Rows = append(page.Rows, ui.Row{ui.Button(label, func() { a.watchRound(round) }).Share(4), ui.Button("Save", func() {
				a.saveRound(round)
				saved = savedDemos()
			})})
		}
		if len(page.Rows) == 0 {
			page.Add(ui.Note("Play a round, and it is kept here to watch or save."))
		}
		page.Add(a.replays.fileRows(saved)...)
		return page
	}
}

// describeReplays adds the killcam to what the probe says of the match, or replaces that while the viewer covers it.
func (a *app) describeReplays(s *probe.State) {
	list := func(items []ui.Item) {
		for _, item := range items {
			s.Items = append(s.Items, probe.Item{Label: item.Label, Value: item.Value, At: probe.Point(item.At.Scale(a.screen.Scale))})
		}
	}
	if !a.watching() {
		if a.replays.killcam != nil {
			list(a.replays.killcam.Items())
		}
		return
	}
	state := a.replays.viewer.State()
	if !a.menus.Showing() {
		s.Items = nil
		list(state.Items)
	}
	screen := state.Screen
	tick, _ := screen.Tick()
	observer, _ := screen.Observer()
	s.Scene, s.Playing, s.Level, s.Tick, s.RoundOver = "replay", true, screen.Level().Name, int(tick), screen.Round().Over
	s.Mode, s.Algorithm, s.Observer = string(screen.Setup().Rules.Mode), string(screen.Setup().Reckon.Algorithm), screen.Player(observer).Name
	s.Position, s.Speed, s.Paused, s.Overlays = state.Seconds, state.Speed, state.Paused, a.replays.viewer.Overlays.String()
	s.Origin, s.Scale = probe.Point(state.Viewport.Origin.Scale(a.screen.Scale)), state.Viewport.Scale*a.screen.Scale
	s.Self, s.Others, s.Texts = probe.Avatar{}, nil, append(s.Texts, state.Texts...)
	for _, thing := range screen.Things() {
		if avatar := (probe.Avatar{Name: thing.Name, At: probe.Point(thing.Pos), Alive: true}); thing.Own {
			s.Self = avatar
		} else if thing.Kind == world.Avatar {
			s.Others = append(s.Others, avatar)
		}
	}
}
