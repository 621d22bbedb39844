package scripting

import (
	"testing"
	"time"

	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// stage is a world and its runner, stepped as the host steps them.
type stage struct {
	*Runner
	w        *world.World
	said     []string
	onEvents func([]world.Event)
}

func level(t testing.TB, name string) *levels.Level {
	t.Helper()
	l, err := levels.Builtin(name)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func newStage(l *levels.Level, rules world.Rules, bots int, options Options) *stage {
	w := world.New(l, rules, 0, options.Seed)
	for range bots {
		w.AddAvatar("bot", world.Bot)
	}
	return &stage{Runner: New(w, options), w: w}
}

func (s *stage) step() {
	s.Step()
	s.finishStep()
}

func (s *stage) finishStep() {
	s.w.Step()
	s.Notice(s.w.Events())
	if s.onEvents != nil {
		s.onEvents(s.w.Events())
	}
	s.w.Flush()
	s.said = append(s.said, s.Messages()...)
}

func (s *stage) run(d time.Duration) {
	for range world.Ticks(d) {
		s.step()
	}
}

// until steps until something holds, and returns how long that took.
func (s *stage) until(t *testing.T, what string, limit time.Duration, holds func() bool) time.Duration {
	t.Helper()
	for ticks := range world.Ticks(limit) {
		if holds() {
			return world.Duration(ticks)
		}
		s.step()
	}
	t.Fatalf("not within %v: %s (scripts said %q)", limit, what, s.said)
	return 0
}

// person adds an avatar that the test steers.
func (s *stage) person(at world.Vec) *world.Body {
	b := s.w.AddAvatar("person", world.Person)
	s.w.Teleport(b, at)
	return b
}

func (s *stage) fixtures(kind world.Kind) (found []*world.Body) {
	for _, b := range s.w.Fixtures() {
		if b.Kind == kind {
			found = append(found, b)
		}
	}
	return found
}

func scripts(t testing.TB, source string) *Scripts {
	t.Helper()
	s, err := Compile(map[string][]byte{"own.yhv": []byte(source)})
	if err != nil {
		t.Fatal(err)
	}
	return s
}
