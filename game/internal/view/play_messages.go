package view

import (
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/ui"
)

// These are in points.
const (
	leastChatHeight = 80 // a vote, and a line above it
	avatarClearance = 22 // round the avatar's middle
	hopSlack        = 20 // keeps messages from hopping to and fro
)

// arrangeMessages stacks the toasts and the chat at the foot of the free area, under the arena's
// own messages. If the avatar is there, they rise above it, or else shrink to the room below it.
func (p *play) arrangeMessages() {
	top, foot := p.freeArea.Y, p.freeArea.Max().Y
	height := p.stackMessages(p.toastHeight() + max(p.freeArea.H/2, leastChatHeight))
	slack := 0.0
	if p.underToasts {
		slack = hopSlack
	}
	avatar, shown := p.avatarBox()
	near := avatar.Inset(-slack, -slack)
	inTheWay := shown && (p.chat.Covers(near) || p.toastHeight() > 0 && near.Max().Y > foot-height)
	if p.underToasts = inTheWay && foot-near.Max().Y < avatar.Y-top; p.underToasts {
		steady := max(foot-height-avatar.H-hopSlack, top+height) // so that a vote's buttons seldom move
		p.freeArea.H = max(min(steady, avatar.Y)-top, 0)
		height = p.stackMessages(min(height, p.freeArea.H))
	} else if inTheWay {
		height = p.stackMessages(min(height, foot-avatar.Max().Y))
	}
	p.drawing.Foot = p.view.Field().Max().Y - p.freeArea.Max().Y + height
}

// avatarBox returns the part of the screen that messages must leave clear, if the player's avatar is on show.
func (p *play) avatarBox() (box paint.Rect, shown bool) {
	own := p.Client.Thing(p.Client.Setup.You)
	if own == nil || p.drawing.Scoreboard {
		return box, false
	}
	return paint.Around(p.view.Viewport().ToScreen(own.Pos), 2*avatarClearance, 2*avatarClearance), true
}

// stackMessages puts the chat above the toasts, within a height for both, and returns how much of the
// free area they take. Where there is room under the arena, as on a tall phone, the chat goes there.
func (p *play) stackMessages(most float64) (height float64) {
	toasts, room := p.toastHeight(), p.freeArea
	if under := p.view.Under().Inset(ui.Margin, ui.Margin/2); under.H >= leastChatHeight {
		p.chat.Arrange(under)
		return toasts
	}
	room.CutBottom(toasts)
	if p.chat.Arrange(room.CutBottom(max(most-toasts, 0))); p.drawing.Scoreboard {
		return toasts
	}
	return toasts + p.chat.Height()
}

func (p *play) toastHeight() float64 {
	if p.app.menus.Showing() { // the toasts are then above the page
		return 0
	}
	return p.app.toasts.Height(p.freeArea.W)
}

// arrangeChat gives the chat up to a share of the free area above the toasts, and returns what it leaves.
func (p *play) arrangeChat(share float64) (above paint.Rect) {
	above = p.freeArea
	above.CutBottom(p.toastHeight())
	strip := above
	p.chat.Arrange(strip.CutBottom(max(share*above.H, leastChatHeight)))
	above.CutBottom(p.chat.Height())
	return above
}
