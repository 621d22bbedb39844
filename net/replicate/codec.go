package replicate

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"deadreckon/net/bitpack"
)

// Packer is a type that packs itself into bits, with methods on its pointer. Unpack
// must refuse, with Require, whatever the other end should not have sent.
//
// Most types need not be one. Booleans, integers, floats, and arrays and structs of
// those travel as they are, if their fields are exported. A small integer takes a few
// bits. A float takes 32, unless its field, or one that holds it, has a tag such as
// `step:"0.01"`; it is then rounded to that step. One that is not finite travels as 0.
//
// A value may take at most 64 bytes. Text and lists go in messages.
type Packer interface {
	Pack(*bitpack.Writer)
	Unpack(*bitpack.Reader)
}

const (
	maxValueBytes = 64
	// The orders of the Exp-Golomb codes.
	integerOrder, stepOrder = 2, 5
)

// codec packs the values of one type. It works on a slot of its own, so that no value escapes to the heap.
type codec[T comparable] struct {
	slot    *T
	whole   reflect.Value // of the slot
	leaves  []leaf
	fields  [][]leaf // a struct's, or all the leaves as one
	byField bool
	rounds  bool
	layout  strings.Builder
}

// leaf is a part of the slot that is packed in one go.
type leaf struct {
	reflect.Value
	packer Packer
	step   float64
}

func newCodec[T comparable]() (*codec[T], error) {
	c := &codec[T]{slot: new(T)}
	c.whole = reflect.ValueOf(c.slot).Elem()
	err := c.plan(c.whole, c.whole.Type().String(), 0, true)
	if !c.byField {
		c.fields = [][]leaf{c.leaves}
	}
	return c, err
}

func (c *codec[T]) plan(v reflect.Value, path string, step float64, top bool) error {
	packer, packs := reflect.TypeAssert[Packer](v.Addr())
	switch kind := v.Kind(); {
	case packs && embedsPacker(v.Type()):
		return fmt.Errorf("%s embeds a replicate.Packer, which would leave out its other fields: give that field a name", path)
	case packs:
		c.layout.WriteString(" packed")
	case kind == reflect.Bool || v.CanInt() || v.CanUint():
		fmt.Fprint(&c.layout, " ", kind)
	case v.CanFloat():
		c.rounds = true
		fmt.Fprint(&c.layout, " float/", step)
	case kind == reflect.Array:
		for i := range v.Len() {
			if err := c.plan(v.Index(i), path, step, false); err != nil {
				return err
			}
		}
		return nil
	case kind == reflect.Struct:
		return c.planFields(v, path, step, top)
	default:
		return fmt.Errorf("%s is a %s, which cannot travel in a channel: send it as a message, or make its type a replicate.Packer", path, kind)
	}
	c.leaves = append(c.leaves, leaf{v, packer, step})
	return nil
}

func embedsPacker(t reflect.Type) bool {
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		if field := t.Field(i); field.Anonymous && (field.Type.Kind() == reflect.Pointer && field.Type.Implements(reflect.TypeFor[Packer]()) ||
			t.NumField() > 1 && reflect.PointerTo(field.Type).Implements(reflect.TypeFor[Packer]())) {
			return true
		}
	}
	return false
}

func (c *codec[T]) planFields(v reflect.Value, path string, outerStep float64, top bool) (err error) {
	for field, value := range v.Fields() {
		name, step, first := path+"."+field.Name, outerStep, len(c.leaves)
		if !field.IsExported() {
			return fmt.Errorf("%s cannot travel unless it is exported: give it a capital letter", name)
		}
		if tag, tagged := field.Tag.Lookup("step"); tagged {
			if step, err = strconv.ParseFloat(tag, 64); err != nil || !(step > 0) || math.IsInf(step, 0) {
				return fmt.Errorf("%s has the step %q: it must be a number above 0", name, tag)
			}
		}
		c.layout.WriteString(" " + field.Name)
		if err := c.plan(value, name, step, false); err != nil {
			return err
		}
		if top {
			c.fields, c.byField = append(c.fields, c.leaves[first:]), true
		}
	}
	return nil
}

