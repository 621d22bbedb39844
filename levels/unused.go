package levels

import (
	"maps"
	"slices"
	"strings"
)

// classProperties lists the properties that mean something on each class of object.
var classProperties = map[string][]string{
	"spawn": {"team"}, "nest": nil, "door": {"group", "script"}, "turret": {"script"},
	"pickup": {"item", "script"}, "region": {"epfactor"}, "wall": {"solid"},
}

func classes() []string {
	return []string{"spawn", "nest", "door", "turret", "pickup", "region", "wall", "note"}
}

var mapProperties = append([]string{"title", "mode", "floor"}, colorProperties...)

func isProperty(name string) bool {
	for _, takes := range classProperties {
		if slices.Contains(takes, name) {
			return true
		}
	}
	return slices.Contains(mapProperties, name)
}

// warnUnused names each property that is set and is not among those that its owner takes.
func (b *builder) warnUnused(owner string, properties []tiledProperty, takes ...string) {
	for _, p := range boundProperties(properties) {
		if slices.Contains(takes, p.Name) || property(properties, p.Name) == "" {
			continue
		}
		hint := "it takes no property"
		if len(takes) > 0 {
			hint = "it takes only " + list(takes)
		}
		b.warnf("%s: the property %q has no effect; %s", owner, p.Name, hint)
	}
}

// warnClassless finds an object that was given a class's property, but not the class.
func (b *builder) warnClassless(o *tiledObject) {
	for _, class := range slices.Sorted(maps.Keys(classProperties)) {
		for _, name := range classProperties[class] {
			if class != "wall" && property(o.Properties, name) != "" {
				b.warnf("%s has the property %q but no class, so it has no effect; the classes are %s", o.label(), name, list(classes()))
			}
		}
	}
}

func list[T ~string](names []T) string {
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = string(name)
	}
	return strings.Join(words, ", ")
}
