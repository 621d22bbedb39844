package levels

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// The flags that Tiled keeps in the top of a global tile ID.
const (
	flipBits     = 0xF0000000
	flipX        = 1 << 31
	flipY        = 1 << 30
	flipDiagonal = 1 << 29 // swaps x and y, before the other two
)

// maxChunkSide bounds the pieces in which an infinite map is saved.
const maxChunkSide = 64

// tiles returns the global tile IDs of one chunk of the layer, row by row.
func (l *tiledLayer) tiles(chunk tiledChunk) ([]uint32, error) {
	if min(chunk.Width, chunk.Height) < 1 || max(chunk.Width, chunk.Height) > maxChunkSide {
		return nil, fmt.Errorf("a chunk is %d×%d tiles, and its sides must be 1 to %d", chunk.Width, chunk.Height, maxChunkSide)
	}
	count := chunk.Width * chunk.Height
	var gids []uint32
	switch l.Encoding {
	case "", "csv":
		if json.Unmarshal(chunk.Data, &gids) != nil {
			return nil, errors.New("its data is not a list of tile numbers")
		}
	case "base64":
		raw, err := unpack(chunk.Data, l.Compression, 4*count)
		if err != nil {
			return nil, err
		}
		for ; len(raw) >= 4; raw = raw[4:] {
			gids = append(gids, binary.LittleEndian.Uint32(raw))
		}
	default:
		return nil, fmt.Errorf("unknown encoding %.40q", l.Encoding)
	}
	if len(gids) != count {
		return nil, fmt.Errorf("it has %d tiles where %d×%d needs %d", len(gids), chunk.Width, chunk.Height, count)
	}
	return gids, nil
}

// unpack decodes base64 data, and stops inflating it as soon as it passes size.
func unpack(data json.RawMessage, compression string, size int) ([]byte, error) {
	var text string
	if json.Unmarshal(data, &text) != nil {
		return nil, errors.New("its data is not base64 text")
	}
	packed, err := base64.StdEncoding.DecodeString(strings.TrimSpace(text))
	if err != nil {
		return nil, fmt.Errorf("its data is damaged: %v", err)
	}
	var reader io.Reader = bytes.NewReader(packed)
	switch compression {
	case "":
	case "zlib":
		reader, err = zlib.NewReader(reader)
	case "gzip":
		reader, err = gzip.NewReader(reader)
	case "zstd":
		reader, err = zstdReader(reader)
	default:
		return nil, fmt.Errorf("unknown compression %.40q", compression)
	}
	var raw []byte
	if err == nil {
		raw, err = io.ReadAll(io.LimitReader(reader, int64(size)+1))
	}
	switch {
	case len(raw) > size:
		return nil, fmt.Errorf("its data expands past the %d bytes that its tiles need", size)
	case errors.Is(err, errors.ErrUnsupported):
		return nil, errors.New("a browser cannot read Zstandard; choose another Tile Layer Format in the map's properties")
	case err != nil:
		return nil, fmt.Errorf("its %s data is damaged: %v", compression, err)
	}
	return raw, nil
}
