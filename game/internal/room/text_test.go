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

func TestAWelcomesNamesAreCleanedOnArrival(t *testing.T) {
	dirty := func() []string { return []string{"har\x1bbor" + strings.Repeat("x", 1000)} }
	w := Welcome{Choices: Choices{Levels: dirty(), Modes: dirty(), ModeLevels: map[string][]string{"ctf": dirty()}}}
	w.Sanitize()
	for _, name := range []string{w.Levels[0], w.Modes[0], w.ModeLevels["ctf"][0]} {
		if len(name) > 100 || strings.Contains(name, "\x1b") {
			t.Errorf("a client would show %.40q", name)
		}
	}
}
