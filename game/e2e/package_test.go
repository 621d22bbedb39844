//go:build e2e

package e2e

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"deadreckon/game/internal/view/probe"
)

func runIn(t *testing.T, folder string, command ...string) string {
	t.Helper()
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = folder
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v\n%s", command, err, out)
	}
	return string(out)
}

// TestPackagesPlayAndServeFromAnyFolder builds what is committed, in a clone that is gone before anything runs.
func TestPackagesPlayAndServeFromAnyFolder(t *testing.T) {
	clone, prefix, dist := t.TempDir(), filepath.Join(t.TempDir(), "my programs"), t.TempDir()
	runIn(t, "../..", "git", "clone", "--quiet", ".", clone)
	runIn(t, clone, "make", "install", "dist", "VERSION=v0-test", "PREFIX="+prefix, "DIST="+dist, "PLATFORMS=linux/"+runtime.GOARCH)
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}

	unpacked := "deadreckon-v0-test-linux-" + runtime.GOARCH
	if checked := runIn(t, dist, "sha256sum", "--check", "SHA256SUMS"); !strings.Contains(checked, "deadreckon-v0-test-web.zip: OK") {
		t.Errorf("checksums:\n%s", checked)
	}
	runIn(t, dist, "tar", "-xzf", unpacked+".tar.gz")
	notices, err := os.ReadFile(filepath.Join(dist, unpacked, "NOTICES.txt"))
	for _, owner := range []string{"hajimehoshi/ebiten", "solarlune/resolv", "pion/dtls", "Bigelow & Holmes", "The Go Authors"} {
		if !strings.Contains(string(notices), owner) {
			t.Errorf("the notices leave out %s (%v)", owner, err)
		}
	}

	for name, binary := range map[string]string{"installed": filepath.Join(prefix, "bin", "deadreckon"), "unpacked": filepath.Join(dist, unpacked, "deadreckon")} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			if version := runIn(t, ".", binary, "version"); !strings.HasPrefix(version, "deadreckon v0-test ") {
				t.Errorf("version: %s", version)
			}
			w := newDisplay(t)
			w.launchBinary(binary, "play")
			w.waitFor("a match with bots", func(s probe.State) bool { return s.Self.Alive && len(s.Others) > 0 })

			host := serve(t, binary, "-listen", "127.0.0.1:0")
			client, err := http.Get("http://" + host.address + "/deadreckon.wasm.gz")
			if err != nil {
				t.Fatal(err)
			}
			if client.Body.Close(); client.StatusCode != http.StatusOK || client.ContentLength < 1<<20 {
				t.Errorf("the browser client: %s, %d bytes", client.Status, client.ContentLength)
			}
			if joined := runIn(t, ".", binary, "bot", "-join", host.address, "-for", "2s", "-json"); !strings.Contains(joined, `"joined": 1`) {
				t.Errorf("bot: %s", joined)
			}
		})
	}
}
