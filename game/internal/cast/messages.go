package cast

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"deadreckon/game/behavior"
)

const (
	// A thousand drones with one mistake make one message, and a script that prints in a loop floods nobody.
	faultQuiet      = 10 * time.Second
	burstOfMessages = 20
	messagePeriod   = 200 * time.Millisecond
	longestMessage  = 300 // characters
)

// messages are what scripts have to tell their author.
type messages struct {
	waiting        []string
	lastTold       map[string]time.Duration // by the fault's place
	faults, prints allowance                // apart, so that prints cannot crowd out a fault
}

// allowance is the time by which the messages sent so far will have been paid for.
type allowance time.Duration

func (c *Cast) tell(paid *allowance, text string) {
	now := allowance(c.runtime.Now())
	if *paid = max(*paid, now); *paid-now < allowance(burstOfMessages*messagePeriod) {
		*paid += allowance(messagePeriod)
		c.messages.waiting = append(c.messages.waiting, label(text, longestMessage))
	}
}

// label cuts text to a number of characters, and blanks those that a terminal might obey.
func label(text string, length int) string {
	return strings.Map(visible, fmt.Sprintf("%.*s", length, text))
}

func visible(r rune) rune {
	if unicode.IsGraphic(r) {
		return r
	}
	return ' '
}

func (c *Cast) fault(f behavior.Fault) {
	m, now := &c.messages, c.runtime.Now()
	if last, told := m.lastTold[f.Place]; told && now-last < faultQuiet {
		return
	}
	if m.lastTold == nil {
		m.lastTold = map[string]time.Duration{}
	}
	m.lastTold[f.Place] = now
	c.tell(&m.faults, f.Error())
}

func (c *Cast) print(t *behavior.Task, text string) {
	c.tell(&c.messages.prints, actorOf(t.Entity()).name()+": "+text)
}

// Messages returns the faults, each with its place, and the prints since the last call.
func (c *Cast) Messages() []string {
	waiting := c.messages.waiting
	c.messages.waiting = nil
	return waiting
}
