package yhvml

import (
	"errors"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml/internal/syntax"
)

// This file checks the built-ins that wait, call, lock and set states, and gives each its Go function.

// controlCost is the cost of one such built-in.
const controlCost = 10

func (c *checker) control(x *syntax.Call, params []typ, result typ, args []*node, run nativeFunc) *node {
	c.function.controls = true
	return builtinCall(x.Pos, &Builtin{Params: params, Result: result, Cost: controlCost, Func: run}, args...)
}

func (c *checker) suspension(at syntax.Pos) *node {
	c.function.suspends++
	return &node{form: formSuspend, at: at}
}

func checkWait(c *checker, x *syntax.Call) *node {
	params := []typ{floatType}
	wait := c.control(x, params, "", c.arguments(x, params...), func(t *behavior.Task, args []value) value {
		t.Wait(milliseconds(args[0].X))
		return value{}
	})
	return block(x.Pos, wait, c.suspension(x.Pos))
}

// reference checks Name or other.Name, and returns the entity and its behaviour, or nil.
func (c *checker) reference(x syntax.Expr, mayBeInternal bool) (*node, *behaviorDef) {
	switch x := x.(type) {
	case syntax.Name:
		if c.kind == nil {
			return c.bad(x.Pos, "outside an entity, say whose behavior this is: other.%s", x.Text), nil
		}
		return c.self(x.Pos), c.behaviorNamed(c.kind, x)
	case *syntax.Field:
		of := c.expr(x.Of, "")
		k := c.byName[of.typ]
		if k == nil {
			return c.bad(x.Pos, "%s has no behaviors; convert it to its kind first, like Door(other)", of.typ), nil
		}
		b := c.behaviorNamed(k, x.Name)
		if b != nil && !b.behavior.External && !mayBeInternal && of.op != opSelf {
			c.add(x.Pos, "%s is internal to %s: declare it external", x.Text, k.name)
		}
		return of, b
	}
	return c.bad(x.Position(), "expected a behavior, like Patrol or other.Patrol"), nil
}

func checkPBehCall(c *checker, x *syntax.Call) *node {
	if len(x.Args) == 0 {
		return c.bad(x.Pos, "PBehCall needs at least one behavior")
	}
	var callees []*behaviorDef
	var args []*node
	var params []typ
	for _, arg := range x.Args {
		call, hasArgs := arg.(*syntax.Call)
		if !hasArgs {
			call = &syntax.Call{Pos: arg.Position(), Callee: arg}
		}
		if entity, b := c.reference(call.Callee, false); b != nil {
			callees, b.named = append(callees, b), true
			params = append(append(params, entityType), b.paramTypes()...)
			args = append(append(args, entity), c.arguments(call, b.paramTypes()...)...)
		}
	}
	f := c.function
	if f.behaviors = append(f.behaviors, callees...); c.branches == 0 {
		f.sequence = append(f.sequence, callees)
	}
	calls := c.control(x, params, "", args, func(t *behavior.Task, args []value) value {
		for i, param := range params {
			args[i] = shapeOf(param).trim(args[i])
		}
		for _, b := range callees {
			end := 1 + len(b.params)
			t.Spend(controlCost)
			t.Call(args[0].Entity(), b.behavior, args[1:end]...)
			args = args[end:]
		}
		return value{}
	})
	return block(x.Pos, calls, c.suspension(x.Pos))
}

// resolving reports whether the body settles a conflict, which lets it reach others' internal behaviours.
func (c *checker) resolving() bool {
	return c.behaviorDef != nil && c.behaviorDef.syntax.Trigger.Text == "conflict"
}

func checkSetBehState(c *checker, x *syntax.Call) *node {
	entity, b := c.reference(x.Args[0], c.resolving())
	if b != nil {
		b.named = true
	}
	return c.control(x, nil, "", []*node{entity, c.want(x.Args[1], stateType)}, func(t *behavior.Task, args []value) value {
		if e := args[0].Entity(); e == nil {
			t.Fail(errNone)
		} else {
			e.SetState(b.behavior, behavior.State(args[1].X))
		}
		return value{}
	})
}

func checkBehState(c *checker, x *syntax.Call) *node {
	entity, b := c.reference(x.Args[0], true)
	return builtinCall(x.Pos, &Builtin{Result: stateType, Cost: controlCost, Func: func(_ *behavior.Task, args []value) value {
		if e := args[0].Entity(); e != nil {
			return behavior.Number(float64(e.State(b.behavior)))
		}
		return behavior.Number(float64(behavior.Terminated))
	}}, entity)
}

func checkSetBehOrder(c *checker, x *syntax.Call) *node {
	if len(x.Args) < 2 {
		return c.bad(x.Pos, "SetBehOrder needs at least two behaviors")
	}
	entities, order := make([]*node, len(x.Args)), make([]*behaviorDef, len(x.Args))
	for i, arg := range x.Args {
		entities[i], order[i] = c.reference(arg, c.resolving())
	}
	return c.control(x, nil, "", entities, func(t *behavior.Task, args []value) value {
		for i := 1; i < len(order); i++ {
			first, then := args[i-1].Entity(), args[i].Entity()
			if first == nil || then == nil {
				t.Fail(errNone)
				break
			}
			t.Spend(controlCost)
			then.RunAfter(order[i].behavior, first, order[i-1].behavior)
		}
		return value{}
	})
}

func checkLock(c *checker, x *syntax.Call) *node {
	take := c.control(x, nil, boolType, c.arguments(x, lockType), func(t *behavior.Task, args []value) value {
		return behavior.Bool(t.Lock(args[0].Lock()))
	})
	return &node{form: formIf, at: x.Pos, typ: voidType, args: []*node{take, block(x.Pos), c.suspension(x.Pos)}}
}

func checkUnlock(c *checker, x *syntax.Call) *node {
	return c.control(x, nil, "", c.arguments(x, lockType), func(t *behavior.Task, args []value) value {
		t.Unlock(args[0].Lock())
		return value{}
	})
}

var errNone = errors.New("this entity is none")
