package room

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"
)

const (
	voteLength     = 30 * time.Second
	failedVoteWait = time.Minute // before its caller may call another
	minKickVoters  = 3
	// reloadTime is how long someone who has gone may only be reloading the page.
	reloadTime = 15 * time.Second
)

type answer uint8

const (
	undecided answer = iota
	no
	yes
)

type voter struct {
	answer answer
	origin string
}

// vote passes when more than half of its voters are in favour. They are the people who were there when it
// was called, however many tabs each has. A private window looks like another person, though, so it
// also fails if more addresses are against than for.
type vote struct {
	serial int
	caller *Member
	called time.Duration
	text   string
	enact  func()
	voters map[*person]voter
	told   Poll // its counts
}

// failedVote keeps its caller from calling another for a while, and so anyone who has come from their address since it was called.
type failedVote struct {
	caller        *person
	origin        string
	called, until time.Duration
}

func (r *Room) callVote(m *Member, motion *Motion) error {
	r.failedVotes = slices.DeleteFunc(r.failedVotes, func(f failedVote) bool { return r.now >= f.until })
	failed := slices.IndexFunc(r.failedVotes, func(f failedVote) bool {
		return f.caller == m.person || f.origin == m.visit.origin && m.person.since > f.called
	})
	switch {
	case r.vote != nil:
		return errors.New("another is under way")
	case failed >= 0:
		return fmt.Errorf("the last one from your address failed, so wait %v", (r.failedVotes[failed].until - r.now).Round(time.Second))
	case !r.maySpeak(m):
		return errors.New("you are talking too fast")
	}
	v := &vote{serial: r.votesCalled + 1, caller: m, called: r.now, voters: r.electorate()}
	if err := r.propose(v, motion); err != nil {
		return err
	}
	v.voters[m.person] = voter{yes, m.visit.origin}
	r.vote, r.votesCalled = v, v.serial
	r.log.Info("vote called", "name", m.name, "motion", v.text)
	r.announce("%s calls a vote: %s.", m.name, v.text)
	return nil
}

// electorate returns the people who are here, or may be back in a moment.
func (r *Room) electorate() map[*person]voter {
	voters := map[*person]voter{}
	for _, m := range r.members() {
		if !m.expelled && m.goneFor(r.now) < reloadTime {
			voters[m.person] = voter{undecided, m.visit.origin}
		}
	}
	return voters
}

// propose checks a motion, and gives a vote its text and what to do if it passes.
func (r *Room) propose(v *vote, motion *Motion) error {
	switch motion.Kind {
	case VoteLevel:
		level, err := r.rotation.findLevel(motion.Choice)
		if err != nil {
			return err
		}
		v.text, v.enact = "play "+CleanWord(level.Name)+" next", func() {
			r.rotation.chooseLevel(level, r.world)
			r.endRound()
		}
	case VoteMode:
		mode, err := r.modes().find(motion.Choice)
		if err != nil {
			return err
		}
		v.text, v.enact = "play "+string(mode)+" next", func() {
			r.rotation.chooseMode(mode, r.world, r.modes())
			r.endRound()
		}
	default:
		return r.proposeKick(v, motion.Member)
	}
	return nil
}

func (r *Room) proposeKick(v *vote, id MemberID) error {
	all := r.members()
	at := slices.IndexFunc(all, func(m *Member) bool { return m.id == id && m.goneFor(r.now) <= justLeft })
	if at < 0 {
		return errors.New("that player has left")
	}
	target := all[at]
	v.voters[target.person] = voter{no, target.visit.origin}
	switch {
	case target.person == v.caller.person:
		return errors.New("to leave, use the menu")
	case slices.ContainsFunc(all, func(m *Member) bool {
		return m.person == target.person && (r.Owns(m) || m.person.id == r.claim || m.admin)
	}):
		return errors.New(target.name + " runs this match")
	case len(v.voters) < minKickVoters:
		return fmt.Errorf("a kick takes at least %d people", minKickVoters)
	}
	v.text, v.enact = "kick "+target.name, func() { r.kickFor(target, "by vote", v.called) }
	return nil
}

// cast records a person's first ballot. A nil vote ignores it.
func (v *vote) cast(who *person, ballot *Ballot) {
	if v == nil || ballot.Serial != v.serial || !v.awaits(who) {
		return
	}
	given := no
	if ballot.Yes {
		given = yes
	}
	v.voters[who] = voter{given, v.voters[who].origin}
}

func (v *vote) awaits(who *person) bool {
	voter, may := v.voters[who]
	return may && voter.answer == undecided
}

// tally returns how many people, and how many addresses, have given each answer. An address is in favour if anyone there is.
func (v *vote) tally() (people, addresses [yes + 1]int) {
	byOrigin := map[string]answer{}
	for _, voter := range v.voters {
		people[voter.answer]++
		byOrigin[voter.origin] = max(byOrigin[voter.origin], voter.answer)
	}
	for _, given := range byOrigin {
		addresses[given]++
	}
	return people, addresses
}

// tell shows a member how a vote stands, once it has been counted. A nil vote shows nothing.
func (v *vote) tell(m *Member, now time.Duration) {
	if v != nil && v.told.Text != "" {
		poll := v.told
		poll.Left, poll.Voted = max(v.called+voteLength-now, 0), !v.awaits(m.person)
		m.client.Tell(&poll)
	}
}

// countVote ends the vote if it is decided, and otherwise tells of any change. A ballot stays, whoever leaves.
func (r *Room) countVote() {
	v := r.vote
	if v == nil {
		return
	}
	around := r.electorate()
	maps.DeleteFunc(v.voters, func(who *person, voter voter) bool {
		_, here := around[who]
		return voter.answer == undecided && !here
	})
	people, addresses := v.tally()
	poll := Poll{Serial: v.serial, Caller: v.caller.name, Text: v.text, Yes: people[yes], No: people[no], Needed: len(v.voters)/2 + 1}
	open, against := r.now < v.called+voteLength && people[undecided] > 0, addresses[no]
	if open {
		against += addresses[undecided]
	}
	switch passed := poll.Yes >= poll.Needed && addresses[yes] >= against; {
	case passed || !open || poll.Yes+people[undecided] < poll.Needed:
		r.endVote(poll, passed)
	case poll != v.told:
		v.told = poll
		for _, m := range r.present {
			v.tell(m, r.now)
		}
	}
}

func (r *Room) endVote(poll Poll, passed bool) {
	v := r.vote
	r.vote = nil
	r.broadcast(&Poll{Serial: v.serial})
	r.log.Info("vote ended", "motion", v.text, "passed", passed, "yes", poll.Yes, "no", poll.No)
	if passed {
		r.announce("The vote passed: %s.", v.text)
		v.enact()
		return
	}
	r.announce("The vote failed: %s.", v.text)
	if poll.Yes >= poll.Needed {
		r.announce("More addresses were against it than for it.")
	}
	r.failedVotes = append(r.failedVotes, failedVote{v.caller.person, v.caller.visit.origin, v.called, r.now + failedVoteWait})
}

// endRound runs the round's clock out, so that it has a result and an end screen. An endless round has neither.
func (r *Room) endRound() {
	if r.world.Rules.Endless {
		r.match.StartRound()
	} else {
		r.world.RunOutClock()
	}
}
