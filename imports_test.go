package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func under(importPath string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return importPath == root || strings.HasPrefix(importPath, root+"/") })
}

// core is the packages that do no I/O: they take time, chance and bytes as arguments.
var core = []string{"game/behavior", "game/internal/world", "game/internal/protocol", "game/internal/room", "game/internal/host",
	"game/internal/client", "game/internal/display", "game/internal/scripting", "net/bitpack", "net/link", "net/measure", "net/reckon", "net/replicate"}

// skirmish is a second game, which proves the library.
const skirmish = "net/replicate/example/skirmish"

// showing is the packages that treat a live match and a replay alike.
var showing = []string{"game/internal/demo", "game/internal/view/arena", "game/internal/view/overlay", "game/internal/view/viewer", "game/internal/view/clip"}

// breach returns the rule that a package breaks by an import, or "".
func breach(dir, imported string) string {
	standard := !strings.Contains(strings.Split(imported, "/")[0], ".") && !under(imported, "deadreckon")
	switch {
	case under(imported, "github.com/solarlune/resolv") && dir != "game/internal/world":
		return "only the world imports resolv"
	case under(imported, "github.com/hajimehoshi/ebiten") && !under(dir, "game/internal/view", skirmish):
		return "only the view and the example game import Ebitengine"
	case under(dir, "net") && under(imported, "deadreckon/game"):
		return "net never imports game"
	case under(dir, "net/reckon", "net/bitpack") && !standard && !under(imported, "deadreckon/net/reckon", "deadreckon/net/bitpack"):
		return "reckon and its bit codec use only the standard library"
	case under(dir, "game/behavior") && under(imported, "deadreckon") && !under(imported, "deadreckon/game/behavior"):
		return "behavior knows nothing of the game"
	case dir == "game/internal/room" && under(imported, "deadreckon/game/internal/protocol", "deadreckon/net/link", "deadreckon/net/transport"):
		return "a room knows no packet"
	case under(dir, "game") && under(imported, "deadreckon/net/link"):
		return "the game reaches the link only through replicate"
	case under(dir, skirmish) && under(imported, "deadreckon") && (!under(imported, "deadreckon/net") || strings.Contains(imported, "/internal")):
		return "the example game uses only the public library"
	case under(dir, core...) && dir != skirmish && (under(imported, "os", "syscall", "net/http") || imported == "net"):
		return "the core does no I/O"
	case under(dir, showing...) && imported == "deadreckon/game/internal/client":
		return "a match is drawn and recorded from a display.State"
	case under(imported, "go.starlark.net"):
		return "Starlark is only for benchmarks"
	}
	return ""
}

func TestImportRules(t *testing.T) {
	files := 0
	err := filepath.WalkDir(".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		files++
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if rule := breach(path.Dir(filepath.ToSlash(name)), imported); rule != "" {
				t.Errorf("%s imports %s, but %s", name, imported, rule)
			}
		}
		return nil
	})
	if err != nil || files < 50 {
		t.Fatalf("read %d files: %v", files, err)
	}
}

func TestImportRulesCatchBreaches(t *testing.T) {
	for _, c := range [][2]string{
		{"game/internal/host", "github.com/solarlune/resolv"},
		{"game", "github.com/hajimehoshi/ebiten/v2"},
		{"net/lab", "deadreckon/game/behavior"},
		{"net/reckon", "golang.org/x/image"},
		{"game/behavior/yhvml", "deadreckon/levels"},
		{"game/internal/client", "os"},
		{"game/internal/host", "deadreckon/net/link"},
		{"net/replicate/example", "github.com/hajimehoshi/ebiten/v2"},
		{skirmish, "deadreckon/levels"},
		{"game/internal/view/arena", "deadreckon/game/internal/client"},
		{"game/internal/room", "deadreckon/game/internal/protocol"},
	} {
		if breach(c[0], c[1]) == "" {
			t.Errorf("%s may import %s", c[0], c[1])
		}
	}
}
