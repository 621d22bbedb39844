package levels

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

type tiledProperty struct {
	Name         string     `xml:"name,attr"`
	Type         string     `xml:"type,attr"`
	PropertyType string     `xml:"propertytype,attr"` // the project's name for its enum or class
	Value        tiledValue `xml:"value,attr"`
	Lines        tiledValue `xml:",chardata" json:"-"` // where XML has a value of several lines
}

// tiledValue is a property's value as text, whichever type its author chose for it.
type tiledValue string

func (v *tiledValue) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(v))
	}
	*v = tiledValue(data)
	return nil
}

// property returns the first value of that name, in any letter case.
func property(properties []tiledProperty, name string) string {
	for _, p := range properties {
		if fold(p.Name) == name {
			return strings.TrimSpace(string(p.Value))
		}
	}
	return ""
}

func isSolid(properties []tiledProperty) bool { return fold(property(properties, "solid")) == "true" }

const (
	maxProperties = 4    // of one owner's unknown properties are kept for warnings
	maxPath       = 4096 // bytes
)

// boundProperties returns a list that is short whatever the file holds, since thousands of
// objects or tiles may share it. An empty value is kept: it overrides an inherited one.
func boundProperties(properties []tiledProperty) (kept []tiledProperty) {
	unknown := 0
	for _, p := range properties {
		name := clean(fold(p.Name))
		if slices.ContainsFunc(kept, func(k tiledProperty) bool { return k.Name == name }) {
			continue
		}
		if !isProperty(name) {
			if unknown++; unknown > maxProperties {
				continue
			}
		}
		short := func(v tiledValue) tiledValue {
			if name == "mode" {
				return v[:min(len(v), maxPath)]
			}
			return tiledValue(clean(string(v)))
		}
		kept = append(kept, tiledProperty{name, p.Type, clean(p.PropertyType), short(p.Value), short(p.Lines)})
	}
	return kept
}

// properties returns what Tiled shows for an owner: its own values, and then its class's defaults.
// The label names it in messages.
func (b *builder) properties(label string, use classUse, own []tiledProperty) []tiledProperty {
	shown := boundProperties(own)
	for i, p := range shown {
		shown[i].Value = b.shownValue(label, p)
	}
	for _, p := range b.project.defaults[use] {
		if slices.ContainsFunc(shown, func(own tiledProperty) bool { return own.Name == p.Name }) {
			continue
		}
		// Tiled gives every member a default, so a blank one means that none was chosen.
		if p.Value = b.shownValue(label, p); !slices.Contains([]tiledValue{"", "0", "false"}, p.Value) && b.use(projectTypes) {
			shown = append(shown, p)
		}
	}
	return shown
}

func (b *builder) shownValue(label string, p tiledProperty) tiledValue {
	switch {
	case p.Type == "class" || p.Type == "list":
		if p.Value == "" && b.use(longValues) {
			return "{…}" // XML has its members as elements; a level takes no such value
		}
	case p.Value == "" && strings.TrimSpace(string(p.Lines)) != "" && b.use(longValues):
		return p.Lines
	case p.PropertyType != "" && p.Type == "int" && isProperty(p.Name) && b.use(projectTypes):
		return b.enumName(label, p)
	case p.Name == "solid" && p.Value == "1" && b.use(solidNumbers):
		return "true"
	}
	return p.Value
}

// enumName reads an enum that was saved as a number: a place in its list, or a bit for each.
func (b *builder) enumName(label string, p tiledProperty) tiledValue {
	enum, known := b.project.enums[p.PropertyType]
	n, err := strconv.ParseUint(string(cmp.Or(p.Value, "0")), 10, 31)
	switch {
	case !known && p.Name == "group": // any name serves
	case !known:
		b.failf("%s: its %s is the enum %q saved as a number, which needs the Tiled project; put the .tiled-project file beside the map, or save the enum as a string",
			label, p.Name, p.PropertyType)
	case err != nil || enum.ValuesAsFlags && n>>len(enum.Values) != 0 || !enum.ValuesAsFlags && int(n) >= len(enum.Values):
		b.failf("%s: its %s is %s, and the enum %q has no such value", label, p.Name, p.Value, p.PropertyType)
	case !enum.ValuesAsFlags:
		return tiledValue(enum.Values[n])
	default:
		var names []string
		for i := 0; n>>i != 0; i++ {
			if n>>i&1 != 0 {
				names = append(names, enum.Values[i])
			}
		}
		return tiledValue(strings.Join(names, ","))
	}
	return p.Value
}
