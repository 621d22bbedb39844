package tour

import (
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// Lessons returns the tour, in order.
func Lessons() []Lesson {
	return []Lesson{lag(), threshold(), turn(), convergence(), rings(), loss(), rewind(), scheduler(), packets()}
}

var belowMiddle = world.Vec{X: 500, Y: 520}

func (s setting) tune() protocol.Tune {
	return protocol.Tune{Reckon: &s.reckoning, NoRewind: &s.noRewind, Scheduler: new(s.policy.String())}
}

func pick[T any](on bool, ifOn, ifOff T) T {
	if on {
		return ifOn
	}
	return ifOff
}

func reckoning(algorithm reckon.Algorithm, threshold float64) reckon.Config {
	config := reckon.DefaultConfig(algorithm)
	config.Threshold = threshold
	return config
}

func lag() Lesson {
	return Lesson{
		Name: "lag", Title: "News is always late", Switch: "Dead reckoning", Overlays: "1",
		Text: "Echo mirrors your every move, and you see it as another player would: five updates a second, each 100 ms old. " +
			"The outline is where it really is. Dead reckoning carries it on at its last known velocity.",
		Task:  "Run in long lines, then switch reckoning on and run again.",
		start: belowMiddle, director: echo(), figures: []figure{meanError, jumpRate}, progress: timeMoved,
		setting: func(on bool) setting {
			config := reckoning(reckon.Fixed, 0)
			config.Interval, config.Converge = 200*time.Millisecond, 0
			return setting{reckoning: config, network: transport.Conditions{RTT: 200 * time.Millisecond}, noReckoning: !on}
		},
	}
}

func threshold() Lesson {
	return Lesson{
		Name: "threshold", Title: "Speak only when wrong", Switch: "Threshold 10, not 60", Overlays: "1,3",
		Text: "The host makes the same guess as you, so it knows how wrong you are. " +
			"It sends an update, marked on the floor, only when the guess is off by more than a threshold. A straight run needs none.",
		Task:  "Swing Echo round some bends, then tighten the threshold and go again.",
		start: belowMiddle, director: swingingEcho(), figures: []figure{meanError, updateRate, wireRate}, progress: timeMoved,
		setting: func(on bool) setting { return setting{reckoning: reckoning(reckon.SDR, pick(on, 10.0, 60))} },
	}
}

func turn() Lesson {
	return Lesson{
		Name: "turn", Title: "See the error coming", Switch: "Error prediction", Overlays: "1,3",
		Text: "After a turn the guess is sure to go wrong, so why wait for the threshold, here 90 cells? " +
			"EPADR reports a start or a stop at once, and a turn as soon as it has held for 100 ms. A tight threshold does much the same.",
		Task:  "Run in squares, then switch prediction on and watch the corners.",
		start: belowMiddle, director: echo(), figures: []figure{meanError, updateRate, wireRate}, progress: timeMoved,
		setting: func(on bool) setting { return setting{reckoning: reckoning(pick(on, reckon.EPADR, reckon.SDR), 90)} },
	}
}

func convergence() Lesson {
	return Lesson{
		Name: "convergence", Title: "Glide, don't jump", Switch: "Graded convergence", Overlays: "1",
		Text: "An update can put Echo right at once, but that looks like a jump, so EPADR glides there over 400 ms instead, at the price of more error. " +
			"Each update in mid-glide halves the time, and after three it jumps.",
		Task:  "Turn about twice a second, then switch convergence on and do the same.",
		start: belowMiddle, director: echo(), figures: []figure{jumpRate, meanError}, progress: timeMoved,
		setting: func(on bool) setting {
			config := reckoning(reckon.EPADR, 45)
			config.Converge = pick(on, 400*time.Millisecond, 0)
			return setting{reckoning: config, network: transport.Conditions{RTT: 150 * time.Millisecond}}
		},
	}
}

func rings() Lesson {
	return Lesson{
		Name: "rings", Title: "Care about what is near", Switch: "Policy by distance", Overlays: "1,2,3", Dimmed: true,
		Text: "Far away, a few cells of error do no harm. " +
			"EPADR draws rings around you, and relaxes the threshold from 15 cells in the first to 60 beyond the last. " +
			"That saves updates, but watch the bytes: the last scene says why they do not follow.",
		Task:  "Walk among the runners, then switch the policy on and watch the far marks thin out.",
		start: world.Vec{X: 400, Y: 375}, director: runners(0), figures: []figure{nearError, meanError, updateRate, wireRate}, progress: timeMoved,
		setting: func(on bool) setting { return setting{reckoning: reckoning(reckon.EPADR, pick(on, 0.0, 15))} },
	}
}

func loss() Lesson {
	return Lesson{
		Name: "loss", Title: "A lost packet heals", Switch: "Lose 30% of packets", Overlays: "1,3",
		Text: "If the update that says \"I stopped\" is lost, Echo glides on like a ghost. " +
			"The host finds the gap in your acknowledgements and sends a repair: not the old news again, but the present truth.",
		Task:  "Dash and stop, then switch loss on and go on until you have seen three repairs.",
		start: belowMiddle, director: echo(), figures: []figure{lostCount, repairCount, meanError},
		progress: func(t *tally, on bool) float64 { return pick(on, float64(t.repairs)/3, timeMoved(t, on)) },
		setting: func(on bool) setting {
			return setting{reckoning: reckoning(reckon.EPADR, 30), network: transport.Conditions{RTT: 100 * time.Millisecond, Loss: pick(on, 0.3, 0)}}
		},
	}
}

// rewind is the lesson on lag compensation.
func rewind() Lesson {
	return Lesson{
		Name: "rewind", Title: "What you see is what you hit", Switch: "Rewind", Overlays: "1",
		Text: "Your shot takes 150 ms to reach the host, and by then the target has moved on. " +
			"With the rewind, the shot says where you saw the target, and the host counts it if reckoning could have shown it there.",
		Task:  "Hit the runner ten times with any weapon, then switch the rewind on and do it again.",
		start: belowMiddle, director: target, figures: []figure{hitsShown, hitsCounted, hitShare},
		progress: func(t *tally, _ bool) float64 { return float64(t.host.hitsShown) / 10 },
		setting: func(on bool) setting {
			return setting{reckoning: reckoning(reckon.EPADR, 0), network: transport.Conditions{RTT: 300 * time.Millisecond}, noRewind: !on}
		},
	}
}

func scheduler() Lesson {
	return Lesson{
		Name: "scheduler", Title: "Too much to think about", Switch: "Scheduler", Overlays: "5",
		Text: "The budget is three quarters of what 300 drones' scripts cost when all of them run. " +
			"The scheduler keeps to it by putting off what can best wait. That work asks again in every step, so \"asked\" piles up, and deadlines are missed.",
		Task:  "Run about (you heal at once), then switch the scheduler on and watch the blue cost drop to the dashed line.",
		start: world.Middle(), director: heal, horde: 300, figures: []figure{overBudget, deferredCount, missedCount}, progress: timeMoved,
		setting: func(on bool) setting {
			return setting{reckoning: reckoning(reckon.EPADR, 0), policy: pick(on, behavior.LLF, behavior.Off)}
		},
	}
}

func packets() Lesson {
	return Lesson{
		Name: "packets", Title: "Packets cost more than updates", Switch: "Choose the packets", Overlays: "1,3",
		Text: "An update is a few bytes, but the packet around it is ten times that, and it must be acknowledged. " +
			"So a threshold saves the cheap thing. Foresight waits until a packet is worth its price, and then fills it. " +
			"Sending by the clock saves most of those bytes too, but picks its moments blindly.",
		Task:  "Walk among the runners, then switch and compare the updates with the bytes.",
		start: world.Vec{X: 400, Y: 375}, director: runners(11), progress: timeMoved,
		figures: []figure{nearError, meanError, updateRate, packetRate, wireRate},
		setting: func(on bool) setting {
			return setting{reckoning: pick(on, reckoning(reckon.Foresight, 0), reckoning(reckon.SDR, 10))}
		},
	}
}
