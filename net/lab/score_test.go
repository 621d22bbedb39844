package lab

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"deadreckon/net/lab/trace"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// skirmish returns each player's position on each tick, nil while absent. The
// players run, turn, stop and die. Steps are whole sixteenths of a cell, so
// little is lost to the wire's rounding.
func skirmish(seed uint64, players, ticks int) [][]*reckon.Vec {
	random := rand.New(rand.NewPCG(seed, 0))
	paths := make([][]*reckon.Vec, players)
	for p := range paths {
		pos := reckon.Vec{X: float64(100 * p)}
		for len(paths[p]) < ticks {
			length, kind := 16+random.IntN(40), random.IntN(20)
			step := reckon.Vec{X: math.Round(float64(random.IntN(97)-48) - pos.X/16), Y: math.Round(float64(random.IntN(97)-48) - pos.Y/16)}.Scale(1.0 / 16)
			if kind == 0 && len(paths[p]) > 0 {
				paths[p] = append(paths[p], make([]*reckon.Vec, length)...)
				continue
			}
			if kind <= 2 {
				step = reckon.Vec{}
			}
			for range length {
				pos = pos.Add(step)
				paths[p] = append(paths[p], new(pos))
			}
		}
		paths[p] = paths[p][:ticks]
	}
	return paths
}

func traceOf(t testing.TB, paths [][]*reckon.Vec) *trace.Trace {
	var rows []trace.Row
	for p, path := range paths {
		for tick, pos := range path {
			if pos != nil {
				rows = append(rows, trace.Row{At: time.Duration(tick) * time.Second / reckon.TickRate, Player: fmt.Sprint(p), Pos: *pos})
			}
		}
	}
	made, err := trace.New(rows)
	if err != nil {
		t.Fatal(err)
	}
	return made
}

const glide = 100 * time.Millisecond

// configOf has no heartbeat. A threshold of 0 leaves the algorithm's own.
func configOf(algorithm reckon.Algorithm, threshold float64, converge time.Duration) reckon.Config {
	c := reckon.DefaultConfig(algorithm)
	c.Threshold, c.Converge, c.Heartbeat = cmp.Or(threshold, c.Threshold), converge, 0
	return c
}

func scoreOf(t *testing.T, on *trace.Trace, config reckon.Config, setup Setup) Score {
	t.Helper()
	score, err := Measure(on, config, setup)
	if err != nil {
		t.Fatal(err)
	}
	return score
}

// naive scores one pair at a time, with nothing from package reckon but Vec.
type naive struct {
	config       reckon.Config
	updates      int
	errors, near []float64
}

func (n *naive) thresholds(distance float64) (cells float64, epFactor int) {
	switch {
	case n.config.Threshold > 0:
		return n.config.Threshold, 1
	case distance <= 81.25:
		return 15, 1
	case distance <= 162.5:
		return 21, 2
	case distance <= 325:
		return 30, 3
	}
	return 60, 4
}

func angle(a, b reckon.Vec) float64 {
	return math.Acos(max(-1, min(1, a.Unit().Dot(b.Unit())))) * 180 / math.Pi
}

func turnClass(vel, believed reckon.Vec) int {
	switch a := angle(vel, believed); {
	case vel.Len() < 1 || believed.Len() < 1 || a < 40:
		return 0
	case a <= 80:
		return 1
	case a <= 120:
		return 2
	}
	return 3
}

func (n *naive) pair(observer, target []*reckon.Vec) {
	var linePos, lineVel, lastVel, from, to reckon.Vec
	var lineAt, class, steady, level int
	var span float64
	seen, epadr := false, n.config.Algorithm == reckon.EPADR
	for k := range target {
		if observer[k] == nil || target[k] == nil {
			seen = false
			continue
		}
		pos, vel, age := *target[k], reckon.Vec{}, float64(k-lineAt)
		if k > 0 && target[k-1] != nil {
			vel = pos.Sub(*target[k-1]).Scale(60)
		}
		line := linePos.Add(lineVel.Scale(age / 60))
		shown, converging := line, seen && age < span
		if converging {
			shown = from.Lerp(to, age/span)
		}
		turn, factor := turnClass(vel, lineVel), 0
		if steady++; turn != class || angle(vel, lastVel) > 5 {
			class, steady = turn, 0
		}
		if (vel.Len() < 1) != (lastVel.Len() < 1) {
			factor = 4
		} else if steady >= 7 {
			factor = class
		}
		distance := pos.Dist(*observer[k])
		if threshold, least := n.thresholds(distance); !seen || line.Dist(pos) > threshold || epadr && factor >= least {
			n.updates++
			if level++; !converging || !epadr {
				level = 0
			}
			if span = n.config.Converge.Seconds() * 60 / float64(int(1)<<level); !seen || level >= 3 || span == 0 {
				span, shown = 0, pos
			}
			linePos, lineVel, lineAt, from, to, steady, class = pos, vel, k, shown, pos.Add(vel.Scale(span/60)), 0, 0
		}
		seen, lastVel = true, vel
		if n.errors = append(n.errors, shown.Dist(pos)); distance <= 162.5 {
			n.near = append(n.near, shown.Dist(pos))
		}
	}
}

