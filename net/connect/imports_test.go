//go:build !js

package connect

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestTheBrowsersBuildLeavesOutHTTPAndPion(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", ".")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	packages, err := list.CombinedOutput()
	if err != nil || !strings.Contains(string(packages), "syscall/js") {
		t.Fatalf("%v\n%s", err, packages)
	}
	for _, name := range strings.Fields(string(packages)) {
		if name == "net/http" || strings.HasPrefix(name, "github.com/pion/") {
			t.Errorf("a page downloads %s", name)
		}
	}
}
