package tour

import (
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

// play tries both sides of a scene's switch, and returns its figures by label.
func play(t *testing.T, index int) map[string][2]float64 {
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
	you.Play = runAndShoot
	interest := you.Interest
	interest.Truth, interest.Scheduler = scene.horde == 0, scene.horde > 0
	you.SetInterest(interest)
	totals := func() ([world.VerdictCount]int, behavior.Stats) {
		return match.Host.Verdicts(), match.Host.Scheduler().Stats()
	}
	for range 2 {
		if scene.Done() {
			t.Fatal("the scene ended before both sides were tried")
		}
		for range 12 * world.TickRate {
			match.Step()
			scene.Update(Stage{you.Client, you.SetConditions, totals})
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
		"convergence": {falls: []figure{jumpRate}},
		"rings":       {[]figure{updateRate}, []figure{meanError}},
		"loss":        {rises: []figure{lostCount, repairCount}},
		"rewind":      {rises: []figure{hitShare}},
		"packets":     {falls: []figure{packetRate, wireRate, nearError}},
		"scheduler":   {[]figure{overBudget}, []figure{deferredCount}},
	}
	for i, lesson := range Lessons() {
		t.Run(lesson.Name, func(t *testing.T) {
			figures := play(t, i)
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
