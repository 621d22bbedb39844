// Package room is the people of one match: who may join, their names, seats and
// teams, chat, votes, bans, the console, and what is played next.
//
// A Room knows no packet and reads no clock. Whoever runs the match tells it the
// time, who comes and goes, and what they say. It answers through each member's
// Client, adds and removes avatars in the round's world, and asks its Match for
// the few things that it cannot do itself.
//
// A person is one browser or one desktop game. Each of their tabs is a Member,
// and each connection that a member makes is a Visit.
package room

import (
	"cmp"
	"errors"
	"log/slog"
	"time"

	"golang.org/x/time/rate"

	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/reckon"
)

// Match is the game that a room's people play.
type Match interface {
	// Modes returns the modes that can be played.
	Modes() []world.ModeSpec
	// StartRound leaves the present round at once. It calls the room's NextRound, and then its Begin.
	StartRound()
	// Reckoning returns the algorithm and its parameters.
	Reckoning() reckon.Config
	// SetReckoning changes those to a valid configuration.
	SetReckoning(reckon.Config)
	// SetPaused stops or starts the match's clock.
	SetPaused(bool)
}

// Client is the far end of a member's visit.
type Client interface {
	// Tell sends a message, in order. It does not keep m.
	Tell(m Message)
	// Dismiss ends the visit. The room's Leave must follow, though not from within this call.
	Dismiss(why Refusal)
	// LastHeard returns when anything last came from it.
	LastHeard() time.Duration
	// RTT returns its round trip.
	RTT() time.Duration
}

// Options describe a room.
type Options struct {
	Levels      []*levels.Level // played in turn
	Playlist    []Entry         // if given, in place of Levels
	OtherLevels []*levels.Level // that a vote or a command may choose, beside those and the built-in ones
	Rules       world.Rules

	Bots       int
	BotsByMode bool // each round has its mode's own number instead, until an admin sets one
	KeepBots   bool // otherwise each person after the first takes a built-in bot's place

	MaxClients int // 0 is MaxClients
	Password   string
	AdminKey   string // without one, only the local player and a room's owner may use the console
	Entropy    string // random and secret, for the salt and the nonces that those two are proved with

	// These are for a server of many rooms.

	Access   Access
	Modding  Modding
	Regulars []PersonID // who were in the room before a restart, and so pass its lock
	Secrets  *Secrets   // shared by all, so that more rooms give no more guesses; nil makes the room's own from Entropy
	// Changed is given each new summary. It must not block, and may be nil.
	Changed func(Summary, People)
	// ServerCommands make this room the server's own console. They take the place of the commands about a match.
	ServerCommands []ServerCommand

	// Reload starts reading the configuration again, and must not block. It may be nil.
	Reload func() Pending
	// Calendar reads the date, for bans. Without it, the room opened in 1970.
	Calendar func() time.Time
	Log      *slog.Logger // may be nil
}

// Round is a round that is starting.
type Round struct {
	Number  int // from 1
	World   *world.World
	OwnBots OwnBots
}

// Room is the people of one match. It is not safe for concurrent use.
type Room struct {
	match   Match
	options Options
	log     *slog.Logger
	now     time.Duration
	steps   uint64

	rotation rotation
	round    int
	world    *world.World
	ownBots  OwnBots

	present []*Member // in the order in which they joined
	absent  []*Member // longest gone first
	lastID  MemberID

	bots        bots
	teamsEvenAt time.Duration // the last time that they were
	vote        *vote         // nil if none is under way
	votesCalled int
	announced   int // lines
	failedVotes []failedVote
	secrets     *Secrets
	bans        banList
	kicked      banList // of a server's room: bans that hold only here, and are not saved

	access Access
	ownership
}

var errNoLevel = errors.New("a match needs a level")

