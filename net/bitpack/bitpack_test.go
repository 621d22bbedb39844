package bitpack

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"
)

func Example() {
	var w Writer
	w.Flag(true)
	w.Put(5, 3)
	w.Unary(2)
	w.Tiered(9, 2, 6)
	packed := w.Bytes()

	r := NewReader(packed)
	fmt.Printf("%08b\n", packed)
	fmt.Println(r.Flag(), r.Get(3), r.Unary(10), r.Tiered(2, 6), r.Failed())
	// Output:
	// [11010010 00100100]
	// true 5 2 9 false
}

func TestCodesRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		signed, order := rapid.Int32().Draw(t, "signed"), rapid.IntRange(0, 15).Draw(t, "order")
		small, width := rapid.IntRange(0, 300).Draw(t, "small"), rapid.IntRange(0, 32).Draw(t, "width")
		w := NewWriter([]byte{7})
		w.Signed(signed, order)
		w.Put(uint32(signed), width)
		w.Rice(small, order)
		w.Tiered(uint32(small), 0, 4, 9)
		packed := w.Bytes()
		r := NewReader(packed)
		if r.Bytes(1)[0] != 7 || r.Signed(order) != signed || r.Get(width) != uint32(signed)&(1<<width-1) || r.Rice(order, 300) != small ||
			r.Tiered(0, 4, 9) != uint32(small) || r.Failed() || !r.Done() || r.Left() != -w.Len()&7 {
			t.Fatalf("% x read back wrongly: %+v", packed, r)
		}
	})
}

func TestAFailureSticks(t *testing.T) {
	for name, read := range map[string]func(*Reader){
		"past the end":          func(r *Reader) { r.Get(25) },
		"bytes past the end":    func(r *Reader) { r.Bytes(4) },
		"unary over its limit":  func(r *Reader) { r.Unary(2) },
		"Rice over its limit":   func(r *Reader) { r.Rice(2, 14) },
		"Golomb over its limit": func(r *Reader) { r.Golomb(0, 13) },
	} {
		r := NewReader([]byte{0b0001_1111, 0xFF, 0xFF})
		if read(&r); !r.Failed() || r.Get(1) != 0 || r.Golomb(3, math.MaxUint32) != 0 || len(r.Rest()) > 0 {
			t.Errorf("%s: %+v", name, r)
		}
	}
}
