package scripting

import (
	"fmt"
	"slices"
	"strings"

	"deadreckon/game/internal/world"
)

// Contestant is one bot's script, kept apart from all others. It never changes.
type Contestant struct {
	file   *file // nil for the game's own bot
	entity string
	skill  int
}

// Seat is a bot that a match has in every round.
type Seat struct {
	Name       string
	Contestant *Contestant
	Team       world.Team // if the mode has teams
}

// NewContestant takes the bot from a file: the entity whose name ends in Bot, or
// else its only one. Nothing else in the file runs. Its skill is normal.
func NewContestant(name string, source []byte) (*Contestant, error) {
	f, err := compileFile(name, source)
	if err != nil {
		return nil, err
	}
	bots := (&Scripts{files: []*file{f}}).plain()
	if len(bots) > 1 {
		bots = slices.DeleteFunc(bots, func(name string) bool { return !strings.HasSuffix(name, stockBot) })
	}
	switch {
	case len(bots) == 0 || bots[0] != stockBot && slices.Contains(stockScripts[:], bots[0]):
		return nil, fmt.Errorf("%s has no bot: it needs an entity whose name ends in Bot", name)
	case len(bots) > 1:
		return nil, fmt.Errorf("%s has several bots (%s): give each a file of its own", name, strings.Join(bots, ", "))
	}
	return &Contestant{f, bots[0], normalSkill}, nil
}

// StockContestant returns the game's own bot at a skill: easy, normal or hard.
func StockContestant(skill string) (*Contestant, bool) {
	level := slices.Index(skills, skill)
	if level < 0 {
		return nil, false
	}
	return &Contestant{entity: stockBot, skill: level}, true
}

func (r *Runner) seat(id world.ID, seat Seat) {
	b := r.world.AddAvatarAs(seat.Name, world.Bot, id, seat.Team)
	if b == nil {
		return
	}
	chosen := assignment{skill: seat.Contestant.skill}
	if f := seat.Contestant.file; f != nil {
		chosen.script = named(f.instantiate(), seat.Contestant.entity)
	}
	r.assigned[b.ID] = chosen
}
