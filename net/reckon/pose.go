package reckon

import (
	"math"
	"slices"
)

// A pose is a thing's height and heading. Where a Config asks for either, it
// follows every record but a removal. Elsewhere none of this file runs.

const (
	headingCodeBits = 10
	fullTurn        = 1 << headingCodeBits
)

// pose is as the wire carries it.
type pose struct {
	at            Tick
	height, climb int32 // in grains, and grains per 60 ticks
	heading       int32 // in parts of fullTurn
}

func (p pose) heightAt(ticksAfter float64) float64 {
	return (float64(p.height) + float64(p.climb)*ticksAfter/TickRate) / grain
}

func (p pose) radians() float64 { return float64(p.heading) * (2 * math.Pi / fullTurn) }

// shortWay returns an angle in [−π, π].
func shortWay(radians float64) float64 { return math.Remainder(radians, 2*math.Pi) }

// poseFormat adds poses to another format.
type poseFormat struct {
	format
	height, heading bool
}

// withPoses returns f itself if c asks for no pose.
func withPoses(c Config, f format) (_ format, posed bool) {
	if !c.Height && c.Heading == 0 {
		return f, false
	}
	return poseFormat{f, c.Height, c.Heading > 0}, true
}

func (f poseFormat) write(w *bitWriter, rec *record) {
	if f.format.write(w, rec); rec.kind == kindRemove {
		return
	}
	if f.height {
		w.Signed(rec.pose.height, velOrder)
		if w.Flag(rec.pose.climb != 0); rec.pose.climb != 0 {
			w.Signed(rec.pose.climb, velOrder)
		}
	}
	if f.heading {
		w.Put(uint32(rec.pose.heading), headingCodeBits)
	}
}

func (f poseFormat) read(r *bitReader, rec *record) {
	if f.format.read(r, rec); rec.kind == kindRemove {
		return
	}
	if f.height {
		if rec.pose.height = r.Signed(velOrder); r.Flag() {
			rec.pose.climb = r.Signed(velOrder)
		}
	}
	if f.heading {
		rec.pose.heading = int32(r.Get(headingCodeBits))
	}
}

// poseSender is a Sender's record of the poses that it has sent.
type poseSender struct {
	*tracker
	height    bool
	threshold float64 // of headings; 0 if they are not sent
	sent      []pose  // by ID
}

func (p *poseSender) present(t *track) pose {
	thing, now := p.thing(t), pose{at: p.now}
	if p.height {
		now.height, now.climb = toGrain(thing.Height/p.units.cell), toGrain(thing.Climb/p.units.speed())
	}
	if turns := shortWay(thing.Heading) / (2 * math.Pi); p.threshold > 0 && !math.IsNaN(turns) {
		now.heading = int32(math.Round(turns*fullTurn)) & (fullTurn - 1)
	}
	return now
}

// compare notes in s how the pose that was sent differs from the truth, and
// reports whether the heading alone calls for an update.
func (p *poseSender) compare(s *subject) bool {
	sent, now := p.sent[s.ID], p.present(s.track)
	s.heightMiss = now.heightAt(0) - sent.heightAt(float64(p.now.Since(sent.at)))
	sent.at = now.at
	s.poseChanged = now != sent || now.climb != 0
	return p.threshold > 0 && s.zone.threshold(s.Width) > 0 && math.Abs(shortWay(now.radians()-sent.radians())) > p.threshold
}

// poseCopy is a Receiver's latest poses of one thing.
type poseCopy struct {
	poses        []pose // oldest first
	changed      Tick
	rise, swivel float64 // how far the copy was from the newest pose when that came
}

// poseReceiver shows poses at the moment for which the follower shows positions.
type poseReceiver struct {
	converge float64 // ticks
	copies   []poseCopy
}

func (p *poseReceiver) take(c *replica, news pose, fresh bool, now Tick, lag float64) {
	p.copies = grown(p.copies, int(c.ID)+1)
	own := &p.copies[c.ID]
	if fresh {
		*own = poseCopy{poses: append(own.poses[:0], news)}
		return
	}
	if news.at.Since(own.poses[len(own.poses)-1].at) <= 0 {
		return
	}
	p.show(c, now, lag)
	if len(own.poses) == 2*baselineWindow {
		own.poses = slices.Delete(own.poses, 0, 1)
	}
	own.poses = append(own.poses, news)
	height, heading := own.at(now, lag)
	own.changed, own.rise, own.swivel = now, c.Height-height, shortWay(c.Heading-heading)
}

func (p *poseReceiver) show(c *replica, now Tick, lag float64) {
	own := &p.copies[c.ID]
	c.Height, c.Heading = own.at(now, lag)
	if elapsed := float64(now.Since(own.changed)); elapsed >= 0 && elapsed < p.converge {
		left := 1 - elapsed/p.converge
		c.Height, c.Heading = c.Height+own.rise*left, c.Heading+own.swivel*left
	}
	c.Heading = shortWay(c.Heading)
}

// at interpolates between the poses either side of lag ticks before now, or runs on from the last.
func (c *poseCopy) at(now Tick, lag float64) (height, heading float64) {
	since := func(i int) float64 { return float64(now.Since(c.poses[i].at)) - lag }
	i := len(c.poses) - 1
	for i > 0 && since(i) < 0 {
		i--
	}
	from := c.poses[i]
	if i == len(c.poses)-1 || since(i) < 0 {
		return from.heightAt(max(0, since(i))), from.radians()
	}
	to, done := c.poses[i+1], since(i)/(since(i)-since(i+1))
	return from.heightAt(0) + (to.heightAt(0)-from.heightAt(0))*done, from.radians() + shortWay(to.radians()-from.radians())*done
}