func TestScoresMatchANaiveScorer(t *testing.T) {
	paths := skirmish(1, 4, 7200)
	on := traceOf(t, paths)
	for _, config := range []reckon.Config{
		configOf(reckon.SDR, 45, 0),
		configOf(reckon.EPADR, 45, 0),
		configOf(reckon.SDR, 30, glide),
		configOf(reckon.EPADR, 0, glide),
		configOf(reckon.EPADR, 45, time.Second),
	} {
		want := naive{config: config}
		for i := range paths {
			for j := range paths {
				if i != j {
					want.pair(paths[i], paths[j])
				}
			}
		}
		slices.Sort(want.errors)
		got, seconds := scoreOf(t, on, config, Setup{}), float64(len(want.errors))/60
		for name, figures := range map[string][2]float64{
			"updates":      {float64(got.Updates), float64(want.updates)},
			"rate":         {got.UpdatesPerSecond, float64(want.updates) / seconds},
			"bytes' rate":  {got.BytesPerSecond, float64(got.Bytes) / seconds},
			"mean error":   {got.MeanError, stat.Mean(want.errors, nil)},
			"near error":   {got.NearMeanError, stat.Mean(want.near, nil)},
			"p99 error":    {got.P99Error, want.errors[len(want.errors)*99/100]},
			"nearer bands": {(got.Bands[0].Share + got.Bands[1].Share) * seconds * 60, float64(len(want.near))},
		} {
			if !(math.Abs(figures[0]/figures[1]-1) < 0.02) {
				t.Errorf("%s, T = %v: %s is %.3f, want %.3f", config.Algorithm, config.Converge, name, figures[0], figures[1])
			}
		}
	}
}

func TestQuietTicksAreFree(t *testing.T) {
	still := func(ticks int) Score {
		return scoreOf(t, traceOf(t, [][]*reckon.Vec{slices.Repeat([]*reckon.Vec{{}}, ticks), slices.Repeat([]*reckon.Vec{{X: 99}}, ticks)}), configOf(reckon.EPADR, 0, 0), Setup{})
	}
	if short, long := still(10), still(1000); short.Bytes == 0 || long.Bytes != short.Bytes || long.Updates != 2 || long.MeanError != 0 {
		t.Errorf("10 ticks took %d bytes; 1000 took %d, with %d updates and error %v", short.Bytes, long.Bytes, long.Updates, long.MeanError)
	}
}

func TestALonePlayerIsSeenFromTheMiddle(t *testing.T) {
	var path []*reckon.Vec
	for x := range 1301 {
		path = append(path, &reckon.Vec{X: 5e8 + float64(x)})
	}
	score := scoreOf(t, traceOf(t, [][]*reckon.Vec{path}), configOf(reckon.EPADR, 0, 0), Setup{})
	if score.Updates != 2 || score.NearShare != 325.0/1301 || score.MaxError > 1 {
		t.Errorf("got %d updates, near share %v, largest error %v", score.Updates, score.NearShare, score.MaxError)
	}
}

