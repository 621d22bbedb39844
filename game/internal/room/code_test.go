package room

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestACodeIsReadAsPeopleTypeIt(t *testing.T) {
	for _, typed := range []string{"tiger-maple-radio-482", "TIGER-MAPLE-RADIO-482", " Tiger maple radio 482.\n", "tiger, maple, radio, 4 8 2",
		"tiger–maple–radio–482", "“tiger_maple_radio482”", "tiger\u00a0maple\u00a0radio\u00a0482"} {
		if code, err := ParseCode(typed); code != "tiger-maple-radio-482" {
			t.Errorf("%q gives %q, %v", typed, code, err)
		}
	}
	for typed, want := range map[string]string{"": "three words", "tiger-maple-482": "three words", "tiger-maple-radio-4821": "three words",
		"192.168.1.20": "three words", "tigger-maple-radio-482": `"tigger"`} {
		if _, err := ParseCode(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", typed, err)
		}
	}
}

func TestAMistypedCodeIsToldFromAMachinesName(t *testing.T) {
	for text, want := range map[string]bool{"Tigre-maple-radio-482": true, "tiger-maple-radio": true, "tiger-maple-482": true,
		"kitchen-laptop": false, "kitchen-laptop-2": false, "anns-macbook-pro": false, "my-old-laptop-001": false} {
		if LooksLikeCode(text) != want {
			t.Errorf("%q should give %v", text, want)
		}
	}
}

func TestCodesUseEveryWordAndEndInTheirMachine(t *testing.T) {
	chance, words, codes := rand.New(rand.NewPCG(1, 2)), map[string]bool{}, map[Code]bool{}
	const count = 3000
	for range count {
		code := NewCode(chance, 7)
		if read, err := ParseCode(string(code)); read != code || !strings.HasSuffix(string(code), "7") {
			t.Fatalf("%q is read as %q, %v", code, read, err)
		}
		codes[code], words[strings.Split(string(code), "-")[1]] = true, true
	}
	if len(words) != 256 || len(codes) != count || !slices.IsSorted(codeWords) {
		t.Errorf("%d words, %d codes", len(words), len(codes))
	}
}
