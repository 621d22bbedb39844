package controls

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// Action is something that a button can be bound to.
type Action uint8

// The actions, in the order in which settings list them.
const (
	MoveUp Action = iota
	MoveLeft
	MoveDown
	MoveRight
	MoveToCursor
	Fire
	FireUp
	FireLeft
	FireDown
	FireRight
	Use
	NextWeapon
	PreviousWeapon
	Weapon1
	Weapon2
	Weapon3
	Weapon4
	Weapon5
	Weapon6
	Weapon7
	Weapon8
	Scoreboard
	Chat
	TeamChat
	VoteYes
	VoteNo
	Console
	AllOverlays
	Overlay1
	Overlay2
	Overlay3
	Overlay4
	Overlay5
	Overlay6
	Overlay7
	Overlay8
	Overlay9
	Inspect
	NextAlgorithm
	NextNetwork
	NextObserver
	Tuning
	NextScheduler
	LessBudget
	MoreBudget
	Pause
	StepTick
	Slower
	Faster
	Help
	Mute
	Fullscreen
	Menu // cannot be rebound, so that there is always a way back
)

// Slots is the number of keys or mouse buttons that an action can have.
const Slots = 2

var actions = [Menu + 1]struct {
	name, title string // the name is stored in settings
	keys        Binding
	pad         Button
}{
	MoveUp:         {"up", "Move up", keys(ebiten.KeyW, ebiten.KeyArrowUp), 0},
	MoveLeft:       {"left", "Move left", keys(ebiten.KeyA, ebiten.KeyArrowLeft), 0},
	MoveDown:       {"down", "Move down", keys(ebiten.KeyS, ebiten.KeyArrowDown), 0},
	MoveRight:      {"right", "Move right", keys(ebiten.KeyD, ebiten.KeyArrowRight), 0},
	MoveToCursor:   {"to-cursor", "Move to cursor", Binding{mouseRight}, 0},
	Fire:           {"fire", "Fire", Binding{MouseLeft}, padRightTrigger},
	FireUp:         {"fire-up", "Fire up", keys(ebiten.KeyI), 0},
	FireLeft:       {"fire-left", "Fire left", keys(ebiten.KeyJ), 0},
	FireDown:       {"fire-down", "Fire down", keys(ebiten.KeyK), 0},
	FireRight:      {"fire-right", "Fire right", keys(ebiten.KeyL), 0},
	Use:            {"use", "Use", keys(ebiten.KeyE, ebiten.KeySpace), padX},
	NextWeapon:     {"next-weapon", "Next weapon", keys(ebiten.KeyQ), padRightBumper},
	PreviousWeapon: {"previous-weapon", "Previous weapon", keys(), padLeftBumper},
	Weapon1:        {"rifle", "", keys(ebiten.KeyZ), 0},
	Weapon2:        {"plasma", "", keys(ebiten.KeyX), 0},
	Weapon3:        {"scatter", "", keys(ebiten.KeyC), 0},
	Weapon4:        {"rocket", "", keys(ebiten.KeyV), 0},
	Weapon5:        {"rail", "", keys(ebiten.KeyB), 0},
	Weapon6:        {"weapon-6", "", keys(), 0},
	Weapon7:        {"weapon-7", "", keys(), 0},
	Weapon8:        {"weapon-8", "", keys(), 0},
	Scoreboard:     {"scoreboard", "Scoreboard", keys(ebiten.KeyTab), padBack},
	Chat:           {"chat", "Chat", keys(ebiten.KeyEnter), padUp},
	TeamChat:       {"team-chat", "Team chat", keys(ebiten.KeyY), padDown},
	VoteYes:        {"vote-yes", "Vote yes", keys(ebiten.KeyF1), padLeft},
	VoteNo:         {"vote-no", "Vote no", keys(ebiten.KeyF2), padRight},
	Console:        {"console", "Console", keys(ebiten.KeyBackquote), 0},
	AllOverlays:    {"overlays", "Overlays off or on", keys(ebiten.KeyDigit0, ebiten.KeyNumpad0), padY},
	Overlay1:       {"overlay-1", "", keys(ebiten.KeyDigit1, ebiten.KeyNumpad1), 0},
	Overlay2:       {"overlay-2", "", keys(ebiten.KeyDigit2, ebiten.KeyNumpad2), 0},
	Overlay3:       {"overlay-3", "", keys(ebiten.KeyDigit3, ebiten.KeyNumpad3), 0},
	Overlay4:       {"overlay-4", "", keys(ebiten.KeyDigit4, ebiten.KeyNumpad4), 0},
	Overlay5:       {"overlay-5", "", keys(ebiten.KeyDigit5, ebiten.KeyNumpad5), 0},
	Overlay6:       {"overlay-6", "", keys(ebiten.KeyDigit6, ebiten.KeyNumpad6), 0},
	Overlay7:       {"overlay-7", "", keys(ebiten.KeyDigit7, ebiten.KeyNumpad7), 0},
	Overlay8:       {"overlay-8", "", keys(ebiten.KeyDigit8, ebiten.KeyNumpad8), 0},
	Overlay9:       {"overlay-9", "", keys(ebiten.KeyDigit9, ebiten.KeyNumpad9), 0},
	Inspect:        {"inspect", "Inspect at aim", keys(ebiten.KeyF), padRightStick},
	NextAlgorithm:  {"algorithm", "Next algorithm", keys(ebiten.KeyR), 0},
	NextNetwork:    {"network", "Next network", keys(ebiten.KeyN), 0},
	NextObserver:   {"observer", "Next observer", keys(ebiten.KeyO), 0},
	Tuning:         {"tuning", "Tuning panel", keys(ebiten.KeyT), 0},
	NextScheduler:  {"scheduler", "Next scheduler", keys(ebiten.KeyG), 0},
	LessBudget:     {"less-budget", "Halve budget", keys(ebiten.KeyMinus), 0},
	MoreBudget:     {"more-budget", "Double budget", keys(ebiten.KeyEqual), 0},
	Pause:          {"pause", "Pause", keys(ebiten.KeyP), 0},
	StepTick:       {"step", "Step one tick", keys(ebiten.KeyPeriod), 0},
	Slower:         {"slower", "Slow time", keys(ebiten.KeyBracketLeft), 0},
	Faster:         {"faster", "Speed time", keys(ebiten.KeyBracketRight), 0},
	Help:           {"help", "Help", keys(ebiten.KeyH), 0},
	Mute:           {"mute", "Mute", keys(ebiten.KeyM), 0},
	Fullscreen:     {"fullscreen", "Full screen", keys(ebiten.KeyU), 0},
	Menu:           {"menu", "Menu", keys(ebiten.KeyEscape), padStart},
}

