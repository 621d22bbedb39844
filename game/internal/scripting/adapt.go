package scripting

import "deadreckon/game/internal/world"

// AdaptiveSkill has the bots follow the level of a person who plays alone. With more people, or none, it is mixed.
//
// Two things set a bot's prowess. The person's Form moves slowly and lasts from round to
// round. The score of the present round acts at once, and is forgotten when it ends.
// The bots aim at a draw only with a person who does their share, so that doing nothing loses.
const AdaptiveSkill = "adaptive"

// Prowess is skill without steps, and reaches past easy (0) and hard (2). Leads are
// counted as in deathmatch, in twentieths of the goal. All this was tuned on seeds of 100 and over.
const (
	leastProwess, mostProwess = -2, 4
	twentieths                = 20
	deathWorth                = 6 // as a lead, where there is no goal

	firstGain, lastGain = 0.4, 0.1 // of form, for each point of lead gained
	settlingDuels       = 8        // after so many, the gain has halved
	winnersRatio        = 1.8      // kills for each death, of someone who is level with the best bot

	idleDeficit   = 10  // how far behind the bots leave someone who does nothing
	givenWork     = 2   // everyone starts with so much, or the first kill would tell too much
	clearShare    = 1.5 // a share of the work above this is not luck
	dominanceGain = 1.5 // of form, for each kill and each unit of share above that

	rivalSlope = 0.25 // prowess for each point of lead, where everyone plays alone
	teamSlope  = 0.16
	spread     = 0.5 // between the bots, so that one is the rival and others are prey
	headStart  = 1.5 // how far short of a newcomer bots begin to ease off; each level of form takes one away
)

// Form is how well a person who plays alone has been doing. The zero value is a newcomer's.
type Form struct {
	level float64 // the prowess that matches them
	duels int     // their kills and deaths so far
}

// standing is a person's record in a round, as it was at a tick.
type standing struct {
	world.Tally
	excess float64
	team   world.Team
	at     world.Tick
}

// soloist returns the person whom the bots follow, or nil. Bots that are only allies follow nobody.
func (r *Runner) soloist() (person *world.Body) {
	if r.options.Skill != AdaptiveSkill || r.world.Rules.Spec().Sides == world.Together {
		return nil
	}
	for _, b := range r.world.Avatars() {
		if b.Control == world.Person {
			if person != nil {
				return nil
			}
			person = b
		}
	}
	return person
}

// asLead scales a difference of points. It is 0 between teams with no goal, where points do not decide.
func (r *Runner) asLead(points int) float64 {
	switch spec := r.world.Rules.Spec(); {
	case spec.Goal > 0:
		return float64(points) * twentieths / float64(spec.Goal)
	case spec.Sides == world.Alone:
		return float64(points) * deathWorth
	}
	return 0
}

// share returns a person's kills and score as a multiple of the average player's.
func (r *Runner) share(person *world.Body) float64 {
	work := func(b *world.Body) float64 { return float64(givenWork + b.Kills + max(b.Score, 0)) }
	all, avatars := 0.0, r.world.Avatars()
	for _, b := range avatars {
		all += work(b)
	}
	return work(person) * float64(len(avatars)) / all
}

// deficit is how far behind the bots mean to leave a person. It is 0 for one who does an average share or more.
func (r *Runner) deficit(person *world.Body) float64 {
	if r.world.Rules.Spec().Goal == 0 {
		return 0
	}
	return idleDeficit * max(1-r.share(person), 0)
}

// excess is how much better a person's round is going than the bots mean it to.
func (r *Runner) excess(person *world.Body) float64 {
	return r.asLead(r.world.Lead(person)) + r.deficit(person)
}

// adapt moves the soloist's form by what has happened since the last step.
func (r *Runner) adapt() {
	person := r.soloist()
	if person == nil || r.actors[person.ID] == nil {
		return
	}
	a, form := r.actors[person.ID], r.options.Form
	was, now := a.standing, standing{person.Tally, r.excess(person), person.Team, r.world.Tick}
	if a.standing = now; was.at != now.at.Add(-1) || was.team != now.team {
		return
	}
	kills, deaths := now.Kills-was.Kills, now.Deaths-was.Deaths
	doubt := settlingDuels / float64(settlingDuels+form.duels)
	// Kills and deaths tell of a newcomer sooner than the score does, but it is the excess that must end near 0.
	news, duels := now.excess-was.excess, float64(kills)-winnersRatio*float64(deaths)
	switch {
	case person.Team == world.Loners:
		news += 2 * doubt * duels
	case r.world.Rules.Spec().Goal == 0:
		news = duels
	default:
		news += doubt * duels / 2
	}
	form.level = boundProwess(form.level + max(firstGain*doubt, lastGain)*news)
	// A bot cannot make up an early lead, so someone who far outscores the field is met at once.
	if kills > 0 && person.Team == world.Loners {
		form.level = boundProwess(form.level + dominanceGain*doubt*float64(kills)*max(r.share(person)-clearShare, 0))
	}
	form.duels += kills + deaths
}

// prowess is a bot's skill, unless it follows a soloist.
func (a *actor) prowess() float64 {
	r, bot := a.runner, a.body
	person := r.soloist()
	if _, assigned := r.assigned[bot.ID]; person == nil || assigned || bot.Control != world.Bot {
		return float64(a.skill)
	}
	level, excess := r.options.Form.level, r.excess(person)
	switch person.Team {
	case world.Loners:
		// Bots score off each other, so each is held back by its own points.
		grace := min(headStart-level, headStart)
		behind := r.asLead(r.world.Points(person)-r.world.Points(bot)) + r.deficit(person) - grace
		behind = min(behind, max(excess-grace, 0))
		return boundProwess(level + spread*float64(a.skill-normalSkill) + rivalSlope*behind)
	case bot.Team:
		return boundProwess(level/3 - teamSlope*excess) // were allies to follow in full, form would not move the score
	}
	return boundProwess(level + teamSlope*excess)
}

func boundProwess(p float64) float64 { return min(max(p, leastProwess), mostProwess) }
