package yhvml

import (
	"maps"
	"slices"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml/internal/syntax"
)

// Declaration is one entity of a source.
type Declaration struct {
	Kind      *behavior.Kind            // to spawn
	Role      string                    // "" for a plain entity
	Settings  map[string]behavior.Value // all of its role's, with their defaults unless given
	Line, Col int                       // of its name

	// These let a game warn of what has no effect in it.
	Triggers []Use // one for each behaviour, named as [behavior.Trigger.String] does
	Calls    []Use // of built-in functions, in all the code that it can run
}

// Use is a place at which a source names a trigger or a built-in.
type Use struct {
	Name      string
	Line, Col int
	Texts     map[int]string  // the arguments that are constant strings, by position
	Params    []behavior.Type // of the built-in
}

func useOf(name syntax.Name, builtin *Builtin, args []*node) Use {
	use := Use{Name: name.Text, Line: name.Line, Col: name.Col, Params: builtin.Params}
	for i, arg := range args {
		if arg.form == formConstant && arg.typ == stringType {
			if use.Texts == nil {
				use.Texts = map[int]string{}
			}
			use.Texts[i] = arg.value.Text()
		}
	}
	return use
}

// settings checks an entity's settings against its role.
func (c *checker) settings(k *kind) {
	known := map[string]Setting{}
	k.settings = map[string]behavior.Value{}
	for _, role := range c.env.Roles {
		if role.Name == k.syntax.Role.Text {
			for _, setting := range role.Settings {
				known[setting.Name], k.settings[setting.Name] = setting, setting.Default
			}
		}
	}
	given := map[string]bool{}
	for _, v := range k.syntax.Settings {
		setting, ok := known[v.Text]
		switch {
		case len(known) == 0:
			c.add(v.Pos, "an attribute needs a type before its name, like: int %s = 0;", v.Text)
		case !ok:
			c.add(v.Pos, "a %s has no setting %s%s (there are %v; an attribute needs a type before its name)",
				k.syntax.Role.Text, v.Text, suggest(v.Text, maps.Keys(known)), slices.Sorted(maps.Keys(known)))
		case given[v.Text]:
			c.add(v.Pos, "%s is set twice", v.Text)
		default:
			n := c.constant(v.Value, setting.Type, "a setting")
			given[v.Text], k.settings[v.Text] = true, n.value
			if n.typ != badType && setting.Check != nil {
				if err := setting.Check(n.value); err != nil {
					c.add(v.Value.Position(), "%s %v", v.Text, err)
				}
			}
		}
	}
}

// code returns every body that an entity can run.
func (k *kind) code() []*function {
	all := &function{functions: []*function{k.init}}
	for _, b := range k.behaviorDefs {
		if all.functions = append(all.functions, &b.function); b.condition != nil {
			all.functions = append(all.functions, b.condition)
		}
	}
	return all.withCallees()[1:]
}

func declarations(u unit) (list []Declaration) {
	for _, k := range u.kinds {
		d := Declaration{Kind: k.kind, Role: k.syntax.Role.Text, Settings: k.settings, Line: k.syntax.Name.Line, Col: k.syntax.Name.Col}
		for _, b := range k.behaviorDefs {
			at := b.syntax.Trigger.Pos
			d.Triggers = append(d.Triggers, Use{Name: b.behavior.Trigger.String(), Line: at.Line, Col: at.Col})
		}
		for _, f := range k.code() {
			d.Calls = append(d.Calls, f.uses...)
		}
		list = append(list, d)
	}
	return list
}
