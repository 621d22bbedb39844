package demo

import (
	"errors"
	"fmt"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/lab"
	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
	"deadreckon/net/transport"
)

// Note says what changed in one frame. A reader skips keys that it does not know.
type Note struct {
	Frame    int        `json:"frame"` // counted from the start of its block
	Round    *Round     `json:"round,omitempty"`
	Settings *Settings  `json:"settings,omitempty"`
	Standing *Standing  `json:"standing,omitempty"`
	Players  []Player   `json:"players,omitempty"`
	Links    []Link     `json:"links,omitempty"`
	Kills    []Kill     `json:"kills,omitempty"`
	LastSeen []LastSeen `json:"last_seen,omitempty"`
}

// Round starts a round, and forgets the players of the one before.
type Round struct {
	Number     int         `json:"number"`
	Rules      world.Rules `json:"rules"`
	LevelBytes []byte      `json:"level"` // Level's binary form; an Encoder fills it in

	Level *levels.Level `json:"-"`
	First int           `json:"-"` // its first frame, once read
}

// Settings are those of the netcode.
type Settings struct {
	Reckon   reckon.Config `json:"reckon"`
	SendRate int           `json:"send_rate,omitempty"` // 0 if not known
	NoRewind bool          `json:"no_rewind,omitempty"`
	You      world.ID      `json:"you"` // the guest who recorded it; Nobody for a host or a spectator
}

// Standing is how a round stands.
type Standing struct {
	Left       int         `json:"left"` // frames from the note to the end of the round's phase, or once over, to the next round
	Over       bool        `json:"over,omitempty"`
	Winner     world.ID    `json:"winner"`
	WinnerTeam world.Team  `json:"winner_team,omitempty"`
	TeamScores [3]int      `json:"team_scores"`
	Wave       int         `json:"wave,omitempty"`
	Lives      int         `json:"lives,omitempty"`
	Phase      world.Phase `json:"phase,omitempty"`
}

// StandingOf returns how a round stands at a tick.
func StandingOf(r world.Round, now world.Tick) *Standing {
	return &Standing{r.Ends.Since(now), r.Over, r.Winner, r.WinnerTeam, r.TeamScores, r.Wave, r.Lives, r.Phase}
}

func (s Standing) round(frame int) world.Round {
	return world.Round{Ends: world.Tick(frame + s.Left), Over: s.Over, Winner: s.Winner, WinnerTeam: s.WinnerTeam,
		TeamScores: s.TeamScores, Wave: s.Wave, Lives: s.Lives, Phase: s.Phase}
}

// Player is an avatar's whole entry. With no name, it says that the avatar has gone.
type Player struct {
	ID        world.ID      `json:"id"`
	Name      string        `json:"name,omitempty"`
	New       bool          `json:"new,omitempty"` // it is not the avatar that had the ID before
	Team      world.Team    `json:"team,omitempty"`
	Control   world.Control `json:"control,omitempty"`
	Color     uint8         `json:"color,omitempty"`
	Shape     uint8         `json:"shape,omitempty"`
	Score     int           `json:"score,omitempty"`
	Kills     int           `json:"kills,omitempty"`
	Deaths    int           `json:"deaths,omitempty"`
	Out       bool          `json:"out,omitempty"`
	Lasted    int           `json:"lasted,omitempty"`
	MaxHealth int           `json:"max_health,omitempty"`
}

// Link is a player's network, as one end of it measured.
type Link struct {
	ID     world.ID `json:"id"`
	RTT    uint16   `json:"rtt_ms"`
	Jitter uint16   `json:"jitter_ms,omitempty"` // the mean deviation of the round trip
	Loss   uint16   `json:"loss_permille,omitempty"`
}

// Conditions returns a simulated network that would measure about the same.
func (l Link) Conditions() transport.Conditions {
	return lab.NetworkLike(replicate.Path{RTT: time.Duration(l.RTT) * time.Millisecond, Jitter: time.Duration(l.Jitter) * time.Millisecond, Loss: float64(l.Loss) / 1000})
}

// Kill is an avatar's death, and what is known of how each side saw it.
type Kill struct {
	Victim     world.ID     `json:"victim"`
	Killer     world.ID     `json:"killer"` // Nobody if it had gone, or was no body
	KillerKind world.Kind   `json:"killer_kind"`
	Weapon     world.Weapon `json:"weapon"`

	Judged protocol.Judged `json:"judged"`
	At     *Place          `json:"at,omitempty"`   // where the host had the victim
	Seen   *Place          `json:"seen,omitempty"` // where the killer saw the victim
	From   *Place          `json:"from,omitempty"` // where an instant hit started
	Self   *Place          `json:"self,omitempty"` // where the victim's own screen showed the victim
	Age    int             `json:"age,omitempty"`  // of what the killer saw, in ticks
	Late   int             `json:"late,omitempty"` // frames by which a guest learned of it after it happened

	Frame int `json:"-"` // once read
}

// LastSeen adds Self to the victim's latest Kill. The host hears of it a round trip after the death.
type LastSeen struct {
	Victim world.ID `json:"victim"`
	Self   Place    `json:"self"`
}

// Place is a position in a note.
type Place [2]float32

// PlaceOf returns v to an eighth of a cell, which keeps a note short.
func PlaceOf(v world.Vec) *Place {
	return &Place{float32(steps(v.X, 8, farthest)) / 8, float32(steps(v.Y, 8, farthest)) / 8}
}

// Vec returns the place in cells.
func (p *Place) Vec() world.Vec { return world.Vec{X: float64(p[0]), Y: float64(p[1])} }

