//go:build !js

package levels

import (
	"io"

	"github.com/klauspost/compress/zstd"
)

// zstdReader decodes on the caller's goroutine, so there is nothing to close.
func zstdReader(packed io.Reader) (io.Reader, error) {
	return zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true), zstd.WithDecoderMaxWindow(8<<20))
}
