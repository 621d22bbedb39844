//go:build !js

package view

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/overlay"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

// A display's frames are not the host's ticks: they drift past them, and a packet waits for the next one.
func TestTheRoundTripAndLossShownAt60FramesASecond(t *testing.T) {
	const frame = time.Second * 100 / 5994
	p := newPlayer(t, 1000, 750)
	for _, network := range []transport.Conditions{{RTT: 20 * time.Millisecond}, {RTT: 100 * time.Millisecond, Loss: 0.1}} {
		options, err := match.Default().HostOptions()
		if err != nil {
			t.Fatal(err)
		}
		match, err := sim.NewMatch(options)
		if err != nil {
			t.Fatal(err)
		}
		player, cards := match.Join(client.Options{}, network), overlay.New()
		player.Asleep = true // to the match, which would run it at each tick
		cards.Shown, cards.Clock = choice.Of(choice.Network), func() time.Time { return time.Time{}.Add(match.Now) }
		var roundTrip, loss float64
		const readings, settled = 20, 15 * time.Second
		for now, taken := time.Duration(0), 0; taken < readings; now += frame {
			for match.Now+world.Duration(1) <= now {
				match.Step()
			}
			player.Update(now, player.Play(now, player.Client))
			if match.Host.Receive(now); now < settled-3*time.Second {
				continue
			}
			if player.SetInterest(cards.Update(&player.State)); now > settled+time.Duration(taken)*2*time.Second {
				texts := p.textsOf(func(c *paint.Canvas) { cards.Draw(c, p.window.Fit(cards.Layout(p.window.Bounds()))) })
				roundTrip, loss, taken = roundTrip+figureAfter(t, texts, "round trip")/readings, loss+figureAfter(t, texts, "loss")/readings, taken+1
			}
		}
		t.Log(roundTrip, loss)
		if math.Abs(roundTrip-network.RTT.Seconds()*1000) > 5 || math.Abs(loss-100*network.Loss) > 4 {
			t.Errorf("%v with %v lost shows as %.1f ms and %.1f%%", network.RTT, network.Loss, roundTrip, loss)
		}
	}
}

// figureAfter returns the number that is drawn after a label.
func figureAfter(t *testing.T, texts []shownText, label string) float64 {
	t.Helper()
	i := slices.IndexFunc(texts, func(s shownText) bool { return strings.HasPrefix(s.text, label) })
	figure, err := strconv.ParseFloat(texts[i+1].text, 64)
	if i < 0 || err != nil {
		t.Fatalf("no figure for %q among %v", label, texts)
	}
	return figure
}

func TestChatAndAVoteLeaveMostOfTheArenaInSight(t *testing.T) {
	g := newParty(t, world.Teams, "")
	p, talker, _ := g.join("Ann"), g.join("Wolfgang Amadeus"), g.join("Bo")
	talker.play().Client.Say(strings.Repeat("A long line. ", 9), false)
	talker.play().Client.Say("/vote level warren", false)
	g.until(p, "the vote", reads("needed"))
	p.toasts.Dismiss()
	p.eachSize(func(size string) {
		texts, free := p.textsOf(p.play().chat.Draw), p.play().freeArea
		p.checkApart(size, texts)
		for _, text := range texts {
			if at := text.box.Center(); !p.play().view.Under().Contains(at) && (p.play().chat.Height() > 0.6*free.H || !free.Contains(at)) {
				t.Errorf("%s: %q is at %v in %v", size, text.text, text.box, free)
			}
		}
		if !says(texts, "warren") || !says(texts, "A long") {
			t.Errorf("%s: the vote or the line is missing from %v", size, texts)
		}
	})
	p.window = paint.NewScreen(320, 560, 1)
	p.frame(controls.Devices{})
	if s := p.tap("Chat"); s.Page != "Chat" {
		t.Errorf("the Chat button opened %q", s.Page)
	}
}