func (p *Place) valid() bool { return p == nil || max(p[0], -p[0], p[1], -p[1]) <= farthest }

// KillOf returns what a host's message says of a death.
func KillOf(k *protocol.Killcam) Kill {
	kill := Kill{Victim: k.Victim, Killer: k.Killer, KillerKind: k.KillerKind, Weapon: k.Weapon, Judged: k.Judged, At: PlaceOf(k.At), Age: k.Age}
	if k.Judged == protocol.OnScreen || k.Judged == protocol.ByTruth {
		kill.Seen = PlaceOf(k.Seen)
	}
	if k.HasFrom {
		kill.From = PlaceOf(k.From)
	}
	return kill
}

// weigh returns about how many bytes some notes take once read, given their JSON.
func weigh(notes []Note, text []byte) int {
	const entryBytes = 100
	entries := len(notes)
	for i := range notes {
		entries += len(notes[i].Players) + len(notes[i].Links) + len(notes[i].Kills)
	}
	return max(len(text), entries*entryBytes)
}

// take adds a note to the timelines, and checks all that a viewer could use to index or divide.
func (d *Demo) take(n *Note, frame int) error {
	if n.Round != nil {
		if err := d.takeRound(*n.Round, frame); err != nil {
			return err
		}
	}
	if s := n.Settings; s != nil {
		// An algorithm or a predictor that this build lacks is no damage: the truth can still be watched.
		if err := s.Reckon.WithoutUnknownPredictor().Validate(); err != nil && !errors.Is(err, reckon.ErrUnknownAlgorithm) {
			return fmt.Errorf("its settings are wrong: %w", err)
		}
		if s.SendRate < 0 || s.SendRate > world.TickRate || s.You >= world.MaxAvatars && s.You != world.Nobody || !(s.Reckon.Radius > 0) {
			return errors.New("its settings are wrong")
		}
		s.Reckon.Algorithm = reckon.Algorithm(room.CleanName(string(s.Reckon.Algorithm)))
		d.settings.add(frame, *s)
	}
	if len(d.rounds) == 0 || len(d.settings) == 0 || d.rounds[0].First != 0 || d.settings[0].frame != 0 {
		return errors.New("it does not begin with a round and its settings")
	}
	if s := n.Standing; s != nil {
		if s.WinnerTeam > world.Swarm || !s.Phase.Valid() {
			return errors.New("it names an unknown team or phase")
		}
		d.standings.add(frame, *s)
	}
	if !d.takePlayers(n, frame) || !d.takeKills(n, frame) {
		return errors.New("it names a player or a place that cannot exist")
	}
	return nil
}

func (d *Demo) takeRound(r Round, frame int) error {
	if len(d.rounds) == MaxRounds {
		return fmt.Errorf("it has more than %d rounds", MaxRounds)
	}
	if r.Level == nil {
		if r.Level = d.levelWith(r.LevelBytes); r.Level == nil {
			return errors.New("its level cannot be read")
		}
	}
	if r.Rules.Script == nil && r.Rules.Spec().Name != r.Rules.Mode {
		// A mode that this build lacks is shown as a script's would be.
		spec := world.Rules{}.Spec()
		spec.Name, spec.Title, spec.Summary = r.Rules.Mode, string(r.Rules.Mode), ""
		r.Rules.Script = &spec
	}
	if !r.Rules.Valid() {
		return errors.New("its rules are wrong")
	}
	r.First = frame
	d.rounds = append(d.rounds, &r)
	return nil
}

// levelWith decodes a level, or returns nil. Checking one is slow, so rounds on the same level share it.
func (d *Demo) levelWith(data []byte) *levels.Level {
	const mostLevels = 500
	level := d.levels[string(data)]
	if level == nil && len(d.levels) < mostLevels {
		if level = new(levels.Level); level.UnmarshalBinary(data) != nil {
			return nil
		}
		d.levels[string(data)] = level
	}
	return level
}

func (d *Demo) takePlayers(n *Note, frame int) (ok bool) {
	for _, p := range n.Players {
		if p.ID >= world.MaxAvatars || p.Team >= world.Swarm || p.Control > world.Puppet {
			return false
		}
		if p.Name != "" {
			p.Name = room.CleanName(p.Name)
		}
		d.players[p.ID].add(frame, p)
	}
	for _, l := range n.Links {
		if l.ID >= world.MaxAvatars {
			return false
		}
		d.links[l.ID].add(frame, l)
	}
	return true
}

func (d *Demo) takeKills(n *Note, frame int) (ok bool) {
	for _, k := range n.Kills {
		if k.Victim >= world.MaxAvatars || int(k.Killer) >= world.MaxBodies && k.Killer != world.Nobody || min(k.Age, k.Late) < 0 || max(k.Age, k.Late) > MaxFrames ||
			!k.At.valid() || !k.Seen.valid() || !k.From.valid() || !k.Self.valid() {
			return false
		}
		if d.blocks != nil {
			k.KillerKind, k.Weapon = d.blocks.names.kind(uint8(k.KillerKind)), d.blocks.names.weapon(uint8(k.Weapon))
		}
		k.Frame = frame
		d.Kills = append(d.Kills, k)
		d.lastKills[k.Victim] = len(d.Kills)
	}
	for _, seen := range n.LastSeen {
		if seen.Victim >= world.MaxAvatars || !seen.Self.valid() {
			return false
		}
		if count := d.lastKills[seen.Victim]; count > 0 && d.Kills[count-1].Frame >= d.Round(frame).First {
			d.Kills[count-1].Self = &seen.Self
		}
	}
	return true
}
