//go:build !js

package command

import (
	"bytes"
	"fmt"
	"io"
	"testing"
	"testing/synctest"
)

func TestABlockedSpoolDropsWholeLinesAndSaysHowMany(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, blocked := io.Pipe()
		var told int64
		s := newSpool(blocked, func(dropped int64) { told += dropped })
		const lines = 10_000
		for i := range lines {
			fmt.Fprintf(s, "%099d\n", i)
		}
		go func() {
			s.Close()
			blocked.Close()
		}()
		text, _ := io.ReadAll(reader)
		if kept := bytes.Count(text, []byte("\n")); len(text) != 100*kept || kept < spoolBytes/100 || told == 0 || kept+int(told) != lines {
			t.Errorf("%d bytes in %d lines, and %d dropped", len(text), kept, told)
		}
	})
}
