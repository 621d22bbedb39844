package room

import (
	"strings"
	"testing"
)

func TestNamesAreCleaned(t *testing.T) {
	for name, want := range map[string]string{
		"Zoë":                   "Zoë",
		"  two \t words\n":      "two words",
		"a\x00\x1b[31mb":        "a[31mb",
		"evil\u202etxt":         "eviltxt",
		"<b>=1+1</b>":           "<b>=1+1</b>",
		"bad\xffbytes":          "badbytes",
		strings.Repeat("界", 40): strings.Repeat("界", MaxName),
		"":                      "Player",
		"\u200d\u0301":          "Player",
	} {
		if got := CleanName(name); got != want {
			t.Errorf("CleanName(%q) = %q, want %q", name, got, want)
		}
	}
}
