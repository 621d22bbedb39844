package controls

import (
	"cmp"

	"deadreckon/game/internal/view/paint"
)

const (
	stickRadius   = 46   // points
	firingTilt    = 0.45 // of a touch stick; less only aims
	arrivalRadius = 8    // points from the cursor at which moving to it stops
)

// Steering is what the player asks of an avatar in one frame.
type Steering struct {
	Move     paint.Vec // up to length 1
	Aim      paint.Vec // a direction; zero until the player has aimed
	Fire     bool
	ByCursor bool // the mouse aims
}

// stick is an on-screen stick. Its base is wherever the thumb lands, and trails a thumb that wanders.
type stick struct {
	held     bool
	finger   PointerID
	base, at paint.Vec
}

func (s *stick) update(in *Input, mine func(at paint.Vec) bool) {
	if p := in.Pointer(s.finger); s.held && p != nil && !p.Ended && !p.Began {
		s.at = p.At
		if reach := s.at.Sub(s.base); reach.Len() > stickRadius {
			s.base = s.at.Sub(reach.Unit().Scale(stickRadius))
		}
		return
	}
	*s = stick{}
	if in.Device != Touchscreen {
		return
	}
	if p := in.takePress(mine); p != nil {
		*s = stick{true, p.ID, p.At, p.At}
	}
}

func (s *stick) tilt() paint.Vec { return beyondDeadZone(s.at.Sub(s.base).Scale(1.0 / stickRadius)) }

// Steer reads every device for an avatar that is drawn at self. A free thumb anywhere on the
// screen counts: one to the left of area's middle moves the avatar, and one to the right aims and fires.
func (in *Input) Steer(self paint.Vec, area paint.Rect) Steering {
	in.sticks[0].update(in, func(at paint.Vec) bool { return at.X < area.Center().X })
	in.sticks[1].update(in, func(at paint.Vec) bool { return at.X >= area.Center().X })
	toCursor := in.Cursor.Sub(self)

	move := cmp.Or(in.direction(MoveUp, MoveLeft, MoveDown, MoveRight), in.left, in.sticks[0].tilt())
	if move == (paint.Vec{}) && in.Held(MoveToCursor) && toCursor.Len() > arrivalRadius {
		move = toCursor.Unit()
	}
	keyed, thumb := in.direction(FireUp, FireLeft, FireDown, FireRight), in.sticks[1].tilt()
	switch pointed := cmp.Or(keyed, in.right, thumb); {
	case pointed != paint.Vec{}:
		in.aim, in.byCursor = pointed.Unit(), false
	case in.Device == Gamepad || in.Device == Touchscreen:
		in.aim, in.byCursor = cmp.Or(move.Unit(), in.aim), false
	case in.byCursor || in.Device == Mouse:
		in.aim, in.byCursor = cmp.Or(toCursor.Unit(), in.aim), true
	}
	return Steering{move, in.aim, in.Held(Fire) || keyed != paint.Vec{} || thumb.Len() > firingTilt, in.byCursor}
}

func (in *Input) direction(up, left, down, right Action) (way paint.Vec) {
	for i, action := range []Action{up, left, down, right} {
		if in.Held(action) {
			way = way.Add([]paint.Vec{{Y: -1}, {X: -1}, {Y: 1}, {X: 1}}[i])
		}
	}
	return way.Unit()
}

// StickSize is the width of an on-screen stick, in points.
const StickSize = 2 * stickRadius

// DrawSticks shows the on-screen sticks: under the thumbs, or at rest at the two ends of a strip, unless that is empty.
func (in *Input) DrawSticks(c *paint.Canvas, rest paint.Rect) {
	for i, s := range in.sticks {
		opacity := 0.55
		if !s.held {
			if rest.Empty() {
				continue
			}
			s.base = paint.V(rest.X+stickRadius+float64(i)*(rest.W-StickSize), rest.Center().Y)
			s.at, opacity = s.base, 0.3
			c.Reserve(paint.Around(s.base, StickSize/2, StickSize/2))
		}
		c.Ring(s.base, stickRadius, 2, paint.Ink.Fade(opacity))
		c.Disc(s.at, stickRadius*0.55, paint.Accent.Fade(opacity))
		if !s.held {
			c.Text([]string{"move", "fire"}[i], s.base, paint.Style{Size: paint.Small, Color: paint.Ink, Align: paint.Center})
		}
	}
}
