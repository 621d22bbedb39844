package scripting

import "deadreckon/game/internal/world"

// AdaptiveSkill has the bots follow the level of a person who plays alone. With more people, or none, it is mixed.
//
// Two things set a bot's prowess. The person's Form moves slowly and lasts from round to
// round. The score of the present round acts at once, and is forgotten when it ends.
const AdaptiveSkill = "adaptive"

// Prowess is skill without steps, and reaches past easy (0) and hard (2). Leads are
// counted as in deathmatch, in twentieths of the goal. All this was tuned on seeds of 100 and over.
const (
	leastProwess, mostProwess = -2, 4
	twentieths                = 20

	firstGain, lastGain = 0.4, 0.1 // of form, for each point of lead gained
	settlingDuels       = 8        // after so many, the gain has halved
	winnersRatio        = 1.8      // kills for each death, of someone who is level with the best bot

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
	lead float64
	team world.Team
	at   world.Tick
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

// asLead scales a difference of scores. It is 0 in a mode with no goal, where scores do not decide.
func (r *Runner) asLead(points int) float64 {
	if goal := r.world.Rules.Spec().Goal; goal > 0 {
		return float64(points) * twentieths / float64(goal)
	}
	return 0
}

// adapt moves the soloist's form by what has happened since the last step.
func (r *Runner) adapt() {
	person := r.soloist()
	if person == nil || r.actors[person.ID] == nil {
		return
	}
	a, form := r.actors[person.ID], r.options.Form
	was, now := a.standing, standing{person.Tally, r.asLead(r.world.Lead(person)), person.Team, r.world.Tick}
	if a.standing = now; was.at != now.at.Add(-1) || was.team != now.team {
		return
	}
	kills, deaths := now.Kills-was.Kills, now.Deaths-was.Deaths
	doubt := settlingDuels / float64(settlingDuels+form.duels)
	// Kills and deaths tell of a newcomer sooner than the lead does, but it is the lead that must end near 0.
	news, duels := now.lead-was.lead, float64(kills)-winnersRatio*float64(deaths)
	switch {
	case r.world.Rules.Spec().Goal == 0:
		news = duels
	case person.Team == world.Loners:
		news += 2 * doubt * duels
	default:
		news += doubt * duels / 2
	}
	form.level = boundProwess(form.level + max(firstGain*doubt, lastGain)*news)
	form.duels += kills + deaths
}

// prowess is a bot's skill, unless it follows a soloist.
func (a *actor) prowess() float64 {
	r, bot := a.runner, a.body
	person := r.soloist()
	if _, assigned := r.assigned[bot.ID]; person == nil || assigned || bot.Control != world.Bot {
		return float64(a.skill)
	}
	level, lead := r.options.Form.level, r.asLead(r.world.Lead(person))
	switch person.Team {
	case world.Loners:
		// Bots score off each other, so each is held back by its own score.
		grace := min(headStart-level, headStart)
		behind := r.asLead(person.Score-bot.Score) - grace
		behind = min(behind, max(lead-grace, 0))
		return boundProwess(level + spread*float64(a.skill-normalSkill) + rivalSlope*behind)
	case bot.Team:
		return boundProwess(level/3 - teamSlope*lead) // were allies to follow in full, form would not move the score
	}
	return boundProwess(level + teamSlope*lead)
}

func boundProwess(p float64) float64 { return min(max(p, leastProwess), mostProwess) }
