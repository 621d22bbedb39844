package safefile

import (
	"cmp"
	"errors"
	"io"
	"os"
)

// ReadFile returns at most limit bytes from the start of a regular file.
// It refuses anything else, since opening a pipe could wait for ever.
func ReadFile(name string, limit int) ([]byte, error) {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil, cmp.Or(err, errors.New(name+" is not a file"))
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, int64(limit)))
}
