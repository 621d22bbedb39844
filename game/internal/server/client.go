//go:build !js

package server

import (
	"io/fs"
	"net/http"

	"deadreckon/net/connect"
)

// NoClient tells how to get the browser client, to whoever meets a binary built without it.
const NoClient = "this binary was built without the browser client: build it with `make build`, or use a release archive"

// clientFiles serves the browser client. The program itself is stored gzipped
// and the page unpacks it, so it travels compressed from any web server.
func clientFiles(files fs.FS) http.Handler {
	if files != nil {
		return connect.Files(files)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, "Deadreckon is running, but "+NoClient+".\nThe desktop game can join with: deadreckon play -join "+r.Host, http.StatusNotFound)
	})
}
