package reckon

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"sync"
)

// Algorithm names a way to replicate movement.
type Algorithm string

// The built-in algorithms.
const (
	EPADR     Algorithm = "epadr"     // error prediction, graded convergence and a policy by distance
	SDR       Algorithm = "sdr"       // first-order dead reckoning, from the DIS standard
	SDR2      Algorithm = "sdr2"      // SDR with acceleration
	Bands     Algorithm = "bands"     // SDR with EPADR's thresholds by distance
	PVB       Algorithm = "pvb"       // SDR with projective velocity blending
	Fixed     Algorithm = "fixed"     // position and velocity at a fixed interval
	Snapshot  Algorithm = "snapshot"  // delta-coded positions, interpolated in the past
	Exact     Algorithm = "exact"     // an update whenever the shared movement code mispredicts
	Foresight Algorithm = "foresight" // corrections, in packets that are worth their price
)

// builtIn gives the order in which they are listed.
var builtIn = []Algorithm{EPADR, SDR, SDR2, Bands, PVB, Fixed, Snapshot, Exact, Foresight}

// Spec describes an algorithm. Only Name is required. Give NewSender and
// NewReceiver to own the whole stream, or only Send or Converge to change one
// decision and inherit the rest from SDR.
type Spec struct {
	Name Algorithm // lower-case letters, digits, - and _

	// NewSender and NewReceiver are given a valid Config.
	NewSender   func(Config, *Scene) (Sender, error)
	NewReceiver func(Config) (Receiver, error)

	// Send says whether an observer needs an update. It is asked on every tick
	// about each thing that the observer knows.
	Send func(Situation) bool
	// Converge says where to draw a copy during the T after an update.
	Converge func(Blend) Vec

	Summary string // a few words for menus and help
	// Params lists what the algorithm heeds, first the one that trades error for
	// bytes. For a standard parameter, such as Param{Name: "threshold"}, give the
	// name alone. With no NewSender, threshold, converge and heartbeat are implied.
	Params    []Param
	Defaults  func(*Config) // changes what DefaultConfig returns
	Causes    []Cause       // those that its updates may have, for a legend
	NeedsMove bool          // it is pointless without Config.Move
	// Predict is its default predictor; with no NewSender, none is implied. A Spec
	// with a NewSender ignores Config.Predict unless it sets this, and takes its
	// lines from a Forecast.
	Predict Predictor

	grains float64 // its default threshold, if that is not one body's width
}

// ErrUnknownAlgorithm is wrapped by the error for a name that is not registered.
var ErrUnknownAlgorithm = errors.New("unknown algorithm")

var (
	registry     = map[Algorithm]Spec{}
	registryLock sync.RWMutex
	plainName    = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,31}$`)
)

const plainNameRule = "a name is 1 to 32 lower-case letters, digits, - and _"

// Register adds an algorithm. Call it from an init function. It panics if the
// name is in use or the Spec is malformed.
func Register(s Spec) {
	registryLock.Lock()
	defer registryLock.Unlock()
	if err := s.complete(); err != nil {
		panic(fmt.Sprintf("reckon: cannot register %q: %v", s.Name, err))
	}
	registry[s.Name] = s
}

// complete checks a Spec and fills in what it inherits.
func (s *Spec) complete() error {
	switch _, taken := registry[s.Name]; {
	case taken:
		return errors.New("the name is in use")
	case !plainName.MatchString(string(s.Name)):
		return errors.New(plainNameRule)
	case s.Send != nil && s.NewSender != nil:
		return errors.New("give Send or NewSender, not both")
	case s.Converge != nil && s.NewReceiver != nil:
		return errors.New("give Converge or NewReceiver, not both")
	}
	s.Params = slices.Clone(s.Params)
	if s.NewSender == nil {
		s.NewSender, s.Predict = sendFuncSender(s.Send), cmp.Or(s.Predict, PredictNone)
		for _, p := range standard("threshold", "converge", "heartbeat") {
			if !s.Has(p.Name) {
				s.Params = append(s.Params, p)
			}
		}
		if s.Causes == nil {
			s.Causes = lineCauses(Deviation)
		}
	}
	if s.NewReceiver == nil {
		s.NewReceiver = convergeFuncReceiver(s.Converge)
	}
	for i := range s.Params {
		if err := s.Params[i].complete(); err != nil {
			return err
		}
	}
	return nil
}

// lineCauses returns an algorithm's own causes, then those of every stream of lines.
func lineCauses(own ...Cause) []Cause { return append(own, Repair, Heartbeat, FirstSight) }

// Lookup returns a registered algorithm's Spec, with what it inherits filled in.
func Lookup(a Algorithm) (Spec, bool) {
	s, ok := lookup(a)
	s.Params, s.Causes = slices.Clone(s.Params), slices.Clone(s.Causes)
	return s, ok
}

func lookup(a Algorithm) (Spec, bool) {
	registryLock.RLock()
	defer registryLock.RUnlock()
	s, ok := registry[a]
	return s, ok
}

// Algorithms lists every registered algorithm: the built-in ones, the default
// first, and then any others by name.
func Algorithms() []Algorithm {
	registryLock.RLock()
	defer registryLock.RUnlock()
	return builtInFirst(maps.Keys(registry), builtIn)
}

func builtInFirst[Name ~string](names iter.Seq[Name], builtIn []Name) []Name {
	place := func(name Name) uint { return uint(slices.Index(builtIn, name)) } // −1 sorts last
	return slices.SortedFunc(names, func(a, b Name) int {
		return cmp.Or(cmp.Compare(place(a), place(b)), cmp.Compare(a, b))
	})
}

// Has reports whether the algorithm heeds the parameter of that name.
func (s Spec) Has(name string) bool {
	return slices.ContainsFunc(s.Params, func(p Param) bool { return p.Name == name })
}

// Knob returns the parameter that trades error for bytes, if there is any parameter.
func (s Spec) Knob() (Param, bool) {
	if len(s.Params) == 0 {
		return Param{}, false
	}
	return s.Params[0], true
}

// NewSender returns the Sender for one observer of a scene. Senders may run on
// separate goroutines between two calls of Scene.Step, if the Mover allows it.
func NewSender(c Config, scene *Scene) (Sender, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	if scene == nil {
		return nil, errors.New("a sender needs a scene")
	}
	return c.spec().NewSender(c, scene.without(c.Hidden))
}

// NewReceiver returns the Receiver for a Sender with the same Config. This
// program need not have the Config's predictor.
func NewReceiver(c Config) (Receiver, error) {
	if err := c.validateStream(); err != nil {
		return nil, err
	}
	return c.spec().NewReceiver(c)
}
