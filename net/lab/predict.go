package lab

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"deadreckon/net/lab/trace"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

// PredictSetup says what [MeasurePredictors] measures. The zero value is every
// registered predictor at 60 ticks a second, from 50 to 400 ms ahead.
type PredictSetup struct {
	Predictors []reckon.Predictor
	Horizons   []time.Duration // each is rounded to whole ticks, and is at most MaxHorizon
	TickRate   int

	Progress func(done float64) // as in Setup
}

// MaxHorizon bounds how far ahead a predictor is scored.
const MaxHorizon = 10 * time.Second

// learningTime is the start of each life, in which a predictor runs but is not scored.
const learningTime = time.Second / 2

// PredictScores is how wrong some predictors are on one trace.
type PredictScores struct {
	Samples    int              `json:"samples"` // players times ticks, the same ones for every figure
	Predictors []PredictorScore `json:"predictors"`
	// RowsPerSecond is for one player. If it is below the tick rate, the ticks between
	// two rows are made from the later one too, so the errors come out too small.
	RowsPerSecond float64 `json:"rows_per_s"`
}

// PredictorScore is one predictor's errors.
type PredictorScore struct {
	Name     reckon.Predictor `json:"name"`
	Horizons []HorizonScore   `json:"horizons"` // nearest first
}

// HorizonScore is how far a player is from a predicted line, some time after it was predicted.
// Errors are in cells, on the ground.
type HorizonScore struct {
	MS        float64 `json:"horizon_ms"`
	MeanError float64 `json:"mean_error"`
	P99Error  float64 `json:"p99_error"`
}

// Validate reports the first setting that is wrong for any trace.
func (s PredictSetup) Validate() error {
	for _, horizon := range s.Horizons {
		if horizon <= 0 || horizon > MaxHorizon {
			return fmt.Errorf("a horizon is %v: it must be above 0 and at most %v", horizon, MaxHorizon)
		}
	}
	for _, name := range s.predictors() {
		if err := s.config(name).Validate(); err != nil {
			return err
		}
	}
	return nil
}

func (s PredictSetup) predictors() []reckon.Predictor {
	if len(s.Predictors) == 0 {
		return reckon.Predictors()
	}
	return s.Predictors
}

// config carries a predictor and the tick rate to a Forecast, which no algorithm affects.
func (s PredictSetup) config(name reckon.Predictor) reckon.Config {
	c := reckon.DefaultConfig(reckon.SDR)
	c.Predict, c.TickRate = name, s.TickRate
	return c
}

func (s PredictSetup) rate() int { return cmp.Or(s.TickRate, reckon.TickRate) }

func (s PredictSetup) ticks(d time.Duration) int {
	return max(1, int(math.Round(d.Seconds()*float64(s.rate()))))
}

// horizonTicks returns the horizons in rising order, once each.
func (s PredictSetup) horizonTicks() (ticks []int) {
	horizons := s.Horizons
	if len(horizons) == 0 {
		horizons = []time.Duration{50 * time.Millisecond, 100 * time.Millisecond, 200 * time.Millisecond, 400 * time.Millisecond}
	}
	for _, horizon := range horizons {
		ticks = append(ticks, s.ticks(horizon))
	}
	slices.Sort(ticks)
	return slices.Compact(ticks)
}

