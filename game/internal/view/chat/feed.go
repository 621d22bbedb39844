// Package chat is what players say and decide in a match: the chat, votes, the list of people, and the admin's console.
package chat

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/view/arena"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/sound"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
)

const (
	lineLife   = 10 * time.Second
	readTime   = 500 * time.Millisecond
	feedLines  = 6
	feedWidth  = 380
	padding    = 4
	pollHeight = 42
)

// Chat belongs to one match. Over the arena it shows the latest lines and the vote under way; its pages do the rest.
type Chat struct {
	client *client.Client
	pages  *ui.Stack
	input  *controls.Input

	now      time.Duration // real time, since a pause stops the client's
	arrivals []arrival     // of the lines that are still showing
	newest   int           // the serial number of the last line noticed

	lines       []ui.Line
	height      float64
	plate, poll paint.Rect
	yesAt, noAt paint.Rect
	yesWas      paint.Rect    // in the frame before
	askedAt     time.Duration // when those buttons appeared, or hopped
	draft       string        // outlasts its page, which the end of a round or a stray Esc may close
}

type arrival struct {
	serial int
	at     time.Duration
}

// New returns the chat of a client's match.
func New(cl *client.Client, pages *ui.Stack, input *controls.Input) *Chat {
	return &Chat{client: cl, pages: pages, input: input}
}

// Update notices new lines, and if it has the input, takes a vote by key, or unless it is hidden, by click or tap.
func (c *Chat) Update(elapsed time.Duration, hasInput, hidden bool) {
	c.now += min(elapsed, 100*time.Millisecond) // a stall does not use up a line
	for _, line := range c.client.Chat() {
		if line.Serial > c.newest {
			c.newest, c.arrivals = line.Serial, append(c.arrivals, arrival{line.Serial, c.now})
			if line.Kind != room.ChatReply && line.Person != c.client.Person() {
				c.pages.Speaker.Play(sound.Move, 0)
			}
		}
	}
	c.arrivals = slices.DeleteFunc(c.arrivals, func(a arrival) bool { return c.now-a.at > lineLife })
	if hidden || !c.yesAt.Overlaps(c.yesWas) {
		c.askedAt = c.now
	}
	c.yesWas = c.yesAt
	if poll := c.client.Poll(); !hasInput || poll == nil || poll.Voted {
		return
	}
	// The buttons lie over the arena, so a press before they can have been read, or in a burst, is a shot.
	inBurst := slices.ContainsFunc(c.input.Pointers, func(p controls.Pointer) bool { return p.Began && p.Double })
	chosen := func(action controls.Action, button paint.Rect) bool {
		return c.input.Pressed(action) || c.now-c.askedAt >= readTime && !inBurst && c.input.TakePress(button) != nil
	}
	if yes := chosen(controls.VoteYes, c.yesAt); yes || chosen(controls.VoteNo, c.noAt) {
		c.pages.Speaker.Play(sound.Click, 0)
		c.client.Vote(yes)
	}
}

// OverVoteButton reports whether a point is on the vote's Yes or No.
func (c *Chat) OverVoteButton(at paint.Vec) bool { return c.yesAt.Contains(at) || c.noAt.Contains(at) }

// show gives a line its colors. What the host says has no name before it, so that no player can imitate it.
func (c *Chat) show(line client.ChatLine) ui.Line {
	shown := ui.Line{Lead: line.Name + ":", LeadColor: paint.Muted, Text: line.Text, Color: paint.Ink}
	if line.Avatar != world.Nobody {
		shown.LeadColor = arena.ColorOf(&c.client.State, line.Avatar, world.Avatar)
	}
	switch line.Kind {
	case room.ChatTeam:
		shown.Lead, shown.Color = line.Name+" (team):", shown.LeadColor.Mix(paint.Ink, 0.5)
	case room.ChatHost:
		shown.Lead, shown.Color = "", paint.Warning
	case room.ChatReply:
		shown.Lead, shown.Color = "", paint.Muted
	}
	return shown
}

func pollTexts(poll *client.Poll) (question, tally string) {
	return poll.Caller + " calls a vote: " + poll.Text,
		fmt.Sprintf("%d for, %d against, %d needed · %d s", poll.Yes, poll.No, poll.Needed, (poll.Left+time.Second-1)/time.Second)
}

