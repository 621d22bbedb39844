package demo

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// The replay_*.go files turn a demo into what a screen showed, or would have shown.
//
// A Replay fills a display.State, as a client does, so the arena and the
// overlays draw it as they draw live play. The host's screen is the recorded
// truth. A player's is computed again: the truth goes through a real sender, a
// simulated network and a real receiver. It draws nothing itself and does no I/O.

// ErrNoTruth is why a guest's demo cannot be computed again.
var ErrNoTruth = errors.New("a guest's demo holds only what that guest saw; other views need the truth, which the host's demo has")

// Viewpoint says whose screen to show. The zero value is the recording itself: the host's truth, or the guest's screen.
type Viewpoint struct {
	Player    string // by name, since IDs change between rounds
	Compared  bool   // it stands beside another, so even a bot's view is computed
	Spectator bool   // with no Player: a client that looks from the middle of the level

	// What to compute the view with. Nil is as recorded.
	Reckon  *reckon.Config
	Network *transport.Conditions
	Rate    int // the most packets a second; 0 is as recorded
}

// Names returns the names of the players in a frame, people before bots.
func Names(d *Demo, frame int) (names []string) {
	var players []Player
	for id := range world.ID(world.MaxAvatars) {
		if p := d.Player(id, frame); p.Name != "" {
			players = append(players, p)
		}
	}
	slices.SortStableFunc(players, func(a, b Player) int { return cmp.Compare(a.Control, b.Control) })
	for _, p := range players {
		names = append(names, p.Name)
	}
	return names
}

// Client returns v if it is a client's, and else that of the first person in a frame, or a spectator's.
func (v Viewpoint) Client(d *Demo, frame int) Viewpoint {
	if v.Player != "" || v.Spectator {
		return v
	}
	for id := range world.ID(world.MaxAvatars) {
		if p := d.Player(id, frame); p.Name != "" && p.Control == world.Person {
			v.Player = p.Name
			return v
		}
	}
	v.Spectator = true
	return v
}

// avatar returns the ID of the viewpoint's player in a frame, or Nobody. It tries a guess first.
func (v *Viewpoint) avatar(d *Demo, frame int, guess world.ID) world.ID {
	switch {
	case v.Player == "":
		return d.Settings(frame).You
	case d.Player(guess, frame).Name == v.Player:
		return guess
	}
	for id := range world.ID(world.MaxAvatars) {
		if d.Player(id, frame).Name == v.Player {
			return id
		}
	}
	return world.Nobody
}

// computed reports whether the view has to be computed. A bot's has not, unless it is asked for under other conditions.
func (v *Viewpoint) computed(d *Demo, frame int, self world.ID) bool {
	if d.Origin == FromGuest || v.Player == "" && !v.Spectator {
		return false
	}
	return d.Player(self, frame).Control != world.Bot || v.Compared || v.Reckon != nil || v.Network != nil || v.Rate != 0
}

// Config returns the reckoning in a frame. If this build lacks the recorded algorithm or predictor, the default stands in.
func (v *Viewpoint) Config(d *Demo, frame int) reckon.Config {
	recorded := d.Settings(frame).Reckon
	if v.Reckon != nil {
		config := *v.Reckon
		config.Regions = recorded.Regions // they belong to the level
		return config
	}
	if _, known := reckon.Lookup(recorded.Algorithm); !known {
		return reckon.DefaultConfig(reckon.Algorithms()[0])
	}
	return recorded.WithoutUnknownPredictor()
}

func (v *Viewpoint) conditions(d *Demo, frame int, self world.ID) transport.Conditions {
	if v.Network != nil {
		return *v.Network
	}
	// A round's first frames come before its first measurement.
	return cmp.Or(d.Link(self, frame), d.Link(self, frame+world.TickRate)).Conditions()
}

// Title says whose screen this is, and how far it can be trusted.
func (s *Replay) Title() (who, how string) {
	d, v := s.demo, &s.viewpoint
	switch {
	case d.Origin == FromGuest:
		return cmp.Or(d.Player(d.Settings(s.frame).You, s.frame).Name, "A spectator") + "'s screen", "a guest's demo: what they saw, not the truth"
	case v.Player == "" && !v.Spectator && d.Origin == FromTrace:
		return "The trace", "the truth"
	case v.Player == "" && !v.Spectator:
		return "The host", "the truth"
	case v.Player == "":
		return "A spectator", "computed again"
	case s.Observer == world.Nobody:
		return v.Player, "not here now; a spectator's view, computed again"
	case !s.computed:
		return v.Player, "a bot has no screen; this is the host's"
	}
	return v.Player, "computed again"
}

// Settings names the algorithm and the network that the view is computed with, or is empty.
func (s *Replay) Settings() string {
	if !s.computed {
		return ""
	}
	config := s.viewpoint.Config(s.demo, s.frame)
	words := config.Flags()[1:]
	switch recorded := s.demo.Settings(s.frame).Reckon; {
	case s.viewpoint.Reckon != nil:
	case recorded.Algorithm != config.Algorithm:
		words = append(words, fmt.Sprintf("(this game lacks %s)", recorded.Algorithm))
	case recorded.Predictor() != config.Predictor():
		words = append(words, fmt.Sprintf("(this game lacks the predictor %s)", recorded.Predict))
	}
	if s.viewpoint.Rate != 0 {
		words = append(words, fmt.Sprint("-rate ", s.viewpoint.Rate))
	}
	return strings.Join(words, " ") + ", " + s.NetworkName()
}

// NetworkName names the view's network: a preset, or its round trip and loss.
func (s *Replay) NetworkName() string {
	conditions := s.Conditions()
	for _, name := range transport.Presets() {
		if preset, _ := transport.Preset(name); preset == conditions && s.viewpoint.Network != nil {
			return "net " + name
		}
	}
	return fmt.Sprintf("%d ms, %.0f%% loss", conditions.RTT.Milliseconds(), 100*conditions.Loss)
}

// Conditions returns the view's network in the frame on show.
func (s *Replay) Conditions() transport.Conditions {
	return s.viewpoint.conditions(s.demo, s.frame, s.Observer)
}
