package cast

import (
	"cmp"
	"slices"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

// actor joins a body to its entity.
type actor struct {
	cast   *Cast
	body   *world.Body
	entity *behavior.Entity
	skill  int
	usedAt time.Duration
	alias  string // a bot's name from before a person's script took its seat
}

const (
	stockBot   = "Bot"
	unscripted = "" // the kind for people and puppets
	mixedSkill = "mixed"
)

var (
	skills       = []string{"easy", "normal", "hard"}
	stockScripts = [...]string{
		world.Avatar: stockBot, world.Gnat: "Gnat", world.Spitter: "Spitter", world.Brute: "Brute",
		world.Door: "Door", world.Turret: "Turret", world.Pickup: "Pickup",
	}
)

func actorOf(e *behavior.Entity) *actor { return e.Data.(*actor) }

// entity returns the entity of a body, or nil.
func (c *Cast) entity(id world.ID) *behavior.Entity {
	if int(id) >= len(c.actors) || c.actors[id] == nil {
		return nil
	}
	return c.actors[id].entity
}

// engage gives a body, which may be nil, its entity unless it has one.
func (c *Cast) engage(b *world.Body) {
	if b == nil || c.actors[b.ID] != nil && c.actors[b.ID].body == b {
		return
	}
	c.dismiss(b.ID)
	script := c.scriptFor(b)
	a := c.play(b, c.kinds[script], cmp.Or(b.Name, script))
	if b.Kind == world.Avatar && slices.Contains(c.options.Scripts.guests(), script) {
		a.alias, b.Name = b.Name, protocol.CleanName(script)
	}
}

func (c *Cast) play(b *world.Body, kind *behavior.Kind, name string) *actor {
	a := &actor{cast: c, body: b, skill: c.skillFor(b)}
	c.actors[b.ID] = a
	a.entity = c.runtime.Spawn(kind, name, a)
	return a
}

// dismiss removes a body's entity. Scripts that still hold it see the body as it last was.
func (c *Cast) dismiss(id world.ID) {
	a := c.actors[id]
	if a == nil {
		return
	}
	if a.alias != "" {
		a.body.Name = a.alias
	}
	if len(a.entity.Kind().Behaviors()) > 0 {
		a.body.Steer = world.Vec{}
	}
	remains := *a.body
	remains.Active = false
	a.body, c.actors[id] = &remains, nil
	a.entity.Remove()
}

func (c *Cast) scriptFor(b *world.Body) string {
	switch {
	case b.Fixture != nil && b.Fixture.Script != "":
		err := c.options.Scripts.checkFixture(b.Fixture)
		if err == nil {
			return b.Fixture.Script
		}
		c.tell(&c.messages.faults, err.Error())
	case b.Kind != world.Avatar:
	case b.Control != world.Bot:
		return unscripted
	case !isSkill(c.options.Skill) && c.kinds[c.options.Skill] != nil:
		return c.options.Skill
	default:
		for _, guest := range c.options.Scripts.guests() {
			if !slices.ContainsFunc(c.actors[:world.MaxAvatars], func(a *actor) bool { return a != nil && a.entity.Kind() == c.kinds[guest] }) {
				return guest
			}
		}
	}
	return stockScripts[b.Kind]
}

func isSkill(name string) bool {
	return name == "" || name == mixedSkill || slices.Contains(skills, name)
}

// skillFor deals mixed skills in turn, the easiest first.
func (c *Cast) skillFor(b *world.Body) int {
	if skill := slices.Index(skills, c.options.Skill); skill >= 0 {
		return skill
	}
	return int(b.ID) % len(skills)
}

// name returns the body's name, or its kind's if it has none.
func (a *actor) name() string { return cmp.Or(a.body.Name, stockScripts[a.body.Kind]) }
