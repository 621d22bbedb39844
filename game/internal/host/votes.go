package host

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
)

const (
	voteLength     = 30 * time.Second
	failedVoteWait = time.Minute // before its caller may call another
	voteBanLength  = 5 * time.Minute
	minKickVoters  = 3
)

type answer uint8

const (
	undecided answer = iota
	yes
	no
)

// election is the vote under way, if any. It passes when more than half of the voters are in favour.
// They are those who could vote when it was called and are still here, so joining in several tabs gains nothing.
type election struct {
	serial  int
	caller  *member // nil between votes
	target  *member // of a kick
	text    string
	enact   func()
	ends    time.Duration
	answers map[*member]answer
	told    protocol.Poll // its counts
}

func init() {
	onMessage(func(h *Host, p *peer, motion *protocol.Motion) error {
		if err := h.election.call(h, p, motion); err != nil {
			p.reply("No vote: %v.", err)
		}
		return nil
	})
	onMessage(func(h *Host, p *peer, ballot *protocol.Ballot) error {
		h.election.record(p, ballot)
		return nil
	})
}

func (e *election) call(h *Host, p *peer, motion *protocol.Motion) error {
	switch {
	case e.caller != nil:
		return errors.New("another is under way")
	case h.now < p.mayCallAt:
		return fmt.Errorf("your last one failed, so wait %v", (p.mayCallAt - h.now).Round(time.Second))
	case !p.speech.spend(h.now):
		return errors.New("you are talking too fast")
	}
	next := election{serial: e.serial + 1, caller: p.member, ends: h.now + voteLength, answers: map[*member]answer{}}
	for _, voter := range h.peers {
		next.answers[voter.member] = undecided
	}
	if err := next.propose(h, motion); err != nil {
		return err
	}
	next.answers[p.member] = yes
	*e = next
	h.log.Info("vote called", "name", p.name, "motion", e.text)
	h.announce("%s calls a vote: %s.", p.name, e.text)
	return nil
}

// propose checks a motion, and works out what to say and do.
func (e *election) propose(h *Host, motion *protocol.Motion) error {
	switch motion.Kind {
	case protocol.VoteLevel:
		level, err := h.rotation.findLevel(motion.Choice)
		if err == nil {
			e.text, e.enact = "play "+protocol.CleanWord(level.Name)+" next", func() { h.rotation.chooseLevel(h, level); endSoon(h) }
		}
		return err
	case protocol.VoteMode:
		mode, err := findMode(h, motion.Choice)
		e.text, e.enact = "play "+string(mode)+" next", func() { h.rotation.chooseMode(h, mode); endSoon(h) }
		return err
	}
	at := slices.IndexFunc(h.peers, func(p *peer) bool { return p.id == motion.Member })
	if at < 0 {
		return errors.New("that player has left")
	}
	target := h.peers[at]
	e.target, e.answers[target.member] = target.member, no
	switch {
	case e.target == e.caller:
		return errors.New("to leave, use the menu")
	case target.owner || target.admin.accepted:
		return errors.New(target.name + " runs this match")
	case len(e.answers) < minKickVoters:
		return fmt.Errorf("a kick takes at least %d people", minKickVoters)
	}
	e.text, e.enact = "kick "+target.name, func() { h.bans.banMember(h, target.member, voteBanLength, "by vote") }
	return nil
}

func (e *election) record(p *peer, ballot *protocol.Ballot) {
	if given, voter := e.answers[p.member]; voter && given == undecided && ballot.Serial == e.serial {
		if e.answers[p.member] = no; ballot.Yes {
			e.answers[p.member] = yes
		}
	}
}

// step counts the votes. Leaving does not save the target of a kick.
func (e *election) step(h *Host) {
	if e.caller == nil {
		return
	}
	maps.DeleteFunc(e.answers, func(m *member, _ answer) bool { return m != e.target && m.client == nil })
	var counts [no + 1]int
	for _, given := range e.answers {
		counts[given]++
	}
	poll := protocol.Poll{Serial: e.serial, Caller: e.caller.name, Text: e.text, Yes: counts[yes], No: counts[no], Needed: len(e.answers)/2 + 1}
	passed := poll.Yes >= poll.Needed
	if !passed && poll.Yes+counts[undecided] >= poll.Needed && h.now < e.ends {
		if poll != e.told {
			e.told = poll
			for _, p := range h.peers {
				e.introduce(h, p)
			}
		}
		return
	}
	ended := *e
	*e = election{serial: e.serial}
	h.broadcast(&protocol.Poll{Serial: e.serial})
	h.log.Info("vote ended", "motion", ended.text, "passed", passed, "yes", poll.Yes, "no", poll.No)
	if passed {
		h.announce("The vote passed: %s.", ended.text)
		ended.enact()
	} else {
		h.announce("The vote failed: %s.", ended.text)
		ended.caller.mayCallAt = h.now + failedVoteWait
	}
}

func (e *election) introduce(h *Host, p *peer) {
	if poll := e.told; poll.Text != "" {
		given, voter := e.answers[p.member]
		poll.Left, poll.Voted = max(e.ends-h.now, 0), !voter || given != undecided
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
