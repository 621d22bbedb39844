package levels

import "testing"

func TestComposedJoinsAccentsAndKeepsOtherBytes(t *testing.T) {
	for name, want := range map[string]string{"cafe\u0301": "caf\u00e9", "\u1112\u1161\u11ab": "\ud55c", "pit": "pit", "h\x94hle": "h\x94hle"} {
		if got := Composed(name); got != want {
			t.Errorf("%+q gives %+q, want %+q", name, got, want)
		}
	}
}
