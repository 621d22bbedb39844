// Package statefile reads the files in which a host keeps its key, bans and rooms.
package statefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"deadreckon/game/internal/safefile"
)

const maxSize = 16 << 20

func tooLarge(path string) error {
	return fmt.Errorf("%s is too large: the limit is %d MiB", path, maxSize>>20)
}

// Read refuses a file that is over the limit.
func Read(path string) ([]byte, error) {
	text, err := safefile.ReadFile(path, maxSize+1)
	if len(text) > maxSize {
		return nil, tooLarge(path)
	}
	return text, err
}

// ReadJSON reads a file with a version key, up to the newest that this release knows. One that is
// missing or empty gives the zero value. Loss is what removing a broken one would do, for the error.
func ReadJSON[T any](path string, newest int, loss string) (value T, err error) {
	text, err := Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return value, err
	}
	text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text) // bad UTF-16 is replaced, not refused
	if len(bytes.TrimSpace(text)) == 0 {
		return value, nil
	}
	var head struct{ Version int }
	if json.Unmarshal(text, &head) == nil && head.Version > newest {
		return value, fmt.Errorf("%s is of version %d, from a newer release; this one reads version %d", path, head.Version, newest)
	}
	if err := json.Unmarshal(text, &value); err != nil {
		return value, fmt.Errorf("%s: %w; correct it, or remove it to %s", path, err, loss)
	}
	return value, nil
}

// WriteJSON replaces a file in one step, unless Read would refuse the new one.
func WriteJSON[T any](path string, value T) error {
	text, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	if len(text) >= maxSize {
		return tooLarge(path)
	}
	return safefile.WriteFile(path, append(text, '\n'))
}
