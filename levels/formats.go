//go:build !js

package levels

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/klauspost/compress/zstd"
)

type xmlName = xml.Name

func decodeXML[T any](text []byte, into *T) error {
	// encoding/xml refuses bytes that are not UTF-8, where encoding/json replaces them.
	decoder := xml.NewDecoder(bytes.NewReader(bytes.ToValidUTF8(text, []byte("\uFFFD"))))
	// It also refuses any other declared encoding unless this is set. readText has done all the decoding.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	err := decoder.Decode(into)
	line, _ := decoder.InputPos()
	if number, ok := errors.AsType[*strconv.NumError](err); ok {
		return fmt.Errorf("line %d: %.40q is not a number that Tiled writes there", line, number.Num)
	} else if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return fmt.Errorf("line %d: not valid XML: %.200s", syntax.Line, syntax.Msg)
	} else if err != nil {
		return fmt.Errorf("line %d: not valid XML: %.200s", line, err.Error())
	}
	return nil
}

// zstdReader decodes on the caller's goroutine, so there is nothing to close.
func zstdReader(packed io.Reader) (io.Reader, error) {
	return zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true), zstd.WithDecoderMaxWindow(8<<20))
}
