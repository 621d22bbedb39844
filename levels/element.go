package levels

import (
	"cmp"
	"encoding"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// element is XML that a browser has parsed. Its methods do what encoding/xml does with the tags that this package uses.
type element struct {
	name       string
	attributes map[string]string
	text       []byte
	children   []*element
}

// filled follows a pointer, which it makes if it is nil.
func filled(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Pointer && v.IsNil() {
		v.Set(reflect.New(v.Type().Elem()))
	}
	return reflect.Indirect(v)
}

// fill puts the element in a struct, or adds it to a slice of them.
func (e *element) fill(v reflect.Value) (err error) {
	if v = filled(v); v.Kind() == reflect.Slice {
		v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
		v = v.Index(v.Len() - 1)
	}
	takers := map[string]func(*element) error{} // by a child's name; "" takes the rest
	for _, described := range reflect.VisibleFields(v.Type()) {
		field := v.FieldByIndex(described.Index)
		name, option, _ := strings.Cut(described.Tag.Get("xml"), ",")
		outer, inner, nested := strings.Cut(name, ">")
		switch text, given := e.attributes[name]; {
		case described.Name == "XMLName":
			field.Set(reflect.ValueOf(xmlName{Local: e.name}))
		case option == "attr" && given:
			err = cmp.Or(err, setText(field, text))
		case option == "chardata":
			field.SetString(string(e.text))
		case nested:
			takers[outer] = func(list *element) (err error) {
				for _, child := range list.children {
					if child.name == inner {
						err = cmp.Or(err, child.fill(field))
					}
				}
				return err
			}
		case option == "any" || option == "" && name != "":
			takers[name] = func(child *element) error { return child.fill(field) }
		}
	}
	for _, child := range e.children {
		if take := takers[child.name]; take != nil {
			err = cmp.Or(err, take(child))
		} else if rest := takers[""]; rest != nil {
			err = cmp.Or(err, rest(child))
		}
	}
	return err
}

func setText(v reflect.Value, text string) error {
	v = filled(v)
	if own, ok := reflect.TypeAssert[encoding.TextUnmarshaler](v.Addr()); ok {
		return own.UnmarshalText([]byte(text))
	}
	number, err := strconv.ParseFloat(cmp.Or(strings.TrimSpace(text), "0"), 64)
	switch {
	case v.Kind() == reflect.String:
		v.SetString(text)
	case v.Kind() == reflect.Bool:
		v.SetBool(number != 0 || text == "true")
	case err == nil && v.CanFloat():
		v.SetFloat(number)
	case err == nil && v.CanInt() && number == float64(int64(number)):
		v.SetInt(int64(number))
	case err == nil && v.CanUint() && number == float64(uint32(number)):
		v.SetUint(uint64(number))
	default:
		return fmt.Errorf("%.40q is not a number that Tiled writes there", text)
	}
	return nil
}
