//go:build webclient && !js

package assets

import (
	"embed"
	"io/fs"
)

// make build puts the client here. The build tag keeps a later plain go build
// from picking up a client that has gone stale.
//
//go:embed web/built
var built embed.FS

// WebClient returns the browser client's files.
func WebClient() fs.FS {
	files, _ := fs.Sub(built, "web/built") // fails only for a malformed name
	return files
}
