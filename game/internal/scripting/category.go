package scripting

import (
	"fmt"
	"slices"
	"strings"

	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// Category is what an entity runs as: a bot, a door, a turret, a pickup, or one of the roles.
type Category string

const (
	botCategory    Category = "bot"
	doorCategory   Category = "door"
	turretCategory Category = "turret"
	pickupCategory Category = "pickup"
)

func categoryOf(kind world.Kind) Category {
	switch {
	case kind == world.Avatar:
		return botCategory
	case kind.IsDrone():
		return droneRole
	}
	return Category(kind.Spec().Name)
}

// categories returns what a script runs as, with these levels and this -skill. With none, it never runs.
func (s *script) categories(played []*levels.Level, skill string) (categories []Category) {
	name := s.Kind.Name()
	if s.Role != "" {
		return []Category{Category(s.Role)}
	}
	if i := slices.Index(stockScripts[:], name); i >= 0 {
		categories = append(categories, categoryOf(world.Kind(i)))
	} else if isOwnBot(name) || name == skill {
		categories = append(categories, botCategory)
	}
	for _, level := range played {
		for i := range level.Fixtures {
			if f := &level.Fixtures[i]; f.Script == name {
				categories = append(categories, categoryOf(world.FixtureKind(f)))
			}
		}
	}
	return categories
}

// guessCategory returns what a script runs as. Only a level can say that for sure of a
// door, a turret or a pickup with a name of its own, so its name and its calls decide.
func (s *script) guessCategory(given Category) Category {
	if categories := s.categories(nil, ""); len(categories) > 0 || given != "" {
		return append(categories, given)[0]
	}
	for _, category := range []Category{doorCategory, turretCategory, pickupCategory} {
		if strings.HasSuffix(strings.ToLower(s.Kind.Name()), string(category)) {
			return category
		}
	}
	calls := func(name string) bool {
		return slices.ContainsFunc(s.Calls, func(use yhvml.Use) bool { return use.Name == name || formOf(use.Name, use.Params) == name })
	}
	switch {
	case calls("give(entity)"):
		return pickupCategory
	case calls("setActive") && calls("fire"):
		return turretCategory
	case calls("setActive"):
		return doorCategory
	}
	return botCategory
}

// Set lets a Category be a flag. It takes the categories that a plain entity can run as.
func (c *Category) Set(text string) error {
	*c = Category(strings.ToLower(text))
	if !slices.Contains([]Category{botCategory, droneRole, doorCategory, turretCategory, pickupCategory}, *c) {
		return fmt.Errorf("choose bot, drone, door, turret or pickup, not %q", text)
	}
	return nil
}

func (c *Category) String() string { return string(*c) }
