//go:build !js

package command

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxTextFile = 1 << 20

// line is a line of a file that is neither blank nor a comment.
type line struct {
	number int
	text   string
}

// readLines reads a small text file in UTF-8 or, as Windows may save it, UTF-16.
func readLines(path string) ([]line, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxTextFile+1))
	switch {
	case err != nil:
		return nil, err
	case len(text) > maxTextFile:
		return nil, fmt.Errorf("%s is over the limit of 1 MiB", path)
	case !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0:
		return nil, fmt.Errorf("%s is not text in UTF-8; save it in that encoding", path)
	}
	var lines []line
	for i, each := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n") {
		if each = strings.TrimSpace(each); each != "" && each[0] != '#' {
			lines = append(lines, line{i + 1, each})
		}
	}
	return lines, nil
}

// withoutComment cuts text at a # that follows a space.
func withoutComment(text string) string {
	for i := 1; i < len(text); i++ {
		if text[i] == '#' && (text[i-1] == ' ' || text[i-1] == '\t') {
			return strings.TrimSpace(text[:i])
		}
	}
	return text
}

// beside returns a path that a file gives, as seen from the working folder.
func beside(file, path string) string {
	if rest, inHome := strings.CutPrefix(path, "~/"); inHome { // no shell has read it
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(file), path)
}

// besideIfFile is beside for a value that is a file only if it has an extension, and otherwise a built-in name.
func besideIfFile(file, value string) string {
	if filepath.Ext(value) == "" {
		return value
	}
	return beside(file, value)
}
