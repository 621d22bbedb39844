package compare

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"deadreckon/net/lab"
	"deadreckon/net/lab/trace"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

// An algorithm from outside, with a parameter of its own.
func init() {
	reckon.Register(reckon.Spec{Name: "lenient", Params: []reckon.Param{{Name: "slack", Kind: reckon.Length, Default: 12}},
		Send: func(s reckon.Situation) bool { return s.Error > s.Config.Param("slack") }})
}

func TestAdviceCanBePasted(t *testing.T) {
	s := Setting{Algorithm: "lenient", Converge: DefaultConverge, Rate: 10, TickRate: 20}.With("slack", 6)
	if got, want := s.Flags(), "-algo lenient -converge 100ms -heartbeat 0s -slack 6 -rate 10"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	s = Setting{Algorithm: reckon.SDR, Threshold: 15, Converge: DefaultConverge, TickRate: 20}
	const want = `config := reckon.DefaultConfig("sdr").InUnits(0.6)
config.Height = true
config.Threshold = 0.3
config.Converge = 100 * time.Millisecond
config.Heartbeat = 0
config.TickRate = 20 //`
	if got := s.Code(0.6, true); !strings.HasPrefix(got, want) {
		t.Errorf("got\n%s", got)
	}
}

func TestAdviceCarriesThePredictor(t *testing.T) {
	base := Setting{Predict: reckon.PredictAhead}
	s := base.For(reckon.SDR)
	if !strings.HasPrefix(s.Flags(), "-algo sdr -predict ahead ") || !strings.Contains(s.Code(0, false), `config.Predict = "ahead"`) || s.String() != "sdr predict ahead" {
		t.Errorf("%s is %q, and\n%s", s, s.Flags(), s.Code(0, false))
	}
	if flags := base.For(reckon.Snapshot).Flags(); strings.Contains(flags, "predict") {
		t.Errorf("got %q", flags)
	}
}

func TestRivalsAreTriedWithEachPredictorUnlessOneIsChosen(t *testing.T) {
	for chosen, want := range map[reckon.Predictor]bool{"": true, reckon.PredictNone: false} {
		ahead := slices.ContainsFunc(curvesOf(Setting{Predict: chosen})[0].All(), func(p Point) bool { return p.Setting.Predict == reckon.PredictAhead })
		if ahead != want {
			t.Errorf("with -predict %q, ahead is tried: %v", chosen, ahead)
		}
	}
}

// zigzags is a trace of three players who keep turning, and who stay near each other.
func zigzags(t *testing.T) *trace.Trace {
	random := rand.New(rand.NewPCG(3, 0))
	var rows []trace.Row
	for _, player := range []string{"a", "b", "c"} {
		var pos, step reckon.Vec
		for tick := range 600 {
			if tick == 0 || random.IntN(30) == 0 {
				step = reckon.Vec{X: 6*random.Float64() - 3, Y: 6*random.Float64() - 3}.Sub(pos.Scale(0.004))
			}
			pos = pos.Add(step)
			rows = append(rows, trace.Row{At: time.Duration(tick) * time.Second / reckon.TickRate, Player: player, Pos: pos})
		}
	}
	made, err := trace.New(rows)
	if err != nil {
		t.Fatal(err)
	}
	return made
}

func TestRunGivesWhatMeasureDoes(t *testing.T) {
	on, done := zigzags(t), 0.0
	c, err := Run(on, Setting{Converge: DefaultConverge}, lab.Setup{Progress: func(d float64) { done = d }})
	if err != nil || done < 0.999 {
		t.Fatalf("error %v, progress %v", err, done)
	}
	missing := map[reckon.Algorithm]bool{}
	for _, a := range lab.Algorithms() {
		missing[a] = true
	}
	for _, curve := range c.Curves {
		delete(missing, curve.Usual().Setting.Algorithm)
		for _, p := range curve.All() {
			alone, _ := lab.Measure(on, p.Setting.Config(), lab.Setup{Rate: p.Setting.Rate})
			if err := p.Setting.Validate(); err != nil || !reflect.DeepEqual(p.Score, alone) {
				t.Errorf("%s: the score differs, or %v", p.Setting, err)
			}
		}
		if fine, coarse := curve.Points[0], curve.Points[len(curve.Points)-1]; fine.Total <= coarse.Total || fine.MeanError >= coarse.MeanError || len(curve.Path) < reckon.TickRate {
			t.Errorf("%s: bytes buy no accuracy, or the path has only %d points", curve.Name, len(curve.Path))
		}
	}
	if len(missing) > 0 {
		t.Errorf("no curve for %v", missing)
	}
}

func TestRecommendTakesTheCheapestThatIsAccurateEnough(t *testing.T) {
	point := func(a reckon.Algorithm, bytes, near, all, jump float64) Curve {
		return Curve{Points: []Point{{Setting{Algorithm: a}, lab.Score{Rates: measure.Rates{Total: bytes}, NearMeanError: near, MeanError: all, NearSeen: true, P99Jump: jump}}}}
	}
	c := []Comparison{{Curves: []Curve{
		point(reckon.EPADR, 20, 10, 20, 5), point(reckon.SDR, 12, 9, 19, 9), point(reckon.Bands, 8, 9.5, 25, 5),
		point(reckon.Fixed, 4, 50, 50, 5), point(reckon.PVB, 15, 4, 4, 5),
	}}}
	for limit, want := range map[float64]string{0: "Use sdr: ", 10: "Use bands", 60: "Use fixed", 1: "Use pvb: no setting"} {
		if got := Recommend(c, limit).Sentence; !strings.HasPrefix(got, want) {
			t.Errorf("limit %v: got %q, want %q", limit, got, want)
		}
	}
	if reasons := Recommend(c, 0).Reasons; !strings.Contains(reasons, "runner-up is pvb") || !strings.Contains(reasons, "jump further") {
		t.Errorf("got reasons %q", reasons)
	}
}
