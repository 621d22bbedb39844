package yhvml

import (
	"maps"
	"slices"
	"strings"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml/internal/syntax"
)

// maxMilliseconds bounds periods, deadlines and waits, in milliseconds: about a year.
const maxMilliseconds = 3e10

func milliseconds(ms float64) time.Duration {
	return time.Duration(min(max(ms, 0), maxMilliseconds) * float64(time.Millisecond))
}

var triggerExamples = map[string]string{
	"start": "start", "call": "call", "collision": "collision", "clock": "clock(100)",
	"input": `input("use")`, "when": "when(health < 50)", "conflict": "conflict(Patrol, Flee)",
}

// header checks a behaviour's trigger and deadline.
func (c *checker) header(b *behaviorDef) {
	decl := b.syntax
	if decl.Deadline != nil {
		b.behavior.Deadline = c.duration(decl.Deadline, "a deadline")
	}
	name, args := decl.Trigger, decl.TriggerArgs
	if i := slices.IndexFunc(c.env.Events, func(e Event) bool { return e.Name == name.Text }); i >= 0 {
		c.eventHeader(b, c.env.Events[i])
		return
	}
	switch event := name.Text == "input" || name.Text == "collision"; {
	case name.Text == "" || name.Text == "call" && len(args) == 0:
		return
	case triggerExamples[name.Text] == "":
		known := slices.Collect(maps.Keys(triggerExamples))
		for _, event := range c.env.Events {
			known = append(known, event.Name)
		}
		c.unknown("trigger", name, slices.Values(known))
		return
	case event && (len(b.params) > 1 || len(b.params) == 1 && b.params[0].typ != entityType):
		c.add(decl.Params[0].Pos, "on %s passes one argument, the other party: write (entity other)", name.Text)
	case !event && len(b.params) > 0:
		c.add(decl.Params[0].Pos, "on %s passes no arguments", name.Text)
	}
	trigger := &b.behavior.Trigger
	switch {
	case name.Text == "start" && len(args) == 0:
		*trigger = behavior.OnStart()
	case name.Text == "collision" && len(args) == 0:
		*trigger = behavior.OnCollision()
	case name.Text == "clock" && len(args) == 1:
		*trigger = behavior.OnClock(c.duration(args[0], "a clock's period"))
	case name.Text == "input" && len(args) == 1:
		*trigger = behavior.OnInput(c.input(args[0]))
	case name.Text == "when" && len(args) == 1:
		c.condition(b, args[0])
	case name.Text == "conflict" && len(args) >= 2:
		*trigger = behavior.OnConflict(c.members(b, args)...)
	default:
		c.add(name.Pos, "write this trigger like: on %s", triggerExamples[name.Text])
	}
}

func (c *checker) duration(x syntax.Expr, what string) time.Duration {
	n := c.constant(x, floatType, what)
	d := milliseconds(n.value.X)
	if d <= 0 && n.typ != badType {
		c.add(x.Position(), "%s must be above 0 milliseconds", what)
	}
	return d
}

func (c *checker) eventHeader(b *behaviorDef, event Event) {
	fits := len(b.params) <= len(event.Params) && len(b.syntax.TriggerArgs) == 0
	var usage []string
	for i, param := range event.Params {
		usage = append(usage, string(param.Type)+" "+param.Name)
		fits = fits && (i >= len(b.params) || b.params[i].typ == param.Type || b.params[i].typ == badType)
	}
	if !fits {
		c.add(b.syntax.Trigger.Pos, "write this trigger like: behavior %s(%s) on %s", b.name, strings.Join(usage, ", "), event.Name)
	}
	b.behavior.Trigger = behavior.OnEvent(event.Name)
}

func (c *checker) input(x syntax.Expr) string {
	n := c.constant(x, stringType, "an input's name")
	event := n.value.Text()
	if n.typ != badType && c.env.Inputs != nil && !slices.Contains(c.env.Inputs, event) {
		c.add(x.Position(), "there is no input %.64q; there are %q", event, c.env.Inputs)
	}
	return event
}

func (c *checker) condition(b *behaviorDef, x syntax.Expr) {
	b.condition = &function{name: "a condition", at: x.Position(), result: boolType}
	c.function, c.functions = b.condition, append(c.functions, b.condition)
	b.condition.body = &node{form: formReturn, at: x.Position(), args: []*node{c.want(x, boolType)}}
	c.function = &b.function
}

func (c *checker) members(resolver *behaviorDef, args []syntax.Expr) (members []behavior.Member) {
	for _, x := range args {
		var member behavior.Member
		owner := c.kind
		name, isOwn := x.(syntax.Name)
		if field, isOthers := x.(*syntax.Field); isOthers {
			of := c.expr(field.Of, "")
			held := of.typ
			if item, isList := held.Item(); isList {
				held = item
			}
			if owner = c.byName[held]; owner == nil || of.form != formAttribute || len(of.args) > 0 {
				c.bad(field.Of.Position(), "this %s must be an attribute that holds entities of a kind declared in this file", of.typ)
				continue
			}
			name, member.Of = field.Name, of.attribute
		} else if !isOwn {
			c.add(x.Position(), "a conflict names behaviors, like Patrol or other.Patrol")
			continue
		}
		b := c.behaviorNamed(owner, name)
		if b == nil {
			continue
		}
		member.Behavior = b.behavior
		if slices.Contains(members, member) || b == resolver && member.Of == nil {
			c.add(name.Pos, "%s cannot be in conflict with itself", name.Text)
		}
		members = append(members, member)
	}
	return members
}

// behaviorNamed returns nil after reporting a name that is not one of k's behaviours.
func (c *checker) behaviorNamed(k *kind, name syntax.Name) *behaviorDef {
	found, ok := k.scope.find(name.Text, symbol.isBehavior)
	if !ok {
		c.unknown("behavior", name, k.scope.all(symbol.isBehavior))
	}
	return found.behaviorDef
}
