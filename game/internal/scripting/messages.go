package scripting

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"golang.org/x/time/rate"

	"deadreckon/game/behavior"
)

const (
	// A thousand drones with one mistake make one message, and a script that prints in a loop floods nobody.
	faultRepeatDelay = 10 * time.Second
	messageBurst     = 20
	messagePeriod    = 200 * time.Millisecond
	maxMessage       = 300 // characters
)

// messages are what scripts have to tell their author.
type messages struct {
	waiting        []string
	lastReported   map[string]time.Duration // by the fault's place
	faults, prints *rate.Limiter            // apart, so that prints cannot crowd out a fault
}

func newMessages() messages {
	limiter := func() *rate.Limiter { return rate.NewLimiter(rate.Every(messagePeriod), messageBurst) }
	return messages{lastReported: map[string]time.Duration{}, faults: limiter(), prints: limiter()}
}

func (r *Runner) addMessage(limiter *rate.Limiter, text string) {
	text = cleanText(text, maxMessage)
	if r.options.Print != nil {
		r.options.Print(text)
	}
	if limiter.AllowN(time.Time{}.Add(r.runtime.Now()), 1) {
		r.messages.waiting = append(r.messages.waiting, text)
	}
}

// cleanText cuts text to a number of characters, and blanks those that a terminal might obey.
func cleanText(text string, length int) string {
	return strings.Map(visible, fmt.Sprintf("%.*s", length, text))
}

// Printable blanks the characters that a terminal might obey, but for line ends and tabs.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return r
		}
		return visible(r)
	}, text)
}

func visible(r rune) rune {
	if unicode.IsGraphic(r) {
		return r
	}
	return ' '
}

// FaultPlace is the same for faults that come from one mistake.
func FaultPlace(f behavior.Fault) string {
	if f.Place == "" {
		return f.Entity.Kind().Name() + ": " + f.Err.Error()
	}
	return f.Place
}

func (r *Runner) fault(f behavior.Fault) {
	m, now, where := &r.messages, r.runtime.Now(), FaultPlace(f)
	if last, told := m.lastReported[where]; told && now-last < faultRepeatDelay {
		return
	}
	m.lastReported[where] = now
	r.reportFault(f.Error())
}

func (r *Runner) reportFault(fault string) { r.addMessage(r.messages.faults, fault) }

func (r *Runner) print(t *behavior.Task, text string) {
	r.addMessage(r.messages.prints, actorOf(t.Entity()).name()+": "+text)
}

// Messages returns the faults, each with its place, and the prints since the last call.
func (r *Runner) Messages() []string {
	waiting := r.messages.waiting
	r.messages.waiting = nil
	return waiting
}

// PrintableError returns an error, which may be nil, with its text made Printable.
func PrintableError(err error) error {
	if err == nil {
		return nil
	}
	return printable{err}
}

type printable struct{ error }

func (p printable) Error() string { return Printable(p.error.Error()) }
func (p printable) Unwrap() error { return p.error }
