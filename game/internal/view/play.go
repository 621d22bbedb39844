package view

import (
	"cmp"
	"slices"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/chat"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/probe"
	"deadreckon/game/internal/view/tab"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
)

// play is a live match that the player takes part in. It is what the match's screen and the tour's have in common.
type play struct {
	liveMatch
	chat     *chat.Chat
	side     ui.Menu // the tuning panel, or the tour's card
	buttons  buttonBar
	freeArea paint.Rect // the part of the arena that no bar, button or stick uses
	required choice.Set // those that a lesson's figures need
	hidden   choice.Set // those that one key has turned off, and will bring back
	onFrame  func(now time.Duration, shown *display.State)

	scores       bool // the scoreboard was tapped open
	autoPaused   bool // only because a menu or a replay is open
	aimsByCursor bool
	fighting     bool // the player moved or fired in the last frame
	stepped      bool // time has just been moved by a single tick
	underToasts  bool // the avatar is where toasts would hide it

	admitted  bool
	greeted   bool
	savedName string // the settings' name when it was last looked at
	renamed   bool   // in this match
}

func newPlay(a *app, s *session.Session, shown choice.Set) play {
	return play{
		liveMatch: newLiveMatch(a, s, a.speaker, shown),
		chat:      chat.New(s.Client, &a.menus.Stack, &a.input),
		side:      ui.Menu{Speaker: a.speaker},
		buttons:   buttonBar{speaker: a.speaker},
		savedName: a.settings.Name,
	}
}

// withProfile fills in what the settings say of the player.
func withProfile(a *app, player session.Player) session.Player {
	player.Name, player.Emblem = cmp.Or(player.Name, a.settings.Name), a.menus.Emblem()
	player.Memory.Muted = slices.Clone(a.settings.MutedPeople)
	return player
}

// savedOverlays returns the overlays that a match starts with.
func savedOverlays(a *app) choice.Set {
	if a.settings.OverlaysOff {
		return choice.None
	}
	return chosenOverlays(a)
}

// chosenOverlays returns those that the player last chose, even if they are turned off for now.
func chosenOverlays(a *app) choice.Set {
	if shown, err := choice.Parse(a.settings.Overlays); err == nil {
		return shown
	}
	return choice.Default
}

// applyOptions gives the first match what the command line asked for.
func (p *play) applyOptions() {
	if p.onFrame = p.app.options.Frame; p.app.options.Overlays != nil {
		p.overlays.Shown = *p.app.options.Overlays
	}
}

// Close leaves the match, and ends it if it runs in this process.
func (p *play) Close() {
	if p.Session.Close(); p.admitted {
		tab.KeepSeat(tab.Seat{})
	}
}

// steering reports whether the player has an avatar to steer.
func (p *play) steering() bool {
	return p.Client.Level != nil && p.Client.Setup.You != world.Nobody && !p.Client.Round.Over
}

func (p *play) aiming() bool {
	cursor := p.app.input.Cursor
	return p.steering() && p.field.Contains(cursor) && !p.chat.OverVoteButton(cursor)
}

// run plays one frame, with whatever input the screen's panels have left. It calls perform for each key that does not steer.
func (p *play) run(elapsed time.Duration, hasInput bool, perform func(controls.Action)) {
	a := p.app
	self, facing := p.pose()
	intent := client.Intent{Aim: self.Add(facing.Scale(aimReach))}
	if hasInput && !a.menus.Showing() {
		p.handleKeys(perform)
		p.handlePointers()
		if p.steering() {
			p.steer(&intent, self)
		}
	}
	p.fighting = intent.Fire || intent.Move != world.Vec{}
	_, inReplay := a.screen.(*replayScreen)
	p.autoPause(inReplay || a.menus.Covering())
	p.overlays.Shown |= p.required
	if p.advance(elapsed, intent); p.onFrame != nil {
		p.onFrame(p.Now(), &p.Client.State)
	}
}

// autoPause pauses solo play while it is covered, and leaves alone a pause of the player's own.
func (p *play) autoPause(covered bool) {
	switch {
	case !p.IsSolo():
	case covered && !p.Paused():
		p.autoPaused = true
		p.SetPaused(true)
	case !covered && p.autoPaused:
		p.autoPaused = false
		p.SetPaused(false)
	}
}

// followStatus acts on being let in, and calls leave once the player is refused or cut off for good.
func (p *play) followStatus(leave func(why error)) {
	switch p.Client.Status {
	case display.Playing:
		if p.admitted = true; !p.greeted && !p.Client.Round.Over {
			p.greeted = true
			p.greet()
		}
		p.syncProfile()
	case display.Failed:
		if p.admitted {
			p.app.input.Interrupt()
		}
		leave(p.Client.Err)
	}
}

// leaveWithWarning goes back to the title, and says why.
func (p *play) leaveWithWarning(why error) {
	p.app.toTitle()
	p.app.toasts.Warn(why)
}

// syncProfile tells the host of a new emblem, and of a new name once it is typed in full. It saves the mutes.
func (p *play) syncProfile() {
	a, cl := p.app, p.Client
	cl.SetEmblem(a.menus.Emblem())
	if name := a.settings.Name; name != p.savedName && !a.menus.Top().Editing() {
		p.savedName, p.renamed = name, true
		cl.Rename(name)
	}
	if muted := cl.Memory().Muted; !slices.Equal(muted, a.settings.MutedPeople) {
		a.settings.MutedPeople = slices.Clone(muted)
	}
}

// greet tells a newcomer how to play.
func (p *play) greet() {
	in, toasts := &p.app.input, &p.app.toasts
	more := "  ·  " + in.Hints(does(controls.Help, "help"), does(controls.Menu, "menu"))
	switch {
	case in.Device == controls.Touchscreen || p.app.menus.Showing():
	case p.Client.Interest.Spectate:
		toasts.Tell(in.Hints(does(controls.NextWeapon, "watch someone")) + more)
	case in.Device == controls.Gamepad:
		toasts.Tell("Sticks move and aim  ·  " + in.Hints(does(controls.Fire, "fires")) + more)
	default:
		keys := ""
		for action := controls.MoveUp; action <= controls.MoveRight; action++ {
			keys += in.Bindings[action].Label()
		}
		hints := []controls.Hint{does(controls.Fire, "fires")}
		if p.overlays.Shown == choice.None {
			hints = append(hints, does(controls.AllOverlays, "shows overlays"))
		} else if p.required == choice.None {
			hints = append(hints, does(controls.AllOverlays, "hides overlays"))
		}
		toasts.Tell(keys + " move  ·  " + in.Hints(hints...) + more)
	}
}

func does(action controls.Action, what string) controls.Hint {
	return controls.Hint{Action: action, Does: what}
}

// describeWith also lists the items of the screen's own panels.
func (p *play) describeWith(s *probe.State, panels []ui.Item) {
	p.liveMatch.describe(s)
	s.Chat, s.Items = p.chat.Texts(), probeItems(p.app.window, slices.Concat(panels, p.chat.Items(), p.buttons.items()))
}
