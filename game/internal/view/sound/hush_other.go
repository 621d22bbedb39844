//go:build !linux || !(amd64 || arm64)

package sound

func hushDriver() {}
