package levels

import (
	"image/color"
	"reflect"
	"testing"
)

// Release dd006ab wrote the files in testdata/version1.
func TestVersion1OpensWhole(t *testing.T) {
	plain, colored := twoRooms(), twoRooms()
	plain.Name, colored.Name = "embedded", "colored"
	colored.Look = Look{Floor: color.RGBA{0x10, 0x20, 0x30, 0xFF}, Wall: color.RGBA{0xA9, 0xBA, 0xCF, 0xFF}, Pattern: "planks"}
	for name, want := range map[string]*Level{"plain.bin": plain, "colored.bin": colored} {
		data := []byte(fixture(t, "version1/"+name))
		var got Level
		if err := got.UnmarshalBinary(data); data[0] != 1 || err != nil || !reflect.DeepEqual(&got, want) {
			t.Errorf("%s, of version %d, was read as %+v, %v", name, data[0], got, err)
		}
		for size := range len(data) {
			if got.UnmarshalBinary(data[:size]) == nil {
				t.Fatalf("%s cut to %d of %d bytes was accepted", name, size, len(data))
			}
		}
	}
}
