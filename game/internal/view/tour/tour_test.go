package tour

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

// runAndShoot goes round a square with a pause in each lap, and fires at whoever else is there.
func runAndShoot(now time.Duration, c *client.Client) (intent client.Intent) {
	legs := []world.Vec{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}, {}}
	intent.Move = legs[int(now/(600*time.Millisecond))%len(legs)]
	for _, thing := range c.Things() {
		if thing.Name == "Runner" {
			intent.Aim, intent.Fire = thing.Pos, true
		}
	}
	return intent
}

type pilot = func(time.Duration, *client.Client) client.Intent

// zigzag runs to and fro, and turns at an interval.
func zigzag(every time.Duration) pilot {
	return func(now time.Duration, _ *client.Client) client.Intent {
		way := func(every time.Duration) float64 { return float64(1 - now/every%2*2) }
		return client.Intent{Move: world.Vec{X: way(2 * time.Second), Y: way(every)}.Unit()}
	}
}

// frameRates are those of a good screen, a poor phone, and a machine that draws in software.
var frameRates = []int{60, 15, 6}

// play tries both sides of a scene's switch at a frame rate, and returns its figures by label.
func play(t *testing.T, index, frameRate int, off, on pilot) map[string][2]float64 {
	scene := Open(index)
	loaded, err := scene.Load()
	if err != nil {
		t.Fatal(err)
	}
	match, err := sim.NewMatch(loaded.Host)
	if err != nil {
		t.Fatal(err)
	}
	you := match.JoinAsLocal(client.Options{}, transport.Conditions{})
	interest := you.Interest
	interest.Truth, interest.Scheduler = scene.horde == 0, scene.horde > 0
	you.SetInterest(interest)
	totals := func() ([world.VerdictCount]int, behavior.Stats) {
		return match.Host.Verdicts(), match.Host.Scheduler().Stats()
	}
	usual, untilFrame, random := world.TickRate/frameRate, 0, rand.New(rand.NewPCG(1, 2)) // in ticks
	for _, you.Play = range []pilot{off, on} {
		if scene.Done() {
			t.Fatal("the scene ended before both sides were tried")
		}
		for tick := 0; tick < 12*world.TickRate || scene.Progress(scene.On) < 1 && tick < 60*world.TickRate; tick++ {
			untilFrame--
			you.Asleep = untilFrame > 0
			if match.Step(); !you.Asleep {
				untilFrame = usual - usual/3 + random.IntN(2*(usual/3)+1) // slow frames are uneven too
				scene.Update(Stage{you.Client, you.SetConditions, totals})
			}
		}
		scene.Flip()
	}
	if !scene.Done() {
		t.Errorf("progress is %v and %v", scene.Progress(false), scene.Progress(true))
	}
	figures := map[string][2]float64{}
	for _, r := range scene.Readings() {
		off, errOff := strconv.ParseFloat(strings.TrimSuffix(r.Off, "%"), 64)
		on, errOn := strconv.ParseFloat(strings.TrimSuffix(r.On, "%"), 64)
		if errOff != nil || errOn != nil {
			t.Errorf("nothing was measured: %+v", r)
		}
		figures[r.Label] = [2]float64{off, on}
	}
	t.Log(figures)
	return figures
}

// Each card says what the switch does, and the figures under it must bear that out.
func TestEachSceneShowsWhatItSays(t *testing.T) {
	promises := map[string]struct{ falls, rises []figure }{
		"lag":         {falls: []figure{meanError}},
		"threshold":   {[]figure{meanError}, []figure{updateRate}},
		"turn":        {falls: []figure{meanError}},
		"convergence": {[]figure{jumpRate}, []figure{meanError}},
		"rings":       {[]figure{updateRate}, []figure{meanError}},
		"loss":        {rises: []figure{lostCount, repairCount}},
		"rewind":      {rises: []figure{hitShare}},
		"packets":     {falls: []figure{packetRate, wireRate, nearError}},
		"scheduler":   {[]figure{overBudget}, []figure{deferredCount}},
	}
	for i, lesson := range Lessons() {
		for _, rate := range frameRates {
			t.Run(fmt.Sprintf("%s at %d", lesson.Name, rate), func(t *testing.T) {
				figures := play(t, i, rate, runAndShoot, runAndShoot)
				for _, f := range promises[lesson.Name].falls {
					if got := figures[f.label]; got[1] >= 0.85*got[0] {
						t.Errorf("%s went from %v to %v, and should fall", f.label, got[0], got[1])
					}
				}
				for _, f := range promises[lesson.Name].rises {
					if got := figures[f.label]; got[0] >= 0.85*got[1] {
						t.Errorf("%s went from %v to %v, and should rise", f.label, got[0], got[1])
					}
				}
			})
		}
	}
}

func TestConvergenceSavesJumpsHoweverFastTheZigzag(t *testing.T) {
	index, _ := Find("convergence")
	for _, rate := range frameRates {
		for _, every := range []time.Duration{100, 150, 250, 500} {
			jumps := play(t, index, rate, zigzag(500*time.Millisecond), zigzag(every*time.Millisecond))[jumpRate.label]
			if jumps[0] < 1.5 || jumps[1] > jumps[0]/2 {
				t.Errorf("at %d frames a second, turning every %d ms: jumps went from %v to %v", rate, every, jumps[0], jumps[1])
			}
		}
	}
}

func TestNothingIsLostWithLossOff(t *testing.T) {
	index, _ := Find("loss")
	for _, rate := range append(frameRates, 4, 3) {
		figures := play(t, index, rate, zigzag(400*time.Millisecond), zigzag(400*time.Millisecond))
		if lost, repairs := figures[lostCount.label][0], figures[repairCount.label][0]; lost != 0 || repairs != 0 {
			t.Errorf("at %d frames a second, %v updates were lost and %v repaired", rate, lost, repairs)
		}
	}
}

func TestASlowScreenDoesNotFlatterTheError(t *testing.T) {
	index, _ := Find("lag")
	usual := play(t, index, 60, runAndShoot, runAndShoot)[meanError.label][0]
	for _, rate := range frameRates[1:] {
		if got := play(t, index, rate, runAndShoot, runAndShoot)[meanError.label][0]; got < 0.9*usual {
			t.Errorf("the error is %v at %d frames a second, and %v at 60", got, rate, usual)
		}
	}
}

func TestFind(t *testing.T) {
	for name, want := range map[string]int{"1": 0, "Rings": 4, "8": 7} {
		if got, err := Find(name); got != want || err != nil {
			t.Errorf("%s is %d, %v", name, got, err)
		}
	}
	if _, err := Find("10"); err == nil || !strings.Contains(err.Error(), "1 to 9, or from lag, threshold") {
		t.Error(err)
	}
}
