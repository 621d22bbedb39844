//go:build !js

package server

import (
	"fmt"
	"io"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"deadreckon/game/internal/lobby"
)

// deadlines notes those that a handler sets.
type deadlines struct {
	httptest.ResponseRecorder
	read, write time.Time
}

func (d *deadlines) SetReadDeadline(t time.Time) error  { d.read = t; return nil }
func (d *deadlines) SetWriteDeadline(t time.Time) error { d.write = t; return nil }

func TestUploadsHaveLongerAndOneNetworkCannotFillThem(t *testing.T) {
	var u uploads
	var w deadlines
	began := time.Now()
	try := func(from, want string) (end func()) {
		t.Helper()
		end, err := u.begin(&w, from)
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Fatalf("%s: got %v, want %q", from, err, want)
		}
		return end
	}
	end := try("2001:db8::1", "nil")
	if w.read.Before(began.Add(lobby.UploadTime)) || !w.write.After(w.read) {
		t.Errorf("it has until %v to arrive, and until %v to be answered", w.read, w.write)
	}
	try("2001:db8::2", "nil")
	try("2001:db8::3", "your address is sending other mods")
	for i := range maxUploads - maxNetworkUploads {
		try(fmt.Sprint("192.0.2.", i), "nil")
	}
	try("192.0.2.99", "too many mods at once")
	end()
	try("2001:db8::3", "nil")
}

func TestAnUnfinishedUploadIsToldWhy(t *testing.T) {
	for cause, want := range map[error]string{os.ErrDeadlineExceeded: "took too long", io.ErrUnexpectedEOF: "cut short"} {
		if _, err := readRequest[lobby.Request](iotest.ErrReader(fmt.Errorf("read tcp: %w", cause))); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