// name is what both ends must agree on.
func (c *codec[T]) name() string {
	return c.whole.Type().Name() + "{" + strings.TrimSpace(c.layout.String()) + "}"
}

func (c *codec[T]) write(w *bitpack.Writer, value *T) {
	*c.slot = *value
	writeLeaves(w, c.leaves)
}

func (c *codec[T]) read(r *bitpack.Reader) T {
	*c.slot = *new(T)
	readLeaves(r, c.leaves)
	return *c.slot
}

// round returns a value with its floats as the other end will have them.
func (c *codec[T]) round(value T) T {
	if !c.rounds {
		return value
	}
	*c.slot = value
	for _, l := range c.leaves {
		if l.packer == nil && l.CanFloat() {
			l.SetFloat(l.floatOf(l.floatCode()))
		}
	}
	return *c.slot
}

// field returns one of the slot's fields.
func (c *codec[T]) field(i int) reflect.Value {
	if c.byField {
		return c.whole.Field(i)
	}
	return c.whole
}

func writeLeaves(w *bitpack.Writer, leaves []leaf) {
	for i := range leaves {
		switch l := &leaves[i]; {
		case l.packer != nil:
			l.packer.Pack(w)
		case l.Kind() == reflect.Bool:
			w.Flag(l.Bool())
		case l.CanInt():
			l.writeInteger(w, uint64(l.Int()<<1^l.Int()>>63))
		case l.CanUint():
			l.writeInteger(w, l.Uint())
		case l.step > 0:
			w.Signed(int32(l.floatCode()), stepOrder)
		default:
			w.Put(l.floatCode(), 32)
		}
	}
}

func readLeaves(r *bitpack.Reader, leaves []leaf) {
	for i := range leaves {
		switch l := &leaves[i]; {
		case l.packer != nil:
			l.packer.Unpack(r)
		case l.Kind() == reflect.Bool:
			l.SetBool(r.Flag())
		case l.CanInt():
			folded := l.readInteger(r)
			if n := int64(folded>>1) ^ -int64(folded&1); r.Require(!l.OverflowInt(n)) {
				l.SetInt(n)
			}
		case l.CanUint():
			if n := l.readInteger(r); r.Require(!l.OverflowUint(n)) {
				l.SetUint(n)
			}
		case l.step > 0:
			l.SetFloat(l.floatOf(uint32(r.Signed(stepOrder))))
			r.Require(finite(l.Float()))
		default:
			l.SetFloat(l.floatOf(r.Get(32)))
			r.Require(finite(l.Float()))
		}
	}
}

// wide reports whether an integer may outgrow 32 bits on any machine.
func (l *leaf) wide() bool {
	kind := l.Kind()
	return kind == reflect.Int || kind == reflect.Int64 || kind == reflect.Uint || kind >= reflect.Uint64
}

func (l *leaf) writeInteger(w *bitpack.Writer, n uint64) {
	if w.Golomb(uint32(n), integerOrder); l.wide() && w.Flag(n>>32 != 0) {
		w.Put(uint32(n>>32), 32)
	}
}

func (l *leaf) readInteger(r *bitpack.Reader) uint64 {
	n := uint64(r.Golomb(integerOrder, math.MaxUint32))
	if l.wide() && r.Flag() {
		n |= uint64(r.Get(32)) << 32
	}
	return n
}

// floatCode returns a float's count of steps, or with no step its bits.
func (l *leaf) floatCode() uint32 {
	switch x := l.Float(); {
	case !finite(x):
		return 0
	case l.step > 0:
		return uint32(int32(max(-math.MaxInt32, min(math.Round(x/l.step), math.MaxInt32))))
	default:
		return math.Float32bits(float32(max(-math.MaxFloat32, min(x, math.MaxFloat32))))
	}
}

func (l *leaf) floatOf(code uint32) float64 {
	if l.step > 0 {
		return float64(int32(code)) * l.step
	}
	return float64(math.Float32frombits(code))
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
