//go:build !webclient && !js

package assets

import "io/fs"

// WebClient returns the browser client's files, or nil in a binary that was not made by make build.
func WebClient() fs.FS { return nil }
