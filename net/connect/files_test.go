//go:build !js

package connect

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestFilesAreServedWithTheirTypes(t *testing.T) {
	file := &fstest.MapFile{Data: []byte("data")}
	l := listen(t, Config{Handler: Files(fstest.MapFS{"index.html": file, "game.wasm": file, "wasm_exec.js": file, "art/ship.png": file})})
	for _, c := range []struct {
		method, path string
		code         int
		kind         string
	}{
		{"GET", "/", 200, "text/html"},
		{"GET", "/game.wasm", 200, "application/wasm"},
		{"GET", "/wasm_exec.js", 200, "text/javascript"},
		{"GET", "/art/ship.png", 200, "image/png"},
		{"GET", "/art", 404, "text/plain"},
		{"GET", "/%2e%2e/go.mod", 404, "text/plain"},
		{"POST", "/", 405, "text/plain"},
	} {
		if response, _ := ask(t, l, c.method, c.path, ""); response.StatusCode != c.code || !strings.HasPrefix(response.Header.Get("Content-Type"), c.kind) {
			t.Errorf("%s %s: %s, %v", c.method, c.path, response.Status, response.Header)
		}
	}
}

func TestABrowserKeepsAFileUntilItChanges(t *testing.T) {
	folder := t.TempDir()
	running := listen(t, Config{Handler: Files(os.DirFS(folder))})
	for name, build := range map[string]func(data []byte) *Listener{
		"embedded": func(data []byte) *Listener {
			return listen(t, Config{Handler: Files(fstest.MapFS{"game.wasm": {Data: data}})})
		},
		"on disk": func(data []byte) *Listener {
			if err := os.WriteFile(filepath.Join(folder, "game.wasm"), data, 0o600); err != nil {
				t.Fatal(err)
			}
			return running
		},
	} {
		l := build([]byte("old"))
		first, _ := ask(t, l, "GET", "/game.wasm", "")
		kept := []string{"If-None-Match", first.Header.Get("ETag")}
		if again, _ := ask(t, l, "GET", "/game.wasm", "", kept...); again.StatusCode != http.StatusNotModified {
			t.Errorf("%s: a second visit downloads it again: %s", name, again.Status)
		}
		if response, body := ask(t, build([]byte("rebuilt")), "GET", "/game.wasm", "", kept...); body != "rebuilt" {
			t.Errorf("%s: once rebuilt: %s, %q", name, response.Status, body)
		}
	}
}
