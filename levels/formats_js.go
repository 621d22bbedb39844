package levels

import (
	"errors"
	"io"
)

// A browser reads only the built-in maps, so its download leaves these decoders out.

type xmlName struct{ Local string }

func decodeXML[T any]([]byte, *T) error { return errors.ErrUnsupported }

func zstdReader(io.Reader) (io.Reader, error) { return nil, errors.ErrUnsupported }
