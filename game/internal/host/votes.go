package host

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"deadreckon/game/internal/room"
)

const (
	voteLength     = 30 * time.Second
	failedVoteWait = time.Minute // before its caller may call another
	voteBanLength  = 5 * time.Minute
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

// election is the vote under way, if any. It passes when more than half of the voters are in favour.
// They are the people who were there when it was called, however many tabs each has. A private window
// looks like another person, though, so it also fails if more addresses are against than for.
type election struct {
	serial int
	waits  []callerWait // of those whose votes have failed

	caller       *member // nil between votes
	target       *person // of a kick
	text         string
	enact        func()
	called, ends time.Duration
	voters       map[*person]voter
	told         room.Poll // its counts
}

// callerWait keeps a person from calling a vote, and so anyone who has come from their address since they called the last.
type callerWait struct {
	person        *person
	origin        string
	called, until time.Duration
}

func init() {
	onMessage(func(h *Host, p *peer, motion *room.Motion) error {
		if err := h.election.call(h, p, motion); err != nil {
			p.reply("No vote: %v.", err)
		}
		return nil
	})
	onMessage(func(h *Host, p *peer, ballot *room.Ballot) error {
		h.election.record(p, ballot)
		return nil
	})
}

func (e *election) call(h *Host, p *peer, motion *room.Motion) error {
	e.waits = slices.DeleteFunc(e.waits, func(w callerWait) bool { return h.now >= w.until })
	wait := slices.IndexFunc(e.waits, func(w callerWait) bool {
		return w.person == p.person || w.origin == p.origin && p.person.since > w.called
	})
	switch {
	case e.caller != nil:
		return errors.New("another is under way")
	case wait >= 0:
		return fmt.Errorf("the last one from your address failed, so wait %v", (e.waits[wait].until - h.now).Round(time.Second))
	case !p.person.speech.spend(h.now):
		return errors.New("you are talking too fast")
	}
	next := election{serial: e.serial + 1, waits: e.waits, caller: p.member, called: h.now, ends: h.now + voteLength, voters: electorate(h)}
	if err := next.propose(h, motion); err != nil {
		return err
	}
	next.voters[p.person] = voter{yes, p.origin}
	*e = next
	h.log.Info("vote called", "name", p.name, "motion", e.text)
	h.announce("%s calls a vote: %s.", p.name, e.text)
	return nil
}

// electorate returns the people who are here, or may be back in a moment.
func electorate(h *Host) map[*person]voter {
	voters := map[*person]voter{}
	for _, m := range h.members() {
		if !m.expelled && m.goneFor(h.now) < reloadTime {
			voters[m.person] = voter{undecided, m.origin}
		}
	}
	return voters
}

// propose checks a motion, and works out what to say and do.
func (e *election) propose(h *Host, motion *room.Motion) error {
	switch motion.Kind {
	case room.VoteLevel:
		level, err := h.rotation.findLevel(motion.Choice)
		if err == nil {
			e.text, e.enact = "play "+room.CleanWord(level.Name)+" next", func() { h.rotation.chooseLevel(h, level); endSoon(h) }
		}
		return err
	case room.VoteMode:
		mode, err := findMode(h, motion.Choice)
		e.text, e.enact = "play "+string(mode)+" next", func() { h.rotation.chooseMode(h, mode); endSoon(h) }
		return err
	}
	return e.proposeKick(h, motion.Member)
}

func (e *election) proposeKick(h *Host, id room.MemberID) error {
	all := h.members()
	at := slices.IndexFunc(all, func(m *member) bool { return m.id == id && m.goneFor(h.now) <= justLeft })
	if at < 0 {
		return errors.New("that player has left")
	}
	target := all[at]
	e.target, e.voters[target.person] = target.person, voter{no, target.origin}
	switch {
	case e.target == e.caller.person:
		return errors.New("to leave, use the menu")
	case slices.ContainsFunc(all, func(m *member) bool { return m.person == e.target && (m.owner || m.admin) }):
		return errors.New(target.name + " runs this match")
	case len(e.voters) < minKickVoters:
		return fmt.Errorf("a kick takes at least %d people", minKickVoters)
	}
	called := e.called
	e.text, e.enact = "kick "+target.name, func() {
		if !h.bans.holds(target.person, h.date()) { // an admin's ban stands
			h.bans.banMember(h, target, voteBanLength, "by vote", called)
		}
	}
	return nil
}

func (e *election) record(p *peer, ballot *room.Ballot) {
	if v, may := e.voters[p.person]; may && v.answer == undecided && ballot.Serial == e.serial {
		if v.answer = no; ballot.Yes {
			v.answer = yes
		}
		e.voters[p.person] = v
	}
}

// count returns how many people, and how many addresses, have given each answer. An address is in favour if anyone there is.
func (e *election) count() (people, addresses [yes + 1]int) {
	byOrigin := map[string]answer{}
	for _, v := range e.voters {
		people[v.answer]++
		byOrigin[v.origin] = max(byOrigin[v.origin], v.answer)
	}
	for _, given := range byOrigin {
		addresses[given]++
	}
	return people, addresses
}

// step counts the votes. One that has been cast stays, whoever leaves.
func (e *election) step(h *Host) {
	if e.caller == nil {
		return
	}
	around := electorate(h)
	maps.DeleteFunc(e.voters, func(who *person, v voter) bool {
		_, here := around[who]
		return v.answer == undecided && !here
	})
	people, addresses := e.count()
	poll := room.Poll{Serial: e.serial, Caller: e.caller.name, Text: e.text, Yes: people[yes], No: people[no], Needed: len(e.voters)/2 + 1}
	open, against := h.now < e.ends && people[undecided] > 0, addresses[no]
	if open {
		against += addresses[undecided]
	}
	passed := poll.Yes >= poll.Needed && addresses[yes] >= against
	if !passed && open && poll.Yes+people[undecided] >= poll.Needed {
		if poll != e.told {
			e.told = poll
			for _, p := range h.peers {
				e.introduce(h, p)
			}
		}
		return
	}
	ended := *e
	*e = election{serial: e.serial, waits: e.waits}
	h.broadcast(&room.Poll{Serial: e.serial})
	h.log.Info("vote ended", "motion", ended.text, "passed", passed, "yes", poll.Yes, "no", poll.No)
	if passed {
		h.announce("The vote passed: %s.", ended.text)
		ended.enact()
		return
	}
	if h.announce("The vote failed: %s.", ended.text); poll.Yes >= poll.Needed {
		h.announce("More addresses were against it than for it.")
	}
	e.waits = append(e.waits, callerWait{ended.caller.person, ended.caller.origin, ended.called, h.now + failedVoteWait})
}

func (e *election) introduce(h *Host, p *peer) {
	if poll := e.told; poll.Text != "" {
		v, may := e.voters[p.person]
		poll.Left, poll.Voted = max(e.ends-h.now, 0), !may || v.answer != undecided
		p.tell(&poll)
	}
}

// endSoon runs the round's clock out, so that it has a result and an end screen. An endless round has neither.
func endSoon(h *Host) {
	switch w := h.world; {
	case w.Rules.Endless:
		h.startRound(w.Tick)
	case !w.Round.Over:
		w.Round.Ends = w.Tick
	}
}
