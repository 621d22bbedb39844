package reckon

import (
	"cmp"
	"fmt"
	"maps"
)

// Predictor names a way to choose the line that is sent. The algorithm chooses when to send it.
type Predictor string

// The built-in predictors.
const (
	PredictNone  Predictor = "none"  // the present position and velocity
	PredictAhead Predictor = "ahead" // the same, changed by Thing.Next or by a steady acceleration
)

var builtInPredictors = []Predictor{PredictNone, PredictAhead}

// PredictorSpec describes a predictor that keeps a State for each thing. The
// State is zero when a life begins, and all observers share it. It runs on the
// host alone, in the game's own units, and leaves heights and headings as they are.
type PredictorSpec[State any] struct {
	Name    Predictor // lower-case letters, digits, - and _
	Summary string    // a few words for menus and help

	// Step, if set, is called once a tick for each thing, by Scene.Step.
	Step func(s *State, t Track)
	// Line returns the line to send: its position on this tick, and its velocity.
	// The observer will begin to show it in lead seconds. Senders call it on
	// every tick, perhaps on several goroutines. The truth is sent instead if the
	// line is not finite, or if the thing has rested for two seconds with no Next.
	Line func(s State, t Track, lead float64) (pos, vel Vec)
}

type registeredPredictor struct {
	summary   string
	newStates func() states // nil for a built-in one
}

// predictors is guarded by registryLock.
var predictors = map[Predictor]registeredPredictor{
	PredictNone:  {summary: "the present position and velocity"},
	PredictAhead: {summary: "uses queued inputs and steady acceleration"},
}

// RegisterPredictor adds a predictor. Call it from an init function. It panics
// if the name is in use or the PredictorSpec is malformed.
func RegisterPredictor[State any](s PredictorSpec[State]) {
	registryLock.Lock()
	defer registryLock.Unlock()
	fault := ""
	switch _, taken := predictors[s.Name]; {
	case taken:
		fault = "the name is in use"
	case !plainName.MatchString(string(s.Name)):
		fault = plainNameRule
	case s.Line == nil:
		fault = "it needs a Line"
	}
	if fault != "" {
		panic(fmt.Sprintf("reckon: cannot register the predictor %q: %s", s.Name, fault))
	}
	predictors[s.Name] = registeredPredictor{s.Summary, func() states { return &statesOf[State]{spec: s} }}
}

func lookupPredictor(name Predictor) (registeredPredictor, bool) {
	registryLock.RLock()
	defer registryLock.RUnlock()
	p, ok := predictors[name]
	return p, ok
}

// Predictors lists every registered predictor: the built-in ones, and then any others by name.
func Predictors() []Predictor {
	registryLock.RLock()
	defer registryLock.RUnlock()
	return builtInFirst(maps.Keys(predictors), builtInPredictors)
}

// Summary returns a few words on a registered predictor.
func (p Predictor) Summary() string {
	registered, _ := lookupPredictor(p)
	return registered.summary
}

// Predictor returns the one in force: Predict, or else the algorithm's default.
// It is empty for an algorithm that takes none.
func (c Config) Predictor() Predictor {
	usual := c.spec().Predict
	if usual == "" {
		return ""
	}
	return cmp.Or(c.Predict, usual)
}

// WithoutUnknownPredictor empties Predict if it names a predictor that this
// program lacks. Use it on a Config from a host or a recording, since only a
// Sender needs the predictor. A malformed name stays, for Validate to refuse.
func (c Config) WithoutUnknownPredictor() Config {
	if _, known := lookupPredictor(c.Predict); !known && plainName.MatchString(string(c.Predict)) {
		c.Predict = ""
	}
	return c
}
