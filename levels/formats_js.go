package levels

import (
	"errors"
	"io"
)

// zstdReader is left out of the browser's download.
func zstdReader(io.Reader) (io.Reader, error) { return nil, errors.ErrUnsupported }
