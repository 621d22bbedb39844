//go:build !js

package paint

import "golang.org/x/image/font/gofont/gomono"

func monospaced() *typeface { return parse(gomono.TTF) }
