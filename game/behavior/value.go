package behavior

import (
	"strconv"
	"strings"
)

// Type says how to read a Value.
type Type string

// The basic types. [ListOf] makes the others.
const (
	BoolType   Type = "bool"
	IntType    Type = "int"
	FloatType  Type = "float"
	VecType    Type = "vec"
	StringType Type = "string"
	EntityType Type = "entity"
	LockType   Type = "lock"
	StateType  Type = "state"
)

// ListOf returns the type of a list of items.
func ListOf(item Type) Type { return "list<" + item + ">" }

// Item returns the type of a list's items, and whether t is a list.
func (t Type) Item() (Type, bool) {
	inner, isList := strings.CutPrefix(string(t), "list<")
	return Type(strings.TrimSuffix(inner, ">")), isList
}

// Value is an attribute, an argument or a local variable. It does not record
// its own type. A number, a bool (0 or 1) or a State is in X, and a vector in X
// and Y. The zero Value is zero, false, empty, or no entity.
type Value struct {
	X, Y float64
	ref  *object
}

// object is what a string, a list, an entity or a lock points to.
type object struct {
	text    string
	items   []Value
	entity  *Entity
	lock    *Lock
	audited uint64 // the last audit that counted this list
}

// Number returns an int or a float.
func Number(x float64) Value { return Value{X: x} }

// Bool returns a bool.
func Bool(b bool) Value {
	if b {
		return Value{X: 1}
	}
	return Value{}
}

// Text returns a string.
func Text(s string) Value { return Value{ref: &object{text: s}} }

// List returns a new list. Copies of the Value share it.
func List(items ...Value) Value { return Value{ref: &object{items: items}} }

// Bool reads a bool.
func (v Value) Bool() bool { return v.X != 0 }

// Text reads a string.
func (v Value) Text() string {
	if v.ref == nil {
		return ""
	}
	return v.ref.text
}

// Items reads a list.
func (v Value) Items() []Value {
	if v.ref == nil {
		return nil
	}
	return v.ref.items
}

// SetItems replaces the items of a list that [List] made.
func (v Value) SetItems(items []Value) {
	if v.ref != nil {
		v.ref.items = items
	}
}

// Entity reads an entity, which is nil for none.
func (v Value) Entity() *Entity {
	if v.ref == nil {
		return nil
	}
	return v.ref.entity
}

// Lock reads an attribute of LockType.
func (v Value) Lock() *Lock {
	if v.ref == nil {
		return nil
	}
	return v.ref.lock
}

// Format writes v, of type t, for people. It cuts a list short once the text passes limit bytes.
func (v Value) Format(t Type, limit int) string { return string(v.appendTo(nil, t, limit)) }

func (v Value) appendTo(text []byte, t Type, limit int) []byte {
	if item, isList := t.Item(); isList {
		text = append(text, '[')
		for i, each := range v.Items() {
			if i > 0 {
				text = append(text, ", "...)
			}
			if len(text) > limit {
				return append(text, "…]"...)
			}
			text = each.appendTo(text, item, limit)
		}
		return append(text, ']')
	}
	switch t {
	case BoolType:
		return strconv.AppendBool(text, v.Bool())
	case IntType:
		return strconv.AppendInt(text, int64(v.X), 10)
	case FloatType:
		return appendFloat(text, v.X)
	case VecType:
		text = append(appendFloat(append(text, '('), v.X), ", "...)
		return append(appendFloat(text, v.Y), ')')
	case StringType:
		return append(text, v.Text()...)
	case StateType:
		return append(text, State(v.X).String()...)
	case LockType:
		if l := v.Lock(); l != nil && l.holder != nil {
			return append(text, "held by "+l.holder.behavior.Name...)
		}
		return append(text, "free"...)
	}
	return append(text, v.Entity().String()...)
}

// appendFloat keeps ten digits, which hides the noise of binary fractions.
func appendFloat(text []byte, x float64) []byte {
	return strconv.AppendFloat(text, x+0, 'g', 10, 64)
}
