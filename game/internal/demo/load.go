package demo

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// Load reads the demo in a file. Its errors name the file.
func Load(path string) (*Demo, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	d, err := ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return d, nil
}

// ReadFile is Read, but refuses a folder or a file that is too large without reading it.
func ReadFile(file fs.File) (*Demo, error) {
	switch info, err := file.Stat(); {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("it is a folder, not a demo")
	case info.Size() > MaxBytes:
		return nil, fmt.Errorf("it takes %d MB, and %w", info.Size()>>20, errTooLarge)
	}
	return Read(file)
}
