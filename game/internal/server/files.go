//go:build !js

package server

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"
)

// NoClient tells how to get the browser client, to whoever meets a binary built without it.
const NoClient = "this binary was built without the browser client: build it with `make build`, or use a release archive"

// downloadTimeout lets the client arrive at 100 kbit/s.
const downloadTimeout = 8 * time.Minute

// clientFiles serves the browser client. The program itself is stored gzipped
// and the page unpacks it, so it travels compressed from any web server.
func clientFiles(files fs.FS) http.HandlerFunc {
	if files == nil {
		return func(w http.ResponseWriter, r *http.Request) {
			http.Error(w, "Deadreckon is running, but "+NoClient+".\nThe desktop game can join with: deadreckon play -join "+r.Host, http.StatusNotFound)
		}
	}
	// Not the system's table, which on Windows may call a script plain text.
	types := map[string]string{
		".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8",
		".svg": "image/svg+xml", ".gz": "application/gzip",
	}
	version := sync.OnceValue(func() string { return digest(files) })
	return func(w http.ResponseWriter, r *http.Request) {
		name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
		if info, err := fs.Stat(files, name); err != nil || info.IsDir() {
			http.NotFound(w, r)
			return
		}
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(downloadTimeout))
		w.Header().Set("Content-Type", cmp.Or(types[path.Ext(name)], "text/plain; charset=utf-8"))
		w.Header().Set("ETag", version())
		http.ServeFileFS(w, r, files, name)
	}
}

// digest is one tag for all the files, so that a browser keeps them until the host is rebuilt.
func digest(files fs.FS) string {
	sum := sha256.New()
	entries, _ := fs.ReadDir(files, ".") // embedded files cannot fail to be read
	for _, entry := range entries {
		if file, err := files.Open(entry.Name()); err == nil {
			_, _ = io.Copy(sum, file)
			file.Close()
		}
	}
	return fmt.Sprintf(`"%x"`, sum.Sum(nil)[:12])
}