func TestANetworkAddsErrorAndRepeatsForASeed(t *testing.T) {
	on := traceOf(t, skirmish(2, 3, 1800))
	poor, _ := transport.Preset("poor")
	poor.Dup = 0.1
	for _, algorithm := range Algorithms() {
		config := configOf(algorithm, 0, glide)
		perfect, lossy := scoreOf(t, on, config, Setup{}), scoreOf(t, on, config, Setup{Network: poor, Seed: 1})
		if lossy.MeanError <= perfect.MeanError || lossy.MeanError > perfect.MeanError+45 || lossy.UnseenShare == 0 || lossy.UnseenShare > 0.1 {
			t.Errorf("%s: error %.1f became %.1f, with %.3f unseen", algorithm, perfect.MeanError, lossy.MeanError, lossy.UnseenShare)
		}
		if !reflect.DeepEqual(lossy, scoreOf(t, on, config, Setup{Network: poor, Seed: 1})) || reflect.DeepEqual(lossy, scoreOf(t, on, config, Setup{Network: poor, Seed: 2})) {
			t.Errorf("%s: the score does not follow the seed", algorithm)
		}
	}
	if _, err := Measure(on, configOf(reckon.SDR, 0, 0), Setup{Network: transport.Conditions{Loss: 1}}); err == nil {
		t.Error("a network that loses everything got a score")
	}
}

func TestTheBillIsWholeAndALateAlgorithmIsAligned(t *testing.T) {
	on := traceOf(t, skirmish(2, 3, 1800))
	s := scoreOf(t, on, configOf(reckon.Snapshot, 0, 0), Setup{})
	items := 0.0
	for _, bytes := range s.Bill {
		items += bytes
	}
	if math.Abs(items-s.Total) > 1e-6 || math.Abs(s.Down+s.Up-s.Total) > 1e-6 || s.Up == 0 || s.Bill["headers"] < 58*s.PacketsPerSecond {
		t.Errorf("%+v, with %v packets a second", s.Rates, s.PacketsPerSecond)
	}
	if s.AlignedError > s.MeanError/4 || s.ShownDelayMS < 80 || s.ShownDelayMS > 150 {
		t.Errorf("error %v is %v with %v ms taken out", s.MeanError, s.AlignedError, s.ShownDelayMS)
	}
}

func TestASampleScoresLikeTheWhole(t *testing.T) {
	on, config := traceOf(t, skirmish(3, 12, 7200)), configOf(reckon.SDR, 10, 0)
	const budget = 150_000
	whole, part := scoreOf(t, on, config, Setup{}), scoreOf(t, on, config, Setup{Budget: budget})
	if pairTicks := whole.PairSeconds * 60; math.Round(pairTicks) != float64(on.PairFrames()) || part.PairSeconds*60 > budget ||
		math.Abs(part.PairSeconds/whole.PairSeconds/SampleOf(on, budget).Share-1) > 0.1 {
		t.Errorf("%v of %v pair-seconds, as %s", part.PairSeconds, whole.PairSeconds, SampleOf(on, budget))
	}
	for _, share := range []float64{part.MeanError / whole.MeanError, part.Total / whole.Total, part.UpdatesPerSecond / whole.UpdatesPerSecond} {
		if math.Abs(share-1) > 0.08 {
			t.Errorf("a figure of the sample is %.3f of the whole's", share)
		}
	}
}

func TestHeightCountsInTheError(t *testing.T) {
	const hop = "t,x,y,z\n0,0,0,0\n0.5,50,0,100\n1,100,0,0\n"
	for height, want := range map[bool]int{false: 2, true: 3} {
		on, err := trace.Read(strings.NewReader(hop), trace.Options{Height: height})
		if err != nil {
			t.Fatal(err)
		}
		config := configOf(reckon.SDR, 0, 0)
		config.TickRate = 20
		if s := scoreOf(t, on, config, Setup{}); s.Updates != want || s.PairSeconds != 21.0/20 || s.MaxError > 30 {
			t.Errorf("height %v: %d updates in %v s, at most %v off", height, s.Updates, s.PairSeconds, s.MaxError)
		}
	}
}

// BenchmarkMeasure shows that the time per pair and tick does not grow with the trace.
func BenchmarkMeasure(b *testing.B) {
	for _, ticks := range []int{3600, 36000} {
		on := traceOf(b, skirmish(1, 8, ticks))
		b.Run(fmt.Sprint(ticks), func(b *testing.B) {
			pairTicks := 0.0
			for b.Loop() {
				score, _ := Measure(on, configOf(reckon.EPADR, 0, 0), Setup{})
				pairTicks += score.PairSeconds * reckon.TickRate
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/pairTicks, "ns/pair-tick")
		})
	}
}
