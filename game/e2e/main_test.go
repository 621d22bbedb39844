//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

var scratch string // a folder that lasts for the whole run

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "deadreckon-e2e"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Setenv("DEADRECKON_SETTINGS", filepath.Join(scratch, "settings.json")) // a host keeps its key beside them
	os.Setenv("DEADRECKON_LAN", "off")                                        // no game that a test starts may multicast
	defer os.RemoveAll(scratch)
	m.Run()
}

var buildGame = sync.OnceValues(func() (string, error) {
	path := filepath.Join(scratch, "deadreckon")
	if out, err := exec.Command("go", "build", "-o", path, "deadreckon").CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %v\n%s", err, out)
	}
	return path, nil
})

// gameBinary returns the desktop game, built once.
func gameBinary(t testing.TB) string {
	t.Helper()
	path, err := buildGame()
	if err != nil {
		t.Fatal(err)
	}
	return path
}