// Arrange puts the vote, and as many lines as fit above it, at the bottom left of area.
func (c *Chat) Arrange(area paint.Rect) {
	area = area.CutLeft(feedWidth)
	bottom := area.Max().Y
	c.poll, c.yesAt, c.noAt, c.lines = paint.Rect{}, paint.Rect{}, paint.Rect{}, c.lines[:0]
	poll := c.client.Poll()
	if poll != nil {
		area.CutBottom(pollHeight)
		if c.poll = paint.R(area.X, bottom-pollHeight, area.W, pollHeight); !poll.Voted {
			row, width := c.poll.Inset(3, 3), 70.0
			if c.input.Device == controls.Touchscreen {
				width = 44
			}
			c.noAt = row.CutRight(width)
			row.CutRight(3)
			c.yesAt = row.CutRight(width)
		}
		area.CutBottom(3)
	}
	inner, height, width := area.Inset(padding, padding), 0.0, 0.0
	for _, line := range slices.Backward(c.client.Chat()) {
		if len(c.arrivals) == 0 || line.Serial < c.arrivals[0].serial || len(c.lines) == feedLines || inner.H < ui.Plain.LineHeight()-0.01 {
			break
		}
		if poll != nil && line.Kind == room.ChatHost && strings.Contains(line.Text, poll.Text) {
			continue // the vote's own plate says that
		}
		shown := c.show(line)
		if len(c.lines) == 0 {
			shown = shown.CutTo(inner.W, inner.H+0.01)
		} else if height+shown.Height(inner.W) > inner.H+0.01 {
			break
		}
		height, width = height+shown.Height(inner.W), max(width, shown.Width())
		c.lines = slices.Insert(c.lines, 0, shown)
	}
	c.plate = paint.R(area.X, area.Max().Y-height-2*padding, min(width, inner.W)+2*padding, height+2*padding)
	if c.height = bottom - area.Max().Y; len(c.lines) > 0 {
		c.height += c.plate.H
	}
}

// Height returns how much of its area's bottom Arrange took.
func (c *Chat) Height() float64 { return c.height }

// Covers reports whether the lines or the vote lie over any of r.
func (c *Chat) Covers(r paint.Rect) bool {
	return c.poll.Overlaps(r) || len(c.lines) > 0 && c.plate.Overlaps(r)
}

// Draw draws what Arrange placed.
func (c *Chat) Draw(canvas *paint.Canvas) {
	if len(c.lines) > 0 {
		canvas.Reserve(c.plate)
		canvas.Round(c.plate, 6, paint.Night.Fade(0.6))
		r := c.plate.Inset(padding, padding)
		for _, line := range c.lines {
			line.Draw(canvas, r.CutTop(line.Height(r.W)))
		}
	}
	poll := c.client.Poll()
	if poll == nil || c.poll.Empty() {
		return
	}
	canvas.Reserve(c.poll)
	canvas.Round(c.poll, 6, paint.Night.Fade(0.8))
	canvas.Outline(c.poll, 6, 1, paint.Warning)
	r := c.poll.Inset(padding, 3)
	if !poll.Voted {
		r.W = c.yesAt.X - r.X - 3
		c.drawAnswer(canvas, c.yesAt, "Yes", controls.VoteYes)
		c.drawAnswer(canvas, c.noAt, "No", controls.VoteNo)
	}
	question, tally := pollTexts(poll)
	if ui.Plain.Width(question) > r.W {
		question = ui.Capital(poll.Text) + "?"
	}
	canvas.Label(question, r.CutTop(r.H/2), ui.Plain)
	canvas.Label(tally, r, paint.Style{Size: paint.Tiny, Color: paint.Muted})
}

func (c *Chat) drawAnswer(canvas *paint.Canvas, r paint.Rect, label string, action controls.Action) {
	canvas.Round(r, 4, paint.Raised)
	if key := c.input.Label(action); key != "" {
		canvas.Label(key, r.CutBottom(r.H/2), ui.Lesser.Aligned(paint.Center))
	}
	canvas.Label(label, r, ui.Plain.In(paint.Accent).Aligned(paint.Center))
}

// Items lists the vote's buttons, for a test.
func (c *Chat) Items() []ui.Item {
	if c.yesAt.Empty() {
		return nil
	}
	return []ui.Item{{Label: "Yes", At: c.yesAt.Center()}, {Label: "No", At: c.noAt.Center()}}
}

// Texts returns the lines and the vote that are showing, for a test.
func (c *Chat) Texts() (texts []string) {
	for _, line := range c.lines {
		texts = append(texts, line.String())
	}
	if poll := c.client.Poll(); poll != nil {
		question, tally := pollTexts(poll)
		texts = append(texts, question, tally)
	}
	return texts
}
