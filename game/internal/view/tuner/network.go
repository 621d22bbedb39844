package tuner

import (
	"fmt"
	"time"

	"deadreckon/game/internal/view/ui"
	"deadreckon/net/transport"
)

// NetworkName returns the name of a preset, or "custom".
func NetworkName(conditions transport.Conditions) string {
	for _, name := range transport.Presets() {
		if preset, _ := transport.Preset(name); preset == conditions {
			return name
		}
	}
	return "custom"
}

// DescribeNetwork gives a simulated network's name and main figures.
func DescribeNetwork(c transport.Conditions) string {
	if c == (transport.Conditions{}) {
		return "no simulated delay or loss"
	}
	text := fmt.Sprintf("%s, %s round trip, %s lost", NetworkName(c), ui.Duration(c.RTT), ui.Percent(c.Loss))
	if c.Burst > 1 {
		text += " in bursts"
	}
	if c.Capacity > 0 {
		text += ", " + describeCapacity(c.Capacity)
	}
	return text
}

func describeCapacity(bytes int) string {
	if bytes == 0 {
		return "no limit"
	}
	return fmt.Sprintf("%.4g kB/s", float64(bytes)/1000)
}

func describeBurst(mean float64) string {
	if mean <= 1 {
		return "none"
	}
	return fmt.Sprintf("%.3g packets", mean)
}

func (p *Panel) setNetwork(preset string) {
	conditions, _ := transport.Preset(preset)
	p.session.SetConditions(conditions)
}

func (p *Panel) networkRows() []ui.Widget {
	c := p.session.Conditions()
	apply := func() {
		if err := c.Validate(); err != nil {
			p.toasts.Say(ui.Sentence(err))
		} else {
			p.session.SetConditions(c)
		}
	}
	return []ui.Widget{
		ui.Heading("Your simulated network"),
		ui.Choice("Preset", transport.Presets(), NetworkName(c), p.setNetwork),
		timeSlider("Round trip", c.RTT, func(d time.Duration) { c.RTT = d; apply() }, 0, 20, 40, 70, 100, 150, 200, 300, 500, 1000),
		timeSlider("Jitter", c.Jitter, func(d time.Duration) { c.Jitter = d; apply() }, 0, 3, 6, 15, 30, 60, 100),
		ui.Slider("Loss", ui.Percent(c.Loss), []float64{0, 0.002, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5}, c.Loss, func(f float64) { c.Loss = f; apply() }),
		ui.Slider("Bursts", describeBurst(c.Burst), []float64{0, 2, 3, 5, 10, 20}, c.Burst, func(f float64) { c.Burst = f; apply() }).
			Hint("The mean length of a run of lost packets."),
		ui.Slider("Capacity", describeCapacity(c.Capacity), []int{0, 1000, 2000, 3000, 5000, 10000, 30000, 100000}, c.Capacity, func(n int) { c.Capacity = n; apply() }).
			Hint("What the link carries each way. The rest waits in a queue."),
	}
}
