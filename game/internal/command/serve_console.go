//go:build !js

package command

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"syscall"
	"time"

	"deadreckon/game/internal/room"
)

// maxUnanswered is how far the commands may run ahead of their answers, which may wait for the disk. Pasted bans are so saved together.
const maxUnanswered = 1000

// console runs each line of the standard input as a command, and prints the answers in order.
type console struct {
	match     hosting
	responses chan room.Response
	printed   chan struct{}

	mu     sync.Mutex
	closed bool
}

func openConsole(match hosting, stdin io.Reader, out io.Writer) *console {
	c := &console{match: match, responses: make(chan room.Response, maxUnanswered), printed: make(chan struct{})}
	go c.read(stdin)
	go func() {
		defer close(c.printed)
		for response := range c.responses {
			fmt.Fprintln(out, response.Wait().Text)
		}
	}()
	return c
}

// read goes on to the end of the input, which does not stop the match.
func (c *console) read(stdin io.Reader) {
	for lines := bufio.NewReaderSize(stdin, room.MaxCommand+2); ; {
		line, err := lines.ReadSlice('\n')
		text, tooLong := strings.TrimSpace(string(line)), err == bufio.ErrBufferFull
		for err == bufio.ErrBufferFull {
			_, err = lines.ReadSlice('\n')
		}
		if !c.obey(text, tooLong) {
			return
		}
		if errors.Is(err, syscall.EIO) {
			time.Sleep(time.Second) // a background job, which may yet be brought forward
		} else if err != nil {
			return
		}
	}
}

// obey reports whether the console is still open.
func (c *console) obey(line string, tooLong bool) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.closed:
	case tooLong:
		c.responses <- room.Response{Reply: room.Reply{Text: fmt.Sprintf("a command is limited to %d bytes", room.MaxCommand)}}
	case line != "" && line[0] != '#':
		c.responses <- c.match.Command("console", line)
	}
	return !c.closed
}

// close takes no more commands, and waits for the answers to those that have run.
func (c *console) close() {
	c.mu.Lock()
	c.closed = true
	close(c.responses)
	c.mu.Unlock()
	<-c.printed
}