// MeasurePredictors scores predictors alone, with no algorithm or network. On
// every tick, it asks each for a player's line with a lead of each horizon, and
// compares that with where the player is then. A tick counts only if the life is
// half a second old and outlasts the longest horizon.
func MeasurePredictors(t *trace.Trace, setup PredictSetup) (PredictScores, error) {
	if err := setup.Validate(); err != nil {
		return PredictScores{}, err
	}
	p := &predictTrial{setup: setup, origin: t.Min, scene: reckon.NewScene(), born: make([]birth, len(t.Players))}
	for _, ticks := range setup.horizonTicks() {
		p.horizons = append(p.horizons, horizon{ticks: ticks, cursor: t.CursorAt(setup.rate())})
	}
	for _, name := range setup.predictors() {
		forecast, err := reckon.NewForecast(setup.config(name), p.scene)
		if err != nil {
			return PredictScores{}, err
		}
		p.entrants = append(p.entrants, entrant{name, forecast, make([]measure.Histogram, len(p.horizons))})
	}
	cursor, frames := t.CursorAt(setup.rate()), t.FramesAt(setup.rate())
	for frame := range frames {
		p.step(frame, cursor.At(frame))
		if setup.Progress != nil && frame%16 == 0 {
			setup.Progress(float64(frame) / float64(frames))
		}
	}
	return p.scores(t.Rows)
}

// predictTrial is one pass of some predictors over a trace.
type predictTrial struct {
	setup    PredictSetup
	origin   reckon.Vec // the trace's corner, since a line far from 0 does not fit the wire
	scene    *reckon.Scene
	things   []reckon.Thing
	born     []birth // by ID
	horizons []horizon
	entrants []entrant

	playerTicks, samples int
}

// birth is when a player's present life began.
type birth struct {
	seen  bool
	life  uint8
	frame int
}

// horizon reads the trace some ticks ahead.
type horizon struct {
	ticks   int
	cursor  *trace.Cursor
	players []reckon.Thing
}

// find returns where a player will be, if that life lasts.
func (h *horizon) find(player *reckon.Thing) (reckon.Vec, bool) {
	i, found := slices.BinarySearchFunc(h.players, player.ID, func(p reckon.Thing, id reckon.ID) int { return cmp.Compare(p.ID, id) })
	if !found || h.players[i].Life != player.Life {
		return reckon.Vec{}, false
	}
	return h.players[i].Pos, true
}

type entrant struct {
	name     reckon.Predictor
	forecast *reckon.Forecast
	errors   []measure.Histogram // by horizon
}

func (p *predictTrial) step(frame int, players []reckon.Thing) {
	p.things = append(p.things[:0], players...)
	for i := range p.things {
		p.things[i].Pos = p.things[i].Pos.Sub(p.origin)
	}
	p.scene.Step(reckon.Tick(frame), p.things)
	for i := range p.horizons {
		h := &p.horizons[i]
		h.players = h.cursor.At(frame + h.ticks)
	}
	p.playerTicks += len(players)
	for i := range players {
		player, born := &players[i], &p.born[players[i].ID]
		if !born.seen || born.life != player.Life {
			*born = birth{true, player.Life, frame}
		}
		if _, lasts := p.horizons[len(p.horizons)-1].find(player); lasts && frame-born.frame >= p.setup.ticks(learningTime) {
			p.sample(frame, player)
		}
	}
}

func (p *predictTrial) sample(frame int, player *reckon.Thing) {
	p.samples++
	for i := range p.horizons {
		h := &p.horizons[i]
		truth, _ := h.find(player)
		for _, e := range p.entrants {
			line, _ := e.forecast.Line(player.ID, float64(h.ticks)/float64(p.setup.rate()))
			e.errors[i].Add(line.PosAt(reckon.Tick(frame + h.ticks)).Dist(truth.Sub(p.origin)))
		}
	}
}

func (p *predictTrial) scores(rows int) (PredictScores, error) {
	if p.samples == 0 {
		return PredictScores{}, errors.New("no player is present for half a second and then for the longest horizon")
	}
	rate := float64(p.setup.rate())
	scores := PredictScores{Samples: p.samples, RowsPerSecond: float64(rows) * rate / float64(p.playerTicks)}
	for _, e := range p.entrants {
		score := PredictorScore{Name: e.name}
		for i, h := range p.horizons {
			score.Horizons = append(score.Horizons, HorizonScore{1000 * float64(h.ticks) / rate, e.errors[i].Mean(), e.errors[i].Quantile(0.99)})
		}
		scores.Predictors = append(scores.Predictors, score)
	}
	return scores, nil
}
