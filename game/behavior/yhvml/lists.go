package yhvml

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"deadreckon/game/behavior"
)

// This file has the built-ins for lists and strings. Each pays for the memory
// that it takes and the items that it touches.

const (
	objectBytes  = 64 // what a new list or string costs before its contents
	objectCost   = 20
	bytesPerUnit = 8
)

var errNoList = errors.New("this list is gone, or not made yet")

func errIndex(i float64, length int) error {
	return fmt.Errorf("index %.0f is outside a list of %d", i+0, length)
}

// grow inserts v into a list.
func grow(t *behavior.Task, list value, at int, v value) {
	items := list.Items()
	if !t.Allocate(1, 0) {
		return
	}
	t.Spend(behavior.Units(len(items)-at) / 4)
	if list.SetItems(slices.Insert(items, at, v)); len(list.Items()) == 0 {
		t.Fail(errNoList)
	}
}

func appendBuiltin(item typ) *Builtin {
	shape := shapeOf(item)
	return &Builtin{Params: []typ{behavior.ListOf(item), item}, Cost: 6, Func: func(t *behavior.Task, args []value) value {
		grow(t, args[0], len(args[0].Items()), shape.trim(args[1]))
		return value{}
	}}
}

func insertBuiltin(item typ) *Builtin {
	shape := shapeOf(item)
	return &Builtin{Params: []typ{behavior.ListOf(item), intType, item}, Cost: 6, Func: func(t *behavior.Task, args []value) value {
		if at, length := args[1].X, len(args[0].Items()); at >= 0 && at <= float64(length) {
			grow(t, args[0], int(at), shape.trim(args[2]))
		} else {
			t.Fail(errIndex(at, length))
		}
		return value{}
	}}
}

func removeBuiltin(item typ) *Builtin {
	return &Builtin{Params: []typ{behavior.ListOf(item), intType}, Result: item, Cost: 6, Func: func(t *behavior.Task, args []value) value {
		items, at := args[0].Items(), args[1].X
		if !(at >= 0 && at < float64(len(items))) {
			t.Fail(errIndex(at, len(items)))
			return value{}
		}
		removed := items[int(at)]
		t.Spend(behavior.Units(len(items)-int(at)) / 4)
		args[0].SetItems(shrink(slices.Delete(items, int(at), int(at)+1)))
		return removed
	}}
}

func clearBuiltin(item typ) *Builtin {
	return &Builtin{Params: []typ{behavior.ListOf(item)}, Cost: 4, Func: func(t *behavior.Task, args []value) value {
		items := args[0].Items()
		t.Spend(behavior.Units(len(items)) / 4)
		clear(items)
		args[0].SetItems(shrink(items[:0]))
		return value{}
	}}
}

// shrink frees the spare capacity of a list that has got shorter, since only its length counts against the limit.
func shrink(items []value) []value {
	if cap(items) > 64+4*len(items) {
		return append([]value(nil), items...)
	}
	return items
}

func containsBuiltin(item typ) *Builtin {
	shape := shapeOf(item)
	return &Builtin{Result: boolType, Cost: 4, Func: func(t *behavior.Task, args []value) value {
		items, sought := args[0].Items(), shape.trim(args[1])
		t.Spend(behavior.Units(len(items) * (1 + len(sought.Text())/64)))
		return behavior.Bool(slices.ContainsFunc(items, func(v value) bool {
			return v.X == sought.X && v.Y == sought.Y && v.Entity() == sought.Entity() && v.Text() == sought.Text()
		}))
	}}
}

// joinBuiltin writes its arguments, of the given types, into one string.
func joinBuiltin(separator string, types ...typ) *Builtin {
	return &Builtin{Result: stringType, Cost: objectCost, Func: func(t *behavior.Task, args []value) value {
		parts, size := make([]string, len(types)), 0
		for i, each := range types {
			if parts[i] = args[i].Text(); each != stringType {
				parts[i] = args[i].Format(each, behavior.MaxMemory)
				t.Spend(objectCost + 2*behavior.Units(len(parts[i])))
			}
			if size += len(parts[i]); size > behavior.MaxMemory {
				break
			}
		}
		t.Spend(behavior.Units(size / bytesPerUnit))
		if !t.Allocate(0, objectBytes+size) {
			return value{}
		}
		return behavior.Text(strings.Join(parts, separator))
	}}
}

var textLength = &Builtin{Result: intType, Cost: 2, Func: func(t *behavior.Task, args []value) value {
	t.Spend(behavior.Units(len(args[0].Text()) / bytesPerUnit))
	return behavior.Number(float64(utf8.RuneCountInString(args[0].Text())))
}}

// printCost is high, so that a loop that prints runs away before it floods.
const printCost = 100

func printBuiltin(print func(*behavior.Task, string)) *Builtin {
	return &Builtin{Cost: printCost, Func: func(t *behavior.Task, args []value) value {
		t.Spend(behavior.Units(len(args[0].Text())))
		if print != nil {
			print(t, args[0].Text())
		}
		return value{}
	}}
}