// New opens a room. Call NextRound and Begin before anything else.
func New(options Options, match Match) (*Room, error) {
	log := cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	r := &Room{match: match, options: options, log: log, secrets: cmp.Or(options.Secrets, NewSecrets(options.Entropy)),
		bans: banList{log: log, effect: "banned from this host"}, kicked: banList{log: log, effect: "kicked from this room"}, access: options.Access,
		ownership: ownership{claim: options.Access.Owner, commands: rate.NewLimiter(rate.Every(ownerEvery), ownerBurst)}}
	if err := r.Reconfigure(options); err != nil {
		return nil, err
	}
	return r, nil
}

// Reconfigure takes new options, but for the entropy, the log, the functions and those for a server of rooms; after an error nothing has changed.
// The levels and rules apply from the next round. Members learn of the new choices from another Welcome.
func (r *Room) Reconfigure(options Options) error {
	rotation := rotation{entries: options.Entries(), others: options.OtherLevels}
	if len(rotation.entries) == 0 {
		return errNoLevel
	}
	if rotation.sameOrder(r.rotation) && len(r.present) > 0 {
		rotation.next = r.rotation.next
	}
	r.ReconfigureAdmission(options)
	options.MaxClients = r.options.MaxClients
	options.Reload, options.Calendar = r.options.Reload, r.options.Calendar
	options.Regulars, options.Changed, options.ServerCommands = r.options.Regulars, r.options.Changed, r.options.ServerCommands
	r.options, r.rotation = options, rotation
	if len(r.present) > 0 {
		r.fillBots()
	}
	return nil
}

// ReconfigureAdmission takes only the secrets and the number of places.
func (r *Room) ReconfigureAdmission(options Options) {
	if options.AdminKey != r.options.AdminKey {
		for _, m := range r.members() {
			m.admin, m.visit.loggedIn = false, false
		}
	}
	r.options.Password, r.options.AdminKey, r.options.MaxClients = options.Password, options.AdminKey, cmp.Or(options.MaxClients, MaxClients)
	if r.access.Code == "" { // otherwise they are the server's, and its console sets them
		r.secrets.set(options.Password, options.AdminKey)
	}
}

// SetTime gives the time on the caller's clock, for all that follows.
func (r *Room) SetTime(now time.Duration) { r.now = now }

// Step does what has fallen due. Call it once a tick, in a pause too.
func (r *Room) Step(paused bool) {
	r.steps++
	for _, m := range r.present {
		m.visit.SendReplies(m.client.Tell)
		m.spareIfHeard()
	}
	if r.countVote(); r.access.Code != "" {
		r.chooseOwner()
		r.publishSummary(paused)
	}
	if r.steps%seatEvery != 0 {
		return
	}
	r.balanceTeams(paused)
	for _, m := range r.present {
		r.grantProfile(m)
	}
}

// Receive acts on a member's sanitized message. It reports false for one that a client does not send to a room.
func (r *Room) Receive(m *Member, message Message) bool {
	switch message := message.(type) {
	case *Say:
		r.chat(m, message)
	case *Profile:
		m.wished = *message
	case *JoinTeam:
		r.joinTeam(m, message.Team)
	case *Motion:
		if err := r.callVote(m, message); err != nil {
			m.reply("No vote: %v.", err)
		}
	case *Ballot:
		r.vote.cast(m.person, message)
	case *AdminCommand:
		r.obey(m.visit, m, message)
		m.admin = m.visit.loggedIn
		m.visit.SendReplies(m.client.Tell)
	default:
		return false
	}
	return true
}

func (r *Room) broadcast(message Message) {
	for _, m := range r.present {
		m.client.Tell(message)
	}
}

// virtualTime is the caller's clock as a date. Unlike the calendar, it never jumps.
func (r *Room) virtualTime() time.Time { return time.Unix(0, 0).Add(r.now) }

func (r *Room) date() time.Time {
	if r.options.Calendar == nil {
		return r.virtualTime()
	}
	return r.options.Calendar()
}
