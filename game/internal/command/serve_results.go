//go:build !js

package command

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"os"
	"regexp"
	"strings"
	"time"

	"deadreckon/game/internal/room"
	"deadreckon/game/internal/safefile"
	"deadreckon/game/internal/server/rooms"
)

var digit = regexp.MustCompile(`\d`)

var resultsKind = safefile.Kind{Name: "a file of results", Is: func(start []byte) bool {
	const opening = `{"time":"0000-00-00T00:00:00Z","round":`
	shape := digit.ReplaceAllString(string(start), "0")
	return strings.Contains(shape, opening) || strings.HasPrefix(opening, strings.TrimSpace(shape)) // a full disk may have cut the first line
}}

// resultLine is a round's result, and on a server of rooms where it was played.
type resultLine struct {
	Time time.Time `json:"time"`
	room.Result
	Room rooms.Number `json:"room,omitempty"`
	Code room.Code    `json:"code,omitempty"` // only of a public room
}

func writeResult(out io.Writer, line resultLine) {
	line.Time = time.Now().UTC().Truncate(time.Second)
	_ = json.NewEncoder(out).Encode(line) // a spool takes every write, and a Result always encodes
}

// appender adds whole lines to a file. It opens the file for each, so the file can be rotated at any time.
type appender struct {
	path string
	log  *slog.Logger
}

// Write logs a line that it cannot add, so that the result is not lost.
func (a appender) Write(line []byte) (int, error) {
	file, err := os.OpenFile(a.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err == nil {
		err = errors.Join(appendLine(file, line), file.Close())
	}
	if err != nil {
		a.log.Error("cannot write a result", "cause", err, "result", string(bytes.TrimSpace(line)))
		return 0, err
	}
	return len(line), nil
}

// appendLine takes back the part of a line that a full disk has let through, and never carries on an unfinished one.
func appendLine(file *os.File, line []byte) error {
	before, err := file.Stat()
	if err != nil {
		return err
	}
	if before.Mode().IsRegular() && endsInMidLine(file.Name(), before.Size()) {
		line = append([]byte{'\n'}, line...)
	}
	n, err := file.Write(line)
	if after, statErr := file.Stat(); err != nil && statErr == nil && after.Size() == before.Size()+int64(n) { // otherwise another host has added to it
		_ = os.Truncate(file.Name(), before.Size()) // if this fails, the next line still starts afresh
	}
	return err
}

func endsInMidLine(path string, size int64) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var last [1]byte
	_, err = file.ReadAt(last[:], size-1)
	return err == nil && last[0] != '\n'
}
