//go:build !js

package connect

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

// downloadTimeout lets 6 MB arrive at 100 kbit/s.
const downloadTimeout = 8 * time.Minute

// contentTypes come before the system's table, which on Windows may call a script plain text.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8",
	".js": "text/javascript; charset=utf-8", ".mjs": "text/javascript; charset=utf-8",
	".wasm": "application/wasm", ".svg": "image/svg+xml", ".gz": "application/gzip",
}

// Files returns a handler that serves every file of a page to anyone, with index.html
// at /. It lists no folder, and gives a download 8 minutes. It is for [Config.Handler].
func Files(page fs.FS) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /", &files{page: page})
	return mux
}

type files struct {
	page    fs.FS
	digests sync.Map // by name, of the files that have no date
}

func (f *files) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
	info, err := fs.Stat(f.page, name)
	if err != nil || info.IsDir() {
		http.NotFound(w, r)
		return
	}
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(downloadTimeout))
	if kind, ok := contentTypes[path.Ext(name)]; ok {
		w.Header().Set("Content-Type", kind)
	}
	w.Header().Set("ETag", f.tag(name, info))
	http.ServeFileFS(w, r, f.page, name)
}

// tag lets a browser keep a file until it changes. A file on disk may be rebuilt
// while the host runs. An embedded one cannot, and has no date.
func (f *files) tag(name string, info fs.FileInfo) string {
	if !info.ModTime().IsZero() {
		return fmt.Sprintf(`"%x-%x"`, info.ModTime().UnixNano(), info.Size())
	}
	tag, ok := f.digests.Load(name)
	if !ok {
		tag = digest(f.page, name)
		f.digests.Store(name, tag)
	}
	return tag.(string)
}

func digest(page fs.FS, name string) string {
	sum := sha256.New()
	if file, err := page.Open(name); err == nil { // serving it reports the failure
		_, _ = io.Copy(sum, file)
		file.Close()
	}
	return fmt.Sprintf(`"%x"`, sum.Sum(nil)[:12])
}
