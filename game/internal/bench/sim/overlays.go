package sim

import (
	"strings"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/world"
)

// Overlays are those whose data a client with no window asks for, and pays for. The zero value is a guest's default.
type Overlays struct{ flipped choice.Set }

// Showing returns the Overlays of a set.
func Showing(set choice.Set) Overlays { return Overlays{set ^ choice.Default} }

func (o Overlays) set() choice.Set { return o.flipped ^ choice.Default }

// AddOverlaysFlag declares the flag that chooses them.
func AddOverlaysFlag(flags *cli.Flags) func() (Overlays, error) {
	text := flags.String("overlays", choice.Default.String(), "pay for these overlays' data, as a guest does: all, none, or a `list` such as 1+2+4")
	return func() (Overlays, error) {
		set, err := choice.Parse(*text)
		return Showing(set), cli.AsUsage(err)
	}
}

// Flags returns the flags that choose o.
func (o Overlays) Flags() []string {
	if o.flipped == 0 {
		return nil
	}
	return []string{"-overlays", strings.ReplaceAll(o.set().String(), ",", "+")} // as a sweep takes them too
}

// Ask has a client ask for what the overlays need.
func (o Overlays) Ask(c *client.Client) {
	c.SetInterest(o.set().Ask(c.Interest, world.Nobody, world.Nobody))
}

// Follow keeps Rivals on the first other avatar, and Scheduler on the first bot. Call it on every frame.
func (o Overlays) Follow(c *client.Client) {
	if !o.set().Has(choice.Rivals) && !o.set().Has(choice.Scheduler) {
		return
	}
	compared, inspected := world.Nobody, world.Nobody
	for _, player := range c.Players() {
		if player.ID != c.Setup.You {
			compared = min(compared, player.ID)
		}
		if player.Control == world.Bot {
			inspected = min(inspected, player.ID)
		}
	}
	c.SetInterest(o.set().Ask(c.Interest, compared, inspected))
}
