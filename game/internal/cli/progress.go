package cli

import (
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"sync"
	"time"
)

const barWidth = 16

// Progress tells how a long run is going, and says nothing during a short one.
// A terminal gets a bar; a log gets a line now and then. It is safe for concurrent use.
type Progress struct {
	mu          sync.Mutex
	out         io.Writer
	task        string
	terminal    bool
	now         func() time.Time
	start, next time.Time
	width       int // of the line on the terminal
}

// NewProgress starts timing a task.
func NewProgress(out io.Writer, task string) *Progress {
	p := &Progress{out: out, task: task, now: time.Now, start: time.Now()}
	p.next = p.start.Add(time.Second)
	if file, ok := out.(*os.File); ok {
		info, err := file.Stat()
		p.terminal = err == nil && info.Mode()&os.ModeCharDevice != 0
	}
	return p
}

// Show takes the share of the task that is done.
func (p *Progress) Show(done float64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := p.now()
	if now.Before(p.next) || done <= 0 || done >= 1 {
		return
	}
	left := time.Duration(float64(now.Sub(p.start)) * (1 - done) / done)
	line := fmt.Sprintf("%s: %.0f%%, about %v left", p.task, math.Floor(100*done), (left + time.Second).Truncate(time.Second))
	if p.terminal {
		filled := int(barWidth * done)
		line = "[" + strings.Repeat("#", filled) + strings.Repeat("-", barWidth-filled) + "] " + line
		p.width, p.next = max(p.width, len(line)), now.Add(200*time.Millisecond)
		fmt.Fprintf(p.out, "\r%-*s", p.width, line)
		return
	}
	p.next = now.Add(3 * time.Second)
	fmt.Fprintln(p.out, line)
}

// Clear wipes the line from a terminal.
func (p *Progress) Clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.clear()
}

// Say writes a line of its own, in place of the bar.
func (p *Progress) Say(line string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.clear()
	fmt.Fprintln(p.out, line)
}

func (p *Progress) clear() {
	if p.width > 0 {
		fmt.Fprintf(p.out, "\r%*s\r", p.width, "")
	}
}
