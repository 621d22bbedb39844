package room

import (
	"slices"
	"testing"
)

func TestEmblemsAreDealtApart(t *testing.T) {
	var taken []Emblem
	for i := range 64 {
		dealt := Emblem{}.Deal(taken)
		sharesAPart := slices.ContainsFunc(taken, func(e Emblem) bool { return e.Color == dealt.Color || e.Shape == dealt.Shape })
		if !dealt.Complete() || slices.Contains(taken, dealt) || i < 8 && sharesAPart {
			t.Fatalf("player %d gets %v, beside %v", i, dealt, taken)
		}
		taken = append(taken, dealt)
	}
	if got := (Emblem{3, 4}).Deal(taken); got != (Emblem{3, 4}) {
		t.Errorf("with none free, a wish for {3 4} gives %v", got)
	}
}

func TestAWishedEmblemIsKeptAsFarAsItCanBe(t *testing.T) {
	taken := []Emblem{{3, 1}, {1, 2}}
	for wish, want := range map[Emblem]Emblem{{3, 2}: {3, 2}, {3, 1}: {3, 3}, {0, 1}: {2, 1}, {200, 9}: {2, 3}} {
		if got := wish.Deal(taken); got != want {
			t.Errorf("%v gives %v, want %v", wish, got, want)
		}
	}
}
