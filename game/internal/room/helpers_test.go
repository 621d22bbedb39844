package room

import (
	"slices"
	"testing"
	"time"

	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/reckon"
)

// fakeMatch runs a room in virtual time, with no host and no network.
type fakeMatch struct {
	paused bool
	*Room
	t         *testing.T
	reckoning reckon.Config
	clients   []*fakeClient
}

func newMatch(t *testing.T, options Options) *fakeMatch {
	t.Helper()
	level, err := levels.Builtin("open")
	if err != nil {
		t.Fatal(err)
	}
	options.Levels, options.Rules = []*levels.Level{level}, options.Rules.WithDefaults()
	f := &fakeMatch{t: t, reckoning: reckon.DefaultConfig(reckon.EPADR)}
	if f.Room, err = New(options, f); err != nil {
		t.Fatal(err)
	}
	f.StartRound()
	return f
}

func (f *fakeMatch) Modes() []world.ModeSpec {
	return []world.ModeSpec{world.Rules{Mode: world.Deathmatch}.Spec(), world.Rules{Mode: world.Teams}.Spec()}
}

func (f *fakeMatch) StartRound() {
	level, rules := f.NextRound()
	f.Begin(Round{Number: f.round + 1, World: world.New(level, rules, 0, 1), OwnBots: f})
}

func (f *fakeMatch) Reckoning() reckon.Config     { return f.reckoning }
func (f *fakeMatch) SetReckoning(c reckon.Config) { f.reckoning = c }
func (f *fakeMatch) SetPaused(paused bool)        { f.paused = paused }
func (f *fakeMatch) OwnBots() int                 { return 0 }
func (f *fakeMatch) RunsOwnBot(*world.Body) bool  { return false }

// run lets time pass, and sees off those who have been dismissed.
func (f *fakeMatch) run(length time.Duration) {
	for end := f.now + length; f.now < end; {
		f.SetTime(f.now + world.Duration(1))
		f.Step(false)
		for _, c := range slices.Clone(f.clients) {
			if c.dismissed != nil {
				c.leave()
			}
		}
	}
}

// try asks to join from an address. The name serves as the token and the person too.
func (f *fakeMatch) try(name, address, password string) (*fakeClient, *Refusal) {
	c := &fakeClient{match: f, visit: f.Arrive(Source{Remote: address})}
	request := Request{Profile: Profile{Name: name}, Token: name, Person: PersonOf(name)}
	if challenge, needed := f.PasswordChallenge(c.visit); needed && password != "" {
		request.Proofs = [][]byte{Stretch(ForJoining, password, challenge.Salt).Prove(Binding{Nonce: challenge.Nonce}, request.Token)}
	}
	var refusal *Refusal
	if c.Member, refusal = f.Join(c.visit, request, c); refusal != nil {
		return nil, refusal
	}
	f.Introduce(c.Member)
	f.clients = append(f.clients, c)
	return c, nil
}

func (f *fakeMatch) join(name, address string) *fakeClient {
	f.t.Helper()
	c, refusal := f.try(name, address, "")
	if refusal != nil {
		f.t.Fatalf("%s is refused: %+v", name, refusal)
	}
	return c
}

func (f *fakeMatch) command(line string) {
	f.t.Helper()
	if reply := f.Command("test", line).Wait(); reply.Outcome != Done {
		f.t.Fatalf("%s: %+v", line, reply)
	}
}

// fakeClient keeps what it is told, and is always heard.
type fakeClient struct {
	*Member
	match     *fakeMatch
	visit     *Visit
	chat      []Chat
	poll      Poll
	reply     Reply
	dismissed *Refusal
}

func (c *fakeClient) Tell(message Message) {
	switch message := message.(type) {
	case *Chat:
		c.chat = append(c.chat, *message)
	case *Poll:
		c.poll = *message
	case *Reply:
		c.reply = *message
	}
}

func (c *fakeClient) Dismiss(why Refusal)      { c.dismissed = &why }
func (c *fakeClient) LastHeard() time.Duration { return c.match.now }
func (c *fakeClient) RTT() time.Duration       { return 0 }

func (c *fakeClient) send(message Message) { c.match.Receive(c.Member, message) }

func (c *fakeClient) leave() { c.leaveFor(Left) }

func (c *fakeClient) leaveFor(reason Reason) {
	c.match.clients = slices.DeleteFunc(c.match.clients, func(other *fakeClient) bool { return other == c })
	c.match.Leave(c.Member, reason)
}

// heard returns the lines of one kind that it has been told.
func (c *fakeClient) heard(kind ChatKind) (lines []string) {
	for _, line := range c.chat {
		if line.Kind == kind {
			lines = append(lines, line.Text)
		}
	}
	return lines
}