func keys(list ...ebiten.Key) (slots Binding) {
	for i, key := range list {
		slots[i] = Key(key)
	}
	return slots
}

// Weapon returns the place among the carried weapons, from 0, that a chooses.
func (a Action) Weapon() (slot int, ok bool) {
	return int(a) - int(Weapon1), a >= Weapon1 && a <= Weapon8
}

// Overlay returns the number, from 1, of the overlay that a turns on and off.
func (a Action) Overlay() (number int, ok bool) {
	return int(a) - int(Overlay1) + 1, a >= Overlay1 && a <= Overlay9
}

// Title returns a few words for a list of controls. Weapons and overlays have none here, but in their own tables.
func (a Action) Title() string { return actions[a].title }

// Bindings gives each action its keys and mouse buttons. No button has two actions.
type Bindings [Menu + 1]Binding

// Binding is one action's buttons.
type Binding [Slots]Button

// Label names the first of them, if there is any.
func (b Binding) Label() string { return cmp.Or(b[0], b[1]).Label() }

// LoadBindings returns the defaults, changed by what Changes returned. What it does not know, it skips.
func LoadBindings(changes map[string][]string) Bindings {
	var b Bindings
	for action := range b {
		b[action] = actions[action].keys
	}
	for action := range Menu {
		names, changed := changes[actions[action].name]
		if !changed {
			continue
		}
		var wanted [Slots]string
		copy(wanted[:], names)
		for slot, name := range wanted {
			if button, ok := parseButton(name); ok {
				b.Bind(action, slot, button)
			}
		}
	}
	return b
}

// Changes returns how b differs from the defaults, for settings to store.
func (b *Bindings) Changes() map[string][]string {
	changes := map[string][]string{}
	for action, slots := range b {
		if slots != actions[action].keys {
			changes[actions[action].name] = []string{slots[0].name(), slots[1].name()}
		}
	}
	return changes
}

// Bind puts a button, or none, in one slot of an action. It returns the other action that lost the button, if any.
func (b *Bindings) Bind(action Action, slot int, button Button) (loser Action, taken bool) {
	if button == actions[Menu].keys[0] || button.device() == Gamepad {
		return 0, false
	}
	for other := range Menu {
		if i := slices.Index(b[other][:], button); i >= 0 && button != 0 {
			b[other][i], loser, taken = 0, other, other != action
		}
	}
	b[action][slot] = button
	return loser, taken
}

// needed reports whether the game cannot be played without the action.
func (a Action) needed() bool { return a <= MoveRight || a == Fire || a == Use }

// Missing returns the first needed action that has no button.
func (b *Bindings) Missing() (Action, bool) {
	for action := range Menu {
		if action.needed() && b[action] == (Binding{}) {
			return action, true
		}
	}
	return 0, false
}

// Rebind is Bind for a player's change, which never takes a needed action's last button.
// That action gets the slot's old button in exchange; if there is none, the change is refused.
// The remark says what happened to another action.
func (b *Bindings) Rebind(action Action, slot int, button Button, title func(Action) string) (remark string, err error) {
	next, old := *b, b[action][slot]
	if loser, taken := next.Bind(action, slot, button); taken {
		remark = fmt.Sprintf("%s is no longer \"%s\"", button.Label(), title(loser))
		if loser.needed() && next[loser] == (Binding{}) {
			next[loser][0] = old
			remark = fmt.Sprintf("\"%s\" is now %s", loser.Title(), old.Label())
		}
	}
	for other := range Menu {
		if other.needed() && next[other] == (Binding{}) && b[other] != (Binding{}) {
			return "", fmt.Errorf("that would leave \"%s\" with no key; give it another first", other.Title())
		}
	}
	*b = next
	return remark, nil
}

// Has reports whether a key or a mouse button is bound to an action.
func (b *Bindings) Has(a Action, button Button) bool {
	return button != 0 && slices.Contains(b[a][:], button)
}
