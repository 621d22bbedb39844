package replicate

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"deadreckon/net/bitpack"
)

type everything struct {
	Flag  bool
	Small int8
	Large int64
	Count uint
	Exact float64
	Short float32                `step:"0.25"`
	Place struct{ X, Y float64 } `step:"0.01"`
	Slots [3]uint16
}

func TestAValueArrivesAsItWasRounded(t *testing.T) {
	c, err := newCodec[everything]()
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(r *rapid.T) {
		value := rapid.Make[everything]().Draw(r, "value")
		if rapid.Bool().Draw(r, "not finite") {
			value.Exact, value.Place.X = math.NaN(), math.Inf(-1)
		}
		var w bitpack.Writer
		c.write(&w, &value)
		reader, want := bitpack.NewReader(w.Bytes()), c.round(value)
		if got := c.read(&reader); got != want || reader.Failed() || !reader.Done() || got.Large != value.Large || got.Slots != value.Slots {
			r.Fatalf("got %+v\nwant %+v", got, want)
		}
		if math.Abs(value.Place.Y) < 1e7 && math.Abs(want.Place.Y-value.Place.Y) > 0.00501 {
			r.Fatalf("%v is rounded to %v", value.Place.Y, want.Place.Y)
		}
	})
}

func TestWhatNoValueGivesIsRefused(t *testing.T) {
	var large, notANumber bitpack.Writer
	large.Golomb(256, integerOrder)
	notANumber.Put(math.Float32bits(float32(math.NaN())), 32)
	bytes, _ := newCodec[uint8]()
	floats, _ := newCodec[float64]()
	a, b := bitpack.NewReader(large.Bytes()), bitpack.NewReader(notANumber.Bytes())
	if x, y := bytes.read(&a), floats.read(&b); !a.Failed() || !b.Failed() {
		t.Errorf("read %v and %v", x, y)
	}
}
